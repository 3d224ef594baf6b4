//! The user's data folder, and the matches that are saved in it.

use std::cmp::Reverse;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use directories::ProjectDirs;
use serde::de::IgnoredAny;
use turnback_core::Outcome;

use crate::disk::{read_end, read_start};
use crate::format::Header;
use crate::{Log, LogWriter};

const MAX_HEADER_BYTES: u64 = 16 << 20;
/// A log's header, and its last checkpoint with any bookmarks, are as a rule this near to its ends.
const GLANCE_BYTES: u64 = 64 << 10;

/// Where a user's matches and settings are kept.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DataFolder(PathBuf);

/// What the two ends of a log say about its match.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Saved {
    /// The log.
    pub path: PathBuf,
    /// When it was last played.
    pub played: SystemTime,
    /// The name of its game.
    pub game: String,
    /// Who sat in each seat.
    pub players: Vec<String>,
    /// How it ended, if it did.
    pub outcome: Option<Outcome>,
}

impl DataFolder {
    /// A data folder at this path. It is made when something is first saved.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self(path.into())
    }

    /// The folder that `TURNBACK_DATA_DIR` names, or else the system's usual place.
    pub fn of_user() -> Self {
        let chosen = std::env::var_os("TURNBACK_DATA_DIR").filter(|path| !path.is_empty());
        let usual = || Some(ProjectDirs::from("", "", "Turnback")?.data_dir().to_owned());
        Self(chosen.map(PathBuf::from).or_else(usual).unwrap_or_else(|| "turnback-data".into()))
    }

    /// The folder itself.
    pub fn path(&self) -> &Path {
        &self.0
    }

    /// The folder in it that has the logs.
    pub fn matches(&self) -> PathBuf {
        self.0.join("matches")
    }

    /// A new log in the folder, named for the game and the time.
    pub fn new_log(&self, game: &str, players: &[impl AsRef<str>]) -> LogWriter {
        let now = jiff::ZonedDateTime::now().strftime("%Y-%m-%d-%H%M%S");
        LogWriter::beside(self.matches().join(format!("{game}-{now}.jsonl")), players)
    }

    /// The saved matches, the latest first. Each is read as it is reached, and a file that is no
    /// log is passed over.
    pub fn saved_matches(&self) -> impl Iterator<Item = Saved> + use<> {
        let dated = |entry: fs::DirEntry| {
            let metadata = fs::metadata(entry.path()).ok().filter(fs::Metadata::is_file)?;
            Some(Reverse((metadata.modified().ok()?, entry.path())))
        };
        let entries = fs::read_dir(self.matches()).into_iter().flatten().flatten();
        let mut files: Vec<_> = entries.filter_map(dated).collect();
        files.sort();
        files.into_iter().filter_map(|Reverse((played, path))| glance(path, played))
    }
}

fn glance(path: PathBuf, played: SystemTime) -> Option<Saved> {
    let header = |count| Log::decoded(&path, read_start(&path, count).ok()?).header().ok();
    let Header::<IgnoredAny> { game, players, .. } =
        header(GLANCE_BYTES).or_else(|| header(MAX_HEADER_BYTES))?;
    let outcome = Log::decoded(&path, read_end(&path, GLANCE_BYTES).ok()?).outcome();
    Some(Saved { path, played, game, players, outcome })
}
