//! A game as the window lists it, whatever its types.

use std::sync::Arc;

use egui::{Color32, Painter, Rect};
use turnback_ai::{About, Kit, Player};
use turnback_core::{Game, Problem, Seat, Store, catch_panic, choose};
use turnback_log::{DataFolder, Log, ReadError};
use turnback_runtime::{Hooks, Plan, Session};

use crate::erased::AnyTimeline;
use crate::listed::{AnyGame, Listed};
use crate::state::{AppState, MatchId, Start};
use crate::{Screen, Workshop};

/// A game that the window can play.
#[derive(Clone)]
pub struct Entry {
    pub(crate) rules: Arc<dyn AnyGame>,
    pub(crate) help: &'static [(&'static str, &'static str)],
    pub(crate) action: Option<&'static str>,
    pub(crate) sets_the_pace: bool,
    pub(crate) seat_colour: fn(Seat) -> Color32,
    pub(crate) paint_cover: fn(&Painter, Rect),
    pub(crate) workshop: Option<Arc<dyn Workshop>>,
}

/// A match that has been set up or read, and waits to be put in the window.
pub struct Opened {
    pub(crate) game: Entry,
    pub(crate) parts: Parts,
    pub(crate) start: Start,
}

pub(crate) struct Parts {
    pub(crate) timeline: AnyTimeline,
    pub(crate) players: Vec<Player>,
    /// The bot for a seat that nobody has been chosen for.
    pub(crate) opponent: &'static str,
    pub(crate) warning: Option<Problem>,
    pub(crate) start_session: StartSession,
}

type StartSession = Box<dyn FnOnce(&Store<AppState>, MatchId, Hooks) -> Session + Send>;

impl Entry {
    /// Lists a game with its bots, to be drawn by the screen `S`.
    pub fn new<G: Game, S: Screen<G>>(kit: Kit<G>) -> Self {
        Self {
            rules: Arc::new(Listed::<G, S>::new(kit)),
            help: S::HELP,
            action: S::ACTION,
            sets_the_pace: S::SETS_THE_PACE,

            seat_colour: S::seat_colour,
            paint_cover: S::paint_cover,
            workshop: None,
        }
    }

    /// Lists a game that has no screen of its own: it shows the view field by field, and the legal
    /// moves as buttons.
    pub fn plain<G: Game>(kit: Kit<G>) -> Self {
        Self::new::<G, crate::plain::Plain>(kit)
    }

    /// Lets the game's content be edited in the window.
    #[doc(hidden)]
    pub fn with_workshop(self, workshop: impl Workshop) -> Self {
        Self { workshop: Some(Arc::new(workshop)), ..self }
    }

    /// The game with this name. A misspelt one gets the valid choices.
    #[doc(hidden)]
    pub fn named<'a>(games: &'a [Self], name: &str) -> Result<&'a Self, Problem> {
        choose("game", name, games, |game| game.about().name)
    }

    /// Sets up a new match. Nothing is saved until it is put in the window.
    #[doc(hidden)]
    pub fn open(&self, plan: &Plan, folder: &DataFolder) -> Result<Opened, Problem> {
        Ok(self.opened(self.rules.planned(plan, folder)?, Start::Playing))
    }

    /// Reads the match in a log of one of the games, for the debugger. With no `players`, those of
    /// the log return. `progress` is told how many percent have been read.
    #[doc(hidden)]
    pub fn open_log(
        games: &[Self],
        log: &Log,
        players: &[String],
        mut progress: impl FnMut(u8),
    ) -> Result<Opened, ReadError> {
        let entry = Self::named(games, log.game()).map_err(|problem| log.in_header(problem))?;
        Ok(entry.opened(entry.rules.logged(log, players, &mut progress)?, Start::Debugging))
    }

    pub(crate) fn opened(&self, parts: Parts, start: Start) -> Opened {
        Opened { game: self.clone(), parts, start }
    }

    /// The game's name on the command line.
    pub fn name(&self) -> &'static str {
        self.about().name
    }

    pub(crate) fn about(&self) -> &About {
        self.rules.about()
    }

    pub(crate) fn paint_still(
        &self,
        painter: &Painter,
        rect: Rect,
        timeline: &AnyTimeline,
        step: usize,
    ) {
        // A picture that fails is left out. The match itself will report the bug, with a log.
        catch_panic(|| self.rules.paint_still(painter, rect, timeline, step)).ok();
    }
}
