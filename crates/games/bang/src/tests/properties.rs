//! What holds at every step of seeded games.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use turnback_ai::Lockstep;
use turnback_core::{
    Action, Dice, Game, GameState, Output, Seat, Told, Transition, Viewer, reduce,
};

use super::{classic, complete};
use crate::{Aim, Bang, BangView, CardId, Cost, Event, Futility, Happened, Move, Topic, kit};

type Played = (GameState<Bang>, Action<Bang>, Transition<Bang>);

/// Each step of a whole game between `random` and `shrewd` players: before, the move, and after.
fn game(players: u8, seed: u64) -> Vec<Played> {
    let bots: Vec<_> =
        (0..players).map(|seat| if seed >> seat & 1 == 0 { "random" } else { "shrewd" }).collect();
    let (mut game, mut steps) = (
        Lockstep::start(
            &kit(),
            &if seed >> 8 & 1 == 0 { classic(players) } else { complete(players) },
            seed,
            &bots,
        ),
        Vec::new(),
    );
    while let Some(action) = game.decide().filter(|_| steps.len() < 5000) {
        steps.push((game.state().clone(), action.clone(), reduce(game.state(), &action).unwrap()));
        game.apply(&action).unwrap();
    }
    steps
}

fn all_cards(world: &Bang) -> impl Iterator<Item = CardId> + use<> {
    (0..world.setup.catalog().legend.cards.len() as u16).map(CardId)
}

fn heard(events: &[Told<Event>], viewer: Viewer) -> Vec<Event> {
    events.iter().filter_map(|told| told.heard_by(viewer)).copied().collect()
}

fn shown_cards(view: &BangView, events: &[Event]) -> Vec<CardId> {
    let named = events.iter().filter_map(|event| match event.what {
        Happened::Moved { card, .. } => card,
        Happened::Shown { card, .. } => Some(card),
        _ => None,
    });
    view.zones().flat_map(|zone| view.pile(zone).seen.clone()).chain(named).collect()
}

