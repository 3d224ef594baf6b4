//! Guides the search: nobody in an imagined game misses a win, or lets one happen at once.

use turnback_ai::{Decision, Guide, WIN};
use turnback_core::{Dice, GameState, Seat};

use crate::ConnectFour;
use crate::rules::{COLUMNS, ROWS};

/// Cells as bits, column after column from the bottom up. A spare bit above each column keeps a line
/// from running into the next.
type Cells = u64;
const HEIGHT: usize = ROWS + 1;
const MIDDLE_FIRST: [usize; COLUMNS] = [3, 2, 4, 1, 5, 0, 6];

pub(crate) struct Spotter;

/// The cells in which one more disc would make four of these.
fn fourths(discs: Cells) -> Cells {
    let along = |step: usize| {
        let [before, after] =
            [[1, 2, 3].map(|n| discs << (n * step)), [1, 2, 3].map(|n| discs >> (n * step))];
        before[0] & before[1] & (before[2] | after[0])
            | after[0] & after[1] & (after[2] | before[0])
    };
    along(1) | along(HEIGHT - 1) | along(HEIGHT) | along(HEIGHT + 1)
}

/// Where a seat may drop a disc: to win, or else to block, or else not right under the rival's win.
fn sensible(world: &ConnectFour, seat: Seat) -> Cells {
    let mut own = 0;
    let mut taken = 0;
    let mut open = 0;
    let mut board = 0;
    for (column, discs) in world.columns.iter().enumerate() {
        let bottom: Cells = 1 << (column * HEIGHT);
        own |= discs.iter().rev().fold(0, |bits, &it| bits << 1 | Cells::from(it == seat)) * bottom;
        taken |= (bottom << discs.len()) - bottom;
        open |= bottom << discs.len();
        board |= (bottom << ROWS) - bottom;
    }
    open &= board;
    let dangers = fourths(taken & !own) & board;
    let wishes = [fourths(own), dangers, !(dangers >> 1)];
    wishes.into_iter().map(|cells| cells & open).find(|&cells| cells != 0).unwrap_or(open)
}

fn has_column(cells: Cells, column: usize) -> bool {
    (cells >> (column * HEIGHT)).trailing_zeros() < HEIGHT as u32
}

impl Guide<ConnectFour> for Spotter {
    const CURIOSITY: u32 = WIN / 2;

    /// At the root it keeps even a blunder, so that the search can say what is wrong with it.
    fn choices(
        &mut self,
        state: &GameState<ConnectFour>,
        seat: Seat,
        choices: &mut Vec<Decision<ConnectFour>>,
    ) {
        let world = state.world();
        let cells = if state.step() == 0 { Cells::MAX } else { sensible(world, seat) };
        let is_worth_trying =
            |&column: &usize| has_column(cells, column) && !world.columns[column].is_full();
        choices.extend(MIDDLE_FIRST.into_iter().filter(is_worth_trying).map(Decision::play));
    }

    fn play(
        &mut self,
        state: &GameState<ConnectFour>,
        seat: Seat,
        dice: &mut Dice,
    ) -> Decision<ConnectFour> {
        let mut cells = sensible(state.world(), seat);
        for _ in 0..dice.below(cells.count_ones()) {
            cells &= cells - 1;
        }
        Decision::play(cells.trailing_zeros() as usize / HEIGHT)
    }
}
