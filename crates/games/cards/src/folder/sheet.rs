//! A spreadsheet as rows of text, whether it was saved as CSV or as a workbook.

use std::io::{self, Cursor, Read};
use std::path::Path;

use calamine::{DataRef, Reader, Xlsx};
use serde::{Deserialize, Serialize};
use turnback_core::words::from_a_cell;
use turnback_core::{Files, Problem, composed};

use super::catalog::{NAME, column_key};
use crate::ids::key;
use crate::limits::{MAX_COLUMNS, MAX_ROWS, MAX_WORKBOOK_BYTES};

const SEPARATORS: [u8; 3] = [b',', b';', b'\t'];
/// Empty rows and notes count too.
const MAX_LINES: usize = 4 * MAX_ROWS;

/// A file of CSV, or one tab of a workbook.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Sheet {
    pub(crate) file: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) tab: Option<String>,
    /// Each in its place, as a spreadsheet numbers them.
    pub(crate) rows: Vec<Vec<String>>,
}

pub(super) fn is_name_heading(cell: &str) -> bool {
    matches!(&*key(cell), "name" | "card name")
}

impl Sheet {
    /// Those of a file's tabs that have cards.
    pub(crate) fn read(file: &str, files: &dyn Files) -> Result<Vec<Self>, Problem> {
        let is_a_workbook =
            Path::new(file).extension().is_some_and(|it| it.eq_ignore_ascii_case("xlsx"));
        let mut sheets = if is_a_workbook {
            workbook(file, &files.read_bytes(file)?)?
        } else {
            vec![separated(file, &files.read(file)?)?]
        };
        sheets.retain(|sheet| sheet.header().is_some());
        if sheets.is_empty() {
            let remedy = "Put a row of headings above the cards, and make one of them `name`.";
            return Err(Problem::new("no column is headed `name`", remedy).in_file(file));
        }
        for row in sheets.iter_mut().flat_map(|sheet| &mut sheet.rows) {
            row.truncate(row.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1));
        }
        Ok(sheets)
    }

    /// The row of headings. Any above it are titles or notes.
    pub(crate) fn header(&self) -> Option<usize> {
        self.rows.iter().position(|row| row.iter().any(|cell| is_name_heading(cell)))
    }

    /// Such as `cards.xlsx, Creatures!F12`.
    pub(crate) fn address(&self, row: usize, column: usize) -> String {
        let letter = |place: usize| char::from(b'A' + (place % 26) as u8);
        let first = (column / 26).checked_sub(1).map(letter).map(String::from).unwrap_or_default();
        let tab = self.tab.as_ref().map(|tab| format!("{tab}!")).unwrap_or_default();
        format!("{}, {tab}{first}{}{}", self.file, letter(column), row + 1)
    }

    /// The column with this heading, or with another that means the same.
    pub(crate) fn column(&self, heading: &str) -> Option<usize> {
        let wanted = column_key(heading);
        self.rows[self.header()?].iter().position(|it| column_key(it) == wanted)
    }

    /// The row of the card with this name.
    pub(crate) fn row(&self, card: &str) -> Option<usize> {
        let names = self.column(NAME)?;
        let wanted = key(card);
        (self.header()? + 1..self.rows.len())
            .find(|&row| key(&tidy(self.cell(row, names))) == wanted)
    }

    pub(crate) fn cell(&self, row: usize, column: usize) -> &str {
        self.rows[row].get(column).map_or("", String::as_str)
    }

    fn too_large(&self) -> Problem {
        let cause = format_args!("it has over {MAX_LINES} rows, or over {MAX_COLUMNS} columns");
        Problem::new(cause, "Clear the cells that are far from the cards.").in_file(&self.file)
    }
}

/// The separator that finds the most headings, and how many that is.
pub(crate) fn separator_of(text: &str) -> (u8, usize) {
    let headings = |separator: u8| {
        let mut rows = records(text, separator).take(MAX_LINES);
        (separator, rows.find(|it| it.iter().any(is_name_heading)).map_or(0, |it| it.len()))
    };
    SEPARATORS.map(headings).into_iter().rev().max_by_key(|it| it.1).unwrap_or_default()
}

