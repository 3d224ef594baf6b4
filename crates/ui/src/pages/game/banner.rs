//! What floats over the game when it is not simply being played: the lead-in, a pause, a death, the result.

use egui::{Label, Rect, RichText, Ui};
use turnback_core::{Control, Mode};
use turnback_runtime::random_seed;

use super::marks::Mark;
use super::{GameFrame, rewind};
use crate::reflex::Reflex;
use crate::stage::Shown;
use crate::state::{CoachAction, GameAction};
use crate::theme::{self, BODY, PADDING, Palette, TITLE};
use crate::widgets::{self, named, note};

#[derive(Default)]
pub(super) struct Banner {
    /// The result comes up under clicks and keys that were meant for the game.
    reflex: Reflex<bool>,
}

impl Banner {
    pub(super) fn show(
        &mut self,
        ui: &Ui,
        stage: Rect,
        shown: &Shown,
        death: Option<&Mark>,
        scene: &mut GameFrame,
    ) {
        let is_stray = self.reflex.is_stray(ui, shown.finale.is_some()) && shown.finale.is_some();
        self.reflex.note_shown(ui);
        match scene.position.mode {
            // Nothing is in the way of someone who is looking back, or into the match.
            Mode::Paused if scene.is_in_the_past() => {}
            Mode::Paused if scene.open.debugging.is_open && scene.position.crash.is_none() => {}
            Mode::Paused if scene.open.shows_review() && scene.position.has_ended => {}
            // The result waits until the screen has shown how it came about.
            Mode::Paused if scene.position.has_ended && shown.step.is_none() => {}
            Mode::LeadIn(left) => crate::paint_countdown(ui.painter(), stage, left.as_secs_f32()),
            Mode::Paused => {
                let earlier = scene.wish.take();
                let row = |ui: &mut Ui| contents(ui, stage, shown, death, scene);
                let banner = widgets::banner(ui, shown.banner_top, row);
                shown.finale.iter().for_each(|finale| finale.show_card(ui, stage, banner));
                scene.wish = scene.wish.take().filter(|_| !is_stray).or(earlier);
            }
            Mode::Live if let Some(death) = death => {
                widgets::banner(ui, shown.banner_top, |ui| {
                    ui.label(RichText::new(&death.words).font(theme::bold(BODY)));
                    rewind::offer_to_go_back(ui, death.step, scene);
                });
            }
            _ => {}
        }
    }
}

fn contents(ui: &mut Ui, stage: Rect, shown: &Shown, death: Option<&Mark>, scene: &mut GameFrame) {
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
        let verdict =
            shown.finale.as_ref().map_or_else(|| about.verdict(outcome), |it| it.verdict.clone());
        let is_a_defeat = !(scene.open.humans() - outcome.winners).is_empty();
        let cause = death.filter(|_| is_a_defeat).map(|death| death.words.clone());
        let has_figures = shown.finale.as_ref().is_some_and(|finale| finale.has_figures());
        let scores = scene
            .position
            .scores
            .as_ref()
            .filter(|_| !has_figures)
            .map(|scores| about.score_line(scores));
        widgets::result(ui, &verdict, cause.or(scores));
        if is_a_defeat {
            rewind::offer_to_go_back(ui, death.map_or(scene.position.step, |it| it.step), scene);
        }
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
