//! What people are called in a match.

use turnback_core::{Problem, composed, printable};
use turnback_protocol::MAX_NAME_CHARS;
use unicode_width::UnicodeWidthChar;

/// Letters that take up room, and show nothing.
const BLANKS: [char; 2] = ['\u{115f}', '\u{2800}'];

pub(crate) fn checked(typed: &str) -> Result<String, Problem> {
    let name = typed.trim();
    if name.chars().count() > MAX_NAME_CHARS || look(name).is_empty() {
        let remedy = format_args!("Give one of 1 to {MAX_NAME_CHARS} characters that can be seen.");
        return Err(Problem::new("that cannot be a player's name", remedy));
    }
    Ok(printable(name))
}

/// A name that looks like none of the others: this one, or else this one with a number.
pub(crate) fn distinct<'a>(name: &str, others: impl Iterator<Item = &'a str>) -> String {
    let taken: Vec<_> = others.map(look).collect();
    let mut candidate = name.to_owned();
    let mut number = 1;
    while taken.contains(&look(&candidate)) {
        number += 1;
        let suffix = format!(" {number}");
        candidate =
            name.chars().take(MAX_NAME_CHARS - suffix.len()).chain(suffix.chars()).collect();
    }
    candidate
}

/// What can be seen of a name, whatever its letter case.
fn look(name: &str) -> String {
    let shows = |letter: &char| {
        !letter.is_whitespace() && letter.width().unwrap_or(0) > 0 && !BLANKS.contains(letter)
    };
    composed(name).to_lowercase().chars().filter(shows).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_must_show_something() {
        for blank in
            ["", " ", "\u{200b}", "\u{2060} \u{feff}", "\u{3164}", "\u{2800}", "\u{301}", "\0"]
        {
            assert!(checked(blank).is_err(), "{blank:?}");
        }
        for name in ["Zoë", "李", "👩\u{200d}🚀", "-"] {
            assert_eq!(checked(name).as_deref(), Ok(name));
        }
    }

    #[test]
    fn a_name_that_looks_like_another_gets_a_number_and_stays_short_enough() {
        assert_eq!(distinct("b\u{200b}ob", ["Bob", "Bob 2"].into_iter()), "b\u{200b}ob 3");
        assert_eq!(distinct("Zoe", ["Zoë"].into_iter()), "Zoe");
        let long = "a".repeat(MAX_NAME_CHARS);
        assert_eq!(distinct(&long, [&*long].into_iter()), format!("{} 2", &long[2..]));
    }
}
