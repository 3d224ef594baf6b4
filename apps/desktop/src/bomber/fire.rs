//! The art of bombs and flames.

use std::f32::consts::TAU;

use egui::Color32;
use turnback_grid::Direction;
use turnback_ui::theme::rgb;

use crate::pen::{Pen, Spot};

/// From the outside in, with the share of the flame's width that each takes.
const LAYERS: [(Color32, f32); 4] =
    [(rgb(0xe5401f), 1.0), (rgb(0xff9224), 0.78), (rgb(0xffe055), 0.52), (rgb(0xfffbe8), 0.24)];

/// A flame's centre, the lengths of its arms, and its age from 0 to 1.
pub type Cross = (Spot, [u16; 4], f32);

/// A bomb that beats faster and glows as `burnt` goes from 0 to 1.
pub fn paint_bomb(pen: Pen, band: Color32, burnt: f32) {
    let beat = (TAU * (2.0 * burnt + 4.0 * burnt.powi(3))).sin();
    let heat = ((burnt - 0.6) * 2.5).max(0.0) * (0.65 + 0.35 * beat);
    pen.oval((0.0, 0.33), (0.32, 0.11), Color32::from_black_alpha(70));

    let pen = pen.moved((0.0, 0.04)).scaled(1.0 + 0.09 * beat);
    let tip = (0.3 - 0.1 * burnt, -0.48 + 0.13 * burnt);
    pen.stroke((0.14, -0.27), tip, 0.06, rgb(0xe9d8b0));
    pen.stroke((0.11, -0.21), (0.15, -0.28), 0.17, band);
    // The rim shows it on a dark floor.
    pen.disc((0.0, 0.0), 0.37, Color32::from_white_alpha(110));
    pen.disc((0.0, 0.0), 0.34, rgb(0x0d0f16));
    pen.disc((-0.01, -0.015), 0.3, rgb(0x262b3b).lerp_to_gamma(rgb(0xe02f22), heat));
    pen.oval((-0.12, -0.13), (0.085, 0.06), Color32::from_white_alpha(150));
    pen.sparkle(tip, 0.15 + 0.05 * (burnt * 150.0).sin(), rgb(0xffb02e));
    pen.disc(tip, 0.045, Color32::WHITE);
}

/// Marks a bomb whose flame will go through bricks. It is painted first.
pub fn paint_spikes(pen: Pen) {
    pen.star((0.0, 0.04), 0.56, 8, 0.62, rgb(0x0d0f16));
    pen.star((0.0, 0.04), 0.49, 8, 0.6, rgb(0xff6a4d));
}

/// Layer by layer, so that flames which cross run together into one fire.
pub fn paint_flames(pen: Pen, crosses: &[Cross]) {
    for (colour, share) in LAYERS {
        for &(centre, arms, age) in crosses {
            // It is at full reach almost at once, and stays plain to see for as long as it is
            // deadly.
            let reach = (age * 12.0).min(1.0);
            let girth = (0.55 + age * 5.0).min(1.0) * (1.0 - 0.6 * age.powi(3));
            let pen = pen.moved(centre);
            let radius = 0.4 * share * girth;
            pen.disc((0.0, 0.0), radius * 1.35, colour);
            for (toward, length) in
                Direction::ALL.into_iter().zip(arms).filter(|&(_, length)| length > 0)
            {
                let (dx, dy) = toward.offset();
                let along =
                    |cells: f32| (f32::from(dx) * cells * reach, f32::from(dy) * cells * reach);
                pen.stroke((0.0, 0.0), along(length.into()), radius * 1.7, colour);
                for puff in 1..=2 * length {
                    let flicker = (f32::from(puff) * 2.4 - age * 22.0 + centre.0 + centre.1).sin();
                    pen.disc(along(f32::from(puff) / 2.0), radius * (1.0 + 0.16 * flicker), colour);
                }
            }
        }
    }
}

/// A small flame that stands on the pen, half a unit high.
pub fn paint_tongue(pen: Pen, colour: Color32) {
    for (size, colour) in [(1.0, colour), (0.5, Color32::WHITE)] {
        let pen = pen.scaled(size);
        pen.disc((0.0, -0.17), 0.17, colour);
        pen.shape(&[(0.04, -0.52), (0.16, -0.22), (-0.16, -0.22)], colour);
    }
}
