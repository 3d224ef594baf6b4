//! A document for a terminal.

use turnback_core::printable;

use crate::document::{Block, Document, Listing, Prominence, Table};

pub(super) fn render(document: &Document) -> String {
    let mut lines = vec![document.title.clone()];
    lines.extend(document.notes.iter().cloned());
    for (place, finding) in document.findings.iter().enumerate() {
        if place == Document::LEADING {
            lines.extend([String::new(), "Lesser findings".to_owned()]);
        }
        let log = finding.example.as_ref().and_then(|it| it.log.as_ref());
        let example = log.map(|log| format!(" See {log}")).unwrap_or_default();
        lines.extend((place < Document::LEADING).then(String::new));
        lines.push(format!("{}. {}", place + 1, finding.text));
        lines.push(format!("   {}{example}", finding.basis()));
    }
    for section in document.sections.iter().filter(|it| it.prominence != Prominence::Buried) {
        lines.extend([String::new(), section.title.clone()]);
        lines.push("-".repeat(section.title.chars().count()));
        section.blocks.iter().for_each(|block| add(block, &mut lines));
    }
    lines.iter().map(|line| printable(line).trim_end().to_owned() + "\n").collect()
}

fn add(block: &Block, lines: &mut Vec<String>) {
    match block {
        Block::Text(text) => lines.push(text.clone()),
        Block::Listing(Listing { file, text }) => {
            lines.extend(text.lines().map(|line| format!("    {line}")));
            lines.extend(file.iter().map(|file| format!("That is {file}")));
        }
        Block::Examples(examples) => {
            let each = examples.iter().map(|it| format!("{} {}", it.label, it.game));
            lines.push(format!("Games to look at: {}.", each.collect::<Vec<_>>().join(", ")));
        }
        Block::Histogram(_) => {}
        Block::Table(table) => add_table(table, lines),
    }
}

/// Its first column is set left, and the others right.
fn add_table(table: &Table, lines: &mut Vec<String>) {
    let titles = table.columns.iter().map(|column| column.title.clone());
    let mut rows: Vec<Vec<_>> = vec![[table.subject.clone()].into_iter().chain(titles).collect()];
    for row in &table.rows {
        let cells = table.columns.iter().zip(&row.cells).map(|(it, cell)| it.show(cell.as_ref()));
        rows.push([row.name.clone()].into_iter().chain(cells).collect());
    }
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max();
    let widths: Vec<_> = (0..rows[0].len()).filter_map(width).collect();
    let cell = |(column, text): (usize, &String)| match (column, widths[column]) {
        (0, width) => format!("{text:<width$}"),
        (_, width) => format!("   {text:>width$}"),
    };
    lines.push(String::new());
    lines.extend(rows.iter().map(|row| row.iter().enumerate().map(cell).collect()));
}