fn separated(file: &str, text: &str) -> Result<Sheet, Problem> {
    let (separator, width) = separator_of(text);
    let mut sheet = Sheet { file: file.to_owned(), ..Sheet::default() };
    let mut last_record = "";
    for record in records(text, separator) {
        let rest =
            record.position().and_then(|it| text.get(it.byte() as usize..)).unwrap_or_default();
        last_record = rest.trim_start_matches('\n');
        let cells: Vec<_> = record.iter().map(|cell| from_a_cell(cell.trim()).to_owned()).collect();
        let filled = cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1);
        let row = sheet.rows.len() + rest.len() - last_record.len();
        if row >= MAX_LINES && filled == 0 {
            continue;
        }
        if row >= MAX_LINES || filled > MAX_COLUMNS {
            return Err(sheet.too_large());
        }
        if filled > width && sheet.header().is_some() {
            let separator = char::from(separator).escape_default();
            let remedy =
                format_args!("Put a cell that has a `{separator}` in it between double quotes.");
            let problem = Problem::new("this row has more cells than there are headings", remedy);
            return Err(problem.in_file(sheet.address(row, width)));
        }
        sheet.rows.resize(row, Vec::new());
        sheet.rows.push(cells);
    }
    // A quote that is never closed takes in all the rows below it.
    if last_record.matches('"').count() % 2 == 1 && last_record.trim_end().contains('\n') {
        let row = sheet.rows.len() - 1;
        let problem =
            Problem::new("the quote of this cell is never closed", "Close it with a `\"`.");
        return Err(problem.in_file(sheet.address(row, sheet.rows[row].len() - 1)));
    }
    Ok(sheet)
}

pub(crate) fn records(text: &str, separator: u8) -> impl Iterator<Item = csv::StringRecord> {
    let mut reader = csv::ReaderBuilder::new();
    reader.has_headers(false).flexible(true).delimiter(separator);
    // Neither the reading nor the text can fail.
    reader.from_reader(text.as_bytes()).into_records().flatten()
}

fn workbook(file: &str, bytes: &[u8]) -> Result<Vec<Sheet>, Problem> {
    let unreadable = |error: &dyn std::error::Error| {
        let cause = format_args!("this cannot be read as a workbook: {error}");
        Problem::new(cause, "Save it again as xlsx with no password, or as CSV.").in_file(file)
    };
    if unpacked_size(bytes).map_err(|it| unreadable(&it))? > MAX_WORKBOOK_BYTES {
        let cause = format_args!("it unpacks to over {} MiB", MAX_WORKBOOK_BYTES >> 20);
        return Err(Problem::new(cause, "Take its pictures out, or save it as CSV.").in_file(file));
    }
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(|it| unreadable(&it))?;
    let mut sheets = Vec::new();
    let mut text_bytes = 0;
    for tab in workbook.sheet_names() {
        let mut cells = match workbook.worksheet_cells_reader(&tab) {
            Err(calamine::XlsxError::NotAWorksheet(_)) => continue,
            cells => cells.map_err(|it| unreadable(&it))?,
        };
        let mut sheet = Sheet { file: file.to_owned(), tab: Some(tab.clone()), rows: Vec::new() };
        while let Some(cell) = cells.next_cell().map_err(|it| unreadable(&it))? {
            let (row, column) = (cell.get_position().0 as usize, cell.get_position().1 as usize);
            let text = text_of(cell.get_value());
            // Many cells can share one long text.
            text_bytes += text.len() as u64;
            let fits = row < MAX_LINES && column < MAX_COLUMNS && text_bytes <= MAX_WORKBOOK_BYTES;
            if fits && !text.is_empty() {
                sheet.rows.resize(sheet.rows.len().max(row + 1), Vec::new());
                let cells = &mut sheet.rows[row];
                cells.resize(cells.len().max(column + 1), String::new());
                cells[column] = text;
            } else if !text.is_empty() && sheet.header().is_some() {
                return Err(sheet.too_large());
            } else if !text.is_empty() {
                break;
            }
        }
        sheets.extend(sheet.header().map(|_| sheet));
    }
    Ok(sheets)
}

/// It stops counting past the limit. What an archive says of its sizes may be false.
fn unpacked_size(bytes: &[u8]) -> io::Result<u64> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes))?;
    let mut size = 0;
    for part in 0..archive.len() {
        let left = (MAX_WORKBOOK_BYTES + 1).saturating_sub(size);
        size += io::copy(&mut archive.by_index(part)?.take(left), &mut io::sink())?;
    }
    Ok(size)
}

/// A cell's text as it is compared and compiled.
pub(crate) fn tidy(text: &str) -> String {
    composed(from_a_cell(text.replace("\r\n", "\n").replace('\r', "\n").trim()))
}

/// A formula gives the value that was saved with it.
fn text_of(cell: &DataRef) -> String {
    match cell {
        DataRef::Empty => String::new(),
        DataRef::Int(number) => number.to_string(),
        // A sum of tenths may miss its whole number by a hair.
        DataRef::Float(number) => {
            format!("{number:.9}").trim_end_matches('0').trim_end_matches('.').to_owned()
        }
        DataRef::Bool(truth) => if *truth { "yes" } else { "no" }.to_owned(),
        DataRef::SharedString(text) => tidy(text),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
            tidy(text)
        }
        DataRef::DateTime(_) => "#DATE!".to_owned(),
        DataRef::Error(error) => error.to_string(),
    }
}
