//! Content that people write in RON, such as cards and worlds: read in any letter case, with
//! errors that point into the file and suit someone who is no programmer. Bytes become text here
//! too, for every format.

#![deny(clippy::disallowed_methods, clippy::disallowed_types, clippy::float_arithmetic)]

mod decode;
mod source;
mod span;
mod syntax;
mod text;

pub use decode::{decode, split_mark};
pub use source::Source;
pub use text::{Name, Text};

/// What sets one language apart from another.
#[derive(Clone, Copy, Debug)]
pub struct Dialect {
    /// Every word that starts with a capital.
    pub vocabulary: &'static [&'static [&'static str]],
    /// What to call the words of a Rust type in an error, where its name would not do.
    pub kinds: &'static [(&'static str, &'static str)],
    /// A remedy for the wrong things between a word's brackets, with an example.
    pub order_hint: &'static str,
    /// The largest file.
    pub max_mib: usize,
}
