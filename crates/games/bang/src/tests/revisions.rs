//! What revision 2 has changed, and that revision 1 plays on as it did.

use turnback_core::{Action, Seat, Terms, Timeline};

use super::{card, holds, position};
use crate::{Bang, Happened, Zone};

/// It steals a card from a table, but its owner's reaction first hands that card on.
const SLIPPERY: &str = r#"Set(
    cards: [
        Card(name: "Grab", copies: "2S", effects: [Play(pick: [Table(Others)], do: [Move(Those, Hand(Me))])]),
        Card(name: "Rob", copies: "2S", effects: [Play(do: [Move(Pick(from: [Table(Others)]), Hand(Me))])]),
    ],
    rules: [Rule(name: "Hand on", effects: [When(event: EVENT, do: [Move(Every([Table(Me)]), Hand(Next(Others)))])])],
)"#;

#[test]
fn a_pending_effect_loses_a_card_that_has_left_its_target() {
    for (event, play) in [
        ("IsTargeted", "Grab at Bob's Barrel"),
        ("IsPickedFrom", "Grab at Bob's Barrel"),
        ("IsPickedFrom", "Rob"),
    ] {
        holds(
            &SLIPPERY.replace("EVENT", event),
            &format!(
                "Ann hand: Grab, Rob; Bob table: Barrel; Ann plays {play}; expect Cat hand: Barrel"
            ),
        );
    }
}

#[test]
fn in_revision_1_it_follows_the_card() {
    let (setup, _) =
        position(&SLIPPERY.replace("EVENT", "IsPickedFrom"), "Ann hand: Grab; Bob table: Barrel");
    let anns_cards = |revision| {
        let terms = Terms::new(revision, 0);
        let mut timeline = Timeline::<Bang>::on_terms(setup.clone().into(), terms).unwrap();
        let grab = timeline.state().offered(Seat(0)).next().unwrap();
        timeline.append(Action::Play(Seat(0), grab)).unwrap();
        timeline.state().world().board.pile(Zone::Hand(Seat(0))).len()
    };
    assert_eq!([1, 2].map(anns_cards), [1, 0]);
}

#[test]
fn a_play_that_would_put_a_twin_on_a_table_is_refused() {
    holds(
        &card("effects: [Play(pick: [Table(Others)], do: [Move(Those, Table(Me))])]"),
        "Ann hand: New; Ann table: Barrel; Bob table: Barrel, Scope;
         refuse Ann plays New at Bob's Barrel: cannot hold two;
         Ann plays New at Bob's Scope; expect Ann table: Barrel, Scope",
    );
}

#[test]
fn a_twin_that_a_later_step_sends_is_turned_away_in_the_open() {
    let set = card("effects: [Play(do: [Move(Top(Deck, 1), Table(Me))])]");
    let (_, state) = position(&set, "Ann hand: New; Ann table: Barrel; deck: Barrel");
    let play = Action::Play(Seat(0), state.offered(Seat(0)).next().unwrap());
    let events = turnback_core::reduce(&state, &play).unwrap().output.events;
    let last = events.last().unwrap().event.what;
    assert!(matches!(last, Happened::TurnedAway { seat: Seat(0), .. }), "{last:?}");
}
