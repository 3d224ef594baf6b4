//! Games as pure reducers.
//!
//! An author implements [`Game`]. This crate turns that into [`reduce`], a pure function from a
//! [`GameState`] and an [`Action`] to the next state, and wraps that in a [`Timeline`], which adds
//! history. A [`Store`] holds any such [`Reducer`], and whatever plays holds a [`Projection`] of
//! it.
//!
//! Nothing here does I/O, reads a clock or starts a thread.
//!
//! Authors use it through the crate `turnback`.

#![deny(clippy::disallowed_methods, clippy::disallowed_types, clippy::float_arithmetic)]

mod action;
mod channel;
mod context;
mod dice;
mod diff;
mod files;
mod game;
mod history;
mod options;
mod panic;
mod problem;
mod projection;
mod rejection;
mod scenario;
mod seat;
mod spelling;
mod state;
mod store;
pub mod testing;
mod time;
mod timeline;
pub mod words;

#[cfg(test)]
mod auction;

pub use action::Action;
pub use channel::{Inbox, Subscription};
pub use context::{Audience, Context, Effect, Output, Told};
pub use dice::Dice;
pub use diff::{Change, changes, changes_by_place, is_within, value_at};
pub use files::{Asked, Files, TextFile, names_in};
pub use game::{Game, Outcome, Setup, Value, View};
pub use history::{History, Travel};
pub use options::{OptionKind, OptionSpec, Options};
pub use panic::catch_panic;
pub use problem::{Problem, choose};
pub use projection::Projection;
pub use rejection::{Rejection, require};
pub use scenario::{Mismatch, scenario_header, scenario_lines};
pub use seat::{Seat, Seats, Viewer};
pub use spelling::{composed, folded, printable, shortened};
pub use state::{GameState, Standing, Transition, reduce};
pub use store::{Reducer, Store};
pub use time::{Ticks, Timer};
pub use timeline::{
    Answer, Bookmark, Control, Crash, Cursor, Epoch, Feed, Line, LiveEffect, MatchProjection, Mode,
    News, Position, Prompt, STEPS_PER_KEYFRAME, SeatProjection, SeatView, Terms, Timeline,
    TimelineAction, Undo,
};
