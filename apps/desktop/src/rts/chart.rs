//! The end of a match: both economies as a chart, and the figures.

use egui::{Align2, Sense, Ui, UiBuilder};
use egui_plot::{Axis, Line, LineStyle, Plot};
use turnback_rts::{Books, Rts, RtsView, Side, TURN_MILLIS};
use turnback_ui::Table;
use turnback_ui::plots::{plain_axis, whole_marks};
use turnback_ui::theme::{bold, regular, rgb};

use super::bar::text_button;
use super::score::side_name;
use super::{FAINT_INK, INK, PANEL, colour};
use crate::pen::{Pen, Spot};

const SIZE: Spot = (720.0, 290.0);
const PLOT: Spot = (400.0, 232.0);

type Figure = (&'static str, fn(&Side) -> String);

const FIGURES: [Figure; 5] = [
    ("Bank", |side| side.bank.to_string()),
    ("Earned", |side| side.tally.earned.to_string()),
    ("Kills", |side| side.tally.kills.to_string()),
    ("Losses", |side| side.tally.deaths.to_string()),
    ("Tiles seen", |side| side.explored.count().to_string()),
];

#[derive(Default)]
pub struct Card {
    is_put_away: bool,
}

impl Card {
    /// The pen is in the middle of the map.
    pub fn show(&mut self, ui: &mut Ui, pen: Pen, view: &RtsView, table: &Table<Rts>) {
        let pen = pen.moved((-SIZE.0 / 2.0, 40.0 - SIZE.1 / 2.0));
        if !self.is_put_away {
            ui.interact(
                pen.rect((0.0, 0.0), SIZE),
                ui.make_persistent_id("result"),
                Sense::CLICK | Sense::DRAG,
            );
            pen.block((-1.0, -1.0), (SIZE.0 + 1.0, SIZE.1 + 1.0), 14.0, rgb(0x39425a));
            pen.block((0.0, 0.0), SIZE, 13.0, PANEL);
            chart(ui, pen.moved((20.0, 46.0)), view);
            paint_figures(pen.moved((440.0, 28.0)), view, table);
            if matches!(&view.sides[..], [first, second] if first.bank == second.bank) {
                let rule = if view.rules.explorer_wins_ties {
                    "A tie goes to whoever has seen more."
                } else {
                    "A tie goes to the first seat."
                };
                pen.text((440.0, 224.0), Align2::LEFT_CENTER, rule, (regular, 13.0), FAINT_INK);
            }
        }
        let text = if self.is_put_away { "Show the result" } else { "Show the map" };
        if text_button(
            ui,
            pen,
            ((SIZE.0 - 150.0, SIZE.1 - 48.0), (SIZE.0 - 16.0, SIZE.1 - 16.0)),
            text,
            true,
        ) {
            self.is_put_away ^= true;
            ui.ctx().request_repaint();
        }
    }
}

fn chart(ui: &mut Ui, pen: Pen, view: &RtsView) {
    pen.text(
        (0.0, -20.0),
        Align2::LEFT_CENTER,
        "The bank, and dashed, all that was earned",
        (regular, 14.0),
        FAINT_INK,
    );
    let rect = pen.rect((0.0, 0.0), PLOT);
    let mut ui = ui.new_child(UiBuilder::new().max_rect(rect));
    let plot = Plot::new("economies")
        .width(rect.width())
        .height(rect.height())
        .include_y(0.0)
        .show_background(false)
        .show_grid([false, true])
        .sense(Sense::hover())
        .allow_scroll(false)
        .allow_zoom(false)
        .x_grid_spacer(whole_marks)
        .y_grid_spacer(whole_marks)
        .grid_color(rgb(0x2c3348))
        .custom_x_axes(vec![
            plain_axis(Axis::X, FAINT_INK).formatter(|mark, _| in_minutes(mark.value as u32)),
        ])
        .custom_y_axes(vec![plain_axis(Axis::Y, FAINT_INK)]);
    plot.show(&mut ui, |plot| {
        for side in &view.sides {
            let line = |amount: fn(&Books) -> u32| {
                let point = |books: &Books| {
                    [f64::from(books.turn * TURN_MILLIS) / 1000.0, amount(books).into()]
                };
                Line::new("", side.history.iter().map(point).collect::<Vec<_>>())
                    .color(colour(side.seat))
            };
            plot.line(line(|books| books.earned).width(1.2).style(LineStyle::dashed_dense()));
            plot.line(line(|books| books.bank).width(2.5));
        }
    });
}

fn in_minutes(seconds: u32) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

fn paint_figures(pen: Pen, view: &RtsView, table: &Table<Rts>) {
    for (side, column) in view.sides.iter().zip(0u8..) {
        let pen = pen.moved((166.0 + 96.0 * f32::from(column), 0.0));
        pen.text_in(
            ((-92.0, -12.0), (0.0, 12.0)),
            Align2::RIGHT_CENTER,
            &side_name(view, table, side.seat),
            (bold, 15.0),
            colour(side.seat),
        );
        for ((_, figure), row) in FIGURES.iter().zip(1u8..) {
            pen.text(
                (0.0, 34.0 * f32::from(row)),
                Align2::RIGHT_CENTER,
                &figure(side),
                (if row == 1 { bold } else { regular }, 17.0),
                INK,
            );
        }
    }
    for ((name, _), row) in FIGURES.iter().zip(1u8..) {
        pen.text(
            (0.0, 34.0 * f32::from(row)),
            Align2::LEFT_CENTER,
            name,
            (regular, 15.0),
            FAINT_INK,
        );
    }
}
