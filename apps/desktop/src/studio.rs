//! The studio, where a card game is made: its cards, rules, decks, scenarios and paper.
//!
//! It has a store of its own. `state` is the reducer, `worker` does what touches the disk, and the
//! rest is a file for each tab.

mod card_form;
mod cards;
mod decks;
mod disk;
mod paper;
mod reading;
mod rules;
mod sandbox;
mod scenarios;
mod start;
mod state;
mod verdict;
mod worker;

use std::sync::LazyLock;

use egui::{CentralPanel, Context, Painter, Panel, Rect, Ui};
use state::{Action, Project, State};
use tokio::runtime::Handle;
use tokio::task::JoinHandle;
use tokio_util::sync::CancellationToken;
use turnback_cards::FaceView;
use turnback_cards::design::WORDS;
use turnback_core::Store;
use turnback_rules::AnyMatch;
use turnback_runtime::{Plan, random_seed};
use turnback_storage::DataFolder;
use turnback_ui::craft::{self, Bar, Pressed};
use turnback_ui::widgets::{self, named, segments};
use turnback_ui::{Entry, Outing, Studio};

use crate::cards::paint_face;

static KEYWORDS: LazyLock<Vec<&str>> = LazyLock::new(|| WORDS.iter().map(|it| it.0).collect());

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Tab {
    #[default]
    Cards,
    Rules,
    Decks,
    Sandbox,
    Scenarios,
    Paper,
}

/// What the user is looking at. It is passing, and so is in no store.
#[derive(Default)]
struct Focus {
    folder: String,
    tab: Tab,
    cards: cards::Focus,
    rules: rules::Focus,
    decks: decks::Focus,
    sandbox: sandbox::Focus,
    scenarios: scenarios::Focus,
    paper: paper::Focus,
}

/// What the tabs draw from, and where they leave what the user asked for.
struct Desk<'a> {
    project: &'a Project,
    /// The open match, if it is of this game.
    open: Option<&'a AnyMatch>,
    actions: Vec<Action>,
    /// Another tab to turn to.
    turn_to: Option<Tab>,
}

impl Desk<'_> {
    fn ask(&mut self, action: Action) {
        self.actions.push(action);
    }

    fn paint(&self, painter: &Painter, rect: Rect, face: &FaceView) {
        paint_face(
            painter,
            rect,
            face,
            &[],
            Some(crate::cards::Gallery::Folder(&self.project.folder)),
        );
    }
}

struct CardStudio {
    store: Store<State>,
    start: start::Form,
    focus: Focus,
    stop: CancellationToken,
    worker: Option<(Handle, JoinHandle<()>)>,
}

pub fn start(ctx: &Context, data: &DataFolder) -> Box<dyn Studio> {
    let runtime = Handle::current();
    let (store, jobs) = Store::new(State::default());
    let stop = CancellationToken::new();
    let worker = worker::Worker::new(store.clone(), ctx.clone(), data.clone());
    let worker = Some((runtime.clone(), runtime.spawn(worker.run(jobs, stop.clone()))));
    Box::new(CardStudio {
        store,
        start: start::Form::new(data),
        focus: Focus::default(),
        stop,
        worker,
    })
}

impl Drop for CardStudio {
    fn drop(&mut self) {
        self.stop.cancel();
        if let Some((runtime, worker)) = self.worker.take() {
            runtime.block_on(worker).ok();
        }
    }
}

impl Studio for CardStudio {
    fn enter(&mut self, entry: &Entry) {
        self.store.dispatch(Action::Enter(entry.clone())).ok();
    }

    fn show(&mut self, ui: &mut Ui, open: Option<&AnyMatch>) -> Option<Outing> {
        let state = self.store.state();
        let actions = match (&state.start, &state.project) {
            (Some(start), _) => self.start.show(ui, start),
            (None, Some(project)) => self.show_project(ui, project, open),
            (None, None) => Vec::new(),
        };
        for action in actions {
            self.store.dispatch(action).ok();
            ui.ctx().request_repaint();
        }
        let outing = self.store.state().outing.clone()?;
        self.store.dispatch(Action::Left).ok();
        Some(outing)
    }
}

