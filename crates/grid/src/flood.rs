//! Breadth-first fill: what can be reached from a cell, in how many steps, and by which way.

use crate::{Cell, Direction, Grid};

const UNREACHED: u16 = u16::MAX;

/// The result of a fill. Keep it and fill it again, which allocates nothing.
#[derive(Clone, Debug, Default)]
pub struct Flood {
    steps: Grid<u16>,
    reached: Vec<Cell>,
}

impl Flood {
    /// Spreads from a cell of `over` into each cell that `is_open` allows. That is also given the
    /// cell's tile, and how many steps it would take to arrive. The first cell is always reached.
    pub fn fill<T>(&mut self, over: &Grid<T>, from: Cell, is_open: impl Fn(Cell, &T, u16) -> bool) {
        self.steps.refill(over.width(), over.height(), UNREACHED);
        self.steps[from] = 0;
        self.reached.clear();
        self.reached.push(from);

        // Bots spend most of their time here, so it works with offsets and not with lookups.
        let (tiles, steps) = (&over.tiles[..], &mut self.steps.tiles[..over.tiles.len()]);
        let (width, right, bottom) =
            (usize::from(over.width()), over.width() as i16 - 1, over.height() as i16 - 1);
        let mut done = 0;
        while let Some(&cell) = self.reached.get(done) {
            done += 1;
            let here = cell.y as usize * width + cell.x as usize;
            let count = steps[here] + 1;
            for (is_inside, side, there) in [
                (cell.y > 0, Direction::Up, here.wrapping_sub(width)),
                (cell.x > 0, Direction::Left, here.wrapping_sub(1)),
                (cell.x < right, Direction::Right, here + 1),
                (cell.y < bottom, Direction::Down, here + width),
            ] {
                if is_inside
                    && steps[there] == UNREACHED
                    && is_open(cell.step(side), &tiles[there], count)
                {
                    steps[there] = count;
                    self.reached.push(cell.step(side));
                }
            }
        }
    }

    /// The cells that were reached, nearest first.
    pub fn reached(&self) -> &[Cell] {
        &self.reached
    }

    /// How many steps it takes to get to a cell, if it was reached.
    #[inline]
    pub fn steps_to(&self, cell: Cell) -> Option<u16> {
        self.steps.get(cell).copied().filter(|&steps| steps != UNREACHED)
    }

    /// The first step on a shortest path to a cell, if it was reached and is not the first. The
    /// path is traced backwards, and ties go to the earlier of [`Direction::ALL`].
    pub fn first_step_to(&self, target: Cell) -> Option<Direction> {
        let mut cell = target;
        for steps in (1..self.steps_to(target)?).rev() {
            let mut around = Direction::ALL.into_iter().map(|side| cell.step(side));
            cell = around.find(|&before| self.steps_to(before) == Some(steps))?;
        }
        Direction::ALL.into_iter().find(|&side| self.reached[0].step(side) == cell)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fill(flood: &mut Flood, rows: &[&str], from: (i16, i16)) {
        let grid = Grid::filled(rows[0].len() as u16, rows.len() as u16, ());
        let is_open =
            |cell: Cell, (): &(), _| rows[cell.y as usize].as_bytes()[cell.x as usize] == b'.';
        flood.fill(&grid, from.into(), is_open);
    }

    #[test]
    fn a_path_goes_round_walls() {
        let mut flood = Flood::default();
        fill(&mut flood, &[".#.#.", "...#."], (0, 0));
        assert_eq!(flood.steps_to(Cell::new(2, 0)), Some(4));
        assert_eq!(flood.first_step_to(Cell::new(2, 0)), Some(Direction::Down));
        assert_eq!(flood.first_step_to(Cell::new(4, 0)), None);
        assert_eq!(flood.first_step_to(Cell::new(0, 0)), None);
    }

    #[test]
    fn of_equal_paths_the_one_that_arrives_from_above_is_taken() {
        let mut flood = Flood::default();
        fill(&mut flood, &["..", ".."], (0, 0));
        assert_eq!(flood.first_step_to(Cell::new(1, 1)), Some(Direction::Right));
    }

    #[test]
    fn a_new_fill_forgets_the_last() {
        let mut flood = Flood::default();
        fill(&mut flood, &["..#."], (0, 0));
        fill(&mut flood, &["..#."], (3, 0));
        assert_eq!((flood.reached().len(), flood.steps_to(Cell::new(1, 0))), (1, None));
        fill(&mut flood, &[".", "."], (0, 0));
        assert_eq!(flood.reached().len(), 2);
    }
}
