//! Plays in search of faults in a game's rules, and makes a short log of the first that it finds.

mod shrink;

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicU64, Ordering};

use rayon::prelude::*;
use turnback_ai::Player;
use turnback_core::testing::{Fault, Rigour};
use turnback_core::{Bookmark, Control, Files, Problem};
use turnback_rules::{AnyMatch, Finding, MatchAction, Probe, Rules, Simulator};

use crate::Arm;
use crate::lineup::Lineup;

/// The costly checks are made at one step in so many.
const STEPS_PER_SAMPLE: usize = 8;
/// In the first few games, the state is also saved and loaded at some of those.
const GAMES_SAVED: u64 = 4;
const SAVES: usize = 100;

/// A fault, and the shortest way to it that was found.
pub struct Found {
    /// Its kind.
    pub fault: Fault,
    /// What is wrong, on one line.
    pub detail: String,
    /// The first game that had it.
    pub game: u64,
    /// How long that was by then.
    pub steps_at_first: usize,
    /// A match that ends at the fault, with a bookmark that tells of it.
    pub history: AnyMatch,
}

/// What came of a search.
pub struct Checked {
    /// The fault in the game with the lowest number, if any had one.
    pub found: Option<Found>,
    /// With no fault: the actions of all the games.
    pub actions: u64,
    /// Whether any world could be imagined, without which no leak can be found.
    pub has_checked_secrets: bool,
    /// What the game expects to come up, and never did.
    pub unused: Vec<String>,
}

/// One setup and its bots, to be searched for faults.
pub struct Checker {
    lineup: Lineup,
    max_steps: usize,
}

/// A fault, and the number of the game that has it.
struct Trail {
    game: u64,
    finding: Finding,
}

/// What some games came to.
#[derive(Default)]
struct Coverage {
    actions: u64,
    has_imagined: bool,
    noted: BTreeSet<usize>,
    first_fault: Option<Trail>,
}

impl Coverage {
    fn and(mut self, later: Self) -> Self {
        self.actions += later.actions;
        self.has_imagined |= later.has_imagined;
        self.noted.extend(later.noted);
        self.first_fault = self.first_fault.or(later.first_fault);
        self
    }
}

fn rigour(game: u64) -> Rigour {
    Rigour {
        steps_per_sample: STEPS_PER_SAMPLE,
        first_sample: game as usize,
        saves: if game <= GAMES_SAVED { SAVES } else { 0 },
        is_strict: true,
    }
}

impl Checker {
    /// Loads a setup. A game that gets to `max_steps` is taken never to end.
    pub fn new(
        rules: &dyn Rules,
        arm: &Arm,
        max_steps: usize,
        files: &dyn Files,
    ) -> Result<Self, Problem> {
        Ok(Self { lineup: Lineup::new(rules, arm, files)?, max_steps })
    }

    /// Who plays.
    pub fn bots(&self) -> &[Player] {
        &self.lineup.bots
    }

    /// Plays so many games on the current rayon pool, and calls `progress` after each.
    pub fn run(&self, games: u64, progress: &(dyn Fn() + Sync)) -> Result<Checked, Problem> {
        let first_faulty = AtomicU64::new(u64::MAX);
        let play = |simulator: &mut Box<dyn Simulator>, game| {
            if game > first_faulty.load(Ordering::Relaxed) {
                return Coverage::default();
            }
            let coverage = self.play(&mut **simulator, game, self.max_steps);
            if coverage.first_fault.is_some() {
                first_faulty.fetch_min(game, Ordering::Relaxed);
            }
            progress();
            coverage
        };
        let played = (1..=games).into_par_iter().map_init(|| self.lineup.simulator(), play);
        let coverage = played.reduce(Coverage::default, Coverage::and);

        let subjects = self.lineup.simulator().subjects().into_iter().enumerate();
        let unused = subjects.filter(|(place, it)| !it.is_rated && !coverage.noted.contains(place));
        Ok(Checked {
            actions: coverage.actions,
            has_checked_secrets: coverage.has_imagined,
            unused: unused.map(|(_, subject)| subject.name).collect(),
            found: coverage.first_fault.map(|trail| self.report(trail)).transpose()?,
        })
    }

    /// Has the bots play a game, with each step checked. Only the whole limit makes it endless.
    fn play(&self, simulator: &mut dyn Simulator, game: u64, limit: usize) -> Coverage {
        let mut coverage = Coverage::default();
        let mut note = |subject, _| coverage.noted.extend([subject]);
        let finding =
            match simulator.probe(self.lineup.arm.seed_of(game), limit, rigour(game), &mut note) {
                Probe::Faulty(finding) => Some(finding),
                Probe::Sound { steps, has_imagined, unfinished } => {
                    coverage.actions = steps as u64;
                    coverage.has_imagined = has_imagined;
                    let must_end = limit == self.max_steps
                        && !self.lineup.variant.rules().about().is_open_ended;
                    unfinished.filter(|_| must_end).map(|actions| Finding {
                        fault: Fault::Endless,
                        detail: format!("the match was still on after {limit} steps"),
                        actions,
                    })
                }
            };
        coverage.first_fault = finding.map(|finding| Trail { game, finding });
        coverage
    }

    fn report(&self, first: Trail) -> Result<Found, Problem> {
        let game = first.game;
        let steps_at_first = first.finding.actions.len();
        let shortest = self.shrink(first)?;
        let Finding { fault, detail, actions } = shortest.finding;
        let detail = on_one_line(fault, &detail);

        let mut history = self.lineup.variant.start(self.lineup.terms(shortest.game))?;
        for action in actions {
            // The last may be the one that panics or is refused, which the history notes or drops.
            history.apply(&MatchAction::Inject(action)).ok();
        }
        let note = Some(detail.chars().take(Bookmark::MAX_CHARS).collect());
        let mark = Bookmark::new(0, history.standing().step, note);
        history.control(Control::Mark(mark)).ok();
        Ok(Found { fault, detail, game, steps_at_first, history })
    }
}

/// A detail may begin on a new line, and list a field that differs on each.
fn on_one_line(fault: Fault, detail: &str) -> String {
    let lines: Vec<_> = detail.trim().lines().map(str::trim).collect();
    let is_a_list = fault == Fault::Replay && detail.starts_with('\n');
    format!("{}{}", if is_a_list { "a replay differs in " } else { "" }, lines.join("; "))
}
