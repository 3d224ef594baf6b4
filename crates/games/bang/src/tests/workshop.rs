//! Every shipped definition can be listed, copied and tried.

use turnback_core::{GameState, Setup, Viewer};

use crate::workshop::{
    Definition, EMPTY_SET, EMPTY_TABLE, built_in_sets, definitions, naming_sets,
};
use crate::{Bang, BangSetup, BangView, Sort, Suit};

fn shipped() -> impl Iterator<Item = (String, Definition)> {
    built_in_sets().flat_map(|(name, text)| {
        definitions(&name, &text).unwrap().into_iter().map(move |it| (name.clone(), it))
    })
}

fn named(name: &str) -> Definition {
    shipped().find(|(_, it)| it.kind.name == name).unwrap().1
}

fn table(scenario: &str, base: &str, own: &str) -> BangView {
    let scenario = naming_sets(scenario, &[base.to_owned(), "my.ron".to_owned()]);
    let files = |path: &str| Ok(if path == "my.ron" { own } else { &scenario }.to_owned());
    let setup = BangSetup::from_choices(&[("scenario", "test")], &files).unwrap();
    GameState::<Bang>::start(&setup, 0).state.view(Viewer::AllSeeing)
}

#[test]
fn the_sets_are_complete() {
    let count = |sort: fn(Sort) -> bool| shipped().filter(|(_, it)| sort(it.kind.sort)).count();
    assert_eq!(count(|it| matches!(it, Sort::Character(_))), 16 + 15 + 8);
    assert_eq!(count(|it| it == Sort::Event), 15 + 15);
    for suit in [Suit::Spades, Suit::Hearts, Suit::Diamonds, Suit::Clubs] {
        let setup = super::complete(5);
        let cards = setup.catalog().legend.cards.iter().filter(|card| card.pips.suit == suit);
        assert_eq!(cards.count(), 20 + 10 + 4);
    }
}

#[test]
fn a_copy_of_any_definition_loads_and_its_trial_has_it() {
    for (set, definition) in shipped() {
        let own = definition.copied_into("my.ron", EMPTY_SET).unwrap();
        assert_eq!(definitions("my.ron", &own).unwrap()[0].source, definition.source);
        let (view, name) = (table(&definition.trials()[0], &set, &own), &definition.kind.name);
        let (me, is_it) = (&view.players[0], |kind| view.legend.kind(kind).name == *name);
        let holds_it = me.hand.seen.iter().any(|&card| view.legend.name(card) == name);
        let is_there = holds_it || is_it(me.character) || view.event.is_some_and(is_it);
        assert!(is_there || definition.kind.sort == Sort::Rule, "{name}");
    }
}

#[test]
fn a_copy_joins_a_set_however_that_was_typed_but_not_twice() {
    for text in
        ["Set()", "()", "set(CARDS : [] ) // (", "/* cards: [ */ Set(copies: {\"Beer\": \"2S\"})"]
    {
        let once = named("Saloon").copied_into("my.ron", text).unwrap();
        let twice = named("Beer").copied_into("my.ron", &once).unwrap();
        assert_eq!(definitions("my.ron", &twice).unwrap().len(), 2, "{twice}");
        assert!(named("Beer").copied_into("my.ron", &twice).is_err());
    }
}

#[test]
fn placing_adds_to_a_list_and_replaces_anything_else() {
    let place = |scenario: String, (name, subject)| {
        named(name).placements(&scenario).into_iter().find(|it| it.0 == subject).unwrap().1
    };
    let steps = [
        ("Beer", "Bob hand"),
        ("Scope", "Bob hand"),
        ("Paul Regret", "Cat character"),
        ("Rose Doolan", "Cat character"),
    ];
    let scenario = steps.into_iter().fold(format!("{EMPTY_TABLE}expect turn: Ann\n"), place);
    assert!(
        scenario.ends_with("Bob hand: Scope, Beer\nCat character: Rose Doolan\nexpect turn: Ann\n")
    );
}
