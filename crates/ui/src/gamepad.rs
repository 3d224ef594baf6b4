//! Gamepads. Each presses one player's keys, so a screen cannot tell it from the keyboard.

#[cfg_attr(target_family = "wasm", path = "gamepad/browser.rs")]
#[cfg_attr(target_os = "linux", path = "gamepad/linux.rs")]
mod devices;
mod reading;

use std::sync::Arc;

use egui::mutex::Mutex;
use egui::{Context, Event, Key, Modifiers, Plugin, RawInput};
use reading::{Control, Reading};

use crate::keys::{Binding, KeyMap, PADS};

/// Set to `off`, it keeps the app from opening any device.
const SWITCH: &str = "TURNBACK_GAMEPADS";

/// Has the gamepads press these keys from now on. The first call starts to watch the devices, so
/// it is only for a real window.
pub(crate) fn listen(ctx: &Context, keys: &KeyMap) {
    let hands = ctx.with_plugin(|hands: &mut Hands| hands.0.lock().keys.clone_from(keys));
    if hands.is_none() {
        let hands = Hands::of(ctx, keys);
        if !std::env::var(SWITCH).is_ok_and(|it| it.trim().eq_ignore_ascii_case("off")) {
            let ctx = ctx.clone();
            devices::watch(move |device, reading| hands.report(&ctx, device, reading));
        }
    }
}

/// Where the devices leave their key presses for the next frame.
#[derive(Clone)]
struct Hands(Arc<Mutex<Players>>);

#[derive(Default)]
struct Players {
    keys: KeyMap,
    /// A gamepad takes the first free place when something is first pressed on it.
    gamepads: [Option<Gamepad>; PADS],
    events: Vec<Event>,
    /// A gamepad is heard by every program, and is meant only for the one in front.
    is_in_front: bool,
}

struct Gamepad {
    device: usize,
    /// What is down, and the key that each pressed, which may have been bound anew since.
    held: Vec<(Control, Key)>,
}

impl Hands {
    fn of(ctx: &Context, keys: &KeyMap) -> Self {
        let hands =
            Self(Arc::new(Mutex::new(Players { keys: keys.clone(), ..Players::default() })));
        ctx.add_plugin(hands.clone());
        hands
    }

    /// Takes a device's new reading, or `None` when it has gone. A stick that only trembles costs
    /// no frame.
    fn report(&self, ctx: &Context, device: usize, reading: Option<Reading>) {
        let has_news = {
            let mut players = self.0.lock();
            players.note(device, reading);
            !players.events.is_empty()
        };
        if has_news {
            ctx.request_repaint();
        }
    }
}

impl Players {
    fn note(&mut self, device: usize, reading: Option<Reading>) {
        let place_of =
            |wanted| self.gamepads.iter().position(|it| it.as_ref().map(|it| it.device) == wanted);
        let Some(player) = place_of(Some(device)).or(place_of(None)) else { return };
        let had_a_place = self.gamepads[player].is_some();
        let mut held = self.gamepads[player].take().map(|it| it.held).unwrap_or_default();

        let was_down = |control| held.iter().any(|(it, _)| *it == control);
        let down = reading.map(|it| it.controls(was_down)).unwrap_or_default();
        let fresh: Vec<_> =
            down.iter().copied().filter(|&it| self.is_in_front && !was_down(it)).collect();
        for (_, key) in held.extract_if(.., |(control, _)| !down.contains(control)) {
            self.events.push(key_event(key, false));
        }
        for control in fresh {
            let key = self.key(player, control);
            held.push((control, key));
            self.events.push(key_event(key, true));
        }
        if reading.is_some() && (had_a_place || !held.is_empty()) {
            self.gamepads[player] = Some(Gamepad { device, held });
        }
    }

    fn key(&self, player: usize, control: Control) -> Key {
        match control {
            Control::Pad(button) => self.keys.key(Binding::Pad(player, button)),
            Control::Pause => self.keys.key(Binding::Pause),
            Control::Rewind => self.keys.key(Binding::Rewind),
            Control::Confirm => Key::Enter,
        }
    }
}

fn key_event(key: Key, pressed: bool) -> Event {
    Event::Key { key, physical_key: None, pressed, repeat: false, modifiers: Modifiers::NONE }
}

impl Plugin for Hands {
    fn debug_name(&self) -> &'static str {
        "gamepads"
    }

    fn input_hook(&mut self, _: &Context, input: &mut RawInput) {
        let mut players = self.0.lock();
        players.is_in_front = input.focused;
        input.events.append(&mut players.events);
    }
}

#[cfg(test)]
mod tests;
