//! What the cells of a map are made of, and the symbol that stands for each kind.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use turnback_core::Problem;
use turnback_grid::{Cell, Direction, Grid};

use crate::PowerUp;

/// The most cells that a map may have on a side.
const MAX_SIDE: usize = 64;

/// What fills a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tile {
    /// Nothing.
    Ground,
    /// Ground with something on it to pick up.
    Item(PowerUp),
    /// A wall that a flame breaks.
    Brick,
    /// A brick that is sure to reward whoever breaks it.
    Bonus,
    /// A wall that nothing breaks.
    Rock,
    /// A wall as hard as rock, of the kind that falls in sudden death.
    Steel,
    /// Ground that carries bombs one way.
    Rail(Direction),
    /// Only flames cross it.
    Water,
    /// Ground that [erupts](crate::eruption).
    Vent,
}

const SYMBOLS: [(char, Tile); 20] = [
    ('.', Tile::Ground),
    ('+', Tile::Brick),
    ('*', Tile::Bonus),
    ('#', Tile::Rock),
    ('x', Tile::Steel),
    ('r', Tile::Item(PowerUp::Range)),
    ('b', Tile::Item(PowerUp::Bombs)),
    ('s', Tile::Item(PowerUp::Speed)),
    ('k', Tile::Item(PowerUp::Kick)),
    ('h', Tile::Item(PowerUp::Shield)),
    ('d', Tile::Item(PowerUp::Drill)),
    ('l', Tile::Item(PowerUp::Line)),
    ('z', Tile::Item(PowerUp::Blaze)),
    ('f', Tile::Item(PowerUp::Frost)),
    ('^', Tile::Rail(Direction::Up)),
    ('<', Tile::Rail(Direction::Left)),
    ('>', Tile::Rail(Direction::Right)),
    ('v', Tile::Rail(Direction::Down)),
    ('w', Tile::Water),
    ('!', Tile::Vent),
];

impl Tile {
    /// Whether fighters and bombs can pass.
    #[inline]
    pub fn is_open(self) -> bool {
        matches!(self, Self::Ground | Self::Item(_) | Self::Rail(_) | Self::Vent)
    }

    /// Whether it stands up from the floor, in the way of flames.
    #[inline]
    pub fn is_wall(self) -> bool {
        matches!(self, Self::Brick | Self::Bonus | Self::Rock | Self::Steel)
    }

    pub(crate) fn can_be_dug_through(self) -> bool {
        self.is_open() || self.is_breakable()
    }

    /// Whether the classic rules know it.
    pub(crate) fn is_classic(self) -> bool {
        self == Self::Ground || self.is_wall()
    }

    /// Whether a flame turns it to ground.
    #[inline]
    pub fn is_breakable(self) -> bool {
        matches!(self, Self::Brick | Self::Bonus)
    }

    pub(crate) fn from_symbol(symbol: char) -> Option<Self> {
        let wanted = symbol.to_ascii_lowercase();
        SYMBOLS.into_iter().find(|(symbol, _)| *symbol == wanted).map(|(_, tile)| tile)
    }

    pub(crate) fn symbol(self) -> char {
        SYMBOLS.into_iter().find(|(_, tile)| *tile == self).map_or('?', |(symbol, _)| symbol)
    }
}

/// The tiles of a map. Copies share them until one changes. In JSON it is a list of rows of
/// symbols.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Vec<String>", into = "Vec<String>")]
pub struct Terrain(Arc<Grid<Tile>>);

/// A mistake in rows of symbols, and its cell.
pub(crate) type Misdrawn = (Problem, Cell);

impl Terrain {
    /// The tile in a cell. All that lies outside is rock.
    #[inline]
    pub fn at(&self, cell: Cell) -> Tile {
        self.0.get(cell).copied().unwrap_or(Tile::Rock)
    }

    /// All the tiles.
    #[inline]
    pub fn grid(&self) -> &Grid<Tile> {
        &self.0
    }

    /// Whether any tile is of a kind.
    pub fn has(&self, is_wanted: impl Fn(Tile) -> bool) -> bool {
        self.0.cells().any(|cell| is_wanted(self.0[cell]))
    }

    pub(crate) fn set(&mut self, cell: Cell, tile: Tile) {
        Arc::make_mut(&mut self.0)[cell] = tile;
    }

    /// Reads rows of equal length, in which `read` gives each symbol's tile.
    pub(crate) fn from_rows(
        rows: &[&str],
        mut read: impl FnMut(char, Cell) -> Result<Tile, Problem>,
    ) -> Result<Self, Misdrawn> {
        let width = rows.first().map_or(0, |row| row.chars().count());
        if width > MAX_SIDE || rows.len() > MAX_SIDE {
            let problem = Problem::new(
                format_args!("the map is {width} cells wide and {} high", rows.len()),
                format_args!("Keep it within {MAX_SIDE} cells on each side."),
            );
            let past = MAX_SIDE as i16;
            return Err((problem, if width > MAX_SIDE { (past, 0) } else { (0, past) }.into()));
        }
        let mut grid = Grid::filled(width as u16, rows.len() as u16, Tile::Ground);
        for (row, y) in rows.iter().zip(0..) {
            for (symbol, x) in row.chars().zip(0..width as i16) {
                let cell = Cell { x, y };
                grid[cell] = read(symbol, cell).map_err(|problem| (problem, cell))?;
            }
            let length = row.chars().count();
            if length != width {
                let problem = Problem::new(
                    format_args!("this row is {length} long, but the first is {width}"),
                    "Make every row the same length.",
                );
                return Err((problem, Cell::new(length.min(width) as i16, y)));
            }
        }
        Ok(grid.into())
    }
}

pub(crate) fn read_symbol(symbol: char) -> Result<Tile, Problem> {
    Tile::from_symbol(symbol).ok_or_else(|| {
        Problem::new(
            format_args!("`{}` is not a map symbol", symbol.escape_debug()),
            "Use . ground, + brick, * golden crate, # rock, x steel, w water, ! vent, ^ < > v for rails, \
             1 to 4 for starts, or r b s k h d l z f for power-ups. Begin a comment line with a semicolon.",
        )
    })
}

impl From<Grid<Tile>> for Terrain {
    fn from(grid: Grid<Tile>) -> Self {
        Self(Arc::new(grid))
    }
}

impl From<Terrain> for Vec<String> {
    fn from(terrain: Terrain) -> Self {
        terrain.0.rows().map(|row| row.iter().map(|tile| tile.symbol()).collect()).collect()
    }
}

impl TryFrom<Vec<String>> for Terrain {
    type Error = Problem;

    fn try_from(rows: Vec<String>) -> Result<Self, Problem> {
        let rows: Vec<_> = rows.iter().map(String::as_str).collect();
        Self::from_rows(&rows, |symbol, _| read_symbol(symbol)).map_err(|(problem, _)| problem)
    }
}
