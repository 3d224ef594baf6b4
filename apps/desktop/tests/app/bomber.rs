use egui::{Event, Key};
use tempfile::tempdir;
use turnback_bomber::Bomber;

use super::*;

fn cells(home: &Path) -> Vec<(i16, i16)> {
    let Some(timeline) = last_saved::<Bomber>(home) else { return Vec::new() };
    timeline.state().world().round.fighters.iter().map(|fighter| fighter.cell.into()).collect()
}

#[test]
fn two_people_share_the_keyboard_and_a_tap_within_one_frame_counts() {
    let home = tempdir().unwrap();
    let mut user = User::opens(home.path());
    user.clicks("Play Bomber").seats("Gold", "Human").starts();
    user.waits_until("the clock start", |user| !user.can_see("0:00 / 0:00"));
    for (key, pressed) in [(Key::ArrowRight, true), (Key::ArrowRight, false), (Key::W, true)] {
        let modifiers = egui::Modifiers::NONE;
        user.0.input_mut().events.push(Event::Key {
            key,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers,
        });
    }
    user.waits_until("both walk", |_| matches!(cells(home.path())[..], [(2, 1), (13, ..=9)]));

    user.0.input_mut().focused = false;
    user.sees("Paused").presses(Key::P).waits_until("play resume", |user| !user.can_see("Paused"));
    user.presses(Key::Escape).sees("Paused");
}

#[test]
fn a_person_loses_to_the_robot_and_winds_back_to_before_the_mistake() {
    let home = tempdir().unwrap();
    let mut user = User::opens(home.path());
    user.clicks("Play Bomber").clicks("Rules: Classic").types("Seed", "7").starts();
    user.waits_until("the clock start", |user| !user.can_see("0:00 / 0:00"));
    user.presses(Key::Space).sees("Gold wins").sees("Gold: won 1");
    user.drags_timeline_to(20).sees("Gold: won 0").clicks("Play from here");
    drop(user);

    let timeline = last_saved::<Bomber>(home.path()).unwrap();
    let lines: Vec<_> =
        timeline.lines().map(|line| (line.taken_up_at(), line.has_ended())).collect();
    assert_eq!((timeline.seed(), &lines[..]), (7, &[(0, true), (20, false)][..]));
}

#[test]
fn a_match_starts_in_a_window_that_never_had_the_focus() {
    let home = tempdir().unwrap();
    let mut user = User::opens(home.path());
    user.0.input_mut().focused = false;
    user.clicks("Play Bomber").starts().0.event(Event::WindowFocused(false));
    user.waits_until("the clock start", |user| !user.can_see("0:00 / 0:00"));
}
