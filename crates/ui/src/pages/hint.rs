//! The coach's hint, here and online: its button, and the strip that it is shown in.

use egui::{Align, Button, Label, Layout, Panel, RichText, Ui};
use turnback_core::printable;
use turnback_core::words::capitalised;
use turnback_rules::Hint;

use crate::WindowGame;
use crate::theme::{self, BODY, Palette};
use crate::widgets::{self, named};

/// Says whether a hint is asked for.
pub(super) fn button(ui: &mut Ui, is_asked: bool) -> bool {
    let button = Button::new("Hint");
    let response = named(ui.add_enabled(is_asked, button), "Hint");
    let response = response.on_hover_text("See what a bot would do, knowing only what you know.");
    response.on_disabled_hover_text("Ask when it is your move.").clicked()
}

/// Shows a hint, or else a note in its place. It says whether the move is to be made.
pub(super) fn strip<M>(ui: &mut Ui, game: &WindowGame, hint: Result<&Hint<M>, &str>) -> bool {
    let frame = widgets::bar_frame(ui).fill(Palette::of(ui).control);
    let shown = |words: &str| (game.reworded)(&printable(words));
    let row = |ui: &mut Ui| {
        let is_followed = ui.add_enabled(hint.is_ok(), widgets::primary(ui, "Play it")).clicked();
        let layout = Layout::left_to_right(Align::Center).with_main_wrap(true);
        ui.with_layout(layout, |ui| match hint {
            Ok(hint) => {
                let words = format!("Hint: {}", shown(&hint.words));
                let ink = Palette::of(ui).accent_ink;
                ui.add(
                    Label::new(RichText::new(words).font(theme::bold(BODY + 1.0)).color(ink))
                        .wrap(),
                );
                ui.add(Label::new(shown(&hint.reasons())).wrap());
            }
            Err(note) => drop(ui.weak(capitalised(note))),
        });
        is_followed
    };
    let strip = |ui: &mut Ui| {
        ui.horizontal(|ui| ui.with_layout(Layout::right_to_left(Align::Center), row).inner).inner
    };
    Panel::top("hint").frame(frame).show(ui, strip).inner
}
