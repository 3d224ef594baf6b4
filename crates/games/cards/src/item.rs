//! What formulas give and variables hold.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;
use turnback_core::Seat;

use crate::ids::{CardId, PileId, WordId};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Item {
    /// What an empty list stands for where one item is needed. It is never in a list.
    #[default]
    None,
    Number(i32),
    No,
    Yes,
    Word(WordId),
    /// With the number of a seat. It is as wide as the others, so that an item is two plain words.
    Player(u32),
    Card(CardId),
    Zone(PileId),
    /// An entry of the pending stack, by the time at which it was pushed.
    Entry(u32),
    /// The bearer of the game's own values.
    Game,
    /// One of the subsets that the formula at hand has made.
    Subset(u32),
}

impl Item {
    pub(crate) fn card(self) -> Option<CardId> {
        if let Self::Card(card) = self { Some(card) } else { None }
    }

    pub(crate) fn seat(self) -> Option<Seat> {
        if let Self::Player(seat) = self { Some(Seat(seat as u8)) } else { None }
    }

    pub(crate) fn pile(self) -> Option<PileId> {
        if let Self::Zone(pile) = self { Some(pile) } else { None }
    }

    /// Yes counts as 1, and whatever else is no number as 0.
    pub(crate) fn number(self) -> i32 {
        match self {
            Self::Number(number) => number,
            Self::Yes => 1,
            _ => 0,
        }
    }

    /// A number or a word that has been chosen is no target, and is never lost.
    pub(crate) fn can_be_aimed_at(self) -> bool {
        matches!(self, Self::Card(_) | Self::Player(_) | Self::Entry(_))
    }

    pub(crate) fn is_yes(self) -> bool {
        matches!(self, Self::Yes)
    }

    #[inline]
    pub(crate) fn add_to(self, list: &mut List) {
        if !matches!(self, Self::None) {
            list.push(self);
        }
    }

    /// The list that it stands for.
    #[inline]
    pub(crate) fn listed(self) -> Value {
        Value::from_buf_and_len([self; 4], usize::from(!matches!(self, Self::None)))
    }
}

impl From<Seat> for Item {
    fn from(seat: Seat) -> Self {
        Self::Player(seat.0.into())
    }
}

impl From<bool> for Item {
    fn from(truth: bool) -> Self {
        if truth { Self::Yes } else { Self::No }
    }
}

impl From<CardId> for Item {
    fn from(card: CardId) -> Self {
        Self::Card(card)
    }
}

impl<T: Into<Item>> From<Option<T>> for Item {
    fn from(item: Option<T>) -> Self {
        item.map_or(Self::None, Into::into)
    }
}

/// A list that is kept. Most have one item, or one for each seat.
pub(crate) type Value = SmallVec<[Item; 4]>;
/// A list that is being worked out. Most are no longer than a hand.
pub(crate) type List = SmallVec<[Item; 16]>;
