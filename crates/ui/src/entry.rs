//! Where a game's types are erased, so that one list can hold them all.

use std::marker::PhantomData;
use std::sync::Arc;

use egui::{Color32, Painter, Rect};
use turnback_ai::{About, Kit};
use turnback_core::{Game, Problem, Seat, Store, Viewer, catch_panic, choose};
use turnback_log::{DataFolder, Log, ReadError};
use turnback_runtime::{Hooks, Plan, Ready, Session};

use crate::Screen;
use crate::erased::{self, AnyTimeline};
use crate::stage::{AnyStage, Stage};
use crate::state::{AppState, MatchId, OpenMatch};

/// A game that the window can play.
#[derive(Clone)]
pub struct Entry {
    game: Arc<dyn AnyGame>,
    pub(crate) help: &'static [(&'static str, &'static str)],
    pub(crate) action: &'static str,
    pub(crate) sets_the_pace: bool,
    pub(crate) seat_colour: fn(Seat) -> Color32,
    pub(crate) paint_cover: fn(&Painter, Rect),
}

/// A match that has been set up or read, and waits to be put in the window.
pub struct Opened {
    pub(crate) game: Entry,
    pub(crate) parts: Parts,
    /// Whether play begins as soon as it is shown.
    pub(crate) resumes: bool,
}

pub(crate) struct Parts {
    pub(crate) timeline: AnyTimeline,
    pub(crate) players: Vec<&'static str>,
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
            game: Arc::new(Listed::<G, S> { kit, screen: PhantomData }),
            help: S::HELP,
            action: S::ACTION,
            sets_the_pace: S::SETS_THE_PACE,
            seat_colour: S::seat_colour,
            paint_cover: S::paint_cover,
        }
    }

    /// The game with this name. A misspelt one gets the valid choices.
    pub fn named<'a>(games: &'a [Self], name: &str) -> Result<&'a Self, Problem> {
        choose("game", name, games, |game| game.about().name)
    }

    /// Sets up a new match. Nothing is saved until it is put in the window.
    pub fn open(&self, plan: &Plan, folder: &DataFolder) -> Result<Opened, Problem> {
        Ok(Opened { game: self.clone(), parts: self.game.planned(plan, folder)?, resumes: true })
    }

    /// Reads the match in a log of one of the games. With no `players`, those of the log return.
    pub fn open_log(games: &[Self], log: &Log, players: &[String]) -> Result<Opened, ReadError> {
        let entry = Self::named(games, log.game()).map_err(|problem| log.in_header(problem))?;
        Ok(Opened { game: entry.clone(), parts: entry.game.logged(log, players)?, resumes: false })
    }

    /// Sets up a match like another, with new dice.
    pub(crate) fn rematch(
        last: &OpenMatch,
        seed: u64,
        folder: &DataFolder,
    ) -> Result<Opened, Problem> {
        let parts = last.game.game.rematch(last, seed, folder)?;
        Ok(Opened { game: last.game.clone(), parts, resumes: true })
    }

    pub(crate) fn about(&self) -> &About {
        self.game.about()
    }

    pub(crate) fn paint_still(&self, painter: &Painter, rect: Rect, timeline: &AnyTimeline) {
        // A picture that fails is left out. The match itself will report the bug, with a log.
        catch_panic(|| self.game.paint_still(painter, rect, timeline)).ok();
    }

    pub(crate) fn stage(store: &Store<AppState>, open: &OpenMatch) -> Box<dyn AnyStage> {
        open.game.game.stage(store, open)
    }
}

trait AnyGame: Send + Sync {
    fn about(&self) -> &About;
    fn planned(&self, plan: &Plan, folder: &DataFolder) -> Result<Parts, Problem>;
    fn logged(&self, log: &Log, players: &[String]) -> Result<Parts, ReadError>;
    fn rematch(&self, last: &OpenMatch, seed: u64, folder: &DataFolder) -> Result<Parts, Problem>;
    fn paint_still(&self, painter: &Painter, rect: Rect, timeline: &AnyTimeline);
    fn stage(&self, store: &Store<AppState>, open: &OpenMatch) -> Box<dyn AnyStage>;
}

struct Listed<G: Game, S> {
    kit: Kit<G>,
    screen: PhantomData<fn() -> S>,
}

impl<G: Game, S> Listed<G, S> {
    fn erase(&self, ready: Ready<G>) -> Parts {
        let pilots = ready.pilots(&self.kit);
        let Ready { timeline, players, writer, warning, .. } = ready;
        Parts {
            timeline: AnyTimeline::new(timeline.clone()),
            players,
            opponent: self.kit.opponent(timeline.setup()),
            warning,
            start_session: Box::new(move |store, id, hooks| {
                Session::start(&erased::project(store, id, timeline), pilots, writer, hooks)
            }),
        }
    }
}

impl<G: Game, S: Screen<G>> AnyGame for Listed<G, S> {
    fn about(&self) -> &About {
        self.kit.about()
    }

    fn planned(&self, plan: &Plan, folder: &DataFolder) -> Result<Parts, Problem> {
        Ok(self.erase(Ready::planned(&self.kit, plan, folder)?))
    }

    fn logged(&self, log: &Log, players: &[String]) -> Result<Parts, ReadError> {
        Ok(self.erase(Ready::logged(&self.kit, log, players)?))
    }

    fn rematch(&self, last: &OpenMatch, seed: u64, folder: &DataFolder) -> Result<Parts, Problem> {
        let setup = last.timeline.typed::<G>().setup().clone();
        Ok(self.erase(Ready::new(setup, seed, last.players.to_vec(), folder)?))
    }

    fn paint_still(&self, painter: &Painter, rect: Rect, timeline: &AnyTimeline) {
        S::paint_still(painter, rect, &timeline.typed::<G>().state().view(Viewer::Spectator));
    }

    fn stage(&self, store: &Store<AppState>, open: &OpenMatch) -> Box<dyn AnyStage> {
        let host = erased::project(store, open.id, open.timeline.typed::<G>().clone());
        Box::new(Stage::<G, S>::new(&host, self.kit.clone(), &open.players))
    }
}
