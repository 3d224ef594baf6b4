//! Whatever is done in the sandbox is a scenario that does the same.

use turnback_core::{Seat, Timeline, Viewer};

use super::{Shelf, begin, shipped_names};
use crate::design::{Design, Sandbox};
use crate::{Cards, CardsView, Slot};

fn run(game: &str, script: &str) -> Sandbox {
    let shelf = Shelf::new().with("a.scenario", script);
    let sandbox =
        Sandbox::run(game, "a.scenario", &shelf).unwrap_or_else(|it| panic!("{it:#}\n{script}"));
    assert_eq!(sandbox.mismatches, [], "{script}");
    sandbox
}

fn blank(game: &str) -> Sandbox {
    run(game, &Design::read(game, &Shelf::new()).unwrap().blank_scenario())
}

fn pile(view: &CardsView, seat: u8, zone: &str) -> usize {
    view.piles
        .iter()
        .position(|it| it.place.seat == Some(Seat(seat)) && it.place.zone == zone)
        .unwrap()
}

#[test]
fn a_position_is_laid_out_played_on_and_written_down_with_what_happened() {
    let mut sandbox = blank("skirmish");
    let [hand, field] = [pile(&sandbox.view, 0, "hand"), pile(&sandbox.view, 1, "field")];
    let play = |sandbox: &Sandbox, words| {
        sandbox.with_move(&sandbox.view.answer_called(words).unwrap().play)
    };
    let steps: [&dyn Fn(&Sandbox) -> String; 9] = [
        &|it| it.without_cards(hand),
        &|it| it.with_card(hand, "Spark"),
        &|it| it.with_card(field, "Ogre"),
        &|it| it.with_card_value(Slot { pile: field, card: 0 }, "wounds", "4"),
        &|it| it.with_value(Some(Seat(0)), "mana", "3"),
        &|it| play(it, "cast Spark"),
        &|it| play(it, "Ogre"),
        &|it| play(it, "pass"),
        &Sandbox::with_expectations,
    ];
    for step in steps {
        sandbox = run("skirmish", &step(&sandbox));
    }
    let lines: Vec<_> = sandbox.script().lines().skip(3).collect();
    let position = ["Ann hand: Spark", "Bob field: Ogre (wounds 4)", "Ann mana: 3"];
    assert_eq!(
        lines[..6],
        [&position[..], &["Ann cast Spark", "Ann choose Bob's Ogre", "Bob pass"]].concat()
    );
    assert!(
        lines.contains(&"expect Bob grave: Ogre") && lines.contains(&"expect Ann grave: Spark"),
        "{lines:?}"
    );
    assert_eq!(sandbox.with_expectations(), sandbox.script());
}

#[test]
fn any_match_so_far_is_a_scenario_that_comes_to_the_same_table() {
    for game in shipped_names() {
        let setup = Shelf::new().setup(&format!("game={game}"));
        let mut bots = begin(&setup, 5, &["random"]);
        let mut timeline = Timeline::<Cards>::new(setup, 5).unwrap();
        while let Some(action) = bots.decide().filter(|_| timeline.state().step() < 80) {
            bots.apply(&action).unwrap();
            timeline.append(action).unwrap();
        }
        let sandbox = run(&game, &Sandbox::script_of(&timeline).unwrap());
        let names = |view: &CardsView| -> Vec<Vec<_>> {
            view.piles
                .iter()
                .map(|pile| pile.cards.iter().map(|card| card.name.clone()).collect())
                .collect()
        };
        assert_eq!(
            names(&sandbox.view),
            names(&timeline.state().view(Viewer::AllSeeing)),
            "{game}"
        );
        run(&game, &sandbox.with_expectations());
    }
}

#[test]
fn a_kept_scenario_holds_under_another_shuffle() {
    let sandbox = blank("boroughs");
    let answer = &sandbox.view.question.as_ref().unwrap().answers[0];
    let sandbox = run("boroughs", &sandbox.with_move(&answer.play));
    let mismatches = |script: &str| {
        let reshuffled = script.replace("seats:", "seed: 99\nseats:");
        let shelf = Shelf::new().with("a.scenario", reshuffled);
        Sandbox::run("boroughs", "a.scenario", &shelf).unwrap().mismatches.len()
    };
    assert_ne!(mismatches(&sandbox.with_expectations()), 0);
    assert_eq!(mismatches(&sandbox.as_a_test()), 0, "{}", sandbox.as_a_test());
}
