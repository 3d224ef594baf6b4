//! One game as a whole program.

use std::marker::PhantomData;
use std::process::ExitCode;

#[cfg(not(target_family = "wasm"))]
use turnback_cli::CommandLine;
use turnback_rules::{Games, erase};

use crate::terminal::TextScreen;
use crate::{Game, Kit};

/// A game with all that Turnback gives it. Run with no arguments it opens the window, and otherwise
/// it takes the commands of `turnback`, such as `play`, `sim`, `check` and `serve`. Built with
/// `turnback-web`, the same program is the app in a browser.
///
/// ```no_run
/// # use turnback::{Game, Kit, Program};
/// # fn of<Nim: Game>() -> std::process::ExitCode {
/// Program::new(Kit::<Nim>::new("Nim", "Take the last stick.")).run()
/// # }
/// ```
#[must_use = "it does nothing until it is run"]
pub struct Program<G: Game> {
    version: String,
    #[cfg(not(target_family = "wasm"))]
    commands: CommandLine,
    #[cfg(feature = "window")]
    window: turnback_ui::WindowGames,
    game: PhantomData<G>,
}

impl<G: Game> Program<G> {
    /// The game on plain screens, which show its view and offer its legal moves.
    pub fn new(kit: Kit<G>) -> Self {
        let games = Games::new(&[erase(kit)], turnback_runtime::MEANS);
        let version = format!("revision {}", G::REVISION);
        Self {
            #[cfg(feature = "window")]
            window: turnback_ui::WindowGames::new(games.clone()),
            #[cfg(not(target_family = "wasm"))]
            commands: CommandLine::new(games, &version),
            version,
            game: PhantomData,
        }
    }

    /// Has `--version` say this, as a rule `env!("CARGO_PKG_VERSION")`. Otherwise it gives the
    /// revision of the rules.
    pub fn with_version(self, version: &str) -> Self {
        Self {
            version: version.to_owned(),
            #[cfg(not(target_family = "wasm"))]
            commands: self.commands.with_version(version),
            ..self
        }
    }

    /// Gives it a look of its own in the window.
    #[cfg(feature = "window")]
    pub fn with_screen<S: crate::window::Screen<G>>(self) -> Self {
        Self { window: self.window.with_screen::<G, S>(), ..self }
    }

    /// Gives it a look of its own in a terminal.
    pub fn with_text_screen(self, screen: impl TextScreen<G> + 'static) -> Self {
        #[cfg(target_family = "wasm")]
        drop(screen);
        Self {
            #[cfg(not(target_family = "wasm"))]
            commands: self.commands.with_screen(screen),
            ..self
        }
    }

    /// Does what the process's arguments ask, and gives its exit status.
    pub fn run(self) -> ExitCode {
        #[cfg(target_family = "wasm")]
        return crate::window::open(&self.window, G::NAME, &self.version, Vec::new());
        #[cfg(all(feature = "window", not(target_family = "wasm")))]
        return crate::launch::run_program(self.commands, self.window, self.version);
        #[cfg(not(feature = "window"))]
        self.commands.run()
    }
}

impl<G: Game> std::fmt::Debug for Program<G> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("Program")
            .field("game", &G::NAME)
            .field("version", &self.version)
            .finish_non_exhaustive()
    }
}
