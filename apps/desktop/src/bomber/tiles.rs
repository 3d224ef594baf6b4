//! The art of the map: lawn, walls, crates, power-ups and rubble.

use egui::{Color32, Mesh, StrokeKind, Vec2};
use turnback_bomber::{PowerUp, Tile};
use turnback_grid::{Direction, Grid};
use turnback_ui::theme::rgb;

use super::fire;
use crate::pen::{Pen, Spot, shade};

const LAWN: [Color32; 2] = [rgb(0x3f8f5f), rgb(0x398557)];
const ROCK: Color32 = rgb(0x59647f);
const BRICK: Color32 = rgb(0xc9754b);
const CRATE: Color32 = rgb(0xf2b632);
const DANGER: Color32 = rgb(0xe8483b);
const STEEL: Color32 = rgb(0x2b303c);

/// Gathers plain rectangles into one mesh, which costs far less than a shape for each.
struct Mason<'a> {
    pen: Pen<'a>,
    mesh: &'a mut Mesh,
}

impl Mason<'_> {
    fn lay(&mut self, from: Spot, to: Spot, colour: Color32) {
        self.mesh.add_colored_rect(self.pen.rect(from, to), colour);
    }

    /// A block seen a little from the front: a lit edge, a top and a dark face.
    fn block(&mut self, colour: Color32) {
        self.lay((0.0, 0.0), (1.0, 1.0), shade(colour, 0.5));
        self.lay((0.03, 0.8), (0.97, 0.97), shade(colour, 0.3));
        self.lay((0.03, 0.02), (0.97, 0.8), shade(colour, -0.2));
        self.lay((0.08, 0.08), (0.97, 0.8), colour);
    }

    fn bricks(&mut self) {
        self.lay((0.0, 0.0), (1.0, 1.0), shade(BRICK, 0.55));
        let courses: [(f32, &[f32]); 3] =
            [(0.02, &[0.0, 0.5, 1.0]), (0.29, &[0.0, 0.25, 0.75, 1.0]), (0.56, &[0.0, 0.5, 1.0])];
        for (top, joints) in courses {
            for (pair, tone) in joints.windows(2).zip([0.0, 0.08, 0.03]) {
                let (left, right) = (pair[0] + 0.025, pair[1] - 0.025);
                self.lay((left, top), (right, top + 0.23), shade(BRICK, tone));
                self.lay((left, top), (right, top + 0.05), shade(BRICK, -0.22));
            }
        }
        self.lay((0.025, 0.83), (0.975, 0.97), shade(BRICK, 0.35));
    }

    fn tile(&mut self, tile: Tile) {
        match tile {
            Tile::Ground | Tile::Item(_) => {}
            Tile::Brick => self.bricks(),
            Tile::Rock => {
                self.block(ROCK);
                self.lay((0.24, 0.22), (0.8, 0.66), shade(ROCK, 0.1));
            }
            Tile::Bonus => {
                self.block(CRATE);
                self.lay((0.18, 0.15), (0.86, 0.71), shade(CRATE, 0.25));
            }
            Tile::Steel => {
                self.block(STEEL);
                for (x, y) in [(0.16, 0.15), (0.78, 0.15), (0.16, 0.63), (0.78, 0.63)] {
                    self.lay((x, y), (x + 0.09, y + 0.09), shade(STEEL, -0.45));
                }
                self.lay((0.16, 0.37), (0.87, 0.5), DANGER);
            }
        }
    }
}

