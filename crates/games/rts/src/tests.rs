//! The rules as examples on plain values. This file has the words that they are written in.

mod bots;
mod endings;
mod errands;
mod maps;
mod opponent;
mod orders;
mod properties;
mod rules;

use turnback_core::{Action, Dice, GameState, Output, Problem, Seat, Setup, Viewer};
use turnback_grid::Direction::{Left, Right};
use turnback_grid::{Cell, CellSet};

use crate::setup::Ground;
use crate::{Command, Event, Kind, Map, Order, Rts, RtsSetup, RtsView, Unit, UnitId, Why};

fn try_setup(options: &str, file: &str) -> Result<RtsSetup, Problem> {
    let choices: Vec<_> = options.split(' ').filter_map(|pair| pair.split_once('=')).collect();
    RtsSetup::from_choices(&choices, &|_: &str| Ok(file.to_owned()))
}

fn setup(options: &str) -> RtsSetup {
    try_setup(options, "").unwrap()
}

#[derive(Clone)]
struct Field {
    state: GameState<Rts>,
    told: Output<Rts>,
}

/// A match on rows that are parted by `/`. `B`, `W`, `S` and `T` are the first seat's units, and
/// small letters the second's. Bases are numbered first, then the rest in reading order. `*` is a
/// small pile and `#` a wall.
fn field(options: &str, picture: &str) -> Field {
    let rows: Vec<_> = picture.split('/').collect();
    let mut marks: Vec<_> = rows
        .iter()
        .zip(0..)
        .flat_map(|(row, y)| row.chars().zip(0..).map(move |(mark, x)| (mark, Cell::new(x, y))))
        .collect();
    let cells =
        |wanted| marks.iter().filter(move |(mark, _)| *mark == wanted).map(|&(_, cell)| cell);
    let mut walls = CellSet::new((rows[0].len() as u16, rows.len() as u16));
    cells('#').for_each(|cell| walls.set(cell, true));
    let map = Map {
        walls,
        bases: cells('B').chain(cells('b')).collect(),
        small_piles: cells('*').collect(),
        large_piles: Vec::new(),
    };
    let setup = RtsSetup {
        players: map.bases.len() as u8,
        workers: 0,
        shuffles_bases: false,
        ground: Ground::Drawn(map),
        ..setup(options)
    };
    let mut world = GameState::<Rts>::start(&setup, 0).state.world().clone();
    for (mark, cell) in marks.drain(..) {
        if let Some(kind) =
            Kind::BUILT.into_iter().find(|kind| kind.name().starts_with(mark.to_ascii_lowercase()))
        {
            world.spawn(Seat(mark.is_lowercase().into()), kind, cell);
        }
    }
    Field { state: GameState::new(world, Dice::new(0)), told: Output::default() }.edited(|_| ())
}

impl Field {
    fn world(&self) -> &Rts {
        self.state.world()
    }

    fn unit(&self, id: u32) -> &Unit {
        &self.world().units[UnitId(id).index()]
    }

    fn bank(&self, seat: usize) -> u32 {
        self.world().sides[seat].bank
    }

    fn view(&self, seat: u8) -> RtsView {
        self.state.view(Viewer::Seat(Seat(seat)))
    }

    fn edited(self, edit: impl FnOnce(&mut Rts)) -> Self {
        let mut world = self.world().clone();
        edit(&mut world);
        world.look();
        Self { state: GameState::new(world, Dice::new(0)), ..self }
    }

    fn tell(mut self, seat: u8, batch: &[Command]) -> Self {
        self.state.advance(&Action::Play(Seat(seat), batch.to_vec()), &mut self.told).unwrap();
        self
    }

    fn direct(self, id: u32, priority: i32, order: Order) -> Self {
        let seat = self.unit(id).seat.0;
        self.tell(seat, &[Command::Direct(UnitId(id), priority, order)])
    }

    fn turns(mut self, count: u32) -> Self {
        for _ in 0..count {
            self.state.advance(&Action::Tick, &mut self.told).unwrap();
        }
        self
    }

    fn ignored(&self) -> Vec<Why> {
        self.told
            .events
            .iter()
            .filter_map(
                |told| if let Event::Ignored(_, _, why) = told.event { Some(why) } else { None },
            )
            .collect()
    }

    fn winners(&self) -> Option<Vec<u8>> {
        self.state.outcome().map(|outcome| outcome.winners.iter().map(|seat| seat.0).collect())
    }
}
