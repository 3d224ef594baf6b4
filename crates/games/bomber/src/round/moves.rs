//! What the fighters do in a tick: step, kick, pick up and drop bombs.

use turnback_core::Context;
use turnback_grid::{Cell, Direction};

use crate::{Bomb, Bomber, Event, Fighter, Glide, Keys, Round, Rules, Tile};

impl Round {
    pub(super) fn move_fighters(&mut self, cx: &mut Context<Bomber>) {
        let count = self.fighters.len();
        // Who goes first matters only when two want the same thing. In the arena they take turns.
        let first = match self.rules {
            Rules::Classic => 1,
            Rules::Arena => self.now.0 as usize % count,
        };
        for turn in first..first + count {
            let index = if turn < count { turn } else { turn - count };
            if self.fighters[index].is_standing() {
                self.act(index, cx);
            }
        }
    }

    fn act(&mut self, index: usize, cx: &mut Context<Bomber>) {
        let fighter = &mut self.fighters[index];
        let is_ready = self.now >= fighter.ready_at;
        if !fighter.keeps_the_beat {
            if is_ready {
                self.walk(index, cx);
            }
            self.drop_bomb(index);
        } else if is_ready {
            fighter.ready_at = self.now + fighter.stride;
            if !self.drop_bomb(index) {
                self.walk(index, cx);
            }
        }
    }

    /// Takes the first step that is free: of those that were tapped, and then of those held.
    fn walk(&mut self, index: usize, cx: &mut Context<Bomber>) {
        while let Some(toward) = self.fighters[index].waiting_steps.pop_at(0) {
            if self.try_step(index, toward, cx) {
                return;
            }
        }
        if self.fighters[index].held != Keys::default() {
            self.fighters[index].held_directions().any(|toward| self.try_step(index, toward, cx));
        }
    }

    fn try_step(&mut self, index: usize, toward: Direction, cx: &mut Context<Bomber>) -> bool {
        let Fighter { seat, cell, stride, kicks, .. } = self.fighters[index];
        let ahead = cell.step(toward);
        if kicks && let Some(bomb) = self.bombs.iter().position(|bomb| bomb.cell == ahead) {
            self.push_bomb(bomb, toward);
        }
        if !self.is_free(ahead) {
            return false;
        }
        let fighter = &mut self.fighters[index];
        fighter.cell = ahead;
        fighter.glide = Some(Glide { toward, began: self.now, span: stride });
        fighter.ready_at = self.now + stride;
        if let Tile::Item(power_up) = self.terrain.at(ahead) {
            fighter.collect(power_up);
            self.terrain.set(ahead, Tile::Ground);
            cx.announce(Event::PickedUp { seat, power_up });
        }
        true
    }

    /// Whether a fighter may step into a cell. Flames do not block, nor in the arena do fighters.
    #[inline]
    pub(crate) fn is_free(&self, cell: Cell) -> bool {
        self.terrain.at(cell).is_open()
            && !self.has_bomb_at(cell)
            && !(self.rules == Rules::Classic && self.has_fighter_at(cell))
    }

    /// Whether a fighter has a bomb to spare, and room for it.
    pub(crate) fn can_bomb(&self, fighter: &Fighter) -> bool {
        let ticking = self.bombs.iter().filter(|bomb| bomb.owner == fighter.seat).count();
        ticking < fighter.bombs.into() && !self.has_bomb_at(fighter.cell)
    }

    #[inline]
    fn drop_bomb(&mut self, index: usize) -> bool {
        let drops = std::mem::take(&mut self.fighters[index].wants_bomb)
            && self.can_bomb(&self.fighters[index]);
        if drops {
            self.bombs.push(Bomb::dropped_by(&self.fighters[index], self.now));
        }
        drops
    }
}
