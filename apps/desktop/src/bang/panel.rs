//! A sheet of the app's own colours, beside the table or over it.

use egui::{Id, Rect, Sense, StrokeKind, Ui, UiBuilder, vec2};
use turnback_ui::theme::{Palette, ROUNDING};

/// Lays it down, and gives its inside. What is under it cannot be pressed.
pub fn open(ui: &mut Ui, rect: Rect, name: &str, unit: f32) -> Ui {
    let palette = Palette::of(ui);
    ui.interact(rect, Id::unique(name), Sense::CLICK);
    ui.painter().rect(rect, ROUNDING, palette.card, (1.0, palette.line), StrokeKind::Inside);
    let inside = rect.shrink2(vec2(11.0, 10.0) * unit);
    let mut ui = ui.new_child(UiBuilder::new().id_salt(name).max_rect(inside));
    ui.spacing_mut().scroll.bar_width = 4.0;
    ui
}
