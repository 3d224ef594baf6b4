//! JSON as plain words, for games that have none of their own.

use serde_json::{Value as Json, json};
use turnback_ai::Kit;
use turnback_core::{Game, printable};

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

/// A legal move in the game's own words, or else in those of its JSON.
pub fn word_move<G: Game>(kit: &Kit<G>, view: &G::View, play: &G::Move) -> String {
    printable(&kit.narrator().play(view, play).unwrap_or_else(|| in_words(&json!(play))))
}

/// The same for an event.
pub fn word_event<G: Game>(kit: &Kit<G>, view: &G::View, event: &G::Event) -> String {
    printable(&kit.narrator().event(view, event).unwrap_or_else(|| in_words(&json!(event))))
}

/// A view's fields by name, each with its value in lines: one for each item of a list of lists or
/// records.
pub fn word_view<G: Game>(view: &G::View) -> Vec<(String, Vec<String>)> {
    let lines = |value: &Json| match value.as_array() {
        Some(items) if items.iter().any(|it| it.is_array() || it.is_object()) => {
            items.iter().map(|it| printable(&in_words(it))).collect()
        }
        _ => vec![printable(&in_words(value))],
    };
    match json!(view) {
        Json::Object(fields) => fields
            .iter()
            .map(|(key, value)| (printable(&key.replace('_', " ")), lines(value)))
            .collect(),
        other => vec![("view".to_owned(), lines(&other))],
    }
}
