//! A document as text, JSON, CSV or a page.

mod html;
mod spreadsheet;
mod text;

use serde::Serialize;
pub(crate) use spreadsheet::{cells, csv_of, inert};

use crate::document::Document;

/// A way to write a report out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Tables for a terminal.
    Text,
    /// One object, on one line.
    Json,
    /// A row for each figure.
    Csv,
    /// A page with charts, which needs no other file.
    Html,
}

/// An object with the version of its form, on a line.
pub(crate) fn json_line(object: impl Serialize) -> String {
    #[derive(Serialize)]
    struct Versioned<T> {
        version: u32,
        #[serde(flatten)]
        object: T,
    }
    serde_json::to_string(&Versioned { version: 1, object }).unwrap_or_default() + "\n"
}

impl Document {
    /// The same games give the same bytes.
    pub fn render(&self, format: Format) -> String {
        match format {
            Format::Text => text::render(self),
            Format::Json => json_line(self),
            Format::Csv => spreadsheet::render(self),
            Format::Html => html::render(self),
        }
    }
}
