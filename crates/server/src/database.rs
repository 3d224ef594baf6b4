//! The matches on disk. One thread commits whatever has come in from all of them in one
//! transaction, so they share the cost of waiting for the disk. Reading holds none of that up.

mod file;
mod migration;
mod queries;

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use file::Opened;
use rusqlite::Connection;
use tokio::sync::{Mutex, mpsc, oneshot};
use turnback_core::Problem;

/// How many matches are deleted in one commit, which others' moves may have to wait for.
const DELETED_AT_ONCE: usize = 8;

pub(crate) struct Database {
    jobs: mpsc::UnboundedSender<Job>,
    /// Until it is closed.
    reader: Arc<Mutex<Option<Connection>>>,
    is_failing: Arc<AtomicBool>,
}

/// Changes to one match, which are committed together or not at all.
#[derive(Default)]
pub(crate) struct Commit {
    pub(crate) code: String,
    /// The game of a match that is new.
    pub(crate) game: Option<&'static str>,
    /// Its setup and its pictures, if those are new.
    pub(crate) setup: Option<(String, String)>,
    pub(crate) record: Option<String>,
    pub(crate) is_new_round: bool,
    pub(crate) part: Option<Part>,
}

/// A stretch of a round.
pub(crate) struct Part {
    /// Higher than that of the stretch before.
    pub(crate) number: usize,
    /// Lines of the round's log.
    pub(crate) records: String,
    /// Each seat's `ack` after them, in JSON.
    pub(crate) acks: String,
}

pub(crate) struct Stored {
    pub(crate) game: String,
    pub(crate) setup: String,
    pub(crate) record: String,
    pub(crate) parts: Vec<Part>,
}

/// Word of a change that has been handed in.
pub(crate) struct Receipt(oneshot::Receiver<Result<(), Problem>>);

enum Change {
    Match(Commit),
    /// A replay's code, its match's, and the log.
    Replay(String, String, String),
    /// Someone is in these matches now.
    Visits(Vec<String>),
    /// These are deleted, if still nobody has been in them for so many days.
    Expiry(Vec<String>, u32),
    Close,
}

type Job = (Change, oneshot::Sender<Result<(), Problem>>);

/// What a client is told. The cause goes to the server's own log.
fn trouble() -> Problem {
    Problem::new(
        "the server cannot use its database",
        "Tell whoever runs it. The match goes on once it can.",
    )
}

fn logged(error: &rusqlite::Error) -> Problem {
    tracing::error!(%error, "the database failed");
    trouble()
}

impl Stored {
    pub(crate) fn bytes(&self) -> usize {
        self.setup.len() + self.parts.iter().map(|part| part.records.len()).sum::<usize>()
    }
}

impl Receipt {
    pub(crate) async fn wait(self) -> Result<(), Problem> {
        self.0.await.map_err(|_| trouble())?
    }
}

impl Database {
    pub(crate) fn open(folder: &Path) -> Result<Self, Problem> {
        let (opened, reader) = Opened::in_folder(folder)?;
        let (jobs, queue) = mpsc::unbounded_channel();
        let is_failing = Arc::<AtomicBool>::default();
        let this = Self {
            jobs,
            reader: Arc::new(Mutex::new(Some(reader))),
            is_failing: is_failing.clone(),
        };
        std::thread::spawn(move || write(opened, queue, &is_failing));
        Ok(this)
    }

    /// A match has one change under way at a time, which is what bounds the queue.
    pub(crate) fn commit(&self, commit: Commit) -> Receipt {
        self.hand_in(Change::Match(commit))
    }

    fn hand_in(&self, change: Change) -> Receipt {
        let (done, receipt) = oneshot::channel();
        self.jobs.send((change, done)).ok();
        Receipt(receipt)
    }

