//! JSON as plain words, for games that have none of their own.

use serde_json::Value as Json;
use turnback_core::printable;

/// `{"knocked_out":{"seat":1,"by":null}}` is `knocked out: seat 1, by none`.
pub(crate) fn in_words(value: &Json) -> String {
    let joined =
        |parts: Vec<String>| if parts.is_empty() { "none".to_owned() } else { parts.join(", ") };
    let field = |(key, value): (&String, &Json)| {
        let glue =
            if value.as_object().is_some_and(|fields| fields.len() > 1) { ": " } else { " " };
        format!("{}{glue}{}", key.replace('_', " "), in_words(value))
    };
    match value {
        Json::Null => "none".to_owned(),
        Json::String(text) => text.replace('_', " "),
        Json::Array(items) => joined(items.iter().map(in_words).collect()),
        Json::Object(fields) => joined(fields.iter().map(field).collect()),
        plain => plain.to_string(),
    }
}

/// A value as JSON that is safe to print, cut to so many characters, or `nothing`.
pub fn brief(value: Option<&Json>, max_chars: usize) -> String {
    let mut text = printable(&value.map_or("nothing".to_owned(), Json::to_string));
    if let Some((cut, _)) = text.char_indices().nth(max_chars) {
        text.replace_range(cut.., "…");
    }
    text
}
