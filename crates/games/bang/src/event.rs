//! What happens in a match, and why.

use serde::{Deserialize, Serialize};
use turnback_core::{Seat, Seats};

use crate::{AbilityId, Aim, CardId, EffectId, EventId, KindId, StepId, Zone};

/// Something that happened. Its causes lead back to a move or to the start of a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Event {
    /// Its number in the match.
    pub id: EventId,
    /// The earlier event that led to it.
    pub cause: Option<EventId>,
    /// What it was.
    pub what: Happened,
}

/// What an [`Event`] was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant explains its fields")]
pub enum Happened {
    /// A seat's turn began, and perhaps a round with it.
    TurnBegan {
        seat: Seat,
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        opens_a_round: bool,
    },
    /// An event was turned up, and another, if any, is now the next.
    Revealed { kind: KindId, coming: Option<KindId> },
    /// A seat played or used something, as in a [`Move::Act`](crate::Move::Act). If it was aimed at
    /// a player's card, `whose` is that player.
    Acted {
        seat: Seat,
        ability: AbilityId,
        card: Option<CardId>,
        aim: Option<Aim>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        whose: Option<Seat>,
    },
    /// An effect of something that a seat has was set off.
    Fired { seat: Seat, kind: KindId, effect: EffectId },
    /// A card moved. It has no id for those who could not see it.
    Moved { card: Option<CardId>, from: Zone, to: Zone },
    /// A card stayed where it was, as the table that it was sent to has one of its kind.
    TurnedAway { seat: Seat, kind: KindId },
    /// The discards were shuffled and put under the deck.
    Shuffled,
    /// A seat showed a card to all.
    Shown { seat: Seat, card: CardId },
    /// A seat made the check of a step. With no card left anywhere, it does not match.
    Checked { seat: Seat, step: StepId, card: Option<CardId>, matched: bool },
    /// A seat took an option of a step.
    Chose { seat: Seat, step: StepId, option: u8 },
    /// A step said something, about a seat and perhaps another.
    Said { seat: Seat, them: Option<Seat>, step: StepId },
    /// A seat named another, for something that it has.
    Named { seat: Seat, them: Seat, kind: KindId },
    /// A seat is left alone by what was aimed at it.
    Spared { seat: Seat },
    /// A seat was shot at, by another or by nobody.
    Shot { seat: Seat, by: Option<Seat> },
    /// A seat escaped a shot.
    Missed { seat: Seat },
    /// A seat was asked for a card by another.
    Demanded { seat: Seat, by: Seat },
    /// A seat's life changed, and is now `life`.
    Life { seat: Seat, change: i32, life: i32, source: Option<Seat> },
    /// A seat has no life left, and may try to save itself.
    Dying { seat: Seat },
    /// A seat is out, and its role is shown.
    Eliminated { seat: Seat, role: KindId },
    /// A seat is back in the game. With no life, it is a ghost.
    Returned { seat: Seat, life: i32 },
    /// A seat has the ability of another character as well.
    Borrowed { seat: Seat, character: KindId },
    /// A seat has become another character.
    Recast { seat: Seat, from: KindId, to: KindId },
    /// The match is over.
    Ended { winners: Seats },
}
