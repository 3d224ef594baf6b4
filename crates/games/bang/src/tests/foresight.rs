//! What a view says that its moves cost, and which it says are of no use.

use turnback_core::{Seat, Viewer};

use super::wording::play_out;
use super::{card, position};
use crate::BangView;

const ALL_SETS: &str = "sets: dodge-city, high-noon, fistful, valley";

/// Each option that a function has words for, as `label: words`.
fn remarks(view: &BangView, words: fn(&BangView, crate::Move) -> Option<String>) -> Vec<String> {
    let remark = |&play| Some(format!("{}: {}", view.label(play), words(view, play)?));
    view.options.iter().filter_map(remark).collect()
}

/// The view of whoever is asked, after some moves.
fn asked(lines: &str, labels: &[&str]) -> BangView {
    let (state, _) = play_out("Set()", lines, labels);
    state.view(Viewer::Seat(state.awaited().iter().next().unwrap()))
}

#[test]
fn a_play_that_would_do_nothing_says_why() {
    for (lines, expected) in [
        ("Ann hand: Beer 6H", &["Play Beer 6♥: you are at full life"][..]),
        ("Ann hand: Beer 6H, Saloon; Ann life: 4", &[]),
        ("Ann hand: Saloon", &["Play Saloon 5♥: nobody is wounded"]),
        ("Ann hand: Saloon; Cat life: 1", &[]),
        (
            "Ann hand: Beer 6H; Ann life: 1; Bob life: out; Cat life: out",
            &["Play Beer 6♥: it does nothing as things stand"],
        ),
        (
            "Ann hand: Schofield JC, Volcanic 10S; Ann table: Winchester",
            &["Play Schofield J♣: your Winchester does as much"],
        ),
        ("Ann hand: Winchester; Ann table: Schofield", &[]),
        (
            "Ann hand: BANG! 2D; Bob character: Apache Kid; Dan life: ghost",
            &[
                "Play BANG! 2♦ on Apache Kid: it does nothing to Apache Kid",
                "Play BANG! 2♦ on Dan: Dan has no life to lose",
            ],
        ),
        ("Ann hand: BANG! AS; Bob character: Apache Kid", &[]),
        // Her hand would be empty, and she would draw.
        ("Ann hand: Beer; Ann character: Suzy Lafayette", &[]),
        ("event: Hard Liquor; turn: Bob, start", &["Regain 1 life: you are at full life"]),
    ] {
        let view = asked(&format!("{ALL_SETS}; {lines}"), &[]);
        assert_eq!(remarks(&view, BangView::futility_of), expected, "{lines}");
    }
}

#[test]
fn answers_that_cannot_add_up_to_enough_are_of_no_use() {
    let slab = "Ann character: Slab the Killer; Ann hand: BANG! AS";
    for (bob, expected) in [
        (
            "Bob hand: Missed! 2S",
            &["Play Missed! 2♠: it takes 2 misses, and you can find only 1"][..],
        ),
        ("Bob hand: Missed!, Missed!", &[]),
        ("Bob hand: Missed!; Bob table: Barrel", &[]),
        ("Bob hand: Dodge; sets: dodge-city", &[]),
    ] {
        let view = asked(&format!("{slab}; {bob}"), &["Play BANG! A♠ on Bob"]);
        assert_eq!(remarks(&view, BangView::futility_of), expected, "{bob}");
    }
    let blast = "turn: Bob, start; Bob table: Dynamite; deck: 2S; Bob hand: Beer 6H; Bob life:";
    let futile = |life| remarks(&asked(&format!("{blast} {life}"), &[]), BangView::futility_of);
    assert_eq!(futile(2), ["Play Beer 6♥: you need 2 life, and can find only 1"]);
    assert_eq!(futile(3), [""; 0]);
}

#[test]
fn a_move_states_its_cost() {
    for (lines, labels, expected) in [
        (
            "Ann hand: Whisky, Beer; Ann life: 3",
            &[][..],
            &["Play Whisky Q♥: costs 1 other card"][..],
        ),
        ("Ann character: Chuck Wengam", &[], &["Trade 1 life for 2 cards: costs 1 life"]),
        (
            "Ann hand: Remington KC; Ann table: Volcanic",
            &[],
            &["Play Remington K♣: replaces your Volcanic"],
        ),
        ("Ann hand: Beer, Duel, Jail; Ann life: 1", &[], &["End turn: costs 2 cards"]),
        ("Ann hand: BANG! AS", &["Play BANG! A♠ on Bob"], &["Take the hit: costs 1 life"]),
        (
            "Ann hand: Duel QD; Bob life: 1; Bob hand: Beer",
            &["Play Duel Q♦ on Bob", "Let it happen"],
            &["Refuse: costs your last life"],
        ),
        ("event: Hard Liquor; turn: Bob, start", &[], &["Regain 1 life: costs your draw"]),
        (
            "Ann hand: Bandidos, Beer",
            &["Play Bandidos Q♦"],
            &["Lose 1 life: costs 1 life", "Discard 2 cards: costs 1 card"],
        ),
    ] {
        let view = asked(&format!("{ALL_SETS}; {lines}"), labels);
        assert_eq!(remarks(&view, BangView::cost_of), expected, "{lines}");
    }
}

#[test]
fn a_question_states_what_a_yes_costs() {
    for (lines, ending) in [
        ("event: New Identity", "? It drops you to 2 life."),
        ("event: New Identity; Bob life: 1", "? It raises you to 2 life."),
        ("event: New Identity; Bob life: 2", "?"),
        ("event: Blood Brothers; Cat life: 1", "another player? It costs 1 life."),
    ] {
        let prompt =
            asked(&format!("{ALL_SETS}; turn: Bob, start; {lines}"), &[]).prompt().unwrap();
        assert!(prompt.ends_with(ending), "{prompt}");
    }
}

#[test]
fn a_new_card_is_judged_by_its_steps_and_never_by_a_secret() {
    for (steps, is_futile) in [
        ("[Heal(Me, 2), Say(\"Cheers.\")]", true),
        ("[If(Below(Life(Me), 2), [Draw(Me, 3)])]", true),
        ("[Each(Others, [Heal(Them, 1)])]", true),
        ("[LoseLife(Me, 1), Heal(Me, 2)]", false),
        ("[Heal(Me, 1), Draw(Me, 1)]", false),
        // The hand is empty once the card has left it.
        ("[If(Empty(Hand(Me)), [Draw(Me, 2)])]", false),
        ("[If(Is(Next(Others), Role(\"Renegade\")), [Draw(Me, 2)])]", false),
    ] {
        let set = card(&format!("effects: [Play(do: {steps})]"));
        let view = position(&set, "Ann hand: New").1.view(Viewer::Seat(Seat(0)));
        assert_eq!(!view.futile.is_empty(), is_futile, "{steps}");
    }
}

#[test]
fn steps_that_multiply_are_not_followed_for_ever() {
    let steps = (0..14).fold("Heal(Them, 1)".to_owned(), |it, _| format!("Each(Everyone, [{it}])"));
    let set = card(&format!("effects: [Play(do: [{steps}])]"));
    assert_eq!(position(&set, "Ann hand: New").1.view(Viewer::Seat(Seat(0))).futile, []);
}
