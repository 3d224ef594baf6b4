//! Bots: synchronous functions from what a seat knows to what it does.
//!
//! A game lists its [`Bot`]s in a [`Kit`]. [`Lockstep`] runs them on a bare state, for tests and
//! bulk play, and a [`Pilot`] runs the same bots from a seat's view. Both go by one [`Schedule`].

#![deny(clippy::disallowed_methods, clippy::disallowed_types, clippy::float_arithmetic)]

mod about;
mod bot;
mod census;
pub mod coach;
pub mod directive;
pub mod encoding;
mod episode;
mod kit;
pub mod learning;
mod lockstep;
mod mcts;
mod means;
mod narrator;
mod pilot;
mod player;
mod random;
mod schedule;

pub use about::{About, Billing, BotInfo, Dial, Folders};
pub use bot::{Bot, Decision, Sight, Weight};
pub use census::{Census, Subject};
pub use episode::{Course, Episode, Mishap};
pub use kit::Kit;
pub use lockstep::Lockstep;
pub use mcts::{Guide, WIN};
pub use means::{HAS_LEARNERS, Launcher, Means};
pub use narrator::{Ending, Exported, Landmark, Narrator};
pub use pilot::Pilot;
pub use player::{Gateway, HUMAN, Player};
pub use schedule::{Lapse, Schedule};
