//! Where a game's types are erased, so that one server can hold them all.

use std::sync::Arc;

use futures_util::future::BoxFuture;
use tokio::sync::mpsc::Receiver;
use turnback_ai::Kit;
use turnback_core::{Game, Problem};

use super::database::Stored;
use super::registry::Registry;
use super::room::{Message, Room};
use crate::protocol::Creation;

/// A game that a server offers.
#[derive(Clone)]
pub struct Hosted {
    pub(super) name: &'static str,
    pub(super) open: Arc<Opener>,
}

/// It runs the game's own code, and may take long.
type Opener =
    dyn Fn(Arc<Registry>, String, Origin) -> Result<Box<dyn AnyRoom>, Problem> + Send + Sync;

pub(super) enum Origin {
    New(Box<Creation>),
    Stored(Stored),
}

/// A [`Room`] of any game.
pub(super) trait AnyRoom: Send {
    fn run(self: Box<Self>, inbox: &mut Receiver<Message>) -> BoxFuture<'_, Result<(), Problem>>;
}

impl Hosted {
    /// Offers a game with its bots.
    pub fn new<G: Game>(kit: Kit<G>) -> Self {
        let kit = Arc::new(kit);
        let open = move |registry, code, origin| {
            Ok(Box::new(Room::open(registry, kit.clone(), code, origin)?) as _)
        };
        Self { name: G::NAME, open: Arc::new(open) }
    }
}

impl<G: Game> AnyRoom for Room<G> {
    fn run(self: Box<Self>, inbox: &mut Receiver<Message>) -> BoxFuture<'_, Result<(), Problem>> {
        Box::pin(Room::run(self, inbox))
    }
}
