//! Values that only their own game can look into.

use std::any::Any;
use std::sync::Arc;

use turnback_core::{Action, Game, Rejection};

/// A move of some game.
#[derive(Clone, Debug)]
pub struct AnyMove(Arc<dyn Any + Send + Sync>);

/// An action of some game.
#[derive(Clone, Debug)]
pub struct AnyAction(Arc<dyn Any + Send + Sync>);

impl AnyMove {
    /// Wraps a game's move.
    pub fn new<G: Game>(play: G::Move) -> Self {
        Self(Arc::new(play))
    }

    /// The move as its own game knows it. One of another game was meant for a match that has since
    /// been replaced.
    pub fn typed<G: Game>(&self) -> Result<&G::Move, Rejection> {
        self.0.downcast_ref().ok_or(Rejection::Stale)
    }
}

impl AnyAction {
    /// Wraps a game's action.
    pub fn new<G: Game>(action: Action<G>) -> Self {
        Self(Arc::new(action))
    }

    pub(crate) fn typed<G: Game>(&self) -> Result<&Action<G>, Rejection> {
        self.0.downcast_ref().ok_or(Rejection::Stale)
    }
}
