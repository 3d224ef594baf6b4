//! What the fighters do in a tick: step, kick, pick up and drop bombs.

use turnback_core::Context;
use turnback_grid::{Cell, Direction};

use super::hazards::KICK_STEP;
use crate::{Bomb, Bomber, Event, Fighter, Glide, Keys, PowerUp, Round, Rules, Tile};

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
        let Fighter { cell, kicks, .. } = self.fighters[index];
        let ahead = cell.step(toward);
        if kicks && let Some(bomb) = self.bombs.iter().position(|bomb| bomb.cell == ahead) {
            self.push_bomb(bomb, toward, KICK_STEP);
        }
        if !self.is_free(ahead) {
            return false;
        }
        let fighter = &mut self.fighters[index];
        let stride = fighter.stride_at(self.now);
        fighter.cell = ahead;
        fighter.glide = Some(Glide { toward, began: self.now, span: stride });
        fighter.ready_at = self.now + stride;
        if let Tile::Item(power_up) = self.terrain.at(ahead) {
            self.terrain.set(ahead, Tile::Ground);
            self.pick_up(index, power_up, cx);
        }
        true
    }

    fn pick_up(&mut self, index: usize, power_up: PowerUp, cx: &mut Context<Bomber>) {
        let seat = self.fighters[index].seat;
        self.fighters[index].collect(power_up);
        if power_up == PowerUp::Frost {
            let side = self.side_of(seat);
            for rival in self.fighters.iter_mut().filter(|it| !side.contains(it.seat)) {
                rival.freeze(self.now);
            }
        }
        cx.announce(Event::PickedUp { seat, power_up });
    }

    /// Whether a fighter may step into a cell. Flames do not block, nor in the arena do fighters.
    #[inline]
    pub(crate) fn is_free(&self, cell: Cell) -> bool {
        self.terrain.at(cell).is_open()
            && !self.has_bomb_at(cell)
            && !(self.rules == Rules::Classic && self.has_fighter_at(cell))
    }

    /// The cells in which a fighter's bomb key would lay bombs now: its own if that has room, or
    /// else with a line those ahead, for as long as it has bombs to spare.
    pub(crate) fn bomb_sites(&self, fighter: &Fighter) -> impl Iterator<Item = Cell> {
        let ticking = self.bombs.iter().filter(|bomb| bomb.owner == fighter.seat).count();
        let has_room = !self.has_bomb_at(fighter.cell);
        let lays_a_line = fighter.gear.line && !has_room;
        let ahead = fighter.cell.ray(fighter.facing());
        let line = ahead.take_while(move |&cell| lays_a_line && self.has_room_for_a_bomb(cell));
        let sites = has_room.then_some(fighter.cell).into_iter().chain(line);
        sites.take(usize::from(fighter.bombs).saturating_sub(ticking))
    }

    /// Does what a fighter's bomb key does, and says whether that laid any.
    pub(crate) fn lay_bombs(&mut self, index: usize) -> bool {
        let fighter = &self.fighters[index];
        let bomb = Bomb::dropped_by(fighter, self.now);
        let laid: Vec<_> = self.bomb_sites(fighter).map(|cell| Bomb { cell, ..bomb }).collect();
        self.bombs.extend(&laid);
        !laid.is_empty()
    }

    #[inline]
    fn drop_bomb(&mut self, index: usize) -> bool {
        std::mem::take(&mut self.fighters[index].wants_bomb) && self.lay_bombs(index)
    }
}
