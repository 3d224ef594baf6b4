//! The manual is complete, and its examples work.

use super::load;
use crate::language::VOCABULARY;
use crate::scenario;

const CARDS: &str = include_str!("../../../../../docs/cards.md");
const SCENARIOS: &str = include_str!("../../../../../docs/scenarios.md");

fn examples<'a>(page: &'a str, language: &'a str) -> impl Iterator<Item = &'a str> {
    page.split("```").skip(1).step_by(2).filter_map(move |block| block.strip_prefix(language))
}

#[test]
fn it_has_every_word_of_the_language() {
    for word in VOCABULARY.iter().copied().flatten().filter(|&&word| word != "Set") {
        let is_listed =
            [format!("`{word}`"), format!("`{word}(")].iter().any(|it| CARDS.contains(it));
        assert!(is_listed, "{word}");
    }
}

#[test]
fn its_sets_load_and_its_scenario_holds() {
    let sets: Vec<_> = examples(CARDS, "ron").map(|set| load(set).unwrap()).collect();
    assert_eq!(sets.len(), 2);
    let text = examples(SCENARIOS, "text").next().unwrap();
    assert_eq!(scenario::test("example", &|_: &str| Ok(text.to_owned())), Ok(vec![]));
}
