//! The notice of an exported test, from which it is copied, opened and run.

use egui::{Frame, Id, Label, Modal, Ui};

use super::Desk;
use crate::compact::{button, make_compact};
use crate::craft::Editor;
use crate::state::{DebugAction, DebugJob, ExportedTest};
use crate::theme::Palette;
use crate::widgets::{self, note};

const MAX_MISMATCHES: usize = 3;

pub(super) fn show(ui: &mut Ui, desk: &mut Desk) {
    let Some(test) = &desk.open.debugging.test else { return };
    Frame::new().fill(Palette::of(ui).page).corner_radius(8).inner_margin(8).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.add(Label::new(format!("The test is in {}", test.place)).selectable(true));
        if test.is_open {
            return;
        }
        ui.horizontal(|ui| {
            if button(ui, true, "Open", "Open the test") {
                desk.ask(DebugAction::Test(Some(ExportedTest { is_open: true, ..test.clone() })));
            }
            copy_and_run(ui, desk, test);
            if button(ui, true, "Dismiss", "Dismiss the test") {
                desk.ask(DebugAction::Test(None));
            }
        });
        verdict(ui, test);
    });
    if test.is_open {
        page(ui, desk, test);
    }
}

fn copy_and_run(ui: &mut Ui, desk: &mut Desk, test: &ExportedTest) {
    if button(ui, true, "Copy", "Copy the test") {
        ui.ctx().copy_text(test.text.clone());
    }
    if test.is_a_scenario() && button(ui, true, "Run", "Save and run the test") {
        desk.ask(DebugAction::Ask(DebugJob::Run(test.clone())));
    }
}

fn verdict(ui: &mut Ui, test: &ExportedTest) {
    match &test.run {
        _ if !test.is_a_scenario() => {
            note(ui, "It is in Rust, so cargo runs it once it is in a crate.");
        }
        None => {}
        Some(Ok(mismatches)) if mismatches.is_empty() => drop(ui.label("✔ The test passes.")),
        Some(Ok(mismatches)) => {
            for it in mismatches.iter().take(MAX_MISMATCHES) {
                let words =
                    format!("✖ Line {} says “{}”. Instead: {}", it.line, it.expected, it.actual);
                ui.colored_label(Palette::of(ui).alarm, words);
            }
        }
        Some(Err(problem)) => widgets::problem(ui, problem),
    }
}

/// The test's text, in which to write what should have happened.
fn page(ui: &Ui, desk: &mut Desk, test: &ExportedTest) {
    let height = ui.ctx().content_rect().height();
    let modal =
        Modal::new(Id::unique("test")).frame(widgets::card_frame(ui)).show(ui.ctx(), |ui| {
            make_compact(ui);
            ui.set_width(widgets::modal_width(ui));
            ui.heading(test.path.file_name().unwrap_or_default().to_string_lossy());
            let faulty: Vec<_> = test.run.iter().flatten().flatten().map(|it| it.line).collect();
            let editor =
                Editor { name: "The exported test", faulty_lines: &faulty, ..Editor::default() };
            let size = egui::vec2(ui.available_width(), height * 0.6);
            let edited = ui.allocate_ui(size, |ui| editor.show(ui, &test.text)).inner;
            if let Some(text) = edited.text {
                desk.ask(DebugAction::Test(Some(ExportedTest { text, run: None, ..test.clone() })));
            }
            verdict(ui, test);
            let buttons = ui.horizontal(|ui| {
                copy_and_run(ui, desk, test);
                button(ui, true, "Close", "Save and close the test")
            });
            buttons.inner
        });
    if modal.inner || modal.should_close() {
        desk.ask(DebugAction::Test(Some(ExportedTest { is_open: false, ..test.clone() })));
        desk.ask(DebugAction::Ask(DebugJob::Run(test.clone())));
    }
}
