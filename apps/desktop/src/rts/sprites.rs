//! Units and crystal, each drawn around a pen whose unit is a tile.

use egui::{Color32, Vec2, emath::Rot2, vec2};
use turnback_rts::Kind;
use turnback_ui::theme::rgb;

use super::{CRYSTAL, INK};
use crate::pen::{Pen, Spot, shade};

pub const VIOLET: Color32 = rgb(0xc58bff);
const TREAD: Color32 = rgb(0x1b1f2a);
const SHADOW: Color32 = Color32::from_black_alpha(70);

/// `fullness` is from 0 to 1.
pub fn paint_crystal(pen: Pen, is_large: bool, fullness: f32) {
    let colour = if is_large { VIOLET } else { CRYSTAL };
    let pen = pen
        .moved((0.0, 0.3))
        .scaled((0.5 + 0.5 * fullness.min(1.0).sqrt()) * if is_large { 1.0 } else { 0.8 });
    pen.oval((0.0, 0.0), (0.5, 0.18), SHADOW);
    for (x, lean, height, girth) in
        [(-0.24, -0.16, 0.52, 0.13), (0.25, 0.17, 0.6, 0.13), (0.0, 0.0, 0.88, 0.17)]
    {
        let tip = (x + lean, -height);
        let shoulder = -height * 0.68;
        let middle = x + lean * 0.7;
        pen.shape(
            &[(x - girth * 0.6, 0.02), (middle - girth, shoulder), tip, (x, 0.07)],
            shade(colour, -0.25),
        );
        pen.shape(
            &[tip, (middle + girth, shoulder), (x + girth * 0.6, 0.02), (x, 0.07)],
            shade(colour, 0.3),
        );
    }
}

pub fn paint_unit(pen: Pen, kind: Kind, colour: Color32, heading: f32, is_loaded: bool) {
    let turn = |(x, y): Spot| (Rot2::from_angle(heading) * vec2(x, y)).into();
    let shape = |corners: &[Spot], fill| {
        pen.shape(&corners.iter().copied().map(turn).collect::<Vec<_>>(), fill);
    };
    let plate = |(left, top): Spot, (right, bottom): Spot, fill| {
        shape(&[(left, top), (right, top), (right, bottom), (left, bottom)], fill);
    };
    let light = shade(colour, -0.45);
    let dark = shade(colour, 0.4);
    match kind {
        Kind::Base => {
            let hexagon = |radius: f32, lift: f32, fill| {
                let corner = |n: u8| {
                    (radius * Vec2::angled(f32::from(n) * std::f32::consts::FRAC_PI_3)
                        - vec2(0.0, lift))
                    .into()
                };
                pen.shape(&[0, 1, 2, 3, 4, 5].map(corner), fill);
            };
            hexagon(0.82, -0.08, SHADOW);
            hexagon(0.78, 0.0, dark);
            hexagon(0.68, 0.02, rgb(0x39425a));
            hexagon(0.5, 0.06, colour);
            pen.disc((0.0, -0.08), 0.27, dark);
            pen.disc((0.0, -0.1), 0.21, light);
            pen.disc((-0.07, -0.17), 0.06, Color32::WHITE);
        }
        Kind::Worker => {
            pen.disc((0.02, 0.05), 0.27, SHADOW);
            plate((-0.2, -0.24), (0.18, 0.24), TREAD);
            shape(
                &[
                    (-0.24, -0.16),
                    (0.16, -0.16),
                    (0.27, -0.08),
                    (0.27, 0.08),
                    (0.16, 0.16),
                    (-0.24, 0.16),
                ],
                colour,
            );
            plate((0.08, -0.09), (0.2, 0.09), light);
            plate((-0.2, -0.11), (0.02, 0.11), dark);
            if is_loaded {
                pen.moved(turn((-0.09, 0.0))).shape(
                    &[(0.0, -0.22), (0.13, -0.04), (0.0, 0.12), (-0.13, -0.04)],
                    shade(CRYSTAL, -0.3),
                );
            }
        }
        Kind::Scout => {
            pen.disc((0.04, 0.12), 0.2, SHADOW);
            shape(&[(0.36, 0.0), (-0.26, 0.27), (-0.12, 0.0)], dark);
            shape(&[(0.36, 0.0), (-0.12, 0.0), (-0.26, -0.27)], colour);
            pen.disc(turn((0.03, 0.0)), 0.075, Color32::WHITE);
        }
        Kind::Tank => {
            pen.disc((0.02, 0.05), 0.38, SHADOW);
            plate((-0.34, -0.31), (0.32, 0.31), TREAD);
            plate((-0.3, -0.2), (0.28, 0.2), colour);
            plate((0.0, -0.045), (0.52, 0.045), TREAD);
            pen.disc(turn((-0.04, 0.0)), 0.18, dark);
            pen.disc(turn((-0.04, 0.0)), 0.11, light);
        }
    }
}

/// A unit as buttons show it, within a unit square.
pub fn paint_icon(pen: Pen, kind: Kind, colour: Color32, is_loaded: bool) {
    let size = if kind == Kind::Base { 0.55 } else { 0.95 };
    paint_unit(pen.scaled(size), kind, colour, -0.5, is_loaded);
}

/// From the foot of its pole.
pub fn paint_flag(pen: Pen, colour: Color32) {
    pen.oval((0.0, 0.0), (0.17, 0.07), SHADOW);
    pen.shape(&[(0.0, -0.76), (0.5, -0.57), (0.0, -0.36)], colour);
    pen.stroke((0.0, 0.0), (0.0, -0.76), 0.06, INK);
}

pub fn paint_wreck(pen: Pen, kind: Kind, colour: Color32) {
    let pen = pen.scaled(if kind == Kind::Base { 2.6 } else { 1.0 });
    pen.oval((0.0, 0.0), (0.27, 0.2), Color32::from_black_alpha(60));
    pen.shape(&[(-0.16, -0.04), (0.0, -0.12), (0.04, 0.06)], shade(colour, 0.6));
    pen.shape(&[(0.07, 0.0), (0.18, -0.03), (0.12, 0.11)], TREAD);
}

/// A flash that has run for a share of its time.
pub fn paint_burst(pen: Pen, radius: f32, progress: f32) {
    let fade = (1.0 - progress).clamp(0.0, 1.0);
    pen.disc((0.0, 0.0), radius * (0.5 + 0.5 * progress), rgb(0xff9a3c).gamma_multiply(0.8 * fade));
    pen.star(
        (0.0, 0.0),
        radius * (1.0 - 0.4 * progress),
        7,
        0.45,
        rgb(0xfff2b0).gamma_multiply(fade),
    );
}
