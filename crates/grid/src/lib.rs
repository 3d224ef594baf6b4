//! Square grids: cells and directions, a rectangle of tiles, and flood fill with shortest paths.

#![deny(clippy::disallowed_methods, clippy::disallowed_types, clippy::float_arithmetic)]

mod cell;
mod cell_set;
mod flood;
mod grid;

pub use cell::{Cell, Direction};
pub use cell_set::CellSet;
pub use flood::Flood;
pub use grid::Grid;
