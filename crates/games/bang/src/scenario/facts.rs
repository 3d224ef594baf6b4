//! What a scenario can state of a position, and how it is compared with a match.

use std::fmt;

use turnback_core::{GameState, Problem, Seat, Seats, choose, folded};

use super::phrases;
use super::words::{Wanted, Words, first_word, is_nothing, items, number, strip_word};
use crate::board::Board;
use crate::language::Value;
use crate::{Bang, CardId, KindId, Sort, Zone};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Subject {
    Role(Seat),
    Character(Seat),
    Borrows(Seat),
    Life(Seat),
    Event,
    Coming,
    FirstOut,
    Pile(Zone),
    Turn,
    Reach(Seat),
    Distance(Seat, Seat),
    Asked,
    Options,
    Winners,
}

const OF_THE_MATCH: [(&str, Subject); 10] = [
    ("event", Subject::Event),
    ("coming", Subject::Coming),
    ("first out", Subject::FirstOut),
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
        if rest.is_empty() || folded(typed) == "firstout" {
            return Ok(choose("subject", typed, &OF_THE_MATCH, |(name, _)| name)?.1);
        }
        let seat = words.seat(first)?;
        if let Some(other) = strip_word(rest, "distance").and_then(|rest| strip_word(rest, "to")) {
            return Ok(Self::Distance(seat, words.seat(other)?));
        }
        let of_a_seat = [
            ("role", Self::Role(seat)),
            ("character", Self::Character(seat)),
            ("borrows", Self::Borrows(seat)),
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
        let board = &state.world().board;
        let referee = state.world().referee();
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
            Self::Borrows(seat) => {
                let borrowed = board.player(seat).borrowed;
                (borrowed == borrowing(expected, words)?, words.kind_names(borrowed.into_iter()))
            }
            Self::Life(seat) => {
                let life = Life::of(board, seat);
                (life == Life::read(expected)?, life.to_string())
            }
            Self::Event => (
                board.event().as_slice() == events(expected, words)?,
                words.kind_names(board.event().into_iter()),
            ),
            Self::Coming => {
                let expected = events(expected, words)?;
                let top = || board.events.iter().rev().copied().take(expected.len().max(1));
                (top().eq(expected.iter().copied()), words.kind_names(top()))
            }
            Self::FirstOut => seats(board.first_out.into_iter().collect())?,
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

pub(super) fn borrowing(typed: &str, words: &Words) -> Result<Option<KindId>, Problem> {
    (!is_nothing(typed)).then(|| character(typed, words)).transpose()
}

pub(super) fn events(typed: &str, words: &Words) -> Result<Vec<KindId>, Problem> {
    let named = items(typed).filter(|it| !is_nothing(it));
    named.map(|name| words.kind("event", name, |sort| sort == Sort::Event)).collect()
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Life {
    Points(i32),
    Ghost,
    Out,
}

impl Life {
    pub(super) fn of(board: &Board, seat: Seat) -> Self {
        match board.player(seat) {
            _ if !board.in_game.contains(seat) => Self::Out,
            player if player.is_ghost => Self::Ghost,
            player => Self::Points(player.life),
        }
    }

    pub(super) fn read(typed: &str) -> Result<Self, Problem> {
        match folded(typed).as_str() {
            "out" => Ok(Self::Out),
            "ghost" => Ok(Self::Ghost),
            _ => number(typed).map(Self::Points),
        }
    }
}

impl fmt::Display for Life {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Points(points) => points.fmt(f),
            Self::Ghost => f.write_str("ghost"),
            Self::Out => f.write_str("out"),
        }
    }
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
