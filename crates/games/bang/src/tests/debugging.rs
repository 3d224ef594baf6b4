//! What the debugger and the test kit get from this game.

use turnback_ai::{Lockstep, Narrator};
use turnback_core::testing::assert_sound;
use turnback_core::{Action, Rejection, Seat, Timeline, Undo, Viewer};

use super::wording::labelled;
use super::{classic, complete, load, position};
use crate::wording::Storyteller;
use crate::{Bang, BangSetup, Move, kit};

fn played(setup: BangSetup, seed: u64) -> Timeline<Bang> {
    let mut game = Lockstep::start(&kit(), &setup, seed, &["random"; 8]);
    let mut timeline = Timeline::new(setup, seed).unwrap();
    while let Some(action) = game.decide() {
        game.apply(&action).unwrap();
        timeline.append(action).unwrap();
    }
    timeline
}

#[test]
fn the_generic_checks_pass() {
    assert_sound::<Bang>(&classic(5));
}

#[test]
fn any_step_exports_as_a_scenario_that_holds() {
    let house_rules = load(include_str!("../../../../../maps/bang/house-rules.ron")).unwrap();
    let puzzle = position("Set()", "Ann hand: Duel, Panic!; seed: 5 at 40").0;
    for (setup, seed, files) in [
        (classic(3), 1, 1),
        (classic(8), 2, 1),
        (house_rules, 3, 2),
        (puzzle, 4, 2),
        (complete(4), 5, 1),
    ] {
        let timeline = played(setup, seed);
        let last = timeline.line().tip().step();
        for step in (1..last).step_by(5).chain([last]) {
            // It is given only once it has been run.
            let exported = Storyteller.export(&timeline, step);
            assert_eq!(exported.map(|it| it.len()), Some(files), "seed {seed}, step {step}");
        }
    }
}

/// The scenario for the last of some moves, less its comments.
fn exported(lines: &str, labels: &[&str]) -> String {
    let mut timeline = Timeline::<Bang>::new(position("Set()", lines).0, 0).unwrap();
    for label in labels {
        timeline.append(labelled(timeline.state(), label)).unwrap();
    }
    let text = Storyteller.export(&timeline, labels.len()).unwrap().remove(0).text;
    text[text.find("seats:").unwrap()..].to_owned()
}

#[test]
fn an_exported_scenario_has_the_players_names_and_only_the_cards_that_matter() {
    let lines = "Ann character: Slab the Killer; Ann hand: BANG! AS, Beer, Saloon; \
                 Bob character: El Gringo; Bob table: Barrel QS, Volcanic 10S; Bob hand: Duel; \
                 Cat character: Jourdonnais; Cat table: Mustang; Cat hand: Panic!; \
                 deck: Gatling, Wells Fargo; discards: Jail";
    let expected = "seats: Slab, Gringo, Jourdonnais, Dan
sets: my.ron
Slab character: Slab the Killer
Slab role: Sheriff
Slab life: 5
Slab hand: BANG! AS
Gringo character: El Gringo
Gringo role: Outlaw
Gringo life: 3
Gringo table: Barrel QS, Volcanic 10S
Jourdonnais character: Jourdonnais
Jourdonnais role: Outlaw
Jourdonnais life: 4
Dan role: Renegade
Dan life: 4
deck: Gatling 10H
turn: Slab

Slab plays BANG! AS at Gringo
Gringo uses Barrel

expect discards: Gatling 10H
expect asked: Gringo
";
    assert_eq!(exported(lines, &["Play BANG! A♠ on El Gringo", "Try the Barrel"]), expected);
}

#[test]
fn cards_that_matter_only_by_their_number_are_kept() {
    let lines = "Ann life: 2; Ann hand: Beer, Saloon, Duel, Jail, Gatling; Bob hand: Panic!";
    let text = exported(lines, &["End turn"]);
    let hands: Vec<_> = text.lines().filter(|line| line.contains("hand:")).collect();
    assert!(matches!(hands[..], [hand] if hand.split(',').count() == 3), "{text}");
}

#[test]
fn every_event_has_a_sentence() {
    let timeline = played(classic(8), 5);
    let view = timeline.state().view(Viewer::AllSeeing);
    for (_, told) in timeline.line().events_in(0..=usize::MAX) {
        if let Some(event) = told.heard_by(Viewer::AllSeeing) {
            assert!(Storyteller.event(&view, event).is_some(), "{event:?}");
        }
    }
}

#[test]
fn undo_stops_at_a_draw() {
    let reveal = Rejection::from("something has been drawn or revealed since");
    for (card, expected) in [("Barrel", Ok(0)), ("Stagecoach", Err(reveal))] {
        let (setup, state) = position("Set()", &format!("Ann hand: {card}"));
        let mut timeline = Timeline::<Bang>::new(setup, 0).unwrap();
        timeline.append(Action::Play(Seat(0), state.offered(Seat(0)).next().unwrap())).unwrap();
        assert_eq!(timeline.undo_point(Seat(0).into(), Undo::UntilReveal), expected);
    }
}

#[test]
fn undo_takes_back_the_end_of_a_turn_while_a_discard_is_owed() {
    let (setup, _) = position("Set()", "Ann life: 1; Ann hand: Barrel, Scope, Mustang");
    let mut timeline = Timeline::<Bang>::new(setup, 0).unwrap();
    timeline.append(Action::Play(Seat(0), Move::Pass)).unwrap();
    assert_eq!(timeline.state().awaited(), Seat(0).into());
    assert_eq!(timeline.undo_point(Seat(0).into(), Undo::UntilReveal), Ok(0));
}
