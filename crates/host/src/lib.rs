//! The one way to run a match. A [`Host`] is a pure reducer that takes time as input. It keeps the
//! beat, runs the timers, and says whose bot is to think.
//!
//! The window, the terminal and the server each drive one, and differ only in its [`Policy`] and in
//! where a bot thinks. A driver does three things:
//!
//! - It sends what people do, with the time.
//! - It has the bots of the seats in [`Host::thinking`] think, and sends their thoughts.
//! - It sends [`Input::Wake`] at [`Host::next_deadline`].

#![deny(clippy::disallowed_methods, clippy::disallowed_types, clippy::float_arithmetic)]

mod bots;
mod clock;
mod errand;
mod host;
mod input;
mod policy;

pub use clock::Countdown;
pub use errand::Errand;
pub use host::Host;
pub use input::{Input, Refused};
pub use policy::{Pace, Policy};

/// The time since any moment that a host's driver chooses.
pub type Time = std::time::Duration;
