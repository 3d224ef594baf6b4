//! The words that say which players and cards an effect is about, and when it applies.

use serde::Deserialize;
use strum::VariantNames;

use super::{Amount, Block, Name, Text, Trigger};
use crate::Suit;

/// A set of players. Those who are out are in it too, but no action touches them.
#[derive(Clone, Debug, Default, Deserialize, VariantNames)]
pub(crate) enum Players {
    #[default]
    Me,
    Them,
    Source,
    Chosen,
    Current,
    Nobody,
    Everyone,
    Others,
    InGame,
    Out,
    FirstOut,
    Ghosts,
    Alike,
    InReach,
    Within(Amount),
    Near(Box<Self>, Amount),
    Wounded,
    Dying,
    Role(Name),
    Holding(Filter),
    Next(Box<Self>),
    Except(Box<Self>, Box<Self>),
    Both(Box<Self>, Box<Self>),
    Either(Box<Self>, Box<Self>),
    Where(Box<Self>, Box<Test>),
    Lowest(Box<Self>, Amount),
    Highest(Box<Self>, Amount),
}

impl Players {
    /// Whether it asks for players who are out, who can then be aimed at.
    pub(crate) fn wants_the_out(&self) -> bool {
        match self {
            Self::Out | Self::FirstOut => true,
            Self::Both(a, b) | Self::Either(a, b) => a.wants_the_out() || b.wants_the_out(),
            Self::Except(who, _) | Self::Where(who, _) => who.wants_the_out(),
            _ => false,
        }
    }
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
    #[serde(skip)]
    pub(crate) is_payment: bool,
    /// The steps that follow it in its list.
    #[serde(skip)]
    pub(crate) rest: Block,
}

pub(super) fn one() -> Amount {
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
    Green,
    Characters,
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

impl Filter {
    /// The suit that it names, if that is all it does.
    #[inline]
    pub(crate) fn suit(&self) -> Option<Suit> {
        match self {
            Self::Spades => Some(Suit::Spades),
            Self::Hearts => Some(Suit::Hearts),
            Self::Diamonds => Some(Suit::Diamonds),
            Self::Clubs => Some(Suit::Clubs),
            _ => None,
        }
    }
}

/// A condition.
#[derive(Clone, Debug, Deserialize, VariantNames)]
pub(crate) enum Test {
    Is(Players, Players),
    Empty(Place),
    ThoseAre(Filter),
    During(Filter),
    DuringMyLast(Filter),
    InPhase(Trigger),
    IsExtraTurn,
    Above(Amount, Amount),
    Below(Amount, Amount),
    Equal(Amount, Amount),
    All(Vec<Self>),
    AnyOf(Vec<Self>),
    Not(Box<Self>),
}
