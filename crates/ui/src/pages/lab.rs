//! Lab: one or two setups for bots to play, and charts that fill in as they do.

mod charts;

use std::sync::Arc;

use egui::{Align, CentralPanel, Frame, Layout, Panel, ProgressBar, RichText, ScrollArea, Ui};
use turnback_core::Projection;

use crate::compact::{heading, input, make_compact};
use crate::state::{AppAction, Design, Experiment, LabAction};
use crate::store::AppStore;
use crate::theme::{self, SMALL};
use crate::widgets::{self, named, note, segments};

const FORM_WIDTH: f32 = 300.0;
const GAMES: [(u64, &str); 4] =
    [(100, "100"), (1000, "1,000"), (10_000, "10,000"), (100_000, "100,000")];

pub(crate) struct LabPage(Projection<Option<Arc<Experiment>>, AppAction>);

impl LabPage {
    pub(crate) fn new(store: &AppStore) -> Self {
        Self(store.project(|state| state.experiment.clone(), |action| action))
    }

    pub(crate) fn show(&self, ui: &mut Ui) {
        let Some(experiment) = self.0.get() else { return };
        let mut design = experiment.design.clone();
        let mut wish = None;
        Panel::top("lab")
            .frame(widgets::bar_frame(ui))
            .show(ui, |ui| title(ui, &experiment, &mut wish));
        make_compact(ui);
        let pane = Frame::new().inner_margin(14);
        Panel::left("design").frame(pane).resizable(false).exact_size(FORM_WIDTH).show(ui, |ui| {
            ScrollArea::vertical()
                .auto_shrink(false)
                .show(ui, |ui| form(ui, &experiment, &mut design));
        });
        CentralPanel::default().frame(pane).show(ui, |ui| match (&experiment.problem, &experiment.results) {
            (Some(problem), _) => widgets::problem(ui, problem),
            (None, Some(results)) => {
                let area = ScrollArea::vertical().id_salt("charts").auto_shrink(false);
                let wanted = area.show(ui, |ui| charts::show(ui, &results.report)).inner;
                wish = wanted.map(|(arm, game)| AppAction::OpenSimulated(arm, game)).or(wish.take());
            }
            (None, None) if experiment.is_running => drop(ui.weak("Playing the first games…")),
            (None, None) => drop(ui.weak("Press Run, and bots play the setup on the left. Give a second under B, and both are played on the same deals.")),
        });
        super::ask(
            &self.0,
            (design != experiment.design).then_some(AppAction::Lab(LabAction::Edit(design))),
        );
        super::ask(&self.0, wish);
    }
}

fn title(ui: &mut Ui, experiment: &Experiment, wish: &mut Option<AppAction>) {
    ui.horizontal(|ui| {
        if named(ui.button("⬅ Back"), "Back").clicked()
            || widgets::is_unclaimed(ui, egui::Key::Escape)
        {
            *wish = Some(AppAction::Show(experiment.origin));
        }
        let choices = Vec::from_iter(experiment.design.options[0].clone());
        ui.heading(format!("{} lab", experiment.game.title_with(&choices)));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let (text, action) = if experiment.is_running {
                ("Stop", LabAction::Stop)
            } else {
                ("Run", LabAction::Run)
            };
            if ui.add_sized([96.0, 34.0], widgets::primary(ui, text)).clicked() {
                *wish = Some(AppAction::Lab(action));
            }
            if let Some(results) = experiment.results.as_ref().filter(|_| experiment.is_running) {
                let share = results.report.setups[0].games as f32 / results.report.planned as f32;
                ui.add(ProgressBar::new(share).desired_width(260.0).desired_height(10.0));
            }
        });
    });
}

fn form(ui: &mut Ui, experiment: &Experiment, design: &mut Design) {
    let about = experiment.game.about();
    ui.label(RichText::new("Games").font(theme::bold(SMALL + 1.0)));
    ui.horizontal(|ui| {
        design.games =
            segments(ui, "Games", &design.games, GAMES.map(|(it, text)| (it, text.to_owned())))
                .unwrap_or(design.games);
    });
    let pair = |ui: &mut Ui, label: &str, help: &str, usual: &str, values: &mut [String; 2]| {
        heading(ui, label);
        for (side, (value, hint)) in values.iter_mut().zip([usual, "the same"]).enumerate() {
            ui.horizontal(|ui| {
                charts::key(ui, side);
                input(ui, &format!("{label} in {}", ["A", "B"][side]), hint, value, 4000)
                    .on_hover_text(help);
            });
        }
    };
    pair(
        ui,
        "Bots",
        "One name for all seats, or one for each with commas between.",
        "the usual opponent",
        &mut design.bots,
    );
    note(ui, about.bots.iter().map(|bot| bot.name).collect::<Vec<_>>().join(", "));
    for spec in &about.options {
        let mut values =
            design.options.each_mut().map(|it| it.remove(spec.key).unwrap_or_default());
        pair(ui, spec.label, &format!("{}\n{}", spec.help, spec.kind), spec.default, &mut values);
        for (options, value) in
            design.options.iter_mut().zip(values).filter(|(_, it)| !it.is_empty())
        {
            options.insert(spec.key.to_owned(), value);
        }
    }
}
