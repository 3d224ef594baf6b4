//! Where things are between one turn and the next.

use std::collections::BTreeMap;

use egui::{Ui, Vec2, vec2};
use turnback_core::{Mode, Position};
use turnback_grid::Direction;
use turnback_rts::{Kind, RtsView, TURN_MILLIS, Task, Unit, UnitId};

use super::camera::middle_of;

/// How long a deposit's figure floats over the base.
pub const DEPOSIT_TURNS: f32 = 6.0;

#[derive(Default)]
pub struct Motion {
    turn: u32,
    began: f64,
    /// How much of the last turn is still to be shown, from 1 down to 0.
    pub lag: f32,
    /// Each unit's latest step, and the turn on which that ends.
    steps: BTreeMap<UnitId, (Direction, u32)>,
    earned: BTreeMap<UnitId, u32>,
    /// A base, what it took in, and when.
    pub deposits: Vec<(UnitId, u32, u32)>,
}

fn way(toward: Direction) -> Vec2 {
    let (dx, dy) = toward.offset();
    vec2(dx.into(), dy.into())
}

impl Motion {
    pub fn advance(&mut self, ui: &Ui, view: &RtsView, position: &Position) {
        let now = ui.input(|input| input.time);
        if !(self.turn..self.turn + 10).contains(&view.turn) {
            *self = Self::default();
        }
        if std::mem::replace(&mut self.turn, view.turn) != view.turn {
            self.began = now;
        }
        let speed_percent = match position.mode {
            Mode::Live => position.live_speed_percent as i32,
            Mode::Replaying { speed_percent } => speed_percent,
            _ => 0,
        };
        let turns = (now - self.began) * 10.0 * f64::from(speed_percent) / f64::from(TURN_MILLIS);
        self.lag = if speed_percent > 0 { (1.0 - turns as f32).max(0.0) } else { 0.0 };
        if self.lag > 0.0 {
            ui.ctx().request_repaint();
        }

        for unit in &view.units {
            if let Task::Moving { toward, until } = unit.task {
                self.steps.insert(unit.id, (toward, until));
            }
        }
        for side in &view.sides {
            let gain = self
                .earned
                .insert(side.base, side.tally.earned)
                .map_or(0, |before| side.tally.earned.saturating_sub(before));
            match self.deposits.iter_mut().rfind(|(base, ..)| *base == side.base) {
                Some((_, sum, turn)) if view.turn < *turn + 3 => *sum += gain,
                _ => self.deposits.extend((gain > 0).then_some((side.base, gain, view.turn))),
            }
        }
        self.deposits.retain(|&(.., turn)| ((view.turn - turn) as f32) < DEPOSIT_TURNS);
    }

    /// The moment shown, in turns.
    pub fn now(&self, view: &RtsView) -> f32 {
        view.turn as f32 - self.lag
    }

    fn step_of(&self, unit: &Unit) -> Option<(Direction, u32)> {
        if let Task::Moving { toward, until } = unit.task {
            Some((toward, until))
        } else {
            self.steps.get(&unit.id).copied()
        }
    }

    /// In tiles. Units stand a little off the middle, each in its own way, so that a stack shows.
    pub fn place(&self, view: &RtsView, unit: &Unit) -> Vec2 {
        const GOLDEN_ANGLE: f32 = 2.399_963;
        if unit.kind == Kind::Base {
            return middle_of(unit.cell);
        }
        let behind =
            self.step_of(unit).filter(|_| unit.is_alive()).map_or(Vec2::ZERO, |(toward, until)| {
                way(toward)
                    * ((until as f32 - self.now(view)) / unit.kind.stats().step_turns as f32)
                        .clamp(0.0, 1.0)
            });
        middle_of(unit.next_cell()) - behind + 0.24 * Vec2::angled(unit.id.0 as f32 * GOLDEN_ANGLE)
    }

    /// The angle that a unit points at.
    pub fn heading(&self, unit: &Unit) -> f32 {
        let aim = unit
            .faces()
            .filter(|&cell| cell != unit.cell)
            .map(|cell| middle_of(cell) - middle_of(unit.cell));
        aim.or(self.step_of(unit).map(|(toward, _)| way(toward)))
            .map_or(unit.id.0 as f32 * 2.4, Vec2::angle)
    }
}
