//! `game-log.txt`: every line to and from the bots, with the time.

use std::fs::File;
use std::io::{LineWriter, Write};
use std::path::Path;
use std::time::SystemTime;

use serde_json::{Value as Json, json};
use turnback_core::{Problem, Seat};
use turnback_rts_host::Address;
use turnback_storage::io_problem;

const FILE: &str = "game-log.txt";

pub(super) struct Traffic(Option<LineWriter<File>>);

impl Traffic {
    pub(super) fn open(is_wanted: bool) -> Result<Self, Problem> {
        let file = is_wanted.then(|| File::create(FILE)).transpose();
        Ok(Self(
            file.map_err(|error| io_problem("cannot be written", Path::new(FILE), &error))?
                .map(LineWriter::new),
        ))
    }

    pub(super) fn connection(&mut self, seat: Seat, Address { host, port }: &Address) {
        self.write(json!({ "type": "connection", "id": seat, "host": host, "port": port }));
    }

    pub(super) fn lines(&mut self, direction: &str, seat: Seat, lines: &[u8]) {
        if self.0.is_some() {
            for line in String::from_utf8_lossy(lines).lines() {
                self.write(json!({ "type": direction, "id": seat, "msg": line }));
            }
        }
    }

    fn write(&mut self, mut entry: Json) {
        let Some(file) = &mut self.0 else { return };
        entry["time"] =
            json!(SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as u64);
        if let Err(error) = writeln!(file, "{entry}") {
            super::note(format_args!(
                "warning: {:#}",
                io_problem("cannot be written", Path::new(FILE), &error)
            ));
            self.0 = None;
        }
    }
}
