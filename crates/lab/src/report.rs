//! The totals of a simulation. They are sums, so the order in which games finish does not matter.

use serde::Serialize;
use turnback_core::{Game, GameState};

/// What came of a simulation.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// How many games were played.
    pub games: u64,
    /// How many of them came to an outcome.
    pub finished: u64,
    /// How many broke off, on a panic, a fault in their content or a bot's illegal move.
    pub failed: u64,
    /// The actions of all games but the failed, ticks included.
    pub actions: u64,
    /// How many of those actions were ticks.
    pub ticks: u64,
    /// The games that each seat won.
    pub wins: Vec<u64>,
    /// The finished games that nobody won.
    pub draws: u64,
    /// The failed game with the lowest number.
    pub first_failure: Option<Failure>,
}

/// A game that broke off.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[non_exhaustive]
pub struct Failure {
    /// Its number in the simulation, counted from 1.
    pub game: u64,
    /// What went wrong.
    pub message: String,
}

impl Report {
    pub(crate) fn new(seats: usize) -> Self {
        Self { wins: vec![0; seats], ..Self::default() }
    }

    pub(crate) fn count<G: Game>(&mut self, end: &GameState<G>) {
        self.games += 1;
        self.actions += end.step() as u64;
        self.ticks += u64::from(end.ticks().0);
        if let Some(outcome) = end.outcome() {
            self.finished += 1;
            self.draws += u64::from(outcome.winners.is_empty());
            outcome.winners.iter().for_each(|seat| self.wins[seat.index()] += 1);
        }
    }

    pub(crate) fn count_failure(&mut self, failure: Failure) {
        self.games += 1;
        self.failed += 1;
        self.first_failure = self.first_failure.take().into_iter().chain([failure]).min();
    }

    pub(crate) fn merge(self, other: Self) -> Self {
        Self {
            games: self.games + other.games,
            finished: self.finished + other.finished,
            failed: self.failed + other.failed,
            actions: self.actions + other.actions,
            ticks: self.ticks + other.ticks,
            wins: self.wins.iter().zip(&other.wins).map(|(ours, theirs)| ours + theirs).collect(),
            draws: self.draws + other.draws,
            first_failure: self.first_failure.into_iter().chain(other.first_failure).min(),
        }
    }
}
