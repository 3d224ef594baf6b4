//! The score and the clock, over the map.

use egui::Align2;
use turnback_core::Seat;
use turnback_core::words::in_minutes;
use turnback_rts::{Rts, RtsView};
use turnback_ui::Table;
use turnback_ui::theme::{bold, regular, rgb};

use super::{CRYSTAL, INK, PANEL, colour, sprites};
use crate::pen::Pen;

fn side_name(view: &RtsView, table: &Table<Rts>, seat: Seat) -> String {
    view.side(seat)
        .and_then(|side| side.name.as_deref())
        .map_or_else(|| table.player(seat), String::from)
}

/// The banks that are known at the left, and the clock at the right.
pub fn paint_score(pen: Pen, width: f32, view: &RtsView, table: &Table<Rts>) {
    let glass = PANEL.gamma_multiply(0.92);
    for (side, row) in view.sides.iter().zip(0u8..) {
        let pen = pen.moved((8.0, 8.0 + 40.0 * f32::from(row)));
        pen.block((0.0, 0.0), (204.0, 36.0), 9.0, glass);
        pen.disc((16.0, 18.0), 6.0, colour(side.seat));
        pen.text_in(
            ((28.0, 0.0), (116.0, 36.0)),
            Align2::LEFT_CENTER,
            &side_name(view, table, side.seat),
            (regular, 14.0),
            INK,
        );
        sprites::paint_crystal(pen.moved((128.0, 19.0)).scaled(28.0), false, 1.0);
        pen.text(
            (196.0, 18.0),
            Align2::RIGHT_CENTER,
            &side.bank.to_string(),
            (bold, 20.0),
            CRYSTAL,
        );
    }
    let seconds = view.millis_left.div_ceil(1000);
    pen.block((width - 88.0, 8.0), (width - 8.0, 44.0), 9.0, glass);
    pen.text(
        (width - 48.0, 26.0),
        Align2::CENTER_CENTER,
        &in_minutes(seconds),
        (bold, 20.0),
        if seconds <= 30 { rgb(0xff7b6e) } else { INK },
    );
}
