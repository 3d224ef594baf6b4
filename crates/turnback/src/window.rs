//! A game's own look in the window.

pub use egui;
pub use turnback_ui::{Button, Human, Note, Pad, Screen, Sound, Table, Wave, theme};

#[cfg(not(target_family = "wasm"))]
#[doc(hidden)]
pub use crate::launch::open;

/// A page has no arguments, and its app goes on after `main` has returned.
#[cfg(target_family = "wasm")]
#[doc(hidden)]
pub fn open(
    games: &turnback_ui::WindowGames,
    _: &str,
    _: &str,
    _: Vec<std::ffi::OsString>,
) -> std::process::ExitCode {
    turnback_ui::run(games);
    std::process::ExitCode::SUCCESS
}
