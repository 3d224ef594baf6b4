//! Reads a log and replays it. The file is never changed.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, UTF_8};
use serde::de::{DeserializeOwned, IgnoredAny};
use turnback_core::{Action, Game, Outcome, Problem, Rejection, Setup, Timeline, catch_panic};

use crate::disk::{read_bytes, read_start};
use crate::format::{Checkpoint, FORMAT, Header, Record, Stamp, VERSION};
use crate::writer::Tail;

const MAX_LOG_MIB: u64 = 1024;
/// A log names its format within this, so a big file of another kind need not be read.
const START_BYTES: u64 = 1 << 20;

/// A log whose first line has been read, so that its game is known.
pub struct Log {
    path: PathBuf,
    bytes: Vec<u8>,
    /// Whether `bytes` are the file's own, so that more can be appended to it.
    is_utf8: bool,
    game: String,
}

/// A match as a log has it.
#[non_exhaustive]
pub struct Replayed<G: Game> {
    /// The match, paused at the end of the line that was played last.
    pub timeline: Timeline<G>,
    /// Who sat in each seat.
    pub players: Vec<String>,
    /// Something that was wrong with the file, but did not keep it from opening.
    pub warning: Option<Problem>,
    pub(crate) path: PathBuf,
    pub(crate) tail: Option<Tail>,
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

/// A line that is not blank.
#[derive(Clone, Copy)]
struct TextLine<'a> {
    number: usize,
    offset: usize,
    text: &'a [u8],
    /// Whether the file ends in it, with no newline.
    is_unterminated: bool,
}

impl Log {
    /// Reads a file, and checks that it is a log in a known format.
    pub fn open(path: &Path) -> Result<Self, Problem> {
        Self::decoded(path, read_start(path, START_BYTES)?).header_line()?;
        let mut log = Self::decoded(path, read_bytes(path, MAX_LOG_MIB)?);
        log.game = log.header::<IgnoredAny>()?.game;
        Ok(log)
    }

    pub(crate) fn decoded(path: &Path, mut bytes: Vec<u8>) -> Self {
        let is_utf8 = Encoding::for_bom(&bytes).is_none_or(|(encoding, _)| encoding == UTF_8);
        if !is_utf8 {
            bytes = UTF_8.decode(&bytes).0.into_owned().into_bytes();
        }
        Self { path: path.to_owned(), bytes, is_utf8, game: String::new() }
    }

    /// The name of its game.
    pub fn game(&self) -> &str {
        &self.game
    }

    /// Points a problem at its first line.
    #[doc(hidden)]
    pub fn in_header(&self, problem: Problem) -> Problem {
        problem.at_line(self.path.display(), self.lines().next().map_or(1, |line| line.number))
    }

    /// Plays it through, and checks every checkpoint on the way.
    pub fn replay<G: Game>(&self) -> Result<Replayed<G>, ReadError> {
        self.replay_telling(|_| ())
    }

