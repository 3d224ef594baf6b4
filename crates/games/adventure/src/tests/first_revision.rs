//! A match that was begun under revision 1 keeps that parser, with all that it gets wrong.

use super::*;

fn under_the_first(options: &str, file: &str) -> Session {
    let opening = GameState::start_under(1, &try_setup(options, file).unwrap(), Dice::new(1));
    Session { state: opening.state, told: opening.output }
}

#[test]
fn it_answers_as_it_did_and_tells_of_no_happenings() {
    let shed = under_the_first("world=shed.ron", include_str!("shed.ron"));
    for (line, words, clock) in [
        ("take all", "You get the nail from the tin.", 1),
        ("nell, take rake and twine", "You see no rake and twine here.", 0),
        ("x dr. reed", "I don't know the word “dr”.", 0),
        ("take seeds", "I don't know the word “seeds”.", 0),
        ("tkae rake", "I don't know the verb “tkae”.", 0),
        ("listen", "I don't know the verb “listen”.", 0),
        ("rake, wait", "The rake does not answer.", 1),
        ("throw rake", "You have no rake.", 0),
    ] {
        let game = shed.clone().types(line).says(words);
        assert_eq!((game.view().clock, game.happenings()), (clock, vec![]), "{line}");
    }
}

#[test]
fn its_view_offers_no_hints_and_no_walks() {
    let view = under_the_first("", "").view();
    assert_eq!((view.hints, view.can_go_to), (None, false));
}
