//! What a game wants counted in a balance report, beyond its seats and bots.

use serde::{Deserialize, Serialize};
use turnback_core::{Game, Seat, Told};

/// Watches matches, and ties [`Subject`]s to the seats that have or use them.
pub trait Census<G: Game>: Send {
    /// All that it may note.
    fn subjects(&self) -> Vec<Subject>;

    /// A new match begins in this world.
    fn begin(&mut self, world: &G, note: &mut dyn FnMut(usize, Seat));

    /// A step has led to this world, with these events. `note` takes a subject's place in the list.
    fn observe(
        &mut self,
        _world: &G,
        _events: &[Told<G::Event>],
        _note: &mut dyn FnMut(usize, Seat),
    ) {
    }
}

/// Something that a seat can have or use, such as a role or a card.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Subject {
    /// What sort of thing it is, such as `role`.
    pub group: String,
    /// Which one.
    pub name: String,
    /// Whether a report gives the win rate of those who had it, or only says if nobody ever did.
    pub is_rated: bool,
}

impl Subject {
    /// One whose holders' win rate is of interest.
    pub fn rated(group: &str, name: impl Into<String>) -> Self {
        Self { group: group.to_owned(), name: name.into(), is_rated: true }
    }

    /// One that is only of interest if it never comes up.
    pub fn expected(group: &str, name: impl Into<String>) -> Self {
        Self { is_rated: false, ..Self::rated(group, name) }
    }
}
