//! The tasks that keep one match going, started and stopped together.

use std::sync::Arc;
use std::time::Duration;

use tokio::task::{JoinHandle, JoinSet};
use tokio_util::sync::{CancellationToken, DropGuard};
use turnback_ai::Pilot;
use turnback_core::{Control, Game, LiveEffect, MatchProjection, Seat};
use turnback_log::LogWriter;

use crate::{SaveStatus, actor, clock, effects, saver};

/// How a session keeps in touch with the program around it.
pub struct Hooks {
    /// Gives the least time that a seat's bot takes over the move after a step of a turn-based
    /// game. With none the bot waits, in any game, and asks again when the store has changed.
    pub pace: Arc<dyn Fn(Seat, usize) -> Option<Duration> + Send + Sync>,
    /// Hears where the match is saved, and when saving fails or recovers.
    pub on_save: Box<dyn Fn(SaveStatus) + Send + Sync>,
}

/// A match's clock, bots, timers and saving. Dropping it stops them too, but does not wait for the
/// last save.
pub struct Session {
    control: Arc<dyn Fn(Control) + Send + Sync>,
    players: JoinSet<()>,
    saver: JoinHandle<()>,
    stop_saver: DropGuard,
}

impl Session {
    /// Starts the tasks on the current tokio runtime. The match stays paused until it is resumed.
    pub fn start<G: Game>(
        host: &MatchProjection<G>,
        pilots: Vec<Pilot<G>>,
        writer: LogWriter,
        Hooks { pace, on_save }: Hooks,
    ) -> Self {
        let steered = host.clone();
        // A refusal here only means that the match has moved on.
        let control: Arc<dyn Fn(Control) + Send + Sync> =
            Arc::new(move |control| drop(steered.control(control)));

        let mut players = JoinSet::new();
        players.spawn(clock::keep_time(host.clone()));
        for pilot in pilots {
            let control = control.clone();
            let fail = move |message| control(Control::Abort(message));
            players.spawn(actor::play(host.seat(pilot.seat()), pilot, pace.clone(), fail));
        }
        let stop = CancellationToken::new();
        let saver = tokio::spawn(saver::keep_saving(host.clone(), writer, stop.clone(), on_save));
        Self { control, players, saver, stop_saver: stop.drop_guard() }
    }

    /// Starts on an effect of the match's rules. Its follow-up is dispatched when it is done.
    pub fn run(&mut self, effect: LiveEffect) {
        while self.players.try_join_next().is_some() {}
        let control = self.control.clone();
        self.players.spawn(async move { control(effects::carry_out(effect).await) });
    }

    /// Pauses the match, stops its players, and returns once all of it is saved. A bot that is
    /// still thinking is not waited for, and its move is dropped.
    pub async fn close(mut self) {
        (self.control)(Control::Pause);
        self.players.shutdown().await;
        drop(self.stop_saver);
        self.saver.await.ok();
    }
}
