//! The screen's own keys. They are those that the app's pads leave free.

use egui::{Event, Key, Modifiers, Ui};
use turnback_ui::Pad;

/// In the order of `Kind::BUILT`.
pub const BUILDS: [Key; 3] = [Key::Z, Key::X, Key::C];
pub const RALLY: Key = Key::B;
pub const IDLE: Key = Key::N;
pub const TANKS: Key = Key::M;
pub const EXPLORE: Key = Key::E;
pub const STOP: Key = Key::V;
#[rustfmt::skip]
pub const GROUPS: [Key; 9] = [
    Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5, Key::Num6, Key::Num7, Key::Num8, Key::Num9,
];

/// The keys that went down since the last frame.
#[derive(Default)]
pub struct Keys(Vec<(Key, Modifiers)>);

impl Keys {
    pub fn read(ui: &Ui, pad: &Pad) -> Self {
        let is_claimed =
            ui.memory(|memory| memory.focused().is_some() || memory.top_modal_layer().is_some());
        // A key that the user has given to a pad is the pad's.
        if is_claimed || !pad.pressed.is_empty() {
            return Self::default();
        }
        let press = |event: &Event| match *event {
            Event::Key { key, physical_key, pressed: true, repeat: false, modifiers } => {
                // A digit's key types something else with Shift, and on some keyboards without.
                Some((physical_key.filter(|key| GROUPS.contains(key)).unwrap_or(key), modifiers))
            }
            _ => None,
        };
        Self(ui.input(|input| input.events.iter().filter_map(press).collect()))
    }

    /// How often a key was pressed by itself.
    pub fn count(&self, key: Key) -> usize {
        self.0.iter().filter(|&&press| press == (key, Modifiers::NONE)).count()
    }

    /// Whether it was pressed with Ctrl, or with Shift, since a browser keeps Ctrl and a digit.
    pub fn has_modified(&self, wanted: Key) -> bool {
        self.0.iter().any(|(key, held)| *key == wanted && (held.command || held.shift))
    }
}
