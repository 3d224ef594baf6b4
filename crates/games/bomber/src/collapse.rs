//! Sudden death: steel falls ring by ring, in all four quarters at once so that no corner suffers.

use serde::{Deserialize, Serialize};
use turnback_core::Ticks;
use turnback_grid::Cell;

use crate::{Terrain, Tile};

const BETWEEN_FALLS: Ticks = Ticks(24);

/// When the walls close in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Collapse {
    /// The tick of the first fall.
    pub begins: Ticks,
    /// How many falls are left out because they would land on the map's border.
    skipped: u32,
}

impl Collapse {
    pub(crate) fn new(begins: Ticks, terrain: &Terrain) -> Self {
        let targets = terrain.grid().cells().filter(|&cell| terrain.at(cell) != Tile::Rock);
        Self {
            begins,
            skipped: targets.map(|cell| turn_of(terrain, cell)).min().unwrap_or_default(),
        }
    }

    /// The tick on which steel lands in a cell of the map, unless that is rock.
    pub fn falls_at(self, terrain: &Terrain, cell: Cell) -> Ticks {
        self.begins + BETWEEN_FALLS * turn_of(terrain, cell).saturating_sub(self.skipped)
    }

    pub(crate) fn strikes_on(self, tick: Ticks) -> bool {
        tick >= self.begins && tick.since(self.begins).0.is_multiple_of(BETWEEN_FALLS.0)
    }
}

/// A ring fills from the middle of its top and bottom, through its corners, to the middle of its
/// sides.
fn turn_of(terrain: &Terrain, cell: Cell) -> u32 {
    let (width, height) = (u32::from(terrain.grid().width()), u32::from(terrain.grid().height()));
    let (x, y) = (cell.x as u32, cell.y as u32);
    let (x, y) = (x.min(width - 1 - x), y.min(height - 1 - y));
    let quarter_width = width.div_ceil(2);
    let quarter_height = height.div_ceil(2);

    let ring = x.min(y);
    let outside = quarter_width * quarter_height - (quarter_width - ring) * (quarter_height - ring);
    outside + (quarter_width - 1 - x) + (y - ring)
}
