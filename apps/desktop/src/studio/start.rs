//! The page on which a game is begun.

use egui::{Button, RichText, Ui};
use turnback_cards::SHIPPED;
use turnback_core::Files;
use turnback_storage::{DataFolder, Disk};
use turnback_ui::theme::GAP;
use turnback_ui::widgets::{self, card, in_words, is_entered, note, text_field};
use turnback_ui::{Entry, Outing};

use super::disk::{file_name, folder_for};
use super::state::{Action, Source, Start};

const MAX_TITLE_CHARS: usize = 40;

pub struct Form {
    data: DataFolder,
    shipped: Vec<String>,
    /// What was offered last, and what the user has chosen since.
    offered: Source,
    source: Source,
    title: String,
    path: String,
}

impl Form {
    pub fn new(data: &DataFolder) -> Self {
        let (offered, source, title, path) = Default::default();
        Self { data: data.clone(), shipped: Disk.list(SHIPPED), offered, source, title, path }
    }

    pub fn show(&mut self, ui: &mut Ui, start: &Start) -> Vec<Action> {
        if self.offered != start.source {
            self.offered = start.source.clone();
            self.source = start.source.clone();
        }
        let mut actions = Vec::new();
        widgets::page(ui, "start", |ui| {
            if widgets::title_with_back(ui, "New card game") {
                actions.push(Action::Leave(Outing::Home));
            }
            card(ui, |ui| actions.extend(self.new_game(ui)));
            if let Some(problem) = &start.problem {
                widgets::problem(ui, problem);
            }
            card(ui, |ui| actions.extend(self.old_game(ui)));
        });
        actions
    }

    fn new_game(&mut self, ui: &mut Ui) -> Option<Action> {
        ui.heading("Start from");
        ui.horizontal_wrapped(|ui| {
            let sheet = Some(self.offered.clone()).filter(|it| matches!(it, Source::Sheet(_)));
            let shipped =
                self.shipped.iter().map(|name| (Source::Shipped(name.clone()), in_words(name)));
            let own = sheet
                .map(|it| (it, "Your sheet".to_owned()))
                .into_iter()
                .chain([(Source::Nothing, "Almost nothing".to_owned())]);
            if let Some(source) =
                widgets::segments(ui, "Start from", &self.source, own.chain(shipped))
            {
                self.source = source;
            }
        });
        note(ui, match &self.source {
            Source::Nothing => "Four cards and a few lines of rules: play a card each turn, and the highest score wins.".to_owned(),
            Source::Shipped(name) => format!("A copy of {}, with all its cards and rules, that is yours to change.", in_words(name)),
            Source::Sheet(path) => format!("A few lines of rules, and a copy of {}. Go on editing the copy, in the game's folder.", path.display()),
        });
        ui.add_space(GAP / 2.0);
        ui.heading("Its name");
        let is_named = !file_name(&self.title).is_empty();
        let row = ui.horizontal(|ui| {
            let field = text_field(
                ui,
                "Its name",
                "such as Pirate Market",
                &mut self.title,
                MAX_TITLE_CHARS,
                190.0,
            );
            if self.title.is_empty()
                && ui.memory(|memory| memory.focused().is_none())
                && !ui.input(|it| it.key_pressed(egui::Key::Escape))
            {
                field.request_focus();
            }
            let button = ui.add_enabled(is_named, widgets::primary(ui, "Make the game"));
            button.on_disabled_hover_text("Give it a name first.").clicked()
                || is_named && is_entered(&field)
        });
        let folder = folder_for(if is_named { &self.title } else { "its name" }, &self.data);
        note(ui, format!("Its files will be in {}", folder.display()));
        row.inner.then(|| Action::Create {
            title: self.title.trim().to_owned(),
            source: self.source.clone(),
        })
    }

    fn old_game(&mut self, ui: &mut Ui) -> Option<Action> {
        ui.heading("Or open one that you have");
        ui.label(
            RichText::new("Drop its folder, or a spreadsheet of cards, on this window.").weak(),
        );
        let row = ui.horizontal(|ui| {
            let field =
                text_field(ui, "Folder", "or type the path of either", &mut self.path, 4096, 110.0);
            ui.add(Button::new("Open")).clicked() || is_entered(&field)
        });
        let path = self.path.trim().trim_matches('"');
        (row.inner && !path.is_empty()).then(|| Action::Enter(Entry::Open(path.into())))
    }
}
