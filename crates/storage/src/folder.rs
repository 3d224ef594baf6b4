//! The user's data folder, and the matches that are saved in it.

use std::path::{Path, PathBuf};

use turnback_core::Problem;
use turnback_platform::SystemTime;

use crate::{LogFile, io_problem, medium};

/// Where a user's matches and settings are kept.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DataFolder(PathBuf);

impl DataFolder {
    /// A data folder at this path. It is made when something is first saved.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self(path.into())
    }

    /// The folder that `TURNBACK_DATA_DIR` names, or else the system's usual place.
    pub fn of_user() -> Self {
        Self(medium::users_folder())
    }

    /// The folder itself.
    pub fn path(&self) -> &Path {
        &self.0
    }

    /// The folder in it that has the logs.
    pub fn matches(&self) -> PathBuf {
        self.0.join("matches")
    }

    /// The folder for what the lab saves.
    pub fn reports(&self) -> PathBuf {
        self.path().join("reports")
    }

    /// A new log in the folder, named for the game and the time.
    pub fn new_log(&self, game: &str) -> LogFile {
        let now = medium::local_time();
        LogFile::beside(self.matches().join(format!("{game}-{now}.jsonl")))
    }
}

/// The files in a folder, each with the time of its last change, the latest first.
pub fn latest_first(folder: &Path) -> Vec<(SystemTime, PathBuf)> {
    let dated =
        |path: PathBuf| Some((medium::facts(&path).ok().filter(|it| it.is_file)?.changed, path));
    let mut files: Vec<_> = medium::entries(folder).into_iter().filter_map(dated).collect();
    files.sort();
    files.reverse();
    files
}

/// Makes a folder, and any above it, that only their owner can open. Those that exist stay as they are.
pub fn make_private_folder(path: &Path) -> Result<(), Problem> {
    medium::make_private_folder(path).map_err(|error| io_problem("cannot be made", path, &error))
}
