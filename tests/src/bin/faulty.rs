//! The command line over the tests' games, and one that nobody is quick enough for.

use serde::{Deserialize, Serialize};
use turnback_ai::{About, Kit};
use turnback_cli::{CommandLine, TextScreen};
use turnback_core::{Context, Game, Outcome, Rejection, Seat, Seats};
use turnback_rules::{Games, erase};
use turnback_tests::{Race, kit, kuhn, sprint};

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
        self.0 = self.0.next(2);
        cx.set_timer(0, SNAP_MILLIS);
    }
}

/// Has no words of its own. Its moves are no JSON as they are worded, and not all are legal.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Sweets {
    turn: Seat,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Share {
    GiveTo(Seat),
}

impl Game for Sweets {
    const NAME: &str = "sweets";
    type Setup = ();
    type Move = Share;
    type View = Self;
    type Event = Share;

    fn start((): &(), _: &mut Context<Self>) -> Self {
        Self { turn: Seat(0) }
    }

    fn awaited(&self) -> Seats {
        self.turn.into()
    }

    fn candidates(&self, _: Seat) -> impl Iterator<Item = Share> {
        Seats::all(2).iter().map(Share::GiveTo)
    }

    fn check(&self, seat: Seat, &Share::GiveTo(other): &Share) -> Result<(), Rejection> {
        turnback_core::require(other != seat, "that would be greedy")
    }

    fn apply(&mut self, seat: Seat, share: &Share, cx: &mut Context<Self>) {
        self.turn = seat.next(2);
        cx.announce(share.clone());
    }
}

fn main() -> std::process::ExitCode {
    let games = [
        erase(kit()),
        erase(Kit::<Snap>::new("Snap", "Be quick.")),
        erase(Kit::<Sweets>::new("Sweets", "Take some.")),
        erase(kuhn::kit()),
        erase(sprint::kit::<false>()),
        erase(sprint::kit::<true>()),
    ];
    CommandLine::new(Games::new(&games, turnback_runtime::MEANS), "7.7").with_screen(Total).run()
}
