//! Bytes to text.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;
use turnback_core::Problem;

/// The text of a file in whatever encoding it was saved: UTF-8, UTF-16 with a byte order mark, or
/// an older one such as Windows-1252. `file` names it in the error.
pub fn decode<'a>(file: &str, bytes: &'a [u8]) -> Result<Cow<'a, str>, Problem> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let (text, encoding, has_bad_bytes) = detector.guess(None, Utf8Detection::Allow).decode(bytes);
    if !has_bad_bytes {
        return Ok(text);
    }
    let lines_above = text.lines().take_while(|line| !line.contains(char::REPLACEMENT_CHARACTER));
    let cause = format!("this line has bytes that are no {} text", encoding.name());
    let problem = Problem::new(cause, "Type it again, and save the file as UTF-8.");
    Err(problem.at_line(file, lines_above.count() + 1))
}

/// Any byte order mark, and the bytes after it.
pub fn split_mark(bytes: &[u8]) -> (&[u8], &[u8]) {
    bytes.split_at(Encoding::for_bom(bytes).map_or(0, |(_, length)| length))
}

#[cfg(test)]
mod tests {
    use crate::*;

    #[test]
    fn accents_are_kept_however_a_file_was_saved() {
        let text = "Card(name: \"Café Señor\", text: \"Déjà vu – it’s back\")";
        let marked = format!("\u{feff}{text}");
        let utf_16: Vec<_> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let (windows, ..) = encoding_rs::WINDOWS_1252.encode(text);
        for bytes in [text.as_bytes(), marked.as_bytes(), &utf_16, &windows] {
            assert_eq!(decode("a.ron", bytes).unwrap(), text);
        }
    }

    #[test]
    fn bytes_that_belie_the_mark_are_an_error_with_their_line() {
        let problem = decode("a.ron", b"\xef\xbb\xbfone\ncaf\xe9\n").unwrap_err();
        assert_eq!(problem.to_string(), "a.ron:2: this line has bytes that are no UTF-8 text");
    }
}
