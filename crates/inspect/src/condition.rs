//! Conditions on a field of the state, and searches for the step at which one is met.

use std::cmp::Ordering;
use std::str::FromStr;

use serde_json::Value as Json;
use turnback_core::{Problem, choose};

use crate::{Inspect, find_path};

/// Such as `world.players.0.life <= 1`, `world.phase == fight` or `world.turn changes`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Condition {
    path: String,
    test: Test,
    value: Json,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Test {
    Changes,
    Contains,
    Differs,
    Compares(&'static [Ordering]),
}

/// Where one begins with another, the longer comes first.
const TESTS: [(&str, Test); 9] = [
    ("==", Test::Compares(&[Ordering::Equal])),
    ("!=", Test::Differs),
    ("<=", Test::Compares(&[Ordering::Less, Ordering::Equal])),
    (">=", Test::Compares(&[Ordering::Greater, Ordering::Equal])),
    ("=", Test::Compares(&[Ordering::Equal])),
    ("<", Test::Compares(&[Ordering::Less])),
    (">", Test::Compares(&[Ordering::Greater])),
    ("contains", Test::Contains),
    ("changes", Test::Changes),
];

impl FromStr for Condition {
    type Err = Problem;

    fn from_str(typed: &str) -> Result<Self, Problem> {
        let typed = typed.trim();
        let (path, rest) =
            typed.split_at(typed.find([' ', '=', '!', '<', '>']).unwrap_or(typed.len()));
        let rest = rest.trim_start();
        let found = TESTS.iter().find(|(sign, _)| {
            rest.get(..sign.len()).is_some_and(|it| it.eq_ignore_ascii_case(sign))
        });
        let value = found.map_or("", |(sign, _)| rest[sign.len()..].trim());
        match found {
            Some(&(_, test)) if !path.is_empty() && value.is_empty() == (test == Test::Changes) => {
                let value = serde_json::from_str(value).unwrap_or_else(|_| value.into());
                Ok(Self { path: path.to_owned(), test, value })
            }
            None if rest.starts_with(char::is_alphabetic) => {
                let typed = rest.split(' ').next().unwrap_or_default();
                choose("test", typed, &TESTS[7..], |(word, _)| word).and(Err(malformed()))
            }
            _ => Err(malformed()),
        }
    }
}

fn malformed() -> Problem {
    Problem::new(
        "a condition is a path, a test and a value",
        "Write it as `step >= 100`. The tests are ==, !=, <, <=, >, >=, `contains`, and `changes` with no value.",
    )
}

impl Condition {
    /// That the field at a path is not what it was a step before.
    pub fn changes(path: &str) -> Self {
        Self { path: path.to_owned(), test: Test::Changes, value: Json::Null }
    }

    /// The same with its path [found](find_path) in a state.
    pub fn checked(self, state: &Json) -> Result<Self, Problem> {
        Ok(Self { path: find_path(state, &self.path)?, ..self })
    }

    /// Whether it is met by a step, having not been met before it.
    fn comes_true(&self, before: Option<&Json>, after: Option<&Json>) -> bool {
        if self.test == Test::Changes {
            before != after
        } else {
            !self.holds(before) && self.holds(after)
        }
    }

    fn holds(&self, actual: Option<&Json>) -> bool {
        let Some(actual) = actual else { return false };
        // A list compares with a number by its length.
        let number = actual.as_f64().or(actual.as_array().map(|items| items.len() as f64));
        let order = match number.zip(self.value.as_f64()) {
            Some((actual, wanted)) => actual.partial_cmp(&wanted),
            None => (*actual == self.value).then_some(Ordering::Equal),
        };
        match (self.test, actual, self.value.as_str()) {
            (Test::Compares(orders), ..) => order.is_some_and(|order| orders.contains(&order)),
            (Test::Differs, ..) => order != Some(Ordering::Equal),
            (_, Json::Array(items), _) => items.contains(&self.value),
            (_, Json::Object(fields), Some(key)) => fields.contains_key(key),
            (_, Json::String(text), Some(part)) => text.contains(part),
            _ => false,
        }
    }
}

/// A search for the nearest step at which a condition comes true. It goes a stretch at a time.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Search {
    condition: Condition,
    is_forwards: bool,
    /// The steps beyond this one are still to be looked at. Backwards, so is this one.
    reached: usize,
}

impl Search {
    /// For the first such step after this one.
    pub fn after(step: usize, condition: Condition) -> Self {
        Self { condition, is_forwards: true, reached: step }
    }

    /// For the last such step up to this one.
    pub fn up_to(step: usize, condition: Condition) -> Self {
        Self { condition, is_forwards: false, reached: step }
    }

    /// The step that it has got to.
    pub fn reached(&self) -> usize {
        self.reached
    }

    /// Whether it has run out of steps, at least until the match grows.
    pub fn is_exhausted(&self, inspect: &dyn Inspect) -> bool {
        if self.is_forwards { self.reached >= inspect.last_step() } else { self.reached == 0 }
    }

    /// Looks at up to so many more steps, and gives the one that it is after if that is among them.
    pub fn advance(&mut self, inspect: &dyn Inspect, steps: usize) -> Option<usize> {
        let (from, to) = if self.is_forwards {
            (self.reached, self.reached.saturating_add(steps).min(inspect.last_step()))
        } else {
            (self.reached.saturating_sub(steps), self.reached)
        };
        self.reached = if self.is_forwards { to } else { from };
        let mut values = inspect.values(&self.condition.path, from);
        let mut before = values.next()?;
        let mut hits = (from + 1..=to).zip(values).filter_map(|(step, value)| {
            let is_hit = self.condition.comes_true(before.as_ref(), value.as_ref());
            before = value;
            is_hit.then_some(step)
        });
        if self.is_forwards { hits.next() } else { hits.last() }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_condition_compares_numbers_lengths_words_and_contents() {
        for (text, is_not, is) in [
            ("a.0<=1", json!(2), json!(1)),
            (" a > 2 ", json!([1, 2]), json!([1, 2, 3])),
            ("a = fight", json!("rest"), json!("fight")),
            ("a != null", json!(null), json!(0)),
            ("a == [1, 2]", json!([2, 1]), json!([1, 2])),
            ("a CONTAINS 7", json!([1]), json!([1, 7])),
            ("a contains wait", json!({"go": 1}), json!({"wait": 1})),
            ("a changes", json!(1), json!(2)),
        ] {
            let condition: Condition = text.parse().unwrap();
            assert!(condition.comes_true(Some(&is_not), Some(&is)), "{text}");
            assert!(
                !condition.comes_true(Some(&is), Some(&is))
                    && !condition.comes_true(Some(&is_not), Some(&is_not)),
                "{text}"
            );
        }
    }

    #[test]
    fn half_a_condition_is_refused_with_an_example() {
        for text in ["", "a", "a <", "== 3", "a changes 3", "a é"] {
            assert!(text.parse::<Condition>().is_err(), "{text}");
        }
        assert!("a chnages".parse::<Condition>().unwrap_err().remedy().contains("`changes`?"));
    }
}
