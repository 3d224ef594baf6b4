//! Bots for a turn-based game that nobody has written one for. They judge a world by weights on its
//! features, in whole numbers, so that they play the same on any machine. The lab fits the weights.

mod foresight;
mod greedy;
mod judge;
mod mentor;
mod rut;
mod sparring;
mod weights;

pub(crate) use greedy::{Care, Greedy};
pub use judge::{Encoding, Features, Judge, Table, UNIT};
pub(crate) use mentor::Mentor;
pub(crate) use sparring::Ring;
pub use sparring::{Bout, Moment, Sparring};
pub use weights::Weights;

use std::sync::Arc;

use turnback_core::Game;

/// What a game gives for its bots to be trained.
#[derive(Clone, Debug)]
pub struct Learner<G: Game> {
    /// Where the weights are kept, within a game's folder.
    pub file: &'static str,
    /// A setup's encoding, with the weights that it has.
    pub judge: fn(&G::Setup) -> Arc<Judge<G>>,
    /// Whether those were learned, and are not only a first guess.
    pub is_trained: fn(&G::Setup) -> bool,
    /// A number that changes with the rules or the content, so that stale weights can be told.
    pub edition: fn(&G::Setup) -> u32,
    /// The setups to practise on, such as each pairing of decks. They share one encoding.
    pub exercises: fn(&G::Setup) -> Vec<G::Setup>,
}
