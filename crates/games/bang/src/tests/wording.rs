//! Questions, reasons and the account read as a person would put them.

use turnback_ai::{Landmark, Narrator};
use turnback_core::{Action, GameState, Output, Seat, Viewer};

use super::{card, position};
use crate::wording::Storyteller;
use crate::{Account, Bang, BangView, Event, Mention};

/// The move with a label, of whoever is asked.
pub(super) fn labelled(state: &GameState<Bang>, label: &str) -> Action<Bang> {
    let mover = state.awaited().iter().next().unwrap();
    let view = state.view(Viewer::Seat(mover));
    let play = view.options.iter().find(|&&option| view.label(option) == label).expect(label);
    Action::Play(mover, *play)
}

/// Makes the moves with these labels.
pub(super) fn play_out(set: &str, lines: &str, labels: &[&str]) -> (GameState<Bang>, Output<Bang>) {
    let opening = GameState::<Bang>::start(&position(set, lines).0, 0);
    let (mut state, mut output) = (opening.state, opening.output);
    for label in labels {
        state.advance(&labelled(&state, label), &mut output).unwrap();
    }
    (state, output)
}

/// What a seat then sees, and has heard.
fn witness(cards: &str, lines: &str, labels: &[&str], seat: u8) -> (BangView, Vec<Event>) {
    let (state, output) = play_out(cards, lines, labels);
    let viewer = Viewer::Seat(Seat(seat));
    let heard = output.events.iter().filter_map(|told| told.heard_by(viewer));
    (state.view(viewer), heard.copied().collect())
}

/// What a seat then sees, and has been told.
fn after(lines: &str, labels: &[&str], seat: u8) -> (BangView, Vec<String>) {
    let (view, events) = witness("Set()", lines, labels, seat);
    let story = Storyteller.story(&view, &events).unwrap();
    (view, story)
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
    let fall = ["Bob loses 1 life.", "Bob is dying.", "Bob (Outlaw) is eliminated."];
    let own_fall = ["You lose 1 life.", "You are dying.", "You (Outlaw) are eliminated."];
    for (seat, shot, fall, reward) in [
        (0, "You play BANG! on Bob.", fall, "You draw Beer, Saloon and Duel (Reward)."),
        (1, "Ann plays BANG! on you.", own_fall, "Ann draws 3 cards (Reward)."),
        (2, "Ann plays BANG! on Bob.", fall, "Ann draws 3 cards (Reward)."),
    ] {
        assert_eq!(after(lines, &moves, seat).1, [&[shot][..], &fall, &[reward]].concat());
    }
}

#[test]
fn the_account_says_whose_card_was_taken() {
    let lines = "Ann hand: Panic! JH, Cat Balou KH; Bob table: Barrel; Bob hand: Beer";
    let moves = ["Play Panic! J♥ on Bob's Barrel", "Play Cat Balou K♥ on Bob's hand"];
    assert_eq!(
        after(lines, &moves, 1).1,
        [
            "Ann plays Panic! on your Barrel.",
            "Ann takes Barrel from your table.",
            "Ann plays Cat Balou on your hand.",
            "Ann throws away Beer from your hand."
        ]
    );
    assert_eq!(after(lines, &moves, 0).1[0], "You play Panic! on Bob's Barrel.");
}

#[test]
fn a_line_notes_what_each_name_in_it_stands_for() {
    let lines = "turn: Bob, start; Bob table: Jail JS; deck: Beer 6H";
    let (view, events) = witness("Set()", lines, &[], 1);
    let mut account = Account::default();
    for event in &events {
        account.hear(&view, event);
    }
    let [turn, check, freedom, ..] = account.entries() else { panic!("{account:?}") };
    let texts = [turn, check, freedom].map(|line| &*line.text);
    assert_eq!(
        texts,
        ["Your turn", "You check for hearts, and turn up 6♥.", "You break out of Jail."]
    );
    let [(you, Mention::Seat(Seat(1))), (pips, Mention::Pips(card))] = &check.mentions[..] else {
        panic!("{check:?}")
    };
    assert_eq!([you, pips].map(|it| &check.text[it.clone()]), ["You", "6♥"]);
    assert_eq!(view.legend.name(*card), "Beer");
}

