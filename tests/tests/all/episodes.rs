//! Learners in seats: one episode, a batch of them, and a policy in a live match.

use std::sync::Arc;

use turnback_ai::encoding::Policy;
use turnback_ai::{Course, Kit, Mishap, Player};
use turnback_core::{Control, Game, Seat, Terms, Viewer};
use turnback_log::LogText;
use turnback_rules::{AnyVariant, Autoreset, Batch, Frame, MatchAction, Reward, Routine, erase};
use turnback_storage::Disk;
use turnback_tests::{CURSED, kuhn, sprint};

use crate::encodings::{course, observed, self_play, variant};

fn plain<G: Game>(kit: Kit<G>) -> AnyVariant {
    erase(kit).set_up(&[], &Disk).unwrap()
}

fn refusal<T: std::fmt::Debug>(result: Result<T, Mishap>) -> String {
    let Err(Mishap::Refused(why)) = result else { panic!("{result:?} is no refusal") };
    why
}

#[test]
fn connect_four_is_seen_from_the_top_with_ones_own_discs_first() {
    let variant = variant("connect-four");
    let mut episode = self_play(&variant, 0);
    episode.pick(Seat(0), 3).unwrap();
    let discs = |numbers: Vec<i16>| numbers.iter().position(|&it| it == 1);
    let place = (5 * 7 + 3) * 2;
    assert_eq!(discs(observed(&variant, &mut episode, Seat(0))), Some(place));
    assert_eq!(discs(observed(&variant, &mut episode, Seat(1))), Some(place + 1));
}

#[test]
fn an_illegal_action_gets_the_rules_reason_and_changes_nothing() {
    let mut episode = self_play(&variant("connect-four"), 0);
    for turn in 0..6 {
        episode.pick(Seat(turn % 2), 3).unwrap();
    }
    assert_eq!(
        refusal(episode.pick(Seat(0), 3)),
        "action 3 (column 4) is not legal now: that column is full"
    );
    assert_eq!(refusal(episode.pick(Seat(0), 7)), "there is no action 7, as there are 7");
    assert_eq!(refusal(episode.pick(Seat(1), 0)), "seat 1 may not move now");
    assert_eq!(refusal(episode.play(Seat(0), "9")), "there is no such column");
    assert_eq!((episode.mover(), episode.legal(Seat(0))), (Some(Seat(0)), vec![0, 1, 2, 4, 5, 6]));

    let mut hearts = self_play(&variant("hearts"), 0);
    assert!(refusal(hearts.pick(Seat(0), 0)).ends_with("you cannot pass now"));
}

#[test]
fn moves_that_are_made_at_once_are_held_until_all_are_in() {
    let variant = variant("bomber");
    let mut episode = self_play(&variant, 1);
    let before = observed(&variant, &mut episode, Seat(1));
    episode.pick(Seat(0), 4).unwrap();
    assert_eq!(observed(&variant, &mut episode, Seat(1)), before);
    assert!(episode.legal(Seat(0)).is_empty());
    for seat in episode.asked().iter() {
        episode.pick(seat, 0).unwrap();
    }
    let view: serde_json::Value =
        serde_json::from_str(&episode.view_json(Seat(0)).unwrap()).unwrap();
    assert_eq!(view["round"]["now"], 10);
}

#[test]
fn a_game_with_no_encoding_has_its_view_hashed_and_its_offers_numbered() {
    let variant = plain(kuhn::kit());
    let mut first_looks: Vec<_> =
        (0..40).map(|seed| observed(&variant, &mut self_play(&variant, seed), Seat(0))).collect();
    first_looks.sort();
    first_looks.dedup();
    assert_eq!(first_looks.len(), 3, "one for each of its own cards, whatever the other has");
    assert_eq!(self_play(&variant, 0).legal(Seat(0)), [0, 1]);
}

#[test]
fn timers_due_steps_and_bots_take_care_of_themselves() {
    for variant in [plain(sprint::kit::<true>()), plain(sprint::kit::<false>())] {
        let players = vec![Player::Bot("runner"), Player::Human, Player::Bot("runner")];
        let mut episode = variant.episode(Course { max_steps: 10_000, ..course(players) }).unwrap();
        episode.restart(1).unwrap();
        while let Some(seat) = episode.mover() {
            assert_eq!(seat, Seat(1));
            episode.pick(seat, episode.legal(seat)[0]).unwrap();
        }
        assert!(episode.outcome().is_some());
    }
}

#[test]
fn a_panic_breaks_an_episode_off_with_a_log_and_it_can_be_restarted() {
    let variant = plain(turnback_tests::kit());
    let mut episode = self_play(&variant, 1);
    let broke_off = episode.play(Seat(0), &CURSED.to_string());
    assert_eq!(broke_off, Err(Mishap::BrokeOff("a panic: a cursed number".to_owned())));
    assert_eq!((episode.mover(), episode.outcome()), (None, None));
    let log = LogText::new("log".to_owned(), episode.transcribe(&[]).unwrap());
    assert!(variant.rules().replay(&log, &mut drop).unwrap().game.position().crash.is_some());
    episode.restart(2).unwrap();
    assert_eq!(episode.mover(), Some(Seat(0)));
}

