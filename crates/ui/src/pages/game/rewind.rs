//! Rewinding as a move in a real-time game: the held key, and the way back from a death.

use egui::{Align2, Button, Color32, Rect, RichText, Sense, Ui, vec2};
use turnback_core::{Control, Mode, Ticks};

use super::GameFrame;
use super::marks::Mark;
use crate::keys::Binding;
use crate::state::GameAction;
use crate::theme::{self, Palette};
use crate::widgets::{self, named};

/// How far before a death "Back" goes.
const BACK_SECONDS: u32 = 3;
/// A player who lives again is offered that for so long.
const OFFER_SECONDS: u32 = 4;

#[derive(Default)]
pub(super) struct Rewinder {
    /// The game time at which the key went down, while it is held.
    held_since: Option<Ticks>,
    /// The step of a death and its game time, which takes a seek to find.
    death: Option<(usize, Ticks)>,
}

fn is_possible(scene: &GameFrame) -> bool {
    scene.position.ticks_per_second.is_some() && !scene.open.humans().is_empty()
}

/// For a mouse or a finger, what the key is for a keyboard.
pub(super) fn button(ui: &mut Ui, scene: &mut GameFrame) {
    if is_possible(scene) {
        let button = Button::new(RichText::new("⟲").size(theme::HEADING)).sense(Sense::drag());
        let button = named(ui.add_sized([40.0, 34.0], button), "Rewind");
        scene.is_rewind_held |= button.is_pointer_button_down_on();
        button.on_hover_text(format!("Hold to rewind ({})", scene.keys.legend(Binding::Rewind)));
    }
}

impl Rewinder {
    /// Runs time backwards while the key or the button is held, and plays on when it is let go.
    pub(super) fn follow(&mut self, ui: &Ui, stage: Rect, scene: &mut GameFrame) {
        let is_keyed = ui.input(|input| input.key_down(scene.keys.key(Binding::Rewind)))
            && !ui.ctx().text_edit_focused()
            && !scene.open.shows_help;
        let is_held = is_possible(scene) && (is_keyed || scene.is_rewind_held);
        match (self.held_since, is_held) {
            (None, true) if scene.position.step > 0 => {
                self.held_since = Some(scene.position.ticks);
                scene.control(Control::Replay { speed_percent: -150 });
            }
            (Some(since), true) => paint(ui, stage, since, scene),
            (Some(_), false) => {
                self.held_since = None;
                // A window that loses the focus lets go of its keys, and nobody is there to play.
                let is_there = ui.input(|input| input.focused);
                scene.wish = Some(if is_there {
                    GameAction::PlayOn
                } else {
                    GameAction::Control(Control::Pause)
                });
            }
            (None, _) => {}
        }
    }

    pub(super) fn is_held(&self) -> bool {
        self.held_since.is_some()
    }

    /// The death of a person that is news, or that they are still out for.
    pub(super) fn fresh_death<'a>(&mut self, scene: &GameFrame<'a>) -> Option<&'a Mark> {
        let position = &scene.position;
        let rate = position.ticks_per_second?;
        let (seat, mark) = scene.marks.last_death(scene.open.humans(), position.step)?;
        self.death.take_if(|(step, _)| *step != mark.step);
        let when = || (mark.step, ticks_at(scene, mark.step));
        let (_, Ticks(died)) = *self.death.get_or_insert_with(when);
        let is_news = position.ticks.0 < died + OFFER_SECONDS * rate;
        let is_out = position.mode == Mode::Live && !position.awaited.contains(seat);
        (is_news || is_out).then_some(mark)
    }
}

/// The button that plays on from a little before a step.
pub(super) fn offer_to_go_back(ui: &mut Ui, step: usize, scene: &mut GameFrame) {
    let Some(rate) = scene.position.ticks_per_second else { return };
    let name = format!("Back {BACK_SECONDS} s");
    let button = named(ui.add(widgets::primary(ui, &format!("⟲ {name}"))), &name);
    let hint = format!("Or hold {} for as long as you like.", scene.keys.legend(Binding::Rewind));
    if button.on_hover_text(hint).clicked() {
        let wanted = Ticks(ticks_at(scene, step).0.saturating_sub(BACK_SECONDS * rate));
        let (mut early, mut late) = (0, step);
        while early < late {
            let middle = early.midpoint(late);
            if ticks_at(scene, middle) < wanted { early = middle + 1 } else { late = middle }
        }
        scene.wish = Some(GameAction::Undo(early));
    }
}

fn ticks_at(scene: &GameFrame, step: usize) -> Ticks {
    scene.open.timeline().at_step(step).position().ticks
}

/// A tint over the game, and how far back it has gone.
fn paint(ui: &Ui, stage: Rect, Ticks(since): Ticks, scene: &GameFrame) {
    let palette = Palette::of(ui);
    let rate = scene.position.ticks_per_second.unwrap_or(1);
    let seconds = since.saturating_sub(scene.position.ticks.0) as f32 / rate as f32;
    let painter = ui.painter();
    let tint = Color32::from_rgba_unmultiplied(90, 120, 220, 46);
    painter.rect(stage, theme::ROUNDING, tint, (3.0, palette.accent), egui::StrokeKind::Inside);
    let pill = Rect::from_center_size(stage.center_top() + vec2(0.0, 36.0), vec2(150.0, 44.0));
    painter.rect_filled(pill, 22, palette.accent);
    let text = format!("⏪ {seconds:.1} s");
    painter.text(pill.center(), Align2::CENTER_CENTER, text, theme::bold(24.0), palette.on_accent);
}
