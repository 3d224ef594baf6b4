//! Plays in search of faults in a game's rules, and makes a short log of the first that it finds.

mod inspection;
mod shrink;

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicU64, Ordering};

use inspection::Inspection;
use rayon::prelude::*;
use serde::Serialize;
use turnback_ai::{Kit, Player};
use turnback_core::{
    Action, Bookmark, Control, Files, Game, Problem, Reducer, Timeline, TimelineAction, catch_panic,
};

use crate::Arm;
use crate::table::Table;

/// A kind of fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Fault {
    /// The rules, a view or a bot panicked.
    Panic,
    /// The rules broke the match off, or a bot could not play.
    BrokeOff,
    /// The game's [audit](Game::audit) failed.
    Invariant,
    /// A move that was on offer, or that a bot made, was refused.
    Refused,
    /// The match is not over, and nothing can happen.
    Stuck,
    /// The match went on past the limit.
    Endless,
    /// The same setup, seed and actions gave another state.
    Replay,
    /// A view tells the true world from one that is [imagined](Game::imagine) from it.
    Secret,
}

/// A fault, and the shortest way to it that was found.
#[non_exhaustive]
pub struct Finding<G: Game> {
    /// Its kind.
    pub fault: Fault,
    /// What is wrong.
    pub detail: String,
    /// The first game that had it.
    pub game: u64,
    /// How long that was by then.
    pub steps_at_first: usize,
    /// A match that ends at the fault, with a bookmark that tells of it.
    pub timeline: Timeline<G>,
}

/// What came of a search.
#[non_exhaustive]
pub struct Checked<G: Game> {
    /// The fault in the game with the lowest number, if any had one.
    pub finding: Option<Finding<G>>,
    /// With no fault: the actions of all the games.
    pub actions: u64,
    /// Whether any world could be imagined, without which views cannot be checked for secrets.
    pub has_checked_secrets: bool,
    /// What the game expects to come up, and never did.
    pub unused: Vec<String>,
}

/// One setup and its bots, to be searched for faults.
pub struct Checker<G: Game> {
    table: Table<G>,
    /// The setup as a log would give it back.
    reread: G::Setup,
    max_steps: usize,
}

/// A way to a fault.
struct Trail<G: Game> {
    game: u64,
    actions: Vec<Action<G>>,
    fault: Fault,
    detail: String,
}

/// What sound games came to.
#[derive(Default)]
struct Coverage {
    actions: u64,
    has_imagined: bool,
    noted: BTreeSet<usize>,
}

impl<G: Game> Checker<G> {
    /// Loads a setup. A game that gets to `max_steps` is taken never to end.
    pub fn new(
        kit: &Kit<G>,
        arm: &Arm,
        max_steps: usize,
        files: &dyn Files,
    ) -> Result<Self, Problem> {
        let table = Table::new(kit, arm, files)?;
        let reread = inspection::through_json(&table.setup).map_err(|error| {
            Problem::new(
                format_args!("the setup cannot be read back from JSON: {error}"),
                "Mend its `Serialize` or `Deserialize`.",
            )
        })?;
        Ok(Self { table, reread, max_steps })
    }

    /// Who plays.
    pub fn bots(&self) -> &[Player] {
        &self.table.bots
    }

    /// Plays so many games on the current rayon pool, and calls `progress` after each.
    pub fn run(&self, games: u64, progress: impl Fn() + Sync) -> Result<Checked<G>, Problem> {
        let first_faulty = AtomicU64::new(u64::MAX);
        let play = |(mut coverage, mut trail): (Coverage, Option<Trail<G>>), game| {
            if game < first_faulty.load(Ordering::Relaxed) {
                if let Err(found) = self.play(game, self.max_steps, &mut coverage) {
                    first_faulty.fetch_min(game, Ordering::Relaxed);
                    trail = Some(found);
                }
                progress();
            }
            (coverage, trail)
        };
        let add = |(mut a, first): (Coverage, Option<Trail<G>>), (b, second): (Coverage, _)| {
            a.noted.extend(b.noted);
            (a.actions, a.has_imagined) = (a.actions + b.actions, a.has_imagined || b.has_imagined);
            (a, first.or(second))
        };
        let (coverage, trail) =
            (1..=games).into_par_iter().fold(Default::default, play).reduce(Default::default, add);
        let subjects =
            self.table.census().into_iter().flat_map(|census| census.subjects()).enumerate();
        let unused = subjects.filter(|(place, it)| !it.is_rated && !coverage.noted.contains(place));
        Ok(Checked {
            actions: coverage.actions,
            has_checked_secrets: coverage.has_imagined,
            unused: unused.map(|(_, subject)| subject.name).collect(),
            finding: trail.map(|trail| self.finding(trail)).transpose()?,
        })
    }

    /// Has the bots play a game, and inspects each step. Only the whole limit makes it endless.
    fn play(&self, game: u64, limit: usize, coverage: &mut Coverage) -> Result<(), Trail<G>> {
        let (mut actions, mut census) = (Vec::new(), self.table.census());
        let result = catch_panic(|| {
            let (mut table, mut told) = (self.table.start(game), 0);
            let mut inspection = Inspection::begin(self, game, false);
            let mut note = |subject, _| coverage.noted.extend([subject]);
            if let Some(census) = &mut census {
                census.begin(table.state().world(), &mut note);
            }
            loop {
                inspection.look_at(table.state(), table.crash(), &mut actions)?;
                if let Some(census) = &mut census {
                    census.observe(table.state().world(), &table.events()[told..], &mut note);
                }
                told = table.events().len();
                if table.state().outcome().is_some() || actions.len() == limit {
                    break;
                }
                let idle =
                    || (Fault::Stuck, "the match is not over, and no bot makes a move".to_owned());
                let action =
                    inspection.early_timeout(table.state()).or_else(|| table.decide()).ok_or_else(
                        || table.crash().map_or_else(idle, |it| (Fault::BrokeOff, it.to_owned())),
                    )?;
                let action = actions.push_mut(action);
                table.apply(action).map_err(|why| {
                    (Fault::Refused, format!("a bot's {action:?} was refused: {why}"))
                })?;
                inspection.follow(action)?;
            }
            coverage.actions += actions.len() as u64;
            coverage.has_imagined |= inspection.has_imagined;
            let is_endless = table.state().outcome().is_none()
                && limit == self.max_steps
                && !self.table.kit.about().is_open_ended;
            if is_endless {
                Err((Fault::Endless, format!("the match was still on after {limit} steps")))
            } else {
                Ok(())
            }
        });
        let result = result.unwrap_or_else(|panic| Err((Fault::Panic, panic)));
        result.map_err(|(fault, detail)| Trail { game, actions, fault, detail })
    }

    fn finding(&self, first: Trail<G>) -> Result<Finding<G>, Problem> {
        let (game, steps_at_first) = (first.game, first.actions.len());
        let Trail { game: shortest, actions, fault, detail } = self.shrink(first);
        let mut timeline = self.table.timeline(shortest)?;
        for action in actions {
            // The last may be the one that panics or is refused, which the timeline notes or drops.
            timeline.append(action).ok();
        }
        let note = Some(detail.chars().take(Bookmark::MAX_CHARS).collect());
        let mark = Bookmark::new(0, timeline.state().step(), note);
        timeline.reduce(TimelineAction::Control(Control::Mark(mark)), &mut Vec::new()).ok();
        Ok(Finding { fault, detail, game, steps_at_first, timeline })
    }
}