    async fn read<T: Send + 'static>(
        &self,
        query: impl FnOnce(&Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T, Problem> {
        let reader = self.reader.clone().lock_owned().await;
        let read = move || query(reader.as_ref().ok_or_else(trouble)?).map_err(|it| logged(&it));
        tokio::task::spawn_blocking(read).await.map_err(|_| trouble())?
    }

    pub(crate) async fn load(&self, code: &str) -> Result<Option<Stored>, Problem> {
        // After this, the match's earlier commits are done, and it cannot expire while it is read.
        self.note_visits(vec![code.to_owned()]).await.ok();
        let code = code.to_owned();
        self.read(move |reader| queries::load(reader, &code)).await
    }

    /// A JSON object.
    pub(crate) async fn pictures(&self, code: String) -> Result<Option<String>, Problem> {
        let sql = "SELECT pictures FROM pictures WHERE code = ?";
        self.read(move |reader| queries::text(reader, sql, &code)).await
    }

    pub(crate) async fn keep_replay(
        &self,
        replay: String,
        code: String,
        log: String,
    ) -> Result<(), Problem> {
        self.hand_in(Change::Replay(replay, code, log)).wait().await
    }

    pub(crate) async fn replay(&self, replay: String) -> Result<Option<String>, Problem> {
        let sql = "SELECT log FROM replays WHERE replay = ?";
        self.read(move |reader| queries::text(reader, sql, &replay)).await
    }

    pub(crate) async fn note_visits(&self, codes: Vec<String>) -> Result<(), Problem> {
        self.hand_in(Change::Visits(codes)).wait().await
    }

    /// Deletes the matches that nobody has been in for so many days, and counts them.
    pub(crate) async fn delete_older_than(&self, days: u32) -> Result<usize, Problem> {
        let codes = self.read(move |reader| queries::older_than(reader, days)).await?;
        for some in codes.chunks(DELETED_AT_ONCE) {
            self.hand_in(Change::Expiry(some.to_vec(), days)).wait().await?;
        }
        Ok(codes.len())
    }

    /// Whether the latest commit failed.
    pub(crate) fn is_failing(&self) -> bool {
        self.is_failing.load(Ordering::Relaxed)
    }

    /// Returns once all is in the one file, and another server can open that.
    pub(crate) async fn close(&self) {
        self.reader.lock().await.take();
        self.hand_in(Change::Close).wait().await.ok();
    }
}

fn write(mut opened: Opened, mut queue: mpsc::UnboundedReceiver<Job>, is_failing: &AtomicBool) {
    let mut batch = Vec::new();
    while queue.blocking_recv_many(&mut batch, usize::MAX) > 0 {
        let rows_before = opened.writer.total_changes();
        let changes = batch.iter().map(|(change, _)| change);
        let committed = queries::commit(&mut opened.writer, changes).map_err(|it| logged(&it));
        // A commit that changes nothing says nothing of whether the disk takes writes.
        if committed.is_err() || opened.writer.total_changes() > rows_before {
            is_failing.store(committed.is_err(), Ordering::Relaxed);
        }
        let closing = batch.extract_if(.., |(change, _)| matches!(change, Change::Close)).last();
        for (_, done) in batch.drain(..) {
            done.send(committed.clone()).ok();
        }
        if let Some((_, done)) = closing {
            done.send(opened.close().map_err(|it| logged(&it))).ok();
            return;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn it_is_failing_from_a_failed_commit_until_a_good_one_whatever_is_looked_for_between() {
        let folder = tempfile::tempdir().unwrap();
        let database = Database::open(folder.path()).unwrap();
        // A code can be stored only once.
        for (code, fails) in [("A", false), ("A", true), ("B", false)] {
            let change = Commit { code: code.to_owned(), game: Some("race"), ..Commit::default() };
            assert_eq!(database.commit(change).wait().await.is_err(), fails);
            assert!(database.load("C").await.unwrap().is_none());
            assert_eq!(database.is_failing(), fails);
        }
    }
}
