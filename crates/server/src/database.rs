//! The matches on disk. One thread commits whatever has come in from all of them in one
//! transaction, so they share the cost of waiting for the disk.

use std::fs::{self, File};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use rusqlite::{Connection, OptionalExtension, params};
use tokio::sync::{mpsc, oneshot};
use turnback_core::Problem;
use turnback_storage::io_problem;

use crate::migration::{self, VERSION};

#[derive(Clone)]
pub(crate) struct Database {
    jobs: mpsc::UnboundedSender<Job>,
    is_failing: Arc<AtomicBool>,
}

/// Changes to one match, which are committed together or not at all.
#[derive(Default)]
pub(crate) struct Commit {
    pub(crate) code: String,
    /// The game and the setup of a match that is new.
    pub(crate) setup: Option<(&'static str, String)>,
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

pub(crate) type Receipt = oneshot::Receiver<Result<(), Problem>>;

enum Job {
    Commit(Commit, oneshot::Sender<Result<(), Problem>>),
    Load(String, oneshot::Sender<Result<Option<Stored>, Problem>>),
}

/// What a client is told. The cause goes to the server's own log.
pub(crate) fn trouble() -> Problem {
    Problem::new(
        "the server cannot use its database",
        "Tell whoever runs it. The match goes on once it can.",
    )
}

impl Database {
    pub(crate) fn open(folder: &Path) -> Result<Self, Problem> {
        let path = folder.join("matches.sqlite");
        let lock = folder.join("server.lock");
        fs::create_dir_all(folder).map_err(|error| io_problem("cannot be made", folder, &error))?;
        let lock =
            File::create(&lock).map_err(|error| io_problem("cannot be written", &lock, &error))?;
        let refuse = |cause: &dyn std::fmt::Display, remedy| {
            Problem::new(cause, remedy).in_file(path.display())
        };
        lock.try_lock().map_err(|_| {
            refuse(&"another server is using this database", "Stop it, or use another folder.")
        })?;
        let prepare = || {
            let mut connection = Connection::open(&path)?;
            // Each match's move dirties a page of its own, so small pages make a commit small.
            connection.execute_batch(
                "PRAGMA page_size = 1024; PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;",
            )?;
            connection.pragma_update(None, "wal_autocheckpoint", 8000)?;
            let version = migration::bring_up_to_date(&mut connection)?;
            Ok((connection, version))
        };
        let (mut connection, version) = prepare().map_err(|error: rusqlite::Error| {
            let is_full = error.sqlite_error_code() == Some(rusqlite::ErrorCode::DiskFull);
            refuse(
                &error,
                if is_full {
                    "Free some space on that disk."
                } else {
                    "Restore it from a backup, or use another folder."
                },
            )
        })?;
        if version > VERSION {
            return Err(refuse(
                &format_args!(
                    "this database is of version {version}, and this program reads version {VERSION}"
                ),
                "Use a newer Turnback.",
            ));
        }
        let (jobs, mut queue) = mpsc::unbounded_channel();
        let is_failing = Arc::<AtomicBool>::default();
        let this = Self { jobs, is_failing: is_failing.clone() };
        std::thread::spawn(move || {
            let mut batch = Vec::new();
            while queue.blocking_recv_many(&mut batch, usize::MAX) > 0 {
                // Loads alone say nothing of whether the disk takes writes.
                let writes = batch.iter().any(|job| matches!(job, Job::Commit(..)));
                let is_committed = work(&mut connection, &mut batch);
                if writes {
                    is_failing.store(!is_committed, Ordering::Relaxed);
                }
            }
            drop((connection, lock));
        });
        Ok(this)
    }

    /// A match has one change under way at a time, which is what bounds the queue.
    pub(crate) fn commit(&self, change: Commit) -> Receipt {
        let (done, receipt) = oneshot::channel();
        self.jobs.send(Job::Commit(change, done)).ok();
        receipt
    }

    pub(crate) async fn load(&self, code: &str) -> Result<Option<Stored>, Problem> {
        let (done, found) = oneshot::channel();
        self.jobs.send(Job::Load(code.to_owned(), done)).ok();
        found.await.map_err(|_| trouble())?
    }

    /// Whether the latest commit failed.
    pub(crate) fn is_failing(&self) -> bool {
        self.is_failing.load(Ordering::Relaxed)
    }
}

/// Says whether the changes were committed.
fn work(connection: &mut Connection, batch: &mut Vec<Job>) -> bool {
    let logged = |error: rusqlite::Error| {
        tracing::error!(%error, "the database failed");
        trouble()
    };
    let changes = batch
        .iter()
        .filter_map(|job| if let Job::Commit(change, _) = job { Some(change) } else { None });
    let committed = commit(connection, changes).map_err(logged);
    for job in batch.drain(..) {
        match job {
            Job::Commit(_, done) => drop(done.send(committed.clone())),
            Job::Load(code, done) => drop(done.send(load(connection, &code).map_err(logged))),
        }
    }
    committed.is_ok()
}

fn commit<'a>(
    connection: &mut Connection,
    changes: impl Iterator<Item = &'a Commit>,
) -> rusqlite::Result<()> {
    let transaction = connection.transaction()?;
    let run =
        |sql, values: &[&dyn rusqlite::ToSql]| transaction.prepare_cached(sql)?.execute(values);
    for Commit { code, setup, record, is_new_round, part } in changes {
        if let Some((game, setup)) = setup {
            run("INSERT INTO setups VALUES (?, ?, ?)", params![code, game, setup])?;
        }
        if let Some(record) = record {
            run("INSERT OR REPLACE INTO records VALUES (?, ?)", params![code, record])?;
        }
        if *is_new_round {
            run("DELETE FROM parts WHERE code = ?", params![code])?;
        }
        if let Some(Part { number, records, acks }) = part {
            run(
                "INSERT INTO parts VALUES (?, ?, ?, ?)",
                params![code, *number as i64, records, acks],
            )?;
        }
    }
    transaction.commit()
}

fn load(connection: &Connection, code: &str) -> rusqlite::Result<Option<Stored>> {
    let part = |row: &rusqlite::Row| {
        Ok(Part { number: row.get::<_, i64>(0)? as usize, records: row.get(1)?, acks: row.get(2)? })
    };
    let sql = "SELECT number, records, acks FROM parts WHERE code = ? ORDER BY number";
    let parts =
        connection.prepare_cached(sql)?.query_map([code], part)?.collect::<Result<_, _>>()?;
    let sql = "SELECT game, setup, record FROM setups JOIN records USING (code) WHERE code = ?";
    let stored = |row: &rusqlite::Row| {
        Ok(Stored { game: row.get(0)?, setup: row.get(1)?, record: row.get(2)?, parts })
    };
    connection.query_row(sql, [code], stored).optional()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn it_is_failing_from_a_failed_commit_until_a_good_one_whatever_is_loaded_between() {
        let folder = tempfile::tempdir().unwrap();
        let database = Database::open(folder.path()).unwrap();
        // A code can be stored only once.
        for (code, fails) in [("A", false), ("A", true), ("B", false)] {
            let setup = Some(("race", String::new()));
            let change = Commit { code: code.to_owned(), setup, ..Commit::default() };
            assert_eq!(database.commit(change).await.unwrap().is_err(), fails);
            // The second answer shows that the first one's batch is over.
            for _ in 0..2 {
                database.load(code).await.unwrap();
            }
            assert_eq!(database.is_failing(), fails);
        }
    }
}
