//! The sums of a game's own figures: its scores and its measures.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use turnback_rules::Figures;

/// A game with more is taken to be naming its measures after what happened.
pub(crate) const MAX_MEASURES: usize = 1000;

/// The sums of a figure that may be negative. They saturate, since a shard's file may hold anything.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sums {
    /// How many figures there were.
    pub games: u64,
    /// Their sum.
    pub sum: i128,
    /// That of their squares.
    pub squares: u128,
}

impl Sums {
    /// Those of one figure.
    pub fn of(figure: i64) -> Self {
        Self { games: 1, sum: figure.into(), squares: u128::from(figure.unsigned_abs()).pow(2) }
    }

    /// Takes in more.
    pub fn add(&mut self, other: Self) {
        self.games = self.games.saturating_add(other.games);
        self.sum = self.sum.saturating_add(other.sum);
        self.squares = self.squares.saturating_add(other.squares);
    }
}

/// Those of all the finished games of an arm.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct OwnFigures {
    pub(crate) scores: Vec<Sums>,
    /// The lowest and the highest score that was at stake, or else that came about.
    pub(crate) range: Option<(i64, i64)>,
    pub(crate) has_stakes: bool,
    pub(crate) measures: BTreeMap<String, Sums>,
}

impl OwnFigures {
    pub(crate) fn is_empty(&self) -> bool {
        self.scores.is_empty() && self.measures.is_empty()
    }

    pub(crate) fn count(&mut self, ending: &Figures) {
        for (seat, &score) in ending.scores.iter().enumerate() {
            self.add_score(seat, Sums::of(score));
            self.widen((score, score));
        }
        if let Some(stakes) = &ending.stakes {
            self.widen((*stakes.start(), *stakes.end()));
            self.has_stakes = true;
        }
        for (name, figure) in &ending.measures {
            self.add_measure(name, Sums::of(*figure));
        }
    }

    pub(crate) fn add(&mut self, other: &Self) {
        for (seat, &sums) in other.scores.iter().enumerate() {
            self.add_score(seat, sums);
        }
        if let Some(range) = other.range {
            self.widen(range);
        }
        self.has_stakes |= other.has_stakes;
        for (name, &sums) in &other.measures {
            self.add_measure(name, sums);
        }
    }

    /// Seats are added in order.
    fn add_score(&mut self, seat: usize, sums: Sums) {
        match self.scores.get_mut(seat) {
            Some(ours) => ours.add(sums),
            None => self.scores.push(sums),
        }
    }

    /// Past the limit the first names in the alphabet are kept, whichever games came first.
    fn add_measure(&mut self, name: &str, sums: Sums) {
        self.measures.entry(name.to_owned()).or_default().add(sums);
        if self.measures.len() > MAX_MEASURES {
            self.measures.pop_last();
        }
    }

    fn widen(&mut self, (low, high): (i64, i64)) {
        let (lowest, highest) = self.range.unwrap_or((low, high));
        self.range = Some((lowest.min(low), highest.max(high)));
    }
}