#[test]
fn a_sets_own_sentence_says_you_only_where_that_is_sound() {
    for (written, to_ann, to_bob) in [
        ("{me} glares at {them}.", "You glare at Bob.", "Ann glares at you."),
        ("{me} tries a song.", "You try a song.", "Ann tries a song."),
        ("{me} is watched by {them}", "You are watched by Bob.", "Ann is watched by you."),
        ("{me} crouches.", "You crouch.", "Ann crouches."),
        ("{me} tips her hat.", "Ann tips her hat.", "Ann tips her hat."),
        ("{me} spits and leaves.", "Ann spits and leaves.", "Ann spits and leaves."),
        ("Now {them} owes {me}.", "Now Bob owes you.", "Now Bob owes Ann."),
    ] {
        let set = card(&format!("effects: [Play(target: Others, do: [Say({written:?})])]"));
        let told = [0, 1].map(|seat| {
            let (view, events) = witness(&set, "Ann hand: New 2S", &["Play New 2♠ on Bob"], seat);
            Storyteller.story(&view, &events).unwrap().pop().unwrap()
        });
        assert_eq!(told, [to_ann, to_bob]);
    }
}

#[test]
fn the_ending_says_what_ended_the_match() {
    let two_out = "Bob life: out; Cat life: out";
    let shot = ["Play BANG! A♠ on Dan", "Take the hit", "Give up"];
    let duel = ["Play Duel Q♦ on Ann", "Refuse", "Give up"];
    for (lines, labels, why) in [
        (
            format!("{two_out}; Dan life: 1; Ann hand: BANG! AS"),
            &shot[..],
            "Your BANG! eliminated Dan, the Renegade. You are the last one standing.",
        ),
        (
            "turn: Bob; Ann life: 1; Bob hand: Duel QD".to_owned(),
            &duel,
            "Bob's Duel eliminated you, the Sheriff.",
        ),
        (
            "turn: Ann, start; Ann life: 2; Ann table: Dynamite; deck: 2S".to_owned(),
            &["Give up"],
            "Dynamite eliminated you, the Sheriff.",
        ),
        (
            format!(
                "seats: Ann, Bob, Cat, Dan, Eve; {two_out}; Dan life: 1; Ann table: Schofield; Ann hand: BANG! AS"
            ),
            &shot,
            "Your BANG! eliminated Dan, the Renegade. No Outlaw or Renegade is left.",
        ),
        ("Ann hand: New 2S".to_owned(), &["Play New 2♠"], "Your New ended the match."),
    ] {
        let (view, events) = witness(&card("effects: [Play(do: [Win(Me)])]"), &lines, labels, 0);
        assert_eq!(Storyteller.ending(&view, &events).unwrap().why, why);
    }
}

#[test]
fn the_ending_counts_what_each_player_did() {
    let lines = "Bob life: out; Cat life: out; Dan life: 1; Dan hand: Missed! 2S; \
                 Ann hand: BANG! AS, BANG! 2D; Ann table: Volcanic";
    let labels = [
        "Play BANG! A♠ on Dan",
        "Play Missed! 2♠",
        "Play BANG! 2♦ on Dan",
        "Take the hit",
        "Give up",
    ];
    let (view, events) = witness("Set()", lines, &labels, 2);
    let figures = Storyteller.ending(&view, &events).unwrap().figures;
    let rows: Vec<_> =
        figures.iter().map(|(name, row)| format!("{name}: {}", row.join(" "))).collect();
    assert_eq!(
        rows,
        [
            "Role: Sheriff Outlaw Outlaw Renegade",
            "Eliminations: 1 0 0 0",
            "Life taken: 1 0 0 0",
            "Life lost: 0 0 0 1",
            "Shots dodged: 0 0 0 1",
            "Cards played: 2 0 0 1"
        ]
    );
}

#[test]
fn the_timeline_marks_rounds_and_eliminations() {
    let lines = "turn: Cat; Dan life: 1; Cat hand: BANG! AS; deck: Missed!, Missed!, Missed!";
    let labels = ["Play BANG! A♠ on Dan", "Take the hit", "Give up", "End turn", "End turn"];
    let (view, events) = witness("Set()", lines, &labels, 1);
    let mark = |event| Some((Storyteller.landmark(event)?, Storyteller.event(&view, event)?));
    assert_eq!(
        events.iter().filter_map(mark).collect::<Vec<_>>(),
        [
            (Landmark::Death(Seat(3)), "Dan (Renegade) is eliminated.".to_owned()),
            (Landmark::Round, "Ann's turn opens a round.".to_owned())
        ]
    );
}
