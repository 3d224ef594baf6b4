//! Which cards are strong? Each figure here comes of cards that were given by lot, so it is a cause.

use turnback_lab::document::{Block, Cell, Look, Prominence, Section, Table, Unit};

use super::Draft;
use crate::ledger::{Card, Key};

/// A smaller edge is no fault, however sure it is.
const EDGE: f64 = 0.05;

/// The way in which the players of a game come by their cards.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Way {
    Decks,
    Market,
    Deal,
}

impl Way {
    fn of(draft: &Draft) -> Self {
        let has_swaps = draft.tallies.iter().any(|(key, _)| matches!(key, Key::OverDearer(_)));
        match draft.roster.deck_limits {
            Some(_) => Self::Decks,
            None if has_swaps => Self::Market,
            None => Self::Deal,
        }
    }

    /// What would show that a card is too strong, and what that it is too weak.
    fn keys(self, card: Card) -> [Key; 2] {
        match self {
            Self::Decks => [Key::Brought(card), Key::Brought(card)],
            Self::Market => [Key::OverDearer(card), Key::OverCheaper(card)],
            Self::Deal => [Key::Dealt(card), Key::Dealt(card)],
        }
    }

    fn method(self) -> &'static str {
        match self {
            Self::Decks => {
                "The decks were made of random cards. This is how many points more than its share a deck with each card won, against decks without."
            }
            Self::Market => {
                "Now and then a coin decided between two cards that a player could take. This is how many points more they won with each card than with the other."
            }
            Self::Deal => {
                "This is how many points more than their share players won who were dealt each card."
            }
        }
    }

    fn titles(self, has_prices: bool) -> Vec<&'static str> {
        match self {
            Self::Market if has_prices => {
                vec!["over as dear or dearer", "over as cheap or cheaper"]
            }
            _ => vec!["points more wins"],
        }
    }

    /// What is said of a card that is strong, and of one that is weak. Its figure follows.
    fn verdicts(self, has_prices: bool) -> [&'static str; 2] {
        match (self, has_prices) {
            (Self::Decks, true) => ["too cheap: decks with it win", "too dear: decks with it win"],
            (Self::Decks, false) => {
                ["too strong: decks with it win", "too weak: decks with it win"]
            }
            (Self::Market, true) => [
                "too cheap: players who take one in place of a card that costs as much or more win",
                "too dear: players who take one in place of a card that costs as much or less win",
            ],
            (Self::Market, false) => [
                "too strong: players who take one in place of another card win",
                "too weak: players who take one in place of another card win",
            ],
            (Self::Deal, _) => {
                ["strong: players who are dealt it win", "weak: players who are dealt it win"]
            }
        }
    }
}

pub(super) fn write(draft: &mut Draft) {
    let (tallies, roster) = (draft.tallies, draft.roster);
    let way = Way::of(draft);
    let has_prices = roster.cards.iter().any(|card| card.price.is_some());
    let titles = way.titles(has_prices);
    let bars = titles.iter().map(|&title| (title, Unit::Points, Look::Bar));
    let prices = has_prices.then_some(("cost", Unit::Count, Look::Plain));
    let mut table = Table::new("strength", "card", bars.chain(prices));
    for (card, info) in roster.cards.iter().enumerate() {
        let sides = way.keys(card).map(|key| tallies.ample(&key));
        if sides.iter().any(Option::is_some) {
            let figures = sides.iter().take(titles.len()).map(|it| it.map(|it| it.mean().into()));
            table
                .add(&*info.name, figures.chain(info.price.map(|it| Some(Cell::exact(it.into())))));
        }
        for (side, tally) in
            sides.into_iter().enumerate().filter_map(|(side, it)| Some((side, it?)))
        {
            let chance = tally.chance_from(0.0);
            if side < titles.len() {
                draft.test(chance);
            }
            let edge = tally.mean();
            let is_strong = side == 0;
            let is_dead = tallies.ample(&Key::Offered(card)).is_some_and(super::dead::is_shut_out);
            let size = if is_strong { edge.value } else { -edge.value };
            if size >= EDGE && (is_strong || !is_dead) {
                let text = format!(
                    "{} is {} {}.",
                    info.name,
                    way.verdicts(has_prices)[side],
                    edge.in_points()
                );
                let weight = if is_strong { 45.0 + 200.0 * size } else { 15.0 + 100.0 * size };
                draft
                    .claim(
                        ["strong", "weak"][side],
                        draft.names(&[card]),
                        text,
                        (edge, tally.count()),
                    )
                    .weighing(weight.min(90.0 + size))
                    .by_chance(chance)
                    .shown_by(if is_strong { tally.high.as_ref() } else { tally.low.as_ref() });
            }
        }
    }
    table.sort_by(0);
    if !table.rows.is_empty() {
        let blocks = vec![Block::Text(way.method().to_owned()), Block::Table(table)];
        draft.sections.push(Section::new("Which cards are strong?", Prominence::Open, blocks));
    }
}
