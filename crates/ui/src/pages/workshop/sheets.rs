//! The workshop's right side: a definition to read, the user's set, or a position.

use egui::{Button, Frame, Panel, ScrollArea, Sense, Ui, vec2};

use super::WorkshopFrame;
use crate::craft::{self, Edited, Editor};
use crate::state::{AppAction, BenchAction, Chore, Sheet};
use crate::widgets::{self, note, segments};

pub(super) fn show(ui: &mut Ui, desk: &mut WorkshopFrame) {
    ui.horizontal(|ui| {
        let sheets = [
            (Sheet::Definition, "Definition"),
            (Sheet::Set, "My set"),
            (Sheet::Position, "Position"),
        ];
        let chosen = segments(
            ui,
            "Sheet",
            &desk.focus.sheet,
            sheets.map(|(it, name)| (it, name.to_owned())),
        );
        desk.focus.sheet = chosen.unwrap_or(desk.focus.sheet);
    });
    let frame = Frame::new().inner_margin(egui::Margin { top: 8, ..Default::default() });
    Panel::bottom("verdict")
        .frame(frame)
        .show_separator_line(false)
        .resizable(false)
        .show(ui, |ui| verdict(ui, desk));
    match desk.focus.sheet {
        Sheet::Definition => definition(ui, desk),
        Sheet::Set => set(ui, desk),
        Sheet::Position => position(ui, desk),
    }
}

fn verdict(ui: &mut Ui, desk: &mut WorkshopFrame) {
    let bench = desk.bench;
    let of_position = bench.position.as_ref().and_then(|it| it.as_ref().err());
    let problem =
        bench.problem.as_ref().or(of_position.filter(|_| desk.focus.sheet == Sheet::Position));
    if let Some(news) =
        bench.news.as_ref().filter(|it| it.as_ref().err() != problem || problem.is_none())
    {
        widgets::news(ui, news);
    }
    match problem {
        Some(problem) => widgets::problem(ui, problem),
        None if desk.focus.sheet == Sheet::Set => drop(note(ui, "✔ The set loads.")),
        None => {}
    }
    for piece in bench.own.iter().filter(|piece| bench.has_stale_text(&***piece)).take(3) {
        craft::stale_text(ui, piece.name());
    }
    if bench.file.rival.is_some() {
        match craft::conflict(ui, "The file") {
            Some(true) => desk.ask(BenchAction::Ask(Chore::Save)),
            Some(false) => desk.ask(BenchAction::Revert),
            None => {}
        }
    } else if bench.is_edited()
        && desk.focus.sheet == Sheet::Set
        && ui.button("Go back to the saved version").clicked()
    {
        desk.ask(BenchAction::Revert);
    }
}

fn definition(ui: &mut Ui, desk: &WorkshopFrame) {
    let Some(piece) = desk.bench.chosen() else { return };
    craft::frame(ui).show(ui, |ui| {
        ScrollArea::vertical().id_salt("definition").auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().interact_size.y = 0.0;
            for line in piece.source().0.lines() {
                ui.horizontal(|ui| {
                    ui.add_space(4.0 * (line.len() - line.trim_start().len()) as f32);
                    ui.add(
                        egui::Label::new(craft::coloured(ui, line.trim_start(), &[], &[]))
                            .wrap()
                            .selectable(true),
                    );
                });
            }
        });
    });
}

fn set(ui: &mut Ui, desk: &mut WorkshopFrame) {
    let bench = desk.bench;
    let chosen = bench.chosen().filter(|_| bench.focus.piece.0.is_none());
    let faulty_line = bench.problem.as_ref().and_then(|it| it.line_in(&bench.file_name()));
    let editor = Editor {
        name: "Your set",
        faulty_lines: faulty_line.as_slice(),
        shown: chosen.map(|piece| (bench.focus.piece.1, piece.source().1.start)),
        words: &bench.words,
        ..Editor::default()
    };
    let Edited { text: edited, cursor } = editor.show(ui, &bench.text);
    // The card beside the editor is the one that is being typed.
    if let Some(place) =
        cursor.and_then(|at| bench.own.iter().position(|it| it.source().1.contains(&at)))
    {
        desk.focus.piece = (None, place);
    }
    desk.wishes.extend(edited.map(|text| AppAction::Bench(BenchAction::Edit(text))));
}

fn position(ui: &mut Ui, desk: &mut WorkshopFrame) {
    let bench = desk.bench;
    if let Some(piece) = bench.chosen() {
        ui.horizontal_wrapped(|ui| {
            ui.label(format!("Put {} in:", piece.name()));
            for (place, scenario) in piece.placements(&bench.scenario) {
                if ui.button(place).clicked() {
                    desk.ask(BenchAction::EditScenario(scenario));
                }
            }
        });
    }
    let frame = Frame::new().inner_margin(egui::Margin { top: 8, ..Default::default() });
    let height = (ui.available_height() * 0.5).round();
    Panel::bottom("table")
        .frame(frame)
        .show_separator_line(false)
        .resizable(false)
        .exact_size(height)
        .show(ui, |ui| {
            ui.horizontal_top(|ui| {
                let size = vec2(
                    (ui.available_width() - 150.0).min(ui.available_height() * 1.3),
                    ui.available_height(),
                );
                let (rect, _) = ui.allocate_exact_size(size, Sense::hover());
                let timeline = bench.position.as_ref().and_then(|it| it.as_ref().ok());
                if let Some(timeline) = timeline {
                    bench.game.paint_still(&ui.painter_at(rect), rect, timeline, 0);
                }
                ui.vertical_centered_justified(|ui| {
                    ui.add_enabled_ui(timeline.is_some(), |ui| {
                        let size = vec2(140.0, 32.0);
                        desk.chore(
                            ui,
                            widgets::primary(ui, "Play from here").min_size(size),
                            Chore::PlayPosition,
                        );
                        desk.chore(
                            ui,
                            Button::new("Save as a scenario").min_size(size),
                            Chore::SaveScenario,
                        );
                    });
                });
            });
        });
    let faulty_line = bench.position.as_ref().and_then(|it| it.as_ref().err()?.line_in("position"));
    let editor =
        Editor { name: "The position", faulty_lines: faulty_line.as_slice(), ..Editor::default() };
    let edited = editor.show(ui, &bench.scenario).text;
    desk.wishes.extend(edited.map(|text| AppAction::Bench(BenchAction::EditScenario(text))));
}
