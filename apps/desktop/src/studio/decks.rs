//! The tab of the decks: the cards to pick from, beside one list with its curve and a sample hand.

use std::collections::BTreeMap;
use std::path::Path;

use egui::{Align2, Button, CentralPanel, Panel, Rect, ScrollArea, Sense, Ui, pos2, vec2};
use turnback_cards::design::{Deck, DeckLimits, Design};
use turnback_cards::{FaceView, Thing};
use turnback_core::Problem;
use turnback_ui::compact::{self, heading, menu, prompt};
use turnback_ui::craft::{self, Editor, Exhibit};
use turnback_ui::theme::{self, Palette, SMALL};
use turnback_ui::widgets::{self, note, segments};

use super::Desk;
use super::cards::Finder;
use super::disk::file_name;
use super::rules::faulty_lines;
use super::state::Action;
use super::verdict::short;
use crate::cards::ASPECT;

const USUAL_HAND: usize = 5;
const MAX_SHOWN: usize = 10;
/// Dearer cards share the curve's last bar.
const LAST_BAR: i32 = 12;

#[derive(Default)]
pub struct Focus {
    finder: Finder,
    /// The list's path within the folder.
    file: String,
    new_name: String,
    shows_text: bool,
    shuffles: u64,
    /// A list as it was last read, and the project's serial then.
    read: Option<((String, u64), Deck)>,
}

impl Focus {
    pub fn choose(&mut self, file: &str) {
        file.clone_into(&mut self.file);
    }
}

pub fn stem(path: &str) -> String {
    Path::new(path).file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// A list that is open.
struct Open<'a> {
    design: &'a Design,
    limits: DeckLimits,
    file: &'a str,
    list: &'a str,
    deck: &'a Deck,
}

impl Open<'_> {
    fn count(&self, card: usize) -> u32 {
        self.deck.counts.get(&card).copied().unwrap_or(0)
    }

    fn has_room_for(&self, card: usize) -> bool {
        self.limits.most_of_a_name.is_none_or(|most| self.count(card) < most)
    }

    fn with(&self, card: usize, count: u32) -> Action {
        Action::EditText(self.file.to_owned(), self.design.deck_with(self.list, card, count))
    }
}

pub fn show(ui: &mut Ui, desk: &mut Desk, focus: &mut Focus) {
    let project = desk.project;
    let Some((design, limits)) =
        project.design.as_deref().and_then(|it| Some((it, it.deck_limits()?)))
    else {
        craft::pane().show(ui, |ui| {
            ui.label("In this game all share the cards, and a card's copies say how many there are.");
            note(ui, "To have each player bring a deck, add a line such as this to the rules, and begin with “move my decklist to my deck”:");
            ui.code("decks of 30 cards, at most 2 of a name");
        });
        return;
    };
    let files = project.names_in("decks");
    if !files.contains(&&*focus.file) {
        focus.choose(files.first().unwrap_or(&"decks/first.txt"));
    }
    let file = focus.file.clone();
    let list = project.text(&file).unwrap_or_default();
    let key = (list.to_owned(), project.reading.as_ref().map_or(0, |reading| reading.serial));
    let hand =
        project.reading.as_ref().and_then(|reading| reading.opening_hand).unwrap_or(USUAL_HAND);
    let read = focus.read.take().filter(|read| read.0 == key);
    let read = read.unwrap_or_else(|| (key, design.deck(&file, list)));
    let open = Open { design, limits, file: &file, list, deck: &read.1 };
    Panel::right("deck").frame(craft::pane()).resizable(false).exact_size(320.0).show(ui, |ui| {
        chooser(ui, desk, &files, focus);
        side(ui, desk, &open, focus);
    });
    Panel::bottom("hand")
        .frame(craft::pane())
        .resizable(false)
        .show(ui, |ui| sample(ui, desk, &open, hand, &mut focus.shuffles));
    CentralPanel::default().frame(craft::pane()).show(ui, |ui| {
        let found = focus.finder.show(ui, design, |ui| drop(note(ui, "Click a card to add it.")));
        let pressed = craft::gallery(ui, &found, 98.0, |&card, painter, rect| {
            desk.paint(painter, rect, &design.faces()[card]);
            let mark =
                Some(open.count(card)).filter(|&count| count > 0).map(|count| format!("×{count}"));
            Exhibit { name: design.faces()[card].name.to_string(), mark, ..Exhibit::default() }
        });
        desk.actions.extend(
            pressed
                .filter(|&&it| open.has_room_for(it))
                .map(|&it| open.with(it, open.count(it) + 1)),
        );
    });
    focus.read = Some(read);
}

