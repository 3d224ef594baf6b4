//! The figures of a document, and how each kind is written.

use serde::Serialize;

use super::Example;
use crate::Estimate;

/// Named rows of figures.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Table {
    /// Its name for programs.
    pub key: String,
    /// What each row is of.
    pub subject: String,
    /// What its figures are.
    pub columns: Vec<Column>,
    /// The figures.
    pub rows: Vec<Row>,
}

/// One kind of figure in a table.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Column {
    /// Its heading.
    pub title: String,
    /// What it is measured in.
    pub unit: Unit,
    /// How it is drawn.
    #[serde(skip)]
    pub look: Look,
}

/// What a figure is measured in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Unit {
    /// From 0 to 1, and written in percent.
    Share,
    /// The difference of two shares.
    Points,
    /// A mean.
    Mean,
    /// On Elo's scale.
    Rating,
    /// A number of things.
    Count,
}

/// How a column is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Look {
    /// As a bar, with its interval.
    Bar,
    /// As a figure.
    Plain,
    /// As a share, on a colour that tells how far it is from a half.
    Shaded,
}

/// One thing's figures.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Row {
    /// The thing.
    pub name: String,
    /// One for each column.
    pub cells: Vec<Option<Cell>>,
}

/// A figure.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Cell {
    /// With its interval.
    #[serde(flatten)]
    pub figure: Estimate,
    /// Games behind it.
    #[serde(skip)]
    pub examples: Vec<Example>,
}

impl Table {
    /// One with no rows yet.
    pub fn new<T: Into<String>>(
        key: impl Into<String>,
        subject: &str,
        columns: impl IntoIterator<Item = (T, Unit, Look)>,
    ) -> Self {
        let column = |(title, unit, look): (T, _, _)| Column { title: title.into(), unit, look };
        let columns = columns.into_iter().map(column).collect();
        Self { key: key.into(), subject: subject.to_owned(), columns, rows: Vec::new() }
    }

    /// Adds a row.
    pub fn add(&mut self, name: impl Into<String>, cells: impl IntoIterator<Item = Option<Cell>>) {
        self.rows.push(Row { name: name.into(), cells: cells.into_iter().collect() });
    }

    /// Puts the rows in the order of a column, the highest first.
    pub fn sort_by(&mut self, column: usize) {
        let value = |row: &Row| row.cells[column].as_ref().map_or(f64::MIN, |it| it.figure.value);
        self.rows.sort_by(|a, b| value(b).total_cmp(&value(a)));
    }

    /// The places of the columns that are bars, and of the others.
    pub fn bars_and_figures(&self) -> (Vec<usize>, Vec<usize>) {
        (0..self.columns.len()).partition(|&column| self.columns[column].look == Look::Bar)
    }

    /// The least and the most that its bars must have room for. 0 is always within them.
    pub fn span(&self) -> (f64, f64) {
        let (bars, _) = self.bars_and_figures();
        let cells = self.rows.iter().flat_map(|row| bars.iter().map(|&it| row.cells[it].as_ref()));
        cells.flatten().fold((0.0, 0.01), |(least, most), cell| {
            (cell.figure.low.min(least), cell.figure.high.max(most))
        })
    }
}

impl Column {
    /// A figure as this column shows it.
    pub fn show(&self, cell: Option<&Cell>) -> String {
        match cell {
            None => "-".to_owned(),
            Some(cell) if self.look == Look::Bar => self.unit.with_interval(cell.figure),
            Some(cell) => self.unit.alone(cell.figure.value),
        }
    }
}

/// A figure with its sign. One that rounds to nothing is `+0`, and never `-0`.
pub fn signed(value: f64, digits: usize) -> String {
    let size = format!("{:.digits$}", value.abs());
    let is_negative = value < 0.0 && size.contains(|digit| matches!(digit, '1'..='9'));
    format!("{}{size}", if is_negative { '-' } else { '+' })
}

impl Unit {
    fn bare(self, value: f64) -> String {
        match self {
            Self::Share => format!("{:.1}", 100.0 * value),
            Self::Points => signed(100.0 * value, 1),
            Self::Mean => format!("{value:.2}"),
            Self::Rating => signed(value, 0),
            Self::Count => format!("{value:.0}"),
        }
    }

    /// Such as `41.2%`.
    pub fn alone(self, value: f64) -> String {
        self.bare(value) + if self == Self::Share { "%" } else { "" }
    }

    /// Such as `41.2% (39.0 to 43.4)`.
    pub fn with_interval(self, Estimate { value, low, high }: Estimate) -> String {
        format!("{} ({} to {})", self.alone(value), self.bare(low), self.bare(high))
    }
}

impl Cell {
    /// A figure that is no estimate.
    pub fn exact(value: f64) -> Self {
        Estimate { value, low: value, high: value }.into()
    }
}

impl From<Estimate> for Cell {
    fn from(figure: Estimate) -> Self {
        Self { figure, examples: Vec::new() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_figure_that_rounds_to_nothing_is_not_negative() {
        let figures = [signed(-0.4, 0), signed(-0.4, 1), signed(-0.04, 1), signed(9.6, 0)];
        assert_eq!(figures, ["+0", "-0.4", "+0.0", "+10"]);
    }
}
