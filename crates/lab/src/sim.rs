//! Plays numbered games. Each depends on the simulation's seed and its own number alone.

use std::fs;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use turnback_ai::{Kit, Lockstep, Player};
use turnback_core::{
    Action, Control, Game, Problem, Reducer, Timeline, TimelineAction, catch_panic,
};
use turnback_log::{io_problem, transcribe};

use crate::{Failure, Report};

/// Games are handed to threads this many at a time, at most.
const BATCH: u64 = 256;

/// Bots playing one setup again and again.
pub struct Sim<'a, G: Game> {
    /// The game's bots.
    pub kit: &'a Kit<G>,
    /// What every game is set up with.
    pub setup: G::Setup,
    /// The options that it was made from, for the logs.
    pub choices: Vec<(String, String)>,
    /// The bot in each seat.
    pub bots: Vec<Player>,
    /// The seed from which each game's own is made.
    pub seed: u64,
    /// A game that gets this long is left unfinished.
    pub max_steps: usize,
    /// A folder to write each game's log in.
    pub logs: Option<PathBuf>,
}

impl<G: Game> Sim<'_, G> {
    /// Plays games on the current rayon pool, telling `progress` how many more are done.
    pub fn run(&self, games: u64, progress: impl Fn(u64) + Sync) -> Result<Report, Problem> {
        if let Some(folder) = &self.logs {
            fs::create_dir_all(folder)
                .map_err(|error| io_problem("cannot be made", folder, &error))?;
        }
        let empty = || Report::new(self.bots.len());
        let batch = (games / BATCH).clamp(1, BATCH);
        let play_batch = |index: u64| {
            let mut report = empty();
            for game in (index * batch + 1..=games).take(batch as usize) {
                self.tally(game, &mut report)?;
            }
            progress(report.games);
            Ok(report)
        };
        (0..games.div_ceil(batch))
            .into_par_iter()
            .map(play_batch)
            .try_reduce(empty, |a, b| Ok(a.merge(b)))
    }

    /// Plays one game again, and keeps its history. If the rules panic, so does a replay of it.
    pub fn history(&self, game: u64) -> Result<Timeline<G>, Problem> {
        self.record(game, &mut Report::new(self.bots.len()))
    }

    fn record(&self, game: u64, report: &mut Report) -> Result<Timeline<G>, Problem> {
        let mut timeline =
            Timeline::new(self.setup.clone(), self.seed_of(game))?.with_choices(&self.choices);
        // What the timeline refuses, the game refuses next, and that ends it.
        if let Some(failure) =
            self.play(game, report, |action| drop(timeline.append(action.clone())))
        {
            // It is refused if the rules have crashed, which the timeline has noted for itself.
            timeline.reduce(TimelineAction::Control(Control::Abort(failure)), &mut Vec::new()).ok();
        }
        Ok(timeline)
    }

    fn tally(&self, game: u64, report: &mut Report) -> Result<(), Problem> {
        let Some(folder) = &self.logs else {
            self.play(game, report, |_| ());
            return Ok(());
        };
        let path = folder.join(format!("{}-{}-{game:06}.jsonl", G::NAME, self.seed));
        write_new(&path, &transcribe(&self.record(game, report)?, &self.bots))
    }

    /// Gives the reason if the game fails.
    fn play(
        &self,
        game: u64,
        report: &mut Report,
        mut observe: impl FnMut(&Action<G>),
    ) -> Option<String> {
        let played = catch_panic(|| {
            let mut table = Lockstep::start(self.kit, &self.setup, self.seed_of(game), &self.bots);
            while table.state().step() < self.max_steps
                && let Some(action) = table.decide()
            {
                observe(&action);
                table.apply(&action).map_err(|why| format!("a bot made an illegal move: {why}"))?;
            }
            if let Some(reason) = table.fault() {
                return Err(reason.to_owned());
            }
            report.count(table.state());
            Ok(())
        });
        let message = match played {
            Ok(Ok(())) => return None,
            Ok(Err(message)) => message,
            Err(panic) => format!("a panic: {panic}"),
        };
        report.count_failure(Failure { game, message: message.clone() });
        Some(message)
    }

    /// Simulations with nearby seeds start far apart, so they share no games. The result fits the
    /// 53 bits that any JSON reader keeps exact.
    fn seed_of(&self, game: u64) -> u64 {
        const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
        (self.seed.wrapping_mul(GOLDEN_RATIO) >> 12) + game
    }
}

/// Running a simulation twice is harmless, but it never replaces a different log.
fn write_new(path: &Path, text: &[u8]) -> Result<(), Problem> {
    match fs::read(path) {
        Ok(existing) if !text.starts_with(&existing) => {
            let problem = Problem::new("a different log is here already", "Use an empty folder.");
            Err(problem.in_file(path.display()))
        }
        _ => fs::write(path, text).map_err(|error| io_problem("cannot be written", path, &error)),
    }
}
