//! The end of a match: both economies as a chart, and the figures.

use egui::{Align2, Sense, Shape, Stroke, Ui};
use turnback_rts::{Books, Rts, RtsView, Side, TURN_MILLIS};
use turnback_ui::Table;
use turnback_ui::theme::{bold, regular, rgb};

use super::bar::text_button;
use super::score::side_name;
use super::{FAINT_INK, INK, PANEL, colour};
use crate::pen::{Pen, Spot};

const SIZE: Spot = (720.0, 290.0);
const PLOT: Spot = (350.0, 200.0);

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
    pub fn show(&mut self, ui: &Ui, pen: Pen, view: &RtsView, table: &Table<Rts>) {
        let pen = pen.moved((-SIZE.0 / 2.0, 40.0 - SIZE.1 / 2.0));
        if !self.is_put_away {
            ui.interact(
                pen.rect((0.0, 0.0), SIZE),
                ui.make_persistent_id("result"),
                Sense::CLICK | Sense::DRAG,
            );
            pen.block((-1.0, -1.0), (SIZE.0 + 1.0, SIZE.1 + 1.0), 14.0, rgb(0x39425a));
            pen.block((0.0, 0.0), SIZE, 13.0, PANEL);
            paint_chart(pen.moved((62.0, 52.0)), view);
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

fn paint_chart(pen: Pen, view: &RtsView) {
    pen.text(
        (-42.0, -26.0),
        Align2::LEFT_CENTER,
        "The bank, and dashed, all that was earned",
        (regular, 14.0),
        FAINT_INK,
    );
    let most = view.sides.iter().map(|side| side.tally.earned).max().unwrap_or_default();
    let mark = most.div_ceil(4).next_multiple_of(if most > 4000 { 500 } else { 250 });
    let spot = |turn: u32, amount: u32| {
        (
            PLOT.0 * turn as f32 / view.turn.max(1) as f32,
            PLOT.1 * (1.0 - amount as f32 / (4 * mark) as f32),
        )
    };
    for quarter in 0..=4 {
        let (turn, amount) = (view.turn * quarter / 4, mark * quarter);
        pen.stroke(spot(0, amount), spot(view.turn, amount), 1.0, rgb(0x2c3348));
        pen.moved(spot(0, amount)).text(
            (-6.0, 0.0),
            Align2::RIGHT_CENTER,
            &amount.to_string(),
            (regular, 12.0),
            FAINT_INK,
        );
        let seconds = turn * TURN_MILLIS / 1000;
        pen.moved(spot(turn, 0)).text(
            (0.0, 6.0),
            Align2::CENTER_TOP,
            &format!("{}:{:02}", seconds / 60, seconds % 60),
            (regular, 12.0),
            FAINT_INK,
        );
    }
    for side in &view.sides {
        let points = |amount: fn(&Books) -> u32| {
            side.history
                .iter()
                .map(|books| pen.at(spot(books.turn, amount(books))))
                .collect::<Vec<_>>()
        };
        pen.painter.extend(Shape::dashed_line(
            &points(|books| books.earned),
            Stroke::new(1.2, colour(side.seat)),
            4.0,
            4.0,
        ));
        pen.painter.line(points(|books| books.bank), (2.5, colour(side.seat)));
    }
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
