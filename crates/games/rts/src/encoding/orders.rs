//! A batch of commands as actions. Each command is a kind to build, or a unit and its order, and for
//! some orders a column and a row. `done` sends the batch, and lets a second pass.

use turnback_ai::Decision;
use turnback_ai::encoding::Menu;
use turnback_core::{Seat, Ticks};
use turnback_grid::{Cell, Direction};

use super::{LISTED_UNITS, listed};
use crate::{Command, Kind, Order, Rts, RtsView, Task, Unit};

pub(super) const MAX_COMMANDS: usize = 16;
const PAUSE: Ticks = Ticks(5);
const PRIORITY: i32 = 20;
const GUARDED_RADIUS: u16 = 3;

const DONE: usize = 0;
const BUILDS: usize = DONE + 1;
const UNITS: usize = BUILDS + Kind::BUILT.len();
const VERBS: usize = UNITS + LISTED_UNITS;
const COLUMNS: usize = VERBS + Verb::ALL.len();

#[derive(Clone, Copy, Debug)]
enum Verb {
    Go,
    Gather,
    Explore,
    Guard,
    Attack,
    Halt,
    Step(Direction),
    Take(Direction),
}

impl Verb {
    #[rustfmt::skip]
    const ALL: [Self; 14] = {
        use Direction::{Down, Left, Right, Up};
        [
            Self::Go, Self::Gather, Self::Explore, Self::Guard, Self::Attack, Self::Halt,
            Self::Step(Up), Self::Step(Left), Self::Step(Right), Self::Step(Down),
            Self::Take(Up), Self::Take(Left), Self::Take(Right), Self::Take(Down),
        ]
    };

    fn name(self) -> String {
        format!("{self:?}").to_lowercase().replace('(', " ").replace(')', "")
    }

    /// That of one which names no tile.
    fn command(self, unit: &Unit) -> Option<Command> {
        match self {
            Self::Halt => Some(Command::Halt(unit.id)),
            Self::Step(toward) => Some(Command::Move(unit.id, toward)),
            Self::Take(toward) => Some(Command::Gather(unit.id, toward)),
            _ => None,
        }
    }

    /// That of any other, if it makes sense on a tile.
    fn order(self, view: &RtsView, unit: &Unit, cell: Cell) -> Option<Order> {
        let foe = || {
            view.units.iter().find(|it| it.cell == cell && it.seat != unit.seat && it.is_alive())
        };
        match self {
            Self::Gather => view.pile_at(cell).map(|_| Order::Gather { pile: cell, roams: true }),
            Self::Attack => foe().map(|foe| Order::attack(foe.id, cell)),
            Self::Explore => Some(Order::Explore(cell)),
            Self::Guard => Some(Order::guard(cell, GUARDED_RADIUS)),
            _ => Some(Order::move_to(cell, 0)),
        }
    }

