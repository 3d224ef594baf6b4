//! The bar above the game: Home, the coach, Undo, the debugger, help and settings.

use egui::{Align, Button, Frame, Key, Layout, Margin, Modifiers, RichText, Ui};
use turnback_core::words::capitalised;
use turnback_core::{Mode, Rejection, Seat, Seats, Undo};
use turnback_platform::IN_BROWSER;

use super::GameFrame;
use crate::keys::Binding;
use crate::memo::Memo;
use crate::pages::{help, hint, workshop_button};
use crate::settings::Settings;
use crate::state::{CoachAction, DebugAction, GameAction, MatchId};
use crate::theme::{self, BODY, Palette};
use crate::widgets::{
    foldable, is_cramped, is_narrow, lab_button, named, note, sign_button, time_left,
};

/// With less room than this, the badge gives way to the buttons.
const BADGE_WIDTH: f32 = 140.0;

/// The match, the branch, the step, and whose Undo of what kind.
type UndoQuestion = (MatchId, usize, usize, (Seats, Undo));

#[derive(Default)]
pub(super) struct TitleBar {
    pub(super) at_screen: Option<Seat>,
    /// Finding how far Undo would go runs the rules, so it is done once for each moment.
    undo: Memo<UndoQuestion, Result<usize, Rejection>>,
}

impl TitleBar {
    pub(super) fn show(&mut self, ui: &mut Ui, scene: &mut GameFrame, settings: &Settings) {
        ui.horizontal(|ui| {
            let is_narrow = is_narrow(ui);
            if sign_button(ui, "⬅", "Home", is_narrow).clicked() {
                scene.wish = Some(GameAction::GoHome);
            }
            ui.heading(&scene.open.billing.title);
            if let Some(countdown) = scene.countdown {
                time_left(ui, countdown, "left");
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                foldable(ui, |ui| tools(ui, scene, settings));
                if scene.position.ticks_per_second.is_none() && !scene.open.humans().is_empty() {
                    self.undo(ui, scene, settings);
                }
                self.coach(ui, scene);
                if !is_narrow {
                    saved(ui, scene);
                }
                if scene.is_in_the_past() && ui.available_width() > BADGE_WIDTH {
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| badge(ui, scene));
                }
            });
        });
    }

    fn coach(&self, ui: &mut Ui, scene: &mut GameFrame) {
        let open = scene.open;
        let mover = self.at_screen.filter(|&seat| open.timeline().prompt(seat).is_some());
        let is_over = open.timeline().has_ended();
        if open.game.about().has_hints()
            && !open.humans().is_empty()
            && !is_over
            && hint::button(ui, mover.is_some())
        {
            scene.wish = mover.map(|seat| GameAction::Coach(CoachAction::AskForHint(seat)));
        }
        let has_a_review = open.can_be_reviewed() || open.coaching.review.is_some();
        if has_a_review && sign_button(ui, "📈", "Review", is_narrow(ui)).clicked() {
            let is_shown = open.shows_review();
            let action =
                if is_shown { CoachAction::HideReview } else { CoachAction::ShowReview(None) };
            scene.wish = Some(GameAction::Coach(action));
        }
    }

    fn undo(&mut self, ui: &mut Ui, scene: &mut GameFrame, settings: &Settings) {
        let open = scene.open;
        let position = &scene.position;
        let (seats, how) =
            open.game.about().undo_for(open.humans(), self.at_screen, settings.fair_undo);
        let question = (open.id, position.branch, position.step, (seats, how));
        let point = self.undo.get(question, || open.timeline().undo_point(seats, how));
        let button = named(
            ui.add_enabled(point.is_ok(), Button::new(if is_narrow(ui) { "↩" } else { "↩ Undo" })),
            "Undo",
        );
        match point {
            Err(why) => {
                drop(button.on_disabled_hover_text(format!("{}.", capitalised(&why.to_string()))));
            }
            Ok(step) => {
                let is_keyed = !ui.ctx().text_edit_focused()
                    && ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::Z));
                if button.on_hover_text("Take back the last move (Ctrl+Z).").clicked() || is_keyed {
                    scene.wish = Some(GameAction::Undo(*step));
                }
            }
        }
    }
}

fn tools(ui: &mut Ui, scene: &mut GameFrame, settings: &Settings) {
    let in_menu = is_cramped(ui);
    if sign_button(ui, "⚙", "Settings", !in_menu).on_hover_text("Settings").clicked() {
        scene.wish = Some(GameAction::ShowSettings);
    }
    if crate::pages::settings::mute_button(ui, settings) {
        scene.wish = Some(GameAction::ToggleMute);
    }
    let is_open = scene.open.debugging.is_open;
    let debugger = Button::new(if in_menu { "🔍 Debugger" } else { "🔍" }).selected(is_open);
    let hint = format!("Debugger ({})", scene.keys.legend(Binding::Debugger));
    if named(ui.add(debugger), "Debugger").on_hover_text(hint).clicked() {
        scene.wish = Some(GameAction::Debug(DebugAction::Show(!is_open)));
    }
    if workshop_button(ui, &scene.open.game, in_menu) {
        scene.wish = Some(GameAction::OpenWorkshop);
    }
    if scene.has_results && lab_button(ui, true, "📊") {
        scene.wish = Some(GameAction::BackToLab);
    }
    if help::button(ui, scene.keys) {
        scene.wish = Some(GameAction::ShowHelp(true));
    }
    if in_menu {
        hand_over(ui, scene);
    }
}

fn badge(ui: &mut Ui, scene: &GameFrame) {
    let text = if matches!(scene.position.mode, Mode::Replaying { .. }) {
        "⏵ Replay"
    } else {
        "⟲ Looking back"
    };
    let frame = Frame::new()
        .stroke((1.5, Palette::of(ui).accent))
        .corner_radius(14)
        .inner_margin(Margin::symmetric(12, 3));
    frame.show(ui, |ui| ui.label(RichText::new(text).font(theme::bold(BODY))));
}

fn saved(ui: &mut Ui, scene: &mut GameFrame) {
    let open = scene.open;
    let Some(saved) = &open.saved else { return };
    let path = saved.as_ref().ok().filter(|_| !scene.is_storage_failing);
    ui.menu_button(if path.is_some() { "✔ Saved" } else { "⚠ Not saved" }, |ui| {
        note(ui, format!("Seed {}", open.timeline().terms().seed));
        if let Some(path) = path.filter(|_| !IN_BROWSER) {
            note(ui, path.display().to_string());
            if ui.button("Copy the path").clicked() {
                ui.ctx().copy_text(path.display().to_string());
            }
        }
        hand_over(ui, scene);
    });
}

fn hand_over(ui: &mut Ui, scene: &mut GameFrame) {
    if ui.button(if IN_BROWSER { "Download the log" } else { "Save a copy…" }).clicked() {
        scene.wish = Some(GameAction::HandOver);
    }
}
