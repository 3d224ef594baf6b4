//! Tests that span crates, in one binary.

#![expect(clippy::unwrap_used, reason = "a helper that fails should fail its test")]

mod checker;
mod coach;
mod crashes;
mod encodings;
mod episodes;
mod every_host;
mod fuzz;
mod host;
mod inspect;
mod lab;
mod layers;
mod leaks;
mod lockstep;
mod logs;
mod manual;
mod online;
#[path = "../../stored/program.rs"]
mod program;
mod revisions;
mod runtime;
mod samples;
mod scores;
#[cfg(unix)]
mod terminal;

use std::path::{Path, PathBuf};

use turnback_ai::Kit;
use turnback_core::{Game, Terms};
use turnback_rules::{AnyMatch, Games, erase};

/// Runs the command line over the tests' games, and gives its status, output and errors.
fn faulty(folder: &tempfile::TempDir, args: &str, input: &str) -> (i32, String, String) {
    let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_faulty"));
    command.current_dir(folder).env("TURNBACK_DATA_DIR", "data").args(args.split(' '));
    let output = command.write_stdin(input).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn only<G: Game>(kit: Kit<G>) -> Games {
    Games::new(&[erase(kit)], turnback_runtime::MEANS)
}

/// A match of a game with its usual options, at its start.
fn start<G: Game>(kit: Kit<G>) -> AnyMatch {
    let variant = erase(kit).set_up(&[], &turnback_storage::Disk).unwrap();
    variant.start(Terms::new(G::REVISION, 1)).unwrap()
}

fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// The files in a folder of the repository, and in those below it.
fn files_in(folder: impl AsRef<Path>) -> Vec<PathBuf> {
    let entries =
        std::fs::read_dir(repository().join(folder)).unwrap().map(|entry| entry.unwrap().path());
    let files: Vec<_> =
        entries.flat_map(|path| if path.is_dir() { files_in(path) } else { vec![path] }).collect();
    assert!(!files.is_empty());
    files
}
