//! Gathers, drops and spills.

use turnback_core::{Context, Seats};
use turnback_grid::Cell;

use super::Booked;
use crate::admission::unless;
use crate::{Command, Event, Pile, Rts, UnitId, Why, pile};

/// A command to gather, its worker, and the pile's tile.
type Claim<'a> = (&'a Booked, UnitId, Cell);

impl Rts {
    pub(super) fn gather(&mut self, booked: &[Booked], cx: &mut Context<Self>) {
        let claim = |booked| match booked {
            &Booked { command: Command::Gather(id, toward), .. } => Some(&self.units[id.index()])
                .filter(|unit| unit.is_alive())
                .map(|unit| (booked, id, unit.cell.step(toward))),
            _ => None,
        };
        let claims: Vec<Claim> = booked.iter().filter_map(claim).collect();
        let shares: Vec<_> =
            claims.iter().map(|&(_, _, cell)| self.even_share(cell, &claims)).collect();
        for (&(booked, id, cell), share) in claims.iter().zip(shares) {
            let place = pile::place_in(&self.piles, cell).ok();
            let Some(load) =
                share.or(place.map(|place| self.piles[place].load.min(self.piles[place].total)))
            else {
                booked.report(Err(Why::NoPile), cx);
                continue;
            };
            if let Some(place) = place {
                self.piles[place].total -= load;
                if self.piles[place].total == 0 || share.is_some() {
                    self.piles.remove(place);
                }
            }
            if self.pile_at(cell).is_none() {
                cx.confide(booked.seat, Event::Emptied(booked.seat, cell));
            }
            let worker = &mut self.units[id.index()];
            worker.load = load;
            worker.changed_at = self.turn;
            self.touched.push(cell);
            self.bank_load(id);
        }
    }

    /// What each worker gets when both seats gather at once and there is not enough. What cannot
    /// be shared evenly is lost.
    fn even_share(&self, cell: Cell, claims: &[Claim]) -> Option<u32> {
        let pile = self.pile_at(cell).filter(|pile| {
            self.rules.is_simultaneous && pile.total < pile.load * claims.len() as u32
        })?;
        let seats = claims.iter().filter(|claim| claim.2 == cell).map(|claim| claim.0.seat);
        let count = seats.clone().count() as u32;
        (seats.collect::<Seats>().len() > 1 && pile.total < pile.load * count)
            .then(|| pile.total / count)
    }

    pub(super) fn drop_loads(&mut self, booked: &[Booked], cx: &mut Context<Self>) {
        for booked in booked {
            let Command::Drop(id, toward, value) = booked.command else { continue };
            let cell = self.units[id.index()].cell.step(toward);
            let verdict =
                unless(self.units[id.index()].is_alive(), Why::Dead).and(self.has_room(cell));
            booked.report(verdict.map(|()| self.unload(id, cell, value)), cx);
        }
    }

    pub(super) fn spill(&mut self, dead: &[UnitId]) {
        for &id in dead {
            let unit = &self.units[id.index()];
            if unit.load > 0 {
                self.unload(id, unit.cell, unit.load);
            }
        }
    }

    fn unload(&mut self, id: UnitId, cell: Cell, most: u32) {
        let worker = &mut self.units[id.index()];
        let amount = most.min(worker.load);
        worker.load -= amount;
        worker.changed_at = self.turn;
        match pile::place_in(&self.piles, cell) {
            Ok(place) => self.piles[place].total += amount,
            Err(_) => self.lay_pile(cell, (amount, Pile::SMALL.1)),
        }
        self.touched.push(cell);
    }
}
