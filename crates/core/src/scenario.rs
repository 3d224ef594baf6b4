//! What all games' scenario files have in common: their first line, and how they fail.

use std::fmt::Display;

use crate::printable;

/// The game and the format version that a scenario opens with, as in `chess scenario 1`. Blank
/// lines, and comments that begin with `#`, may come before.
pub fn scenario_header(text: &str) -> Option<(&str, &str)> {
    let uncommented = text.lines().filter_map(|line| line.split('#').next());
    let mut words = uncommented.map(str::trim).find(|line| !line.is_empty())?.split_whitespace();
    let game = words.next()?;
    words.next()?.eq_ignore_ascii_case("scenario").then(|| (game, words.next().unwrap_or_default()))
}

/// A line of a scenario that did not hold. Its text is safe to print.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Mismatch {
    /// The line, counted from 1.
    pub line: usize,
    /// What the scenario says.
    pub expected: String,
    /// What the match did.
    pub actual: String,
}

impl Mismatch {
    /// What a line expected, and what there was instead.
    pub fn new(line: usize, expected: impl Display, actual: impl Display) -> Self {
        let expected = printable(&expected.to_string());
        let actual = printable(&actual.to_string());
        Self { line, expected, actual }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_header_is_the_first_line_that_says_anything() {
        assert_eq!(scenario_header("\n# A note\n Chess SCENARIO 2 # new"), Some(("Chess", "2")));
        assert_eq!(scenario_header("seats: 3\nchess scenario 1"), None);
    }
}
