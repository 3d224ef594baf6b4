//! Settings: the look, the pace of bots, and the keys.

use std::sync::Arc;

use egui::{Button as Keycap, Event, Grid, Key, Ui, vec2};
use turnback_core::Projection;
use turnback_storage::DataFolder;

use crate::Button;
use crate::keys::{Binding, KeyMap, PADS, fresh_presses};
use crate::settings::{BotPace, Settings, Theme};
use crate::state::{AppAction, SettingsAction};
use crate::store::AppStore;
use crate::widgets::{self, card, field, named, note, segments};

const SCALES_PERCENT: [u16; 5] = [75, 90, 100, 125, 150];

pub(crate) struct SettingsPage {
    projection: Projection<Arc<Settings>, SettingsAction>,
    folder: String,
    /// The binding that takes the next key.
    listening: Option<Binding>,
}

impl SettingsPage {
    pub(crate) fn new(store: &AppStore, folder: &DataFolder) -> Self {
        let projection = store.project(|state| state.settings.clone(), AppAction::Settings);
        Self { projection, folder: folder.path().display().to_string(), listening: None }
    }

    pub(crate) fn show(&mut self, ui: &mut Ui) {
        let before = self.projection.get();
        let mut settings = Settings::clone(&before);
        let mut wish = None;
        self.take_key(ui, &mut settings.keys);
        widgets::page(ui, "settings", |ui| {
            if widgets::title_with_back(ui, "Settings") {
                wish = Some(SettingsAction::Back);
                self.listening = None;
            }
            card(ui, |ui| general(ui, &mut settings));
            if !widgets::is_narrow(ui) {
                card(ui, |ui| self.keys(ui, &mut settings.keys));
            }
            let place = if turnback_platform::IN_BROWSER { "this browser." } else { &self.folder };
            note(ui, format!("Settings and matches are kept in {place}"));
        });
        super::ask(
            &self.projection,
            (settings != *before).then_some(SettingsAction::Change(settings)).or(wish),
        );
    }

    /// The key is used up here, or it would also press whichever button has the focus.
    fn take_key(&mut self, ui: &Ui, keys: &mut KeyMap) {
        if let Some(binding) = self.listening
            && let Some(key) = ui.input(|input| fresh_presses(input).next())
        {
            if !matches!(key, Key::Escape | Key::Tab) {
                keys.bind(binding, key);
            }
            self.listening = None;
            ui.input_mut(|input| input.events.retain(|event| !matches!(event, Event::Key { .. })));
        }
    }

    fn keys(&mut self, ui: &mut Ui, keys: &mut KeyMap) {
        ui.horizontal_wrapped(|ui| {
            ui.heading("Keys");
            note(
                ui,
                "Click one, then press its new key. If that key is in use, the two change places.",
            );
        });
        Grid::new("keys").spacing(vec2(6.0, 6.0)).min_row_height(20.0).show(ui, |ui| {
            ui.label("");
            for button in Button::ALL {
                note(ui, format!("{button:?}"));
            }
            ui.end_row();
            for pad in 0..PADS {
                self.row(
                    ui,
                    keys,
                    &format!("Player {}", pad + 1),
                    &Button::ALL.map(|it| Binding::Pad(pad, it)),
                );
            }
            let shell = [
                Binding::Pause,
                Binding::Help,
                Binding::StepBack,
                Binding::StepForward,
                Binding::Debugger,
            ];
            ui.label("");
            for binding in shell {
                note(ui, binding.label());
            }
            ui.end_row();
            self.row(ui, keys, "Everyone", &shell);
        });
        if ui.add_enabled(*keys != KeyMap::default(), Keycap::new("Reset the keys")).clicked() {
            *keys = KeyMap::default();
        }
    }

    fn row(&mut self, ui: &mut Ui, keys: &KeyMap, title: &str, bindings: &[Binding]) {
        let cell = vec2((ui.max_rect().width() / 6.0 - 8.0).min(134.0), 34.0);
        ui.horizontal(|ui| {
            ui.set_min_width(cell.x);
            ui.label(title);
        });
        for &binding in bindings {
            let is_listening = self.listening == Some(binding);
            let legend = if is_listening { "Press a key" } else { keys.legend(binding) };
            let keycap = ui.add_sized(cell, Keycap::new(legend).selected(is_listening).truncate());
            if named(keycap, &format!("Key for {}", binding.label())).clicked() {
                self.listening = (!is_listening).then_some(binding);
            }
        }
        ui.end_row();
    }
}

fn general(ui: &mut Ui, settings: &mut Settings) {
    fn choice<T: PartialEq + Copy>(
        ui: &mut Ui,
        name: &str,
        value: &mut T,
        all: &[T],
        text: fn(T) -> String,
    ) {
        *value = segments(ui, name, value, all.iter().map(|&it| (it, text(it)))).unwrap_or(*value);
    }
    ui.spacing_mut().item_spacing.y = 6.0;
    field(ui, "Theme", None, |ui, _| {
        choice(ui, "Theme", &mut settings.theme, &[Theme::Dark, Theme::Light], |it| {
            format!("{it:?}")
        });
    });
    field(ui, "Scale", None, |ui, _| {
        choice(ui, "Scale", &mut settings.scale_percent, &SCALES_PERCENT, |it| format!("{it}%"));
    });
    field(ui, "Bot pace", None, |ui, _| {
        let paces = [BotPace::Slow, BotPace::Normal, BotPace::Fast, BotPace::Instant];
        choice(ui, "Bot pace", &mut settings.bot_pace, &paces, |it| format!("{it:?}"));
        note(ui, "  in turn-based games");
    });
    field(ui, "Undo", None, |ui, _| {
        choice(ui, "Undo", &mut settings.fair_undo, &[true, false], |is_fair| {
            if is_fair { "Stops at a draw or a reveal" } else { "Takes back anything" }.to_owned()
        });
        note(ui, "  when several people play");
    });
}
