//! Fits a bot's weights by TD(λ), to games that it plays against itself.
//!
//! Games are played in rounds on all threads, and learned from in order on one. So the weights depend
//! on the seed and the effort, and not on the threads or the machine.

mod model;

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, Ordering};

use model::Model;
use rayon::prelude::*;
use turnback_ai::learning::{Bout, Sparring, Weights};
use turnback_core::{Dice, Problem};

/// How many moves are tried for an effort of 1.
pub const MOVES_OF_AN_EFFORT: u64 = 100_000;
/// It takes under a minute on two cores.
pub const USUAL_EFFORT: u64 = 30;
const GAMES_IN_A_ROUND: u64 = 24;
/// The latest games are kept and learned from again, up to so many features in all.
const KEPT_FEATURES: usize = 12_000_000;
/// In each round about so many of those are gone through, which is quick beside playing.
const REHEARSED_FEATURES: usize = 10_000_000;
/// On average, a game is gone through no more often in one round.
const MAX_REHEARSALS: usize = 4;

/// What came of training.
#[derive(Clone, Debug)]
pub struct Trained {
    /// What was learned.
    pub weights: Weights,
    /// From how many games.
    pub games: u64,
    /// How many of those had a winner.
    decided: u64,
    /// Whether it was stopped before its effort was spent.
    pub is_cut_short: bool,
}

impl Trained {
    /// The weights, unless there was nothing to learn them from.
    pub fn lesson(&self) -> Result<&Weights, Problem> {
        let cause = format!("nobody won any of {} games, so nothing was learned", self.games);
        let weights = (self.decided > 0).then_some(&self.weights);
        weights.ok_or_else(|| Problem::new(cause, "See how games end with the command `check`."))
    }
}

fn size(bout: &Bout) -> usize {
    1 + bout.moments.iter().flatten().map(|moment| moment.lead.len() + 8).sum::<usize>()
}

/// Plays on the current rayon pool until so many moves have been tried, and tells `progress` of the
/// count. Once `stop` is set it gives what it has.
pub fn train(
    sparring: &dyn Sparring,
    seed: u64,
    effort: u64,
    stop: &AtomicBool,
    progress: &dyn Fn(u64),
) -> Trained {
    let names = sparring.names();
    let mut model = Model::new(names.len(), sparring.seats());
    let mut dice = Dice::new(seed);
    let mut kept = VecDeque::new();
    let mut kept_size = 0;
    let mut work = 0;
    let mut games = 0;
    let mut decided = 0;
    while work < effort && !stop.load(Ordering::Relaxed) {
        let left = 1.0 - work as f64 / effort as f64;
        let seeds: Vec<u64> = (0..GAMES_IN_A_ROUND).map(|_| dice.below(u32::MAX).into()).collect();
        let play = |seed: u64| {
            let mut whims = Dice::new(!seed);
            let tables = (0..sparring.seats()).map(|_| model.table_with_whims(left, &mut whims));
            sparring.bout(tables.collect(), seed)
        };
        for bout in seeds.into_par_iter().with_max_len(1).map(play).collect::<Vec<_>>() {
            work += bout.work;
            games += 1;
            decided += u64::from(!bout.winners.is_empty());
            kept_size += size(&bout);
            model.measure(&bout);
            kept.push_back(bout);
        }
        while kept_size > KEPT_FEATURES && kept.len() > 1 {
            kept_size -= kept.pop_front().as_ref().map_or(0, size);
        }
        let count =
            (kept.len() * REHEARSED_FEATURES / kept_size).clamp(1, MAX_REHEARSALS * kept.len());
        let lessons: Vec<_> =
            (0..count).map(|_| &kept[dice.below(kept.len() as u32) as usize]).collect();
        model.learn(&lessons, left, &mut dice);
        progress(work.min(effort));
    }
    Trained {
        weights: model.weights(names, sparring.edition()),
        games,
        decided,
        is_cut_short: work < effort,
    }
}