fn chooser(ui: &mut Ui, desk: &mut Desk, files: &[&str], focus: &mut Focus) {
    ui.horizontal(|ui| {
        let mut names: Vec<_> = files.iter().map(|&file| (file.to_owned(), stem(file))).collect();
        names.extend(names.is_empty().then(|| (focus.file.clone(), stem(&focus.file))));
        menu(ui, "Deck", &mut focus.file, names);
        if prompt(ui, ["New deck", "a new deck's name", "Add"], &mut focus.new_name) {
            let file = format!("decks/{}.txt", file_name(&std::mem::take(&mut focus.new_name)));
            if !files.contains(&&*file) && !file.ends_with("/.txt") {
                desk.ask(Action::EditText(file.clone(), String::new()));
            }
            focus.choose(&file);
        }
    });
}

fn side(ui: &mut Ui, desk: &mut Desk, open: &Open, focus: &mut Focus) {
    let palette = Palette::of(ui);
    let (least, most) = open.limits.sizes.clone().into_inner();
    let sizes = if least == most { least.to_string() } else { format!("{least} to {most}") };
    let each = open
        .limits
        .most_of_a_name
        .map(|most| format!(", at most {most} of a name"))
        .unwrap_or_default();
    let (sign, colour) =
        if open.deck.mistakes.is_none() { ("✔", palette.ink) } else { ("⚠", palette.alarm) };
    ui.colored_label(colour, format!("{sign} {} of {sizes} cards{each}", open.deck.size()));
    if let Some(mistakes) = &open.deck.mistakes {
        let about_a_line = mistakes.each().find(|it| !it.cause().starts_with("this deck has"));
        if let Some(it) = about_a_line {
            widgets::problem(ui, &Problem::new(it.cause(), short(it.remedy())));
        }
        note(ui, "It is kept, and goes into the game once it is legal.");
    }
    curve(ui, open);
    ui.horizontal(|ui| {
        let views = [(false, "List".to_owned()), (true, "Text".to_owned())];
        focus.shows_text =
            segments(ui, "Deck as", &focus.shows_text, views).unwrap_or(focus.shows_text);
        if ui.button("Copy as text").clicked() {
            ui.ctx().copy_text(open.list.to_owned());
        }
    });
    if focus.shows_text {
        let faulty = faulty_lines(
            open.deck.mistakes.as_ref().filter(|it| !it.cause().starts_with("this deck has")),
            open.file,
        );
        let word =
            |face: &FaceView| craft::Word { text: face.name.to_string(), hint: String::new() };
        let words: Vec<_> = open.design.faces().iter().map(word).collect();
        let hint = "Type or paste a list:\n2 Captain\n2x Wolf";
        let editor = Editor {
            name: "The deck list",
            hint,
            faulty_lines: &faulty,
            words: &words,
            ..Editor::default()
        };
        desk.actions.extend(
            editor.show(ui, open.list).text.map(|it| Action::EditText(open.file.to_owned(), it)),
        );
    } else {
        ScrollArea::vertical()
            .id_salt("list")
            .auto_shrink(false)
            .show(ui, |ui| rows(ui, desk, open));
    }
}

/// The column that the curve is of, which is a cost if there is one.
fn cost_column(design: &Design) -> Option<&str> {
    let figures = design.faces().iter().flat_map(|face| &face.figures);
    let mut numbers =
        figures.filter(|it| matches!(it.value[..], [Thing::Number(_)])).map(|it| &*it.name);
    numbers.clone().find(|name| name.to_lowercase().contains("cost")).or(numbers.next())
}

fn cost_of(face: &FaceView, column: Option<&str>) -> i32 {
    match face.figures.iter().find(|it| Some(&*it.name) == column).map(|it| &it.value[..]) {
        Some(&[Thing::Number(cost)]) => cost,
        _ => 0,
    }
}

