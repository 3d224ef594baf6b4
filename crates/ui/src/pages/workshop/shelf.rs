//! The workshop's left side: the pieces or the language's words, narrowed by a search.

use egui::{Label, RichText, Role, ScrollArea, Sense, StrokeKind, Ui, WidgetInfo, vec2};
use turnback_core::folded;

use super::{WorkshopFrame, editor};
use crate::compact::{heading, input};
use crate::state::Sheet;
use crate::theme::{self, Palette, SMALL};
use crate::widgets::{named, note, segments, with_quotes};

const COLUMNS: usize = 2;

pub(super) fn show(ui: &mut Ui, desk: &mut WorkshopFrame) {
    ui.horizontal(|ui| {
        let lists = [(false, "Cards".to_owned()), (true, "Words".to_owned())];
        desk.focus.shows_words =
            segments(ui, "List", &desk.focus.shows_words, lists).unwrap_or(desk.focus.shows_words);
        input(ui, "Search", "Search", &mut desk.focus.search, 80);
    });
    let terms: Vec<_> = desk.focus.search.split_whitespace().map(folded).collect();
    let fits =
        |parts: &[&str]| terms.iter().all(|term| parts.iter().any(|it| folded(it).contains(term)));
    if desk.focus.shows_words { words(ui, desk, fits) } else { pieces(ui, desk, fits) }
}

fn pieces(ui: &mut Ui, desk: &mut WorkshopFrame, fits: impl Fn(&[&str]) -> bool) {
    let bench = desk.bench;
    let sets = [None].into_iter().chain((0..bench.library.len()).map(Some));
    let mut found = Vec::new();
    for set in sets {
        let origin = set.map_or("mine", |set| &bench.library[set].0);
        let fitting = bench
            .pieces_of(set)
            .iter()
            .zip(0..)
            .filter(|(it, _)| fits(&[origin, it.sort(), it.source().0]));
        found.extend(fitting.map(|(piece, place)| (piece, (set, place))));
    }
    // Those that are found by their names come first.
    found.sort_by_key(|(piece, _)| !fits(&[piece.name()]));
    note(ui, format!("{} found", found.len()));
    let width = ((ui.available_width() - 22.0) / COLUMNS as f32).floor();
    let size = vec2(width, (width * 1.4).round());
    let rows = found.len().div_ceil(COLUMNS);
    ScrollArea::vertical().id_salt("pieces").auto_shrink(false).show_rows(
        ui,
        size.y,
        rows,
        |ui, rows| {
            for row in found.chunks(COLUMNS).skip(rows.start).take(rows.len()) {
                ui.horizontal(|ui| {
                    for &(piece, place) in row {
                        let (rect, response) = ui.allocate_exact_size(size, Sense::click());
                        let is_chosen = desk.focus.piece == place;
                        let whose = if place.0.is_none() { "My " } else { "" };
                        response.widget_info(|| {
                            WidgetInfo::selected(
                                Role::Button,
                                true,
                                is_chosen,
                                format!("{whose}{}", piece.name()),
                            )
                        });
                        piece.paint(ui.painter(), rect.shrink2(vec2(3.0, 4.2)));
                        if is_chosen || response.has_focus() || response.hovered() {
                            let colour = if is_chosen {
                                Palette::of(ui).accent
                            } else {
                                Palette::of(ui).faint_ink
                            };
                            ui.painter().rect_stroke(rect, 10, (2.5, colour), StrokeKind::Inside);
                        }
                        if response.on_hover_cursor(egui::CursorIcon::PointingHand).clicked() {
                            desk.focus.piece = place;
                            if desk.focus.sheet != Sheet::Position {
                                desk.focus.sheet =
                                    if place.0.is_none() { Sheet::Set } else { Sheet::Definition };
                            }
                        }
                    }
                });
            }
        },
    );
}

fn words(ui: &mut Ui, desk: &WorkshopFrame, fits: impl Fn(&[&str]) -> bool) {
    ScrollArea::vertical().id_salt("words").auto_shrink(false).show(ui, |ui| {
        for section in desk.bench.workshop.words().split("### ") {
            let title = section.lines().next().unwrap_or_default();
            let rows = section.lines().filter_map(|line| {
                let mut cells = line.strip_prefix("| `")?.strip_suffix("` |")?.split(" | ");
                Some([
                    cells.next()?.trim_end_matches('`'),
                    cells.next()?,
                    cells.next()?.trim_start_matches('`'),
                ])
            });
            for (place, [word, meaning, example]) in
                rows.filter(|it| fits(&[title, it[0], it[1]])).enumerate()
            {
                if place == 0 {
                    heading(ui, title);
                    ui.separator();
                }
                ui.label(
                    RichText::new(word).font(theme::bold(SMALL)).color(Palette::of(ui).accent_ink),
                );
                ui.label(with_quotes(meaning));
                let code =
                    Label::new(editor::coloured(ui, example, None)).wrap().sense(Sense::click());
                if named(ui.add(code), example).on_hover_text("Click to copy.").clicked() {
                    ui.ctx().copy_text(example.to_owned());
                }
                ui.add_space(6.0);
            }
        }
    });
}
