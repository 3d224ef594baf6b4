//! The host, on plain times.

use std::time::Duration;

use turnback_ai::{Kit, Player};
use turnback_bomber::{Bomber, Keys, Move};
use turnback_core::{Control, Game, Mode, Reducer, Rejection, Seat, Seats, Undo, Viewer};
use turnback_grid::Direction;
use turnback_host::{Countdown, Errand, Host, Input, Pace, Policy, Time};
use turnback_rules::{AnyMove, AnyPilot, MatchAction};
use turnback_tests::{Race, TURN_MILLIS};

const TURN: u64 = TURN_MILLIS as u64 / 1000;

struct Driver {
    host: Host,
    pilots: Vec<AnyPilot>,
}

fn seconds(seconds: u64) -> Time {
    Time::from_secs(seconds)
}

impl Driver {
    fn of<G: Game>(kit: Kit<G>, players: &[&str], policy: Policy) -> Self {
        let game = crate::start(kit);
        let names: Vec<_> = players.iter().map(ToString::to_string).collect();
        let players = game.variant().cast(&names).unwrap();
        let pilot = |(player, seat): (&Player, u8)| game.variant().pilot(player, 1, Seat(seat));
        let pilots = players.iter().zip(0..).map(pilot).collect();
        let mut driver = Self { host: Host::new(game, &players, policy), pilots };
        driver.send(0, Input::Resume);
        driver
    }

    fn race(players: [&str; 2], policy: Policy) -> Self {
        Self::of(turnback_tests::kit().with_opponent(|()| "one"), &players, policy)
    }

    #[track_caller]
    fn send(&mut self, at: u64, input: Input) -> &mut Self {
        self.host.reduce((seconds(at), input), &mut Vec::new()).unwrap();
        self
    }

    fn answer(&self, seat: u8, add: u32) -> Input {
        let prompt = self.host.game().prompt(Seat(seat)).unwrap();
        Input::Match(MatchAction::Answer(Seat(seat), prompt, AnyMove::new::<Race>(add)))
    }

    fn play(&mut self, at: u64, seat: u8, add: u32) -> &mut Self {
        self.send(at, self.answer(seat, add))
    }

    #[track_caller]
    fn think(&mut self, at: u64, seat: u8) -> &mut Self {
        assert_eq!(self.host.thinking(), Seat(seat).into());
        let seen = self.host.game().seen_by(Viewer::Seat(Seat(seat)));
        let thought = self.pilots[usize::from(seat)].think(seen);
        self.send(at, Input::Thought(thought))
    }

    fn step(&self) -> usize {
        self.host.game().standing().step
    }
}

#[test]
fn a_timer_is_shown_running_down_and_only_a_wake_at_its_deadline_fires_it() {
    let mut race = Driver::race(["human", "human"], Policy::default());
    race.play(10, 0, 1);
    assert_eq!(race.host.next_deadline(), Some(seconds(10 + TURN)));
    let countdown = Countdown { left: seconds(TURN - 5), is_running: true };
    assert_eq!(race.host.countdown(seconds(15)), Some(countdown));
    assert_eq!(race.send(9 + TURN, Input::Wake).step(), 1);
    assert_eq!(race.send(10 + TURN, Input::Wake).step(), 2);
}

#[test]
fn a_game_may_hide_its_timers() {
    let race =
        Driver::of(turnback_tests::kit().with_hidden_timers(), &["human"], Policy::default());
    assert_eq!(
        (race.host.countdown(seconds(1)), race.host.next_deadline()),
        (None, Some(seconds(TURN)))
    );
}

#[test]
fn a_timer_stops_under_the_cover() {
    let mut race = Driver::race(["human", "human"], Policy::default());
    race.send(10, Input::Covered(true));
    assert_eq!(race.host.next_deadline(), None);
    let countdown = Countdown { left: seconds(TURN - 10), is_running: false };
    assert_eq!(race.host.countdown(seconds(500)), Some(countdown));
    race.send(1000, Input::Covered(false));
    assert_eq!(race.host.next_deadline(), Some(seconds(1000 + TURN - 10)));
}

#[test]
fn time_waits_for_a_bot_however_long_it_thinks() {
    let mut race = Driver::race(["one", "human"], Policy::default());
    assert_eq!(race.send(10 * TURN, Input::Wake).step(), 0);
    assert_eq!(race.think(20 * TURN, 0).host.next_deadline(), Some(seconds(21 * TURN)));
}

#[test]
fn a_refused_move_changes_nothing() {
    let mut race = Driver::race(["human", "human"], Policy::default());
    let before = (race.host.changes(), race.host.next_deadline());
    let verdict = race.host.reduce((seconds(30), race.answer(0, 99)), &mut Vec::new());
    assert_eq!(verdict, Err(Rejection::from("that is too much")));
    assert_eq!((race.host.changes(), race.host.next_deadline()), before);
}

