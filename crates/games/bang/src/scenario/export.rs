//! A step of a match as a scenario: the last position that one can state, with only the cards that
//! matter, the moves since, and what the step changed.

use turnback_ai::Exported;
use turnback_core::{Action, GameState, Problem, Seat, Seats, Timeline, folded};

use super::facts::Life;
use super::script::is_a_seat_name;
use super::sparing::{Rehearsal, Stretch, concerned_by, heard};
use super::words::Words;
use super::{Position, phrases, test};
use crate::board::Board;
use crate::catalog::Catalog;
use crate::game::opening_board;
use crate::sets;
use crate::turn::{Phase, Turn};
use crate::{Bang, BangSetup, KindId, Legend, Move, Topic, Zone};

/// Gives nothing if no scenario reproduces the step, as when two moves have the same words.
pub(crate) fn export(timeline: &Timeline<Bang>, step: usize) -> Option<Vec<Exported>> {
    let setup = timeline.setup();
    let catalog = setup.catalog();
    let seed = timeline.seed();
    let (board, stretch) = stretch_to(timeline, step)?;
    let rehearsal = stretch.sparest(&board)?;
    let seats = seat_names(&board, &catalog.legend);
    let seats: Vec<_> = seats.iter().map(String::as_str).collect();
    let words = Words::new(&catalog.legend, &seats);
    let (set_names, mut files) = sets_of(setup);

    let mut lines = vec![
        format!(
            "# Step {step} of a match with seed {seed}. Correct any expectation that is wrong."
        ),
        "# The cards that make no difference to it are left out.".to_owned(),
        "bang scenario 1\n".to_owned(),
        format!("seats: {}", seats.join(", ")),
    ];
    lines.extend(set_names.iter().map(|name| format!("sets: {name}")));
    let seed = setup.position().and_then(Position::seed).unwrap_or(seed);
    lines.extend(rehearsal.rolls.then(|| format!("seed: {seed} at {}", stretch.dice.position())));
    lines.extend(position(&rehearsal, catalog, &words));
    lines.push(String::new());
    for (&(seat, play), before) in stretch.moves.iter().zip(&rehearsal.states) {
        let deed = phrases::write(play, before.world(), &words);
        lines.push(format!("{} {deed}", words.seat_name(seat)));
    }
    lines.push(String::new());
    let [before, after] = rehearsal.states.last_chunk()?;
    lines.extend(expectations(before, after, &words));

    let name = format!("bang-step-{step}.scenario");
    files.insert(0, Exported::new(name.clone(), lines.join("\n") + "\n"));
    let read = |path: &str| {
        let file = files.iter().find(|file| file.name == path);
        file.map(|file| file.text.clone()).ok_or_else(|| Problem::unknown("file", path, []))
    };
    test(&name, &read).is_ok_and(|mismatches| mismatches.is_empty()).then_some(files)
}

/// The last board before a step that a scenario can state, and the way from there.
fn stretch_to(timeline: &Timeline<Bang>, step: usize) -> Option<(Board, Stretch<'_>)> {
    let setup = timeline.setup();
    let line = timeline.line();
    let plain = (0..step).rev().map(|step| line.state_at(step)).find(has_nothing_pending);
    let first = plain.as_ref().map_or(0, GameState::step);
    let (board, dice, first_told) = if let Some(state) = plain {
        (state.world().board.clone(), state.dice().clone(), first + 1)
    } else {
        let mut dice = timeline.terms().dice();
        (opening_board(setup, &mut dice), dice, 0)
    };
    let as_a_move = |action: &Action<Bang>| match *action {
        Action::Play(seat, play) => Some((seat, play)),
        _ => None,
    };
    let moves: Vec<(Seat, Move)> =
        line.actions_from(first).take(step - first).map(as_a_move).collect::<Option<_>>()?;
    let happened_from = |from| heard(line.events_in(from..=step).map(|(_, told)| told));
    let touched = happened_from(step).into_iter().filter_map(concerned_by);
    let concerned: Seats =
        touched.chain([moves.last()?.0, line.state_at(step - 1).world().board.turn.seat]).collect();
    let happened = happened_from(first_told);
    let awaited = line.state_at(step).awaited();
    Some((board, Stretch { setup, dice, moves, happened, awaited, concerned }))
}

/// A word for each seat from what the table calls it: `Slab` for Slab the Killer.
fn seat_names(board: &Board, legend: &Legend) -> Vec<String> {
    let characters = || board.players.iter().map(|player| player.character);
    let words_of = |character: KindId| {
        let words = legend.kind(character).name.split_whitespace();
        words.map(|word| word.replace(|letter: char| !letter.is_alphanumeric(), ""))
    };
    let mut names: Vec<String> = Vec::new();
    for (character, number) in characters().zip(1..) {
        let whole: String = words_of(character).collect();
        let others = || characters().filter(move |&other| other != character).flat_map(words_of);
        // Of the words of a name, the like of `El` is too short to know it by.
        let telling = words_of(character).filter(|word| {
            word.chars().count() > 2
                && others().all(|other| folded(&other) != folded(word))
                && legend.kinds.iter().all(|kind| folded(&kind.name) != folded(word))
        });
        let is_free = |name: &String| {
            is_a_seat_name(name) && names.iter().all(|other| folded(other) != folded(name))
        };
        let name = telling.chain([whole]).find(is_free).unwrap_or_else(|| format!("Seat{number}"));
        names.push(name);
    }
    names
}

