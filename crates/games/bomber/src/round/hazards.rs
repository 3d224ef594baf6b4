//! What happens in a tick whatever the fighters do. It needs no dice, so bots can run it ahead.

use turnback_core::{Seat, Ticks};
use turnback_grid::{Cell, Direction};

use crate::{Bomb, Collapse, FLAME_LIFE, FUSE, Flame, Glide, Round, Rules, Tile};

/// How long a bomb takes over a cell, when it has been kicked and when a rail carries it.
pub(super) const KICK_STEP: Ticks = Ticks(4);
const RAIL_STEP: Ticks = Ticks(15);

/// A brick that has just been broken.
pub(crate) struct Rubble {
    pub(super) cell: Cell,
    pub(super) was: Tile,
    pub(super) broken_by: Seat,
}

impl Round {
    /// Puts out old flames, drops steel, slides bombs and sets them off. It tells `on_break` of
    /// each brick that breaks.
    #[inline]
    pub(crate) fn run_hazards(&mut self, mut on_break: impl FnMut(&mut Self, Rubble)) {
        let now = self.now;
        self.flames.retain(|flame| now < flame.lit_at + FLAME_LIFE);
        if let Some(collapse) = self.collapse.filter(|it| it.strikes_on(now)) {
            self.drop_steel(collapse);
        }
        for index in 0..self.bombs.len() {
            self.move_bomb(index);
        }
        if self.bombs.iter().any(|bomb| self.is_due(bomb)) {
            self.explode().into_iter().for_each(|rubble| on_break(self, rubble));
        }
    }

    fn drop_steel(&mut self, collapse: Collapse) {
        for cell in self.terrain.grid().cells() {
            if collapse.falls_at(&self.terrain, cell) == self.now
                && self.terrain.at(cell) != Tile::Rock
            {
                self.terrain.set(cell, Tile::Steel);
                self.bombs.retain(|bomb| bomb.cell != cell);
            }
        }
    }

    /// A rail takes any bomb that comes onto it. Elsewhere only one that was kicked goes on.
    #[inline]
    fn move_bomb(&mut self, index: usize) {
        let Bomb { cell, slide, .. } = self.bombs[index];
        match (self.terrain.at(cell), slide) {
            (_, Some(slide)) if self.now < slide.began + slide.span => {}
            (Tile::Rail(toward), _) => self.push_bomb(index, toward, RAIL_STEP),
            (_, Some(Glide { toward, span: KICK_STEP, .. })) => {
                self.push_bomb(index, toward, KICK_STEP);
            }
            _ => self.bombs[index].slide = None,
        }
    }

    /// Moves the bombs on rails as this tick will, before any fighter steps.
    pub(crate) fn run_rails(&mut self) {
        for index in 0..self.bombs.len() {
            if let Tile::Rail(_) = self.terrain.at(self.bombs[index].cell) {
                self.move_bomb(index);
            }
        }
    }

    /// Where a bomb that is dropped in a cell goes off, if nobody gets in its way.
    pub(crate) fn end_of_the_ride(&self, mut cell: Cell) -> Cell {
        for _ in 0..FUSE.0.div_ceil(RAIL_STEP.0) {
            match self.terrain.at(cell) {
                Tile::Rail(toward) if self.terrain.at(cell.step(toward)).is_open() => {
                    cell = cell.step(toward);
                }
                _ => break,
            }
        }
        cell
    }

    /// Slides a bomb on by a cell, or stops it if a wall, a bomb or a fighter is in the way.
    pub(super) fn push_bomb(&mut self, index: usize, toward: Direction, span: Ticks) {
        let ahead = self.bombs[index].cell.step(toward);
        let is_clear = self.has_room_for_a_bomb(ahead);
        let bomb = &mut self.bombs[index];
        bomb.slide = is_clear.then_some(Glide { toward, began: self.now, span });
        if is_clear {
            bomb.cell = ahead;
        }
    }

    pub(super) fn has_room_for_a_bomb(&self, cell: Cell) -> bool {
        self.terrain.at(cell).is_open() && !self.has_bomb_at(cell) && !self.has_fighter_at(cell)
    }

    fn explode(&mut self) -> Vec<Rubble> {
        let mut rubble = Vec::new();
        let mut scorched = self.flames.len();
        while let Some(index) = self.next_to_explode() {
            let bomb = self.bombs.remove(index);
            self.flames.push(Flame::of(&bomb, &self.terrain, self.now));
            // A classic flame clears the way for the next. In the arena a whole chain meets the
            // same bricks, so that its order favours nobody.
            if self.rules == Rules::Classic || self.next_to_explode().is_none() {
                (scorched..self.flames.len()).for_each(|flame| self.scorch(flame, &mut rubble));
                scorched = self.flames.len();
            }
        }
        rubble
    }

    #[inline]
    fn is_due(&self, bomb: &Bomb) -> bool {
        bomb.explodes_at <= self.now
            || self.rules == Rules::Arena
                && (self.flame_at(bomb.cell).is_some() || self.erupts_at(bomb.cell))
    }

    fn next_to_explode(&self) -> Option<usize> {
        let due = self.bombs.iter().enumerate().filter(|(_, bomb)| self.is_due(bomb));
        due.min_by_key(|(_, bomb)| bomb.owner).map(|(index, _)| index)
    }

    /// A new flame burns up the bricks and power-ups that it covers.
    fn scorch(&mut self, index: usize, rubble: &mut Vec<Rubble>) {
        let flame = self.flames[index];
        for cell in flame.cells() {
            let was = self.terrain.at(cell);
            if was.is_breakable() || matches!(was, Tile::Item(_)) {
                self.terrain.set(cell, Tile::Ground);
            }
            if was.is_breakable() {
                rubble.push(Rubble { cell, was, broken_by: flame.owner });
            }
        }
    }
}
