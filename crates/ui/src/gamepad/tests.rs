//! These make their readings up, and open no device.

use egui::{Vec2, vec2};

use super::reading::{EAST, LEFT, SOUTH, START};
use super::*;
use crate::Button::{Action, Down, Left, Right};
use crate::Pad;

struct Window {
    ctx: Context,
    hands: Hands,
    has_focus: bool,
}

impl Window {
    fn new() -> Self {
        let ctx = Context::default();
        let window = Self { hands: Hands::of(&ctx, &KeyMap::default()), ctx, has_focus: true };
        window.frame();
        window
    }

    fn push(&self, device: usize, buttons: &[u8]) -> &Self {
        let buttons = buttons.iter().fold(0, |bits, number| bits | 1 << number);
        self.hands.report(&self.ctx, device, Some(Reading { stick: Vec2::ZERO, buttons }));
        self
    }

    fn lean(&self, x: f32, y: f32) -> &Self {
        self.hands.report(&self.ctx, 0, Some(Reading { stick: vec2(x, y), buttons: 0 }));
        self
    }

    /// What a screen would be given for each player.
    fn frame(&self) -> [Pad; PADS] {
        let input = RawInput { focused: self.has_focus, ..RawInput::default() };
        self.ctx.run_ui(input, |_| ()).drop_without_applying_deltas();
        let keys = self.hands.0.lock().keys.clone();
        self.ctx.input(|input| std::array::from_fn(|own| keys.read(input, |pad| pad == own)))
    }
}

#[test]
fn a_tap_between_two_frames_counts_and_a_held_button_is_pressed_once() {
    let window = Window::new();
    let [tapped, ..] = window.push(0, &[SOUTH]).push(0, &[]).push(0, &[LEFT]).frame();
    assert_eq!(tapped, Pad { pressed: vec![Action, Left], held: vec![Left] });
    let [held, ..] = window.push(0, &[LEFT]).frame();
    assert_eq!(held, Pad { pressed: vec![], held: vec![Left] });
    assert_eq!(window.push(0, &[SOUTH, EAST]).frame()[0].pressed, [Action]);
}

#[test]
fn players_are_numbered_as_they_first_press_and_a_fifth_waits_for_a_place() {
    let window = Window::new();
    let held = |pads: [Pad; PADS]| pads.map(|pad| pad.held);
    window.push(1, &[]).push(7, &[LEFT]).push(1, &[SOUTH]);
    assert_eq!(held(window.frame()), [vec![Left], vec![Action], vec![], vec![]]);
    window.push(2, &[LEFT]).push(3, &[LEFT]).push(4, &[SOUTH]);
    assert_eq!(held(window.frame()), [vec![Left], vec![Action], vec![Left], vec![Left]]);

    window.hands.report(&window.ctx, 7, None);
    assert_eq!(held(window.frame()), [vec![], vec![Action], vec![Left], vec![Left]]);
    assert_eq!(window.push(4, &[SOUTH]).frame()[0].pressed, [Action]);
}

#[test]
fn a_stick_ignores_drift_a_tremble_and_a_thumb_that_is_not_quite_straight() {
    let window = Window::new();
    assert_eq!(window.lean(0.3, -0.3).frame()[0], Pad::default());
    assert_eq!(window.lean(0.55, 0.0).lean(0.45, 0.0).lean(0.55, 0.0).frame()[0].pressed, [Right]);
    assert_eq!(window.lean(1.0, 0.55).frame()[0].held, [Right]);
    assert_eq!(window.lean(0.7, 0.7).frame()[0].pressed, [Down]);
    assert_eq!(window.lean(0.1, 0.1).frame()[0], Pad::default());
}

#[test]
fn nothing_is_pressed_in_a_window_that_is_not_in_front() {
    let mut window = Window::new();
    window.has_focus = false;
    window.frame();
    assert_eq!(window.push(0, &[SOUTH]).frame()[0], Pad::default());
}

#[test]
fn it_presses_the_keys_as_they_are_bound_and_lets_go_of_the_one_that_it_pressed() {
    let window = Window::new();
    let down = || {
        window.frame();
        window.ctx.input(|input| input.keys_down.iter().copied().collect::<Vec<_>>())
    };
    window.push(0, &[START]);
    assert_eq!(down(), [Key::P]);
    window.hands.0.lock().keys.bind(Binding::Pause, Key::F5);
    window.push(0, &[]).push(0, &[START]);
    assert_eq!(down(), [Key::F5]);
}
