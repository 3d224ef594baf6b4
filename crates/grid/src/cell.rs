//! Places on a grid, and the four ways to leave one.

use serde::{Deserialize, Serialize};

/// A place, counted from the top left. In JSON it is `[x, y]`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "(i16, i16)", into = "(i16, i16)")]
pub struct Cell {
    /// The column.
    pub x: i16,
    /// The row.
    pub y: i16,
}

impl Cell {
    /// The cell in this column and row.
    #[inline]
    pub const fn new(x: i16, y: i16) -> Self {
        Self { x, y }
    }

    /// The neighbour on one side.
    #[inline]
    pub fn step(self, toward: Direction) -> Self {
        let (dx, dy) = toward.offset();
        Self::new(self.x + dx, self.y + dy)
    }

    /// The cells in a straight line from here, nearest first, without this one and without end.
    #[inline]
    pub fn ray(self, toward: Direction) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self.step(toward)), move |cell| Some(cell.step(toward)))
    }

    /// How many steps apart two cells are when nothing is in the way.
    #[inline]
    pub fn distance(self, other: Self) -> u16 {
        self.x.abs_diff(other.x) + self.y.abs_diff(other.y)
    }

    /// How far apart two cells are when a diagonal counts as one step.
    #[inline]
    pub fn square_distance(self, other: Self) -> u16 {
        self.x.abs_diff(other.x).max(self.y.abs_diff(other.y))
    }

    /// The side on which a neighbour lies, if it is one.
    pub fn side_of(self, other: Self) -> Option<Direction> {
        Direction::ALL.into_iter().find(|&side| self.step(side) == other)
    }

    /// Whether two cells share a row or a column.
    #[inline]
    pub fn is_in_line_with(self, other: Self) -> bool {
        self.x == other.x || self.y == other.y
    }
}

impl std::fmt::Display for Cell {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}

impl From<(i16, i16)> for Cell {
    fn from((x, y): (i16, i16)) -> Self {
        Self { x, y }
    }
}

impl From<Cell> for (i16, i16) {
    fn from(cell: Cell) -> Self {
        (cell.x, cell.y)
    }
}

/// A side of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Direction {
    /// Towards row 0.
    Up,
    /// Towards column 0.
    Left,
    /// Away from column 0.
    Right,
    /// Away from row 0.
    Down,
}

impl Direction {
    /// All four, in the order in which a cell's neighbours are read.
    pub const ALL: [Self; 4] = [Self::Up, Self::Left, Self::Right, Self::Down];

    /// What a step adds to x and to y.
    #[inline]
    pub const fn offset(self) -> (i16, i16) {
        match self {
            Self::Up => (0, -1),
            Self::Left => (-1, 0),
            Self::Right => (1, 0),
            Self::Down => (0, 1),
        }
    }
}
