//! A step as a test in Rust, on the test kit.

use std::fmt::Write;

use serde_json::{Value as Json, json};
use turnback_ai::Exported;
use turnback_core::{Action, Game};

use crate::{Inspect, Inspector};

pub(crate) fn in_rust<G: Game>(
    inspector: &Inspector<G>,
    step: usize,
    action: &Action<G>,
) -> Exported {
    let before = inspector.line().state_at(step - 1);
    let name = format!(
        "{}_step_{step}",
        G::NAME.replace(|letter: char| !letter.is_ascii_alphanumeric(), "_")
    );
    let mut changes = String::new();
    for change in inspector.details(step).changes {
        let after = change.after.as_ref().map(Json::to_string).unwrap_or_default();
        writeln!(changes, "        ({:?}, {}),", change.path, literal(&after)).ok();
    }
    let text = format!(
        "//! Step {step} of a match with seed {seed}. {words}

use turnback::testing::Trial;

#[test]
fn {name}() {{
    // Every field that the action changed. Correct any that is wrong, and then mend the rules.
    let changes = [
{changes}    ];
    let action = {action};
    Trial::<{game}>::from_json(BEFORE).send_json(action, &changes);
}}

const BEFORE: &str = {state};
",
        seed = inspector.timeline.seed(),
        words = inspector.describe(&before, action),
        action = literal(&json!(action).to_string()),
        game = public_name::<G>(),
        state = literal(&json!(before).to_string()),
    );
    Exported::new(name + ".rs", text)
}

/// The game's type as the root of its crate exports it, for the module that defines it is private
/// as a rule.
fn public_name<G>() -> String {
    let full = std::any::type_name::<G>();
    match (full.split_once("::"), full.rsplit_once("::")) {
        (Some((package, _)), Some((_, name))) if !full.contains('<') => {
            format!("{package}::{name}")
        }
        _ => full.to_owned(),
    }
}

/// A Rust string with this text. It is a raw one where that is easier to read.
fn literal(text: &str) -> String {
    // The compiler refuses some characters in a literal unless they are escaped.
    let is_plain = text.chars().all(|letter| letter.is_ascii() || letter.is_alphanumeric());
    if text.contains('"') && is_plain && !text.contains("\"#") {
        format!("r#\"{text}\"#")
    } else {
        format!("{text:?}")
    }
}
