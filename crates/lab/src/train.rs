//! Fits a bot's weights by TD(λ), to games that it plays against itself.
//!
//! Games are played in rounds on all threads, and learned from in order on one. So the weights depend
//! on the seed and a count of moves, and not on the threads or the machine.

mod model;
mod regimen;

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use model::Model;
use rayon::prelude::*;
use regimen::Regimen;
use turnback_ai::learning::{Bout, Sparring, Weights};
use turnback_core::{Dice, Problem};

/// How many moves are tried for an effort of 1.
pub const MOVES_OF_AN_EFFORT: u64 = 100_000;
/// It takes under a minute on two cores.
pub const USUAL_EFFORT: u64 = 30;
/// In each round about so many features are gone through, which is quick beside playing.
const REHEARSED_FEATURES: usize = 10_000_000;

/// How long training goes on.
#[derive(Clone, Copy, Debug)]
pub enum Effort {
    /// Until so many moves have been tried, which gives the same weights on any machine.
    Moves(u64),
    /// For so long.
    Time(Duration),
}

impl Effort {
    /// That of a training for which none is given.
    pub const USUAL: Self = Self::Moves(USUAL_EFFORT * MOVES_OF_AN_EFFORT);

    fn share_spent(self, moves: u64, began: Instant) -> f64 {
        match self {
            Self::Moves(limit) => moves as f64 / limit.max(1) as f64,
            Self::Time(limit) => began.elapsed().div_duration_f64(limit),
        }
    }
}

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

/// Plays on the current rayon pool until the effort is spent, and tells `progress` what share of it
/// is. Once `stop` is set it gives what it has.
pub fn train(
    sparring: &dyn Sparring,
    seed: u64,
    effort: Effort,
    stop: &AtomicBool,
    progress: &dyn Fn(f64),
) -> Trained {
    let began = Instant::now();
    let names = sparring.names();
    let regimen = Regimen::of(sparring.manner());
    let mut model = Model::new(names.len(), sparring.seats(), sparring.manner());
    let mut dice = Dice::new(seed);
    let mut kept = VecDeque::new();
    let mut kept_size = 0;
    let mut work = 0;
    let mut spent = 0.0;
    let mut games = 0;
    let mut decided = 0;
    while spent < 1.0 && !stop.load(Ordering::Relaxed) {
        let left = 1.0 - spent;
        let seeds: Vec<u64> = (0..regimen.games).map(|_| dice.below(u32::MAX).into()).collect();
        let steady = model.table();
        let play = |seed: u64| {
            let mut whims = Dice::new(!seed);
            let table =
                |_| model.table_with_whims(left, &mut whims).unwrap_or_else(|| steady.clone());
            sparring.bout((0..sparring.seats()).map(table).collect(), regimen.slips, seed)
        };
        for bout in seeds.into_par_iter().with_max_len(1).map(play).collect::<Vec<_>>() {
            work += bout.work;
            games += 1;
            decided += u64::from(!bout.winners.is_empty());
            kept_size += size(&bout);
            model.measure(&bout);
            kept.push_back(bout);
        }
        while kept_size > regimen.kept_features && kept.len() > 1 {
            kept_size -= kept.pop_front().as_ref().map_or(0, size);
        }
        let count =
            (kept.len() * REHEARSED_FEATURES / kept_size).clamp(1, regimen.rehearsals * kept.len());
        let lessons: Vec<_> =
            (0..count).map(|_| &kept[dice.below(kept.len() as u32) as usize]).collect();
        model.learn(&lessons, left, &mut dice);
        spent = effort.share_spent(work, began);
        progress(spent.min(1.0));
    }
    Trained {
        weights: model.weights(names, sparring.edition()),
        games,
        decided,
        is_cut_short: spent < 1.0,
    }
}
