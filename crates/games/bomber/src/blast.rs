//! Bombs, and the flames that they turn into.

use serde::{Deserialize, Serialize};
use turnback_core::{Seat, Ticks};
use turnback_grid::{Cell, Direction};

use crate::{Fighter, Glide, Terrain};

/// The time from the tick on which a bomb is dropped to the tick on which it explodes.
pub const FUSE: Ticks = Ticks(120);
/// How many ticks a flame is deadly for, the tick of the blast included.
pub const FLAME_LIFE: Ticks = Ticks(29);

/// A bomb that is ticking.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Bomb {
    /// Who dropped it.
    pub owner: Seat,
    /// Where it is.
    pub cell: Cell,
    /// How far its flame will reach.
    pub range: u16,
    /// The tick on which it goes off, unless a flame gets to it first.
    pub explodes_at: Ticks,
    /// The step that it is making, if it was kicked or is on a rail.
    pub slide: Option<Glide>,
    /// Whether its flame will go on through bricks.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub drills: bool,
}

impl Bomb {
    pub(crate) fn dropped_by(fighter: &Fighter, now: Ticks) -> Self {
        let Fighter { seat: owner, cell, range, gear, .. } = *fighter;
        Self { owner, cell, range, explodes_at: now + FUSE, slide: None, drills: gear.drill }
    }
}

/// A cross of fire, whose shape is fixed when it is lit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Flame {
    /// Whose bomb it was.
    pub owner: Seat,
    /// Where the bomb was.
    pub centre: Cell,
    /// The length of each arm, in the order of [`Direction::ALL`].
    pub arms: [u16; 4],
    /// Which arms end on a brick that they broke.
    pub breaks: [bool; 4],
    /// For each arm, a bit for each brick that it drilled through. The nearest cell's is the lowest.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    drilled: [u8; 4],
    /// The tick of the blast.
    pub lit_at: Ticks,
}

impl Flame {
    pub(crate) fn of(bomb: &Bomb, terrain: &Terrain, now: Ticks) -> Self {
        let arms = Direction::ALL.map(|toward| arm(terrain, bomb, toward));
        Self {
            owner: bomb.owner,
            centre: bomb.cell,
            arms: arms.map(|arm| arm.length),
            breaks: arms.map(|arm| arm.ends_on_a_brick),
            drilled: arms.map(|arm| arm.drilled),
            lit_at: now,
        }
    }

    /// Whether it burns in a cell.
    #[inline]
    pub fn covers(&self, cell: Cell) -> bool {
        let [up, left, right, down] = self.arms.map(|length| length as i16);
        let (dx, dy) = (cell.x - self.centre.x, cell.y - self.centre.y);
        dy == 0 && (-left..=right).contains(&dx) || dx == 0 && (-up..=down).contains(&dy)
    }

    /// The cells in which it burns.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        let arms = Direction::ALL.into_iter().zip(self.arms);
        let arm = move |(toward, length)| self.centre.ray(toward).take(usize::from(length));
        std::iter::once(self.centre).chain(arms.flat_map(arm))
    }

    /// The cells whose bricks it breaks.
    pub fn broken_cells(self) -> impl Iterator<Item = Cell> {
        let breaking = (0..4).filter(move |&arm| self.breaks[arm] || self.drilled[arm] != 0);
        breaking.flat_map(move |arm| {
            let length = self.arms[arm];
            let is_broken = move |passed: u16| {
                self.breaks[arm] && passed + 1 == length
                    || self.drilled[arm].unbounded_shr(passed.into()) & 1 == 1
            };
            let cells = (0..length).zip(self.centre.ray(Direction::ALL[arm]));
            cells.filter_map(move |(passed, cell)| is_broken(passed).then_some(cell))
        })
    }
}

#[derive(Clone, Copy, Default)]
struct Arm {
    length: u16,
    ends_on_a_brick: bool,
    drilled: u8,
}

/// An arm stops short of rock, and stops on the first brick that it meets unless it drills.
fn arm(terrain: &Terrain, bomb: &Bomb, toward: Direction) -> Arm {
    let mut arm = Arm::default();
    for tile in bomb.cell.ray(toward).take(bomb.range.into()).map(|cell| terrain.at(cell)) {
        if tile.is_breakable() && bomb.drills {
            arm.drilled |= 1_u8.unbounded_shl(arm.length.into());
        } else if tile.is_breakable() {
            return Arm { length: arm.length + 1, ends_on_a_brick: true, ..arm };
        } else if tile.is_wall() {
            break;
        }
        arm.length += 1;
    }
    arm
}
