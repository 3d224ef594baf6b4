//! What a game supplies to have whole folders designed in the window.

use std::path::PathBuf;

use egui::{Context, Ui};
use turnback_rules::AnyMatch;
use turnback_runtime::Plan;
use turnback_storage::DataFolder;

/// Makes a studio. It is called within the app's runtime, where its work on disk can run.
pub(crate) type NewStudio = fn(&Context, &DataFolder) -> Box<dyn Studio>;

/// A page with a store of its own. It must keep on disk all that it would lose when it is dropped.
pub trait Studio {
    /// Turns to what the user came for.
    fn enter(&mut self, entry: &Entry);

    /// Draws the page. It is given any open match of its game, and says if the user wants to leave.
    fn show(&mut self, ui: &mut Ui, open: Option<&AnyMatch>) -> Option<Outing>;
}

/// What a user comes to a studio for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Entry {
    /// To start a game.
    New,
    /// To work on the game in a folder, on a shipped one, or on what was dropped on the window.
    Open(PathBuf),
}

/// Where a user goes from a studio.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outing {
    /// To Home.
    Home,
    /// To the open match.
    Match,
    /// To a new match.
    Play(Plan),
    /// To Setup.
    Setup {
        /// The game's.
        folder: String,
        /// The seed to begin with.
        seed: u64,
    },
    /// To the lab, with the game in a folder.
    Lab(String),
}
