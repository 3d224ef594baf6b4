//! Which key does what, and what the players are pressing.

use std::collections::BTreeMap;

use egui::{Event, InputState, Key};
use serde::{Deserialize, Serialize};
use turnback_core::{Problem, choose};

/// How many people can share the keyboard in a real-time game.
pub(crate) const PADS: usize = 4;

/// One of a player's five keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
#[non_exhaustive]
pub enum Button {
    Up,
    Left,
    Down,
    Right,
    Action,
}

impl Button {
    pub(crate) const ALL: [Self; 5] = [Self::Up, Self::Left, Self::Down, Self::Right, Self::Action];
}

/// What one player is doing with the keys in this frame.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pad {
    /// The buttons that went down since the last frame, in order, even if they are up again.
    pub pressed: Vec<Button>,
    /// The buttons that are down now.
    pub held: Vec<Button>,
}

/// Something that a key can be bound to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Binding {
    Pad(usize, Button),
    Pause,
    Help,
    StepBack,
    StepForward,
    Debugger,
    Rewind,
    Mute,
}

impl Binding {
    pub(crate) fn label(self) -> String {
        match self {
            Self::Pad(pad, button) => format!("Player {} {button:?}", pad + 1),
            Self::Pause => "Pause".to_owned(),
            Self::Help => "How to play".to_owned(),
            Self::StepBack => "Step back".to_owned(),
            Self::StepForward => "Step forward".to_owned(),
            Self::Debugger => "Debugger".to_owned(),
            Self::Rewind => "Rewind".to_owned(),
            Self::Mute => "Mute".to_owned(),
        }
    }

    /// Its name in the settings file, which must never change.
    fn name(self) -> String {
        match self {
            Self::Pad(pad, button) => {
                format!(
                    "player-{}-{}",
                    pad + 1,
                    ["up", "left", "down", "right", "action"][button as usize]
                )
            }
            Self::Pause => "pause".to_owned(),
            Self::Help => "help".to_owned(),
            Self::StepBack => "step-back".to_owned(),
            Self::StepForward => "step-forward".to_owned(),
            Self::Debugger => "debugger".to_owned(),
            Self::Rewind => "rewind".to_owned(),
            Self::Mute => "mute".to_owned(),
        }
    }
}

/// A key for every binding, and no key twice.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "BTreeMap<String, String>", into = "BTreeMap<String, String>")]
pub(crate) struct KeyMap(Vec<(Binding, Key)>);

impl Default for KeyMap {
    fn default() -> Self {
        let pads: [_; PADS] = [
            [Key::ArrowUp, Key::ArrowLeft, Key::ArrowDown, Key::ArrowRight, Key::Space],
            [Key::W, Key::A, Key::S, Key::D, Key::Q],
            [Key::I, Key::J, Key::K, Key::L, Key::U],
            [Key::T, Key::F, Key::G, Key::H, Key::R],
        ];
        let pads = pads.into_iter().enumerate().flat_map(|(pad, keys)| {
            Button::ALL.map(|button| (Binding::Pad(pad, button), keys[button as usize]))
        });
        let shell = [
            (Binding::Pause, Key::P),
            (Binding::Help, Key::F1),
            (Binding::StepBack, Key::Comma),
            (Binding::StepForward, Key::Period),
            (Binding::Debugger, Key::F12),
            (Binding::Rewind, Key::Backspace),
            (Binding::Mute, Key::F8),
        ];
        Self(pads.chain(shell).collect())
    }
}

impl KeyMap {
    pub(crate) fn is_pressed(&self, ui: &egui::Ui, binding: Binding) -> bool {
        ui.input(|input| fresh_presses(input).any(|key| key == self.key(binding)))
    }

    /// Whether its key went down, and not as a part of what is being typed.
    pub(crate) fn is_struck(&self, ui: &egui::Ui, binding: Binding) -> bool {
        let is_a_function_key = (Key::F1..=Key::F35).contains(&self.key(binding));
        self.is_pressed(ui, binding) && (is_a_function_key || !ui.ctx().text_edit_focused())
    }

    pub(crate) fn key(&self, wanted: Binding) -> Key {
        self.0.iter().find(|(binding, _)| *binding == wanted).expect("every binding has a key").1
    }

    pub(crate) fn binding(&self, wanted: Key) -> Option<Binding> {
        self.0.iter().find(|(_, key)| *key == wanted).map(|(binding, _)| *binding)
    }

    /// Whatever had the key before gets the one that this binding gives up.
    pub(crate) fn bind(&mut self, rebound: Binding, new: Key) {
        let old = self.key(rebound);
        for (binding, key) in &mut self.0 {
            if *binding == rebound {
                *key = new;
            } else if *key == new {
                *key = old;
            }
        }
    }

    /// What is printed on a binding's key.
    pub(crate) fn legend(&self, binding: Binding) -> &'static str {
        match self.key(binding) {
            Key::ArrowUp => "⬆",
            Key::ArrowLeft => "⬅",
            Key::ArrowDown => "⬇",
            Key::ArrowRight => "➡",
            key => key.name(),
        }
    }

    /// What is being pressed on the pads that a player has.
    pub(crate) fn read(&self, input: &InputState, has_pad: impl Fn(usize) -> bool) -> Pad {
        let button = |key: &Key| match self.binding(*key)? {
            Binding::Pad(pad, button) if has_pad(pad) => Some(button),
            _ => None,
        };
        let pressed = fresh_presses(input).filter_map(|key| button(&key));
        Pad {
            pressed: pressed.collect(),
            held: input.keys_down.iter().filter_map(button).collect(),
        }
    }
}

/// The keys that went down since the last frame, less the repeats of one that is held.
pub(crate) fn fresh_presses(input: &InputState) -> impl Iterator<Item = Key> {
    input.events.iter().filter_map(|event| match event {
        Event::Key { key, pressed: true, repeat: false, .. } => Some(*key),
        _ => None,
    })
}

impl From<KeyMap> for BTreeMap<String, String> {
    fn from(map: KeyMap) -> Self {
        map.0.into_iter().map(|(binding, key)| (binding.name(), key.name().to_owned())).collect()
    }
}

impl TryFrom<BTreeMap<String, String>> for KeyMap {
    type Error = Problem;

    fn try_from(saved: BTreeMap<String, String>) -> Result<Self, Problem> {
        let mut map = Self::default();
        let bindings: Vec<_> =
            map.0.iter().map(|(binding, _)| (*binding, binding.name())).collect();
        for (binding, key) in saved {
            let binding = choose("key binding", &binding, &bindings, |(_, name)| name)?.0;
            map.bind(binding, *choose("key", &key, Key::ALL, |key| key.name())?);
        }
        Ok(map)
    }
}
