//! Bots on a bare state.

use turnback_ai::Lockstep;
use turnback_core::{Action, Seat};
use turnback_tests::kit;

#[test]
fn a_bot_is_told_each_event_once() {
    let mut game = Lockstep::start(&kit(), &(), 1, &["one", "echo"]);
    assert_eq!(game.play_until(4).unwrap().world().total, 1 + 1 + 1 + 3);
}

#[test]
fn a_timer_runs_out_when_no_bot_has_a_move() {
    let mut game = Lockstep::start(&kit(), &(), 1, &["human", "one"]);
    let timeout = game.decide().unwrap();
    game.apply(&timeout).unwrap();
    assert!(matches!(timeout, Action::Timeout(_)));
    assert_eq!(game.decide(), Some(Action::Play(Seat(1), 1)));
}
