//! The art of the power-ups.

use std::f32::consts::TAU;

use egui::{Color32, Vec2};
use turnback_bomber::PowerUp;
use turnback_ui::theme::rgb;

use super::fire::{self, paint_tongue};
use crate::pen::Pen;

/// A power-up's badge, around the pen.
pub fn paint(pen: Pen, power_up: PowerUp) {
    let colour = match power_up {
        PowerUp::Range => rgb(0xd8402f),
        PowerUp::Bombs => rgb(0x8fd0ff),
        PowerUp::Speed => rgb(0x7a4fe0),
        PowerUp::Kick => rgb(0x1c7f96),
        PowerUp::Shield => rgb(0x2563d9),
        PowerUp::Drill => rgb(0x3a4152),
        PowerUp::Line => rgb(0xf08ac0),
        PowerUp::Blaze => rgb(0x2a0f14),
        PowerUp::Frost => rgb(0x3db4e6),
    };
    pen.block((-0.38, -0.38), (0.38, 0.38), 0.2, Color32::WHITE);
    pen.block((-0.33, -0.33), (0.33, 0.33), 0.16, colour);
    let bright = rgb(0xffe45e);
    match power_up {
        PowerUp::Range => paint_tongue(pen.moved((0.0, 0.24)), bright),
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
        PowerUp::Shield => {
            let outline = [
                (0.0, -0.26),
                (0.21, -0.18),
                (0.19, 0.08),
                (0.0, 0.27),
                (-0.19, 0.08),
                (-0.21, -0.18),
            ];
            pen.shape(&outline, Color32::WHITE);
            pen.scaled(0.66).shape(&outline[..4], bright);
        }
        PowerUp::Drill => {
            pen.block((-0.26, -0.17), (-0.13, 0.17), 0.03, bright);
            pen.shape(&[(-0.12, -0.19), (0.29, 0.0), (-0.12, 0.19)], Color32::WHITE);
            for (x, half) in [(-0.03, 0.14), (0.09, 0.09)] {
                pen.stroke((x + 0.03, -half), (x - 0.03, half), 0.035, colour);
            }
        }
        PowerUp::Line => {
            for along in [0.17, 0.0, -0.17] {
                pen.disc((along, -along), 0.11, rgb(0x141824));
                pen.disc((along - 0.035, -along - 0.035), 0.03, Color32::WHITE);
            }
        }
        PowerUp::Blaze => {
            for side in [-0.15, 0.15] {
                paint_tongue(pen.moved((side, 0.24)).scaled(0.7), rgb(0xe5401f));
            }
            paint_tongue(pen.moved((0.0, 0.25)), rgb(0xff9224));
        }
        PowerUp::Frost => {
            for turn in 0..6 {
                let way = |cells: f32, bend: f32| {
                    (Vec2::angled(turn as f32 * TAU / 6.0 + bend).rot90() * cells).into()
                };
                pen.stroke((0.0, 0.0), way(0.25, 0.0), 0.045, Color32::WHITE);
                pen.line(
                    &[way(0.22, -0.32), way(0.14, 0.0), way(0.22, 0.32)],
                    0.03,
                    Color32::WHITE,
                );
            }
        }
    }
}
