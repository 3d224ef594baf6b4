//! Looks up the names of seats, cards and the like, however they are typed.

use turnback_core::{Problem, Seat, Seats, choose, folded};

use crate::{CardId, KindId, Legend, Pips, Sort};

pub(super) fn items(list: &str) -> impl Iterator<Item = &str> {
    list.split(',').map(str::trim).filter(|item| !item.is_empty())
}

pub(super) fn first_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace).map_or((text, ""), |(first, rest)| (first, rest.trim()))
}

/// What follows a word, if the text begins with it.
pub(super) fn strip_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    Some(first_word(text))
        .filter(|(first, _)| first.eq_ignore_ascii_case(word))
        .map(|(_, rest)| rest)
}

/// Whether a list's value says that it has nothing in it.
pub(super) fn is_nothing(value: &str) -> bool {
    matches!(folded(value).as_str(), "" | "empty" | "none" | "nobody")
}

pub(super) fn number(value: &str) -> Result<i32, Problem> {
    value
        .parse()
        .map_err(|_| Problem::new(format_args!("`{value}` is no number"), "Give a whole number."))
}

pub(super) struct Words<'a> {
    pub(super) legend: &'a Legend,
    seats: Vec<(&'a str, Seat)>,
}

/// A card by its name, by its rank and suit, or by both.
#[derive(Clone, Copy)]
pub(super) struct Wanted {
    kind: Option<KindId>,
    pips: Option<Pips>,
}

impl Wanted {
    pub(super) fn fits(self, legend: &Legend, card: CardId) -> bool {
        let face = legend.card(card);
        self.kind.is_none_or(|kind| kind == face.kind)
            && self.pips.is_none_or(|pips| pips == face.pips)
    }

    /// Lower for one that fewer cards fit, which should therefore be served first.
    pub(super) fn vagueness(self) -> u8 {
        u8::from(self.kind.is_none()) + 2 * u8::from(self.pips.is_none())
    }
}

impl<'a> Words<'a> {
    pub(super) fn new(legend: &'a Legend, seats: &[&'a str]) -> Self {
        Self { legend, seats: seats.iter().copied().zip((0..).map(Seat)).collect() }
    }

    pub(super) fn seat(&self, typed: &str) -> Result<Seat, Problem> {
        Ok(choose("seat", typed, &self.seats, |(name, _)| name)?.1)
    }

    pub(super) fn seat_name(&self, seat: Seat) -> &'a str {
        self.seats[seat.index()].0
    }

    pub(super) fn seat_names(&self, seats: Seats) -> String {
        let names: Vec<_> = seats.iter().map(|seat| self.seat_name(seat)).collect();
        if names.is_empty() { "nobody".to_owned() } else { names.join(", ") }
    }

    /// The kind with a name, among those of some sorts. `what` says which.
    pub(super) fn kind(
        &self,
        what: &str,
        typed: &str,
        fits: fn(Sort) -> bool,
    ) -> Result<KindId, Problem> {
        let kinds = self.legend.kinds.iter().zip((0..).map(KindId));
        let fitting: Vec<_> = kinds.filter(|(kind, _)| fits(kind.sort)).collect();
        Ok(choose(what, typed, &fitting, |(kind, _)| &kind.name)?.1)
    }

    pub(super) fn kind_names(&self, kinds: impl Iterator<Item = KindId>) -> String {
        let names: Vec<_> = kinds.map(|kind| &*self.legend.kind(kind).name).collect();
        if names.is_empty() { "none".to_owned() } else { names.join(", ") }
    }

    pub(super) fn card_kind(&self, typed: &str) -> Result<KindId, Problem> {
        self.kind("card", typed, |sort| matches!(sort, Sort::Card(_)))
    }

    pub(super) fn card(&self, typed: &str) -> Result<Wanted, Problem> {
        let (name, last) = typed.rsplit_once(char::is_whitespace).unwrap_or(("", typed));
        let pips = Pips::read(last);
        let name = if pips.is_some() { name } else { typed };
        let kind =
            (pips.is_none() || !name.is_empty()).then(|| self.card_kind(name)).transpose()?;
        let wanted = Wanted { kind, pips };
        if (0..self.legend.cards.len() as u16).any(|card| wanted.fits(self.legend, CardId(card))) {
            return Ok(wanted);
        }
        let copies = self.legend.cards.iter().filter(|face| Some(face.kind) == kind);
        let copies: Vec<_> = copies.map(|face| format!("{:#}", face.pips)).collect();
        let remedy = if copies.is_empty() {
            "Choose another.".to_owned()
        } else {
            format!("Its copies are {}.", copies.join(" "))
        };
        Err(Problem::new(format_args!("the deck has no `{typed}`"), remedy))
    }

    /// Cards as a scenario would list them.
    pub(super) fn list(&self, cards: impl Iterator<Item = CardId>) -> String {
        let written =
            |card| format!("{} {:#}", self.legend.name(card), self.legend.card(card).pips);
        let list = cards.map(written).collect::<Vec<_>>().join(", ");
        if list.is_empty() { "empty".to_owned() } else { list }
    }
}
