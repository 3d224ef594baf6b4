//! The manual is complete, and its examples work.

use std::collections::BTreeSet;

use super::load;
use crate::language::VOCABULARY;
use crate::scenario;
use crate::workshop::WORDS;

const CARDS: &str = include_str!("../../../../../docs/cards.md");
const SCENARIOS: &str = include_str!("../../../../../docs/scenarios.md");

fn examples<'a>(page: &'a str, language: &'a str) -> impl Iterator<Item = &'a str> {
    page.split("```").skip(1).step_by(2).filter_map(move |block| block.strip_prefix(language))
}

/// Each word with its example.
fn rows() -> impl Iterator<Item = (&'static str, &'static str)> {
    let rows = WORDS.lines().filter_map(|line| line.strip_prefix("| `")?.strip_suffix("` |"));
    rows.map(|row| (row.split('`').next().unwrap(), row.rsplit('`').next().unwrap()))
}

#[test]
fn it_has_every_word_of_the_language_and_no_other() {
    assert!(CARDS.contains(WORDS), "copy words.md into docs/cards.md");
    let [declarations, others @ ..] = VOCABULARY;
    let listed: BTreeSet<_> =
        rows().map(|(word, _)| word).filter(|it| !declarations.contains(it)).collect();
    assert_eq!(
        listed,
        others.into_iter().flatten().copied().filter(|it| !declarations.contains(it)).collect()
    );
    for word in &declarations[1..] {
        assert!(CARDS.contains(&format!("| `{word}` |")), "{word}");
    }
}

#[test]
fn the_example_of_each_word_has_the_word_and_loads() {
    for (word, example) in rows() {
        let as_steps = |event| format!("When(event: {event}, do: [{example}])");
        let loads =
            |effect: &String| load(&super::card(&format!("colour: Blue, effects: [{effect}]")));
        let settings = [example.to_owned(), as_steps("IsShot"), as_steps("IsTargeted")];
        assert!(example.contains(word) && settings.iter().any(|it| loads(it).is_ok()), "{example}");
    }
}

#[test]
fn each_set_of_the_tutorial_passes_the_scenario_after_it() {
    let lessons: Vec<_> = examples(CARDS, "ron").zip(examples(CARDS, "text")).collect();
    assert_eq!(lessons.len(), 3);
    for (set, script) in
        lessons.into_iter().chain(examples(SCENARIOS, "text").take(1).map(|it| ("", it)))
    {
        let files = |path: &str| Ok(if path == "my.ron" { set } else { script }.to_owned());
        assert_eq!(scenario::test("example", &files), Ok(vec![]));
    }
}
