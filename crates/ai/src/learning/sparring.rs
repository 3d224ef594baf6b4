//! Games of practice, told in numbers, so that what trains on them need know no game.

use std::sync::Arc;

use turnback_core::{Action, Dice, Game, GameState, Output, Seat, Seats};

use super::{Care, Features, Greedy, Judge, Manner, Table, Yardstick};
use crate::{Bot, Sight};

/// A longer game is given up, and nobody wins it.
const MAX_STEPS: usize = 2000;
/// To look at the table and imagine a world takes about as long as so many moves.
const WORK_OF_A_LOOK: u64 = 8;

/// Has a game's `greedy` bots play each other.
pub trait Sparring: Send + Sync {
    /// Where the weights are kept within a game's folder, if it has those.
    fn file(&self) -> Option<&'static str>;

    /// What the features are like.
    fn manner(&self) -> Manner;

    /// The names of the features.
    fn names(&self) -> Vec<String>;

    /// That of the game.
    fn edition(&self) -> u32;

    /// How many play.
    fn seats(&self) -> u8;

    /// Plays one game, with a table for each seat. So many moves in a hundred are made at random.
    fn bout(&self, tables: Vec<Arc<Table>>, slips: u32, seed: u64) -> Bout;
}

/// One game.
#[derive(Clone, Debug, Default)]
pub struct Bout {
    /// For each seat, the worlds that it could have judged, in order.
    pub moments: Vec<Vec<Moment>>,
    /// Who won.
    pub winners: Seats,
    /// Its age at the end.
    pub age: u32,
    /// How many moves were made or tried, as a measure of time that is the same on any machine.
    pub work: u64,
}

/// A world as one seat stood in it.
#[derive(Clone, Debug)]
pub struct Moment {
    /// The age of the match.
    pub age: u32,
    /// What the seat had more than the mean of the others, times their number. None is listed twice.
    pub lead: Features,
    /// Whether the next move was made at random, so that what came of it says little.
    pub precedes_a_slip: bool,
}

pub(crate) struct Ring<G: Game> {
    pub(crate) file: Option<&'static str>,
    pub(crate) yardstick: Arc<dyn Yardstick<G>>,
    /// There is at least one.
    pub(crate) exercises: Vec<G::Setup>,
}

fn moment<G: Game>(
    judge: &Judge<G>,
    state: &GameState<G>,
    seat: Seat,
    room: &mut Features,
) -> Moment {
    judge.lead(state, seat, room);
    room.sort_unstable_by_key(|&(feature, _)| feature);
    let sum = |alike: &[(u32, i32)]| {
        (alike[0].0, alike.iter().fold(0, |sum: i32, it| sum.saturating_add(it.1)))
    };
    let lead = room.chunk_by(|a, b| a.0 == b.0).map(sum).filter(|it| it.1 != 0).collect();
    Moment { age: judge.age(state), lead, precedes_a_slip: false }
}

impl<G: Game> Sparring for Ring<G> {
    fn file(&self) -> Option<&'static str> {
        self.file
    }

    fn manner(&self) -> Manner {
        self.yardstick.manner()
    }

    fn names(&self) -> Vec<String> {
        self.yardstick.names()
    }

    fn edition(&self) -> u32 {
        self.yardstick.edition()
    }

    fn seats(&self) -> u8 {
        G::seats(&self.exercises[0])
    }

    fn bout(&self, tables: Vec<Arc<Table>>, slips: u32, seed: u64) -> Bout {
        let yardstick = &self.yardstick;
        let seats = self.seats();
        let setup = &self.exercises[(seed % self.exercises.len() as u64) as usize];
        let bot = |(table, seat)| {
            let judge = Judge { yardstick: yardstick.clone(), table, seats };
            Greedy::new(setup, judge.into(), Care { worlds: 1, slips }, Dice::for_bot(seed, seat))
        };
        let mut bots: Vec<_> = tables.into_iter().zip(Seats::all(seats).iter()).map(bot).collect();
        let mut state = GameState::<G>::start(setup, seed).state;
        let mut moments = vec![Vec::new(); bots.len()];
        let mut room = Vec::new();
        while let Some(seat) = state.awaited().iter().next().filter(|_| state.step() < MAX_STEPS) {
            let bot = &mut bots[seat.index()];
            let Some(play) = bot.think(&Sight::of(&state, seat)).play else { break };
            let judging = Seats::all(seats).iter();
            for seat in judging.filter(|&seat| yardstick.is_settled(state.world(), seat)) {
                let moment = moment(&bot.foresight.judge, &state, seat, &mut room);
                moments[seat.index()].push(Moment { precedes_a_slip: bot.has_slipped, ..moment });
            }
            if state.advance(&Action::Play(seat, play), &mut Output::default()).is_err() {
                break;
            }
        }
        Bout {
            moments,
            winners: state.outcome().map(|outcome| outcome.winners).unwrap_or_default(),
            age: yardstick.age(state.world()),
            work: bots.iter().map(|bot| bot.foresight.work).sum::<u64>()
                + WORK_OF_A_LOOK * (state.step() as u64 + 1),
        }
    }
}
