//! The column beside the table: who you are, and the account of what has happened.

use egui::{Button, Label, RichText, ScrollArea, Ui, UiBuilder, vec2};
use turnback_bang::BangView;
use turnback_ui::Screen;
use turnback_ui::theme::{self, Palette, ROUNDING};

use super::BangScreen;
use super::layout::Layout;
use super::playback::Playback;

/// The account shows this many of its latest sentences. The timeline reaches the earlier ones.
const MAX_SENTENCES: usize = 200;

/// On an upright stage it lies over the table, while it `is_open`.
pub fn show(ui: &mut Ui, layout: &Layout, playback: &Playback, is_open: &mut bool) {
    if layout.is_upright {
        let button = Button::new("Role and story").selected(*is_open);
        *is_open ^= ui.place(layout.on_screen(layout.journal_button()), button).clicked();
        if !*is_open {
            return;
        }
    }
    let rect = layout.on_screen(layout.journal());
    let palette = Palette::of(ui);
    let unit = if layout.is_upright { 1.1 } else { layout.pen.unit };
    // What is under it cannot be pressed.
    ui.interact(rect, egui::Id::unique("journal"), egui::Sense::CLICK);
    ui.painter().rect(rect, ROUNDING, palette.card, (1.0, palette.line), egui::StrokeKind::Inside);
    let ui = &mut ui.new_child(UiBuilder::new().max_rect(rect.shrink2(vec2(11.0, 10.0) * unit)));
    ui.spacing_mut().item_spacing.y = 4.0 * unit;
    ui.spacing_mut().scroll.bar_width = 4.0;
    let heading = |text: &str| RichText::new(text).font(theme::bold(14.0 * unit));
    let plain = |text: &str| {
        Label::new(
            RichText::new(text)
                .font(theme::regular(12.5 * unit))
                .line_height(Some((15.0 * unit).round())),
        )
        .wrap()
    };

    for (title, text) in briefing(playback.view()) {
        ui.label(heading(&title));
        ui.add(plain(&text));
    }
    ui.separator();
    let entries = playback.account.entries();
    ScrollArea::vertical().id_salt("account").auto_shrink(false).stick_to_bottom(true).show(
        ui,
        |ui| {
            for entry in &entries[entries.len().saturating_sub(MAX_SENTENCES)..] {
                if let Some(seat) = entry.turn_of {
                    ui.add_space(5.0 * unit);
                    let colour = BangScreen::seat_colour(seat).lerp_to_gamma(palette.ink, 0.35);
                    ui.label(heading(&entry.text).color(colour));
                } else {
                    ui.add(plain(&entry.text));
                }
            }
        },
    );
}

/// The viewer's role and character, and the roles that are still in the game.
fn briefing(view: &BangView) -> Vec<(String, String)> {
    let legend = &view.legend;
    let mut notes = Vec::new();
    if let Some(me) = view.viewer.map(|seat| view.player(seat)) {
        notes.extend(
            me.role
                .map(|it| legend.kind(it))
                .map(|it| (format!("Your role: {}", it.name), it.text.clone())),
        );
        let character = legend.kind(me.character);
        notes.push((character.name.clone(), character.text.clone()));
        notes.extend(
            me.borrowed
                .map(|it| legend.kind(it))
                .map(|it| (format!("As {}", it.name), it.text.clone())),
        );
    }
    notes.extend(
        view.event
            .map(|it| legend.kind(it))
            .map(|it| (format!("Event: {}", it.name), it.text.clone())),
    );
    let mut roles = legend.deal.clone();
    roles.sort_unstable();
    let left = roles.chunk_by(|a, b| a == b).filter_map(|alike| {
        let out =
            view.players.iter().filter(|it| !it.is_in_game && it.role == Some(alike[0])).count();
        let name = &legend.kind(alike[0]).name;
        match alike.len() - out {
            0 => None,
            1 => Some(name.clone()),
            count => Some(format!("{name}\u{a0}×{count}")),
        }
    });
    notes.push(("Still in the game".to_owned(), left.collect::<Vec<_>>().join(", ")));
    notes
}