fn batch(autoreset: Autoreset, replaces_illegal: bool) -> Batch {
    let variant = variant("connect-four");
    let routine =
        Routine { autoreset, reward: Reward::Outcome, replaces_illegal, keeps_finished: true };
    let mut batch =
        Batch::new(&*self_play(&variant, 0), &variant.layout().unwrap(), 2, 2, routine).unwrap();
    batch.restart(&[Some(1), Some(2)]).unwrap();
    batch
}

/// The first seat wins the first episode, and the second goes on.
fn win_the_first(batch: &mut Batch) -> Frame {
    (0..7).map(|turn| batch.step(&[turn % 2, turn]).unwrap()).last().unwrap()
}

fn discs(frame: &Frame) -> Vec<i16> {
    frame.observations.chunks(84).map(|board| board.iter().sum()).collect()
}

#[test]
fn a_batch_restarts_in_the_next_step_in_the_same_one_or_when_it_is_told() {
    let mut next = batch(Autoreset::NextStep, false);
    let frame = win_the_first(&mut next);
    assert_eq!((discs(&frame), &frame.terminated[..]), (vec![7, 7], &[true, false][..]));
    assert_eq!((frame.rewards, frame.all_rewards), (vec![1.0, 0.0], vec![1.0, -1.0, 0.0, 0.0]));
    assert_eq!(discs(&next.step(&[-5, 0]).unwrap()), [0, 8]);
    assert!(next.latest(0).unwrap().outcome().is_some());

    let frame = win_the_first(&mut batch(Autoreset::SameStep, false));
    assert_eq!((discs(&frame), frame.last_observations.iter().sum()), (vec![0, 7], 7_i16));

    let mut disabled = batch(Autoreset::Disabled, false);
    win_the_first(&mut disabled);
    assert_eq!(refusal(disabled.step(&[0, 0])), "episode 0: it must be reset first");
    assert_eq!(discs(&disabled.restart(&[Some(3), None]).unwrap()), [0, 7]);
}

#[test]
fn a_batch_replaces_an_illegal_action_or_else_takes_none() {
    let [mut lenient, mut strict] = [true, false].map(|it| batch(Autoreset::NextStep, it));
    for turn in 0..6 {
        lenient.step(&[turn, 3]).unwrap();
        strict.step(&[turn, 3]).unwrap();
    }
    assert!(refusal(strict.step(&[6, 3])).ends_with("that column is full"));
    assert!(refusal(lenient.step(&[6, 7])).starts_with("episode 1: there is no action 7"));
    let replaced = lenient.step(&[6, 3]).unwrap();
    assert_eq!(replaced, Frame { replaced: 1, ..strict.step(&[6, 0]).unwrap() });
}

/// Its choice depends on all that it is shown.
struct Checksum;

impl Policy for Checksum {
    fn act(&self, observation: &[i16], legal: &[usize]) -> Result<usize, String> {
        let sum: usize = observation
            .iter()
            .zip(1..)
            .map(|(&it, place)| it.unsigned_abs() as usize * place)
            .sum();
        Ok(legal[sum % legal.len()])
    }
}

#[test]
fn a_policy_plays_a_live_match_as_it_plays_an_episode() {
    let variant = variant("bang");
    let mut episode = self_play(&variant, 4);
    while let Some(seat) = episode.mover() {
        let action = Checksum.act(&observed(&variant, &mut episode, seat), &episode.legal(seat));
        episode.pick(seat, action.unwrap()).unwrap();
    }
    let log = LogText::new("log".to_owned(), episode.transcribe(&[]).unwrap());
    let expected = variant.rules().replay(&log, &mut drop).unwrap().game;

    let mut game = variant.start(Terms::new(variant.rules().about().revision, 4)).unwrap();
    game.control(Control::Resume { lead_in: std::time::Duration::ZERO }).unwrap();
    let mut pilots: Vec<_> =
        (0..5).map(|seat| variant.policy_pilot(Arc::new(Checksum), Seat(seat))).collect();
    while game.position().step < expected.position().step {
        let seat = game.standing().awaited.iter().next().unwrap();
        let thought = pilots[seat.index()].think(game.seen_by(Viewer::Seat(seat)));
        let play = thought.decision.unwrap().0.unwrap();
        game.apply(&MatchAction::Answer(seat, thought.prompt.unwrap(), play)).unwrap();
    }
    assert!(game.position().step > 50);
    assert_eq!(game.gist(), expected.gist());
}
