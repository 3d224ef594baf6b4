//! The RTS for programs that learn: the fogged map in planes, and standing orders picked in parts.

mod orders;

use orders::{Actions, MAX_COMMANDS};
use turnback_ai::Sight;
use turnback_ai::encoding::{Encoding, Field, Layout, Menu, Observation};
use turnback_core::Seat;
use turnback_grid::Cell;

use crate::setup::Ground;
use crate::{Kind, Order, Rts, RtsSetup, RtsView, Task, Unit};

/// So many of a side's living units, the oldest first, are listed and can be given orders.
const LISTED_UNITS: usize = 64;
const KINDS: usize = 4;

#[derive(Clone)]
pub(crate) struct Headquarters {
    actions: Actions,
}

impl Headquarters {
    pub(crate) fn new(setup: &RtsSetup) -> Self {
        let (width, height) = match &setup.ground {
            Ground::Drawn(map) => map.walls.size(),
            Ground::Random { size, .. } => (*size, *size),
        };
        Self { actions: Actions { width: width.into(), height: height.into() } }
    }
}

fn listed(view: &RtsView, seat: Seat) -> impl Iterator<Item = &Unit> {
    view.living(seat).filter(|unit| unit.kind != Kind::Base).take(LISTED_UNITS)
}

fn at(cell: Cell, plane: usize) -> [usize; 3] {
    [cell.y as usize, cell.x as usize, plane]
}

/// From 1, or 0 with none.
fn order_number(unit: &Unit) -> i64 {
    match unit.orders().first().map(|entry| &entry.directive) {
        None => 0,
        Some(Order::Gather { .. }) => 1,
        Some(Order::Explore(_)) => 2,
        Some(Order::Guard(_)) => 3,
        Some(_) => 4,
    }
}

impl Encoding<Rts> for Headquarters {
    fn layout(&self) -> Layout {
        let Actions { width, height } = self.actions;
        let planes = |name, count, most| Field::new(name, [height, width, count], 0..=most);
        let fields = [
            planes("map", 3, 1),
            planes("crystal", 1, 10_000),
            planes("own", KINDS, 100),
            planes("rival", KINDS, 100),
            Field::new("units", [LISTED_UNITS, 7], 0..=1000),
            Field::new("side", [3], 0..=i16::MAX),
        ];
        let mut layout = Layout::new(1, fields).in_parts(4 * MAX_COMMANDS as u8 + 1);
        layout.add_actions(self.actions.names());
        layout
    }

    fn observe(&self, sight: &Sight<Rts>, observation: Observation) {
        let [mut map, mut crystal, mut own, mut rival, mut units, mut totals] =
            observation.fields();
        let view = sight.view();
        let Some(side) = view.side(sight.seat()) else { return };
        for (plane, cells) in [&side.explored, &side.visible, &view.walls].into_iter().enumerate() {
            cells.cells().for_each(|cell| map.add(at(cell, plane), 1));
        }
        for pile in &view.piles {
            crystal.add(at(pile.cell, 0), pile.total);
        }
        for unit in view.units.iter().filter(|unit| unit.is_alive()) {
            let planes = if unit.seat == side.seat { &mut own } else { &mut rival };
            planes.add(at(unit.cell, unit.kind as usize), 1);
        }
        if let Some((_, home)) = side.rival_base.filter(|&(id, _)| view.unit(id).is_none()) {
            rival.add(at(home, Kind::Base as usize), 1);
        }
        for (row, unit) in listed(&view, side.seat).enumerate() {
            units.add_row(
                row,
                [
                    unit.kind as i64,
                    unit.cell.x.into(),
                    unit.cell.y.into(),
                    unit.health.into(),
                    unit.load.into(),
                    (unit.task != Task::Idle).into(),
                    order_number(unit),
                ],
            );
        }
        let is_building = view.unit(side.base).is_some_and(|base| base.task != Task::Idle);
        totals.add_list([
            side.bank.into(),
            view.turns.saturating_sub(view.turn).into(),
            is_building.into(),
        ]);
    }

    fn offer(&self, sight: &Sight<Rts>, menu: &mut Menu<Rts>) {
        self.actions.offer(&sight.view(), sight.seat(), menu);
    }
}
