//! Hints and reviews.

use std::time::Duration;

use turnback_core::{Control, Seat, Terms, Viewer};
use turnback_rules::{AnyMatch, AnyMove, Hint, MatchAction};

use crate::encodings::variant;

fn live(words: &str) -> AnyMatch {
    let variant = variant(words);
    let mut game = variant.start(Terms::new(variant.rules().about().revision, 1)).unwrap();
    game.control(Control::Resume { lead_in: Duration::ZERO }).unwrap();
    game
}

fn mover(game: &AnyMatch) -> Seat {
    game.standing().awaited.iter().next().unwrap()
}

fn play(game: &mut AnyMatch, play: AnyMove) {
    let answer = MatchAction::Answer(mover(game), game.prompt(mover(game)).unwrap(), play);
    game.apply(&answer).unwrap();
}

fn connect_four(columns: &str) -> AnyMatch {
    let mut game = live("connect-four");
    for column in columns.chars() {
        let column = game.variant().rules().read_move(&column.to_string()).unwrap();
        play(&mut game, column);
    }
    game
}

fn hint(game: &AnyMatch) -> Result<Hint<AnyMove>, String> {
    game.variant().hint(&*game.seen_by(Viewer::Seat(mover(game))).unwrap(), mover(game))
}

#[test]
fn a_hint_says_why_where_it_can() {
    for (columns, words, why) in [
        ("010101", "column 1", "It wins at once."),
        ("01010", "column 1", "Every other move loses."),
        ("1626", "column 4", "It wins within 2 more moves, whatever the reply."),
    ] {
        let hint = hint(&connect_four(columns)).unwrap();
        assert_eq!((&*hint.words, hint.why.as_deref()), (words, Some(why)), "{columns}");
    }
}

#[test]
fn every_turn_based_game_has_a_legal_hint_and_a_chance_if_it_has_a_search() {
    for words in ["bang", "adventure", "hearts", "crazy-eights", "whispers", "skirmish", "boroughs"]
    {
        let mut game = live(words);
        let hint = hint(&game).unwrap();
        assert_eq!(hint.percent.is_some(), words != "adventure", "{words}");
        play(&mut game, hint.play);
    }
    assert!(hint(&live("bomber")).is_err());
}

#[test]
fn a_review_finds_the_win_that_was_passed_up() {
    // With its last move Red could win in column 7, and does not block column 6 either.
    let game = connect_four("162665656505");
    assert!(game.position().outcome.is_some());
    let mut reviewing = game.review(Seat(0)).unwrap();
    while reviewing.advance().unwrap().is_some() {}
    let review = reviewing.review();
    let worst = &review.mistakes[0];
    assert_eq!((worst.step, &*worst.played, &*worst.better), (10, "column 1", "column 7"));
    assert_eq!(worst.cost(), 100);
    assert!(review.mistakes.len() <= 3 && review.mistakes.iter().all(|it| it.step % 2 == 0));
    let ends: Vec<_> = review.chances.iter().map(|it| *it.last().unwrap()).collect();
    assert_eq!(ends, [(12, 0), (12, 100)]);
    assert!(live("adventure").review(Seat(0)).is_none());
}
