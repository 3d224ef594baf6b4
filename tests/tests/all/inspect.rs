//! What the debugger knows of a match, and the tests that it exports.

use turnback_bang::{Bang, BangSetup};
use turnback_bomber::{Bomber, BomberSetup, Move};
use turnback_core::{Action, Seat, Setup, Timeline};
use turnback_grid::Direction;
use turnback_inspect::{
    Condition, Filter, Inspect, Inspector, Kind, Listing, Search, Series, parting, rerun,
};
use turnback_storage::Disk;

// It is compiled and run just as it was exported.
#[rustfmt::skip]
#[path = "../../exported/bomber_step_123.rs"]
mod exported;

fn setup(choices: &[(&str, &str)]) -> BomberSetup {
    BomberSetup::from_choices(choices, &Disk).unwrap()
}

/// Blue drops a bomb at step 1 and stands on it. Gold steps at step 12. The rest are ticks,
/// and the second round begins at step 244.
fn blunder() -> Timeline<Bomber> {
    let mut timeline = Timeline::new(setup(&[]), 1).unwrap();
    for step in 1..=600 {
        let action = match step {
            1 => Action::Play(Seat(0), Move::Bomb),
            12 => Action::Play(Seat(1), Move::Step(Direction::Up)),
            _ => Action::Tick,
        };
        timeline.append(action).unwrap();
    }
    timeline
}

fn inspector() -> Inspector<Bomber> {
    Inspector::new(turnback_bomber::kit(), blunder())
}

#[test]
fn quiet_ticks_fold_and_filters_pick_steps_however_the_list_is_sliced() {
    let inspect = inspector();
    let all = Filter::default;
    for (filter, expected) in [
        (
            all(),
            &[
                (0, 0),
                (1, 1),
                (2, 11),
                (12, 12),
                (13, 122),
                (123, 123),
                (124, 243),
                (244, 244),
                (245, 600),
            ][..],
        ),
        (Filter { seat: Some(Seat(1)), ..all() }, &[(12, 12)]),
        (Filter { kind: Some(Kind::Move), ..all() }, &[(1, 1), (12, 12)]),
        (Filter { needs_events: true, ..all() }, &[(123, 123), (244, 244)]),
        (Filter { text: " GOLD".to_owned(), ..all() }, &[(12, 12), (123, 123)]),
        (Filter { text: "out".to_owned(), ..all() }, &[(123, 123)]),
        (Filter { text: "dies".to_owned(), ..all() }, &[(123, 123)]),
    ] {
        for slice in [1, 7, 1000] {
            let mut listing = Listing::new(filter.clone());
            while listing.extend(&inspect, slice) {}
            let rows: Vec<_> = listing.rows().iter().map(|row| (row.first(), row.last())).collect();
            assert_eq!(rows, expected, "{filter:?} by {slice}");
        }
    }
}

#[test]
fn a_step_is_told_in_words_with_what_it_changed() {
    let inspect = inspector();
    assert_eq!(inspect.captions(12).next().unwrap().action, "Gold: step up");
    let details = inspect.details(123);
    let events: Vec<_> = details.events.iter().map(|event| event.text.as_str()).collect();
    assert_eq!(
        events,
        ["Blue is out: dies in the blast of its own bomb.", "Gold takes the round."]
    );
    assert!(details.changes.iter().any(|change| change.to_string() == "world.wins: [0,0] → [0,1]"));
    assert_eq!(
        [inspect.eventful_step(0, true), inspect.eventful_step(123, false)],
        [Some((123, 2)), None]
    );
}

#[test]
fn a_search_finds_the_nearest_step_either_way_and_a_series_has_every_change() {
    let inspect = inspector();
    let run = |mut search: Search, slice| {
        let found = std::iter::from_fn(|| {
            (!search.is_exhausted(&inspect)).then(|| search.advance(&inspect, slice))
        });
        found.flatten().next()
    };
    for slice in [1, 50, 1000] {
        let bombs = || Condition::changes("world.round.bombs");
        assert_eq!(run(Search::after(0, "world.wins.1 >= 1".parse().unwrap()), slice), Some(123));
        assert_eq!(run(Search::after(123, "world.wins.1 >= 1".parse().unwrap()), slice), None);
        assert_eq!(run(Search::up_to(600, bombs()), slice), Some(123));
        assert_eq!(run(Search::up_to(122, bombs()), slice), Some(2));
    }
    let mut series = Series::new("world.round.bombs");
    while series.extend(&inspect, 64) {}
    assert_eq!(series.points(), [(0, 0.0), (2, 1.0), (123, 0.0)]);
}

#[test]
fn two_runs_part_at_the_first_action_or_state_that_differs() {
    let (kit, original) = (turnback_bomber::kit(), blunder());
    assert_eq!(rerun(&kit, &original, setup(&[]).into(), vec![]).unwrap().1, None);
    assert_eq!(
        rerun(&kit, &original, setup(&[("rounds", "1")]).into(), vec![]).unwrap().1.unwrap().step,
        123
    );
    let mut other = original.clone();
    other.rewind(11).unwrap();
    other.append(Action::Tick).unwrap();
    let parted = parting(&kit, &original, &other).unwrap();
    assert_eq!((parted.step, parted.reason.contains("Gold: step up")), (12, true));
}

#[test]
fn the_test_that_is_compiled_here_is_what_the_debugger_exports() {
    let [file] = inspector().export(123).try_into().unwrap();
    let kept =
        Disk::read_text(&crate::repository().join("tests/exported").join(file.name)).unwrap();
    assert_eq!(file.text, kept, "`turnback replay --export-test` writes it anew");
}

#[test]
fn the_causes_of_a_wound_name_what_made_it_worse_and_no_other_play() {
    let lines =
        "bang scenario 1;sets: valley;seats: Ann, Bob, Cat, Dan;Ann hand: Barrel, BANG!, Aim";
    let files = |_: &str| Ok(lines.replace(';', "\n"));
    let setup = BangSetup::from_choices(&[("scenario", "a")], &files).unwrap();
    let mut timeline = Timeline::<Bang>::new(setup, 0).unwrap();
    // Ann plays her three cards in turn, and Bob has no answer.
    for seat in [0, 0, 0, 1].map(Seat) {
        let play = timeline.state().offered(seat).next().unwrap();
        timeline.append(Action::Play(seat, play)).unwrap();
    }
    let events = Inspector::new(turnback_bang::kit(), timeline).details(4).events;
    let lines: Vec<_> = events.iter().map(|it| "  ".repeat(it.depth) + &it.text).collect();
    assert_eq!(
        lines,
        [
            "Ann plays BANG! on Bob.",
            "  Ann shoots at Bob.",
            "    Ann plays Aim.",
            "    Bob loses 2 life."
        ]
    );
}
