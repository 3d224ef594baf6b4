//! Paths into the state, as people type them.

use serde_json::Value as Json;
use turnback_core::{Problem, choose};

/// A typed path in its proper spelling, such as `world.players.0.life` for `World.Players[0].life`.
///
/// It is checked against a state as far as that state goes. An item of a list or a field that is
/// empty now may well be there at another step.
pub fn find_path(state: &Json, typed: &str) -> Result<String, Problem> {
    let mut keys = Vec::new();
    let mut value = Some(state);
    for key in typed.split(['.', '[', ']']).map(str::trim).filter(|key| !key.is_empty()) {
        let (key, inner) = match (value, key.parse::<usize>()) {
            (Some(Json::Object(fields)), Err(_)) => {
                let fields: Vec<_> = fields.iter().collect();
                let kind = if keys.is_empty() {
                    "field".to_owned()
                } else {
                    format!("field of `{}` called", keys.join("."))
                };
                match choose(&kind, key, &fields, |(key, _)| key) {
                    Ok(&(key, inner)) => (key.as_str(), Some(inner)),
                    // A lone field may be a variant of an enum, which has others at other steps.
                    Err(_) if fields.len() < 2 => (key, None),
                    Err(problem) => return Err(problem),
                }
            }
            (Some(Json::Array(_)), Err(_)) => {
                let list = keys.join(".");
                return Err(Problem::new(
                    format_args!("`{list}` is a list"),
                    format_args!("Give a place in it, as in `{list}.0`."),
                ));
            }
            (Some(Json::Array(items)), Ok(place)) => (key, items.get(place)),
            _ => (key, value.and_then(|value| value.get(key))),
        };
        keys.push(key);
        value = inner;
    }
    if keys.is_empty() {
        return Err(Problem::new("the path is empty", "Name a field, as in `step`."));
    }
    Ok(keys.join("."))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_path_is_tidied_and_checked_as_far_as_the_state_goes() {
        let state =
            json!({"step": 1, "world": {"players": [{"life": 4, "hand": []}], "phase": "rest"}});
        let find =
            |typed| find_path(&state, typed).unwrap_or_else(|problem| format!("{problem:#}"));
        assert_eq!(find(" World.Players[0].LIFE "), "world.players.0.life");
        assert_eq!(find("world.players.7.life"), "world.players.7.life");
        assert_eq!(find("world.phase.countdown"), "world.phase.countdown");
        assert!(find("world.players.0.lief").contains("Did you mean `life`?"));
        assert!(find("world.players.life").contains("as in `world.players.0`"));
        assert!(find("..").contains("empty"));
    }
}
