//! The art of the fighters: round creatures in goggles, each with a crest of its own.

use std::f32::consts::{PI, TAU};

use egui::{Color32, Vec2};
use turnback_bomber::{Gear, Team};
use turnback_core::Seat;
use turnback_grid::Direction;
use turnback_ui::Screen;
use turnback_ui::theme::rgb;

use super::BomberScreen;
use crate::pen::{Pen, shade};

const OUTLINE: Color32 = rgb(0x141824);

#[derive(Clone, Copy)]
pub struct Pose {
    pub facing: Direction,
    /// How far through a step it is, from 0 to 1.
    pub stride: f32,
    pub is_dazed: bool,
    /// How far it is off the ground.
    pub lift: f32,
    /// Whose flag it carries.
    pub team: Option<Team>,
}

impl Pose {
    pub const AT_REST: Self =
        Self { facing: Direction::Down, stride: 0.0, is_dazed: false, lift: 0.0, team: None };
}

pub fn paint(pen: Pen, seat: Seat, pose: Pose) {
    let colour = BomberScreen::seat_colour(seat);
    let (dx, dy) = pose.facing.offset();
    let dx = f32::from(dx);
    let dy = f32::from(dy);
    let swing = (pose.stride * TAU).sin();
    let shadow = Color32::from_black_alpha(70).gamma_multiply((1.0 - 4.0 * pose.lift).max(0.0));
    pen.oval((0.0, 0.37), (0.34, 0.11), shadow);
    let pen = pen.moved((0.0, -pose.lift));
    for side in [-1.0, 1.0] {
        let foot = (side * (0.16 + 0.1 * swing * dx), 0.33 + 0.06 * side * swing * dy);
        pen.oval(foot, (0.14, 0.1), OUTLINE);
        pen.oval(foot, (0.105, 0.065), shade(colour, 0.3));
    }

    let pen = pen.moved((0.0, -0.04 - 0.07 * (pose.stride * PI).sin()));
    if let Some(team) = pose.team {
        paint_flag(pen, team, if dx > 0.0 { -1.0 } else { 1.0 });
    }
    paint_crest(pen, seat, OUTLINE, 0.035);
    pen.disc((0.0, 0.0), 0.385, OUTLINE);
    paint_crest(pen, seat, colour, 0.0);
    pen.disc((0.0, 0.0), 0.35, shade(colour, 0.2));
    pen.disc((-0.015, -0.035), 0.312, colour);
    pen.block((-0.355, -0.1), (0.355, 0.0), 0.02, shade(colour, 0.6));
    if pose.facing != Direction::Up || pose.is_dazed {
        paint_face(pen.moved((0.11 * dx, -0.05)), dx, pose.is_dazed);
    }
}

pub fn team_colour(team: Team) -> Color32 {
    match team {
        Team::Moon => rgb(0x3559e0),
        Team::Sun => rgb(0xe8552b),
    }
}

/// A team's sign, a unit across. A shape tells the teams apart where a colour does not.
pub fn paint_emblem(pen: Pen, team: Team) {
    pen.disc((0.0, 0.0), 0.5, team_colour(team));
    match team {
        Team::Moon => {
            pen.disc((0.0, 0.0), 0.33, Color32::WHITE);
            pen.disc((0.15, -0.09), 0.27, team_colour(team));
        }
        Team::Sun => pen.star((0.0, 0.0), 0.41, 8, 0.6, rgb(0xfff3a6)),
    }
}

/// It is carried on the side that the fighter is not heading for.
fn paint_flag(pen: Pen, team: Team, side: f32) {
    let top = (side * 0.44, -0.44);
    pen.stroke((side * 0.28, 0.0), top, 0.06, OUTLINE);
    pen.disc(top, 0.225, Color32::WHITE);
    paint_emblem(pen.moved(top).scaled(0.39), team);
}

/// Ice on a fighter that is frozen, and a bubble round one with a shield. That blinks once the
/// shield has broken, for as long as nothing can burn it.
pub fn paint_gear(pen: Pen, gear: Gear, time: f32) {
    if time < gear.frozen_until.0 as f32 {
        pen.block((-0.42, -0.02), (0.42, 0.46), 0.1, rgb(0xbfeeff).gamma_multiply(0.75));
        pen.stroke((-0.3, 0.26), (-0.16, 0.1), 0.05, Color32::WHITE);
        pen.sparkle((0.34, 0.0), 0.13 + 0.04 * (time / 5.0).sin(), Color32::WHITE);
    }
    if gear.shield || time < gear.safe_until.0 as f32 && time % 12.0 < 7.0 {
        let pen = pen.moved((0.0, -0.04));
        let glass = rgb(0x9fe4ff);
        pen.disc((0.0, 0.0), 0.54, glass.gamma_multiply(0.2));
        pen.ring((0.0, 0.0), 0.52, 0.045, glass);
        pen.arc((0.0, 0.0), 0.45, (200.0, 250.0), 0.045, Color32::WHITE);
    }
}

/// `spread` thickens it, for the outline.
fn paint_crest(pen: Pen, seat: Seat, colour: Color32, spread: f32) {
    let width = 2.0 * spread;
    for side in [-1.0, 1.0] {
        match seat.0 {
            0 => {
                pen.stroke((0.0, -0.3), (0.0, -0.47), 0.05 + width, colour);
                pen.disc((0.0, -0.5), 0.075 + spread, colour);
            }
            1 => pen.stroke((side * 0.19, -0.26), (side * 0.3, -0.46), 0.11 + width, colour),
            2 => pen.disc((side * 0.26, -0.3), 0.13 + spread, colour),
            _ => {
                pen.stroke((0.0, -0.25), (side * 0.15, -0.43), 0.09 + width, colour);
                pen.stroke((0.0, -0.25), (0.0, -0.5), 0.09 + width, colour);
            }
        }
    }
}

fn paint_face(pen: Pen, glance: f32, is_dazed: bool) {
    for eye in [-0.125, 0.125] {
        pen.disc((eye, 0.0), 0.145, OUTLINE);
    }
    for eye in [-0.125, 0.125] {
        let pen = pen.moved((eye, 0.0));
        pen.disc((0.0, 0.0), 0.11, Color32::WHITE);
        if is_dazed {
            pen.stroke((-0.05, -0.05), (0.05, 0.05), 0.035, OUTLINE);
            pen.stroke((-0.05, 0.05), (0.05, -0.05), 0.035, OUTLINE);
        } else {
            pen.disc((0.04 * glance, 0.015), 0.055, OUTLINE);
        }
    }
    pen.oval((0.0, 0.23), (0.06, if is_dazed { 0.055 } else { 0.025 }), OUTLINE);
}

/// A fighter that reels under circling stars, and is gone a second and a half later.
pub fn paint_knockout(pen: Pen, seat: Seat, pose: Pose, seconds: f32) {
    let size = ((1.5 - seconds) * 3.0).min(1.0);
    if size <= 0.0 {
        return;
    }
    let hop = (seconds * 3.0).min(1.0);
    let pen = pen.moved((0.05 * (seconds * 16.0).sin(), -0.4 * (hop * PI).sin())).scaled(size);
    paint(pen, seat, Pose { facing: Direction::Down, ..pose });
    for star in 0..3 {
        let orbit = Vec2::angled(seconds * 7.0 + star as f32 * TAU / 3.0);
        pen.sparkle((0.42 * orbit.x, -0.52 + 0.12 * orbit.y), 0.14, rgb(0xfff3a6));
    }
}
