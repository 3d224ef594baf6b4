//! Plays a study. Each game depends on its arm and its own number alone.

use std::fs;
use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use turnback_ai::Player;
use turnback_core::{Files, Problem};
use turnback_rules::{AnyMatch, Rules};
use turnback_storage::io_problem;

use crate::ledger::Blueprint;
use crate::lineup::Lineup;
use crate::study::MAX_ARMS;
use crate::tally::{Played, Totals};
use crate::{Archive, Arm, Ledger, Part, Study};

/// A thread hands in its sums about this often.
const SHIFT: Duration = Duration::from_millis(50);

/// A study whose setups have been loaded.
pub struct Lab {
    study: Study,
    lineups: Vec<Lineup>,
    empty: Ledger,
}

impl Lab {
    /// Loads each arm, and refuses a study that cannot be played.
    pub fn new(rules: &dyn Rules, mut study: Study, files: &dyn Files) -> Result<Self, Problem> {
        if let Some(arm) = study.arms.first().filter(|_| !study.entrants.is_empty()) {
            (study.entrants, study.arms) = seatings(rules, arm, &study.entrants, files)?;
        }
        if !(1..=MAX_ARMS).contains(&study.arms.len()) {
            let cause = format!("that makes {} setups to play", study.arms.len());
            return Err(Problem::new(cause, format_args!("Keep it from 1 to {MAX_ARMS}.")));
        }
        let lineups: Vec<_> = study
            .arms
            .iter()
            .map(|arm| Lineup::new(rules, arm, files))
            .collect::<Result<_, _>>()?;
        let design = Blueprint {
            game: rules.about().name.to_owned(),
            title: lineups.first().map(|it| it.variant.billing().title).unwrap_or_default(),
            revision: rules.about().revision,
            games: study.games,
            first: study.first,
            max_steps: study.max_steps,
            entrants: study.entrants.clone(),
            merit: study.merit,
            arms: lineups.iter().map(Lineup::heading).collect(),
        };
        Ok(Self { empty: Ledger::new(design, study.shard), study, lineups })
    }

    /// What the authors of its setups should know.
    pub fn warning(&self) -> Option<Problem> {
        self.lineups.iter().find_map(|lineup| lineup.variant.warning())
    }

    /// Plays on every thread of the current rayon pool, and shows `progress` the sums as they grow.
    /// Once `stop` is set it finishes the games that have begun, and gives the sums of those.
    pub fn run(
        &self,
        stop: &AtomicBool,
        progress: &(dyn Fn(&Ledger) + Sync),
    ) -> Result<Ledger, Problem> {
        if let Some(folder) = &self.study.logs {
            fs::create_dir_all(folder)
                .map_err(|error| io_problem("cannot be made", folder, &error))?;
        }
        let ledger = Mutex::new(self.empty.clone());
        let next = AtomicU64::new(0);
        let hand_in = |totals: &[Totals]| {
            let mut ledger = ledger.lock();
            ledger.add(totals);
            progress(&ledger);
        };
        let results = rayon::broadcast(|_| {
            self.work(&next, stop, hand_in)
                .inspect_err(|_| next.store(u64::MAX / 2, Ordering::Relaxed))
        });
        results.into_iter().collect::<Result<(), _>>().map(|()| ledger.into_inner())
    }

