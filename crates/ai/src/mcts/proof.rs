//! What is certain to come of a move. Only a line with no secret and no dice in it has a proof, as a
//! win in one imagined world says nothing of the others.

use turnback_core::{Seat, Seats};

use super::WIN;

/// How a match ends with the best play of all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Proof {
    pub(crate) winners: Seats,
    /// How many more moves that takes at most.
    pub(crate) moves: u32,
}

impl Proof {
    pub(crate) fn worth(self, seat: Seat) -> u32 {
        if self.winners.is_empty() { WIN / 2 } else { WIN * u32::from(self.winners.contains(seat)) }
    }

    /// A win is better the sooner it comes, and any other end the later.
    pub(super) fn merit(self, seat: Seat) -> (u32, i64) {
        let moves = i64::from(self.moves);
        (self.worth(seat), if self.winners.contains(seat) { -moves } else { moves })
    }
}
