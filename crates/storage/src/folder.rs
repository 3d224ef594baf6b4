//! The user's data folder, and the matches that are saved in it.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use directories::ProjectDirs;
use turnback_core::Problem;

use crate::{LogFile, io_problem};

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

    /// The folder for what the lab saves.
    pub fn reports(&self) -> PathBuf {
        self.path().join("reports")
    }

    /// A new log in the folder, named for the game and the time.
    pub fn new_log(&self, game: &str) -> LogFile {
        let now = jiff::ZonedDateTime::now().strftime("%Y-%m-%d-%H%M%S");
        LogFile::beside(self.matches().join(format!("{game}-{now}.jsonl")))
    }

    /// The files among the logs, each with the time of its last change, the latest first.
    pub fn logs(&self) -> Vec<(SystemTime, PathBuf)> {
        let dated = |entry: fs::DirEntry| {
            let metadata = fs::metadata(entry.path()).ok().filter(fs::Metadata::is_file)?;
            Some((metadata.modified().ok()?, entry.path()))
        };
        let entries = fs::read_dir(self.matches()).into_iter().flatten().flatten();
        let mut files: Vec<_> = entries.filter_map(dated).collect();
        files.sort();
        files.reverse();
        files
    }
}

/// Makes a folder, and any above it, that only their owner can open. Those that exist stay as they are.
pub fn make_private_folder(path: &Path) -> Result<(), Problem> {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(path).map_err(|error| io_problem("cannot be made", path, &error))
}
