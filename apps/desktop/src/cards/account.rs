//! The column beside the table: what the game is about, and the account of what has happened.

use egui::text::{LayoutJob, TextFormat};
use egui::{Label, Rect, RichText, ScrollArea, StrokeKind, Ui, UiBuilder, vec2};
use turnback_ui::theme::{self, Palette, ROUNDING};

use super::playback::Playback;

pub fn show(ui: &mut Ui, rect: Rect, playback: &Playback) {
    let palette = Palette::of(ui);
    ui.painter().rect(rect, ROUNDING, palette.card, (1.0, palette.line), StrokeKind::Inside);
    let ui = &mut ui.new_child(UiBuilder::new().max_rect(rect.shrink2(vec2(11.0, 10.0))));
    ui.spacing_mut().item_spacing.y = 4.0;
    ui.spacing_mut().scroll.bar_width = 4.0;
    let view = playback.view();
    ui.add(Label::new(RichText::new(&*view.title).font(theme::bold(14.0))).truncate());
    if !view.about.is_empty() {
        ui.label(
            RichText::new(&*view.about).font(theme::regular(12.0)).line_height(Some(15.0)).weak(),
        );
    }
    ui.separator();
    // One text is laid out once, where a label for each line would be in every frame.
    let mut account = LayoutJob::default();
    for (line, times) in playback.account() {
        let seat = line.actor.map_or(palette.accent_ink, theme::seat_colour);
        let (font, ink, height) = match line.depth {
            0 => (theme::bold(13.0), seat.lerp_to_gamma(palette.ink, 0.35), 22.0),
            1 => (theme::regular(12.0), palette.ink, 15.0),
            _ => (theme::regular(12.0), palette.faint_ink, 15.0),
        };
        let format = TextFormat { line_height: Some(height), ..TextFormat::simple(font, ink) };
        let times = if *times > 1 { format!(" (×{times})") } else { String::new() };
        account.append(&format!("{}{times}\n", line.text), 0.0, format);
    }
    let area = ScrollArea::vertical().id_salt("account").auto_shrink(false).stick_to_bottom(true);
    area.show(ui, |ui| ui.add(Label::new(account).wrap()));
}
