//! Games of practice, told in numbers, so that what trains on them need know no game.

use std::sync::Arc;

use turnback_core::{Action, Dice, Game, GameState, Output, Seat, Seats};

use super::{Care, Features, Greedy, Judge, Learner, Table};
use crate::{Bot, Sight};

const CARE: Care = Care { worlds: 1, slips: 3 };
/// A longer game is given up, and nobody wins it.
const MAX_STEPS: usize = 2000;
/// To look at the table and imagine a world takes about as long as so many moves.
const WORK_OF_A_LOOK: u64 = 8;

/// Has a game's `greedy` bots play each other.
pub trait Sparring: Send + Sync {
    /// Where the weights are kept, within a game's folder.
    fn file(&self) -> &'static str;

    /// The names of the features.
    fn names(&self) -> Vec<String>;

    /// That of the game.
    fn edition(&self) -> u32;

    /// How many play.
    fn seats(&self) -> u8;

    /// Plays one game, with a table for each seat.
    fn bout(&self, tables: Vec<Table>, seed: u64) -> Bout;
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
}

pub(crate) struct Ring<G: Game> {
    file: &'static str,
    edition: u32,
    judge: Arc<Judge<G>>,
    exercises: Vec<G::Setup>,
}

impl<G: Game> Ring<G> {
    pub(crate) fn new(learner: &Learner<G>, setup: &G::Setup) -> Self {
        Self {
            file: learner.file,
            edition: (learner.edition)(setup),
            judge: (learner.judge)(setup),
            exercises: (learner.exercises)(setup),
        }
    }

    fn moment(&self, world: &G, seat: Seat, room: &mut Features) -> Moment {
        self.judge.lead(world, seat, room);
        room.sort_unstable_by_key(|&(feature, _)| feature);
        let sum = |alike: &[(u32, i32)]| {
            (alike[0].0, alike.iter().fold(0, |sum: i32, it| sum.saturating_add(it.1)))
        };
        let lead = room.chunk_by(|a, b| a.0 == b.0).map(sum).filter(|it| it.1 != 0).collect();
        Moment { age: self.judge.encoding.age(world), lead }
    }
}

impl<G: Game> Sparring for Ring<G> {
    fn file(&self) -> &'static str {
        self.file
    }

    fn names(&self) -> Vec<String> {
        self.judge.encoding.names()
    }

    fn edition(&self) -> u32 {
        self.edition
    }

    fn seats(&self) -> u8 {
        self.judge.seats
    }

    fn bout(&self, tables: Vec<Table>, seed: u64) -> Bout {
        let Judge { encoding, seats, .. } = &*self.judge;
        let setup = &self.exercises[(seed % self.exercises.len() as u64) as usize];
        let bot = |(table, seat)| {
            let judge = Judge { encoding: encoding.clone(), table, seats: *seats };
            Greedy::new(setup, judge.into(), CARE, Dice::for_bot(seed, seat))
        };
        let mut bots: Vec<_> = tables.into_iter().zip(Seats::all(*seats).iter()).map(bot).collect();
        let mut state = GameState::<G>::start(setup, seed).state;
        let mut moments = vec![Vec::new(); bots.len()];
        let mut room = Vec::new();
        while let Some(seat) = state.awaited().iter().next().filter(|_| state.step() < MAX_STEPS) {
            let judging = Seats::all(*seats).iter();
            for seat in judging.filter(|&seat| encoding.is_settled(state.world(), seat)) {
                moments[seat.index()].push(self.moment(state.world(), seat, &mut room));
            }
            let Some(play) = bots[seat.index()].think(&Sight::of(&state, seat)).play else { break };
            if state.advance(&Action::Play(seat, play), &mut Output::default()).is_err() {
                break;
            }
        }
        Bout {
            moments,
            winners: state.outcome().map(|outcome| outcome.winners).unwrap_or_default(),
            age: encoding.age(state.world()),
            work: bots.iter().map(|bot| bot.foresight.work).sum::<u64>()
                + WORK_OF_A_LOOK * (state.step() as u64 + 1),
        }
    }
}
