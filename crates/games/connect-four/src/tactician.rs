//! A bot that takes a win, blocks a loss and sees a simple trap coming.

use turnback_ai::{Bot, Decision, Sight, Weight};
use turnback_core::{Action, Dice, GameState, Seat, reduce};

use crate::ConnectFour;

const MOVES_AHEAD: i32 = 4;

pub(crate) struct Tactician {
    pub(crate) dice: Dice,
}

impl Bot<ConnectFour> for Tactician {
    fn think(&mut self, sight: &Sight<ConnectFour>) -> Decision<ConnectFour> {
        Decision::best(self.weigh(sight))
    }

    /// A forced win or loss counts in hundreds, and a liking for the middle in ones.
    fn weigh(&mut self, sight: &Sight<ConnectFour>) -> Vec<Weight<ConnectFour>> {
        let imagined = GameState::new(sight.view().into_owned(), self.dice.clone());
        let score = |column: usize| {
            let liking = self.dice.below(4) as i32 - column.abs_diff(3) as i32;
            Weight::new(column, 100 * worth(&imagined, sight.seat(), column, MOVES_AHEAD) + liking)
        };
        sight.offered().map(score).collect()
    }
}

/// Positive if the move forces a win, and more so the sooner; negative if it allows a loss.
fn worth(state: &GameState<ConnectFour>, seat: Seat, column: usize, moves_ahead: i32) -> i32 {
    let after = reduce(state, &Action::Play(seat, column)).expect("offered moves are legal").state;
    if after.outcome().is_some_and(|outcome| outcome.winners.contains(seat)) {
        return moves_ahead;
    }
    if moves_ahead == 1 {
        return 0;
    }
    let rival = seat.next(2);
    let replies = after.offered(rival).map(|reply| worth(&after, rival, reply, moves_ahead - 1));
    -replies.max().unwrap_or(0)
}
