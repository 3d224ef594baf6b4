//! Workshop: every piece of the game's content, the one that is chosen, and the user's own set.

mod sheets;
mod shelf;

use std::sync::Arc;

use egui::containers::menu::{MenuButton, MenuConfig};
use egui::{Button, CentralPanel, Panel, Sense, Ui, vec2};
use turnback_core::Projection;

use crate::compact::{heading, make_compact, prompt};
use crate::craft::{self, Bar, Pressed};
use crate::state::{AppAction, AppState, Bench, BenchAction, Chore, Focus, Page, Sheet};
use crate::store::AppStore;
use crate::widgets::{self, in_words, named, note};

const SHELF_WIDTH: f32 = 262.0;
const STAND_WIDTH: f32 = 214.0;

pub(crate) struct WorkshopPage {
    /// The workshop, and whether a match of its game is open.
    projection: Projection<Option<(Arc<Bench>, bool)>, AppAction>,
    typed_name: String,
}

/// What the parts of the page draw from, and where they leave what the user asked for.
struct WorkshopFrame<'a> {
    bench: &'a Bench,
    focus: Focus,
    wishes: Vec<AppAction>,
}

impl WorkshopFrame<'_> {
    fn ask(&mut self, action: BenchAction) {
        self.wishes.push(AppAction::Bench(action));
    }

    /// A button for work that needs a set which loads.
    fn chore(&mut self, ui: &mut Ui, button: Button, chore: Chore) {
        let button = ui.add_enabled(self.bench.problem.is_none(), button);
        if button.on_disabled_hover_text("Mend the mistake in your set first.").clicked() {
            self.ask(BenchAction::Ask(chore));
        }
    }
}

impl WorkshopPage {
    pub(crate) fn new(store: &AppStore) -> Self {
        let view = |state: &AppState| {
            let bench = state.bench.clone()?;
            let has_match =
                state.open.as_ref().is_some_and(|it| it.game.about() == bench.game.about());
            Some((bench, has_match))
        };
        Self { projection: store.project(view, |action| action), typed_name: String::new() }
    }

    pub(crate) fn show(&mut self, ui: &mut Ui) {
        let Some((bench, has_match)) = self.projection.get() else { return };
        let mut desk =
            WorkshopFrame { bench: &bench, focus: bench.focus.clone(), wishes: Vec::new() };
        let pane = craft::pane();
        self.title(ui, &mut desk, has_match);
        let fixed = |panel: Panel, width| panel.frame(pane).resizable(false).exact_size(width);
        fixed(Panel::left("shelf"), SHELF_WIDTH).show(ui, |ui| shelf::show(ui, &mut desk));
        fixed(Panel::left("stand"), STAND_WIDTH).show(ui, |ui| stand(ui, &mut desk));
        CentralPanel::default().frame(pane).show(ui, |ui| sheets::show(ui, &mut desk));

        let look =
            (desk.focus != bench.focus).then_some(AppAction::Bench(BenchAction::Look(desk.focus)));
        for wish in look.into_iter().chain(desk.wishes) {
            self.projection.dispatch(wish).ok();
        }
    }

    fn title(&mut self, ui: &mut Ui, desk: &mut WorkshopFrame, has_match: bool) {
        let bench = desk.bench;
        let bar = Bar {
            title: &format!("{} workshop", bench.game.about().title),
            has_match,
            is_sound: bench.problem.is_none(),
            is_edited: bench.is_edited(),
        };
        let pressed = bar.show(ui, |ui| {
            let config =
                MenuConfig::new().close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside);
            let menu = MenuButton::new(format!("{} ⏷", bench.file_name())).config(config);
            named(menu.ui(ui, |ui| self.files(ui, desk)).0, "Choose the set's file");
        });
        desk.wishes.extend(pressed.map(|pressed| match pressed {
            Pressed::Home => AppAction::Show(Page::Home),
            Pressed::Match => AppAction::Show(Page::Game),
            Pressed::Lab => AppAction::Bench(BenchAction::Ask(Chore::Measure)),
            Pressed::Save => AppAction::Bench(BenchAction::Ask(Chore::Save)),
        }));
    }

    fn files(&mut self, ui: &mut Ui, desk: &mut WorkshopFrame) {
        make_compact(ui);
        ui.set_width(340.0);
        note(ui, desk.bench.file.path.display().to_string());
        let mut wanted = None;
        for path in desk.bench.file.neighbours.iter().filter(|&it| *it != desk.bench.file.path) {
            if ui.button(path.file_name().unwrap_or_default().to_string_lossy()).clicked() {
                wanted = Some(path.to_string_lossy().into_owned());
            }
        }
        if prompt(ui, ["Set's file", "a new name, or a path", "Open"], &mut self.typed_name) {
            wanted = Some(std::mem::take(&mut self.typed_name));
        }
        if let Some(name) = wanted {
            desk.ask(BenchAction::Ask(Chore::Open(name)));
            ui.close();
        }
    }
}

/// The chosen piece as a card, and what can be done with it.
fn stand(ui: &mut Ui, desk: &mut WorkshopFrame) {
    let bench = desk.bench;
    let width = ui.available_width();
    egui::ScrollArea::vertical().id_salt("stand").auto_shrink(false).show(ui, |ui| {
        let width = width.min(ui.available_width());
        if let Some(piece) = bench.chosen() {
            let (rect, _) = ui.allocate_exact_size(vec2(1.0, 1.4) * (width - 4.0), Sense::hover());
            piece.paint(ui.painter(), rect);
            let set = desk
                .focus
                .piece
                .0
                .map_or("your set".to_owned(), |it| in_words(&bench.library[it].0));
            ui.add_space(4.0);
            note(ui, format!("{}, from {set}", piece.sort()));
            ui.vertical_centered_justified(|ui| {
                desk.chore(
                    ui,
                    widgets::primary(ui, "Try it").min_size(vec2(0.0, 34.0)),
                    Chore::Try,
                );
                let copy = Button::new("Copy to my set").min_size(vec2(0.0, 30.0));
                if desk.focus.piece.0.is_some() && ui.add(copy).clicked() {
                    desk.ask(BenchAction::Copy);
                }
            });
        } else {
            ui.weak("Choose a card on the left.");
        }
        if desk.focus.sheet != Sheet::Definition {
            heading(ui, "Played with");
            for (((name, _), &(mut is_used)), set) in
                bench.library.iter().zip(&bench.is_used).zip(0..)
            {
                if ui
                    .add_enabled(set > 0, egui::Checkbox::new(&mut is_used, in_words(name)))
                    .changed()
                {
                    desk.ask(BenchAction::Use(set, is_used));
                }
            }
        }
    });
}
