//! The middle of the bar: the units that have been chosen, or a hint.

use egui::Align2;
use turnback_core::words::capitalised;
use turnback_rts::{RtsView, Unit};
use turnback_ui::theme::{bold, regular};

use super::buttons::{BUTTON, button};
use super::outbox::Outbox;
use super::{CHOSEN, Control, Desk, FAINT_INK, INK, colour, field, sprites};
use crate::pen::Pen;

pub fn show(pen: Pen, width: f32, desk: &Desk, control: &mut Control) {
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
        [unit] => paint_one(pen, width, desk.view, unit, &control.outbox),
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
                let (column, row) = ((place % columns) as f32, (place / columns) as f32);
                let pen = pen.moved((18.0 + 38.0 * column, 44.0 + 42.0 * row));
                let area = ((-17.0, -17.0), (17.0, 17.0));
                let (response, _) = button(desk.ui, pen, area, &unit.title(), true);
                paint_portrait(pen.scaled(34.0), desk.view, unit);
                if response
                    .on_hover_text("Choose only this one, or with Shift all but it")
                    .clicked()
                {
                    let drops = desk.ui.input(|input| input.modifiers.shift);
                    control.chosen.retain(|&id| (id == unit.id) != drops);
                }
            }
        }
    }
}

fn paint_portrait(pen: Pen, view: &RtsView, unit: &Unit) {
    sprites::paint_icon(pen, unit.kind, colour(unit.seat), unit.load > 0);
    let share = f32::from(unit.health) / f32::from(view.rules.health_of(unit.kind));
    field::paint_gauge(pen.moved((0.0, 0.52)), (0.46, 0.09), share, field::health_colour(share));
}

fn paint_one(pen: Pen, width: f32, view: &RtsView, unit: &Unit, outbox: &Outbox) {
    pen.block((0.0, 6.0), (72.0, 78.0), 11.0, BUTTON);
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
    if outbox.has_orders_for(unit) {
        for ((_, order), row) in outbox.work(unit).zip(0..3u8) {
            let text = format!("Will {order}");
            line(46.0 + 19.0 * f32::from(row), &text, (regular, 14.0), CHOSEN);
        }
        return;
    }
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
