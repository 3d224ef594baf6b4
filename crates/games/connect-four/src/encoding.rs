//! The board for programs that learn, as `PettingZoo` has it.

use turnback_ai::encoding::{Encoding, Field, Layout, Menu, Observation};
use turnback_ai::{Decision, Sight};

use crate::ConnectFour;
use crate::rules::{COLUMNS, ROWS};

/// Rows from the top, with the viewer's discs in one plane and the rival's in the other.
#[derive(Clone)]
pub(crate) struct Discs;

impl Encoding<ConnectFour> for Discs {
    fn layout(&self) -> Layout {
        let mut layout = Layout::new(1, [Field::board("board", [ROWS, COLUMNS, 2]).mirrored()]);
        layout.add_actions((1..=COLUMNS).map(|column| format!("column {column}")));
        layout
    }

    fn observe(&self, sight: &Sight<ConnectFour>, observation: Observation) {
        let [mut board] = observation.fields();
        for (column, discs) in sight.view().columns.iter().enumerate() {
            for (height, &seat) in discs.iter().enumerate() {
                board.add([ROWS - 1 - height, column, usize::from(seat != sight.seat())], 1);
            }
        }
    }

    fn offer(&self, sight: &Sight<ConnectFour>, menu: &mut Menu<ConnectFour>) {
        sight.offered().for_each(|column| menu.end(column, Decision::play(column)));
    }

    fn attempt(&self, _: &Sight<ConnectFour>, actions: &[usize]) -> Option<usize> {
        actions.first().copied()
    }
}
