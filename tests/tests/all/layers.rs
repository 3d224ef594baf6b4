//! What each crate must not know.

use std::fs::read_to_string;
use std::path::{Path, PathBuf};

use cargo_metadata::{DependencyKind, MetadataCommand, Package};

use turnback_bang::{Bang, BangSetup, Sort, workshop};
use turnback_core::{GameState, Setup, Viewer};
use turnback_storage::Disk;

use crate::{files_in, repository};

fn assert_never_mentioned(folder: &str, words: &[&str]) {
    for path in files_in(folder)
        .into_iter()
        .filter(|path| !path.ends_with("tests.rs") && !path.ends_with("icon.png"))
    {
        let text = read_to_string(&path).unwrap().to_lowercase();
        for line in text.lines().filter(|line| !line.trim_start().starts_with("//")) {
            let found = words.iter().find(|word| line.contains(**word));
            assert_eq!(found, None, "{}: {line}", path.display());
        }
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
const MAY_USE: [(&str, &str); 25] = [
    ("crates/core", ""),
    ("crates/grid", ""),
    ("crates/macros", ""),
    ("crates/platform", ""),
    ("crates/ai", "core"),
    ("crates/content", "core"),
    ("crates/inspect", "ai core"),
    ("crates/log", "content core"),
    ("crates/rules", "ai core inspect log"),
    ("crates/host", "ai core rules"),
    ("crates/protocol", "core rules"),
    ("crates/storage", "content core platform"),
    ("crates/games/rts-host", "ai content core grid rts rules"),
    ("crates/games/cards-lab", "ai cards core lab rules storage"),
    ("crates/games/cards-press", "cards core"),
    ("crates/games", "ai content core grid rules"),
    ("crates/client", "core platform protocol rules storage"),
    ("crates/server", "ai core host log protocol rules storage"),
    ("crates/runtime", "ai core host log platform rules storage"),
    ("crates/lab", "ai core rules storage"),
    (
        "crates/cli",
        "ai client content core host inspect lab log protocol rules runtime server storage",
    ),
    (
        "crates/ui",
        "ai client core host inspect lab log platform protocol rules runtime server storage",
    ),
    ("crates/turnback", "ai cli client core grid host log macros rules runtime storage ui"),
    (
        "apps/shipped",
        "adventure ai bang bomber cards cards-press connect-four core maps rts-host rules storage",
    ),
    ("maps", ""),
];

/// Those that do no I/O, read no clock and start no thread. Clippy holds them to that.
const PURE: [&str; 8] = ["ai", "content", "core", "grid", "host", "log", "protocol", "rules"];

/// Each crate's folder, and what it depends on outside its tests.
fn crates() -> Vec<(PathBuf, Vec<String>)> {
    let workspace = MetadataCommand::new().no_deps().current_dir(repository()).exec().unwrap();
    let describe = |package: Package| {
        let needs = package.dependencies.into_iter().filter(|it| it.kind == DependencyKind::Normal);
        (package.manifest_path.parent().unwrap().into(), needs.map(|it| it.name).collect())
    };
    workspace.packages.into_iter().map(describe).collect()
}

fn is_in(path: &Path, folder: &str) -> bool {
    path.starts_with(repository().join(folder))
}

#[test]
fn each_crate_depends_only_on_those_below_it() {
    for (path, needs) in crates() {
        let Some((_, allowed)) = MAY_USE.iter().find(|(folder, _)| is_in(&path, folder)) else {
            assert!(!is_in(&path, "crates"), "{} has no place in the list", path.display());
            continue;
        };
        for ours in needs.iter().filter_map(|name| name.strip_prefix("turnback-")) {
            assert!(
                allowed.split(' ').any(|it| it == ours),
                "{} depends on {ours}",
                path.display()
            );
        }
    }
}

#[test]
fn only_the_window_depends_on_egui() {
    let is_of_the_window = |name: &String| {
        name.starts_with("egui") || ["eframe", "turnback-ui", "turnback"].contains(&&**name)
    };
    for (path, needs) in crates() {
        let may = ["crates/ui", "crates/turnback", "apps/desktop", "examples"]
            .iter()
            .any(|it| is_in(&path, it));
        assert!(may || !needs.iter().any(is_of_the_window), "{}", path.display());
    }
}

#[test]
fn the_pure_crates_have_clippy_deny_what_is_impure_and_depend_on_no_runtime() {
    let is_pure = |path: &Path| {
        let is_a_tool = ["rts-host", "cards-lab"].iter().any(|it| path.ends_with(it));
        let is_a_game = is_in(path, "crates/games") && !is_a_tool;
        is_a_game || PURE.iter().any(|name| is_in(path, &format!("crates/{name}")))
    };
    let pure: Vec<_> = crates().into_iter().filter(|(path, _)| is_pure(path)).collect();
    assert!(pure.len() > PURE.len());
    for (path, needs) in pure {
        let root = read_to_string(path.join("src/lib.rs")).unwrap();
        assert!(
            root.contains("#![deny(clippy::disallowed_methods, clippy::disallowed_types"),
            "{}",
            path.display()
        );
        assert!(
            !needs.iter().any(|name| ["tokio", "rayon", "getrandom"].contains(&&**name)),
            "{}",
            path.display()
        );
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

#[test]
fn nothing_in_the_workspace_needs_python_to_build() {
    let has_it = |lock| read_to_string(repository().join(lock)).unwrap().contains("pyo3");
    assert!(!has_it("Cargo.lock") && has_it("apps/python/Cargo.lock"));
}