impl CardStudio {
    fn show_project(
        &mut self,
        ui: &mut Ui,
        project: &Project,
        open: Option<&AnyMatch>,
    ) -> Vec<Action> {
        if self.focus.folder != project.folder {
            self.focus = Focus { folder: project.folder.clone(), ..Focus::default() };
        }
        let focus = &mut self.focus;
        let is_of_it =
            |open: &&AnyMatch| open.terms().choices.iter().any(|it| it.1 == project.folder);
        let mut desk =
            Desk { project, open: open.filter(is_of_it), actions: Vec::new(), turn_to: None };
        bar(ui, &mut desk);
        Panel::top("tabs").frame(craft::pane().inner_margin(egui::Margin::symmetric(12, 6))).show(
            ui,
            |ui| {
                tabs(ui, &mut focus.tab, project);
            },
        );
        verdict::show(ui, &mut desk, focus);
        CentralPanel::default().frame(egui::Frame::new()).show(ui, |ui| match focus.tab {
            Tab::Cards => cards::show(ui, &mut desk, focus),
            Tab::Rules => rules::show(ui, &mut desk, &mut focus.rules),
            Tab::Decks => decks::show(ui, &mut desk, &mut focus.decks),
            Tab::Sandbox => sandbox::show(ui, &mut desk, &mut focus.sandbox),
            Tab::Scenarios => scenarios::show(ui, &mut desk, &mut focus.scenarios),
            Tab::Paper => paper::show(ui, &mut desk, &mut focus.paper),
        });
        focus.tab = desk.turn_to.unwrap_or(focus.tab);
        desk.actions
    }
}

fn bar(ui: &mut Ui, desk: &mut Desk) {
    let project = desk.project;
    let folder = || project.folder.clone();
    let is_sound = project.is_sound();
    let bar = Bar {
        title: &format!("{} studio", project.title()),
        has_match: desk.open.is_some(),
        is_sound,
        is_edited: project.has_something_to_save(),
    };
    let mut outing = None;
    let pressed = bar.show(ui, |ui| {
        let mut button = |text: &str, name: &str, hint: &str| {
            let button = named(ui.add_enabled(is_sound, egui::Button::new(text)), name);
            button.on_hover_text(hint).on_disabled_hover_text("Mend the mistakes first.").clicked()
        };
        if button("Set up…", "Set up", "Save, and choose the players and options, or host a game.")
        {
            outing = Some(Outing::Setup { folder: folder(), seed: random_seed() });
        }
        if button("⏵ Play", "Play", "Save, and start a new match against bots.") {
            let choices = vec![("game".to_owned(), folder())];
            outing = Some(Outing::Play(Plan { choices, ..Plan::default() }));
        }
    });
    desk.actions.extend(outing.map(|outing| Action::Save(Some(outing))));
    desk.actions.extend(pressed.map(|pressed| match pressed {
        Pressed::Home => Action::Leave(Outing::Home),
        Pressed::Match => Action::Save(Some(Outing::Match)),
        Pressed::Lab => Action::Save(Some(Outing::Lab(folder()))),
        Pressed::Save => Action::Save(None),
    }));
}

fn tabs(ui: &mut Ui, tab: &mut Tab, project: &Project) {
    ui.horizontal(|ui| {
        let names = [
            (Tab::Cards, "Cards"),
            (Tab::Rules, "Rules"),
            (Tab::Decks, "Decks"),
            (Tab::Sandbox, "Sandbox"),
            (Tab::Scenarios, "Scenarios"),
            (Tab::Paper, "Print"),
        ];
        *tab = segments(ui, "Tab", tab, names.map(|(tab, name)| (tab, name.to_owned()))).unwrap_or(*tab);
        ui.add_space(8.0);
        scenarios::tally(ui, project);
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            let hint = "Open the files in this folder with any spreadsheet or editor. Each save shows here at once.";
            if ui.button("Copy the path").on_hover_text(hint).clicked() {
                ui.ctx().copy_text(project.folder.clone());
            }
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
            widgets::note(ui, &project.folder);
        });
    });
}
