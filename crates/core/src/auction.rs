//! A game for this crate's tests, with secrets, dice, simultaneous moves, a timer and bugs.

use std::sync::atomic::{AtomicBool, Ordering};

use serde::{Deserialize, Serialize};

use crate::{
    Action, Context, Game, GameState, Outcome, Rejection, Seat, Seats, View, Viewer, require,
};

pub const LOTS: u32 = 200;
/// The rules panic on this bid.
pub const UNLUCKY: u32 = 13;
/// The rules are not pure about this bid: they allow it once in the life of the process.
pub const FLUKE: u32 = 77;
/// The rules panic after this bid, when they are asked whether a step is due.
pub const VEXING: u32 = 66;
static HAS_FLUKED: AtomicBool = AtomicBool::new(false);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Auction {
    pub bids: [Option<u32>; 2],
    pub lots_sold: u32,
    pub takings: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Known {
    pub known_bids: Vec<u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Event {
    Bid(u32),
    Sold,
}

pub fn start() -> GameState<Auction> {
    GameState::start(&(), 1).state
}

pub fn bid(seat: u8, amount: u32) -> Action<Auction> {
    Action::Play(Seat(seat), amount)
}

impl Auction {
    fn sell(&mut self, cx: &mut Context<Self>) {
        self.takings += self.bids.iter().flatten().sum::<u32>() + cx.dice().below(100);
        self.bids = [None; 2];
        self.lots_sold += 1;
        cx.announce(Event::Sold);
        if self.lots_sold == LOTS { cx.end(Outcome::DRAW) } else { cx.set_timer(0, 1000) }
    }
}

impl Game for Auction {
    const NAME: &str = "auction";
    type Setup = ();
    type Move = u32;
    type View = Known;
    type Event = Event;

    fn start((): &(), cx: &mut Context<Self>) -> Self {
        cx.set_timer(0, 1000);
        Self::default()
    }

    fn awaited(&self) -> Seats {
        [Seat(0), Seat(1)].into_iter().filter(|seat| self.bids[seat.index()].is_none()).collect()
    }

    fn candidates(&self, _: Seat) -> impl Iterator<Item = u32> {
        0..10
    }

    fn check(&self, _: Seat, &amount: &u32) -> Result<(), Rejection> {
        let is_fluke = amount == FLUKE && !HAS_FLUKED.swap(true, Ordering::Relaxed);
        require(
            amount <= 5 || [UNLUCKY, VEXING].contains(&amount) || is_fluke,
            "you cannot afford that",
        )
    }

    fn apply(&mut self, seat: Seat, &amount: &u32, cx: &mut Context<Self>) {
        self.bids[seat.index()] = Some(amount);
        assert!(amount != UNLUCKY, "an unlucky bid");
        cx.confide(seat, Event::Bid(amount));
        if self.awaited().is_empty() {
            self.sell(cx);
        }
    }

    fn is_due(&self) -> bool {
        assert!(!self.bids.contains(&Some(VEXING)), "a vexing bid");
        false
    }

    fn timeout(&mut self, _: u32, cx: &mut Context<Self>) {
        self.sell(cx);
    }

    fn facts(&self) -> impl Serialize {
        (self.bids, self.takings)
    }
}

impl View<Auction> for Known {
    fn of(world: &Auction, viewer: Viewer) -> Self {
        let known_bids = match viewer {
            Viewer::Seat(seat) => world.bids[seat.index()].into_iter().collect(),
            Viewer::Spectator => Vec::new(),
            Viewer::AllSeeing => world.bids.into_iter().flatten().collect(),
        };
        Self { known_bids }
    }
}
