//! A file that only grows. It never writes over what another has saved, and what it cannot write
//! now it keeps for the next try.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use turnback_core::Problem;

use crate::io_problem;
use crate::medium::{self, Held};

/// How a file ended when it was read.
#[derive(Clone, Copy, Debug)]
pub struct Tail {
    file_bytes: u64,
    sound_bytes: u64,
    ends_a_line: bool,
}

impl Tail {
    /// That of a file's bytes, of which all after the first `sound_bytes` are to be written over.
    pub fn of(bytes: &[u8], sound_bytes: usize) -> Self {
        Self {
            file_bytes: bytes.len() as u64,
            sound_bytes: sound_bytes as u64,
            ends_a_line: bytes[..sound_bytes].ends_with(b"\n"),
        }
    }
}

enum Destination {
    /// This very path.
    Exact,
    /// This path, with a number added if it is taken.
    Unused,
    /// The end of the log at this path, unless its encoding rules that out.
    Existing(Option<Tail>),
}

/// The file of a log. Nothing is touched before the first [`append`](Self::append).
pub struct LogFile {
    path: PathBuf,
    target: Destination,
    file: Option<Held>,
    unwritten: Vec<u8>,
    saved_bytes: u64,
    /// Whether the file may have part of a line after `saved_bytes`.
    is_ragged: bool,
}

impl LogFile {
    /// A new log at this path, or at one with a number added if that is taken.
    pub fn beside(path: PathBuf) -> Self {
        Self {
            path,
            target: Destination::Unused,
            file: None,
            unwritten: Vec::new(),
            saved_bytes: 0,
            is_ragged: false,
        }
    }

    /// A new log at exactly this path. It refuses to replace a file that has anything in it.
    pub fn at(path: PathBuf) -> Result<Self, Problem> {
        if medium::facts(&path).is_ok_and(|existing| existing.bytes > 0 || existing.is_folder) {
            let remedy = "Choose another name or delete it. To go on with a log, give it in place of the game.";
            return Err(Problem::new("this exists already", remedy).in_file(path.display()));
        }
        Ok(Self { target: Destination::Exact, ..Self::beside(path) })
    }

    /// Goes on with a log. If that cannot be done safely, because another program has the file or
    /// has changed it, or it is read-only, the whole log goes into a new file beside it.
    pub fn continuing(path: PathBuf, tail: Option<Tail>) -> Self {
        Self { target: Destination::Existing(tail), ..Self::beside(path) }
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Hands more lines to the operating system, where they outlive this process. `whole` gives
    /// the log from its start to the end of those lines, in case it has to begin again.
    pub fn append(&mut self, lines: &[u8], whole: &dyn Fn() -> Vec<u8>) -> Result<(), Problem> {
        self.unwritten.extend(lines);
        self.flush(whole).map_err(|error| self.problem(&error))
    }

    /// Waits until the disk has all that has been appended.
    pub fn sync(&self) -> Result<(), Problem> {
        self.file.as_ref().map_or(Ok(()), Held::sync).map_err(|error| self.problem(&error))
    }

    fn problem(&self, error: &io::Error) -> Problem {
        io_problem("the match is not being saved", &self.path, error)
    }

    fn flush(&mut self, whole: &dyn Fn() -> Vec<u8>) -> io::Result<()> {
        if self.unwritten.is_empty() {
            return Ok(());
        }
        if self.file.as_ref().is_some_and(|file| file.is_lost(&self.path)) {
            self.start_over(whole());
        }
        let file = match self.file.take() {
            Some(file) => file,
            None => self.open(whole)?,
        };
        let file = self.file.insert(file);
        if self.is_ragged {
            file.cut_to(self.saved_bytes)?;
        }
        self.is_ragged = true;
        file.append(&self.unwritten)?;
        self.is_ragged = false;
        self.saved_bytes += self.unwritten.len() as u64;
        self.unwritten = Vec::new();
        Ok(())
    }

    fn open(&mut self, whole: &dyn Fn() -> Vec<u8>) -> io::Result<Held> {
        if let Destination::Existing(tail) = self.target {
            if let Some(tail) = tail
                && let Some(file) = Held::reopen(&self.path, tail.file_bytes)
            {
                self.saved_bytes = tail.sound_bytes;
                self.is_ragged = true;
                if !tail.ends_a_line {
                    self.unwritten.insert(0, b'\n');
                }
                return Ok(file);
            }
            self.start_over(whole());
        }
        medium::make_folder(self.path.parent().unwrap_or(Path::new("")))?;
        match self.target {
            Destination::Exact => Held::create(&self.path, true),
            _ => self.create_unused(),
        }
    }

    /// Gives up on the file, and readies the whole log for a new one.
    fn start_over(&mut self, whole: Vec<u8>) {
        *self = Self { unwritten: whole, ..Self::beside(self.path.clone()) };
    }

    fn create_unused(&mut self) -> io::Result<Held> {
        let stem = self.path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let mut path = self.path.clone();
        let mut number = 1;
        loop {
            match Held::create(&path, false) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                    number += 1;
                    path.set_file_name(format!("{stem}-{number}.jsonl"));
                }
                created => return created.inspect(|_| self.path = path),
            }
        }
    }
}