/// The names of the sets as a scenario gives them, and the files of those that are not built in.
fn sets_of(setup: &BangSetup) -> (Vec<String>, Vec<Exported>) {
    let mut names = Vec::new();
    let mut files = Vec::new();
    for set in setup.sets() {
        if let Some(place) = sets::built_in().position(|it| it == *set) {
            // The first is in every scenario without saying.
            names.extend((place > 0).then(|| set.name.clone()));
        } else {
            let name = set.stem().replace(|letter: char| !letter.is_alphanumeric(), "-") + ".ron";
            names.push(name.clone());
            files.push(Exported::new(name, set.text.clone()));
        }
    }
    (names, files)
}

/// Whether the board says all there is to say: a player may play freely, and has used nothing up.
fn has_nothing_pending(state: &GameState<Bang>) -> bool {
    let Bang { board, queue, .. } = state.world();
    let Turn { uses, unready, obliged, is_extra, earned_another, .. } = &board.turn;
    queue.question.is_some_and(|it| it.topic == Topic::Turn)
        && (uses.is_empty() && unready.is_empty() && obliged.is_empty() && board.notes.is_empty())
        && !(*is_extra || *earned_another)
}

fn position(rehearsal: &Rehearsal, catalog: &Catalog, words: &Words) -> Vec<String> {
    let board = &rehearsal.board;
    let mut lines = Vec::new();
    for seat in board.seats_where(|_| true).iter() {
        let name = words.seat_name(seat);
        let player = board.player(seat);
        let character = &words.legend.kind(player.character).name;
        let is_a_stranger = catalog.strangers.contains(&player.character);
        lines.extend((!is_a_stranger).then(|| format!("{name} character: {character}")));
        lines.extend(
            player.borrowed.map(|it| format!("{name} borrows: {}", words.legend.kind(it).name)),
        );
        lines.push(format!("{name} role: {}", words.legend.kind(player.role).name));
        lines.extend(
            of_a_seat(board, seat, words).into_iter().filter(|it| !it.ends_with(": empty")),
        );
    }
    let from_the_top = |zone| words.list(board.pile(zone).iter().rev().copied());
    let has = |zone| !board.pile(zone).is_empty();
    let moment = match (board.turn.phase, board.has_begun) {
        (Phase::Due, true) => ", start",
        (Phase::Due, false) => ", first",
        _ => "",
    };
    if !catalog.events.is_empty() {
        let names = |events: &[KindId]| words.kind_names(events.iter().rev().copied());
        lines.push(format!("event: {}", names(board.event().as_slice())));
        lines.push(format!("coming: {}", names(&board.events)));
        lines.extend(board.first_out.map(|it| format!("first out: {}", words.seat_name(it))));
    }
    lines.extend(match (rehearsal.has_full_deck, has(Zone::Deck)) {
        (true, false) => None,
        (false, true) => Some(format!("deck: only {}", from_the_top(Zone::Deck))),
        _ => Some(format!("deck: {}", from_the_top(Zone::Deck))),
    });
    lines
        .extend(has(Zone::Discards).then(|| format!("discards: {}", from_the_top(Zone::Discards))));
    lines.push(format!("turn: {}{moment}", words.seat_name(board.turn.seat)));
    lines
}

fn of_a_seat(board: &Board, seat: Seat, words: &Words) -> [String; 4] {
    let life = Life::of(board, seat).to_string();
    let pile = |zone| words.list(board.pile(zone).iter().copied());
    [
        ("life", life),
        ("hand", pile(Zone::Hand(seat))),
        ("table", pile(Zone::Table(seat))),
        ("aside", pile(Zone::Aside(seat))),
    ]
    .map(|(subject, value)| format!("{} {subject}: {value}", words.seat_name(seat)))
}

fn expectations(before: &GameState<Bang>, after: &GameState<Bang>, words: &Words) -> Vec<String> {
    let facts = |board: &Board| {
        let seats = board.seats_where(|_| true).iter();
        let mut facts: Vec<_> = seats.flat_map(|seat| of_a_seat(board, seat, words)).collect();
        facts.push(format!("middle: {}", words.list(board.pile(Zone::Middle).iter().copied())));
        facts.push(format!(
            "discards: {}",
            words.list(board.pile(Zone::Discards).last().copied().into_iter())
        ));
        facts.push(format!("event: {}", words.kind_names(board.event().into_iter())));
        facts.push(format!("turn: {}", words.seat_name(board.turn.seat)));
        facts
    };
    let old = facts(&before.world().board);
    let mut new = facts(&after.world().board);
    new.retain(|fact| !old.contains(fact));
    new.push(match after.outcome() {
        Some(outcome) => format!("winners: {}", words.seat_names(outcome.winners)),
        None => format!("asked: {}", words.seat_names(after.awaited())),
    });
    new.iter().map(|fact| format!("expect {fact}")).collect()
}
