//! What a gamepad says of itself, and what its player means by that.

use egui::Vec2;

use crate::Button;

/// How far a stick must lean to press a direction, and how far to go on holding it.
const PRESS: f32 = 0.5;
const HOLD: f32 = 0.35;
/// A lean that is less than this share of the other is only a thumb that is not quite straight.
const DIAGONAL: f32 = 0.6;

/// Something that can be pressed on a gamepad.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Control {
    Pad(Button),
    Pause,
    Rewind,
    Confirm,
}

/// What each button does, by its number in the standard layout of the web's Gamepad API. The other
/// systems give theirs the same numbers.
const LAYOUT: [(u8, Control); 9] = [
    (SOUTH, Control::Pad(Button::Action)),
    (EAST, Control::Pad(Button::Action)),
    (NORTH, Control::Confirm),
    (LEFT_SHOULDER, Control::Rewind),
    (START, Control::Pause),
    (UP, Control::Pad(Button::Up)),
    (DOWN, Control::Pad(Button::Down)),
    (LEFT, Control::Pad(Button::Left)),
    (RIGHT, Control::Pad(Button::Right)),
];
pub(super) const SOUTH: u8 = 0;
pub(super) const EAST: u8 = 1;
pub(super) const NORTH: u8 = 3;
pub(super) const LEFT_SHOULDER: u8 = 4;
pub(super) const START: u8 = 9;
pub(super) const UP: u8 = 12;
pub(super) const DOWN: u8 = 13;
pub(super) const LEFT: u8 = 14;
pub(super) const RIGHT: u8 = 15;

/// A gamepad at one moment.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Reading {
    /// The left stick, from -1 to 1, to the right and downwards.
    pub(super) stick: Vec2,
    /// A bit for each button that is down, by its number.
    pub(super) buttons: u16,
}

impl Reading {
    /// What is down now, given what was.
    pub(super) fn controls(self, was_down: impl Fn(Control) -> bool) -> Vec<Control> {
        let Vec2 { x, y } = self.stick;
        let leans = [
            (Button::Up, -y, x),
            (Button::Down, y, x),
            (Button::Left, -x, y),
            (Button::Right, x, y),
        ];
        let steered = leans.into_iter().filter_map(|(button, lean, across)| {
            let control = Control::Pad(button);
            let least = if was_down(control) { HOLD } else { PRESS.max(DIAGONAL * across.abs()) };
            (lean >= least).then_some(control)
        });
        let pushed = LAYOUT.into_iter().filter(|(number, _)| self.buttons >> number & 1 == 1);
        let mut controls = Vec::new();
        for control in steered.chain(pushed.map(|(_, control)| control)) {
            if !controls.contains(&control) {
                controls.push(control);
            }
        }
        controls
    }
}
