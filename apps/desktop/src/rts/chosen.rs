//! The middle of the bar: the units that have been chosen, or a hint.

use egui::Align2;
use turnback_core::words::capitalised;
use turnback_rts::{Kind, RtsView, Unit};
use turnback_ui::theme::{bold, regular};

use super::bar::{BUTTON, Desk};
use super::{CHOSEN, Control, FAINT_INK, INK, colour, field, sprites};
use crate::pen::Pen;

pub fn paint_chosen(pen: Pen, width: f32, desk: &Desk, control: &Control) {
    let chosen: Vec<_> = control.chosen.iter().filter_map(|&id| desk.view.unit(id)).collect();
    match chosen[..] {
        [] => {
            let hint = if desk.truth.viewer.is_some() {
                "Drag a box round your workers, then right-click crystal to gather it. Right-click the dark to explore."
            } else {
                "Click a unit to see its orders and its path. The wheel zooms."
            };
            pen.text_in(
                ((0.0, 0.0), (width, 104.0)),
                Align2::LEFT_CENTER,
                hint,
                (regular, 15.0),
                FAINT_INK,
            );
        }
        [unit] => paint_one(pen, width, desk.view, unit),
        _ => {
            pen.text(
                (0.0, 10.0),
                Align2::LEFT_CENTER,
                &format!("{} units", chosen.len()),
                (bold, 16.0),
                INK,
            );
            let columns = (width / 38.0).max(1.0) as usize;
            for (place, unit) in chosen.iter().enumerate().take(2 * columns) {
                paint_portrait(
                    pen.moved((
                        18.0 + 38.0 * (place % columns) as f32,
                        44.0 + 42.0 * (place / columns) as f32,
                    ))
                    .scaled(34.0),
                    desk.view,
                    unit,
                );
            }
        }
    }
}

fn paint_portrait(pen: Pen, view: &RtsView, unit: &Unit) {
    pen.block((-0.5, -0.5), (0.5, 0.5), 0.16, BUTTON);
    sprites::paint_unit(
        pen.scaled(if unit.kind == Kind::Base { 0.55 } else { 0.95 }),
        unit.kind,
        colour(unit.seat),
        -0.5,
        unit.load > 0,
    );
    let share = f32::from(unit.health) / f32::from(view.rules.health_of(unit.kind));
    field::paint_gauge(pen.moved((0.0, 0.52)), (0.46, 0.09), share, field::health_colour(share));
}

fn paint_one(pen: Pen, width: f32, view: &RtsView, unit: &Unit) {
    paint_portrait(pen.moved((36.0, 42.0)).scaled(72.0), view, unit);
    let line = |top: f32, text: &str, font, ink| {
        pen.text_in(((86.0, top), (width, top + 20.0)), Align2::LEFT_CENTER, text, font, ink);
    };
    line(0.0, &unit.title(), (bold, 16.0), INK);
    let load = if unit.load > 0 { format!(", carrying {}", unit.load) } else { String::new() };
    line(
        21.0,
        &format!("Health {} of {}{load}", unit.health, view.rules.health_of(unit.kind)),
        (regular, 14.0),
        FAINT_INK,
    );
    for (entry, row) in unit.orders().iter().zip(0..3u8) {
        let holds: Vec<_> =
            entry.holds().iter().map(|channel| format!("{channel:?}").to_lowercase()).collect();
        let text = capitalised(&entry.directive.to_string());
        let (text, ink) = if holds.is_empty() {
            (text, FAINT_INK)
        } else {
            (format!("{text} · {}", holds.join(", ")), CHOSEN)
        };
        line(46.0 + 19.0 * f32::from(row), &text, (regular, 14.0), ink);
    }
}
