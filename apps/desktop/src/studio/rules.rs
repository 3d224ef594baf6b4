//! The tab of the rules: an editor, beside the words that it knows.

use egui::{CentralPanel, Label, Panel, ScrollArea, Ui};
use turnback_core::Problem;
use turnback_ui::compact::input;
use turnback_ui::craft::{self, Editor, Search};
use turnback_ui::theme::Palette;
use turnback_ui::widgets::note;

use super::state::Action;
use super::{Desk, KEYWORDS};

#[derive(Default)]
pub struct Focus {
    search: String,
    /// A line to scroll to.
    pub line: Option<usize>,
}

/// The lines of a file that some mistakes are at.
pub fn faulty_lines(mistakes: Option<&Problem>, path: &str) -> Vec<usize> {
    mistakes.into_iter().flat_map(Problem::each).filter_map(|it| it.line_in(path)).collect()
}

pub fn show(ui: &mut Ui, desk: &mut Desk, focus: &mut Focus) {
    let project = desk.project;
    let Some(reading) = &project.reading else { return };
    Panel::right("words").frame(craft::pane()).resizable(false).exact_size(290.0).show(ui, |ui| {
        input(ui, "Search the words", "Search the words", &mut focus.search, 80);
        note(ui, "The editor offers them as you type, or at Ctrl+Space.");
        let search = Search::new(&focus.search);
        let words: Vec<_> =
            reading.words.iter().filter(|it| search.finds(&[&it.text, &it.hint])).collect();
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
        ui.spacing_mut().item_spacing.y = 0.0;
        ScrollArea::vertical().id_salt("words").auto_shrink(false).show_rows(
            ui,
            38.0,
            words.len(),
            |ui, rows| {
                for word in &words[rows] {
                    ui.allocate_ui(egui::vec2(ui.available_width(), 38.0), |ui| {
                        ui.set_min_height(38.0);
                        ui.label(
                            egui::RichText::new(&word.text)
                                .monospace()
                                .color(Palette::of(ui).accent_ink),
                        );
                        ui.add(Label::new(egui::RichText::new(&word.hint).small().weak()));
                    });
                }
            },
        );
    });
    CentralPanel::default().frame(craft::pane()).show(ui, |ui| {
        let Some(rules) = project.text(&reading.rules) else {
            return drop(note(ui, "The rules will be here once the mistake below is mended."));
        };
        let mut faulty =
            faulty_lines(project.mistakes(), &format!("{}/{}", project.folder, reading.rules));
        faulty.sort_by_key(|&line| Some(line) != focus.line);
        let editor = Editor {
            name: "The rules",
            faulty_lines: &faulty,
            words: &reading.words,
            keywords: &KEYWORDS,
            ..Editor::default()
        };
        let edited = editor.show(ui, rules);
        desk.actions.extend(edited.text.map(|text| Action::EditText(reading.rules.clone(), text)));
    });
}
