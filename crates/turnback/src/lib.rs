//! Write a game's rules once, as a pure reducer over plain values, and get a window, a terminal,
//! bots, saves, a time-travel debugger, balance reports and online play.
//!
//! ```
//! use turnback::{Action, Context, Game, GameState, Outcome, Rejection, Seat, Seats, reduce, require};
//!
//! /// Take one to three sticks in turn. Whoever takes the last one wins.
//! #[turnback::value]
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
//!         self.turn = seat.next(2);
//!         if self.sticks == 0 {
//!             cx.end(Outcome::win(seat));
//!         }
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
//!
//! A `main` of `Program::new(Kit::<Nim>::new("Nim", "Take the last stick.")).run()` is then the whole
//! program.
//!
//! | Feature | What it adds |
//! |---|---|
//! | None | Rules, bots, the store and the test kit, with no I/O |
//! | `commands` | `Program`, with logs, the terminal, the lab and the match server |
//! | `window`, the default | The desktop app too, on egui |
//!
//! What is documented here is the public API. The `turnback-*` crates behind it may change in any
//! release.

#[cfg(all(feature = "window", not(target_family = "wasm")))]
mod launch;
#[cfg(feature = "commands")]
mod program;
#[cfg(feature = "window")]
pub mod window;

#[cfg(feature = "commands")]
pub use program::Program;
pub use serde;
pub use turnback_ai::{About, Ending, Exported, Kit, Landmark, Narrator};
pub use turnback_core::{
    Action, Audience, Context, Dice, Effect, Game, GameState, Outcome, Output, Problem, Rejection,
    Seat, Seats, Ticks, Timer, Told, Transition, Value, View, Viewer, reduce, require,
};
pub use turnback_macros::value;

/// What is chosen before a match, and the files that it may name.
pub mod setup {
    pub use turnback_core::{Files, OptionKind, OptionSpec, Options, Setup};
}

/// Bots, tree search, standing orders, encodings, and what balance reports count.
pub mod ai {
    pub use turnback_ai::{
        Bot, BotInfo, Census, Decision, Gateway, Guide, Lockstep, Player, Sight, Subject, WIN,
        Weight, directive, encoding,
    };
}

/// Cells, grids and flood fill.
pub mod grid {
    pub use turnback_grid::{Cell, CellSet, Direction, Flood, Grid};
}

/// One state, changed by one action at a time. It serves any app, and not only games.
pub mod store {
    pub use turnback_core::{History, Inbox, Projection, Reducer, Store, Subscription, Travel};
}

/// A match with its history: time travel as a reducer around a game's reducer.
pub mod timeline {
    pub use turnback_core::{
        Answer, Bookmark, Control, Crash, Cursor, Epoch, Feed, Line, LiveEffect, MatchProjection,
        Mode, News, Position, Prompt, SeatProjection, SeatView, Timeline, TimelineAction, Undo,
    };
    pub use turnback_host::Errand;
}

/// Tests of rules on plain values.
pub mod testing {
    pub use turnback_core::Mismatch;
    pub use turnback_core::testing::{Checks, Expected, Flaw, Promise, Trial, assert_sound};
}

/// Reading and writing saved matches.
#[cfg(feature = "commands")]
pub mod log {
    pub use turnback_log::{ReadError, Replayed, transcribe};
    pub use turnback_runtime::Log;
    pub use turnback_storage::Disk;
}

/// A game's own look in a terminal.
#[cfg(feature = "commands")]
pub mod terminal {
    pub use turnback_rules::TextScreen;
}