/// The same world with other cards in the places of some, and with two seats' roles swapped.
fn disguised(world: &Bang, swap: impl Fn(CardId) -> CardId, roles: Option<(Seat, Seat)>) -> Bang {
    let (catalog, old) = (world.setup.catalog(), &world.board);
    let mut view: BangView = turnback_core::View::of(world, Viewer::AllSeeing);
    if let Some((a, b)) = roles {
        view.players[a.index()].role = Some(old.player(b).role);
        view.players[b.index()].role = Some(old.player(a).role);
    }
    let hands = view.players.iter_mut().map(|player| &mut player.hand);
    hands.chain([&mut view.deck]).flat_map(|pile| &mut pile.seen).for_each(|it| *it = swap(*it));
    let mut other = Bang { board: view.board(catalog, Vec::new(), |_| {}), ..world.clone() };
    other.board.events.clone_from(&old.events);
    let (occasion, mut options) = (world.queue.question.unwrap().occasion().unwrap(), Vec::new());
    other.referee().acts(occasion, &mut options);
    options.extend(world.queue.options.iter().filter(|&&it| it == Move::Pass));
    other.queue.options = options;
    other
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 20, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn no_card_is_lost_or_doubled_someone_can_move_and_the_game_ends(players in 3..=8_u8, seed: u64) {
        let steps = game(players, seed);
        for (before, _, after) in &steps {
            prop_assert!(before.awaited().iter().any(|seat| before.offered(seat).next().is_some()));
            let mut cards = shown_cards(&after.state.view(Viewer::AllSeeing), &[]);
            cards.sort();
            prop_assert_eq!(cards, all_cards(before.world()).collect::<Vec<_>>());
            prop_assert_eq!(after.state.world().audit(), Ok(()));
            prop_assert_eq!(&after.output.crash, &None);
        }
        prop_assert!(steps.last().unwrap().2.state.outcome().is_some());
    }

    #[test]
    fn a_match_saved_in_mid_choice_goes_on_as_it_would_have(players in 3..=8_u8, seed: u64) {
        let is_mid_choice = |(before, ..): &&Played| before.world().queue.tasks.len() > 1;
        for (before, action, after) in game(players, seed).iter().filter(is_mid_choice).step_by(25) {
            let loaded: GameState<Bang> = serde_json::from_value(serde_json::json!(before)).unwrap();
            prop_assert_eq!(&reduce(&loaded, action).unwrap(), after);
        }
    }

    #[test]
    fn every_event_leads_back_to_a_move_or_the_start_of_a_turn(players in 3..=8_u8, seed: u64) {
        let events = game(players, seed).into_iter().flat_map(|step| heard(&step.2.output.events, Viewer::AllSeeing));
        for event in events {
            let is_a_root = matches!(event.what, Happened::TurnBegan { .. } | Happened::Acted { .. });
            prop_assert!(event.cause.map_or(is_a_root, |cause| cause < event.id), "{:?}", event);
        }
    }

    #[test]
    fn a_view_that_follows_the_events_has_the_cards_and_life_of_the_next(players in 3..=8_u8, seed: u64) {
        let (viewer, table) = (Viewer::Seat(Seat(1)), |view: &BangView| {
            let piles: Vec<_> = view.zones().map(|zone| view.pile(zone).clone()).collect();
            (piles, view.turn, view.players.iter().map(|it| (it.life, it.is_in_game)).collect::<Vec<_>>())
        });
        for (before, _, after) in game(players, seed) {
            let mut view = before.view(viewer);
            for event in heard(&after.output.events, viewer) { view.follow(&event); }
            prop_assert_eq!(table(&view), table(&after.state.view(viewer)));
        }
    }

    #[test]
    fn what_a_view_foresees_comes_true(players in 3..=8_u8, seed: u64) {
        for (before, ..) in game(players, seed) {
            let seat = before.awaited().iter().next().unwrap();
            let view = before.view(Viewer::Seat(seat));
            let happens = |play| {
                let after = reduce(&before, &Action::Play(seat, play)).unwrap();
                let is_held_up = after.state.world().queue.question.is_some_and(|it| it.is_an_interruption());
                (heard(&after.output.events, Viewer::AllSeeing), is_held_up)
            };
            for &(play, why) in &view.futile {
                let heals = |it: &Event| matches!(it.what, Happened::Life { change: 1.., .. });
                let is_spared = |it: &Event| matches!(it.what, Happened::Spared { .. });
                let (events, is_held_up) = happens(play);
                let is_paid_for = view.cost_of(play).is_some();
                match why {
                    Futility::Immune(_) => prop_assert!(is_paid_for || is_held_up || events.iter().any(is_spared)),
                    Futility::FallsShort(_) => {}
                    _ => prop_assert!(!events.iter().any(heals), "{:?}", why),
                }
            }
            for &(play, cost) in &view.costs {
                let (events, is_held_up) = happens(play);
                let is_paid = |event: &Event| match (cost, event.what) {
                    (Cost::Life(lost), Happened::Life { seat: it, change, .. }) => (it, change) == (seat, -lost),
                    (Cost::LifeBecomes(new), Happened::Life { seat: it, life, .. }) => (it, life) == (seat, new),
                    (Cost::Replaces(old), Happened::Moved { card, .. }) => card == Some(old),
                    _ => false,
                };
                let is_at_once = matches!(cost, Cost::Life(_) | Cost::LifeBecomes(_) | Cost::Replaces(_));
                prop_assert!(!is_at_once || is_held_up || events.iter().any(is_paid), "{:?} {:?}", cost, events);
            }
        }
    }

    #[test]
    fn an_imagined_world_is_sound_gives_the_same_view_and_takes_the_same_move(players in 3..=8_u8, seed: u64) {
        for (before, action, _) in game(players, seed) {
            let viewer = Viewer::Seat(before.awaited().iter().next().unwrap());
            let world = Bang::imagine(&before.world().setup, &before.view(viewer), &mut Dice::new(seed)).unwrap();
            let imagined = GameState::new(world, Dice::new(0));
            prop_assert_eq!(imagined.view(viewer), before.view(viewer));
            prop_assert_eq!(reduce(&imagined, &action).unwrap().state.world().audit(), Ok(()));
        }
    }

    /// Plays a stretch twice. The second time, the cards that a seat never saw in it are shuffled
    /// among their places, and two roles that it never learnt are swapped.
    #[test]
    fn what_is_hidden_from_a_seat_changes_nothing_that_it_sees_or_hears(players in 4..=8_u8, seed: u64) {
        let (steps, viewer) = (game(players, seed), Viewer::Seat(Seat(0)));
        let is_free_play = |step: &Played| step.0.world().queue.question.unwrap().topic == Topic::Turn;
        for start in (0..steps.len() - 1).filter(|&at| is_free_play(&steps[at])).step_by(5) {
            let stretch = &steps[start..(start + 12).min(steps.len() - 1)];
            let (first, last) = (&stretch[0].0, stretch.last().unwrap().2.state.view(viewer));
            let mut seen = shown_cards(&first.view(viewer), &[]);
            seen.extend(stretch.iter().flat_map(|step| shown_cards(&last, &heard(&step.2.output.events, viewer))));
            let unseen: Vec<_> = all_cards(first.world()).filter(|card| !seen.contains(card)).collect();
            let mut shuffled = unseen.clone();
            Dice::new(seed).shuffle(&mut shuffled);
            let swap = |card| unseen.iter().position(|&it| it == card).map_or(card, |at| shuffled[at]);
            let mut masked = last.seats().filter(|&seat| last.player(seat).role.is_none());
            let roles = masked.next().zip(masked.last());

            let mut other = serde_json::json!(first);
            other["world"] = serde_json::json!(disguised(first.world(), swap, roles));
            let mut other: GameState<Bang> = serde_json::from_value(other).unwrap();
            for (_, action, after) in stretch {
                let action = match *action {
                    Action::Play(seat, Move::Pick(Aim::Card(card))) => Action::Play(seat, Move::Pick(Aim::Card(swap(card)))),
                    _ => action.clone(),
                };
                let mut output = Output::default();
                other.advance(&action, &mut output).unwrap();
                prop_assert_eq!(other.view(viewer), after.state.view(viewer));
                prop_assert_eq!(heard(&output.events, viewer), heard(&after.output.events, viewer));
            }
        }
    }
}
