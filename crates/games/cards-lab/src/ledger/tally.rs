//! The sums of each thing that is counted, with games that show it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use turnback_lab::Estimate;
use turnback_lab::statistics::{self, Sums};

use super::Key;
use crate::bench::Ticket;

/// What 1 is in the sums, which are whole numbers.
const ONE: f64 = 1_000_000.0;

/// A game that shows something.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Witness {
    pub(crate) steps: usize,
    pub(crate) ticket: Ticket,
    /// What else there is to say, such as why a card was not on offer.
    pub(crate) remarks: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Tally {
    sums: Sums,
    /// A game in which the figure was above 0.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) high: Option<Witness>,
    /// One in which it was not.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) low: Option<Witness>,
}

/// One with something to say, and then the shorter.
fn better(a: Option<Witness>, b: Option<Witness>) -> Option<Witness> {
    a.into_iter().chain(b).min_by_key(|it| (it.remarks.is_empty(), it.steps, it.ticket))
}

impl Tally {
    pub(crate) fn of(figure: f64, witness: Option<Witness>) -> Self {
        let sums = Sums::of((figure * ONE).round() as i64);
        let (high, low) = if sums.sum > 0 { (witness, None) } else { (None, witness) };
        Self { sums, high, low }
    }

    pub(crate) fn add(&mut self, other: Self) {
        self.sums.add(other.sums);
        self.high = better(self.high.take(), other.high);
        self.low = better(self.low.take(), other.low);
    }

    pub(crate) fn count(&self) -> u64 {
        self.sums.games
    }

    pub(crate) fn sum(&self) -> f64 {
        self.sums.sum as f64 / ONE
    }

    pub(crate) fn mean(&self) -> Estimate {
        statistics::mean_of(&self.sums).mapped(|it| it / ONE)
    }

    /// The mean of figures from 0 to 1.
    pub(crate) fn share(&self) -> Estimate {
        statistics::share(self.sum().max(0.0), self.count())
    }

    /// If the figures lie around a centre.
    pub(crate) fn variance_of_the_mean(&self, centre: f64) -> f64 {
        let n = self.count().max(1) as f64;
        let squares = self.sums.squares as f64 / (ONE * ONE);
        (squares - centre * (2.0 * self.sum() - centre * n)).max(0.0) / (n * n)
    }

    /// How often chance alone takes the mean so far from a centre.
    pub(crate) fn chance_from(&self, centre: f64) -> f64 {
        if self.count() < statistics::MIN_GAMES {
            return 1.0;
        }
        statistics::chance(self.mean().value - centre, self.variance_of_the_mean(centre).sqrt())
    }
}

impl<'a> std::iter::Sum<&'a Self> for Tally {
    fn sum<I: Iterator<Item = &'a Self>>(tallies: I) -> Self {
        tallies.fold(Self::default(), |mut all, tally| {
            all.add(tally.clone());
            all
        })
    }
}

/// What one game adds to a ledger.
pub(crate) type Entries = Vec<(Key, Tally)>;

/// Tallies by their keys. JSON has them as a list.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Entries", into = "Entries")]
pub(crate) struct Tallies(BTreeMap<Key, Tally>);

impl Tallies {
    pub(crate) fn add(&mut self, entries: impl IntoIterator<Item = (Key, Tally)>) {
        for (key, tally) in entries {
            self.0.entry(key).or_default().add(tally);
        }
    }

    pub(crate) fn get(&self, key: &Key) -> Option<&Tally> {
        self.0.get(key)
    }

    /// Those that have enough figures for a normal interval.
    pub(crate) fn ample(&self, key: &Key) -> Option<&Tally> {
        self.get(key).filter(|tally| tally.count() >= statistics::MIN_GAMES)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (&Key, &Tally)> {
        self.0.iter()
    }
}

impl From<Entries> for Tallies {
    fn from(entries: Entries) -> Self {
        Self(entries.into_iter().collect())
    }
}

impl From<Tallies> for Entries {
    fn from(tallies: Tallies) -> Self {
        tallies.0.into_iter().collect()
    }
}
