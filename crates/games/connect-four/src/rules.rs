//! The rules.

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};
use turnback_core::{Context, Game, Outcome, Rejection, Seat, Seats, require};

pub(crate) const COLUMNS: usize = 7;
pub(crate) const ROWS: usize = 6;

const WAYS: [(isize, isize, &str); 4] =
    [(1, 0, "across"), (0, 1, "upright"), (1, 1, "on a slant"), (1, -1, "on a slant")];

/// An upright board.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ConnectFour {
    /// Whose discs are in each column, from the bottom up.
    pub columns: [ArrayVec<Seat, ROWS>; COLUMNS],
}

impl Game for ConnectFour {
    const NAME: &str = "connect-four";

    /// There is nothing to choose.
    type Setup = ();
    /// A column, counted from 0.
    type Move = usize;
    /// There are no secrets.
    type View = Self;
    /// Who dropped a disc, and in which column.
    type Event = (Seat, usize);

    fn start((): &(), _: &mut Context<Self>) -> Self {
        Self::default()
    }

    #[inline]
    fn awaited(&self) -> Seats {
        let discs: usize = self.columns.iter().map(ArrayVec::len).sum();
        Seat((discs % 2) as u8).into()
    }

    fn candidates(&self, _: Seat) -> impl Iterator<Item = usize> {
        0..COLUMNS
    }

    #[inline]
    fn check(&self, _: Seat, &column: &usize) -> Result<(), Rejection> {
        let discs = self.columns.get(column).ok_or("there is no such column")?;
        require(!discs.is_full(), "that column is full")
    }

    #[inline]
    fn apply(&mut self, seat: Seat, &column: &usize, cx: &mut Context<Self>) {
        let row = self.columns[column].len();
        self.columns[column].push(seat);
        cx.announce((seat, column));

        if self.is_in_a_four(column, row) {
            cx.end(Outcome::win(seat));
        } else if self.columns.iter().all(ArrayVec::is_full) {
            cx.end(Outcome::DRAW);
        }
    }

    fn facts(&self) -> impl Serialize {
        &self.columns
    }
}

impl ConnectFour {
    /// Whether there is a disc at this place that is one of four or more in a line.
    pub fn is_in_a_four(&self, column: usize, row: usize) -> bool {
        self.way_of_four(column, row).is_some()
    }

    /// How that line lies.
    pub(crate) fn way_of_four(&self, column: usize, row: usize) -> Option<&'static str> {
        let own = self.disc(column, row)?;
        let is_own = |dx, dy| {
            self.disc(column.wrapping_add_signed(dx), row.wrapping_add_signed(dy)) == Some(own)
        };
        let run = |dx, dy| (1..4).take_while(|n| is_own(n * dx, n * dy)).count();
        WAYS.iter().find(|&&(dx, dy, _)| run(dx, dy) + 1 + run(-dx, -dy) >= 4).map(|way| way.2)
    }

    /// There is none off the board.
    fn disc(&self, column: usize, row: usize) -> Option<Seat> {
        self.columns.get(column)?.get(row).copied()
    }
}
