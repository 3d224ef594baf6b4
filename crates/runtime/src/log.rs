//! Logs on disk. Reading one never changes it.

use std::path::{Path, PathBuf};

use turnback_core::{Game, Outcome, Problem, Seats};
use turnback_log::{Heading, LogText, ReadError, Replayed};
use turnback_platform::SystemTime;
use turnback_rules::{AnyRules, Games, Restored, Rules};
use turnback_storage::{DataFolder, LogFile, Tail, latest_first, read_end, read_start, read_whole};

const MAX_LOG_MIB: u64 = 1024;
/// A log names its format within this, so a big file of another kind need not be read.
const START_BYTES: u64 = 1 << 20;
const MAX_HEADER_BYTES: u64 = 16 << 20;
/// A log's header, and its last checkpoint with any bookmarks, are as a rule this near to its ends.
const GLANCE_BYTES: u64 = 64 << 10;

/// A log whose first line has been read, so that its game is known.
pub struct Log {
    path: PathBuf,
    text: LogText,
    game: String,
}

fn text_of(path: &Path, bytes: Vec<u8>) -> LogText {
    LogText::new(path.display().to_string(), bytes)
}

impl Log {
    /// Reads a file, and checks that it is a log in a known format.
    pub fn open(path: &Path) -> Result<Self, Problem> {
        text_of(path, read_start(path, START_BYTES)?).check_start()?;
        let text = text_of(path, read_whole(path, MAX_LOG_MIB)?);
        Ok(Self { path: path.to_owned(), game: text.heading()?.game, text })
    }

    /// The name of its game.
    pub fn game(&self) -> &str {
        &self.game
    }

    /// Plays it through, and checks every checkpoint on the way.
    pub fn replay<G: Game>(&self) -> Result<Replayed<G>, ReadError> {
        self.text.replay(&mut drop)
    }

    /// Its game among a program's.
    #[doc(hidden)]
    pub fn game_among<'a>(&self, games: &'a Games) -> Result<&'a AnyRules, Problem> {
        games.named(&self.game).map_err(|problem| self.text.in_header(problem))
    }

    /// [`replay`](Self::replay) for any game. It tells `progress` of each new percent of the file.
    #[doc(hidden)]
    pub fn restore(
        &self,
        rules: &dyn Rules,
        progress: &mut dyn FnMut(u8),
    ) -> Result<Restored, ReadError> {
        rules.replay(&self.text, progress)
    }

    /// Its file, to go on after so many bytes.
    pub(crate) fn file(&self, sound_bytes: usize) -> LogFile {
        let tail = self.text.as_saved().map(|bytes| Tail::of(bytes, sound_bytes));
        LogFile::continuing(self.path.clone(), tail)
    }
}

impl std::fmt::Debug for Log {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("Log").field("path", &self.path).finish_non_exhaustive()
    }
}

/// What the two ends of a log say about its match.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Saved {
    /// The log.
    pub path: PathBuf,
    /// When it was last played.
    pub played: SystemTime,
    /// The name of its game.
    pub game: String,
    /// Who sat in each seat.
    pub players: Vec<String>,
    /// The options that were chosen.
    pub options: Vec<(String, String)>,
    /// How it ended, if it did.
    pub outcome: Option<Outcome>,
    /// The seats that may have moved.
    pub movers: Seats,
}

/// The matches in a data folder, the latest first. Each is read as it is reached, and a file that is
/// no log is passed over.
pub fn saved_matches(folder: &DataFolder) -> impl Iterator<Item = Saved> + use<> {
    let files = latest_first(&folder.matches());
    files.into_iter().filter_map(|(played, path)| Saved::glance(path, played))
}

impl Saved {
    /// Reads the ends of a file that was last changed at some time, if it is a log.
    pub fn glance(path: PathBuf, played: SystemTime) -> Option<Self> {
        let heading = |count| text_of(&path, read_start(&path, count).ok()?).heading().ok();
        let Heading { game, players, options } =
            heading(GLANCE_BYTES).or_else(|| heading(MAX_HEADER_BYTES))?;
        let end = text_of(&path, read_end(&path, GLANCE_BYTES).ok()?);
        Some(Self {
            outcome: end.outcome(),
            movers: end.movers(),
            path,
            played,
            game,
            players,
            options,
        })
    }
}
