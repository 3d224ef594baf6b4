//! Both economies as a chart, which takes the bar at the end of a match.

use egui::{Align2, Sense, Ui, UiBuilder};
use egui_plot::{Axis, Line, LineStyle, Plot};
use turnback_core::words::in_minutes;
use turnback_rts::{Books, RtsView, TURN_MILLIS};
use turnback_ui::plots::{plain_axis, whole_marks};
use turnback_ui::theme::{bold, regular, rgb};

use super::{FAINT_INK, INK, bar, colour};
use crate::pen::Pen;

const KEY_WIDTH: f32 = 140.0;

/// The pen is at the top left corner of the bar, which is so wide.
pub fn show(ui: &mut Ui, pen: Pen, width: f32, view: &RtsView) {
    let key = pen.moved((bar::HEIGHT + 10.0, 0.0));
    key.text((0.0, 34.0), Align2::LEFT_CENTER, "Crystal", (bold, 16.0), INK);
    key.stroke((0.0, 64.0), (22.0, 64.0), 2.5, INK);
    key.text((30.0, 64.0), Align2::LEFT_CENTER, "In the bank", (regular, 14.0), FAINT_INK);
    for left in [0.0, 9.0, 18.0] {
        key.stroke((left, 88.0), (left + 4.0, 88.0), 1.2, INK);
    }
    key.text((30.0, 88.0), Align2::LEFT_CENTER, "Earned", (regular, 14.0), FAINT_INK);

    let rect = pen.rect((bar::HEIGHT + KEY_WIDTH, 8.0), (width - 16.0, bar::HEIGHT - 4.0));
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
