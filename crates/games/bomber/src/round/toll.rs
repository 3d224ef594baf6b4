//! Who is knocked out in a tick, and by what.

use turnback_core::Context;

use crate::{Bomber, Event, Round, Tile};

impl Round {
    /// No shield stops steel.
    pub(super) fn crush(&mut self, cx: &mut Context<Bomber>) {
        for fighter in &mut self.fighters {
            if fighter.is_standing() && self.terrain.at(fighter.cell) == Tile::Steel {
                fighter.fell_at = Some(self.now);
                cx.announce(Event::KnockedOut { seat: fighter.seat, by: None, vent: false });
            }
        }
    }

    pub(super) fn burn(&mut self, cx: &mut Context<Bomber>) {
        for index in 0..self.fighters.len() {
            let fighter = &self.fighters[index];
            if !fighter.is_standing() || self.now < fighter.gear.safe_until {
                continue;
            }
            let mut owners =
                self.flames.iter().filter(|it| it.covers(fighter.cell)).map(|it| it.owner);
            let by = owners.find(|&owner| self.can_hurt(owner, fighter));
            if by.is_none() && !self.erupts_at(fighter.cell) {
                continue;
            }
            let fighter = &mut self.fighters[index];
            let seat = fighter.seat;
            if fighter.gear.shield {
                fighter.lose_shield(self.now);
                cx.announce(Event::ShieldBroke { seat, by });
            } else {
                fighter.fell_at = Some(self.now);
                cx.announce(Event::KnockedOut { seat, by, vent: by.is_none() });
            }
        }
    }
}
