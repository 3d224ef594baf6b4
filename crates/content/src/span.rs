//! Where in its file something was read.
//!
//! Serde hands a `Deserialize` no context, and carries an error only as text. So the file that is
//! being parsed is noted for the thread, for just as long as that takes.

use std::cell::RefCell;
use std::ops::Range;

use turnback_core::Problem;

/// A place in one of the files that are read together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Span {
    /// A fingerprint of the file.
    pub(crate) source: u64,
    pub(crate) offset: usize,
}

/// A mistake, and its offset in the file.
pub(crate) type Mistake = (Problem, usize);

struct OpenFile {
    source: u64,
    addresses: Range<usize>,
    mistake_in_a_part: Option<Mistake>,
}

thread_local! {
    static READING: RefCell<Option<OpenFile>> = const { RefCell::new(None) };
}

/// Runs `parse`, during which any slice of `text` has a span. A mistake that was [noted](note) in a
/// part says more than the failure of the whole, and takes its place.
pub(crate) fn reading<T>(
    source: u64,
    text: &str,
    parse: impl FnOnce() -> Result<T, Mistake>,
) -> Result<T, Mistake> {
    let start = text.as_ptr().addr();
    let reading =
        OpenFile { source, addresses: start..start + text.len(), mistake_in_a_part: None };
    let outer = READING.replace(Some(reading));
    let parsed = parse();
    let noted = READING.replace(outer).and_then(|reading| reading.mistake_in_a_part);
    parsed.map_err(|mistake| noted.unwrap_or(mistake))
}

/// Where a slice of the file that is being read begins.
pub(crate) fn of(slice: &str) -> Option<Span> {
    READING.with_borrow(|reading| {
        let OpenFile { source, addresses, .. } = reading.as_ref()?;
        let address = slice.as_ptr().addr();
        addresses
            .contains(&address)
            .then(|| Span { source: *source, offset: address - addresses.start })
    })
}

/// Keeps a mistake in a part of the file. Of parts within parts, the innermost counts.
pub(crate) fn note(mistake: Mistake) {
    READING.with_borrow_mut(|reading| {
        if let Some(reading) = reading {
            reading.mistake_in_a_part.get_or_insert(mistake);
        }
    });
}
