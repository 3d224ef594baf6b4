//! The desktop shell, for any game: Home, Setup, Game with its timeline and debugger, Workshop,
//! Lab and Settings.
//!
//! A game supplies a [`Screen`], and an app lists it as an [`Entry`]. The shell has one store, and
//! each of its pages holds a projection of that.

mod app;
mod compact;
mod countdown;
mod cover;
mod debugger;
mod entry;
mod erased;
mod keys;
mod listed;
mod pages;
mod plain;
mod runner;
mod screen;
mod settings;
mod stage;
mod state;
pub mod theme;
mod venue;
mod widgets;
mod window;
mod workshop;

pub use app::App;
pub use countdown::paint_countdown;
pub use entry::{Entry, Opened};
pub use keys::{Button, Pad};
pub use screen::{Human, Screen, Table};
pub use window::run;
pub use workshop::{Piece, Workshop};
