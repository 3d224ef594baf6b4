//! The strip at the foot of the studio: mistakes, conflicts, and what came of the last request.

use egui::{Label, Panel, RichText, ScrollArea, Sense, Ui};
use turnback_cards::design::CHANGES_FILE;
use turnback_core::Problem;
use turnback_core::words::listed;
use turnback_ui::craft;
use turnback_ui::theme::Palette;
use turnback_ui::widgets::{self, named, note, with_quotes};

use super::reading::within;
use super::state::Action;
use super::{Desk, Focus, Tab};

const MAX_HEIGHT: f32 = 96.0;

pub fn show(ui: &mut Ui, desk: &mut Desk, focus: &mut Focus) {
    let frame = widgets::bar_frame(ui).inner_margin(egui::Margin::symmetric(14, 5));
    Panel::bottom("verdict").frame(frame).resizable(false).show(ui, |ui| {
        let area = ScrollArea::vertical()
            .id_salt("verdict")
            .max_height(MAX_HEIGHT)
            .min_scrolled_height(MAX_HEIGHT);
        area.auto_shrink([false, true]).show(ui, |ui| contents(ui, desk, focus));
    });
}

fn contents(ui: &mut Ui, desk: &mut Desk, focus: &mut Focus) {
    let project = desk.project;
    let Some(reading) = &project.reading else { return drop(note(ui, "Reading the game…")) };
    if !reading.writes.conflicts.is_empty() {
        let what = listed(reading.writes.conflicts.iter().take(5), "and").to_string();
        desk.actions.extend(craft::conflict(ui, &what).map(Action::Settle));
    }
    if let Some(news) = &project.news {
        widgets::news(ui, news);
    }
    let warnings = project.design.as_ref().and_then(|design| design.warnings());
    for (problems, colour) in
        [(project.mistakes(), Palette::of(ui).alarm), (warnings, Palette::of(ui).accent_ink)]
    {
        for problem in problems.into_iter().flat_map(Problem::each) {
            let place = problem
                .place()
                .map(|it| format!("{}: ", within(&project.folder, it)))
                .unwrap_or_default();
            let text = with_quotes(&format!(
                "⚠\u{a0}{place}{}. {}",
                problem.cause(),
                short(problem.remedy())
            ));
            let line = ui.add(Label::new(RichText::new(&text).color(colour)).sense(Sense::click()));
            if named(line, &text).on_hover_text(with_quotes(problem.remedy())).clicked() {
                go_to(problem, desk, focus);
            }
        }
    }
    ui.horizontal_wrapped(|ui| {
        if project.is_sound() {
            let cards = project.design.as_ref().map_or(0, |design| design.faces().len());
            note(ui, format!("✔ The game loads, with {cards} different cards."));
        } else {
            note(ui, "Click a mistake to go to it. An open match goes on under the last version that loaded.");
        }
        if let Some(why) = &reading.writes.why_beside {
            note(ui, format!("Changes to cards will be saved in {CHANGES_FILE}, because {why}."));
        } else if !reading.changes.is_empty() {
            let cells = note(ui, format!("{CHANGES_FILE} lies over {} of the sheet's cells.", reading.changes.len()));
            cells.on_hover_text(reading.changes[..reading.changes.len().min(30)].join("\n"));
        }
        if !project.edits.is_empty() {
            ui.menu_button("Discard my edits…", |ui| {
                if ui.button("Yes, go back to the saved files").clicked() {
                    desk.ask(Action::Discard);
                }
            });
        }
    });
}

/// A guess is worth more than the long list after it.
pub fn short(remedy: &str) -> &str {
    remedy.split_once(" Choose from:").map_or(remedy, |(guess, _)| guess)
}

fn go_to(problem: &Problem, desk: &mut Desk, focus: &mut Focus) {
    let project = desk.project;
    let file = within(&project.folder, problem.place().unwrap_or_default())
        .split(':')
        .next()
        .unwrap_or_default();
    let card = project
        .design
        .as_ref()
        .and_then(|design| Some(&design.faces()[design.card_with(problem)?]));
    desk.turn_to = if let Some(card) = card {
        focus.cards.choose(&card.name);
        Some(Tab::Cards)
    } else if project.names_in("decks").contains(&file) {
        focus.decks.choose(file);
        Some(Tab::Decks)
    } else {
        focus.rules.line = problem.line_in(&format!("{}/{file}", project.folder));
        project.reading.as_ref().filter(|reading| reading.rules == file).map(|_| Tab::Rules)
    };
}
