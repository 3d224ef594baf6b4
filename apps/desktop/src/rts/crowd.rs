//! Units that share a tile stand apart on it, and those on a base stand round it.

use std::collections::BTreeMap;
use std::f32::consts::TAU;

use egui::Vec2;
use turnback_rts::{Kind, RtsView, Unit, UnitId};

const GOLDEN_ANGLE: f32 = 2.399_963;
/// In tiles from the middle of a base, just clear of its walls.
const YARD_RADIUS: f32 = 1.12;
/// So many fit in one ring on a tile.
const RING: usize = 6;
/// How fast a unit shuffles to its place, in tiles a second.
const SHUFFLE_SPEED: f32 = 3.0;

/// Where a unit is drawn, from the middle of its tile, and how large.
#[derive(Clone, Copy, PartialEq)]
pub struct Stance {
    pub offset: Vec2,
    pub size: f32,
}

/// Several units of one side that stand or walk together.
pub struct Stack {
    pub first: UnitId,
    pub count: usize,
    /// How far they spread, in tiles.
    pub radius: f32,
}

#[derive(Default)]
pub struct Crowd {
    stances: BTreeMap<UnitId, Stance>,
    pub stacks: Vec<Stack>,
}

impl Stance {
    /// A little off the middle, each in its own way, so that two who pass are both seen.
    fn alone(id: UnitId) -> Self {
        Self { offset: 0.15 * Vec2::angled(id.0 as f32 * GOLDEN_ANGLE), size: 1.0 }
    }

    fn among(place: usize, count: usize, is_on_a_base: bool) -> Self {
        let round = Vec2::angled(TAU * place as f32 / count as f32);
        let size = (1.3 / (count as f32).sqrt()).clamp(0.5, 0.85);
        if is_on_a_base {
            Self { offset: YARD_RADIUS * round, size: (1.7 * size).min(0.9) }
        } else if count <= RING {
            Self { offset: (0.2 + 0.035 * count as f32) * round, size }
        } else {
            let depth = ((place as f32 + 0.5) / count as f32).sqrt();
            Self { offset: 0.58 * depth * Vec2::angled(place as f32 * GOLDEN_ANGLE), size }
        }
    }

    fn toward(self, goal: Self, most: f32) -> Self {
        let gap = (goal.offset - self.offset).length().max((goal.size - self.size).abs());
        if gap <= most {
            return goal;
        }
        let share = most / gap;
        Self {
            offset: egui::lerp(self.offset..=goal.offset, share),
            size: egui::lerp(self.size..=goal.size, share),
        }
    }
}

impl Crowd {
    /// Lets the units shuffle for so many seconds, and says whether any has further to go. `stride`
    /// tells apart those that reach one tile by different steps, and is `None` for one that stands.
    pub fn arrange<S: Ord>(
        &mut self,
        view: &RtsView,
        stride: impl Fn(&Unit) -> Option<S>,
        seconds: f32,
    ) -> bool {
        let (bases, units): (Vec<_>, Vec<_>) =
            view.units.iter().filter(|it| it.is_alive()).partition(|it| it.kind == Kind::Base);
        let mut tiles: BTreeMap<_, Vec<&Unit>> = BTreeMap::new();
        for unit in units {
            tiles.entry((unit.next_cell(), stride(unit))).or_default().push(unit);
        }
        self.stacks.clear();
        let mut is_shuffling = false;
        for ((cell, stride), mut units) in tiles {
            let is_on_a_base = stride.is_none() && bases.iter().any(|base| base.cell == cell);
            units.sort_by_key(|unit| unit.seat);
            for (place, unit) in units.iter().enumerate() {
                let goal = if is_on_a_base || units.len() > 1 {
                    Stance::among(place, units.len(), is_on_a_base)
                } else {
                    Stance::alone(unit.id)
                };
                let stance = self.stances.entry(unit.id).or_insert(goal);
                *stance = stance.toward(goal, SHUFFLE_SPEED * seconds);
                is_shuffling |= *stance != goal;
            }
            let radius = if is_on_a_base { YARD_RADIUS + 0.1 } else { 0.7 };
            let sides = units.chunk_by(|a, b| a.seat == b.seat).filter(|side| side.len() > 1);
            self.stacks.extend(sides.map(|side| Stack {
                first: side[0].id,
                count: side.len(),
                radius,
            }));
        }
        is_shuffling
    }

    pub fn stance(&self, unit: &Unit) -> Stance {
        match self.stances.get(&unit.id) {
            _ if unit.kind == Kind::Base => Stance { offset: Vec2::ZERO, size: 1.0 },
            Some(&stance) => stance,
            None => Stance::alone(unit.id),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How far a tank of the usual size reaches from its middle, and a base.
    const TANK: f32 = 0.34;
    const BASE: f32 = 0.78;

    #[test]
    fn up_to_a_dozen_tanks_on_a_tile_each_show_their_turret() {
        for (count, is_on_a_base) in (2..=12).flat_map(|count| [(count, false), (count, true)]) {
            let stance = |place| Stance::among(place, count, is_on_a_base);
            for (a, b) in (0..count).flat_map(|a| (0..a).map(move |b| (stance(a), stance(b)))) {
                assert!((a.offset - b.offset).length() > 1.5 * TANK * a.size, "{count}");
            }
        }
    }

    #[test]
    fn no_number_of_tanks_covers_a_base() {
        for count in 1..=100 {
            let stance = Stance::among(count / 2, count, true);
            assert!(stance.offset.length() - TANK * stance.size > BASE, "{count}");
        }
    }
}
