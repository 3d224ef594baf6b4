//! What stands between quotes: names, which refer to things, and text, which is shown.

use std::fmt;

use serde::de::{self, Deserialize, Deserializer, Visitor};

use turnback_core::{folded, printable};

use crate::span::{self, Span};

const MAX_NAME_CHARS: usize = 40;

/// Words for people, on one line and safe to print.
#[derive(Clone, Debug, Default)]
pub struct Text<const MAX_CHARS: usize = 400>(pub String);

impl<'de, const MAX_CHARS: usize> Deserialize<'de> for Text<MAX_CHARS> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        tidy(&String::deserialize(deserializer)?, MAX_CHARS).map(Self)
    }
}

fn tidy<E: de::Error>(text: &str, max_chars: usize) -> Result<String, E> {
    let text = printable(&text.split_whitespace().collect::<Vec<_>>().join(" "));
    if text.chars().count() > max_chars {
        return Err(E::custom(format_args!("this is over {max_chars} characters\nShorten it.")));
    }
    Ok(text)
}

/// The name of something in a file.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Name {
    /// As it was written.
    pub text: String,
    /// Where it was read, from which its [`Source`](crate::Source) can tell the line.
    pub(crate) span: Option<Span>,
    /// The place of what it names in that thing's list, once it has been linked.
    pub index: u16,
}

impl Name {
    /// A name that stands in no file.
    pub fn new(text: &str) -> Self {
        Self { text: text.to_owned(), ..Self::default() }
    }
}

impl<'de> Deserialize<'de> for Name {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_str(NameVisitor)
    }
}

struct NameVisitor;

impl<'de> Visitor<'de> for NameVisitor {
    type Value = Name;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a name in quotes")
    }

    fn visit_borrowed_str<E: de::Error>(self, written: &'de str) -> Result<Name, E> {
        if folded(written).is_empty() || written.contains([',', ':']) {
            return self.visit_str(written);
        }
        let text = tidy(written, MAX_NAME_CHARS)?;
        Ok(Name { text, span: span::of(written), index: 0 })
    }

    /// Only a string with an escape in it is not borrowed from the file.
    fn visit_str<E: de::Error>(self, _: &str) -> Result<Name, E> {
        Err(E::custom(
            "this cannot be a name\nUse letters or digits, and no comma, colon or backslash.",
        ))
    }
}
