//! Where a session's bots think: each on a thread of its own, so however long it takes it holds up
//! no task. `minds/browser.rs` has the same for a page.

use tokio::task::JoinSet;
use turnback_core::{Seat, Viewer};
use turnback_rules::{AnyMatch, AnyPilot, Thought};

use crate::Ready;

pub(crate) struct Minds {
    /// A pilot is away while it thinks.
    pilots: Vec<Option<AnyPilot>>,
    thinking: JoinSet<(Thought, AnyPilot)>,
}

impl Minds {
    pub(crate) fn new(ready: &Ready) -> Self {
        Self { pilots: ready.pilots().into_iter().map(Some).collect(), thinking: JoinSet::new() }
    }

    /// Has a seat's bot think about the match, unless it is doing so.
    pub(crate) fn ask(&mut self, seat: Seat, game: &AnyMatch) {
        if let Some(mut pilot) = self.pilots[seat.index()].take() {
            let seen = game.seen_by(Viewer::Seat(seat));
            self.thinking.spawn_blocking(move || (pilot.think(seen), pilot));
        }
    }

    /// There is none if no bot is thinking. Nothing is lost if it is cancelled.
    pub(crate) async fn next_thought(&mut self) -> Option<Thought> {
        let (thought, pilot) = self.thinking.join_next().await?.ok()?;
        self.pilots[thought.seat.index()] = Some(pilot);
        Some(thought)
    }
}
