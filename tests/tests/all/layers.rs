//! What each crate must not know.

use std::fs::read_to_string;
use std::path::PathBuf;

use turnback_bang::{Bang, BangSetup, Sort, workshop};
use turnback_core::{GameState, Setup, Viewer};
use turnback_log::Disk;

use crate::{files_in, repository};

const PURE: [&str; 4] = ["crates/core", "crates/ai", "crates/grid", "crates/games"];

fn assert_never_mentioned(folder: &str, words: &[&str]) {
    for path in files_in(folder)
        .into_iter()
        .filter(|path| !path.ends_with("tests.rs") && !path.ends_with("icon.png"))
    {
        // The one crate among the games that does I/O.
        if path.starts_with(repository().join("crates/games/rts-host")) {
            continue;
        }
        let text = read_to_string(&path).unwrap().to_lowercase();
        for line in text.lines().filter(|line| !line.trim_start().starts_with("//")) {
            let found = words.iter().find(|word| line.contains(**word));
            assert_eq!(found, None, "{}: {line}", path.display());
        }
    }
}

#[test]
fn rules_do_no_io_read_no_clock_and_start_no_thread() {
    let impure = [
        "std::fs",
        "std::io",
        "std::net",
        "std::env",
        "thread::",
        "instant::",
        "systemtime",
        "tokio",
        "egui",
    ];
    for folder in PURE {
        assert_never_mentioned(folder, &impure);
    }
}

#[test]
fn rules_use_no_floats_unordered_collections_or_outside_randomness() {
    for folder in PURE {
        assert_never_mentioned(
            folder,
            &["f32", "f64", "hashmap", "hashset", "rand::rng", "rand::random"],
        );
    }
}

#[test]
fn nothing_outside_the_games_and_the_apps_names_a_game() {
    for entry in std::fs::read_dir(repository().join("crates")).unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        if name != "games" {
            assert_never_mentioned(
                &format!("crates/{name}"),
                &[
                    "bang",
                    "bomber",
                    "connect-four",
                    "connect_four",
                    "connectfour",
                    "turnback-rts",
                    "turnback_rts",
                    "rts-host",
                ],
            );
        }
    }
}

/// A crate, by the start of its folder, and all of ours that it may depend on outside its tests.
const MAY_USE: [(&str, &[&str]); 13] = [
    ("crates/ai", &["core"]),
    ("crates/core", &[]),
    ("crates/grid", &[]),
    ("crates/macros", &[]),
    ("crates/games/rts-host", &["ai", "core", "grid", "rts"]),
    ("crates/games", &["ai", "core", "grid"]),
    ("crates/log", &["core"]),
    ("crates/inspect", &["ai", "core"]),
    ("crates/lab", &["ai", "core", "log"]),
    ("crates/runtime", &["ai", "core", "log"]),
    ("crates/net", &["ai", "core", "log"]),
    ("crates/turnback", &["ai", "cli", "core", "grid", "log", "macros", "ui"]),
    // The two frontends.
    ("crates", &["ai", "core", "inspect", "lab", "log", "net", "runtime"]),
];

#[test]
fn each_crate_depends_only_on_those_below_it_and_only_the_window_on_egui() {
    for path in files_in("crates")
        .into_iter()
        .chain(files_in("apps/cli"))
        .filter(|path| path.ends_with("Cargo.toml"))
    {
        let is_in = |folder: &str| path.starts_with(repository().join(folder));
        let manifest = read_to_string(&path).unwrap();
        let needs = manifest
            .split("[dev-dependencies]")
            .next()
            .unwrap()
            .lines()
            .filter_map(|line| line.split(['.', ' ']).next());
        for name in needs {
            let is_allowed = match (
                name.strip_prefix("turnback-"),
                MAY_USE.iter().find(|(folder, _)| is_in(folder)),
            ) {
                (Some(ours), Some((_, allowed))) => allowed.contains(&ours),
                _ => {
                    !["egui", "eframe", "turnback", "turnback-ui"].contains(&name)
                        || is_in("crates/ui")
                        || is_in("crates/turnback")
                }
            };
            assert!(is_allowed, "{} depends on {name}", path.display());
        }
    }
}

#[test]
fn the_card_engine_and_its_bots_name_no_card_character_or_role() {
    let setup = BangSetup::from_choices(&[("players", "5")], &Disk).unwrap();
    let legend = GameState::<Bang>::start(&setup, 0).state.view(Viewer::Spectator).legend;
    let names: Vec<_> = legend.kinds.iter().filter(|kind| kind.sort != Sort::Rule).collect();
    assert_eq!(names.len(), 22 + 16 + 4);
    let is_a_test =
        |path: &PathBuf| path.ends_with("tests.rs") || path.parent().unwrap().ends_with("tests");
    for path in files_in("crates/games/bang/src").into_iter().filter(|path| !is_a_test(path)) {
        let text = read_to_string(&path).unwrap();
        for line in text.lines().filter(|line| !line.trim_start().starts_with("//")) {
            let mut words = line.split(|letter: char| !letter.is_alphanumeric() && letter != '!');
            let found = words.find(|word| names.iter().any(|kind| kind.name == *word));
            let found = found.or(names
                .iter()
                .map(|it| &*it.name)
                .find(|it| it.contains(' ') && line.contains(it)));
            assert_eq!(found, None, "{}: {line}", path.display());
        }
    }
}

#[test]
fn nor_do_they_quote_a_name_from_any_expansion() {
    let sets = workshop::built_in_sets().map(|(name, text)| workshop::definitions(&name, &text));
    let names: Vec<_> =
        sets.flat_map(Result::unwrap).map(|it| format!("\"{}\"", it.kind.name)).collect();
    assert!(names.len() > 120);
    for path in files_in("crates/games/bang/src")
        .iter()
        .filter(|it| !it.to_string_lossy().contains("tests"))
    {
        let text = read_to_string(path).unwrap();
        assert_eq!(names.iter().find(|name| text.contains(*name)), None, "{}", path.display());
    }
}
