//! The rules as examples on plain values. This file has the words that they are written in.

mod arena;
mod arenas;
mod bots;
mod classic;
mod maps;
mod power_ups;
mod properties;
mod teams;
mod words;

use turnback_ai::Lockstep;
use turnback_core::{
    Action, Dice, GameState, Output, Problem, Seat, Setup, Ticks, Transition, reduce,
};
use turnback_grid::{Cell, Direction};

use crate::{Bomb, Bomber, BomberSetup, Event, Fighter, Move, Round, kit};

/// A roll on which a brick leaves nothing.
const NO_DROP: u32 = 99;

/// A setup from options written as `key=value key=value`. Any `map` is the one given.
fn try_setup(options: &str, map: &str) -> Result<BomberSetup, Problem> {
    let choices: Vec<_> = options.split(' ').filter_map(|pair| pair.split_once('=')).collect();
    BomberSetup::from_choices(&choices, &|_: &str| Ok(map.to_owned()))
}

fn setup(options: &str) -> BomberSetup {
    try_setup(options, "").unwrap()
}

/// A match on a map whose rows are parted by `/`.
#[derive(Clone)]
struct Position(GameState<Bomber>);

fn position(options: &str, map: &str) -> Position {
    let setup = try_setup(&format!("{options} map=drawn"), &map.replace('/', "\n")).unwrap();
    Position(GameState::start(&setup, 1).state)
}

fn classic(map: &str) -> Position {
    position("rules=classic", map)
}

fn arena(map: &str) -> Position {
    position("rules=arena", map)
}

impl Position {
    fn round(&self) -> &Round {
        &self.0.world().round
    }

    fn fighter(&self, seat: usize) -> &Fighter {
        &self.round().fighters[seat]
    }

    fn edited(self, dice: Dice, edit: impl FnOnce(&mut Round)) -> Self {
        let mut world = self.0.world().clone();
        edit(&mut world.round);
        Self(GameState::new(world, dice))
    }

    fn with_fighter(self, seat: usize, edit: impl FnOnce(&mut Fighter)) -> Self {
        self.edited(Dice::new(1), |round| edit(&mut round.fighters[seat]))
    }

    /// Adds a bomb of a seat's that goes off after `fuse` more ticks, so on the next if that is 0.
    fn with_bomb(self, seat: usize, cell: (i16, i16), fuse: u32) -> Self {
        self.edited(Dice::new(1), |round| {
            let bomb = Bomb::dropped_by(&round.fighters[seat], round.now);
            round.bombs.push(Bomb {
                cell: cell.into(),
                explodes_at: round.now + Ticks(fuse),
                ..bomb
            });
        })
    }

    fn rolling(self, rolls: &[u32]) -> Self {
        self.edited(Dice::new(1).forcing(rolls.iter().copied()), |_| ())
    }

    fn press(self, seat: u8, play: Move) -> Self {
        Self(reduce(&self.0, &Action::Play(Seat(seat), play)).unwrap().state)
    }

    fn ticks(self, count: u32) -> Self {
        (0..count).fold(self, |before, _| Self(reduce(&before.0, &Action::Tick).unwrap().state))
    }

    fn against(self, names: &[&str], seed: u64) -> Lockstep<Bomber> {
        let setup = self.0.world().setup.clone();
        let bots = names.iter().zip(0..).map(|(name, i)| kit().build(name, &setup, seed, Seat(i)));
        Lockstep::new(Transition { state: self.0, output: Output::default() }, bots)
    }

    /// What is announced in the next ticks.
    fn events_in(&self, ticks: u32) -> Vec<Event> {
        let (mut state, mut output) = (self.0.clone(), Output::default());
        (0..ticks).for_each(|_| state.advance(&Action::Tick, &mut output).unwrap());
        output.events.into_iter().map(|told| told.event).collect()
    }

    fn first_move(self, names: &[&str], seed: u64) -> Option<Move> {
        match self.against(names, seed).decide() {
            Some(Action::Play(_, play)) => Some(play),
            _ => None,
        }
    }

    fn picture(&self) -> String {
        self.round().to_string().replace('\n', "/")
    }
}
