//! What the terminal does for a game that is not one of those that ship.

use std::process::Command;
use std::time::Duration;

use turnback_tests::Person;

#[test]
fn a_move_that_is_typed_too_late_is_refused_with_the_reason_and_play_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_faulty"));
    command.env("TURNBACK_DATA_DIR", folder.path()).args(["play", "snap", "--bots", "human"]);
    let mut person = Person::runs(command);
    person.reads_to("> ");
    // Hundreds of turns long. Nothing is shown meanwhile that could be waited for.
    std::thread::sleep(Duration::from_secs(2));
    person.types("true").reads_to("No: time ran out before that move.");
    person.reads_to("> ");
}
