//! Where Tiled draws an object, and so which tile it is on.

#![expect(
    clippy::float_arithmetic,
    reason = "Tiled writes fractions of pixels. A setup keeps only the tiles, so no replay does this."
)]

use std::ops::Add;

use serde::Deserialize;
use turnback_grid::Cell;

pub(super) type Pixels = f64;

/// More than any rounding error, Tiled's or ours, and less than anyone means.
const SLACK: Pixels = 0.001;

/// A place or a size. `y` grows downwards.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
pub(super) struct Offset {
    pub(super) x: Pixels,
    pub(super) y: Pixels,
}

impl Add for Offset {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl Offset {
    /// The nearest whole numbers of tiles, to the right and down.
    pub(super) fn in_tiles(self, tile: Self) -> (i32, i32) {
        ((self.x / tile.x).round() as i32, (self.y / tile.y).round() as i32)
    }

    /// What it becomes when a thing of one size is stretched to another.
    pub(super) fn stretched(self, from: Self, to: Self) -> Self {
        Self { x: self.x * to.x / from.x, y: self.y * to.y / from.y }
    }
}

/// The point of an object that its `x` and `y` give.
#[derive(Clone, Copy, Default, Deserialize, strum::EnumString)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub(super) enum Alignment {
    #[default]
    Unspecified,
    TopLeft,
    Top,
    TopRight,
    Left,
    Center,
    Right,
    BottomLeft,
    Bottom,
    BottomRight,
}

impl Alignment {
    /// How far it is from that point to the object's middle.
    fn to_the_middle(self, size: Offset) -> Offset {
        let (right, down) = match self {
            Self::TopLeft => (0.5, 0.5),
            Self::Top => (0.0, 0.5),
            Self::TopRight => (-0.5, 0.5),
            Self::Left => (0.5, 0.0),
            Self::Center => (0.0, 0.0),
            Self::Right => (-0.5, 0.0),
            Self::BottomLeft | Self::Unspecified => (0.5, -0.5),
            Self::Bottom => (0.0, -0.5),
            Self::BottomRight => (-0.5, -0.5),
        };
        Offset { x: right * size.x, y: down * size.y }
    }
}

/// An object's box, as its file gives it.
pub(super) struct Frame {
    /// Where its point of alignment is. It turns about this.
    pub(super) anchor: Offset,
    pub(super) alignment: Alignment,
    pub(super) size: Offset,
    /// How far it is drawn from where it would be, before it is turned.
    pub(super) shift: Offset,
    pub(super) degrees_clockwise: Pixels,
}

impl Frame {
    /// The tile that its top left corner is in.
    pub(super) fn top_left(&self, tile: Offset) -> Cell {
        let (middle, size) = self.as_drawn();
        let column = whole_tiles(middle.x - size.x / 2.0, tile.x);
        cell_at(column, whole_tiles(middle.y - size.y / 2.0, tile.y))
    }

    /// The tile that a thing of one tile's size would start in, if it stood on the same bottom
    /// left corner.
    pub(super) fn footing(&self, tile: Offset) -> Cell {
        let (middle, size) = self.as_drawn();
        let column = whole_tiles(middle.x - size.x / 2.0, tile.x);
        cell_at(column, whole_tiles(middle.y + size.y / 2.0 - tile.y, tile.y))
    }

    /// Its middle once it is turned, and its size at the nearest quarter turn.
    fn as_drawn(&self) -> (Offset, Offset) {
        let (sin, cos) = libm::sincos(self.degrees_clockwise.to_radians());
        let Offset { x, y } = self.alignment.to_the_middle(self.size) + self.shift;
        let middle = self.anchor + Offset { x: x * cos - y * sin, y: x * sin + y * cos };
        let is_on_its_side = sin.abs() > cos.abs();
        let size =
            if is_on_its_side { Offset { x: self.size.y, y: self.size.x } } else { self.size };
        (middle, size)
    }
}

fn whole_tiles(pixels: Pixels, tile: Pixels) -> i64 {
    ((pixels + SLACK) / tile).floor() as i64
}

/// A place that is far off the map stays off it.
pub(super) fn cell_at(x: i64, y: i64) -> Cell {
    let [x, y] = [x, y].map(|it| it.clamp(-9999, 9999) as i16);
    Cell::new(x, y)
}
