//! How to play: the game's own words, and the keys as they are set.

use egui::{Id, Modal, RichText, ScrollArea, Ui};

use super::Scene;
use crate::Button;
use crate::keys::{Binding, PADS};
use crate::state::GameAction;
use crate::theme::{self, BODY, GAP, TITLE};
use crate::widgets;

pub(super) fn show(ui: &Ui, scene: &mut Scene) {
    let (game, window) = (&scene.open.game, ui.ctx().content_rect());
    let modal =
        Modal::new(Id::unique("help")).frame(widgets::card_frame(ui)).show(ui.ctx(), |ui| {
            ui.set_width((window.width() - 100.0).min(680.0));
            ui.label(
                RichText::new(format!("How to play {}", game.about().title))
                    .font(theme::bold(TITLE)),
            );
            let height = window.height() - 170.0;
            ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 1.0;
                let (keys, turning_back) = (keys(scene), turning_back(scene));
                for &(heading, text) in game.help.iter().chain(
                    [("Keys", &*keys), ("Turning back", &turning_back)]
                        .iter()
                        .skip(game.is_typed.into()),
                ) {
                    ui.label(RichText::new(heading).font(theme::bold(BODY)));
                    ui.weak(text);
                    ui.add_space(GAP);
                }
            });
            ui.add(widgets::primary(ui, "Close")).clicked()
        });
    if modal.inner || modal.should_close() {
        scene.wish = Some(GameAction::ShowHelp(false));
    }
}

fn keys(scene: &Scene) -> String {
    let humans = scene.open.humans().len();
    let pads = if scene.position.ticks_per_second.is_some() { humans.clamp(1, PADS) } else { 1 };
    let line = |pad| {
        let [up, left, down, right, action] =
            Button::ALL.map(|it| scene.keys.legend(Binding::Pad(pad, it)));
        let who = if pads > 1 { format!("Player {}: ", pad + 1) } else { String::new() };
        format!("{who}{up} {left} {down} {right} to move, {action} to {}.", scene.open.game.action)
    };
    (0..pads).map(line).collect::<Vec<_>>().join("\n")
}

fn turning_back(scene: &Scene) -> String {
    let [pause, back, forward, debugger] =
        [Binding::Pause, Binding::StepBack, Binding::StepForward, Binding::Debugger]
            .map(|it| scene.keys.legend(it));
    format!(
        "{pause} pauses. Drag the timeline to any moment, or step with {back} and {forward}. Then watch what \
         happened, or choose Play from here to try it another way. {debugger} opens the debugger."
    )
}
