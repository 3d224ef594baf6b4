//! A match in the terminal. Bots move, and the log is written, between one line and the next, so
//! the same input gives the same match and nothing is shown that has not been saved.

use tokio::runtime::{Builder, Runtime};

use turnback_ai::{About, Kit, Pilot, Player};
use turnback_core::{
    Answer, Control, Cursor, Errand, Game, MatchProjection, Problem, Rejection, Seat, SeatView,
    Seats, Store, Timeline, Viewer, require,
};
use turnback_log::LogWriter;
use turnback_runtime::{Ready, run_match_effects};

use crate::Failure;
use crate::failure::{crashed, warn};

/// A game need not end, so bots are left after so many moves each with no person's between.
const MAX_UNATTENDED_ROUNDS: u32 = 20_000;

pub(super) struct Table<G: Game> {
    host: MatchProjection<G>,
    humans: Seats,
    onlooker: Viewer,
    pilots: Vec<Pilot<G>>,
    writer: LogWriter,
    is_saving: bool,
    has_undone: bool,
    /// How far each seat has read. A spectator uses the first.
    cursors: [Cursor; Seats::MAX],
    /// Runs the match's timers for as long as the table stands.
    _effects_runner: Runtime,
}

/// A moment as the person at the keyboard knows it.
pub(super) struct Moment<G: Game> {
    /// Whose view it is, unless only bots play.
    pub(super) seat: Option<Seat>,
    pub(super) seen: SeatView<G>,
    pub(super) events: Vec<G::Event>,
}

impl<G: Game> Table<G> {
    pub(super) fn new(kit: &Kit<G>, ready: Ready<G>) -> Result<Self, Problem> {
        let seated = ready.players.iter().zip(0..);
        let humans: Seats = seated
            .filter(|(player, _)| **player == Player::Human)
            .map(|(_, seat)| Seat(seat))
            .collect();
        let pilots = ready.pilots(kit);
        let (store, effects) = Store::new(ready.timeline);
        let host = store.project(Timeline::clone, |action| action);

        let runner = Builder::new_multi_thread().worker_threads(1).enable_time().build();
        let runner = runner.map_err(|error| Problem::new(error, "Close some programs."))?;
        runner.spawn(run_match_effects(host.clone(), effects));

        // A match that is over refuses, and is simply shown as it ended.
        host.control(Control::Resume { lead_in: std::time::Duration::ZERO }).ok();
        let cursors = [Cursor::default(); Seats::MAX];
        Ok(Self {
            host,
            onlooker: kit.about().onlooker,
            humans,
            pilots,
            writer: ready.writer,
            is_saving: true,
            has_undone: false,
            cursors,
            _effects_runner: runner,
        })
    }

    /// Whether several people take turns at the keyboard.
    pub(super) fn is_shared(&self) -> bool {
        self.humans.len() > 1
    }

    /// Lets the bots move, saves, and gives the view of the human who is to move next.
    pub(super) fn settle(&mut self) -> Moment<G> {
        self.run_bots();
        self.save(LogWriter::save);
        let timeline = self.host.get();
        let awaited = timeline.state().awaited();
        let seat =
            self.humans.iter().find(|&seat| awaited.contains(seat)).or(self.humans.iter().next());
        let seen = timeline.seen_by(seat.map_or(self.onlooker, Viewer::Seat));
        let news = seen.feed.read(&mut self.cursors[seat.map_or(0, Seat::index)]);
        // After an undo, all that is left has been told before.
        let events = if news.rewound && self.has_undone { Vec::new() } else { news.events };
        Moment { seat, seen, events }
    }

    fn run_bots(&mut self) {
        let (mut has_thought, mut rounds) = (true, 0..MAX_UNATTENDED_ROUNDS);
        while std::mem::take(&mut has_thought) && rounds.next().is_some() {
            for pilot in &mut self.pilots {
                let seat = self.host.seat(pilot.seat());
                let seen = seat.get();
                if pilot.is_due(&seen) {
                    has_thought = true;
                    if let Err(failure) = pilot.think(&seen).and_then(|it| pilot.submit(&seat, it))
                    {
                        self.host.control(Control::Abort(failure)).ok();
                    }
                }
            }
        }
    }

    /// Makes a move for a human: the one shown at that moment, unless another is named.
    pub(super) fn play(
        &self,
        shown: &Moment<G>,
        seat: Option<Seat>,
        play: G::Move,
    ) -> Result<(), Rejection> {
        require(shown.seen.position.outcome.is_none(), Rejection::Over)?;
        let seat = seat.or(shown.seat).ok_or("only bots play in this match")?;
        require(self.humans.contains(seat), format!("no human has {seat}"))?;
        let projection = self.host.seat(seat);
        let prompt =
            if Some(seat) == shown.seat { shown.seen.prompt } else { projection.get().prompt };
        projection.dispatch(Answer { prompt: prompt.ok_or(Rejection::NotAwaited(seat))?, play })
    }

    /// Carries out an errand for the person at the keyboard, or in the open for any of them.
    pub(super) fn run(
        &mut self,
        errand: &Errand,
        shown: &Moment<G>,
        about: &About,
    ) -> Result<(), Rejection> {
        let controls =
            self.host.get().controls_for(errand, about.undo_for(self.humans, shown.seat, true))?;
        self.has_undone = true;
        controls.into_iter().try_for_each(|control| self.host.control(control))
    }

    /// Whether any person plays.
    pub(super) fn is_attended(&self) -> bool {
        !self.humans.is_empty()
    }

    /// Advances a real-time game by up to so many ticks, with the bots moving before each.
    pub(super) fn tick(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.run_bots();
            self.host.control(Control::Beat).ok();
        }
    }

    pub(super) fn abort(&self, message: String) {
        self.host.control(Control::Abort(message)).ok();
    }

    /// Where the match is saved, unless saving fails.
    pub(super) fn log(&self) -> Option<&std::path::Path> {
        self.is_saving.then(|| self.writer.path())
    }

    /// Finishes the log. It fails if the match broke off.
    pub(super) fn close(mut self) -> Result<(), Failure> {
        self.save(LogWriter::close);
        let position = self.host.get().position();
        position
            .crash
            .map_or(Ok(()), |message| Err(crashed(position.step, &message, self.writer.path())))
    }

    fn save(&mut self, write: fn(&mut LogWriter, &Timeline<G>) -> Result<(), Problem>) {
        let saved = write(&mut self.writer, &self.host.get());
        if std::mem::replace(&mut self.is_saving, saved.is_ok()) {
            saved.err().iter().for_each(warn);
        }
    }
}
