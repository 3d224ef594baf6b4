//! The fields in which two values differ, found in their JSON.

use std::fmt;

use serde::Serialize;
use serde_json::{Value as Json, json};

/// A list of numbers or words that is no longer than this reads better whole.
const MAX_WHOLE_LIST: usize = 12;

/// A field that is not the same in two values. It is shown as `path: before → after`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Change {
    /// The names and indices that lead to it, with dots between: `players.0.life`.
    pub path: String,
    /// What it is in the first value, if it is there.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub before: Option<Json>,
    /// What it is in the second.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub after: Option<Json>,
}

/// Every field in which two values differ.
///
/// # Panics
/// If either cannot be written as JSON.
pub fn changes<T: Serialize>(before: &T, after: &T) -> Vec<Change> {
    let [before, after] =
        [before, after].map(|it| serde_json::to_value(it).expect("it must be valid JSON"));
    let mut found = Vec::new();
    compare(&mut Vec::new(), Some(&before), Some(&after), &mut found);
    found
}

fn compare(
    path: &mut Vec<String>,
    before: Option<&Json>,
    after: Option<&Json>,
    found: &mut Vec<Change>,
) {
    let mut within = |key: String, before, after| {
        path.push(key);
        compare(path, before, after, found);
        path.pop();
    };
    let is_small = |list: &[Json]| {
        list.len() <= MAX_WHOLE_LIST && list.iter().all(|it| !it.is_array() && !it.is_object())
    };
    match (before, after) {
        _ if before == after => {}
        // The text of a file reads better by the line.
        (Some(Json::String(old)), Some(Json::String(new)))
            if old.contains('\n') && new.contains('\n') =>
        {
            let lines = |text: &str| -> Json {
                text.split('\n').map(|line| json!({ "line": line })).collect()
            };
            compare(path, Some(&lines(old)), Some(&lines(new)), found);
        }
        // Objects with no key in common are two variants of an enum, and one change.
        (Some(Json::Object(old)), Some(Json::Object(new)))
            if old.is_empty() || new.is_empty() || old.keys().any(|it| new.contains_key(it)) =>
        {
            for key in old.keys().chain(new.keys().filter(|key| !old.contains_key(*key))) {
                within(key.clone(), old.get(key), new.get(key));
            }
        }
        (Some(Json::Array(old)), Some(Json::Array(new))) if !(is_small(old) && is_small(new)) => {
            // An item that is put in or taken out must not count as a change to all after it.
            let same_start = old.iter().zip(new).take_while(|(a, b)| a == b).count();
            let same_end = old[same_start..]
                .iter()
                .rev()
                .zip(new[same_start..].iter().rev())
                .take_while(|(a, b)| a == b)
                .count();
            let (old, new) = (&old[..old.len() - same_end], &new[..new.len() - same_end]);
            for index in same_start..old.len().max(new.len()) {
                within(index.to_string(), old.get(index), new.get(index));
            }
        }
        _ => found.push(Change {
            path: path.join("."),
            before: before.cloned(),
            after: after.cloned(),
        }),
    }
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [before, after] = [&self.before, &self.after]
            .map(|it| it.as_ref().map_or("nothing".to_owned(), Json::to_string));
        write!(f, "{}: {before} → {after}", self.path)
    }
}

#[cfg(test)]
mod tests {

    use super::*;

    #[test]
    fn only_what_differs_is_listed_and_at_the_depth_that_reads_best() {
        for (before, after, expected) in [
            (json!({"a": 1, "b": {"c": 2}}), json!({"a": 1, "b": {"c": 3}}), &["b.c: 2 → 3"][..]),
            (json!({"a": 1}), json!({"a": 1, "b": null}), &["b: nothing → null"]),
            (json!({"hand": [1, 2]}), json!({"hand": [2]}), &["hand: [1,2] → [2]"]),
            (json!([[1], [2], [3]]), json!([[2], [3]]), &["0: [1] → nothing"]),
            (json!({"p": {"wait": 3}}), json!({"p": {"go": 0}}), &[r#"p: {"wait":3} → {"go":0}"#]),
            (json!([{"a": 1}]), json!([{"a": 1}]), &[]),
            (json!("a\nb\nc"), json!("a\nB\nc"), &[r#"1.line: "b" → "B""#]),
        ] {
            assert_eq!(
                changes(&before, &after).iter().map(Change::to_string).collect::<Vec<_>>(),
                expected
            );
        }
    }
}
