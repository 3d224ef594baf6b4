//! The places where cards lie, and who sees into each.

use serde::{Deserialize, Serialize};
use turnback_core::{Seat, Viewer};

/// Where a card can be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Zone {
    /// Face down, to be drawn.
    Deck,
    /// Face up, and used.
    Discards,
    /// Face up between the players, for the moment.
    Middle,
    /// In a player's hand.
    Hand(Seat),
    /// In play before a player.
    Table(Seat),
    /// Held apart by a player, who alone sees it.
    Aside(Seat),
}

impl Zone {
    /// Whose it is, if anyone's.
    #[inline]
    pub fn owner(self) -> Option<Seat> {
        match self {
            Self::Hand(seat) | Self::Table(seat) | Self::Aside(seat) => Some(seat),
            Self::Deck | Self::Discards | Self::Middle => None,
        }
    }

    #[inline]
    pub(crate) fn is_public(self) -> bool {
        matches!(self, Self::Discards | Self::Middle | Self::Table(_))
    }

    #[inline]
    pub(crate) fn is_seen_by(self, viewer: Viewer) -> bool {
        match viewer {
            Viewer::AllSeeing => true,
            Viewer::Seat(seat) => self.is_public() || self.owner() == Some(seat),
            Viewer::Spectator => self.is_public(),
        }
    }
}