    /// Takes games until there are none left: one at first, and more at a time if they are quick.
    fn work(
        &self,
        next: &AtomicU64,
        stop: &AtomicBool,
        hand_in: impl Fn(&[Totals]),
    ) -> Result<(), Problem> {
        let Study { shard, max_steps, .. } = self.study;
        let design = &self.empty.design;
        let planned = self.empty.planned();
        let mut simulators: Vec<_> = self.lineups.iter().map(Lineup::simulator).collect();
        let mut games: Vec<_> = (0..self.lineups.len()).map(|arm| self.blank(arm, 0)).collect();
        let counterparts: Vec<_> = (0..games.len()).map(|arm| design.counterparts(arm)).collect();
        let mut batch = 1;
        while !stop.load(Ordering::Relaxed)
            && let first = next.fetch_add(batch, Ordering::Relaxed)
            && first < planned
        {
            let began = Instant::now();
            let mut totals = self.empty.totals.clone();
            for place in first..planned.min(first + batch) {
                let number = self.study.first + shard.offset(place);
                for (arm, lineup) in self.lineups.iter().enumerate() {
                    let simulator = &mut *simulators[arm];
                    games[arm].number = number;
                    match &self.study.logs {
                        None => lineup.play(simulator, &mut games[arm], max_steps),
                        Some(folder) => {
                            let history = lineup.record(simulator, &mut games[arm], max_steps)?;
                            let path = folder.join(self.log_name(arm, number));
                            write_new(&path, &history.transcribe(&lineup.bots))?;
                        }
                    }
                    totals[arm].count(&games[arm]);
                    if design.is_compared(arm) {
                        totals[arm].pair(&games[arm], &games[0], &counterparts[arm]);
                    }
                }
            }
            hand_in(&totals);
            batch = if began.elapsed() < SHIFT / 2 { batch * 2 } else { batch.div_ceil(2) };
            // The last games are shared out finely, so that no thread waits for another.
            batch = batch.min(planned.saturating_sub(first) / 64 + 1);
        }
        Ok(())
    }

    fn blank(&self, arm: usize, number: u64) -> Played {
        let marks = vec![Default::default(); self.empty.design.arms[arm].subjects.len()];
        Played { number, marks, ..Played::default() }
    }

    fn log_name(&self, arm: usize, game: u64) -> String {
        let setup = if self.lineups.len() > 1 { format!("-{}", arm + 1) } else { String::new() };
        format!("{}-{}-{game:06}{setup}.jsonl", self.empty.design.game, self.lineups[arm].arm.seed)
    }
}

impl Archive for Lab {
    fn history(&self, arm: usize, game: u64) -> Result<(AnyMatch, Vec<Player>), Problem> {
        let lineup = &self.lineups[arm];
        let mut played = self.blank(arm, game);
        let history = lineup.record(&mut *lineup.simulator(), &mut played, self.study.max_steps)?;
        Ok((history, lineup.bots.clone()))
    }
}

/// The entrants by their proper names, and two arms for each pair, which take the seats by turns.
fn seatings(
    rules: &dyn Rules,
    arm: &Arm,
    names: &[String],
    files: &dyn Files,
) -> Result<(Vec<String>, Vec<Arm>), Problem> {
    let variant = rules.set_up(&arm.choices, files)?;
    let proper = |name| Ok(variant.cast(std::slice::from_ref(name))?[0].to_string());
    let names: Vec<_> = names.iter().take(MAX_ARMS).map(proper).collect::<Result<_, Problem>>()?;
    if variant.seats() < 2 {
        return Err(Problem::new(
            "this setup has one seat",
            "Compare its bots with `sim --against-bots`.",
        ));
    }
    if names.len() < 2 || names.iter().enumerate().any(|(place, it)| names[..place].contains(it)) {
        return Err(Problem::new(
            "a tournament needs two or more different bots",
            "Name each once, as in `--bots random,mcts`.",
        ));
    }
    let pairs =
        names.iter().flat_map(|a| names.iter().filter(move |&b| a != b).map(move |b| [a, b]));
    let seated = |pair: [&String; 2]| Arm {
        bots: pair.into_iter().cycle().take(variant.seats().into()).cloned().collect(),
        ..arm.clone()
    };
    let arms = pairs.map(seated).collect();
    Ok((names, arms))
}

/// Running a study twice is harmless, but it never replaces a different log.
fn write_new(path: &Path, text: &[u8]) -> Result<(), Problem> {
    match fs::read(path) {
        Ok(existing) if !text.starts_with(&existing) => {
            let problem = Problem::new("a different log is here already", "Use an empty folder.");
            Err(problem.in_file(path.display()))
        }
        _ => fs::write(path, text).map_err(|error| io_problem("cannot be written", path, &error)),
    }
}
