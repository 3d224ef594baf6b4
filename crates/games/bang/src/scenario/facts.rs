//! What a scenario can state of a position, and how it is compared with a match.

use turnback_core::{GameState, Problem, Seat, Seats, choose, folded};

use super::phrases;
use super::words::{Wanted, Words, first_word, is_nothing, items, number, strip_word};
use crate::language::Value;
use crate::{Bang, CardId, KindId, Sort, Zone};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Subject {
    Role(Seat),
    Character(Seat),
    Life(Seat),
    Pile(Zone),
    Turn,
    Reach(Seat),
    Distance(Seat, Seat),
    Asked,
    Options,
    Winners,
}

const OF_THE_MATCH: [(&str, Subject); 7] = [
    ("deck", Subject::Pile(Zone::Deck)),
    ("discards", Subject::Pile(Zone::Discards)),
    ("middle", Subject::Pile(Zone::Middle)),
    ("turn", Subject::Turn),
    ("asked", Subject::Asked),
    ("options", Subject::Options),
    ("winners", Subject::Winners),
];

impl Subject {
    pub(super) fn read(typed: &str, words: &Words) -> Result<Self, Problem> {
        let (first, rest) = first_word(typed);
        if rest.is_empty() {
            return Ok(choose("subject", first, &OF_THE_MATCH, |(name, _)| name)?.1);
        }
        let seat = words.seat(first)?;
        if let Some(other) = strip_word(rest, "distance").and_then(|rest| strip_word(rest, "to")) {
            return Ok(Self::Distance(seat, words.seat(other)?));
        }
        let of_a_seat = [
            ("role", Self::Role(seat)),
            ("character", Self::Character(seat)),
            ("life", Self::Life(seat)),
            ("hand", Self::Pile(Zone::Hand(seat))),
            ("table", Self::Pile(Zone::Table(seat))),
            ("aside", Self::Pile(Zone::Aside(seat))),
            ("reach", Self::Reach(seat)),
            ("distance to SEAT", Self::Distance(seat, seat)),
        ];
        Ok(choose("subject", rest, &of_a_seat, |(name, _)| name)?.1)
    }

    /// The actual value, unless it is the one expected.
    pub(super) fn differs(
        self,
        expected: &str,
        state: &GameState<Bang>,
        words: &Words,
    ) -> Result<Option<String>, Problem> {
        let (board, referee) = (&state.world().board, state.world().referee());
        let kind =
            |actual: KindId, expected| (actual == expected, words.legend.kind(actual).name.clone());
        let count = |actual: i32| number(expected).map(|it| (it == actual, actual.to_string()));
        let seats = |actual: Seats| {
            let listed = items(expected).filter(|it| !is_nothing(it)).map(|it| words.seat(it));
            listed
                .collect::<Result<Seats, _>>()
                .map(|listed| (listed == actual, words.seat_names(actual)))
        };
        let (agrees, actual) = match self {
            Self::Role(seat) => kind(board.player(seat).role, role(expected, words)?),
            Self::Character(seat) => {
                kind(board.player(seat).character, character(expected, words)?)
            }
            Self::Life(seat) => {
                let life = board.in_game.contains(seat).then_some(board.player(seat).life);
                (life == self::life(expected)?, life.map_or("out".to_owned(), |it| it.to_string()))
            }
            Self::Reach(seat) => count(referee.value(seat, &Value::Reach))?,
            Self::Distance(from, to) => {
                count(referee.distances(from).find(|it| it.0 == to).map_or(0, |it| it.1))?
            }
            Self::Turn => seats(board.turn.seat.into())?,
            Self::Asked => seats(state.awaited())?,
            Self::Winners if folded(expected) == "notyet" => match state.outcome() {
                Some(_) => (false, "the match is over".to_owned()),
                None => return Ok(None),
            },
            Self::Winners => match state.outcome() {
                Some(outcome) => seats(outcome.winners)?,
                None => (false, "not yet".to_owned()),
            },
            Self::Pile(zone) => pile(board.pile(zone), zone, expected, words)?,
            Self::Options => phrases::compare_options(expected, state.world(), words)?,
        };
        Ok((!agrees).then_some(actual))
    }
}

pub(super) fn role(typed: &str, words: &Words) -> Result<KindId, Problem> {
    words.kind("role", typed, |sort| sort == Sort::Role)
}

pub(super) fn character(typed: &str, words: &Words) -> Result<KindId, Problem> {
    words.kind("character", typed, |sort| matches!(sort, Sort::Character(_)))
}

/// A number, or none for `out`.
pub(super) fn life(typed: &str) -> Result<Option<i32>, Problem> {
    (folded(typed) != "out").then(|| number(typed)).transpose()
}

/// A count, or else cards: all of them in any order, or for the deck and the discards the top ones.
fn pile(
    cards: &[CardId],
    zone: Zone,
    expected: &str,
    words: &Words,
) -> Result<(bool, String), Problem> {
    let (first, rest) = first_word(expected);
    if matches!(folded(rest).as_str(), "card" | "cards") {
        return Ok((number(first)? == cards.len() as i32, format!("{} cards", cards.len())));
    }
    let named = items(expected).filter(|it| !is_nothing(it));
    let mut wanted: Vec<Wanted> = named.map(|it| words.card(it)).collect::<Result<_, _>>()?;
    if matches!(zone, Zone::Deck | Zone::Discards) {
        let top = || cards.iter().rev().copied().take(wanted.len().max(1));
        let agrees = top().len() == wanted.len()
            && top().zip(&wanted).all(|(card, it)| it.fits(words.legend, card));
        return Ok((agrees, words.list(top())));
    }
    wanted.sort_by_key(|it| it.vagueness());
    let mut left = cards.to_vec();
    let mut take = |it: &Wanted| {
        left.iter().position(|&card| it.fits(words.legend, card)).map(|at| left.remove(at))
    };
    let agrees = wanted.len() == cards.len() && wanted.iter().all(|it| take(it).is_some());
    Ok((agrees, words.list(cards.iter().copied())))
}
