//! Keeps a file up to date with a match. It never writes over what another match has saved, and
//! what it cannot write now it keeps for the next try.

use std::fs::{self, File, OpenOptions};
use std::io::{self, ErrorKind, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use turnback_core::{Game, Problem, Timeline};

use crate::recorder::Recorder;
use crate::{Replayed, io_problem};

/// How a log ended when it was read.
#[derive(Clone, Copy)]
pub(crate) struct Tail {
    pub(crate) file_bytes: u64,
    /// The length without a last line that was cut short.
    pub(crate) sound_bytes: u64,
    pub(crate) ends_a_line: bool,
}

enum Target {
    /// This very path.
    Exact,
    /// This path, with a number added if it is taken.
    Unused,
    /// The end of the log at this path, unless its encoding rules that out.
    Existing(Option<Tail>),
}

/// Appends a match to its log as it is played. Nothing is touched before the first save.
pub struct LogWriter {
    path: PathBuf,
    target: Target,
    players: Vec<String>,
    recorder: Option<Recorder>,
    file: Option<File>,
    saved_bytes: u64,
    /// Whether the file may have part of a line after `saved_bytes`.
    is_ragged: bool,
}

impl LogWriter {
    /// A new log at this path, or at one with a number added if that is taken.
    pub fn beside(path: PathBuf, players: &[impl AsRef<str>]) -> Self {
        Self {
            path,
            target: Target::Unused,
            players: players.iter().map(|name| name.as_ref().to_owned()).collect(),
            recorder: None,
            file: None,
            saved_bytes: 0,
            is_ragged: false,
        }
    }

    /// A new log at exactly this path. It refuses to replace a file that has anything in it.
    pub fn at(path: PathBuf, players: &[impl AsRef<str>]) -> Result<Self, Problem> {
        if fs::metadata(&path).is_ok_and(|existing| existing.len() > 0 || existing.is_dir()) {
            let remedy = "Choose another name or delete it. To go on with a log, give it in place of the game.";
            return Err(Problem::new("this exists already", remedy).in_file(path.display()));
        }
        Ok(Self { target: Target::Exact, ..Self::beside(path, players) })
    }

    /// Goes on with a log. If that cannot be done safely, because another program has the file or
    /// has changed it, or it is read-only, the whole match is saved in a new file beside it.
    pub fn continuing<G: Game>(replayed: &Replayed<G>) -> Self {
        Self {
            target: Target::Existing(replayed.tail),
            recorder: Some(Recorder::from_end(&replayed.timeline)),
            ..Self::beside(replayed.path.clone(), &replayed.players)
        }
    }

    /// Where the match is being saved.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Hands all that has been played to the operating system, where it outlives this process.
    pub fn save<G: Game>(&mut self, timeline: &Timeline<G>) -> Result<(), Problem> {
        self.recorder(timeline).catch_up(timeline);
        self.flush(timeline).map_err(|error| self.problem(&error))
    }

    /// Saves, adds a last checkpoint, and waits for the disk.
    pub fn close<G: Game>(&mut self, timeline: &Timeline<G>) -> Result<(), Problem> {
        let recorder = self.recorder(timeline);
        recorder.catch_up(timeline);
        recorder.checkpoint(timeline.line());
        self.save(timeline)?;
        match self.file.as_ref().map(File::sync_data) {
            // Devices such as /dev/null have nothing to wait for.
            Some(Err(error)) if error.kind() != ErrorKind::InvalidInput => {
                Err(self.problem(&error))
            }
            _ => Ok(()),
        }
    }

    fn problem(&self, error: &io::Error) -> Problem {
        io_problem("the match is not being saved", &self.path, error)
    }

    fn recorder<G: Game>(&mut self, timeline: &Timeline<G>) -> &mut Recorder {
        self.recorder.get_or_insert_with(|| Recorder::from_start(timeline, &self.players))
    }

    fn flush<G: Game>(&mut self, timeline: &Timeline<G>) -> io::Result<()> {
        if self.recorder(timeline).text.is_empty() {
            return Ok(());
        }
        // What is written to a file that has been deleted is lost.
        if self.file.take_if(|_| !self.path.exists()).is_some() {
            self.start_over(timeline);
        }
        let mut file = match self.file.take() {
            Some(file) => file,
            None => self.open(timeline)?,
        };
        let written = self.append(&mut file, timeline);
        self.file = Some(file);
        written
    }

    fn append<G: Game>(&mut self, file: &mut File, timeline: &Timeline<G>) -> io::Result<()> {
        if self.is_ragged && file.metadata()?.is_file() {
            file.set_len(self.saved_bytes)?;
            file.seek(SeekFrom::End(0))?;
        }
        self.is_ragged = true;
        let text = &mut self.recorder(timeline).text;
        file.write_all(text)?;
        self.saved_bytes += std::mem::take(text).len() as u64;
        self.is_ragged = false;
        Ok(())
    }

    fn open<G: Game>(&mut self, timeline: &Timeline<G>) -> io::Result<File> {
        if let Target::Existing(tail) = self.target {
            if let Some(tail) = tail
                && let Some(file) = reopen(&self.path, tail)
            {
                (self.saved_bytes, self.is_ragged) = (tail.sound_bytes, true);
                if !tail.ends_a_line {
                    self.recorder(timeline).text.insert(0, b'\n');
                }
                return Ok(file);
            }
            self.start_over(timeline);
        }
        fs::create_dir_all(self.path.parent().unwrap_or(Path::new("")))?;
        let file = match self.target {
            Target::Exact => File::create(&self.path)?,
            _ => self.create_unused()?,
        };
        // Where a file system has no locks, a log is still worth having.
        file.try_lock().ok();
        Ok(file)
    }

    /// Gives up on the file, and readies the whole match for a new one.
    fn start_over<G: Game>(&mut self, timeline: &Timeline<G>) {
        (self.target, self.recorder, self.saved_bytes) = (Target::Unused, None, 0);
        self.recorder(timeline).catch_up(timeline);
    }

    fn create_unused(&mut self) -> io::Result<File> {
        let stem = self.path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let (mut path, mut number) = (self.path.clone(), 1);
        loop {
            match File::create_new(&path) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                    number += 1;
                    path.set_file_name(format!("{stem}-{number}.jsonl"));
                }
                created => return created.inspect(|_| self.path = path),
            }
        }
    }
}

/// The file, locked, if it is as it was when it was read and nobody else is writing it.
fn reopen(path: &Path, tail: Tail) -> Option<File> {
    let file = OpenOptions::new().write(true).open(path).ok()?;
    let is_taken = matches!(file.try_lock(), Err(fs::TryLockError::WouldBlock));
    (!is_taken && file.metadata().ok()?.len() == tail.file_bytes).then_some(file)
}
