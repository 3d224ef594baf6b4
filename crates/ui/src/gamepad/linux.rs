//! Gamepads on Linux, straight from the kernel's event devices, which needs no system library.

use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use egui::{Rangef, Vec2, remap_clamp};
use evdevil::Evdev;
use evdevil::event::{Abs, EventKind, InputEvent, Key, KeyState};

use super::reading::{self, Reading};

const FOLDER: &str = "/dev/input";
/// How soon one that is plugged in is found.
const BETWEEN_SCANS: Duration = Duration::from_secs(1);

/// Arcade sticks and many cheap pads call themselves joysticks, and have the last four.
const BUTTONS: [(Key, u8); 14] = [
    (Key::BTN_SOUTH, reading::SOUTH),
    (Key::BTN_EAST, reading::EAST),
    // Drivers disagree on which of these is at the top.
    (Key::BTN_NORTH, reading::NORTH),
    (Key::BTN_WEST, reading::NORTH),
    (Key::BTN_TL, reading::LEFT_SHOULDER),
    (Key::BTN_START, reading::START),
    (Key::BTN_DPAD_UP, reading::UP),
    (Key::BTN_DPAD_DOWN, reading::DOWN),
    (Key::BTN_DPAD_LEFT, reading::LEFT),
    (Key::BTN_DPAD_RIGHT, reading::RIGHT),
    (Key::BTN_TRIGGER, reading::SOUTH),
    (Key::BTN_THUMB, reading::EAST),
    (Key::BTN_TOP2, reading::LEFT_SHOULDER),
    (Key::BTN_BASE4, reading::START),
];

/// What is known of a file in the folder.
enum Node {
    /// A thread reads it.
    Read(JoinHandle<()>),
    /// It was no gamepad, or was not ours to open, when its inode had last changed at this time.
    /// A desktop gives its user the right a moment after the file appears, which is such a change.
    PassedOver((i64, i64)),
}

/// Reports each device's readings for as long as the program runs, and `None` when one has gone.
pub(super) fn watch(report: impl Fn(usize, Option<Reading>) + Clone + Send + 'static) {
    thread::spawn(move || {
        let mut nodes = BTreeMap::new();
        loop {
            for (number, path, changed_at) in event_files() {
                match nodes.get(&number) {
                    Some(Node::Read(thread)) if !thread.is_finished() => {}
                    Some(Node::PassedOver(then)) if *then == changed_at => {}
                    _ => {
                        let report = report.clone();
                        let thread = follow(&path, move |reading| report(number, reading));
                        nodes.insert(
                            number,
                            thread.map_or(Node::PassedOver(changed_at), Node::Read),
                        );
                    }
                }
            }
            thread::sleep(BETWEEN_SCANS);
        }
    });
}

fn event_files() -> impl Iterator<Item = (usize, PathBuf, (i64, i64))> {
    fs::read_dir(FOLDER).into_iter().flatten().flatten().filter_map(|entry| {
        let number = entry.file_name().to_str()?.strip_prefix("event")?.parse().ok()?;
        let inode = entry.metadata().ok()?;
        Some((number, entry.path(), (inode.ctime(), inode.ctime_nsec())))
    })
}

/// Reads a gamepad on a thread until it is unplugged. Any other device is closed again unread.
fn follow(
    path: &Path,
    report: impl Fn(Option<Reading>) + Send + 'static,
) -> Option<JoinHandle<()>> {
    let device = Evdev::open(path).ok()?;
    let keys = device.supported_keys().ok()?;
    if !(keys.contains(Key::BTN_SOUTH) || keys.contains(Key::BTN_TRIGGER)) {
        return None;
    }
    let mut state = State::new([Abs::X, Abs::Y].map(|axis| {
        let info = device.abs_info(axis).ok()?;
        Some(Rangef::new(info.minimum() as f32, info.maximum() as f32))
    }));
    let events = device.into_reader().ok()?.into_iter();
    Some(thread::spawn(move || {
        for event in events.map_while(Result::ok) {
            state.note(event).into_iter().for_each(|reading| report(Some(reading)));
        }
        report(None);
    }))
}

/// A device as its events have left it.
struct State {
    /// How far the stick goes each way.
    travel: [Option<Rangef>; 2],
    stick: [i32; 2],
    hat: [i32; 2],
    keys: Vec<Key>,
}

impl State {
    fn new(travel: [Option<Rangef>; 2]) -> Self {
        Self { travel, stick: [0; 2], hat: [0; 2], keys: Vec::new() }
    }

    /// Gives a reading at the end of each batch of events.
    fn note(&mut self, event: InputEvent) -> Option<Reading> {
        match event.kind() {
            EventKind::Key(event) => {
                self.keys.retain(|&key| key != event.key());
                self.keys.extend((event.state() != KeyState::RELEASED).then_some(event.key()));
            }
            EventKind::Abs(event) => match event.abs() {
                Abs::X => self.stick[0] = event.value(),
                Abs::Y => self.stick[1] = event.value(),
                Abs::HAT0X => self.hat[0] = event.value(),
                Abs::HAT0Y => self.hat[1] = event.value(),
                _ => {}
            },
            EventKind::Syn(_) => return Some(self.reading()),
            _ => {}
        }
        None
    }

    fn reading(&self) -> Reading {
        let lean = |axis: usize| {
            let travel = self.travel[axis].filter(|it| it.span() > 0.0);
            travel.map_or(0.0, |it| remap_clamp(self.stick[axis] as f32, it, -1.0..=1.0))
        };
        let [x, y] = self.hat;
        let hat = [
            (y < 0, reading::UP),
            (y > 0, reading::DOWN),
            (x < 0, reading::LEFT),
            (x > 0, reading::RIGHT),
        ];
        let buttons = BUTTONS.map(|(key, number)| (self.keys.contains(&key), number));
        let down = buttons.into_iter().chain(hat).filter(|(is_down, _)| *is_down);
        Reading {
            stick: Vec2::new(lean(0), lean(1)),
            buttons: down.fold(0, |bits, (_, number)| bits | 1 << number),
        }
    }
}

#[cfg(test)]
mod tests {
    use evdevil::event::{AbsEvent, KeyEvent, Syn, SynEvent};

    use super::*;

    fn after(state: &mut State, events: &[InputEvent]) -> Reading {
        for &event in events {
            assert_eq!(state.note(event), None);
        }
        state.note(SynEvent::new(Syn::REPORT).into()).unwrap()
    }

    #[test]
    fn a_stick_of_any_travel_leans_from_minus_one_to_one_and_one_of_none_stays_put() {
        let travel = [Some(Rangef::new(0.0, 200.0)), Some(Rangef::new(-32768.0, 32767.0))];
        let pushed = [AbsEvent::new(Abs::X, 50).into(), AbsEvent::new(Abs::Y, 32767).into()];
        assert_eq!(after(&mut State::new(travel), &pushed).stick, Vec2::new(-0.5, 1.0));
        assert_eq!(
            after(&mut State::new([Some(Rangef::point(0.0)), None]), &pushed).stick,
            Vec2::ZERO
        );
    }

    #[test]
    fn a_hat_and_buttons_are_down_until_they_are_let_go() {
        let mut state = State::new([None; 2]);
        let south = |is| KeyEvent::new(Key::BTN_SOUTH, is).into();
        let both =
            after(&mut state, &[south(KeyState::PRESSED), AbsEvent::new(Abs::HAT0Y, -1).into()]);
        assert_eq!(both.buttons, 1 << reading::SOUTH | 1 << reading::UP);
        assert_eq!(after(&mut state, &[south(KeyState::RELEASED)]).buttons, 1 << reading::UP);
    }
}
