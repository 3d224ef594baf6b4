//! What the terminal does for a game that is not one of those that ship.

use std::process::Command;

use tempfile::tempdir;
use turnback_tests::Person;

use crate::faulty;

#[test]
fn a_move_that_is_typed_too_late_is_refused_with_the_reason_and_play_goes_on() {
    let folder = tempdir().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_faulty"));
    command.env("TURNBACK_DATA_DIR", folder.path()).args(["play", "snap", "--bots", "human"]);
    let mut person = Person::runs(command);
    person.reads_to("You have 1 s.");
    person.reads_to("Time has run out.");
    person.types("true").reads_to("No: time ran out before that move.");
    person.reads_to("Player 2> ");
}

#[test]
fn the_plain_screen_gives_the_rules_reason_and_names_seats_as_the_prompt_does() {
    let typed = "give to player 1\ngive to Player 2\n";
    let (_, output, _) = faulty(&tempdir().unwrap(), "play sweets --bots human", typed);
    for expected in [
        "turn: Player 1",
        "Type one of: give to Player 2.",
        "Player 1> No: that would be greedy.",
        "turn: Player 2",
    ] {
        assert!(output.contains(expected), "{output}");
    }
}

#[test]
fn a_program_has_its_own_version_and_suggests_no_window_that_it_lacks() {
    let folder = tempdir().unwrap();
    assert!(faulty(&folder, "--version", "").1.ends_with(" 7.7\n"));
    assert!(faulty(&folder, "play dash", "").2.contains("This program has no window"));
    let (_, _, errors) = faulty(&folder, "check race --bots cursed", "");
    assert!(errors.contains("List them with: replay --actions"), "{errors}");
}

#[test]
fn an_exported_test_is_a_module_beside_the_rules_unless_the_game_has_a_public_path() {
    let folder = tempdir().unwrap();
    faulty(&folder, "play race --bots one --seed 1 --log a.jsonl", "");
    faulty(&folder, "replay a.jsonl --at 1 --export-test .", "");
    let exported = std::fs::read_to_string(folder.path().join("race_step_1.rs")).unwrap();
    assert_eq!(exported, include_str!("../../exported/race_step_1.rs"));
}

// That file is compiled and run here, as its own first lines say.
use turnback_tests::Race;
#[rustfmt::skip]
#[path = "../../exported/race_step_1.rs"]
mod race_step_1;
