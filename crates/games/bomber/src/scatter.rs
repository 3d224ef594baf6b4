//! Generated maps: bricks scattered among a lattice of rocks.

use turnback_core::Dice;
use turnback_grid::{Cell, Grid};

use crate::map::reflections;
use crate::{Map, Tile};

const CLASSIC_SIDE: u16 = 19;
const CLASSIC_ATTEMPTS: u32 = 300;
const CLASSIC_BONUS_PERCENT: u32 = 3;

const ARENA_SIZE: (u16, u16) = (15, 13);
const ARENA_BRICK_PERCENT: u32 = 75;
const ARENA_BONUS_PERCENT: u32 = 8;
/// Room to drop a first bomb anywhere in it, the start included, and get out of its way.
const ARENA_CLEARING: [(i16, i16); 6] = [(1, 1), (2, 1), (3, 1), (3, 2), (1, 2), (1, 3)];

/// Bricks land anywhere but in the two start corners, so one side may be luckier.
pub(crate) fn classic(dice: &mut Dice) -> Map {
    let mut grid = Grid::filled(CLASSIC_SIDE, CLASSIC_SIDE, Tile::Ground);
    for _ in 0..CLASSIC_ATTEMPTS {
        let x = dice.below(CLASSIC_SIDE.into()) as i16;
        let y = dice.below(CLASSIC_SIDE.into()) as i16;
        if !(x < 3 && y < 3 || x > 15 && y > 15) {
            grid[Cell { x, y }] = brick(dice, CLASSIC_BONUS_PERCENT);
        }
    }
    with_rocks(grid)
}

/// One quarter is scattered and the others mirror it, so every corner is as good as any other.
pub(crate) fn arena(dice: &mut Dice, players: u8) -> Map {
    let (width, height) = ARENA_SIZE;
    let mut grid = Grid::filled(width, height, Tile::Ground);
    for cell in Grid::filled(width.div_ceil(2), height.div_ceil(2), ()).cells() {
        if !ARENA_CLEARING.contains(&cell.into()) && dice.chance(ARENA_BRICK_PERCENT, 100) {
            let tile = brick(dice, ARENA_BONUS_PERCENT);
            for image in reflections(&grid, cell) {
                grid[image] = tile;
            }
        }
    }
    let mut map = with_rocks(grid);
    // One of three has a rival on both sides, so the dice say which.
    if players == 3 {
        dice.shuffle(&mut map.starts);
    }
    map
}

fn brick(dice: &mut Dice, bonus_percent: u32) -> Tile {
    if dice.chance(bonus_percent, 100) { Tile::Bonus } else { Tile::Brick }
}

/// Adds the border, and a pillar wherever both coordinates are even.
fn with_rocks(mut grid: Grid<Tile>) -> Map {
    let right = grid.width() as i16 - 1;
    let bottom = grid.height() as i16 - 1;
    for y in 0..=bottom {
        let gap = if y == 0 || y == bottom {
            1
        } else if y % 2 == 0 {
            2
        } else {
            right
        };
        (0..=right).step_by(gap as usize).for_each(|x| grid[Cell { x, y }] = Tile::Rock);
    }
    Map { starts: reflections(&grid, Cell::new(1, 1)).into(), terrain: grid.into() }
}
