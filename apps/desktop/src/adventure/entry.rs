//! The line to type in, with history and completion.

use egui::text::{CCursor, CCursorRange};
use egui::{Id, Key, Margin, Modifiers, TextEdit, Ui};
use turnback_adventure::{AdventureView, Sort};
use turnback_ui::theme::{Palette, regular};

#[derive(Default)]
pub struct CommandField {
    text: String,
    /// How many lines back the arrows have gone.
    back: usize,
}

/// The rest of the word that is being typed: of a verb at the start, and else of what is in sight.
fn completion(text: &str, view: &AdventureView) -> Option<String> {
    let command = text.rsplit(['.', ',']).next()?.trim_start().to_lowercase();
    let begun = command.rsplit(' ').next().filter(|begun| !begun.is_empty())?;
    let mut things: Vec<_> = view.things.iter().collect();
    things.sort_by_key(|thing| matches!(thing.sort, Sort::Scenery | Sort::Room));
    let nouns = things.iter().flat_map(|thing| &thing.tags).flat_map(|tag| tag.split(' '));
    let verbs = turnback_adventure::verbs()
        .map(|verb| -> &str { verb })
        .chain(view.verbs.iter().map(String::as_str));
    let mut words = verbs.filter(|_| begun == command).chain(nouns);
    words
        .find_map(|word| word.strip_prefix(begun).filter(|rest| !rest.is_empty()))
        .map(String::from)
}

impl CommandField {
    /// Gives a line when it is entered.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        view: &AdventureView,
        history: &[String],
        is_open: bool,
    ) -> Option<String> {
        let id = Id::unique("command");
        let has_focus = ui.memory(|memory| memory.has_focus(id));
        let pressed =
            |key| has_focus && ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        let before = self.text.clone();
        let back = self.back;
        if pressed(Key::Tab) {
            self.text += &completion(&self.text, view).map(|rest| rest + " ").unwrap_or_default();
        }
        self.back = (back + usize::from(pressed(Key::ArrowUp)))
            .saturating_sub(pressed(Key::ArrowDown).into())
            .min(history.len());
        if self.back != back {
            // A field that has only just got the focus has not yet kept the arrows for itself.
            ui.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
            self.text = history.get(history.len() - self.back).cloned().unwrap_or_default();
        }
        if let Some(mut state) = TextEdit::load_state(ui.ctx(), id).filter(|_| self.text != before)
        {
            state
                .cursor
                .set_char_range(Some(CCursorRange::one(CCursor::new(self.text.chars().count()))));
            state.store(ui.ctx(), id);
        }

        let hint = match (is_open, &view.ending) {
            (false, _) => "Paused",
            (_, Some(_)) => "Undo, restore or restart?",
            _ => "What do you do?",
        };
        ui.add_space(8.0);
        let field = TextEdit::singleline(&mut self.text)
            .id(id)
            .font(regular(16.0))
            .hint_text(hint)
            .char_limit(1000)
            .lock_focus(true);
        let field =
            field.return_key(None).margin(Margin::symmetric(12, 9)).desired_width(f32::INFINITY);
        let shown = ui.add_enabled_ui(is_open, |ui| field.show(ui)).inner;
        ui.ctx().accesskit_node_builder(id, |node| node.set_label("Command"));
        if let Some(rest) = completion(&self.text, view).filter(|_| has_focus) {
            let end = shown.galley_pos + egui::vec2(shown.galley.size().x, 0.0);
            ui.painter_at(shown.response.rect).text(
                end,
                egui::Align2::LEFT_TOP,
                rest,
                regular(16.0),
                Palette::of(ui).faint_ink.gamma_multiply(0.6),
            );
        }
        // It takes the keys whenever nothing else has them, but on a phone, whose keyboard would hide the story.
        if is_open
            && !turnback_ui::widgets::is_narrow(ui)
            && ui.memory(|memory| memory.focused().is_none())
            && !egui::Popup::is_any_open(ui.ctx())
        {
            shown.response.request_focus();
        }
        let is_entered = has_focus
            && ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter))
            && !self.text.trim().is_empty();
        is_entered.then(|| std::mem::take(self).text)
    }
}