pub fn paint_terrain(pen: Pen, grid: &Grid<Tile>) {
    let mut mesh = Mesh::default();
    for cell in grid.cells() {
        let mut mason = Mason { pen: pen.moved((cell.x.into(), cell.y.into())), mesh: &mut mesh };
        if grid[cell].is_open() {
            let lawn = LAWN[(cell.x + cell.y) as usize % 2];
            mason.lay((0.0, 0.0), (1.0, 1.0), lawn);
            for (side, shadow) in [(Direction::Up, (1.0, 0.14)), (Direction::Left, (0.08, 1.0))] {
                if grid.get(cell.step(side)).is_some_and(|tile| !tile.is_open()) {
                    mason.lay((0.0, 0.0), shadow, shade(lawn, 0.25));
                }
            }
        }
        mason.tile(grid[cell]);
    }
    pen.painter.add(mesh);
    for cell in grid.cells().filter(|&cell| grid[cell] == Tile::Bonus) {
        pen.sparkle((f32::from(cell.x) + 0.52, f32::from(cell.y) + 0.43), 0.25, rgb(0xfff6d0));
    }
}

/// A power-up's badge, around the pen.
pub fn paint_power_up(pen: Pen, power_up: PowerUp) {
    let colour = match power_up {
        PowerUp::Range => rgb(0xd8402f),
        PowerUp::Bombs => rgb(0x8fd0ff),
        PowerUp::Speed => rgb(0x7a4fe0),
        PowerUp::Kick => rgb(0x1c7f96),
    };
    pen.block((-0.38, -0.38), (0.38, 0.38), 0.2, Color32::WHITE);
    pen.block((-0.33, -0.33), (0.33, 0.33), 0.16, colour);
    let bright = rgb(0xffe45e);
    match power_up {
        PowerUp::Range => {
            for (size, colour) in [(1.0, bright), (0.5, Color32::WHITE)] {
                let pen = pen.moved((0.0, 0.24)).scaled(size);
                pen.disc((0.0, -0.17), 0.17, colour);
                pen.shape(&[(0.04, -0.52), (0.16, -0.22), (-0.16, -0.22)], colour);
            }
        }
        PowerUp::Bombs => {
            fire::paint_bomb(pen.moved((-0.01, 0.03)).scaled(0.58), Color32::WHITE, 0.0);
        }
        PowerUp::Speed => {
            pen.shape(&[(0.1, -0.28), (0.03, 0.05), (-0.18, 0.05)], bright);
            pen.shape(&[(-0.1, 0.28), (-0.03, -0.05), (0.18, -0.05)], bright);
        }
        PowerUp::Kick => {
            pen.block((-0.18, -0.23), (0.03, 0.15), 0.04, Color32::WHITE);
            pen.block((-0.18, -0.01), (0.23, 0.18), 0.09, Color32::WHITE);
            pen.block((-0.19, 0.15), (0.24, 0.23), 0.02, bright);
        }
    }
}

/// The pieces of a brick, which fly apart and shrink as `age` goes from 0 to 1.
pub fn paint_shards(pen: Pen, age: f32) {
    let flight = 1.0 - (1.0 - age).powi(2);
    for shard in 0..7 {
        let turn = shard as f32 * 0.9 + 0.4;
        let lot = (shard * 3 % 5) as f32 / 4.0;
        let offset = Vec2::angled(turn) * (0.22 + flight * (0.3 + 0.3 * lot));
        let hop = (age * std::f32::consts::PI).sin() * 0.3;
        let pen = pen.moved((offset.x, offset.y - hop)).scaled(0.22 * (1.0 - age * age));
        let corner = |angle: f32| Vec2::angled(angle + turn + age * 5.0).into();
        pen.shape(&[0.0, 1.1, 3.1, 4.3].map(corner), shade(BRICK, 0.3 * lot));
    }
}

/// The shadow of falling steel, which grows as `nearness` goes from 0 to 1.
pub fn paint_steel_shadow(pen: Pen, nearness: f32) {
    let half = 0.25 + 0.25 * nearness;
    let rect = pen.rect((-half, -half), (half, half));
    let shadow = Color32::BLACK.gamma_multiply(0.2 + 0.5 * nearness);
    pen.painter.rect(rect, 0.1 * pen.unit, shadow, (0.07 * pen.unit, DANGER), StrokeKind::Inside);
}
