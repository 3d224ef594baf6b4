//! A set of a rectangle's cells, a bit each, so that whole rows are worked on at once.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::Cell;

/// Some of the cells of a rectangle. In JSON it is a list of rows, with `#` for a cell that is in.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Vec<String>", into = "Vec<String>")]
pub struct CellSet {
    width: u16,
    rows: Vec<u128>,
}

impl CellSet {
    /// The longest that a side of the rectangle can be.
    pub const MAX_SIDE: u16 = u128::BITS as u16;

    /// An empty set of a rectangle with this width and height.
    ///
    /// # Panics
    /// If a side is over [`MAX_SIDE`](Self::MAX_SIDE).
    pub fn new((width, height): (u16, u16)) -> Self {
        assert!(width.max(height) <= Self::MAX_SIDE, "the rectangle is too large");
        Self { width, rows: vec![0; height.into()] }
    }

    /// The rectangle's width and height.
    pub fn size(&self) -> (u16, u16) {
        (self.width, self.rows.len() as u16)
    }

    /// Whether a cell is within the rectangle.
    #[inline]
    pub fn spans(&self, cell: Cell) -> bool {
        (cell.x as u16) < self.width && (cell.y as usize) < self.rows.len()
    }

    /// Whether a cell is in the set.
    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        self.spans(cell) && self.rows[cell.y as usize] >> cell.x & 1 == 1
    }

    /// Puts a cell in or takes it out, if it is within the rectangle.
    pub fn set(&mut self, cell: Cell, is_in: bool) {
        if self.spans(cell) {
            let row = &mut self.rows[cell.y as usize];
            *row = *row & !(1 << cell.x) | u128::from(is_in) << cell.x;
        }
    }

    /// The rows and the columns of the cells within a [square distance](Cell::square_distance).
    fn square(&self, centre: Cell, radius: u16) -> (Range<usize>, u128) {
        let span = |middle: i16, length: usize| {
            let ends =
                [i32::from(middle) - i32::from(radius), i32::from(middle) + i32::from(radius) + 1];
            ends.map(|end| end.clamp(0, length as i32) as usize)
        };
        let [top, bottom] = span(centre.y, self.rows.len());
        let columns = span(centre.x, self.width.into());
        let [left, right] = columns.map(|column| u128::MAX.checked_shl(column as u32).unwrap_or(0));
        (top..bottom, left & !right)
    }

    /// Puts in the cells within a [square distance](Cell::square_distance) of one.
    pub fn insert_square(&mut self, centre: Cell, radius: u16) {
        let (rows, columns) = self.square(centre, radius);
        for row in &mut self.rows[rows] {
            *row |= columns;
        }
    }

    /// Whether it has any of those cells.
    pub fn meets_square(&self, centre: Cell, radius: u16) -> bool {
        let (rows, columns) = self.square(centre, radius);
        self.rows[rows].iter().any(|row| row & columns != 0)
    }

    /// Takes every cell out.
    pub fn clear(&mut self) {
        self.rows.fill(0);
    }

    /// Adds the cells of another set of the same rectangle.
    pub fn unite(&mut self, other: &Self) {
        for (row, other) in self.rows.iter_mut().zip(&other.rows) {
            *row |= other;
        }
    }

    /// The cells that another set of the same rectangle has too.
    pub fn intersection(&self, other: &Self) -> Self {
        Self {
            width: self.width,
            rows: self.rows.iter().zip(&other.rows).map(|(a, b)| a & b).collect(),
        }
    }

    /// The cells that another set of the same rectangle lacks.
    pub fn difference(&self, other: &Self) -> Self {
        Self {
            width: self.width,
            rows: self.rows.iter().zip(&other.rows).map(|(a, b)| a & !b).collect(),
        }
    }

    /// How many cells it has.
    pub fn count(&self) -> u32 {
        self.rows.iter().map(|row| row.count_ones()).sum()
    }

    /// Its cells, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.rows.iter().zip(0..).flat_map(|(&row, y)| {
            let rests = std::iter::successors(Some(row), |rest| Some(rest & rest.wrapping_sub(1)));
            rests
                .take_while(|&rest| rest != 0)
                .map(move |rest| Cell::new(rest.trailing_zeros() as i16, y))
        })
    }
}

impl From<CellSet> for Vec<String> {
    fn from(set: CellSet) -> Self {
        set.rows
            .iter()
            .map(|row| (0..set.width).map(|x| if row >> x & 1 == 1 { '#' } else { '.' }).collect())
            .collect()
    }
}

impl TryFrom<Vec<String>> for CellSet {
    type Error = &'static str;

    fn try_from(rows: Vec<String>) -> Result<Self, Self::Error> {
        let width = rows.first().map_or(0, String::len);
        if width.max(rows.len()) > Self::MAX_SIDE.into()
            || rows.iter().any(|row| row.len() != width)
        {
            return Err("rows must be of one length, and a side can have up to 128 cells");
        }
        let bits = |row: &String| {
            row.bytes().rev().fold(0, |bits, cell| bits << 1 | u128::from(cell == b'#'))
        };
        Ok(Self { width: width as u16, rows: rows.iter().map(bits).collect() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_square_is_cut_off_at_every_edge() {
        for (centre, radius, count) in
            [((0, 0), 1, 4), ((127, 2), 2, 9), ((-3, 1), 2, 0), ((5, 1), u16::MAX, 384)]
        {
            let mut set = CellSet::new((128, 3));
            set.insert_square(centre.into(), radius);
            assert_eq!((set.count(), set.cells().count() as u32), (count, count));
            assert!(set.cells().all(|cell| set.contains(cell) && cell.square_distance(centre.into()) <= radius));
            assert_eq!(set.meets_square(centre.into(), radius), count > 0);
            assert_eq!(CellSet::try_from(Vec::from(set.clone())), Ok(set));
        }
    }
}
