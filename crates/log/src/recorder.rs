//! Turns a timeline into the text of a log, a stretch at a time.

use std::any::Any;

use serde::Serialize;
use turnback_core::{Action, Game, GameState, Line, Timeline, catch_panic};

use crate::format::{Checkpoint, FORMAT, Header, Record, Stamp, VERSION};

/// A turn-based log has a checkpoint after every step, and a real-time one after this many.
const REAL_TIME_STEPS_PER_CHECKPOINT: usize = 256;

/// The whole log of a match, with `players` naming who sat in each seat.
pub fn transcribe<G: Game>(timeline: &Timeline<G>, players: &[impl AsRef<str>]) -> Vec<u8> {
    let players = players.iter().map(|name| name.as_ref().to_owned()).collect();
    let mut recorder = Recorder::after(header(timeline, players));
    recorder.catch_up(timeline);
    recorder.vouch(timeline.line());
    recorder.text
}

/// The first line of a match's log.
pub fn header<G: Game>(timeline: &Timeline<G>, players: Vec<String>) -> Vec<u8> {
    let terms = timeline.terms();
    let mut recorder = Recorder::default();
    recorder.write(&Header {
        stamp: Stamp { format: FORMAT.to_owned(), version: VERSION },
        game: G::NAME.to_owned(),
        revision: terms.revision,
        seed: terms.seed,
        key: terms.key,
        players,
        options: terms.choices.iter().cloned().collect(),
        setup: timeline.setup(),
    });
    recorder.text
}

/// A place in a timeline. By default it is the start.
#[derive(Default)]
pub struct Recorder {
    /// The lines up to that place which nobody has taken away yet.
    pub text: Vec<u8>,
    line: usize,
    step: usize,
    needs_a_checkpoint: bool,
    has_noted_crash: bool,
    bookmark_edits: usize,
    /// The state at an earlier checkpoint of this line, from which the next is soon reached.
    carried: Option<Box<dyn Any + Send + Sync>>,
}

impl Recorder {
    /// At the start of a match, after its [`header`].
    pub fn after(header: Vec<u8>) -> Self {
        Self { text: header, ..Self::default() }
    }

    /// At the end of a match, all of which has been recorded before.
    pub fn at_end<G: Game>(timeline: &Timeline<G>) -> Self {
        Self {
            line: timeline.lines().count() - 1,
            step: timeline.line().tip().step(),
            has_noted_crash: timeline.line().crash().is_some(),
            bookmark_edits: timeline.bookmark_edits().count(),
            ..Self::default()
        }
    }

    /// Adds all that has been played since the last call, on lines left behind as well.
    pub fn catch_up<G: Game>(&mut self, timeline: &Timeline<G>) {
        let mut lines = timeline.lines().skip(self.line).peekable();
        while let Some(line) = lines.next() {
            self.follow(line);
            if let Some(next) = lines.peek() {
                self.vouch(line);
                self.turn_to(next, timeline);
            }
        }
        for bookmark in timeline.bookmark_edits().skip(self.bookmark_edits) {
            self.write(&Record::<()>::Bookmark(bookmark.clone()));
            self.bookmark_edits += 1;
        }
    }

    fn turn_to<G: Game>(&mut self, next: &Line<G>, timeline: &Timeline<G>) {
        self.write(&match next.origin() {
            Some((_, step)) if !next.is_revisit() => Record::<()>::Rewind(step),
            _ => Record::Switch(next.branch()),
        });
        self.line += 1;
        self.step = next.taken_up_at();
        self.carried = None;
        self.needs_a_checkpoint = next.is_revisit();
        let mut earlier = timeline.lines().take(self.line);
        self.has_noted_crash = next.is_revisit()
            && earlier.any(|it| it.branch() == next.branch() && it.crash().is_some());
    }

    fn follow<G: Game>(&mut self, line: &Line<G>) {
        let steps_per_checkpoint =
            G::TICKS_PER_SECOND.map_or(1, |_| REAL_TIME_STEPS_PER_CHECKPOINT);
        while self.step < line.tip().step() {
            let room = steps_per_checkpoint - self.step % steps_per_checkpoint;
            let mut ahead = line.actions_from(self.step).take(room).peekable();
            let ticks =
                std::iter::from_fn(|| ahead.next_if(|it| matches!(it, Action::Tick))).count();
            match ahead.next() {
                Some(action) if ticks == 0 => self.write(&Record::of(action)),
                _ => self.write(&Record::<()>::Ticks(ticks)),
            }
            self.step += ticks.max(1);
            self.needs_a_checkpoint = true;
            if self.step.is_multiple_of(steps_per_checkpoint) {
                self.vouch(line);
            }
        }
        if line.has_ended() {
            self.vouch(line);
        }
        if let Some(crash) = line.crash()
            && !self.has_noted_crash
        {
            self.has_noted_crash = true;
            if let Some(action) = &crash.action {
                self.write(&Record::of(action));
            }
            self.write(&Record::<()>::Crash(crash.message.to_string()));
        }
    }

    /// Adds a checkpoint for the step that has been reached, unless it has one.
    pub fn vouch<G: Game>(&mut self, line: &Line<G>) {
        if !self.needs_a_checkpoint {
            return;
        }
        self.needs_a_checkpoint = false;
        // A game that panics on stating its facts must not cost the moves that led there.
        if let Ok(checkpoint) = catch_panic(|| self.checkpoint(line)) {
            self.write(&Record::<()>::Checkpoint(checkpoint));
        }
    }

    fn checkpoint<G: Game>(&mut self, line: &Line<G>) -> Checkpoint {
        if self.step == line.tip().step() {
            return Checkpoint::of(line.tip());
        }
        let earlier = self.carried.take().and_then(|state| state.downcast::<GameState<G>>().ok());
        let state = line.carry_forward(earlier.map(|state| *state), self.step);
        let checkpoint = Checkpoint::of(&state);
        self.carried = Some(Box::new(state));
        checkpoint
    }

    fn write(&mut self, line: &impl Serialize) {
        serde_json::to_writer(&mut self.text, line).expect("setups and moves must be valid JSON");
        self.text.push(b'\n');
    }
}
