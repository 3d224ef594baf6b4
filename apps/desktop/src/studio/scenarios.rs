//! The tab of the scenarios: each in red or green, beside the text of one.

use egui::{Button, CentralPanel, Color32, Panel, RichText, ScrollArea, Ui};
use turnback_core::{Mismatch, Problem};
use turnback_ui::craft::{self, Editor};
use turnback_ui::theme::Palette;
use turnback_ui::widgets::{self, named, note, with_quotes};

use super::decks::stem;
use super::rules::faulty_lines;
use super::state::{Action, Project};
use super::{Desk, Tab};

#[derive(Default)]
pub struct Focus {
    file: String,
}

fn green(ui: &Ui) -> Color32 {
    Palette::of(ui).ink.lerp_to_gamma(Color32::from_rgb(0x1f, 0xb8, 0x5a), 0.8)
}

fn passes(result: &Result<Vec<Mismatch>, Problem>) -> bool {
    result.as_ref().is_ok_and(Vec::is_empty)
}

/// How many pass, in a few words.
pub fn tally(ui: &mut Ui, project: &Project) {
    let all = project.results.len();
    match project.results.values().filter(|result| !passes(result)).count() {
        _ if all == 0 => {}
        0 => drop(ui.colored_label(green(ui), format!("✔ {all} of {all} scenarios pass"))),
        failed => drop(
            ui.colored_label(Palette::of(ui).alarm, format!("✖ {failed} of {all} scenarios fail")),
        ),
    }
}

pub fn mismatches(ui: &mut Ui, mismatches: &[Mismatch]) {
    for Mismatch { line, expected, actual, .. } in mismatches.iter().take(4) {
        let text = with_quotes(&format!("✖\u{a0}Line {line} says “{expected}”. Instead: {actual}"));
        ui.colored_label(Palette::of(ui).alarm, text);
    }
}

pub fn show(ui: &mut Ui, desk: &mut Desk, focus: &mut Focus) {
    let project = desk.project;
    let files = project.names_in("tests");
    let failing =
        files.iter().find(|&&file| project.results.get(file).is_some_and(|it| !passes(it)));
    let Some(&first) = failing.or(files.first()) else {
        craft::pane().show(ui, |ui| {
            ui.label("A scenario is a position, some moves, and what must then hold. All are run again at each change.");
            desk.turn_to = ui.button("Make one in the sandbox").clicked().then_some(Tab::Sandbox);
        });
        return;
    };
    if !files.contains(&&*focus.file) {
        first.clone_into(&mut focus.file);
    }
    Panel::left("scenarios").frame(craft::pane()).resizable(false).exact_size(260.0).show(
        ui,
        |ui| {
            ScrollArea::vertical().id_salt("scenarios").auto_shrink(false).show(ui, |ui| {
                for file in files {
                    entry(ui, project, file, focus);
                }
            });
        },
    );
    let script = project.text(&focus.file).unwrap_or_default();
    let result = project.results.get(&focus.file);
    Panel::bottom("result").frame(craft::pane()).resizable(false).show(ui, |ui| {
        match result {
            None => drop(note(ui, "It will be run once the game loads.")),
            Some(Ok(lines)) if lines.is_empty() => {
                drop(ui.colored_label(green(ui), "✔ Every line holds."));
            }
            Some(Ok(lines)) => mismatches(ui, lines),
            Some(Err(problem)) => widgets::problem(ui, problem),
        }
        if ui.button("Open it in the sandbox").clicked() {
            desk.ask(Action::EditScript(script.to_owned()));
            desk.turn_to = Some(Tab::Sandbox);
        }
    });
    CentralPanel::default().frame(craft::pane()).show(ui, |ui| {
        let faulty = match result {
            Some(Ok(lines)) => lines.iter().map(|mismatch| mismatch.line).collect(),
            other => faulty_lines(
                other.and_then(|it| it.as_ref().err()),
                &format!("{}/{}", project.folder, focus.file),
            ),
        };
        let words = project.reading.as_ref().map_or(&[][..], |reading| &reading.words);
        let editor = Editor {
            name: "The scenario",
            faulty_lines: &faulty,
            words,
            keywords: &["expect", "refuse"],
            ..Editor::default()
        };
        desk.actions.extend(
            editor.show(ui, script).text.map(|it| Action::EditText(focus.file.clone(), it)),
        );
    });
}

fn entry(ui: &mut Ui, project: &Project, file: &str, focus: &mut Focus) {
    let (sign, verdict, colour) = match project.results.get(file).map(passes) {
        Some(true) => ("✔", "passes", green(ui)),
        Some(false) => ("✖", "fails", Palette::of(ui).alarm),
        None => ("○", "has not run", Palette::of(ui).faint_ink),
    };
    let text = RichText::new(format!("{sign} {}", stem(file))).color(colour);
    let button = Button::new(text).frame_when_inactive(focus.file == file).truncate();
    if named(ui.add(button), &format!("{} {verdict}", stem(file))).clicked() {
        file.clone_into(&mut focus.file);
    }
}
