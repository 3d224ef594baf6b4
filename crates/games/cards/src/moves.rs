//! What a seat can do. A move names things, and so outlives changes to the rules and the compiler.

use serde::{Deserialize, Serialize};
use turnback_core::Seat;

use crate::ids::Name;

/// An answer to a question.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Move {
    /// Does nothing, or no more.
    Pass,
    /// Takes an action.
    Act {
        /// Its name.
        action: Name,
        /// Its first parameter, or the card that declares it.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        thing: Option<Thing>,
        /// How many earlier options go by the same words.
        #[serde(default, skip_serializing_if = "is_zero")]
        nth: u16,
    },
    /// Picks a candidate.
    Pick {
        /// Which.
        thing: Thing,
        /// How many earlier options go by the same words.
        #[serde(default, skip_serializing_if = "is_zero")]
        nth: u16,
    },
}

impl Move {
    /// The name of the card that it is about, if it gives one.
    pub fn card(&self) -> Option<&Name> {
        let (Self::Act { thing: Some(thing), .. } | Self::Pick { thing, .. }) = self else {
            return None;
        };
        match thing {
            Thing::Card { name, .. } | Thing::Word(name) | Thing::Pending(Some(name)) => Some(name),
            _ => None,
        }
    }
}

fn is_zero<T: Default + PartialEq>(number: &T) -> bool {
    *number == T::default()
}

/// Something that a move or an event is about.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[repr(u8)]
pub enum Thing {
    /// An empty list.
    Nothing,
    /// A card that is seen or known.
    Card {
        /// Its name.
        name: Name,
        /// Who holds it.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        holder: Option<Seat>,
    },
    /// A card that is face down in some place.
    Unseen(Place),
    /// A player.
    Player(Seat),
    /// A whole number.
    Number(i32),
    /// Yes or no.
    Truth(bool),
    /// A word, such as a suit or a card's name.
    Word(Name),
    /// A zone.
    Zone(Place),
    /// An entry of the pending stack, by the card that it came from.
    Pending(Option<Name>),
    /// A list of so many.
    Many(usize),
}

/// One player's zone, or a shared one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Place {
    /// Its name. That of the place outside all zones is empty.
    pub zone: Name,
    /// Its player.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seat: Option<Seat>,
    /// Its place in a row of zones, from 1, or else 0.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub number: u8,
}