fn curve(ui: &mut Ui, open: &Open) {
    let Some(column) = cost_column(open.design) else { return };
    let bar_of = |face| cost_of(face, Some(column)).clamp(0, LAST_BAR);
    let faces = open.design.faces();
    let mut bars: BTreeMap<i32, u64> = faces.iter().map(|face| (bar_of(face), 0)).collect();
    let mut total = 0.0;
    for (&card, &count) in &open.deck.counts {
        *bars.entry(bar_of(&faces[card])).or_default() += u64::from(count);
        total += f64::from(cost_of(&faces[card], Some(column))) * f64::from(count);
    }
    heading(
        ui,
        &format!("Cards by {column}, {:.1} on average", total / open.deck.size().max(1) as f64),
    );
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 84.0), Sense::hover());
    let palette = Palette::of(ui);
    let tallest = bars.values().copied().max().unwrap_or(0).max(1) as f32;
    let step = rect.width() / bars.len() as f32;
    for (place, (cost, count)) in bars.into_iter().enumerate() {
        let foot = pos2(rect.left() + step * (place as f32 + 0.5), rect.bottom() - 17.0);
        let bar = Align2::CENTER_BOTTOM
            .anchor_size(foot, vec2(step - 5.0, (50.0 * count as f32 / tallest).max(1.0)));
        let label = if cost == LAST_BAR { format!("{cost}+") } else { cost.to_string() };
        ui.painter().rect_filled(bar, 3, if count > 0 { palette.accent } else { palette.line });
        ui.painter().text(
            foot + vec2(0.0, 1.0),
            Align2::CENTER_TOP,
            label,
            theme::regular(SMALL - 1.0),
            palette.faint_ink,
        );
        if count > 0 {
            ui.painter().text(
                bar.center_top(),
                Align2::CENTER_BOTTOM,
                count,
                theme::bold(SMALL - 1.0),
                palette.ink,
            );
        }
    }
}

fn rows(ui: &mut Ui, desk: &mut Desk, open: &Open) {
    let faces = open.design.faces();
    let column = cost_column(open.design);
    let mut cards: Vec<_> = open.deck.counts.iter().map(|(&card, &count)| (card, count)).collect();
    cards.sort_by_key(|&(card, _)| cost_of(&faces[card], column));
    ui.spacing_mut().item_spacing.y = 2.0;
    for (card, count) in cards {
        let name = &faces[card].name;
        ui.horizontal(|ui| {
            if compact::button(ui, true, "−", &format!("One {name} fewer")) {
                desk.ask(open.with(card, count.saturating_sub(1)));
            }
            if compact::button(ui, open.has_room_for(card), "+", &format!("One more {name}")) {
                desk.ask(open.with(card, count.saturating_add(1)));
            }
            ui.label(format!("{count} {name}"));
            column.map(|column| {
                note(ui, format!("{column} {}", cost_of(&faces[card], Some(column))))
            });
        });
    }
}

fn sample(ui: &mut Ui, desk: &Desk, open: &Open, size: usize, shuffles: &mut u64) {
    ui.horizontal(|ui| {
        ui.vertical(|ui| {
            ui.set_width(120.0);
            heading(ui, "A sample hand");
            *shuffles += u64::from(ui.add(Button::new("🎲 Draw another")).clicked());
        });
        let hand = open.deck.sample(size.min(MAX_SHOWN), *shuffles);
        let (room, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), 124.0), Sense::hover());
        let names = || {
            hand.iter().map(|&card| &*open.design.faces()[card].name).collect::<Vec<_>>().join(", ")
        };
        response.widget_info(|| {
            egui::WidgetInfo::labeled(egui::Role::Label, true, format!("Sample hand: {}", names()))
        });
        let card = vec2(ASPECT, 1.0) * room.height();
        let step = (card.x + 5.0).min((room.width() - card.x) / (hand.len().max(2) - 1) as f32);
        for (place, &face) in hand.iter().enumerate() {
            let rect = Rect::from_min_size(room.min + vec2(step * place as f32, 0.0), card);
            desk.paint(ui.painter(), rect, &open.design.faces()[face]);
        }
    });
}
