//! One game as a whole program.

use std::process::ExitCode;

use crate::terminal::TextScreen;
use crate::{Game, Kit};

/// A game with all that Turnback gives it. Run with no arguments it opens the window, and otherwise
/// it takes the commands of `turnback`, such as `play`, `sim`, `check` and `serve`.
///
/// ```no_run
/// # use turnback::{Game, Kit, Program};
/// # fn of<Nim: Game>() -> std::process::ExitCode {
/// Program::new(Kit::<Nim>::new("Nim", "Take the last stick.")).run()
/// # }
/// ```
#[must_use = "it does nothing until it is run"]
pub struct Program<G: Game> {
    kit: Kit<G>,
    terminal: turnback_cli::Entry,
    #[cfg(feature = "window")]
    window: turnback_ui::Entry,
}

impl<G: Game> Program<G> {
    /// The game on plain screens, which show its view and offer its legal moves.
    pub fn new(kit: Kit<G>) -> Self {
        Self {
            terminal: turnback_cli::Entry::plain(kit.clone()),
            #[cfg(feature = "window")]
            window: turnback_ui::Entry::plain(kit.clone()),
            kit,
        }
    }

    /// Gives it a look of its own in the window.
    #[cfg(feature = "window")]
    pub fn with_screen<S: crate::window::Screen<G>>(self) -> Self {
        Self { window: turnback_ui::Entry::new::<G, S>(self.kit.clone()), ..self }
    }

    /// Gives it a look of its own in a terminal.
    pub fn with_text_screen(self, screen: impl TextScreen<G> + 'static) -> Self {
        Self { terminal: turnback_cli::Entry::new(self.kit.clone(), screen), ..self }
    }

    /// Does what the process's arguments ask, and gives its exit status.
    pub fn run(self) -> ExitCode {
        let terminal = self.terminal;
        #[cfg(feature = "window")]
        let terminal = {
            let open = move |args| {
                crate::window::open(
                    std::slice::from_ref(&self.window),
                    &format!("{} window", G::NAME),
                    args,
                )
            };
            if std::env::args_os().len() < 2 {
                return open(Vec::new());
            }
            terminal.with_command(
                "window",
                "Open a new match or a log in the window",
                move |args| Ok(open(args)),
            )
        };
        turnback_cli::main(&[terminal])
    }
}

impl<G: Game> std::fmt::Debug for Program<G> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("Program").field("kit", &self.kit).finish_non_exhaustive()
    }
}