#[test]
fn each_pace_holds_a_move_back_while_its_bot_thinks() {
    for pace in [Pace::PerMove(seconds(3)), Pace::PerEvent(seconds(3))] {
        let mut race = Driver::race(["human", "one"], Policy { pace, ..Policy::default() });
        race.play(1, 0, 2).think(2, 1);
        assert_eq!((race.step(), race.host.next_deadline()), (1, Some(seconds(4))));
        assert_eq!(race.send(4, Input::Wake).step(), 2);
    }
    let mut race =
        Driver::race(["human", "one"], Policy { pace: Pace::Screen, ..Policy::default() });
    race.send(0, Input::Shown(0)).play(1, 0, 2).think(2, 1);
    assert_eq!((race.step(), race.host.next_deadline()), (1, None));
    assert_eq!(race.send(9, Input::Shown(1)).step(), 2);
}

#[test]
fn a_bot_moves_for_a_late_player_and_the_log_says_so() {
    let policy = Policy { turn_limit: Some(seconds(20)), ..Policy::default() };
    let mut race = Driver::race(["human", "human"], policy);
    assert_eq!(race.host.next_deadline(), Some(seconds(20)));
    race.send(20, Input::Wake).think(21, 0);
    let marks = race.host.game().bookmarks();
    assert_eq!((marks[0].step, marks[0].note.as_deref()), (1, Some(Host::OUT_OF_TIME)));
    assert_eq!(race.host.turn_deadline(Seat(1)), Some(seconds(41)));
}

#[test]
fn a_bot_stands_in_for_one_who_is_away_and_nothing_happens_with_nobody_here() {
    let policy = Policy { stand_in_after: Some(seconds(30)), ..Policy::default() };
    let mut race = Driver::race(["human", "human"], policy);
    race.send(5, Input::Present(Seat(1).into()));
    assert_eq!(race.host.next_deadline(), Some(seconds(35)));
    race.send(35, Input::Wake).think(35, 0).send(40, Input::Present(Seats::NONE));
    assert_eq!(
        (race.step(), race.host.game().mode(), race.host.next_deadline()),
        (1, Mode::Paused, None)
    );
    assert_eq!(race.host.game().bookmarks(), []);

    race.send(1000, Input::Present(Seat(0).into()));
    assert_eq!(race.host.next_deadline(), Some(seconds(1030)));
}

#[test]
fn a_thought_from_before_a_pause_is_dropped_and_the_bot_is_asked_again() {
    let mut race = Driver::race(["one", "human"], Policy::default());
    let early = race.pilots[0].think(race.host.game().seen_by(Viewer::Seat(Seat(0))));
    race.send(1, Control::Pause.into()).send(2, Input::Resume).send(3, Input::Thought(early));
    assert_eq!(race.step(), 0);
    assert_eq!(race.think(4, 0).step(), 1);
}

#[test]
fn a_bot_is_shown_the_end_once() {
    let mut race = Driver::race(["human", "one"], Policy::default());
    race.play(1, 0, 10).think(2, 1).play(3, 0, 10).think(4, 1);
    assert!(race.host.game().has_ended());
    assert_eq!((race.host.thinking(), race.host.next_deadline()), (Seats::NONE, None));
}

#[test]
fn restoring_a_save_plays_on_from_it_even_from_another_branch() {
    let errand = |line| Input::Errand(Errand::read(line).unwrap(), (Seats::NONE, Undo::Freely));
    let mut race = Driver::race(["human", "human"], Policy::default());
    race.play(1, 0, 1).play(2, 1, 2).send(3, errand("Save first")).play(4, 0, 3);
    race.send(5, errand("restart")).play(6, 0, 4).send(7, errand("restore FIRST"));
    assert_eq!(race.host.game().typed::<Race>().state().world(), &Race { total: 3, turn: Seat(0) });
    assert_eq!(race.host.next_deadline(), Some(seconds(7 + TURN)));
}

#[test]
fn in_real_time_a_person_is_not_kept_waiting_for_a_bot() {
    let tick = Duration::from_secs(1) / 60;
    let with_a_person = Driver::of(turnback_bomber::kit(), &["human", "idle"], Policy::default());
    assert_eq!(with_a_person.host.next_deadline(), Some(tick));

    let mut bots_alone = Driver::of(turnback_bomber::kit(), &["idle"], Policy::default());
    assert_eq!(bots_alone.host.next_deadline(), None);
    assert_eq!(bots_alone.think(0, 0).think(0, 1).host.next_deadline(), Some(tick));
}

#[test]
fn a_held_key_is_let_go_once_its_player_has_gone_or_given_the_seat_up() {
    let held = |driver: &Driver| {
        let seen = driver.host.game().seen_by(Viewer::AllSeeing).unwrap();
        seen.typed::<Bomber>().view.round.fighters[0].held
    };
    for parting in [Input::Present(Seat(1).into()), Input::Reseat(Seat(0), Player::Bot("idle"))] {
        let mut driver = Driver::of(turnback_bomber::kit(), &["human"], Policy::default());
        let up: Keys = [Direction::Up].into_iter().collect();
        let prompt = driver.host.game().prompt(Seat(0)).unwrap();
        let press = AnyMove::new::<Bomber>(Move::Hold(up));
        assert_eq!(
            held(driver.send(0, Input::Match(MatchAction::Answer(Seat(0), prompt, press)))),
            up
        );
        assert_eq!(held(driver.send(0, parting)), Keys::default());
    }
}
