//! Buttons that are drawn with a pen.

use egui::{Align2, Color32, Key, Response, Role, Sense, StrokeKind, Ui, WidgetInfo};
use turnback_ui::theme::{bold, regular, rgb};

use super::{CHOSEN, FAINT_INK, INK};
use crate::pen::{Pen, Spot, shade};

pub const BUTTON: Color32 = rgb(0x2c3348);

/// Paints a button's face, and gives its response and the colour for what goes on it.
pub fn button(
    ui: &Ui,
    pen: Pen,
    (from, to): (Spot, Spot),
    name: &str,
    is_enabled: bool,
) -> (Response, Color32) {
    let rect = pen.rect(from, to);
    // It is known by its place, since a count in its name may change in the middle of a click.
    let id = ui.make_persistent_id((rect.left() as i32, rect.top() as i32));
    let response = ui.interact(rect, id, if is_enabled { Sense::CLICK } else { Sense::hover() });
    response.widget_info(|| WidgetInfo::labeled(Role::Button, is_enabled, name));
    let dimming = match (is_enabled, response.hovered()) {
        (false, _) => 0.25,
        (true, true) => -0.12,
        (true, false) => 0.0,
    };
    pen.block(from, to, 8.0, shade(BUTTON, dimming));
    (response, if is_enabled { INK } else { shade(FAINT_INK, 0.3) })
}

pub fn text_button(ui: &Ui, pen: Pen, area: (Spot, Spot), text: &str) -> bool {
    let (response, ink) = button(ui, pen, area, text, true);
    pen.text_in(area, Align2::CENTER_CENTER, text, (regular, 14.0), ink);
    response.clicked()
}

/// Marks the button that is in force.
pub fn outline(pen: Pen, (from, to): (Spot, Spot)) {
    pen.painter.rect_stroke(pen.rect(from, to), 8.0 * pen.unit, (2.0, CHOSEN), StrokeKind::Inside);
}

/// The key that presses a button.
pub fn paint_key(pen: Pen, key: Key, ink: Color32) {
    pen.block((-8.5, -8.5), (8.5, 8.5), 4.0, shade(BUTTON, 0.45));
    pen.text((0.0, 0.0), Align2::CENTER_CENTER, key.name(), (bold, 11.0), ink);
}
