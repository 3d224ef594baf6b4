//! The command line over the faulty game, and one that nobody is quick enough for.

use serde::{Deserialize, Serialize};
use turnback_ai::{About, Kit};
use turnback_cli::{Entry, TextScreen};
use turnback_core::{Context, Game, Outcome, Rejection, Seat, Seats};
use turnback_tests::{Race, kit};

struct Total;

impl TextScreen<Race> for Total {
    fn show(&self, view: &Race, _: &About) -> String {
        view.total.to_string()
    }
}

/// The first to move wins, and the turn passes every few milliseconds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Snap(Seat);

const SNAP_MILLIS: u32 = 5;

impl Game for Snap {
    const NAME: &str = "snap";
    type Setup = ();
    type Move = bool;
    type View = Self;
    type Event = ();

    fn start((): &(), cx: &mut Context<Self>) -> Self {
        cx.set_timer(0, SNAP_MILLIS);
        Self(Seat(0))
    }

    fn awaited(&self) -> Seats {
        self.0.into()
    }

    fn candidates(&self, _: Seat) -> impl Iterator<Item = bool> {
        std::iter::once(true)
    }

    fn check(&self, _: Seat, _: &bool) -> Result<(), Rejection> {
        Ok(())
    }

    fn apply(&mut self, seat: Seat, _: &bool, cx: &mut Context<Self>) {
        cx.end(Outcome::win(seat));
    }

    fn timeout(&mut self, _: u32, cx: &mut Context<Self>) {
        self.0 = Seat(1 - self.0.0);
        cx.set_timer(0, SNAP_MILLIS);
    }
}

fn main() -> std::process::ExitCode {
    let snap = Entry::plain(Kit::<Snap>::new("Snap", "Be quick."));
    turnback_cli::main(&[Entry::new(kit(), Total), snap])
}
