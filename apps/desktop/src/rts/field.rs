//! The map with all that is on it.

use egui::{Align2, Color32, Shape, Stroke, StrokeKind, Vec2};
use turnback_rts::{Kind, RtsView, Task, Unit};
use turnback_ui::theme::{self, rgb};

use super::camera::{middle_of, size_of};
use super::motion::DEPOSIT_TURNS;
use super::{ALARM, CHOSEN, CRYSTAL, Control, INK, Motion, NIGHT, colour, ground, sprites};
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
    // A base comes last, so that those who drive in go under it.
    living.sort_by_key(|(unit, _)| unit.kind == Kind::Base);
    paint_rally(pen, view, control);
    for &(unit, place) in &living {
        paint_plan(pen, unit, place, control);
    }
    for &(unit, place) in &living {
        let hop = unit.animation().map_or(0.0, |_| -0.15 * (motion.now(view) * 2.0).sin().abs());
        // Far out, units are drawn larger than life, or they would be specks.
        let size = motion.crowd.stance(unit).size * (20.0 / pen.unit).clamp(1.0, 1.6);
        let pen = at(place).scaled(size);
        if control.chosen.contains(&unit.id) {
            pen.ring((0.0, 0.0), if unit.kind == Kind::Base { 0.86 } else { 0.4 }, 0.05, CHOSEN);
        }
        let paint = colour(unit.seat);
        let heading = motion.heading(unit);
        sprites::paint_unit(pen.moved((0.0, hop)), unit.kind, paint, heading, unit.load > 0);
    }
    for &(unit, place) in &living {
        paint_labels(at(place).scaled(motion.crowd.stance(unit).size), view, unit);
    }
    for stack in &motion.crowd.stacks {
        let Some(unit) = view.unit(stack.first) else { continue };
        // Each side's count has a corner of its own.
        let corner = Vec2::angled([-0.6, -2.55][unit.seat.index() % 2]);
        let pen = at(motion.track(view, unit) + (stack.radius + 0.1) * corner);
        let unit_in_points = (pen.unit / LEGIBLE_SIZE).clamp(0.75, 1.0);
        paint_count(Pen { unit: unit_in_points, ..pen }, stack.count, colour(unit.seat));
    }
    paint_action(pen, view, motion);
}

/// A number on a disc. The pen's unit is about a point.
pub fn paint_count(pen: Pen, count: usize, fill: Color32) {
    let text = count.to_string();
    let half_width = 4.5 + 3.5 * text.len() as f32;
    pen.block((-half_width - 1.5, -9.5), (half_width + 1.5, 9.5), 9.5, NIGHT);
    pen.block((-half_width, -8.0), (half_width, 8.0), 8.0, fill);
    pen.text((0.0, 0.0), Align2::CENTER_CENTER, &text, (theme::bold, 12.0), NIGHT);
}

fn paint_dashes(pen: Pen, places: impl IntoIterator<Item = Vec2>, ink: Color32) {
    let points: Vec<_> = places.into_iter().map(|it| pen.at(it.into())).collect();
    if let [_, .., end] = points[..] {
        let stroke = Stroke::new(1.5, ink.gamma_multiply(0.7));
        pen.painter.extend(Shape::dashed_line(&points, stroke, 5.0, 5.0));
        pen.painter.circle_filled(end, 0.1 * pen.unit, ink);
    }
}

/// The way that a chosen unit is going, and where it goes next. Orders that it has not had yet have
/// no way so far, and are straight lines, for any unit.
fn paint_plan(pen: Pen, unit: &Unit, place: Vec2, control: &Control) {
    let goals = || control.outbox.work(unit).filter_map(|(_, order)| order.goal());
    let cells: Vec<_> = if control.outbox.has_orders_for(unit) {
        goals().collect()
    } else if control.chosen.contains(&unit.id) {
        unit.path().chain(goals().skip(1)).collect()
    } else {
        return;
    };
    paint_dashes(pen, [place].into_iter().chain(cells.into_iter().map(middle_of)), CHOSEN);
}

fn paint_rally(pen: Pen, view: &RtsView, control: &Control) {
    let Some(side) = ground::fogged_side(view) else { return };
    let Some(point) = control.outbox.rally(side).filter(|&point| point != side.home) else {
        return;
    };
    if control.is_aiming_rally || control.chosen.contains(&side.base) {
        paint_dashes(pen, [side.home, point].map(middle_of), colour(side.seat));
    }
    sprites::paint_flag(pen.moved(middle_of(point).into()).moved((0.25, 0.1)), colour(side.seat));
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
        ALARM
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
