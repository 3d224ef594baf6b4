//! Breadth-first fill: what can be reached from a cell, in how many steps, and by which way.

use crate::{Cell, CellSet, Direction, Grid};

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
        let size = (over.width(), over.height());
        self.spread(
            size,
            from,
            |cell, offset, steps| is_open(cell, &over.tiles[offset], steps),
            |_| false,
        );
    }

    /// Spreads through the cells that are not `blocked`, but only until it reaches a goal.
    pub fn seek(
        &mut self,
        blocked: &CellSet,
        from: Cell,
        is_goal: impl Fn(Cell) -> bool,
    ) -> Option<Cell> {
        self.spread(blocked.size(), from, |cell, _, _| !blocked.contains(cell), is_goal)
    }

    #[inline]
    fn spread(
        &mut self,
        (width, height): (u16, u16),
        from: Cell,
        is_open: impl Fn(Cell, usize, u16) -> bool,
        is_goal: impl Fn(Cell) -> bool,
    ) -> Option<Cell> {
        self.steps.refill(width, height, UNREACHED);
        self.steps[from] = 0;
        self.reached.clear();
        self.reached.push(from);

        // Bots spend most of their time here, so it works with offsets and not with lookups.
        let steps = &mut self.steps.tiles[..];
        let right = width as i16 - 1;
        let bottom = height as i16 - 1;
        let width = usize::from(width);
        let mut done = 0;
        while let Some(&cell) = self.reached.get(done) {
            if is_goal(cell) {
                return Some(cell);
            }
            done += 1;
            let here = cell.y as usize * width + cell.x as usize;
            let count = steps[here] + 1;
            for (is_inside, side, there) in [
                (cell.y > 0, Direction::Up, here.wrapping_sub(width)),
                (cell.x > 0, Direction::Left, here.wrapping_sub(1)),
                (cell.x < right, Direction::Right, here + 1),
                (cell.y < bottom, Direction::Down, here + width),
            ] {
                if is_inside && steps[there] == UNREACHED && is_open(cell.step(side), there, count)
                {
                    steps[there] = count;
                    self.reached.push(cell.step(side));
                }
            }
        }
        None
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

    /// A shortest path backwards, from a cell that was reached to the one after the first. Ties go
    /// to the earlier of [`Direction::ALL`].
    pub fn way_back_from(&self, target: Cell) -> impl Iterator<Item = Cell> {
        let before = |&(cell, steps): &(Cell, u16)| {
            let mut around = Direction::ALL.into_iter().map(|side| cell.step(side));
            around
                .find(|&before| self.steps_to(before).map(|it| it + 1) == Some(steps))
                .map(|it| (it, steps - 1))
        };
        let end = self.steps_to(target).map(|steps| (target, steps));
        std::iter::successors(end, before).take_while(|(_, steps)| *steps > 0).map(|(cell, _)| cell)
    }

    /// The first step on that path, if the cell was reached and is not the first.
    pub fn first_step_to(&self, target: Cell) -> Option<Direction> {
        let first = self.way_back_from(target).last()?;
        self.reached[0].side_of(first)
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
