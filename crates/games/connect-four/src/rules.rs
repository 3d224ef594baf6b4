//! The rules. A move is a column, counted from 0, and an event says who dropped a disc where.
use turnback_core::{Context, Game, Outcome, Rejection, Seat, Seats, require};
/// An upright board of seven columns, each six discs high.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct ConnectFour {
    /// Whose discs are in each column, from the bottom up.
    pub columns: [arrayvec::ArrayVec<Seat, 6>; 7],
}

impl Game for ConnectFour {
    const NAME: &str = "connect-four";
    type Setup = ();
    type Move = usize;
    type View = Self;
    type Event = (Seat, usize);
    fn start((): &(), _: &mut Context<Self>) -> Self {
        Self::default()
    }
    fn awaited(&self) -> Seats {
        Seat(self.columns.iter().map(|discs| discs.len() as u8).sum::<u8>() % 2).into()
    }
    fn candidates(&self, _: Seat) -> impl Iterator<Item = usize> {
        0..7
    }
    fn check(&self, _: Seat, &column: &usize) -> Result<(), Rejection> {
        let discs = self.columns.get(column).ok_or("there is no such column")?;
        require(!discs.is_full(), "that column is full")
    }
    fn apply(&mut self, seat: Seat, &column: &usize, cx: &mut Context<Self>) {
        self.columns[column].push(seat);
        cx.announce((seat, column));
        if is_in_a_four(self, column, self.columns[column].len() - 1) {
            cx.end(Outcome::win(seat));
        } else if self.columns.iter().all(arrayvec::ArrayVec::is_full) {
            cx.end(Outcome::DRAW);
        }
    }
    fn facts(&self) -> impl serde::Serialize {
        &self.columns
    }
}

/// Whether the disc in this column and row is one of four or more in a line.
pub fn is_in_a_four(ConnectFour { columns }: &ConnectFour, x: usize, y: usize) -> bool {
    let column = |dx| columns.get(x.wrapping_add_signed(dx)).map_or(&[][..], |discs| discs);
    let disc = |dx, dy| *column(dx).get(y.wrapping_add_signed(dy)).unwrap_or(&Seat(u8::MAX));
    let own = |dx, dy| u8::from(disc(dx, dy) == columns[x][y]);
    let run = |dx, dy| own(dx, dy) * (1 + own(2 * dx, 2 * dy) * (1 + own(3 * dx, 3 * dy)));
    [(1, 0), (0, 1), (1, 1), (1, -1)].iter().any(|&(dx, dy)| run(dx, dy) + run(-dx, -dy) >= 3)
}
