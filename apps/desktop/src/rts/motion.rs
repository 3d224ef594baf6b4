//! Where things are between one turn and the next.

use std::collections::BTreeMap;

use egui::{Ui, Vec2, vec2};
use turnback_core::{Mode, Position};
use turnback_grid::Direction;
use turnback_rts::{RtsView, TURN_MILLIS, Task, Unit, UnitId};

use super::camera::middle_of;
use super::crowd::Crowd;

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
    pub crowd: Crowd,
}

fn way(toward: Direction) -> Vec2 {
    let (dx, dy) = toward.offset();
    vec2(dx.into(), dy.into())
}

impl Motion {
    /// For a picture of one moment.
    pub fn still(view: &RtsView) -> Self {
        let mut motion = Self::default();
        motion.arrange(view, 0.0);
        motion
    }

    /// Says whether any unit has still to reach its place in a crowd.
    fn arrange(&mut self, view: &RtsView, seconds: f32) -> bool {
        for unit in &view.units {
            if let Task::Moving { toward, until } = unit.task {
                self.steps.insert(unit.id, (toward, until));
            }
        }
        // A unit on its way stands for a turn on each tile.
        let stride = |unit: &Unit| {
            let &(toward, until) = self.steps.get(&unit.id)?;
            (view.turn <= until).then_some((toward.offset(), until))
        };
        self.crowd.arrange(view, stride, seconds)
    }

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
        if self.arrange(view, ui.input(|input| input.stable_dt)) || self.lag > 0.0 {
            ui.ctx().request_repaint();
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
        self.steps.get(&unit.id).copied()
    }

    /// Where a unit is drawn, in tiles.
    pub fn place(&self, view: &RtsView, unit: &Unit) -> Vec2 {
        self.track(view, unit) + self.crowd.stance(unit).offset
    }

    /// Where it would be if it kept to the middle of each tile.
    pub fn track(&self, view: &RtsView, unit: &Unit) -> Vec2 {
        let behind =
            self.step_of(unit).filter(|_| unit.is_alive()).map_or(Vec2::ZERO, |(toward, until)| {
                way(toward)
                    * ((until as f32 - self.now(view)) / unit.kind.stats().step_turns as f32)
                        .clamp(0.0, 1.0)
            });
        middle_of(unit.next_cell()) - behind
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
