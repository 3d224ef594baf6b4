//! Gamepads on Windows and macOS, through `gilrs`. On Linux that would need libudev to build.

use std::thread;

use egui::vec2;
use gilrs::{Axis, Button, Gamepad, GilrsBuilder};

use super::reading::{self, Reading};

const BUTTONS: [(Button, u8); 9] = [
    (Button::South, reading::SOUTH),
    (Button::East, reading::EAST),
    (Button::North, reading::NORTH),
    (Button::LeftTrigger, reading::LEFT_SHOULDER),
    (Button::Start, reading::START),
    (Button::DPadUp, reading::UP),
    (Button::DPadDown, reading::DOWN),
    (Button::DPadLeft, reading::LEFT),
    (Button::DPadRight, reading::RIGHT),
];

/// Reports each device's readings for as long as the program runs, and `None` when one has gone.
pub(super) fn watch(report: impl Fn(usize, Option<Reading>) + Send + 'static) {
    thread::spawn(move || {
        // Where the system has no gamepads to give, the keyboard will do.
        let Ok(mut gilrs) = GilrsBuilder::new().with_force_feedback(false).build() else { return };
        loop {
            if let Some(event) = gilrs.next_event_blocking(None) {
                report(event.id.into(), gilrs.connected_gamepad(event.id).map(read));
            }
        }
    });
}

fn read(gamepad: Gamepad) -> Reading {
    let down = BUTTONS.into_iter().filter(|(button, _)| gamepad.is_pressed(*button));
    Reading {
        stick: vec2(gamepad.value(Axis::LeftStickX), -gamepad.value(Axis::LeftStickY)),
        buttons: down.fold(0, |bits, (_, number)| bits | 1 << number),
    }
}
