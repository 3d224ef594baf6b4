//! Games as pure reducers.
//!
//! An author implements [`Game`]. This crate turns that into [`reduce`], a pure function from a
//! [`GameState`] and an [`Action`] to the next state, and wraps that in a [`Timeline`], which adds
//! history. A [`Store`] holds any such [`Reducer`], and whatever plays holds a [`Projection`] of
//! it.
//!
//! Nothing here does I/O, reads a clock or starts a thread.
//!
//! ```
//! use serde::{Deserialize, Serialize};
//! use turnback_core::*;
//!
//! /// Take one to three sticks in turn. Whoever takes the last one wins.
//! #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
//! struct Nim {
//!     sticks: u8,
//!     turn: Seat,
//! }
//!
//! impl Game for Nim {
//!     const NAME: &str = "nim";
//!     type Setup = ();
//!     type Move = u8;
//!     type View = Self;
//!     type Event = ();
//!
//!     fn start((): &(), _: &mut Context<Self>) -> Self {
//!         Self { sticks: 3, turn: Seat(0) }
//!     }
//!     fn awaited(&self) -> Seats {
//!         self.turn.into()
//!     }
//!     fn candidates(&self, _: Seat) -> impl Iterator<Item = u8> {
//!         1..=3
//!     }
//!     fn check(&self, _: Seat, take: &u8) -> Result<(), Rejection> {
//!         require((1..=self.sticks.min(3)).contains(take), "you cannot take that many")
//!     }
//!     fn apply(&mut self, seat: Seat, take: &u8, cx: &mut Context<Self>) {
//!         self.sticks -= take;
//!         self.turn = Seat(1 - seat.0);
//!         if self.sticks == 0 {
//!             cx.end(Outcome::win(seat));
//!         }
//!     }
//!     fn facts(&self) -> impl Serialize {
//!         self.sticks
//!     }
//! }
//!
//! let before = GameState::<Nim>::start(&(), 7).state;
//! let after = reduce(&before, &Action::Play(Seat(0), 3))?.state;
//! assert_eq!(after.outcome(), Some(Outcome::win(Seat(0))));
//! assert_eq!(before.world().sticks, 3);
//! assert!(reduce(&before, &Action::Play(Seat(0), 4)).is_err());
//! # Ok::<(), Rejection>(())
//! ```

mod action;
mod channel;
pub mod content;
mod context;
mod dice;
mod diff;
mod game;
mod options;
mod panic;
mod problem;
mod projection;
mod scenario;
mod seat;
mod state;
mod store;
pub mod testing;
mod time;
mod timeline;

#[cfg(test)]
mod auction;

pub use action::{Action, Rejection, require};
pub use channel::Inbox;
pub use context::{Audience, Context, Effect, Output, Told};
pub use dice::Dice;
pub use diff::{Change, changes};
pub use game::{Game, Outcome, Setup, Value, View};
pub use options::{Files, OptionKind, OptionSpec, Options};
pub use panic::catch_panic;
pub use problem::{Problem, choose, folded, printable};
pub use projection::Projection;
pub use scenario::{Mismatch, scenario_header};
pub use seat::{Seat, Seats, Viewer};
pub use state::{GameState, Transition, reduce};
pub use store::{Reducer, Store, Subscription};
pub use time::{Ticks, Timer};
pub use timeline::{
    Answer, Bookmark, Control, Crash, Cursor, Epoch, Errand, Feed, Line, LiveEffect,
    MatchProjection, Mode, News, Position, Prompt, SeatProjection, SeatView, Timeline,
    TimelineAction, Undo,
};
