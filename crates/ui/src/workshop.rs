//! What a game supplies to have its content edited in the window.

use std::ops::Range;
use std::sync::Arc;

use egui::{Painter, Rect};
use turnback_core::Problem;

/// A game whose content comes in sets: files of text that are laid one over another. It must take
/// scenarios too, which is how a piece is tried.
pub trait Workshop: Send + Sync + 'static {
    /// The key of the option that lists the sets. The first one that is built in is always used.
    fn option(&self) -> &'static str;

    /// The name and text of each set that is built in.
    fn built_in(&self) -> Vec<(String, String)>;

    /// The text of a set with nothing in it, and of a scenario with nothing placed.
    fn blanks(&self) -> (&'static str, &'static str);

    /// The words of its language: Markdown headings, each over a table of a word, its meaning and
    /// an example.
    fn words(&self) -> &'static str;

    /// What the text of a set declares.
    fn pieces(&self, file: &str, text: &str) -> Result<Vec<Arc<dyn Piece>>, Problem>;

    /// A scenario that also names some sets, so that it needs no option.
    fn naming_sets(&self, scenario: &str, sets: &[String]) -> String;
}

/// One thing that a set declares, such as a card.
pub trait Piece: Send + Sync {
    /// Its name.
    fn name(&self) -> &str;

    /// What sort of thing it is, in a word or two.
    fn sort(&self) -> &str;

    /// Its declaration, and where that stands in its set's text.
    fn source(&self) -> (&str, Range<usize>);

    /// What players are told that it does, and what it does, in a form that ignores layout.
    fn text_and_effects(&self) -> (&str, String);

    /// Draws it as a card, five wide to seven high.
    fn paint(&self, painter: &Painter, rect: Rect);

    /// The text of a set, with a copy of it added.
    fn copied_into(&self, file: &str, text: &str) -> Result<String, Problem>;

    /// Scenarios in which the first seat has it. The first that loads is used.
    fn trials(&self) -> Vec<String>;

    /// Where in a scenario it could be put, each in words and with the scenario that would give.
    fn placements(&self, scenario: &str) -> Vec<(String, String)>;
}

/// The sections of [`Workshop::words`]: each a title, and rows of a word, its meaning and an example.
pub(crate) fn sections(words: &str) -> impl Iterator<Item = (&str, Vec<[&str; 3]>)> {
    fn row(line: &str) -> Option<[&str; 3]> {
        let mut cells = line.strip_prefix("| `")?.strip_suffix("` |")?.split(" | ");
        Some([
            cells.next()?.trim_end_matches('`'),
            cells.next()?,
            cells.next()?.trim_start_matches('`'),
        ])
    }
    let sections = words.split("### ");
    sections.map(|it| (it.lines().next().unwrap_or_default(), it.lines().filter_map(row).collect()))
}
