//! The rewind key, the timeline's marks, and presses that come too late.

use egui::Key;
use tempfile::tempdir;
use turnback_ai::Landmark;
use turnback_bomber::Bomber;
use turnback_core::Seat;

use super::matches::{heights, two_people_drop};
use super::*;

#[test]
fn a_held_key_runs_time_backwards_and_letting_go_plays_on() {
    let home = tempdir().unwrap();
    let mut user = User::opens(home.path());
    user.clicks("Play Bomber").seats("Gold", "Idle").starts();
    let has_run =
        |_: &User| last_saved::<Bomber>(home.path()).is_some_and(|it| it.state().step() > 10);
    user.waits_until("the clock run", has_run).holds(Key::Backspace, true);
    user.sees("0:00.00 / ").holds(Key::Backspace, false).sees("Tries").sees("Pause");
    drop(user);
    let timeline = last_saved::<Bomber>(home.path()).unwrap();
    assert_eq!(timeline.line().origin(), Some((0, 0)));
}

#[test]
fn a_turn_is_marked_and_another_try_is_a_click_away() {
    let home = tempdir().unwrap();
    let mut user = two_people_drop(home.path(), &[1]);
    user.clicks("Mark: Your turn").sees("Move 0 of 1").clicks("Play from here");
    user.clicks("Column 7").clicks("Column 7").sees("Move 2 of 2");
    user.clicks("Tries").clicks("Try 1").sees("Move 1 of 1");
    drop(user);
    assert_eq!(heights(home.path()), [1, 0, 0, 0, 0, 0, 0]);
}

#[test]
fn a_second_click_or_key_does_not_answer_the_next_question() {
    let home = tempdir().unwrap();
    let mut user = two_people_drop(home.path(), &[]);
    user.sees("Column 3").0.run_steps(2);
    let column = user.0.get_by_label("Column 3").rect().center();
    user.taps(column);
    user.taps(column);
    // It is held, and so repeats.
    for _ in 0..6 {
        user.holds(Key::Num3, true).0.step();
    }
    user.holds(Key::Num3, false).clicks("Column 5").sees("Move 2 of 2");
    drop(user);
    assert_eq!(heights(home.path()), [0, 0, 1, 0, 1, 0, 0]);
}

#[test]
fn a_match_ends_on_why_and_on_its_figures() {
    let home = tempdir().unwrap();
    let mut user = two_people_drop(home.path(), &[1, 1, 2, 2, 3, 3, 4]);
    user.sees("Red has four across, with a disc in column 4.").sees("In the middle column");
    user.clicks("Hide the figures").clicks("Show the figures").sees("Discs");
}

#[test]
fn a_defeat_says_what_killed_you_and_offers_three_seconds_back() {
    let home = tempdir().unwrap();
    let mut user = User::opens(home.path());
    user.clicks("Play Bomber").clicks("Rounds to win: 1").seats("Gold", "Idle").starts();
    let ticks = || last_saved::<Bomber>(home.path()).map_or(0, |it| it.state().ticks().0);
    let rate = <Bomber as Game>::TICKS_PER_SECOND.unwrap();
    user.waits_until("two seconds pass", |_| ticks() > 2 * rate).presses(Key::Space);
    user.sees("Gold wins").sees("Mark: Blue is out").hears("defeat");
    assert!(
        user.labels().iter().any(|it| it.starts_with("Blue is out") && it.contains("own bomb"))
    );
    user.clicks("Back 3 s").sees("Tries");
    drop(user);

    let timeline = last_saved::<Bomber>(home.path()).unwrap();
    let first = timeline.branches()[0];
    let is_a_death = |event: &_| {
        turnback_bomber::kit().narrator().landmark(event) == Some(Landmark::Death(Seat(0)))
    };
    let (died, _) =
        first.events_in(0..=first.tip().step()).find(|(_, told)| is_a_death(&told.event)).unwrap();
    let (_, fork) = timeline.line().origin().unwrap();
    assert_eq!(first.state_at(*died).ticks().0 - first.state_at(fork).ticks().0, 3 * rate);
}
