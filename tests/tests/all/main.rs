//! Tests that span crates, in one binary.

#![expect(clippy::unwrap_used, reason = "a helper that fails should fail its test")]

mod checker;
mod crashes;
mod fuzz;
mod inspect;
mod lab;
mod layers;
mod lockstep;
mod logs;
mod manual;
mod online;
#[path = "../../stored/program.rs"]
mod program;
mod runtime;
mod samples;
#[cfg(unix)]
mod terminal;

use std::path::{Path, PathBuf};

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
