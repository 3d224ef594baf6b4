//! Plays a log through, under the revision of the rules that it names.

use std::fmt::Display;
use std::sync::Arc;

use serde::de::IgnoredAny;
use turnback_core::{Action, Game, Problem, Rejection, Setup, Terms, Timeline, catch_panic};

use crate::LogText;
use crate::format::{Checkpoint, Header, Record};
use crate::reader::TextLine;

/// A match as a log has it.
#[non_exhaustive]
pub struct Replayed<G: Game> {
    /// The match, paused at the end of the line that was played last.
    pub timeline: Timeline<G>,
    /// Who sat in each seat.
    pub players: Vec<String>,
    /// Something that was wrong with the file, but did not keep it from opening.
    pub warning: Option<Problem>,
    /// The length of the text without a last line that was cut short.
    #[doc(hidden)]
    pub sound_bytes: usize,
}

/// Why a log does not replay.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// It is not a well-formed log for this program.
    #[error(transparent)]
    Damaged(#[from] Problem),
    /// It is well-formed, but the rules do not do what it says.
    #[error(transparent)]
    Diverged(Problem),
}

impl From<ReadError> for Problem {
    fn from((ReadError::Damaged(problem) | ReadError::Diverged(problem)): ReadError) -> Self {
        problem
    }
}

impl LogText {
    /// Plays a whole log through, and checks every checkpoint on the way. `progress` is told of
    /// each new percent.
    pub fn replay<G: Game>(&self, progress: &mut dyn FnMut(u8)) -> Result<Replayed<G>, ReadError> {
        let (timeline, players) = self.start::<G>()?;
        self.play_through(timeline, players, 1, progress)
    }

    /// The same for records with no header, given the start of their match.
    pub fn replay_records<G: Game>(&self, start: Timeline<G>) -> Result<Timeline<G>, ReadError> {
        Ok(self.play_through(start, Vec::new(), 0, &mut drop)?.timeline)
    }

    fn start<G: Game>(&self) -> Result<(Timeline<G>, Vec<String>), Problem> {
        let Header { game, revision, .. } = self.header::<IgnoredAny>()?;
        if game != G::NAME || !(G::OLDEST_REVISION..=G::REVISION).contains(&revision) {
            let known = if G::OLDEST_REVISION == G::REVISION {
                format!("revision {}", G::REVISION)
            } else {
                format!("revisions {} to {}", G::OLDEST_REVISION, G::REVISION)
            };
            let cause = format!(
                "the log is of {game}, revision {revision}, but these rules are {}, {known}",
                G::NAME
            );
            return Err(
                self.in_header(Problem::new(cause, "Open it with the program that wrote it."))
            );
        }

        let Header { seed, key, players, options, setup, .. } = self.header::<G::Setup>()?;
        setup.validate().map_err(|problem| self.in_header(problem))?;
        let seats = G::seats(&setup);
        if players.len() != usize::from(seats) {
            let cause = format!("{} players are named for {seats} seats", players.len());
            return Err(self.in_header(Problem::new(cause, "Name one for each seat.")));
        }
        let terms = Terms { revision, seed, key, choices: Vec::from_iter(options) };
        Ok((Timeline::on_terms(Arc::new(setup), terms)?, players))
    }

    fn play_through<G: Game>(
        &self,
        mut timeline: Timeline<G>,
        players: Vec<String>,
        header_lines: usize,
        progress: &mut dyn FnMut(u8),
    ) -> Result<Replayed<G>, ReadError> {
        let mut warning = None;
        let mut sound_bytes = self.bytes.len();
        let mut agreed_at = 0;
        let mut told_percent = 0;
        for line in self.lines().skip(header_lines) {
            let percent = (100 * line.offset as u64 / self.bytes.len() as u64) as u8;
            if percent != told_percent {
                told_percent = percent;
                progress(percent);
            }
            match serde_json::from_slice(line.text) {
                Ok(Record::Crash(note)) if timeline.line().crash().is_none() => {
                    let cause = format!("the match broke off here when it was played: {note}");
                    warning = Some(
                        self.at(Problem::new(cause, "The rules replay it without fault."), line),
                    );
                }
                Ok(record) => {
                    warning = None;
                    follow(&mut timeline, record, &mut agreed_at)
                        .map_err(|error| self.locate(error, line))?;
                }
                Err(error) if error.is_eof() && line.is_unterminated => {
                    let cause = "the last line was cut short, and is left out";
                    warning = Some(self.at(Problem::new(cause, "All before it is sound."), line));
                    sound_bytes = line.offset;
                }
                Err(error) => {
                    let remedy =
                        "Mend it, or delete it and all after it to keep the match up to there.";
                    return Err(self.malformed(&error, line, remedy).into());
                }
            }
        }
        Ok(Replayed { timeline, players, warning, sound_bytes })
    }

    fn locate(&self, error: ReadError, line: TextLine) -> ReadError {
        match error {
            ReadError::Damaged(problem) => ReadError::Damaged(self.at(problem, line)),
            ReadError::Diverged(problem) => ReadError::Diverged(self.at(problem, line)),
        }
    }
}

/// Does what a record says. `agreed_at` is the last step at which the log and the rules agreed.
fn follow<G: Game>(
    timeline: &mut Timeline<G>,
    record: Record<G::Move>,
    agreed_at: &mut usize,
) -> Result<(), ReadError> {
    let done = match record {
        Record::Ticks(count) => timeline
            .has_room_for(count)
            .and_then(|()| (0..count).try_for_each(|_| timeline.append(Action::Tick))),
        Record::Play { seat, play } => timeline.append(Action::Play(seat, play)),
        Record::Timeout(timer) => timeline.append(Action::Timeout(timer)),
        Record::Rewind(step) => {
            timeline.rewind(step).inspect(|()| *agreed_at = step.min(*agreed_at))
        }
        Record::Switch(branch) => {
            timeline.switch(branch).inspect(|()| *agreed_at = timeline.state().step())
        }
        Record::Bookmark(bookmark) => timeline.mark(bookmark),
        Record::Crash(_) => Ok(()),
        Record::Checkpoint(logged) => {
            let step = timeline.state().step();
            if catch_panic(|| Checkpoint::of(timeline.state())).as_ref() != Ok(&logged) {
                let cause = format!(
                    "at step {step} the replay does not match the checkpoint for step {}",
                    logged.step
                );
                return Err(diverged(timeline, cause, *agreed_at));
            }
            *agreed_at = step;
            Ok(())
        }
    };
    done.map_err(|refusal| {
        if matches!(refusal, Rejection::Full(..)) {
            return Problem::new(refusal, "Check this line, or delete it and all after it.").into();
        }
        let cause = format!("after step {} this is refused: {refusal}", timeline.state().step());
        diverged(timeline, cause, *agreed_at)
    })
}

fn diverged<G: Game>(timeline: &Timeline<G>, cause: impl Display, agreed_at: usize) -> ReadError {
    let crash = timeline.line().crash().map(|crash| format!(" ({})", crash.message));
    ReadError::Diverged(Problem::new(
        format_args!("{cause}{}", crash.unwrap_or_default()),
        format_args!(
            "The log was edited or the rules have changed. They last agreed at step {agreed_at}: \
             delete the lines after that to keep the match up to there."
        ),
    ))
}

impl<G: Game> std::fmt::Debug for Replayed<G> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("Replayed").field("timeline", &self.timeline).finish_non_exhaustive()
    }
}
