//! The docs say what is so.

use std::fs::read_to_string;

use crate::{files_in, repository};

#[test]
fn the_tutorials_code_is_the_examples() {
    let read = |path| read_to_string(repository().join(path)).unwrap();
    let (tutorial, example) =
        (read("docs/your-first-game.md"), read("examples/liars-dice/src/main.rs"));
    let blocks: Vec<_> =
        tutorial.split("```rust").skip(1).map(|rest| rest.split("```").next().unwrap()).collect();
    assert!(blocks.len() > 5);
    for block in blocks {
        let mut compiled = example.lines().map(str::trim);
        for line in block.lines().map(str::trim).filter(|line| !line.is_empty()) {
            assert!(compiled.any(|it| it == line), "the example lacks `{line}`");
        }
    }
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let anchor = |heading: &str| {
        heading
            .trim_start_matches('#')
            .trim()
            .to_lowercase()
            .replace(' ', "-")
            .replace(['\'', ',', '`', '!'], "")
    };
    let pages = files_in("docs").into_iter().filter(|path| path.extension().unwrap() == "md");
    for page in pages.chain([repository().join("README.md")]) {
        let text = read_to_string(&page).unwrap();
        let links = text.split("](").skip(1).map(|rest| rest.split(')').next().unwrap());
        for link in links.filter(|link| !link.starts_with("https:")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_heading = || {
                read_to_string(&target)
                    .unwrap()
                    .lines()
                    .any(|it| it.starts_with('#') && anchor(it) == heading)
            };
            assert!(
                target.exists() && (heading.is_empty() || has_heading()),
                "{}: {link}",
                page.display()
            );
        }
    }
}
