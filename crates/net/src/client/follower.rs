//! Turns a [`Remote`] back into a seat's projection, which a screen cannot tell from a local one.

use std::sync::Arc;
use std::time::Instant;

use parking_lot::Mutex;
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;
use turnback_core::{Answer, Feed, Game, Problem, Projection, Prompt, SeatProjection, SeatView};

use super::prediction::Predictor;
use super::remote::Happening;
use crate::protocol::Update;
use crate::{Remote, RemoteAction};

/// Each update is read once, however often it is looked at.
struct Follower<G: Game> {
    update: Arc<Update>,
    seen: SeatView<G>,
    /// Which of the remote's beginnings the feed is of, and how many events it has.
    fed: (usize, usize),
    predictor: Predictor,
}

fn read<T: DeserializeOwned>(json: &RawValue) -> serde_json::Result<T> {
    serde_json::from_str(json.get())
}

/// The projection of the client's seat, or of a spectator, once a round has begun.
pub fn follow<G: Game>(
    remote: &Projection<Remote, RemoteAction>,
) -> Result<SeatProjection<G>, Problem> {
    let now = remote.get();
    let unlike = || {
        Problem::new(
            format_args!("the server's {} is not this program's", G::NAME),
            "Use the same Turnback as the server.",
        )
    };
    let (update, _) = now
        .latest
        .filter(|_| now.lobby.is_some_and(|it| (&*it.game, it.revision) == (G::NAME, G::REVISION)))
        .ok_or_else(unlike)?;
    let seen = seen(&update, Feed::numbered(0)).map_err(|_| unlike())?;
    let follower = Arc::new(Mutex::new(Follower::<G> {
        update,
        seen,
        fed: (0, 0),
        predictor: Predictor::default(),
    }));
    let stamping = follower.clone();
    Ok(remote.project(
        move |remote| follower.lock().look(remote),
        move |Answer { prompt, play }: Answer<G>| {
            let (at, play) =
                (stamping.lock().predictor.tick(), serde_json::to_value(play).unwrap_or_default());
            RemoteAction(Happening::Play { prompt: prompt.number(), at, play })
        },
    ))
}

fn seen<G: Game>(update: &Update, feed: Feed<G>) -> serde_json::Result<SeatView<G>> {
    let mut seen = SeatView::new(update.position.clone(), read(&update.view)?, feed);
    (seen.prompt, seen.offered) = (update.prompt.map(Prompt::numbered), read(&update.offered)?);
    Ok(seen)
}

impl<G: Game> Follower<G> {
    fn look(&mut self, remote: &Remote) -> SeatView<G> {
        let Some((latest, came_at)) = &remote.latest else { return self.seen.clone() };
        if !Arc::ptr_eq(latest, &self.update) {
            self.update = latest.clone();
            // One that cannot be read leaves the last in view.
            if let Ok(next) = seen(latest, self.seen.feed.clone()) {
                self.seen = next;
            }
        }
        if self.fed.0 != remote.beginnings {
            (self.seen.feed, self.fed) =
                (Feed::numbered(remote.beginnings), (remote.beginnings, 0));
        }
        while let Some(event) = remote.events.get(self.fed.1) {
            if let Ok(event) = read(event) {
                self.seen.feed.push(event);
            }
            self.fed.1 += 1;
        }
        let mut seen = self.seen.clone();
        if G::TICKS_PER_SECOND.is_some() {
            self.predictor.run_ahead(&mut seen, remote, *came_at, Instant::now());
        } else if !remote.pending.is_empty() {
            (seen.prompt, seen.offered) = (None, Vec::new());
        }
        seen
    }
}
