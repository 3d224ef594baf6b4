//! Does it loop?

use turnback_lab::document::{Block, Listing, Prominence, Section};
use turnback_lab::statistics;

use super::{Draft, and, percent};
use crate::ledger::{Card, Key, Tally, Witness};

/// A loop, with all the games in which it came up.
struct Loop<'a> {
    is_forced: bool,
    cards: &'a [Card],
    games: u64,
    /// Whether a round changes anything.
    gains: bool,
    witness: &'a Witness,
}

/// A loop whose cards include all those of another is that one, with bystanders.
fn loops<'a>(draft: &Draft<'a>) -> Vec<Loop<'a>> {
    let of = |(key, tally): (&'a Key, &'a Tally)| {
        let (Key::Cycle(cards) | Key::Jam(cards)) = key else { return None };
        let witness = tally.high.as_ref().or(tally.low.as_ref())?;
        let is_forced = matches!(key, Key::Jam(_));
        Some(Loop { is_forced, cards, games: tally.count(), gains: tally.high.is_some(), witness })
    };
    let mut all: Vec<_> = draft.tallies.iter().filter_map(of).collect();
    all.sort_by_key(|it| it.cards.len());
    let mut distinct: Vec<Loop> = Vec::new();
    for found in all {
        let is_its_core = |core: &&mut Loop| {
            (core.is_forced, core.gains, core.cards.is_empty())
                == (found.is_forced, found.gains, found.cards.is_empty())
                && core.cards.iter().all(|card| found.cards.contains(card))
        };
        match distinct.iter_mut().find(is_its_core) {
            Some(core) => core.games = core.games.saturating_add(found.games),
            None => distinct.push(found),
        }
    }
    distinct.sort_by_key(|it| std::cmp::Reverse(it.games));
    distinct
}

fn in_words(draft: &Draft, found: &Loop) -> String {
    let names = draft.names(found.cards);
    let remark = found.witness.remarks.first().map_or("", String::as_str);
    let subject = match &names[..] {
        [] => "The rules make".to_owned(),
        [only] => format!("{only} makes"),
        _ => format!("{} make", and(&names)),
    };
    match (found.is_forced, found.gains) {
        (true, _) => format!("{subject} a loop that nobody can stop: {remark}."),
        (false, true) => format!("{subject} an endless loop: each round gives {remark}."),
        (false, false) => format!("{subject} an endless loop, which gains nothing."),
    }
}

pub(super) fn claim(draft: &mut Draft) {
    let games = draft.tallies.get(&Key::Game).map_or(0, Tally::count);
    let players = draft.with_scouts();
    for found in loops(draft) {
        let share = statistics::share(found.games as f64, games);
        let text =
            format!("{} It came up in {} of the games.", in_words(draft, &found), percent(share));
        draft
            .claim("loop", draft.names(found.cards), text, (share, games))
            .weighing(if found.gains { 100.0 } else { 80.0 })
            .shown_by(Some(found.witness))
            .played_by(&players);
    }
}

pub(super) fn write(draft: &mut Draft) {
    claim(draft);
    let mut blocks = Vec::new();
    for found in loops(draft) {
        blocks.push(Block::Text(in_words(draft, &found)));
        if let [_, round @ ..] = &found.witness.remarks[..]
            && !round.is_empty()
        {
            blocks.push(Block::Listing(Listing { file: None, text: round.join("\n") }));
        }
    }
    if blocks.is_empty() {
        let games = draft.tallies.get(&Key::Game).map_or(0, Tally::count);
        blocks.push(Block::Text(format!(
            "No loop came up in {games} games of {}.",
            draft.with_scouts()
        )));
    }
    draft.sections.push(Section::new("Does it loop?", Prominence::Open, blocks));
}
