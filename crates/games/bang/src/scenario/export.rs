//! A step of a match as a scenario: the last position that one can state, the moves since, and what
//! the step changed.

use std::path::Path;

use turnback_ai::Exported;
use turnback_core::{Action, GameState, Problem, Seat, Timeline};

use super::facts::Life;
use super::words::Words;
use super::{Script, phrases, test};
use crate::board::Board;
use crate::game::opening_board;
use crate::setup::File;
use crate::turn::{Phase, Turn};
use crate::{Bang, KindId, Topic, Zone};

const SEATS: [&str; 8] = ["Ann", "Bob", "Cat", "Dan", "Eve", "Fay", "Gus", "Hal"];

/// Gives nothing if no scenario reproduces the step, as when two moves have the same words.
pub(crate) fn export(timeline: &Timeline<Bang>, step: usize) -> Option<Vec<Exported>> {
    let setup = timeline.setup();
    let line = timeline.line();
    let seed = timeline.seed();
    let script = setup.scenario().map(Script::read).transpose().ok()?;
    let seats =
        script.map_or_else(|| SEATS[..setup.catalog().legend.deal.len()].to_vec(), |it| it.seats);
    let words = Words::new(&setup.catalog().legend, &seats);

    let plain = (0..step).rev().map(|step| line.state_at(step)).find(has_nothing_pending);
    let (first, board, dice) = if let Some(state) = plain {
        (state.step(), state.world().board.clone(), state.dice().clone())
    } else {
        let mut dice = timeline.terms().dice();
        (0, opening_board(setup, &mut dice), dice)
    };
    let mut files = Vec::new();
    let mut named = Vec::new();
    for set in setup.sets() {
        if let Some(place) = File::built_in().position(|it| it == *set) {
            // The first is in every scenario without saying.
            named.extend((place > 0).then(|| set.name.clone()));
        } else {
            let base = Path::new(&set.name).file_stem().unwrap_or_default().to_string_lossy();
            let name = base.replace(|letter: char| !letter.is_alphanumeric(), "-") + ".ron";
            named.push(name.clone());
            files.push(Exported::new(name, set.text.clone()));
        }
    }

    let mut lines = vec![
        format!(
            "# Step {step} of a match with seed {seed}. Correct any expectation that is wrong."
        ),
        "bang scenario 1\n".to_owned(),
        format!("seats: {}", seats.join(", ")),
    ];
    lines.extend(named.iter().map(|name| format!("sets: {name}")));
    let own_seed = setup.position().and_then(super::Position::seed);
    lines.push(format!("seed: {} at {}", own_seed.unwrap_or(seed), dice.position()));
    lines.extend(position(&board, &words));
    lines.push(String::new());
    for (action, before) in line.actions_from(first).zip((first..step).map(|it| line.state_at(it)))
    {
        let &Action::Play(seat, play) = action else { return None };
        lines.push(format!(
            "{} {}",
            words.seat_name(seat),
            phrases::write(play, before.world(), &words)
        ));
    }
    lines.push(String::new());
    lines.extend(expectations(&line.state_at(step - 1), &line.state_at(step), &words));

    let name = format!("bang-step-{step}.scenario");
    files.insert(0, Exported::new(name.clone(), lines.join("\n") + "\n"));
    let read = |path: &str| {
        let file = files.iter().find(|file| file.name == path);
        file.map(|file| file.text.clone()).ok_or_else(|| Problem::unknown("file", path, []))
    };
    test(&name, &read).is_ok_and(|mismatches| mismatches.is_empty()).then_some(files)
}

/// Whether the board says all there is to say: a player may play freely, and has used nothing up.
fn has_nothing_pending(state: &GameState<Bang>) -> bool {
    let Bang { board, queue, .. } = state.world();
    let Turn { uses, unready, obliged, is_extra, earned_another, .. } = &board.turn;
    queue.question.is_some_and(|it| it.topic == Topic::Turn)
        && (uses.is_empty() && unready.is_empty() && obliged.is_empty() && board.notes.is_empty())
        && !(*is_extra || *earned_another)
}

fn position(board: &Board, words: &Words) -> Vec<String> {
    let mut lines = Vec::new();
    for seat in board.seats_where(|_| true).iter() {
        let name = words.seat_name(seat);
        let player = board.player(seat);
        let character = &words.legend.kind(player.character).name;
        lines.extend((character != name).then(|| format!("{name} character: {character}")));
        lines.extend(
            player.borrowed.map(|it| format!("{name} borrows: {}", words.legend.kind(it).name)),
        );
        lines.push(format!("{name} role: {}", words.legend.kind(player.role).name));
        lines.extend(
            of_a_seat(board, seat, words).into_iter().filter(|it| !it.ends_with(": empty")),
        );
    }
    let from_the_top = |zone| words.list(board.pile(zone).iter().rev().copied());
    let only = if board.pile(Zone::Deck).is_empty() { "" } else { "only " };
    let moment = match (board.turn.phase, board.has_begun) {
        (Phase::Due, true) => ", start",
        (Phase::Due, false) => ", first",
        _ => "",
    };
    if board.event().is_some() || !board.events.is_empty() {
        let names = |events: &[KindId]| words.kind_names(events.iter().rev().copied());
        lines.push(format!("event: {}", names(board.event().as_slice())));
        lines.push(format!("coming: {}", names(&board.events)));
        lines.extend(board.first_out.map(|it| format!("first out: {}", words.seat_name(it))));
    }
    lines.push(format!("deck: {only}{}", from_the_top(Zone::Deck)));
    lines.push(format!("discards: {}", from_the_top(Zone::Discards)));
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
