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

#[test]
fn a_verdict_is_good_english_for_any_seats() {
    use turnback_core::{Outcome, Seat};
    let (solo, table) = (turnback_adventure::kit(), turnback_bang::kit());
    let pair = Outcome::win([Seat(1), Seat(3)].into_iter().collect::<turnback_core::Seats>());
    assert_eq!(solo.about().verdict(Outcome::win(Seat(0))), "You win");
    assert_eq!(solo.about().verdict(Outcome::DRAW), "Not won");
    assert_eq!(table.about().verdict(Outcome::win(Seat(0))), "Player 1 wins");
    assert_eq!(table.about().verdict(pair), "Players 2 and 4 win");
}
