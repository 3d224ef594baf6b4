//! An AI actor: a bot that watches a seat's projection and dispatches its moves.

use std::sync::Arc;
use std::time::Duration;

use tokio::task::spawn_blocking;
use tokio::time::{Instant, sleep_until};
use turnback_ai::Pilot;
use turnback_core::{Game, Seat, SeatProjection, catch_panic};

/// See [`Hooks::pace`](crate::Hooks::pace).
pub(crate) type Pace = Arc<dyn Fn(Seat, usize) -> Option<Duration> + Send + Sync>;

/// Plays until the task is dropped, telling `fail` whenever the bot cannot go on.
pub(crate) async fn play<G: Game>(
    seat: SeatProjection<G>,
    mut pilot: Pilot<G>,
    pace: Pace,
    fail: impl Fn(String),
) {
    let mut changes = seat.subscribe();
    loop {
        let seen = catch_panic(|| seat.get())
            .map_err(|message| fail(format!("the view panicked: {message}")));
        let due = seen.ok().filter(|seen| pilot.is_due(seen));
        let Some((least, seen)) =
            due.and_then(|seen| Some((pace(pilot.seat(), seen.position.step)?, seen)))
        else {
            changes.recv().await;
            continue;
        };
        let asked = Instant::now();
        // Thinking has a thread of its own, so however long it takes it holds up no other task.
        let Ok(thought) = spawn_blocking(move || (pilot.think(&seen), pilot)).await else { return };
        pilot = thought.1;
        if G::TICKS_PER_SECOND.is_none() {
            sleep_until(asked + least).await;
        }
        if let Err(failure) = thought.0.and_then(|answer| pilot.submit(&seat, answer)) {
            fail(failure);
        }
    }
}
