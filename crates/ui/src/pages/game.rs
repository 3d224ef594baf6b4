//! Game: the game's own screen, with a bar above it and the timeline below.

mod banner;
mod help;
mod transport;

use std::sync::Arc;

use egui::{Align, CentralPanel, Frame, Key, Layout, Panel, RichText, Ui};
use turnback_ai::HUMAN;
use turnback_core::{Control, Mode, Position, Projection, Store, catch_panic};

use crate::Entry;
use crate::keys::{Binding, KeyMap, fresh_presses};
use crate::settings::Settings;
use crate::stage::{AnyStage, Shown};
use crate::state::{AppAction, AppState, GameAction, MatchId, OpenMatch};
use crate::theme::{self, BODY, Palette};
use crate::widgets::{self, named, note};

pub(crate) struct GamePage {
    projection: Projection<Option<(OpenMatch, Arc<Settings>)>, GameAction>,
    /// Only for making the projections of each new match's seats.
    store: Store<AppState>,
    stage: Option<(MatchId, Box<dyn AnyStage>)>,
    /// The step that the game's screen panicked on, which is not drawn again.
    undrawable: Option<(MatchId, usize)>,
    had_focus: bool,
}

/// What the parts of the page draw from, and where they leave what the user asked for.
struct Scene<'a> {
    open: &'a OpenMatch,
    position: Position,
    keys: &'a KeyMap,
    wish: Option<GameAction>,
}

impl Scene<'_> {
    fn is_in_the_past(&self) -> bool {
        self.position.step < self.position.last_step
    }

    /// Whether people are playing against the clock right now.
    fn is_hectic(&self) -> bool {
        self.open.is_in_play()
            && self.position.ticks_per_second.is_some()
            && self.open.players.contains(&HUMAN)
    }

    /// Enter does the obvious thing, unless it is a player's key, which may be being hammered as
    /// the match ends.
    fn takes_enter(&self) -> bool {
        self.keys.binding(Key::Enter).is_none()
    }

    fn enter_is_pressed(&self, ui: &Ui) -> bool {
        self.takes_enter() && !self.open.shows_help && widgets::is_unclaimed(ui, Key::Enter)
    }

    fn control(&mut self, control: Control) {
        self.wish = Some(GameAction::Control(control));
    }
}

impl GamePage {
    pub(crate) fn new(store: &Store<AppState>) -> Self {
        let view = |state: &AppState| Some((state.open.clone()?, state.settings.clone()));

        Self {
            projection: store.project(view, AppAction::Game),
            store: store.clone(),
            stage: None,
            undrawable: None,
            had_focus: false,
        }
    }

    pub(crate) fn show(&mut self, ui: &mut Ui) {
        let Some((open, settings)) = self.projection.get() else { return };
        let mut scene = Scene {
            position: open.timeline.position(),
            open: &open,
            keys: &settings.keys,
            wish: None,
        };
        if scene.is_hectic() {
            // A button with the focus would take the space bar and the arrows for itself.
            ui.memory_mut(egui::Memory::stop_text_input);
        }
        // A window that opens without the focus has not lost it.
        let has_focus = ui.input(|input| input.focused);
        let has_lost_focus = std::mem::replace(&mut self.had_focus, has_focus) && !has_focus;
        scene.wish = shortcut(ui, &scene, has_lost_focus);

        let bar = widgets::bar_frame(ui);
        Panel::top("title").frame(bar).show(ui, |ui| title_bar(ui, &mut scene));
        if let Some(Err(problem)) = &open.saved {
            Panel::top("unsaved").frame(bar).show(ui, |ui| widgets::problem(ui, problem));
        }
        Panel::bottom("timeline").frame(bar).show(ui, |ui| transport::show(ui, &mut scene));
        CentralPanel::default().frame(Frame::new().inner_margin(10)).show(ui, |ui| {
            let (rect, step) = (ui.max_rect(), scene.position.step);
            let shown =
                self.show_stage(ui, &settings, &mut scene).unwrap_or(Shown::nothing(step, rect));
            if let Some(step) =
                shown.step.filter(|_| open.game.sets_the_pace && shown.step != open.shown_step)
            {
                self.projection.dispatch(GameAction::CaughtUp(step)).ok();
            }
            banner::show(ui, rect, &shown, &mut scene);
        });
        if open.shows_help {
            help::show(ui, &mut scene);
        }
        super::ask(&self.projection, scene.wish);
    }

    fn show_stage(&mut self, ui: &mut Ui, settings: &Settings, scene: &mut Scene) -> Option<Shown> {
        let (open, moment) = (scene.open, Some((scene.open.id, scene.position.step)));
        if self.undrawable == moment {
            return None;
        }
        self.stage.take_if(|(id, _)| *id != open.id);
        let (_, stage) =
            self.stage.get_or_insert_with(|| (open.id, Entry::stage(&self.store, open)));
        let listens = ui.memory(|memory| memory.focused().is_none());
        let shown = catch_panic(|| stage.show(ui, settings, listens));
        if let Err(message) = &shown {
            (self.stage, self.undrawable) = (None, moment);
            scene.control(Control::Abort(format!("the screen panicked: {message}")));
        }
        shown.ok()
    }
}

fn shortcut(ui: &Ui, scene: &Scene, has_lost_focus: bool) -> Option<GameAction> {
    let pressed =
        |binding| ui.input(|input| fresh_presses(input).any(|key| key == scene.keys.key(binding)));

    if pressed(Binding::Help) {
        Some(GameAction::ShowHelp(!scene.open.shows_help))
    } else if scene.open.shows_help {
        None
    } else if has_lost_focus && scene.is_hectic() || widgets::is_unclaimed(ui, Key::Escape) {
        Some(GameAction::Control(Control::Pause))
    } else if pressed(Binding::Pause) {
        Some(transport::toggle(scene))
    } else {
        transport::step_by_keys(ui, scene)
    }
}

fn title_bar(ui: &mut Ui, scene: &mut Scene) {
    ui.horizontal(|ui| {
        if named(ui.button("⬅ Home"), "Home").clicked() {
            scene.wish = Some(GameAction::GoHome);
        }
        ui.heading(scene.open.game.about().title);
        if scene.is_in_the_past() {
            let palette = Palette::of(ui);
            let text = if scene.position.mode == Mode::Replaying {
                "⏵ Replay"
            } else {
                "⟲ Looking back"
            };
            let badge = Frame::new()
                .stroke((1.5, palette.accent))
                .corner_radius(14)
                .inner_margin(egui::Margin::symmetric(12, 3));
            badge.show(ui, |ui| ui.label(RichText::new(text).font(theme::bold(BODY))));
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if named(ui.button("⚙"), "Settings").on_hover_text("Settings").clicked() {
                scene.wish = Some(GameAction::ShowSettings);
            }
            let help = ui.button(format!("How to play ({})", scene.keys.legend(Binding::Help)));
            if named(help, "How to play").clicked() {
                scene.wish = Some(GameAction::ShowHelp(true));
            }
            if let Some(Ok(path)) = &scene.open.saved {
                ui.menu_button("✔ Saved", |ui| {
                    note(ui, format!("Seed {}\n{}", scene.open.timeline.seed(), path.display()));
                    if ui.button("Copy the path").clicked() {
                        ui.ctx().copy_text(path.display().to_string());
                    }
                });
            }
        });
    });
}
