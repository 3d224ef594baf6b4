//! Questions, reasons and the account read as a person would put them.

use turnback_core::{Action, GameState, Output, Seat, Viewer};

use super::position;
use crate::{Account, Bang, BangView};

/// Makes the moves with these labels, and gives what a seat then sees and has been told.
fn after(lines: &str, labels: &[&str], seat: u8) -> (BangView, Vec<String>) {
    let (mut state, mut output): (GameState<Bang>, _) =
        (position("Set()", lines).1, Output::default());
    for label in labels {
        let mover = state.awaited().iter().next().unwrap();
        let view = state.view(Viewer::Seat(mover));
        let play = view.options.iter().find(|&&option| view.label(option) == *label).expect(label);
        state.advance(&Action::Play(mover, *play), &mut output).unwrap();
    }
    let (viewer, mut account) = (Viewer::Seat(Seat(seat)), Account::default());
    let view = state.view(viewer);
    output
        .events
        .iter()
        .filter_map(|told| told.heard_by(viewer))
        .for_each(|it| account.hear(&view, it));
    (view, account.entries().iter().map(|entry| entry.text.clone()).collect())
}

#[test]
fn a_question_offers_the_ways_out_that_the_player_has() {
    for (bob, prompt) in [
        ("Bob hand: Missed!, Missed!", "Ann shoots you. Play Missed!, or lose 1 life?"),
        (
            "Bob hand: Missed!; Bob table: Barrel",
            "Ann shoots you. Try the Barrel, play Missed!, or lose 1 life?",
        ),
        ("Bob hand: Beer", "Ann shoots you, and you have no way to dodge."),
    ] {
        let seen_by =
            |seat| after(&format!("Ann hand: BANG!; {bob}"), &["Play BANG! A♠ on Bob"], seat).0;
        assert_eq!(seen_by(1).prompt().unwrap(), prompt);
        assert_eq!(seen_by(1).forced_pass().is_some(), bob.contains("Beer"));
        assert_eq!(seen_by(0).prompt().unwrap(), "Waiting for Bob.");
    }
}

#[test]
fn a_card_that_cannot_be_played_says_why() {
    let lines = "Ann hand: Missed!, BANG!, Barrel, Beer; Ann table: Barrel; Bob table: Mustang; Dan table: Mustang";
    let (view, _) = after(lines, &[], 0);
    let reasons: Vec<_> =
        view.obstacles.iter().map(|(_, why)| why.in_words(&view.legend)).collect();
    assert_eq!(
        reasons,
        [
            "it is only played in answer to an attack",
            "nobody is within your reach",
            "a table cannot hold two of them"
        ]
    );
}

#[test]
fn the_account_groups_cards_gives_reasons_and_keeps_secrets() {
    let lines = "Bob life: 1; Ann hand: BANG!; deck: Beer, Saloon, Duel";
    let moves = ["Play BANG! A♠ on Bob", "Take the hit", "Give up"];
    let opening = [
        "Ann plays BANG! on Bob.",
        "Bob loses 1 life.",
        "Bob is dying.",
        "Bob (Outlaw) is eliminated.",
    ];
    for (seat, last) in
        [(0, "Ann draws Beer, Saloon and Duel (Reward)."), (2, "Ann draws 3 cards (Reward).")]
    {
        assert_eq!(after(lines, &moves, seat).1, [&opening[..], &[last]].concat());
    }
}