    fn suits(self, view: &RtsView, unit: &Unit) -> bool {
        let is_idle = unit.task == Task::Idle;
        let is_a_worker = unit.kind == Kind::Worker;
        match self {
            Self::Go | Self::Explore | Self::Guard => true,
            Self::Gather => is_a_worker && !view.piles.is_empty(),
            Self::Attack => view.units.iter().any(|it| it.seat != unit.seat && it.is_alive()),
            Self::Halt => !unit.orders().is_empty(),
            Self::Step(toward) => is_idle && !view.is_blocked(unit.cell.step(toward)),
            Self::Take(toward) => {
                is_idle
                    && is_a_worker
                    && unit.load == 0
                    && view.pile_at(unit.cell.step(toward)).is_some()
            }
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Actions {
    pub(super) width: usize,
    pub(super) height: usize,
}

/// The commands that have been picked whole.
#[derive(Default)]
struct Draft {
    batch: Vec<Command>,
    /// The first action of each.
    subjects: Vec<usize>,
}

impl Actions {
    pub(super) fn names(self) -> Vec<String> {
        let mut names = vec!["done".to_owned()];
        names.extend(Kind::BUILT.map(|kind| format!("build {kind}")));
        names.extend((0..LISTED_UNITS).map(|row| format!("unit {row}")));
        names.extend(Verb::ALL.map(Verb::name));
        names.extend((0..self.width).map(|x| format!("x {x}")));
        names.extend((0..self.height).map(|y| format!("y {y}")));
        names
    }

    fn cell(self, column: usize, row: usize) -> Cell {
        Cell::new((column - COLUMNS) as i16, (row - COLUMNS - self.width) as i16)
    }

    /// The whole commands among some picks, and the picks that are left over.
    fn read<'a>(
        self,
        view: &RtsView,
        units: &[&Unit],
        mut picks: &'a [usize],
    ) -> (Draft, &'a [usize]) {
        let mut draft = Draft::default();
        loop {
            let length = match *picks {
                [build @ BUILDS..UNITS, ..] => {
                    draft.batch.push(Command::Create(Kind::BUILT[build - BUILDS]));
                    1
                }
                [unit, verb, ..]
                    if let Some(command) = Verb::ALL[verb - VERBS].command(units[unit - UNITS]) =>
                {
                    draft.batch.push(command);
                    2
                }
                [unit, verb, column, row, ..] => {
                    let unit = units[unit - UNITS];
                    let order = Verb::ALL[verb - VERBS].order(view, unit, self.cell(column, row));
                    draft
                        .batch
                        .extend((!unit.orders().is_empty()).then_some(Command::Halt(unit.id)));
                    draft
                        .batch
                        .extend(order.map(|order| Command::Direct(unit.id, PRIORITY, order)));
                    4
                }
                _ => return (draft, picks),
            };
            draft.subjects.push(picks[0]);
            picks = &picks[length..];
        }
    }

    pub(super) fn offer(self, view: &RtsView, seat: Seat, menu: &mut Menu<Rts>) {
        let units: Vec<_> = listed(view, seat).collect();
        let picks = menu.picked().to_vec();
        let (draft, rest) = self.read(view, &units, &picks);
        let rows = COLUMNS + self.width..COLUMNS + self.width + self.height;
        let makes_sense = |unit: usize, verb: usize, column, row| {
            Verb::ALL[verb - VERBS]
                .order(view, units[unit - UNITS], self.cell(column, row))
                .is_some()
        };
        let next: Vec<_> = match *rest {
            [] => return offer_subjects(view, seat, units.len(), draft, menu),
            [unit] => (VERBS..COLUMNS)
                .filter(|it| Verb::ALL[it - VERBS].suits(view, units[unit - UNITS]))
                .collect(),
            [unit, verb] => {
                let has_a_row =
                    |&column: &usize| rows.clone().any(|row| makes_sense(unit, verb, column, row));
                (COLUMNS..rows.start).filter(has_a_row).collect()
            }
            [unit, verb, column, ..] => {
                rows.filter(|&row| makes_sense(unit, verb, column, row)).collect()
            }
        };
        for action in next {
            menu.go_on(action);
        }
    }
}

/// A batch has one command for a unit, and builds one thing.
fn offer_subjects(
    view: &RtsView,
    seat: Seat,
    units: usize,
    Draft { batch, subjects }: Draft,
    menu: &mut Menu<Rts>,
) {
    if subjects.len() < MAX_COMMANDS {
        let bank = view.side(seat).map_or(0, |side| side.bank);
        let has_built = subjects.iter().any(|&it| it < UNITS);
        let builds = (BUILDS..UNITS)
            .filter(|it| !has_built && Kind::BUILT[it - BUILDS].stats().cost <= bank);
        let untold = (UNITS..UNITS + units).filter(|it| !subjects.contains(it));
        builds.chain(untold).for_each(|action| menu.go_on(action));
    }
    let decision = if batch.is_empty() { Decision::pass() } else { Decision::play(batch) };
    menu.end(DONE, decision.then_rest(PAUSE));
}
