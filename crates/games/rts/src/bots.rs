//! The built-in players. They only give standing orders and build, from their own side's view.

mod captain;
mod chain;
mod commander;
mod defence;

pub(crate) use captain::Captain;
pub(crate) use commander::Commander;
use turnback_ai::directive::Spot;
use turnback_ai::{Bot, Decision, Sight};
use turnback_core::Ticks;
use turnback_grid::Cell;

use crate::{Command, Kind, Order, Rts, RtsView, Side, Task, Unit};

/// Orders stand, so there is no need to think on every turn.
const THINKING_INTERVAL: Ticks = Ticks(5);

const DUTY: i32 = 10;
const WORK: i32 = 20;
const ALARM: i32 = 30;

/// A side's view, and the batch that is being made from it.
struct Staff<'a> {
    view: &'a RtsView,
    side: &'a Side,
    batch: Vec<Command>,
}

fn decide(sight: &Sight<Rts>, plan: impl FnOnce(&mut Staff)) -> Decision<Rts> {
    let view = sight.view();
    let mut staff = Staff { view: &view, side: &view.sides[0], batch: Vec::new() };
    plan(&mut staff);
    let decision =
        if staff.batch.is_empty() { Decision::pass() } else { Decision::play(staff.batch) };
    decision.then_rest(THINKING_INTERVAL)
}

fn is_exploring(unit: &Unit) -> bool {
    unit.orders().iter().any(|entry| matches!(entry.directive, Order::Explore(_)))
}

fn pile_of(worker: &Unit) -> Option<Cell> {
    worker.orders().iter().find_map(|entry| {
        if let Order::Gather { pile, .. } = entry.directive { Some(pile) } else { None }
    })
}

impl<'a> Staff<'a> {
    fn own(&self, kind: Kind) -> impl Iterator<Item = &'a Unit> + use<'a> {
        self.view.living(self.side.seat).filter(move |unit| unit.kind == kind)
    }

    fn turns_left(&self) -> u32 {
        self.view.turns - self.view.turn
    }

    /// Starts a build if the base is free and the bank allows.
    fn build(&mut self, kind: Kind) {
        if self.side.bank >= kind.stats().cost
            && self.own(Kind::Base).any(|base| base.task == Task::Idle)
        {
            self.batch.push(Command::Create(kind));
        }
    }

    /// Replaces a unit's orders, unless those are the same.
    fn assign(&mut self, unit: &Unit, orders: &[(i32, Order)]) {
        if !unit
            .orders()
            .iter()
            .map(|entry| (entry.priority, &entry.directive))
            .eq(orders.iter().map(|(priority, order)| (*priority, order)))
        {
            self.batch.extend((!unit.orders().is_empty()).then_some(Command::Halt(unit.id)));
            self.batch.extend(
                orders
                    .iter()
                    .map(|(priority, order)| Command::Direct(unit.id, *priority, order.clone())),
            );
        }
    }

    /// Each unit explores in a direction of its own.
    fn explore(&self, unit: &Unit) -> Order {
        const WAYS: [(i16, i16); 8] =
            [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, -1), (1, -1), (-1, 1)];
        let (dx, dy) = WAYS[unit.id.0 as usize % WAYS.len()];
        let home = self.side.home;
        Order::Explore(Cell::new(home.x + 4 * dx, home.y + 4 * dy))
    }

    /// The tile opposite its base, where most maps have the other.
    fn far_side(&self) -> Cell {
        let (width, height) = self.view.walls.size();
        Cell::new(width as i16 - 1 - self.side.home.x, height as i16 - 1 - self.side.home.y)
    }

    fn has_more_to_explore(&self) -> bool {
        self.side.explored_percent() < 90
    }

    /// Sends workers with no pile to the nearest, or to look for one.
    fn haul_from_the_nearest(&mut self) {
        for worker in self.own(Kind::Worker).filter(|worker| pile_of(worker).is_none()) {
            match self.view.piles.iter().min_by_key(|pile| pile.cell.distance(self.side.home)) {
                Some(pile) => {
                    self.assign(worker, &[(WORK, Order::Gather { pile: pile.cell, roams: true })]);
                }
                None if self.has_more_to_explore() => {
                    self.assign(worker, &[(WORK, self.explore(worker))]);
                }
                None => {}
            }
        }
    }

    /// Has the scouts explore, and run from danger.
    fn scout(&mut self, around: Cell) {
        for scout in self.own(Kind::Scout).filter(|scout| scout.orders().is_empty()) {
            self.assign(
                scout,
                &[
                    (ALARM, Order::Flee(Spot::Tagged("base".to_owned()))),
                    (WORK, Order::Explore(around)),
                ],
            );
        }
    }
}

pub(crate) struct Gatherer;

impl Bot<Rts> for Gatherer {
    fn think(&mut self, sight: &Sight<Rts>) -> Decision<Rts> {
        decide(sight, |staff| {
            staff.haul_from_the_nearest();
            if staff.own(Kind::Worker).count() < 10 && staff.turns_left() > 700 {
                staff.build(Kind::Worker);
            }
        })
    }
}

pub(crate) struct Raider;

impl Bot<Rts> for Raider {
    fn think(&mut self, sight: &Sight<Rts>) -> Decision<Rts> {
        decide(sight, |staff| {
            staff.haul_from_the_nearest();
            let far_side = staff.far_side();
            staff.scout(far_side);
            let target = staff.side.rival_base.map(|(_, cell)| cell);
            for tank in staff.own(Kind::Tank) {
                match target {
                    Some(base) => staff.assign(tank, &[(DUTY, Order::guard(base, 4))]),
                    None if !is_exploring(tank) && staff.has_more_to_explore() => staff.assign(
                        tank,
                        &[(WORK, Order::Explore(far_side)), (DUTY, Order::guard(far_side, 4))],
                    ),
                    None => {}
                }
            }
            if target.is_none() && staff.view.turn < 100 && staff.own(Kind::Scout).count() == 0 {
                staff.build(Kind::Scout);
            } else if staff.own(Kind::Tank).count() < 5 && staff.turns_left() > 500 {
                staff.build(Kind::Tank);
            }
        })
    }
}
