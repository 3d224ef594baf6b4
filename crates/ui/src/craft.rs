//! What the pages for making content share: their bar, an editor for code, and a gallery of cards.

mod brackets;
mod colours;
mod completion;
mod editor;
mod gallery;

pub use colours::coloured;
pub use completion::Word;
pub use editor::{Edited, Editor, Shape, frame};
use egui::{Align, Button, Frame, Key, Layout, Modifiers, Panel, Ui};
pub use gallery::{Exhibit, Search, gallery};

use crate::compact::make_compact;
use crate::theme::Palette;
use crate::widgets::{self, named};

/// The frame of a panel below the bar.
pub fn pane() -> Frame {
    Frame::new().inner_margin(12)
}

/// The bar across the top of such a page.
pub struct Bar<'a> {
    /// What is being worked on.
    pub title: &'a str,
    /// Whether there is a match to go back to.
    pub has_match: bool,
    /// Whether the content loads.
    pub is_sound: bool,
    /// Whether there is anything to save.
    pub is_edited: bool,
}

/// What was pressed on a [`Bar`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is a button")]
pub enum Pressed {
    Home,
    Match,
    Lab,
    Save,
}

impl Bar<'_> {
    /// Draws it with `more` buttons, last first. All that follows it is compact.
    pub fn show(&self, ui: &mut Ui, more: impl FnOnce(&mut Ui)) -> Option<Pressed> {
        let mut pressed = None;
        let mut press =
            |is_pressed: bool, button| pressed = is_pressed.then_some(button).or(pressed);
        Panel::top("craft").frame(widgets::bar_frame(ui)).show(ui, |ui| {
            ui.horizontal(|ui| {
                press(named(ui.button("⬅ Home"), "Home").clicked(), Pressed::Home);
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    if self.has_match {
                        press(
                            named(ui.button("⏵ To the match"), "To the match").clicked(),
                            Pressed::Match,
                        );
                    }
                    press(widgets::lab_button(ui, self.is_sound, "📊 Lab"), Pressed::Lab);
                    let save = if self.is_edited {
                        widgets::primary(ui, "Save")
                    } else {
                        Button::new("Saved")
                    };
                    press(
                        ui.add_enabled(self.is_edited, save).on_hover_text("Ctrl+S").clicked(),
                        Pressed::Save,
                    );
                    press(
                        ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::S)),
                        Pressed::Save,
                    );
                    more(ui);
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                        ui.add(
                            egui::Label::new(egui::RichText::new(self.title).heading()).truncate(),
                        );
                    });
                });
            });
        });
        make_compact(ui);
        pressed
    }
}

/// Says that another program has changed something too. It gives whether to keep the user's own
/// version, once that has been chosen.
pub fn conflict(ui: &mut Ui, what: &str) -> Option<bool> {
    let row = ui.horizontal_wrapped(|ui| {
        ui.colored_label(
            Palette::of(ui).alarm,
            format!("{what} has been changed in another program."),
        );
        let theirs = ui.button("Take that version").clicked().then_some(false);
        theirs.or(ui.button("Save mine over it").clicked().then_some(true))
    });
    row.inner
}

/// Warns that what a card does has changed, and what it says has not.
pub fn stale_text(ui: &mut Ui, name: &str) {
    let warning = format!("⚠\u{a0}What {name} does has changed, and its text has not.");
    ui.colored_label(Palette::of(ui).accent_ink, warning);
}
