//! The tasks that keep one match going, started and stopped together.

use tokio::task::{JoinHandle, JoinSet};
use tokio_util::sync::{CancellationToken, DropGuard};
use tokio_util::task::AbortOnDropHandle;
use turnback_core::{Control, Projection, Viewer};
use turnback_host::{Host, Input};
use turnback_rules::{AnyPilot, Thought};

use crate::{LogWriter, SaveStatus, Stopwatch, saver};

/// A [`Host`] in some store, which puts the time on each input.
pub type HostProjection = Projection<Host, Input>;

/// A match's clock, bots and saving. Dropping it stops them too, but does not wait for the last save.
pub struct Session {
    host: HostProjection,
    driver: AbortOnDropHandle<()>,
    saver: JoinHandle<()>,
    stop_saver: DropGuard,
}

impl Session {
    /// Starts the tasks on the current tokio runtime. `stopwatch` is the one that the store goes by.
    /// `on_save` hears where the match is saved, and when saving fails or recovers.
    pub fn start(
        host: HostProjection,
        stopwatch: Stopwatch,
        pilots: Vec<AnyPilot>,
        writer: LogWriter,
        on_save: Box<dyn Fn(SaveStatus) + Send + Sync>,
    ) -> Self {
        let stop = CancellationToken::new();
        Self {
            driver: AbortOnDropHandle::new(tokio::spawn(drive(host.clone(), stopwatch, pilots))),
            saver: tokio::spawn(saver::keep_saving(host.clone(), writer, stop.clone(), on_save)),
            stop_saver: stop.drop_guard(),
            host,
        }
    }

    /// Pauses the match, and returns once all of it is saved. A bot that is still thinking is not
    /// waited for, and its move is dropped.
    pub async fn close(self) {
        self.host.dispatch(Control::Pause.into()).ok();
        self.driver.abort();
        self.driver.await.ok();
        drop(self.stop_saver);
        self.saver.await.ok();
    }
}

async fn drive(projection: HostProjection, stopwatch: Stopwatch, pilots: Vec<AnyPilot>) {
    let mut changes = projection.subscribe();
    // A pilot is away while it thinks.
    let mut pilots: Vec<_> = pilots.into_iter().map(Some).collect();
    let mut thinking = JoinSet::<(Thought, AnyPilot)>::new();
    loop {
        let host = projection.get();
        for seat in host.thinking().iter() {
            if let Some(mut pilot) = pilots[seat.index()].take() {
                let seen = host.game().seen_by(Viewer::Seat(seat));
                // It has a thread of its own, so however long it takes it holds up no other task.
                thinking.spawn_blocking(move || (pilot.think(seen), pilot));
            }
        }
        let deadline = host.next_deadline();
        drop(host);

        let input = tokio::select! {
            biased;
            Some(Ok((thought, pilot))) = thinking.join_next() => {
                pilots[thought.seat.index()] = Some(pilot);
                Input::Thought(thought)
            }
            () = stopwatch.sleep_until(deadline.unwrap_or_default()), if deadline.is_some() => Input::Wake,
            _ = changes.recv() => continue,
        };
        // A refusal only means that the match has moved on.
        projection.dispatch(input).ok();
    }
}
