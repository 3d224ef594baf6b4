//! The part of a match that lives in time: the effects runner, the clock, AI actors and saving.
//!
//! Each is a tokio task that holds a projection. A [`Session`] starts and stops them together.

mod actor;
mod clock;
mod effects;
mod plan;
mod saver;
mod session;

pub use clock::uptime;
pub use effects::{next_effect, run_match_effects};
pub use plan::{Plan, Ready, random_seed};
pub use saver::SaveStatus;
pub use session::{Hooks, Session};
