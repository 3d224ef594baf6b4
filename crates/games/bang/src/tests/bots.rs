//! `shrewd` plays for its role, and with cards that it has never seen.

use turnback_ai::Lockstep;
use turnback_core::{Action, Seat, Viewer};

use super::{card, classic, position};
use crate::{Bang, kit};

/// What `shrewd` does in the seat that is asked once some moves have been made for it.
fn choice(cards: &str, lines: &str, labels: &[&str]) -> String {
    let mut game = Lockstep::start(&kit(), &position(cards, lines).0, 0, &["shrewd"; 4]);
    let view = |game: &Lockstep<Bang>| {
        let seat = game.state().awaited().iter().next().unwrap();
        (seat, game.state().view(Viewer::Seat(seat)))
    };
    for label in labels {
        let (seat, view) = view(&game);
        let play = view.options.iter().find(|&&it| view.label(it).starts_with(label)).expect(label);
        game.apply(&Action::Play(seat, *play)).unwrap();
    }
    let Some(Action::Play(_, play)) = game.decide() else { panic!("no move") };
    view(&game).1.label(play)
}

#[test]
fn it_aims_a_new_card_by_what_the_card_does() {
    let outlaws_turn = "turn: Bob; Bob hand: New 2S; Bob life: 3; Ann life: 3";
    for (effect, expected) in [
        ("Play(target: Everyone, do: [Damage(Them, 1)])", "Play New 2♠ on Ann"),
        ("Play(target: Everyone, do: [Heal(Them, 1)])", "Play New 2♠ on Bob"),
        ("Play(do: [Draw(Me, 1), LoseLife(Me, 2)])", "End turn"),
        ("Play(do: [Draw(Me, 5), LoseLife(Me, 1)])", "Play New 2♠"),
    ] {
        assert_eq!(choice(&card(&format!("effects: [{effect}]")), outlaws_turn, &[]), expected);
    }
    for (change, expected) in [(1, "Play New 2♠ on Bob"), (-1, "Play New 2♠ on Ann")] {
        let set = card(&format!(
            "colour: Blue, effects: [Play(target: Everyone), Change(value: DrawCount, by: {change})]"
        ));
        assert_eq!(choice(&set, outlaws_turn, &[]), expected);
    }
}

#[test]
fn the_sheriff_shoots_back_at_whoever_shot_at_him() {
    let lines = "turn: Bob; Ann hand: BANG! AS; Bob hand: BANG! 2D; Dan hand: BANG! 3D; deck: Missed!, Missed!, Missed!, Missed!, Missed!, Missed!";
    let (bob, dan) = (
        ["Play BANG! 2♦ on Ann", "Take", "End", "End", "End"],
        ["End", "End", "Play BANG! 3♦ on Ann", "Take", "End"],
    );
    assert_eq!(choice("Set()", lines, &bob), "Play BANG! A♠ on Bob");
    assert_eq!(choice("Set()", lines, &dan), "Play BANG! A♠ on Dan");
}

#[test]
fn the_renegade_spares_the_sheriff_until_the_others_are_out() {
    let lines = "turn: Dan; Dan hand: BANG! AS; Cat table: Mustang";
    assert_eq!(choice("Set()", lines, &[]), "End turn");
    assert_eq!(
        choice("Set()", "turn: Dan; Dan hand: BANG! AS; Bob life: out; Cat life: out", &[]),
        "Play BANG! A♠ on Ann"
    );
}

#[test]
fn it_ends_its_turn_even_with_a_card_that_is_always_worth_using() {
    let set = card("colour: Blue, effects: [Use(do: [Draw(Me, 1)])]");
    let mut game = Lockstep::start(&kit(), &position(&set, "Ann table: New").0, 0, &["shrewd"; 4]);
    assert!(game.play_until(5000).unwrap().outcome().is_some());
}

#[test]
fn it_wins_more_often_than_random_in_every_role() {
    let (setup, kit) = (classic(5), kit());
    let mut lead = std::collections::BTreeMap::<_, i32>::new();
    for (seed, (bot, sign)) in
        (0..150).flat_map(|seed| [(seed, ("shrewd", 1)), (seed, ("random", -1))])
    {
        let mut game =
            Lockstep::start(&kit, &setup, seed, &[bot, "random", "random", "random", "random"]);
        let end = game.play_until(10_000).unwrap();
        let has_won = end.outcome().unwrap().winners.contains(Seat(0));
        *lead.entry(end.world().board.players[0].role).or_default() += sign * i32::from(has_won);
    }
    assert!(lead.len() == 4 && lead.values().all(|&lead| lead >= 3), "{lead:?}");
}
