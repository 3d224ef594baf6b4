//! A block that is running, or waiting to.

use serde::{Deserialize, Serialize};
use turnback_core::Seat;

use crate::ids::{AbilityId, RoutineId};
use crate::item::Item;
use crate::mistake::Spot;
use crate::program::Pc;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Frame {
    pub(crate) routine: RoutineId,
    pub(crate) pc: Pc,
    /// Where it goes if it is ended early.
    pub(crate) exit: Pc,
    /// Where its variables begin.
    pub(crate) base: u32,
    /// The frame that opened it. Those between are waiting their turn.
    pub(crate) parent: u32,
    pub(crate) role: Role,
    /// Without one, the rules themselves act, and `me` is the current player.
    pub(crate) me: Option<Seat>,
    pub(crate) this: Item,
    /// The ability whose block it is.
    pub(crate) ability: Option<AbilityId>,
    /// The age of the lasting effect that has that ability.
    pub(crate) lasting: Option<u32>,
    /// How many replacements of its verb have been tried.
    pub(crate) declined: u16,
    pub(crate) depth: u8,
    /// It stops once it has its targets, and waits on the pending stack.
    pub(crate) is_pushing: bool,
    pub(crate) within: Within,
    /// The event that what it does comes of.
    pub(crate) cause: Option<u32>,
    /// The step that opened it.
    pub(crate) spot: Spot,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Role {
    #[default]
    Called,
    /// A part of its parent's block, which shares its variables.
    As,
    Trigger,
    Replacement,
}

/// What a frame is inside of, which all that it opens is too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Within {
    /// A card's block or a `check`, in which no checks are made.
    pub(crate) is_unchecked: bool,
    pub(crate) is_responding: bool,
    /// A trigger of a move, which reads the cards that left play as they last were.
    pub(crate) is_recalling: bool,
}

/// An ability where it works: in the rules, on a card, or in a lasting effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Hearer {
    pub(crate) ability: AbilityId,
    pub(crate) this: Item,
    /// The rules' own have none.
    pub(crate) me: Option<Seat>,
    pub(crate) since: u32,
    pub(crate) is_lasting: bool,
}

impl Hearer {
    /// The age by which its lasting effect is known.
    pub(crate) fn lasting(self) -> Option<u32> {
        self.is_lasting.then_some(self.since)
    }
}
