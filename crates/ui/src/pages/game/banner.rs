//! What floats over the game when it is not simply being played: the lead-in, a pause, the result.

use egui::{Label, Rect, RichText, Ui};
use turnback_core::{Control, Mode};
use turnback_runtime::random_seed;

use super::GameFrame;
use crate::stage::Shown;
use crate::state::{CoachAction, GameAction};
use crate::theme::{self, PADDING, Palette, TITLE};
use crate::widgets::{self, named, note};

pub(super) fn show(ui: &Ui, stage: Rect, shown: &Shown, scene: &mut GameFrame) {
    match scene.position.mode {
        // Nothing is in the way of someone who is looking back, or into the match.
        Mode::Paused if scene.is_in_the_past() => {}
        Mode::Paused if scene.open.debugging.is_open && scene.position.crash.is_none() => {}
        Mode::Paused if scene.open.coaching.shows_review && scene.position.has_ended => {}
        // The result waits until the screen has shown how it came about.
        Mode::Paused if scene.position.has_ended && shown.step.is_none() => {}
        Mode::LeadIn(left) => crate::paint_countdown(ui.painter(), stage, left.as_secs_f32()),
        Mode::Paused => {
            widgets::banner(ui, shown.banner_top, |ui| contents(ui, stage, shown, scene));
        }
        _ => {}
    }
}

fn contents(ui: &mut Ui, stage: Rect, shown: &Shown, scene: &mut GameFrame) {
    let heading = |ui: &mut Ui, text: &str| ui.label(RichText::new(text).font(theme::bold(TITLE)));
    if let Some(message) = scene.position.crash.clone() {
        ui.vertical(|ui| {
            ui.set_max_width(stage.width() * 0.6);
            ui.heading("The match broke off");
            ui.add(
                Label::new(
                    RichText::new(widgets::with_quotes(&message)).color(Palette::of(ui).alarm),
                )
                .wrap(),
            );
            note(ui, "The log has every move up to this.");
        });
        rematch(ui, scene);
    } else if let Some(outcome) = scene.position.outcome {
        for seat in outcome.winners.iter() {
            widgets::dot(ui, (scene.open.game.seat_colour)(seat), 22.0);
        }
        let about = scene.open.game.about();
        let verdict = shown.verdict.clone().unwrap_or_else(|| about.verdict(outcome));
        widgets::result(ui, &verdict, about, &scene.position);
        rematch(ui, scene);
        if ui.button("Watch again").clicked() {
            scene.control(Control::REPLAY);
        }
        if about.has_reviews() && named(ui.button("Review"), "Review the match").clicked() {
            scene.wish = Some(GameAction::Coach(CoachAction::ShowReview(None)));
        }
    } else {
        ui.add_space(PADDING);
        heading(ui, "Paused");
        ui.add_space(PADDING);
        if default_button(ui, scene, "Resume") {
            scene.wish = Some(GameAction::Resume);
        }
    }
}

fn rematch(ui: &mut Ui, scene: &mut GameFrame) {
    let name = if scene.open.players().len() == 1 { "Play again" } else { "Rematch" };
    if default_button(ui, scene, name) {
        scene.wish = Some(GameAction::Rematch { seed: random_seed() });
    }
}

fn default_button(ui: &mut Ui, scene: &GameFrame, name: &str) -> bool {
    let text = if scene.takes_enter() { widgets::with_enter(ui, name) } else { name.to_owned() };
    named(ui.add(widgets::primary(ui, &text)), name).clicked() || scene.enter_is_pressed(ui)
}
