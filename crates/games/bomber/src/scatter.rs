//! Generated maps: bricks scattered among a lattice of rocks, or over an arena's plan.

use turnback_core::Dice;
use turnback_grid::{Cell, Direction, Grid};

use crate::arena::Plan;
use crate::map::reflections;
use crate::{Arena, Map, Tile};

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

pub(crate) fn arena(dice: &mut Dice, arena: Arena, players: u8) -> Map {
    let mut map = match arena.plan() {
        None => with_rocks(mirrored_bricks(dice, |cell| !ARENA_CLEARING.contains(&cell.into()))),
        Some(plan) => planned(dice, plan),
    };
    // One of three has a rival on both sides, so the dice say which.
    if players == 3 {
        dice.shuffle(&mut map.starts);
    }
    map
}

/// One quarter is scattered and the others mirror it, so every corner is as good as any other.
fn mirrored_bricks(dice: &mut Dice, may_have_one: impl Fn(Cell) -> bool) -> Grid<Tile> {
    let (width, height) = ARENA_SIZE;
    let mut grid = Grid::filled(width, height, Tile::Ground);
    for cell in Grid::filled(width.div_ceil(2), height.div_ceil(2), ()).cells() {
        if may_have_one(cell) && dice.chance(ARENA_BRICK_PERCENT, 100) {
            let tile = brick(dice, ARENA_BONUS_PERCENT);
            for image in reflections(&grid, cell) {
                grid[image] = tile;
            }
        }
    }
    grid
}

fn planned(dice: &mut Dice, plan: &Plan) -> Map {
    let fixed =
        |cell: Cell| Tile::from_symbol(plan[cell.y as usize].as_bytes()[cell.x as usize].into());
    let mut grid = mirrored_bricks(dice, |cell| fixed(cell).is_none());
    // A ring of rails suits two corners better than the others, so the dice say which way it runs.
    let is_flipped = dice.chance(1, 2);
    for cell in grid.cells() {
        let Some(tile) = fixed(cell) else { continue };
        let [_, _, opposite, _] = reflections(&grid, cell);
        match tile {
            _ if !is_flipped => grid[cell] = tile,
            Tile::Rail(Direction::Left) => grid[opposite] = Tile::Rail(Direction::Right),
            Tile::Rail(Direction::Right) => grid[opposite] = Tile::Rail(Direction::Left),
            _ => grid[opposite] = tile,
        }
    }
    with_starts(grid)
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
    with_starts(grid)
}

fn with_starts(grid: Grid<Tile>) -> Map {
    Map { starts: reflections(&grid, Cell::new(1, 1)).into(), terrain: grid.into() }
}
