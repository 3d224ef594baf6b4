//! The database's file: who may read it, who may use it, and leaving it whole.

use std::fs::File;
use std::path::Path;

use rusqlite::{Connection, ErrorCode, OpenFlags};
use turnback_core::Problem;
use turnback_storage::{io_problem, make_private_folder};

use super::migration::{self, VERSION};

pub(super) struct Opened {
    pub(super) writer: Connection,
    /// It keeps other servers out.
    _lock: File,
}

impl Opened {
    /// With a second connection, for reading.
    pub(super) fn in_folder(folder: &Path) -> Result<(Self, Connection), Problem> {
        let path = folder.join("matches.sqlite");
        let refuse = |cause: &dyn std::fmt::Display, remedy| {
            Problem::new(cause, remedy).in_file(path.display())
        };
        make_private_folder(folder)?;
        let lock = touch(&folder.join("server.lock"))?;
        lock.try_lock().map_err(|_| {
            refuse(&"another server is using this database", "Stop it, or use another folder.")
        })?;
        touch(&path)?;
        #[cfg(unix)]
        keep_private(folder);

        let (writer, reader, version) = connect(&path).map_err(|error| {
            let remedy = match error.sqlite_error_code() {
                Some(ErrorCode::DiskFull) => "Free some space on that disk.",
                _ => "Restore it from a backup, or use another folder.",
            };
            refuse(&error, remedy)
        })?;
        if version > VERSION {
            let cause = format!(
                "this database is of version {version}, and this program reads version {VERSION}"
            );
            return Err(refuse(&cause, "Use a newer Turnback."));
        }
        Ok((Self { writer, _lock: lock }, reader))
    }

    /// Moves the write-ahead log into the file. Closing does that too, but not while a backup reads.
    pub(super) fn close(self) -> rusqlite::Result<()> {
        self.writer.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |_| Ok(()))?;
        self.writer.close().map_err(|(_, error)| error)
    }
}

/// Opens a file as it is, or makes it for its owner alone.
fn touch(path: &Path) -> Result<File, Problem> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let opened = options.append(true).create(true).open(path);
    opened.map_err(|error| io_problem("cannot be written", path, &error))
}

/// The files hold the dice keys, and may be older or a copy. New ones get the first's mode.
#[cfg(unix)]
fn keep_private(folder: &Path) {
    use std::os::unix::fs::PermissionsExt;
    for name in ["matches.sqlite", "matches.sqlite-wal", "matches.sqlite-shm"] {
        let changed = std::fs::set_permissions(folder.join(name), PermissionsExt::from_mode(0o600));
        if let Some(error) = changed.err().filter(|it| it.kind() != std::io::ErrorKind::NotFound) {
            tracing::warn!(name, %error, "other users may be able to read the database");
        }
    }
}

/// The writer, the reader, and the version that the database had.
fn connect(path: &Path) -> rusqlite::Result<(Connection, Connection, u32)> {
    let mut writer = Connection::open(path)?;
    // Each match's move dirties a page of its own, so small pages make a commit small.
    writer.execute_batch(
        "PRAGMA page_size = 1024; PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;",
    )?;
    writer.pragma_update(None, "wal_autocheckpoint", 8000)?;
    let version = migration::bring_up_to_date(&mut writer)?;
    Ok((writer, Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY)?, version))
}
