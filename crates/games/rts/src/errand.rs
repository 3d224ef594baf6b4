//! Sending units to a tile, as a click or a rally point does.

use turnback_ai::directive::{Basic, Spot};
use turnback_core::Context;
use turnback_grid::{Cell, Flood};

use crate::{Kind, Order, Rts, Side, Unit, UnitId, pile};

/// What a unit is sent to do, and where it stands guard once that is done.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Errand {
    /// The work.
    pub order: Order,
    /// The guard, which also has it strike at enemies on its way.
    pub guard: Order,
}

impl Errand {
    /// The priority of the work.
    pub const PRIORITY: i32 = 50;
    /// The priority of the guard.
    pub const GUARD_PRIORITY: i32 = 0;

    /// An order for a kind of unit, and the tile that it guards afterwards.
    pub fn new(kind: Kind, order: Order, post: Cell) -> Self {
        Self { order, guard: Self::guard(kind, post) }
    }

    /// How a kind of unit guards a tile: it goes after enemies that are just out of its reach.
    pub fn guard(kind: Kind, post: Cell) -> Order {
        Order::guard(post, kind.stats().reach + 1)
    }
}

impl Side {
    /// An errand for each of the `troops`, which are among the `units`. Workers gather if the tile
    /// has a pile, and take a load to the base. The rest get a tile each, as near as they can reach,
    /// since a shot hurts everyone on a tile.
    pub fn send(&self, units: &[Unit], troops: &[&Unit], to: Cell) -> Vec<Errand> {
        let Some(leader) = troops.first() else { return Vec::new() };
        let mut flood = Flood::default();
        flood.seek(&self.blocked, leader.cell, |_| false);
        let nearest = flood.reached().iter().copied().min_by_key(|cell| cell.distance(to));
        let centre = nearest.unwrap_or(leader.cell);
        flood.seek(&self.blocked, centre, |_| false);

        let stays = |unit: &&Unit| {
            unit.seat == self.seat && unit.is_alive() && troops.iter().all(|it| it.id != unit.id)
        };
        let taken: Vec<_> = units
            .iter()
            .filter(stays)
            .filter_map(Unit::stand)
            .chain(self.rival_base.map(|(_, cell)| cell))
            .collect();
        let mut free = flood.reached().iter().copied().filter(|cell| !taken.contains(cell));

        let has_a_pile = pile::place_in(&self.piles, to).is_ok();
        let errand = |unit: &&Unit| {
            if unit.kind == Kind::Worker && has_a_pile {
                return Errand::new(unit.kind, Order::Gather { pile: to, roams: true }, to);
            }
            let banks = unit.load > 0 && to == self.home;
            let post = if banks { to } else { free.next().unwrap_or(centre) };
            Errand::new(unit.kind, Order::move_to(post, 0), post)
        };
        troops.iter().map(errand).collect()
    }
}

impl Unit {
    /// The tile that it stands on or has been sent to, unless it is about some other work.
    fn stand(&self) -> Option<Cell> {
        match self.orders().first().map(|entry| &entry.directive) {
            Some(Order::Basic(Basic::Move(Spot::At(location)))) => Some(location.at),
            None | Some(Order::Guard(_)) => Some(self.next_cell()),
            Some(_) => None,
        }
    }
}

impl Rts {
    /// Sends a new unit to its side's rally point, if there is one.
    pub(crate) fn rally(&mut self, id: UnitId, cx: &mut Context<Self>) {
        let unit = &self.units[id.index()];
        let seat = unit.seat;
        let side = &self.sides[seat.index()];
        let Some(to) = side.rally else { return };
        for Errand { order, guard } in side.send(&self.units, &[unit], to) {
            for (priority, order) in [(Errand::PRIORITY, order), (Errand::GUARD_PRIORITY, guard)] {
                self.direct(seat, id, priority, &order, cx).ok();
            }
        }
    }
}
