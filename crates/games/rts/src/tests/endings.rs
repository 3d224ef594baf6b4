use turnback_ai::{Ending, Landmark, Narrator};

use super::*;
use crate::narrator::Dispatches;

fn ending(game: &Field) -> Ending {
    assert!(game.winners().is_some());
    Dispatches.ending(&game.view(0), &[]).unwrap()
}

/// The marks on a seat's timeline.
fn landmarks(game: &Field, seat: u8) -> Vec<(Landmark, String)> {
    let heard = game.told.events.iter().filter_map(|told| told.heard_by(Viewer::Seat(Seat(seat))));
    let mark =
        |event| Some((Dispatches.landmark(event)?, Dispatches.event(&game.view(seat), event)?));
    heard.filter_map(mark).collect()
}

#[test]
fn a_match_that_runs_out_of_time_says_what_decided_it() {
    let level = "the banks level, and";
    for (options, picture, red_bank, reason) in [
        ("", "B......b", 780, "Red 30 ahead in the bank".to_owned()),
        ("", "B......b", 750, format!("{level} neither side had explored more")),
        ("", "B.....b.", 750, format!("{level} Red had explored more")),
        ("tie=first-seat", "B.....b.", 750, format!("{level} a tie goes to the first seat")),
    ] {
        let start = field(&format!("seconds=1 {options}"), picture);
        let end = start.edited(|world| world.sides[1].bank = red_bank).turns(5);
        assert_eq!(ending(&end).why, format!("Time ran out with {reason}."));
        assert_eq!(ending(&end).figures[0].1, ["750".to_owned(), red_bank.to_string()]);
    }
    assert_eq!(ending(&field("seconds=1", "B.").turns(5)).why, "Time ran out.");
}

#[test]
fn a_siege_is_marked_where_it_begins_and_where_it_ends() {
    let start = field("", "B...t.....b").direct(3, 1, Order::guard(Cell::new(0, 0), 1));
    let end = start.turns(539);
    let fall = "Red's tank destroyed Blue's base at 1:47.".to_owned();
    assert_eq!(ending(&end).why, fall);
    let death = (Landmark::Death(Seat(0)), fall);
    let feat = |words: &str| (Landmark::Feat, words.to_owned());
    assert_eq!(landmarks(&end, 0), [feat("Red's tank attacks Blue base 1."), death.clone()]);
    assert_eq!(landmarks(&end, 1), [feat("Red finds the other base at (0, 0)."), death]);
}

#[test]
fn a_new_attack_is_marked_only_after_a_lull_or_when_it_reaches_the_base() {
    let shoot =
        |game: Field, dx, wait| game.tell(1, &[Command::Shoot(UnitId(4), dx, 0)]).turns(wait);
    let skirmish = shoot(shoot(field("", "BTt....b"), -1, 100), -1, 101);
    assert_eq!(landmarks(&skirmish, 0).len(), 1);
    let again = shoot(skirmish, -1, 7);
    assert_eq!(landmarks(&again, 0).len(), 2);
    assert_eq!(landmarks(&shoot(again, -2, 1), 0).len(), 3);
}

#[test]
fn a_base_that_its_own_side_destroys_is_told_so() {
    let start = field("", "BT.....b").edited(|world| world.units[0].health = 1);
    let end = start.tell(0, &[Command::Shoot(UnitId(3), -1, 0)]).turns(1);
    assert_eq!(ending(&end).why, "Blue's tank destroyed its own base at 0:00.");
    assert_eq!(landmarks(&end, 0).len(), 1);
}
