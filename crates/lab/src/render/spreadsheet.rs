//! A document as CSV.

use crate::Estimate;
use crate::document::{Block, Document};

const COLUMNS: [&str; 6] = ["table", "name", "figure", "value", "low", "high"];

pub(crate) fn inert(text: &str) -> String {
    turnback_core::words::as_a_cell(&turnback_core::printable(text))
}

pub(crate) fn cells(Estimate { value, low, high }: Estimate) -> [String; 3] {
    [value, low, high].map(|it| format!("{it:.5}"))
}

/// Short rows are filled out.
pub(crate) fn csv_of(headings: &[&str], rows: Vec<Vec<String>>) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(headings).ok();
    for mut row in rows {
        row.resize(headings.len(), String::new());
        writer.write_record(row).ok();
    }
    String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned()
}

pub(super) fn render(document: &Document) -> String {
    let mut rows = Vec::new();
    let mut add = |names: [&str; 3], figure| {
        rows.push(names.map(inert).into_iter().chain(cells(figure)).collect());
    };
    for finding in &document.findings {
        add(["findings", &finding.names.join(" + "), &finding.text], finding.figure);
    }
    for block in document.sections.iter().flat_map(|section| &section.blocks) {
        let Block::Table(table) = block else { continue };
        for row in &table.rows {
            for (column, cell) in table.columns.iter().zip(&row.cells) {
                if let Some(cell) = cell {
                    add([&table.key, &row.name, &column.title], cell.figure);
                }
            }
        }
    }
    csv_of(&COLUMNS, rows)
}
