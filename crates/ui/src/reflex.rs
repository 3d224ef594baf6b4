//! Keeps a question from taking a click or a key that was aimed at the one before.

use egui::{Event, InputState, Ui};
use turnback_core::Prompt;

/// Nobody sees something new, and presses it, sooner than this.
const REACTION_SECONDS: f64 = 0.35;

/// Tells the presses that came too soon after a question to be answers to it.
pub(crate) struct Reflex<Question = Vec<Option<Prompt>>> {
    question: Option<Question>,
    /// When the question could first be seen.
    shown_at: Option<f64>,
    /// When the pointer last went down. A click counts from then, however long it is held.
    aimed_at: f64,
}

impl<Question> Default for Reflex<Question> {
    fn default() -> Self {
        Self { question: None, shown_at: None, aimed_at: 0.0 }
    }
}

impl<Question: PartialEq> Reflex<Question> {
    /// Whether this frame has a press that is not meant for the question. A typed line always is.
    pub(crate) fn is_stray(&mut self, ui: &Ui, question: Question) -> bool {
        if self.question.as_ref() != Some(&question) {
            self.question = Some(question);
            self.shown_at = None;
        }
        let is_typing = ui.ctx().text_edit_focused();
        let aimed_at = ui.input(|input| self.aimed_at(input, is_typing));
        aimed_at.is_some_and(|at| self.shown_at.is_none_or(|shown| at < shown + REACTION_SECONDS))
    }

    /// The question is in sight.
    pub(crate) fn note_shown(&mut self, ui: &Ui) {
        self.shown_at.get_or_insert(ui.input(|input| input.time));
    }

    fn aimed_at(&mut self, input: &InputState, is_typing: bool) -> Option<f64> {
        if input.pointer.any_pressed() {
            self.aimed_at = input.time;
        }
        if input.pointer.any_pressed() || input.pointer.any_released() {
            return Some(self.aimed_at);
        }
        // A key that repeats went down long ago.
        let pressed_at = |event: &Event| match event {
            Event::Key { pressed: true, repeat: true, .. } => Some(f64::MIN),
            Event::Key { pressed: true, .. } => Some(input.time),
            _ => None,
        };
        input.events.iter().filter_map(pressed_at).reduce(f64::max).filter(|_| !is_typing)
    }
}
