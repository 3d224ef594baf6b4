//! Small turns of English that games and frontends share.

use std::fmt;

/// `a, b and c`, or with another last word.
pub fn listed(
    items: impl Iterator<Item = impl fmt::Display> + Clone,
    last_word: &str,
) -> impl fmt::Display {
    fmt::from_fn(move |f| {
        let mut items = items.clone().enumerate().peekable();
        while let Some((place, item)) = items.next() {
            match (place, items.peek()) {
                (0, _) => item.fmt(f),
                (_, Some(_)) => write!(f, ", {item}"),
                (_, None) => write!(f, " {last_word} {item}"),
            }?;
        }
        Ok(())
    })
}

/// The same text, with its first letter in upper case.
pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// The same text, with its first letter in lower case.
pub fn uncapitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_lowercase).chain(letters).collect()
}
