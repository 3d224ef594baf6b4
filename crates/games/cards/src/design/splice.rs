//! Writes changes into a file of CSV, and leaves each row that they do not touch byte for byte.

use std::collections::{BTreeMap, VecDeque};

use turnback_core::words::as_a_cell;

use crate::folder::{Change, Sheet, csv_line, records, separator_of};

const MARK: char = '\u{feff}';

pub(super) fn spliced(file: &str, changes: &[Change]) -> String {
    let text = file.trim_start_matches(MARK);
    let (separator, _) = separator_of(text);
    let ending = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let start_of = |record: &csv::StringRecord| {
        let rest = record.position().and_then(|it| text.get(it.byte() as usize..));
        text.len() - rest.unwrap_or_default().trim_start_matches(['\r', '\n']).len()
    };
    let records: Vec<_> = records(text, separator).collect();
    let starts: Vec<_> = records.iter().map(start_of).chain([text.len()]).collect();
    let rows: Vec<Vec<String>> =
        records.iter().map(|record| record.iter().map(String::from).collect()).collect();
    let mut as_saved: BTreeMap<&[String], VecDeque<&str>> = BTreeMap::new();
    for (row, span) in rows.iter().zip(starts.windows(2)) {
        as_saved.entry(row).or_default().push_back(&text[span[0]..span[1]]);
    }

    let mut sheets = [Sheet { rows: rows.clone(), ..Sheet::default() }];
    for change in changes {
        change.lay(&mut sheets, as_a_cell);
    }
    let mut written = file[..file.len() - text.len() + starts[0]].to_owned();
    for row in sheets[0].rows.iter().filter(|row| !row.is_empty()) {
        if written.ends_with(|it| !matches!(it, '\r' | '\n' | MARK)) {
            written.push_str(ending);
        }
        match as_saved.get_mut(&row[..]).and_then(VecDeque::pop_front) {
            Some(line) => written.push_str(line),
            None => written.extend([&csv_line(row, separator), ending]),
        }
    }
    written
}
