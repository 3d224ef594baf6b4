//! Which cards are strong? Each figure here comes of cards that were given by lot, so it is a cause.

use std::cmp::Ordering;

use turnback_lab::document::{Block, Cell, Look, Prominence, Section, Table, Unit, signed};
use turnback_lab::statistics;

use super::dead::is_shut_out;
use super::{Draft, in_games};
use crate::ledger::{Card, Key, Tally};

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
        match draft.roster.deck_limits {
            Some(_) => Self::Decks,
            None if draft.tallies.get(&Key::Anyone).is_some() => Self::Market,
            None => Self::Deal,
        }
    }

    fn method(self) -> &'static str {
        match self {
            Self::Decks => {
                "The decks were made of random cards. This is how many more games in 100 than its share a deck with each card won, against decks without."
            }
            Self::Market => {
                "By lot, one player took a card at the first chance, and the others could never take it. This is how many more games in 100 than their share that player won."
            }
            Self::Deal => {
                "This is how many more games in 100 than their share players won who were dealt each card. It counts only the first deal, and cannot see a card that is strong for whoever is passed it or steals it."
            }
        }
    }

    fn winners(self) -> &'static str {
        match self {
            Self::Decks => "decks with it win",
            Self::Market => "players who alone may take it win",
            Self::Deal => "players who are dealt it win",
        }
    }

    fn verdict(self, has_price: bool, is_strong: bool) -> &'static str {
        let [strong, weak] = match self {
            Self::Deal => ["strong", "weak"],
            _ if has_price => ["too cheap", "too dear"],
            _ => ["too strong", "too weak"],
        };
        if is_strong { strong } else { weak }
    }
}

pub(super) fn write(draft: &mut Draft) {
    let tallies = draft.tallies;
    let roster = draft.roster;
    let way = Way::of(draft);
    let key = if way == Way::Deal { Key::Dealt } else { Key::Lot };
    let measured =
        (0..roster.cards.len()).filter_map(|card| Some((card, tallies.ample(&key(card))?)));
    let measured: Vec<_> = measured.collect();

    let has_prices = roster.cards.iter().any(|card| card.price.is_some());
    let prices = has_prices.then_some(("cost", Unit::Count, Look::Plain));
    let columns = [("more wins in 100", Unit::Points, Look::Bar)].into_iter().chain(prices);
    let mut table = Table::new("strength", "card", columns);
    for &(card, tally) in &measured {
        let info = &roster.cards[card];
        let price = info.price.map(|it| Some(Cell::exact(it.into())));
        table.add(&*info.name, [Some(tally.mean().into())].into_iter().chain(price));
        if way == Way::Market {
            judge_by_price(draft, card, tally, &measured);
        } else {
            let chance = draft.test(tally.chance_from(0.0));
            claim(draft, way, (card, tally), None, chance);
        }
    }
    draft.notes.extend(doubt(draft, key));
    table.sort_by(0);
    if !table.rows.is_empty() {
        let blocks = vec![Block::Text(way.method().to_owned()), Block::Table(table)];
        draft.sections.push(Section::new("Which cards are strong?", Prominence::Open, blocks));
    }
}

/// What so few games may have missed.
fn doubt(draft: &Draft, key: fn(Card) -> Key) -> Option<String> {
    let tallies = (0..draft.roster.cards.len()).filter_map(|card| draft.tallies.get(&key(card)));
    // Among so many comparisons, an edge is likely to be found once it is as large as its interval is wide.
    let blur = |tally: &Tally| {
        let gain = tally.mean();
        if tally.count() < statistics::MIN_GAMES { 1.0 } else { gain.high - gain.low }
    };
    let widest = tallies.map(blur).reduce(f64::max).filter(|&it| it > EDGE)?;
    let missed = if widest < 1.0 {
        format!("one that wins up to {:.0} more games in 100 may have been missed", 100.0 * widest)
    } else {
        "some came up too seldom to be judged at all".to_owned()
    };
    Some(format!("These are too few games to be sure of every card: {missed}."))
}

/// In a market a dear card should be worth more, and the dearest may be needed to win at all. So a good
/// card is set beside those that cost as much or more, and a bad one beside those that cost as much or less.
fn judge_by_price(draft: &mut Draft, card: Card, tally: &Tally, measured: &[(Card, &Tally)]) {
    let cards = &draft.roster.cards;
    let beyond = if tally.sum() > 0.0 { Ordering::Greater } else { Ordering::Less };
    let order = |other: Card| cards[other].price.cmp(&cards[card].price);
    let is_at_an_end =
        cards[card].price.is_some() && measured.iter().all(|it| order(it.0) != beyond);
    let peers = measured.iter().filter(|it| it.0 != card && order(it.0) != beyond.reverse());
    let peers: Vec<_> = peers.map(|&(_, tally)| tally).collect();
    if is_at_an_end || peers.is_empty() {
        return;
    }
    let count = peers.len() as f64;
    let par = peers.iter().map(|it| it.mean().value).sum::<f64>() / count;
    let variance = |it: &Tally| it.variance_of_the_mean(0.0);
    let error = variance(tally) + peers.into_iter().map(variance).sum::<f64>() / (count * count);
    let gap = tally.mean().value - par;
    let chance = draft.test(statistics::chance(gap, error.sqrt()));
    if (gap > 0.0) == (beyond == Ordering::Greater) {
        claim(draft, Way::Market, (card, tally), Some(par), chance);
    }
}

/// `par` is what the card's peers give, if it is set beside some.
fn claim(
    draft: &mut Draft,
    way: Way,
    (card, tally): (Card, &Tally),
    par: Option<f64>,
    chance: f64,
) {
    let info = &draft.roster.cards[card];
    let gain = tally.mean();
    let edge = gain.value - par.unwrap_or_default();
    let is_strong = edge > 0.0;
    let is_dead = draft.tallies.ample(&Key::Offered(card)).is_some_and(is_shut_out);
    if edge.abs() < EDGE || is_dead && !is_strong {
        return;
    }
    let peers = match (info.price, is_strong) {
        (None, _) => "The other cards",
        (_, true) => "Cards that cost as much or more",
        (_, false) => "Cards that cost as much or less",
    };
    let beside =
        par.map(|par| format!(" {peers} give {}.", signed(100.0 * par, 0))).unwrap_or_default();
    let verdict = way.verdict(info.price.is_some(), is_strong);
    let text = format!("{} is {verdict}: {} {}.{beside}", info.name, way.winners(), in_games(gain));
    let (kind, weight, witness) = if is_strong {
        ("strong", (45.0 + 200.0 * edge).min(90.0 + edge), &tally.high)
    } else {
        ("weak", 15.0 - 100.0 * edge, &tally.low)
    };
    draft
        .claim(kind, draft.names(&[card]), text, (gain, tally.count()))
        .weighing(weight)
        .by_chance(chance)
        .shown_by(witness.as_ref());
}