    /// [`replay`](Self::replay), which tells `progress` of each new percent of the file.
    #[doc(hidden)]
    pub fn replay_telling<G: Game>(
        &self,
        mut progress: impl FnMut(u8),
    ) -> Result<Replayed<G>, ReadError> {
        let mut told = 0;
        let (mut timeline, players) = self.start::<G>()?;
        let (mut warning, mut sound_bytes, mut agreed_at) = (None, self.bytes.len(), 0);
        for line in self.lines().skip(1) {
            let percent = (100 * line.offset as u64 / self.bytes.len() as u64) as u8;
            if std::mem::replace(&mut told, percent) != percent {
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
        let tail = self.is_utf8.then(|| Tail {
            file_bytes: self.bytes.len() as u64,
            sound_bytes: sound_bytes as u64,
            ends_a_line: self.bytes[..sound_bytes].ends_with(b"\n"),
        });
        Ok(Replayed { timeline, players, warning, path: self.path.clone(), tail })
    }

    fn start<G: Game>(&self) -> Result<(Timeline<G>, Vec<String>), Problem> {
        let Header { game, revision, .. } = self.header::<IgnoredAny>()?;
        if (game.as_str(), revision) != (G::NAME, G::REVISION) {
            let cause = format!(
                "the log is of {game}, revision {revision}, but these rules are {}, revision {}",
                G::NAME,
                G::REVISION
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
        Ok((Timeline::keyed(setup, seed, key)?.with_choices(&Vec::from_iter(options)), players))
    }

    fn foreign(&self) -> Problem {
        let remedy = format!("A log begins with a line of JSON that has \"format\":\"{FORMAT}\".");
        self.in_header(Problem::new("this is not a Turnback log", remedy))
    }

    /// A line that names the format but does not parse is a log's, and its damage is explained.
    fn header_line(&self) -> Result<TextLine<'_>, Problem> {
        let names_the_format =
            |line: &TextLine| line.text.windows(FORMAT.len()).any(|it| it == FORMAT.as_bytes());
        self.lines().next().filter(names_the_format).ok_or_else(|| self.foreign())
    }

    pub(crate) fn header<S: DeserializeOwned>(&self) -> Result<Header<S>, Problem> {
        let line = self.header_line()?;
        let damaged =
            |error| self.malformed(&error, line, "Mend it: the first line cannot be left out.");
        let Stamp { format, version } = serde_json::from_slice(line.text).map_err(damaged)?;
        if format != FORMAT {
            return Err(self.foreign());
        }
        if version != VERSION {
            let cause =
                format!("the log has format version {version}, and this program reads {VERSION}");
            return Err(self.at(Problem::new(cause, "Update Turnback."), line));
        }
        serde_json::from_slice(line.text).map_err(damaged)
    }

    /// How its last checkpoint says that the match ended, if only bookmarks follow that.
    pub(crate) fn outcome(&self) -> Option<Outcome> {
        let records = self.lines().map(|it| serde_json::from_slice::<Record<IgnoredAny>>(it.text));
        match records.filter(|record| !matches!(record, Ok(Record::Bookmark(_)))).last()? {
            Ok(Record::Checkpoint(checkpoint)) => checkpoint.outcome,
            _ => None,
        }
    }

    fn lines(&self) -> impl Iterator<Item = TextLine<'_>> {
        let mut end = Encoding::for_bom(&self.bytes).map_or(0, |(_, length)| length);
        let all =
            self.bytes[end..].split(|&byte| byte == b'\n').zip(1..).map(move |(raw, number)| {
                let offset = end;
                end += raw.len() + 1;
                // After a power cut, a file system may leave zeros where the last write should be.
                let written = raw.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
                TextLine {
                    number,
                    offset,
                    text: raw[..written].trim_ascii_end(),
                    is_unterminated: end > self.bytes.len(),
                }
            });
        all.filter(|line| !line.text.is_empty())
    }

    fn at(&self, problem: Problem, line: TextLine) -> Problem {
        problem.at_line(self.path.display(), line.number)
    }

    fn locate(&self, error: ReadError, line: TextLine) -> ReadError {
        match error {
            ReadError::Damaged(problem) => ReadError::Damaged(self.at(problem, line)),
            ReadError::Diverged(problem) => ReadError::Diverged(self.at(problem, line)),
        }
    }

    fn malformed(&self, error: &serde_json::Error, line: TextLine, remedy: &str) -> Problem {
        // Each line is parsed alone, so the parser's own line number is always 1.
        let detail = error.to_string().replace(" at line 1 column ", " at column ");
        self.at(Problem::new(format_args!("this line is damaged: {detail}"), remedy), line)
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

impl std::fmt::Debug for Log {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("Log").field("path", &self.path).finish_non_exhaustive()
    }
}

impl<G: Game> std::fmt::Debug for Replayed<G> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("Replayed").field("timeline", &self.timeline).finish_non_exhaustive()
    }
}
