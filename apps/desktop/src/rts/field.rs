//! The map with all that is on it.

use egui::{Align2, Color32, Shape, Stroke, StrokeKind, Vec2};
use turnback_rts::{Kind, RtsView, Task, Unit};
use turnback_ui::theme::{self, rgb};

use super::camera::{middle_of, size_of};
use super::motion::DEPOSIT_TURNS;
use super::{CHOSEN, CRYSTAL, Control, INK, Motion, NIGHT, colour, ground, sprites};
use crate::pen::Pen;

const DEATH_TURNS: f32 = 3.0;
/// Names and figures need tiles of this size, in points.
const LEGIBLE_SIZE: f32 = 22.0;

/// `pen` is at the map's top left corner, and its unit is a tile.
pub fn paint(pen: Pen, view: &RtsView, motion: &Motion, control: &Control) {
    pen.painter.rect_stroke(
        pen.rect((0.0, 0.0), size_of(view).into()),
        0,
        (1.5, rgb(0x39425a)),
        StrokeKind::Outside,
    );
    ground::paint(pen, view);
    let at = |place: Vec2| pen.moved(place.into());
    for wreck in view.units.iter().filter(|unit| !unit.is_alive()) {
        sprites::paint_wreck(at(motion.place(view, wreck)), wreck.kind, colour(wreck.seat));
    }
    for pile in &view.piles {
        sprites::paint_crystal(
            at(middle_of(pile.cell)),
            pile.is_large(),
            pile.total as f32 / if pile.is_large() { 1000.0 } else { 200.0 },
        );
    }
    let remembered_base =
        ground::fogged_side(view).and_then(|side| Some((side.seat, side.rival_base?)));
    if let Some((seat, (_, cell))) = remembered_base.filter(|(_, (id, _))| view.unit(*id).is_none())
    {
        sprites::paint_unit(
            at(middle_of(cell)),
            Kind::Base,
            colour(turnback_core::Seat(1 - seat.0)),
            0.0,
            false,
        );
    }
    ground::paint_fog(pen, view);

    let mut living: Vec<_> = view
        .units
        .iter()
        .filter(|unit| unit.is_alive())
        .map(|unit| (unit, motion.place(view, unit)))
        .collect();
    living.sort_by_key(|(unit, _)| unit.kind != Kind::Base);
    for &(unit, place) in living.iter().filter(|(unit, _)| control.chosen.contains(&unit.id)) {
        paint_path(pen, unit, place);
    }
    for &(unit, place) in &living {
        if control.chosen.contains(&unit.id) {
            at(place).ring(
                (0.0, 0.0),
                if unit.kind == Kind::Base { 0.9 } else { 0.38 },
                0.05,
                CHOSEN,
            );
        }
        let hop = unit.animation().map_or(0.0, |_| -0.15 * (motion.now(view) * 2.0).sin().abs());
        // Far out, units are drawn larger than life, or they would be specks.
        let pen = at(place).moved((0.0, hop)).scaled((20.0 / pen.unit).clamp(1.0, 1.6));
        sprites::paint_unit(pen, unit.kind, colour(unit.seat), motion.heading(unit), unit.load > 0);
    }
    for &(unit, place) in &living {
        paint_labels(at(place), view, unit);
    }
    paint_action(pen, view, motion);
}

fn paint_path(pen: Pen, unit: &Unit, place: Vec2) {
    let points: Vec<_> =
        [place].into_iter().chain(unit.path().map(middle_of)).map(|it| pen.at(it.into())).collect();
    if let [_, .., end] = points[..] {
        pen.painter.extend(Shape::dashed_line(
            &points,
            Stroke::new(1.5, CHOSEN.gamma_multiply(0.7)),
            5.0,
            5.0,
        ));
        pen.painter.circle_filled(end, 0.1 * pen.unit, CHOSEN);
    }
}

pub fn paint_gauge(pen: Pen, (half_width, height): (f32, f32), share: f32, fill: Color32) {
    pen.block((-half_width, 0.0), (half_width, height), height / 2.0, NIGHT);
    pen.block(
        (-half_width, 0.0),
        (half_width * (2.0 * share.clamp(0.0, 1.0) - 1.0), height),
        height / 2.0,
        fill,
    );
}

pub fn health_colour(share: f32) -> Color32 {
    if share > 0.6 {
        rgb(0x7be07b)
    } else if share > 0.3 {
        rgb(0xffc93c)
    } else {
        rgb(0xff5a4a)
    }
}

fn paint_labels(pen: Pen, view: &RtsView, unit: &Unit) {
    let (above, half_width) = if unit.kind == Kind::Base { (-0.95, 0.6) } else { (-0.48, 0.28) };
    let share = f32::from(unit.health) / f32::from(view.rules.health_of(unit.kind));
    if share < 1.0 {
        paint_gauge(pen.moved((0.0, above)), (half_width, 0.1), share, health_colour(share));
    }
    if let Task::Building { kind, until } = unit.task {
        paint_gauge(
            pen.moved((0.0, 0.8)),
            (half_width, 0.1),
            1.0 - (until - view.turn) as f32 / kind.stats().build_turns as f32,
            CHOSEN,
        );
    }
    if let Some(name) = unit.name.as_ref().filter(|_| pen.unit >= LEGIBLE_SIZE) {
        for (offset, ink) in [(1.0, NIGHT), (0.0, INK)] {
            pen.painter.text(
                pen.at((0.0, above)) + Vec2::splat(offset),
                Align2::CENTER_BOTTOM,
                name,
                theme::bold(11.0),
                ink,
            );
        }
    }
}

/// Shots, blows, deaths and deposits.
fn paint_action(pen: Pen, view: &RtsView, motion: &Motion) {
    let at = |place: Vec2| pen.moved(place.into());
    let now = motion.now(view);
    for blow in &view.blows {
        let from = middle_of(blow.from);
        let to = middle_of(blow.to);
        let progress = 0.6 * (1.0 - motion.lag);
        if blow.kind == Kind::Tank {
            pen.stroke(from.into(), to.into(), 0.07, rgb(0xfff2b0).gamma_multiply(1.0 - progress));
            sprites::paint_burst(at(to), 0.55, progress);
        } else {
            sprites::paint_burst(at(to + 0.3 * (from - to)), 0.28, progress);
        }
    }
    for unit in &view.units {
        if let Task::Dead { since, .. } = unit.task {
            sprites::paint_burst(
                at(motion.place(view, unit)),
                if unit.kind == Kind::Base { 1.8 } else { 0.7 },
                ((now + 1.0 - since as f32) / DEATH_TURNS).min(1.0),
            );
        }
    }
    for &(base, amount, turn) in motion.deposits.iter().filter(|_| pen.unit >= LEGIBLE_SIZE) {
        let Some(base) = view.unit(base) else { continue };
        let age = ((now + 1.0 - turn as f32) / DEPOSIT_TURNS).clamp(0.0, 1.0);
        let ink = CRYSTAL.gamma_multiply(1.0 - age * age);
        pen.painter.text(
            at(middle_of(base.cell)).at((0.0, -0.9 - age)),
            Align2::CENTER_BOTTOM,
            format!("+{amount}"),
            theme::bold(15.0),
            ink,
        );
    }
}
