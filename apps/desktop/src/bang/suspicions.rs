//! The roles that each person at this computer has guessed for the others. They are no part of the
//! match, so nobody else learns of them, and turning back leaves them be.

use turnback_bang::{BangView, KindId};
use turnback_core::Seat;

#[derive(Default)]
pub struct Suspicions(Vec<Guess>);

#[derive(Clone, Copy)]
struct Guess {
    by: Option<Seat>,
    of: Seat,
    role: KindId,
}

impl Suspicions {
    /// What the viewer has guessed for a seat.
    pub fn of(&self, view: &BangView, seat: Seat) -> Option<KindId> {
        self.0.iter().find(|it| (it.by, it.of) == (view.viewer, seat)).map(|guess| guess.role)
    }

    /// Goes on to the next role that is still hidden, and after the last to none.
    pub fn guess_again(&mut self, view: &BangView, seat: Seat) {
        let old = self.of(view, seat);
        let next = view.unknown_roles().into_iter().filter(|&role| Some(role) > old).min();
        self.0.retain(|it| (it.by, it.of) != (view.viewer, seat));
        self.0.extend(next.map(|role| Guess { by: view.viewer, of: seat, role }));
    }
}
