//! The words that say which players and cards an effect is about, and when it applies.

use serde::Deserialize;
use strum::VariantNames;

use super::{Amount, Name, Text};

/// A set of players. Those who are out are in it too, but no action touches them.
#[derive(Clone, Debug, Default, Deserialize, VariantNames)]
pub(crate) enum Players {
    #[default]
    Me,
    Them,
    Source,
    Current,
    Everyone,
    Others,
    InGame,
    InReach,
    Within(Amount),
    Wounded,
    Dying,
    Role(Name),
    Holding(Filter),
    Next(Box<Self>),
    Except(Box<Self>, Box<Self>),
    Both(Box<Self>, Box<Self>),
    Either(Box<Self>, Box<Self>),
}

/// Where cards can be.
#[derive(Clone, Debug, Deserialize, VariantNames)]
pub(crate) enum Place {
    Deck,
    Discards,
    Middle,
    Hand(Players),
    Table(Players),
    Aside(Players),
}

/// Some particular cards.
#[derive(Clone, Debug, Deserialize, VariantNames)]
pub(crate) enum Cards {
    This,
    Those,
    Top(Place, Amount),
    Every(Vec<Place>),
    Random(Place),
    Pick(Pick),
}

/// Cards that a player chooses, one at a time.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Pick {
    #[serde(default)]
    pub(crate) by: Players,
    pub(crate) from: Vec<Place>,
    #[serde(default)]
    pub(crate) like: Filter,
    #[serde(default = "one")]
    pub(crate) count: Amount,
    #[serde(default)]
    pub(crate) optional: bool,
    pub(crate) ask: Option<Text>,
    pub(crate) decline: Option<Text>,
}

fn one() -> Amount {
    Amount::Fixed(1)
}

/// A test of one card.
#[derive(Clone, Debug, Default, Deserialize, VariantNames)]
pub(crate) enum Filter {
    #[default]
    Any,
    Named(Name),
    Tagged(Name),
    Brown,
    Blue,
    Spades,
    Hearts,
    Diamonds,
    Clubs,
    Red,
    Black,
    Ranks(u8, u8),
    All(Vec<Self>),
    AnyOf(Vec<Self>),
    Not(Box<Self>),
}

/// A condition.
#[derive(Clone, Debug, Deserialize, VariantNames)]
pub(crate) enum Test {
    Is(Players, Players),
    Empty(Place),
    ThoseAre(Filter),
    During(Filter),
    Above(Amount, Amount),
    Below(Amount, Amount),
    Equal(Amount, Amount),
    All(Vec<Self>),
    AnyOf(Vec<Self>),
    Not(Box<Self>),
}
