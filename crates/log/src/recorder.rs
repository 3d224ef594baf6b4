//! Turns a timeline into the text of a log, a stretch at a time.

use serde::Serialize;
use turnback_core::{Action, Game, Line, Timeline, catch_panic};

use crate::format::{Checkpoint, FORMAT, Header, Record, Stamp, VERSION};

/// A turn-based log has a checkpoint after every step, and a real-time one after this many.
const REAL_TIME_STEPS_PER_CHECKPOINT: usize = 256;

/// The whole log of a match, with `players` naming who sat in each seat.
pub fn transcribe<G: Game>(timeline: &Timeline<G>, players: &[impl AsRef<str>]) -> Vec<u8> {
    let mut recorder = Recorder::from_start(timeline, players);
    recorder.catch_up(timeline);
    recorder.checkpoint(timeline.line());
    recorder.text
}

/// A place in a timeline, and the text up to it that nobody has taken away yet.
pub(crate) struct Recorder {
    pub(crate) text: Vec<u8>,
    line: usize,
    step: usize,
    is_vouched_for: bool,
    has_noted_crash: bool,
    bookmark_edits: usize,
}

impl Recorder {
    pub(crate) fn from_start<G: Game>(timeline: &Timeline<G>, players: &[impl AsRef<str>]) -> Self {
        let mut recorder = Self {
            text: Vec::new(),
            line: 0,
            step: 0,
            is_vouched_for: true,
            has_noted_crash: false,
            bookmark_edits: 0,
        };
        recorder.write(&Header {
            stamp: Stamp { format: FORMAT.to_owned(), version: VERSION },
            game: G::NAME.to_owned(),
            revision: G::REVISION,
            seed: timeline.seed(),
            key: timeline.key(),
            players: players.iter().map(|name| name.as_ref().to_owned()).collect(),
            options: timeline.choices().iter().cloned().collect(),
            setup: timeline.setup(),
        });
        recorder
    }

    pub(crate) fn from_end<G: Game>(timeline: &Timeline<G>) -> Self {
        Self {
            text: Vec::new(),
            line: timeline.lines().count() - 1,
            step: timeline.line().tip().step(),
            is_vouched_for: true,
            has_noted_crash: timeline.line().crash().is_some(),
            bookmark_edits: timeline.bookmark_edits().count(),
        }
    }

    /// Adds all that has been played since the last call, on lines left behind as well.
    pub(crate) fn catch_up<G: Game>(&mut self, timeline: &Timeline<G>) {
        let mut lines = timeline.lines().skip(self.line).peekable();
        while let Some(line) = lines.next() {
            self.follow(line);
            if let Some(next) = lines.peek() {
                self.checkpoint(line);
                self.write(&match next.origin().filter(|_| !next.is_revisit()) {
                    Some((_, step)) => Record::<()>::Rewind(step),
                    None => Record::Switch(next.branch()),
                });
                (self.line, self.step) = (self.line + 1, next.taken_up_at());
                self.has_noted_crash = next.is_revisit()
                    && timeline
                        .lines()
                        .take(self.line)
                        .any(|it| it.branch() == next.branch() && it.crash().is_some());
                self.is_vouched_for = !next.is_revisit();
            }
        }
        for bookmark in timeline.bookmark_edits().skip(self.bookmark_edits) {
            self.write(&Record::<()>::Bookmark(bookmark.clone()));
            self.bookmark_edits += 1;
        }
    }

    fn follow<G: Game>(&mut self, line: &Line<G>) {
        let steps_per_checkpoint =
            G::TICKS_PER_SECOND.map_or(1, |_| REAL_TIME_STEPS_PER_CHECKPOINT);
        while self.step < line.tip().step() {
            let room = steps_per_checkpoint - self.step % steps_per_checkpoint;
            let mut ahead = line.actions_from(self.step).take(room).peekable();
            let ticks =
                std::iter::from_fn(|| ahead.next_if(|it| matches!(it, Action::Tick))).count();
            match ahead.next().filter(|_| ticks == 0) {
                Some(action) => self.write(&Record::of(action)),
                None => self.write(&Record::<()>::Ticks(ticks)),
            }
            self.step += ticks.max(1);
            self.is_vouched_for = false;
            if self.step.is_multiple_of(steps_per_checkpoint) {
                self.checkpoint(line);
            }
        }
        if line.has_ended() {
            self.checkpoint(line);
        }
        if let Some(crash) = line.crash()
            && !std::mem::replace(&mut self.has_noted_crash, true)
        {
            crash.action.iter().for_each(|action| self.write(&Record::of(action)));
            self.write(&Record::<()>::Crash(crash.message.to_string()));
        }
    }

    /// Vouches for the step that has been reached, unless that is done.
    pub(crate) fn checkpoint<G: Game>(&mut self, line: &Line<G>) {
        // A game that panics on stating its facts must not cost the moves that led there.
        if !std::mem::replace(&mut self.is_vouched_for, true)
            && let Ok(checkpoint) = catch_panic(|| Checkpoint::of(&line.state_at(self.step)))
        {
            self.write(&Record::<()>::Checkpoint(checkpoint));
        }
    }

    fn write(&mut self, line: &impl Serialize) {
        serde_json::to_writer(&mut self.text, line).expect("setups and moves must be valid JSON");
        self.text.push(b'\n');
    }
}
