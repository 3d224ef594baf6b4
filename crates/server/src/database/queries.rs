//! The SQL that reads and changes matches.

use rusqlite::{Connection, OptionalExtension, Row, ToSql, params};

use super::{Change, Commit, Part, Stored};

pub(super) fn commit<'a>(
    writer: &mut Connection,
    changes: impl Iterator<Item = &'a Change>,
) -> rusqlite::Result<()> {
    let transaction = writer.transaction()?;
    for change in changes {
        match change {
            Change::Match(commit) => save(&transaction, commit)?,
            Change::Replay(replay, code, log) => {
                run(
                    &transaction,
                    "INSERT OR IGNORE INTO replays VALUES (?, ?, ?)",
                    &[replay, code, log],
                )?;
            }
            Change::Visits(codes) => {
                for code in codes {
                    run(
                        &transaction,
                        "UPDATE visits SET at = unixepoch() WHERE code = ?",
                        &[code],
                    )?;
                }
            }
            Change::Expiry(codes, days) => {
                codes.iter().try_for_each(|code| expire(&transaction, code, *days))?;
            }
            Change::Close => {}
        }
    }
    transaction.commit()
}

fn run(writer: &Connection, sql: &str, values: &[&dyn ToSql]) -> rusqlite::Result<usize> {
    writer.prepare_cached(sql)?.execute(values)
}

fn save(writer: &Connection, commit: &Commit) -> rusqlite::Result<()> {
    let Commit { code, game, setup, record, is_new_round, part } = commit;
    if let Some(game) = game {
        run(writer, "INSERT INTO setups VALUES (?, ?, '')", params![code, game])?;
        run(writer, "INSERT INTO visits VALUES (?, unixepoch())", params![code])?;
    }
    if let Some((setup, pictures)) = setup {
        run(writer, "UPDATE setups SET setup = ? WHERE code = ?", params![setup, code])?;
        run(writer, "INSERT OR REPLACE INTO pictures VALUES (?, ?)", params![code, pictures])?;
    }
    if let Some(record) = record {
        run(writer, "INSERT OR REPLACE INTO records VALUES (?, ?)", params![code, record])?;
    }
    if *is_new_round {
        run(writer, "DELETE FROM parts WHERE code = ?", params![code])?;
    }
    if let Some(Part { number, records, acks }) = part {
        let values = params![code, *number as i64, records, acks];
        run(writer, "INSERT INTO parts VALUES (?, ?, ?, ?)", values)?;
    }
    Ok(())
}

fn expire(writer: &Connection, code: &str, days: u32) -> rusqlite::Result<()> {
    let sql = "DELETE FROM visits WHERE code = ? AND at < unixepoch() - 86400 * ?";
    if run(writer, sql, params![code, days])? > 0 {
        for table in ["setups", "records", "parts", "pictures", "replays"] {
            run(writer, &format!("DELETE FROM {table} WHERE code = ?"), params![code])?;
        }
    }
    Ok(())
}

pub(super) fn text(reader: &Connection, sql: &str, key: &str) -> rusqlite::Result<Option<String>> {
    reader.query_row(sql, [key], |row| row.get(0)).optional()
}

pub(super) fn older_than(reader: &Connection, days: u32) -> rusqlite::Result<Vec<String>> {
    let sql = "SELECT code FROM visits WHERE at < unixepoch() - 86400 * ?";
    reader.prepare_cached(sql)?.query_map([days], |row| row.get(0))?.collect()
}

pub(super) fn load(reader: &Connection, code: &str) -> rusqlite::Result<Option<Stored>> {
    let part = |row: &Row| {
        Ok(Part { number: row.get::<_, i64>(0)? as usize, records: row.get(1)?, acks: row.get(2)? })
    };
    let sql = "SELECT number, records, acks FROM parts WHERE code = ? ORDER BY number";
    let parts = reader.prepare_cached(sql)?.query_map([code], part)?.collect::<Result<_, _>>()?;
    let sql = "SELECT game, setup, record FROM setups JOIN records USING (code) WHERE code = ?";
    let stored = |row: &Row| {
        Ok(Stored { game: row.get(0)?, setup: row.get(1)?, record: row.get(2)?, parts })
    };
    reader.query_row(sql, [code], stored).optional()
}
