//! The desktop shell, for any game: Home, Setup, Game with its timeline and debugger, Workshop,
//! Lab and Settings.
//!
//! An app hands it [`WindowGames`]: its list of games, and a [`Screen`] for any that has one. The shell
//! has one store, and each of its pages holds a projection of that.

mod app;
mod compact;
mod countdown;
mod cover;
mod debugger;
mod games;
mod keys;
mod pages;
mod plain;
pub mod plots;
mod runner;
mod screen;
mod settings;
mod stage;
mod state;
mod store;
pub mod theme;
mod venue;
mod widgets;
mod window;
mod workshop;

pub use app::App;
pub use countdown::paint_countdown;
pub use games::{Opened, WindowGame, WindowGames};
pub use keys::{Button, Pad};
pub use screen::{Human, Screen, Table};
pub use window::run;
pub use workshop::{Piece, Workshop};
