//! The database's tables, and the steps from each version of them to the next. A new database takes
//! every step.

use rusqlite::{Connection, Transaction, params};
use serde::Deserialize;
use serde_json::value::RawValue;
use turnback_core::{Bookmark, Seat, Timer};
use turnback_host::Host;
use turnback_log::Record;

pub(super) const VERSION: u32 = 4;

const VERSION_1: &str = "
    CREATE TABLE setups (code TEXT PRIMARY KEY, game TEXT NOT NULL, setup TEXT NOT NULL);
    CREATE TABLE records (code TEXT PRIMARY KEY, record TEXT NOT NULL) WITHOUT ROWID;
    CREATE TABLE entries (
        code TEXT NOT NULL, step INTEGER NOT NULL, entry TEXT NOT NULL, PRIMARY KEY (code, step)
    ) WITHOUT ROWID;";

/// It takes the place of `entries`.
const PARTS: &str = "
    CREATE TABLE parts (
        code TEXT NOT NULL, number INTEGER NOT NULL, records TEXT NOT NULL, acks TEXT NOT NULL,
        PRIMARY KEY (code, number)
    ) WITHOUT ROWID;";

/// When someone was last in each match, in Unix seconds. Earlier matches count from now.
const VISITS: &str = "
    CREATE TABLE visits (code TEXT PRIMARY KEY, at INTEGER NOT NULL) WITHOUT ROWID;
    INSERT INTO visits SELECT code, unixepoch() FROM setups;";

/// A match's pictures as a JSON object, and the logs that its players have made replays of.
const PICTURES_AND_REPLAYS: &str = "
    CREATE TABLE pictures (code TEXT PRIMARY KEY, pictures TEXT NOT NULL);
    CREATE TABLE replays (replay TEXT PRIMARY KEY, code TEXT NOT NULL, log TEXT NOT NULL);
    CREATE INDEX replays_by_code ON replays (code);";

/// Takes all the steps, or none if one fails. It gives the version that the database had.
pub(super) fn bring_up_to_date(connection: &mut Connection) -> rusqlite::Result<u32> {
    let found = connection.pragma_query_value(None, "user_version", |row| row.get(0))?;
    if found >= VERSION {
        return Ok(found);
    }
    let transaction = connection.transaction()?;
    if found < 1 {
        transaction.execute_batch(VERSION_1)?;
    }
    if found < 2 {
        transaction.execute_batch(PARTS)?;
        entries_to_parts(&transaction)?;
        transaction.execute_batch("DROP TABLE entries;")?;
    }
    if found < 3 {
        transaction.execute_batch(VISITS)?;
    }
    transaction.execute_batch(PICTURES_AND_REPLAYS)?;
    transaction.pragma_update(None, "user_version", VERSION)?;
    transaction.commit()?;
    Ok(found)
}

/// A stretch of a round in version 1.
#[derive(Deserialize)]
struct EntryV1<'a> {
    #[serde(borrow)]
    actions: Vec<ActionV1<'a>>,
    acks: &'a RawValue,
    /// The steps that a bot took for a player who ran out of time.
    #[serde(default)]
    late: Vec<usize>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum ActionV1<'a> {
    Play(Seat, #[serde(borrow)] &'a RawValue),
    Tick,
    Timeout(Timer),
}

/// No game is needed for this, so the matches of one that this server lacks are kept too.
fn entries_to_parts(transaction: &Transaction) -> rusqlite::Result<()> {
    let mut entries = transaction.prepare("SELECT code, step, entry FROM entries")?;
    let mut insert = transaction.prepare("INSERT INTO parts VALUES (?, ?, ?, ?)")?;
    let mut rows = entries.query([])?;
    while let Some(row) = rows.next()? {
        let code: String = row.get(0)?;
        let step: i64 = row.get(1)?;
        let entry: String = row.get(2)?;
        // A damaged entry is kept as it is. Its match did not load before, and does not now.
        let (records, acks) = as_records(&entry).unwrap_or_else(|_| (format!("{entry}\n"), "[]"));
        insert.execute(params![code, step, records, acks])?;
    }
    Ok(())
}

fn as_records(entry: &str) -> serde_json::Result<(String, &str)> {
    let EntryV1 { actions, acks, late } = serde_json::from_str(entry)?;
    let mut records = Vec::new();
    for action in actions {
        match (action, records.last_mut()) {
            (ActionV1::Tick, Some(Record::Ticks(count))) => *count += 1,
            (ActionV1::Tick, _) => records.push(Record::Ticks(1)),
            (ActionV1::Play(seat, play), _) => records.push(Record::Play { seat, play }),
            (ActionV1::Timeout(timer), _) => records.push(Record::Timeout(timer)),
        }
    }
    let mark = |step| Record::Bookmark(Bookmark::new(0, step, Some(Host::OUT_OF_TIME.to_owned())));
    records.extend(late.into_iter().map(mark));
    let lines = records.iter().map(|record| Ok(serde_json::to_string(record)? + "\n"));
    Ok((lines.collect::<serde_json::Result<_>>()?, acks.get()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_entry_becomes_the_lines_of_a_log_with_its_moves_untouched() {
        let entry = r#"{"actions":["tick","tick",{"play":[1,{"b":1,"a":2}]},
            {"timeout":{"tag":0,"set_at":3,"millis":9}}],"acks":[0,4],"late":[3]}"#;
        let (records, acks) = as_records(entry).unwrap();
        let lines: Vec<_> = records.lines().collect();
        assert_eq!(lines[..2], [r#"{"ticks":2}"#, r#"{"play":{"seat":1,"move":{"b":1,"a":2}}}"#]);
        assert_eq!(lines[2], r#"{"timeout":{"tag":0,"set_at":3,"millis":9}}"#);
        assert!(lines[3].starts_with(r#"{"bookmark":{"branch":0,"step":3,"note":"The player"#));
        assert_eq!(acks, "[0,4]");
    }
}
