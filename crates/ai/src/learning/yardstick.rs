//! What a game tells the learner of its worlds.

use std::collections::BTreeMap;

use turnback_core::{Game, GameState, Seat};

/// Features by their places, each with an amount. One may be listed several times.
pub type Features = Vec<(u32, i32)>;

/// Measures worlds that have been imagined, and so may look at all of one.
pub trait Yardstick<G: Game>: Send + Sync {
    /// What each feature is called in a file. No two are the same.
    fn names(&self) -> Vec<String>;

    /// A number that changes with the rules or the content, so that stale weights can be told.
    fn edition(&self) -> u32;

    /// What its features are like.
    fn manner(&self) -> Manner;

    /// Adds what one seat has.
    fn measure(&self, state: &GameState<G>, seat: Seat, features: &mut Features);

    /// How long the match has gone on, in any unit. If that is always 0, there are no late weights.
    fn age(&self, _world: &G) -> u32 {
        0
    }

    /// How many turns have begun, or 0 if the game has none.
    fn turns(&self, _world: &G) -> u32 {
        0
    }

    /// Whether a seat can judge the world as it is, with nothing left half done.
    fn is_settled(&self, _world: &G, _seat: Seat) -> bool {
        true
    }

    /// The move that does nothing, where it is allowed.
    fn pass(&self) -> Option<G::Move> {
        None
    }
}

/// What a yardstick's features are like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Manner {
    /// Amounts of what a seat has. It is judged by its lead over the others.
    Counts,
    /// Amounts of what everyone has, as they bear on one seat. That is judged by them alone, and a
    /// win that it shares is a whole one.
    Teams,
    /// As with counts, but there are very many, and each comes up seldom.
    Patterns,
}

impl Manner {
    /// How many others a seat is measured against.
    pub fn rivals(self, seats: u8) -> u8 {
        if self == Self::Teams { 1 } else { seats.max(2) - 1 }
    }

    /// Among how many a win is split.
    pub fn sharers(self, winners: usize) -> usize {
        if self == Self::Teams { 1 } else { winners }
    }
}

/// Features by their names, as they are first asked for.
#[derive(Clone, Debug, Default)]
pub struct Names(BTreeMap<String, u32>);

impl Names {
    /// That of the feature with a name.
    pub fn place(&mut self, name: String) -> u32 {
        let next = self.0.len() as u32;
        *self.0.entry(name).or_insert(next)
    }

    /// All of them, by their places.
    pub fn list(&self) -> Vec<String> {
        let mut names: Vec<_> = self.0.iter().collect();
        names.sort_unstable_by_key(|&(_, place)| place);
        names.into_iter().map(|(name, _)| name.clone()).collect()
    }
}
