//! The sums of a study so far, with all that is needed to report them. A shard's file is one.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use turnback_ai::Subject;

use crate::tally::{Totals, WHOLE_GAME};
use crate::{Merit, Part, Shard};

/// What has been counted of a study, or of a shard of it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ledger {
    format: String,
    version: u32,
    pub(crate) shard: Shard,
    pub(crate) design: Blueprint,
    pub(crate) totals: Vec<Totals>,
}

/// All that two shards must agree on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Blueprint {
    pub(crate) game: String,
    pub(crate) title: String,
    pub(crate) revision: u32,
    pub(crate) games: u64,
    pub(crate) first: u64,
    pub(crate) max_steps: usize,
    pub(crate) entrants: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) merit: Option<Merit>,
    pub(crate) arms: Vec<ArmHeading>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct ArmHeading {
    pub(crate) seed: u64,
    pub(crate) options: BTreeMap<String, String>,
    pub(crate) bots: Vec<String>,
    /// Of the whole setup, with the text of any file in it.
    pub(crate) digest: String,
    /// The seats come first.
    pub(crate) subjects: Vec<Subject>,
}

impl Blueprint {
    /// For each figure of an arm, its place among those of the first.
    pub(crate) fn counterparts(&self, arm: usize) -> Vec<Option<usize>> {
        let places: BTreeMap<_, _> = self.arms[0].subjects.iter().zip(WHOLE_GAME.len()..).collect();
        let own = self.arms[arm].subjects.iter().map(|subject| places.get(subject).copied());
        (0..WHOLE_GAME.len()).map(Some).chain(own).collect()
    }

    /// Whether an arm is set beside the first.
    pub(crate) fn is_compared(&self, arm: usize) -> bool {
        arm > 0 && self.entrants.is_empty()
    }

    fn differs_from(&self, other: &Self) -> Option<&'static str> {
        let of_arms = |differ: fn(&ArmHeading, &ArmHeading) -> bool| {
            self.arms.iter().zip(&other.arms).any(|(a, b)| differ(a, b))
        };
        [
            (
                self.game != other.game || self.revision != other.revision,
                "game or revision of the rules",
            ),
            (self.games != other.games || self.first != other.first, "number of games"),
            (of_arms(|a, b| a.seed != b.seed), "seed"),
            (of_arms(|a, b| a.bots != b.bots), "choice of bots"),
            (self != other, "setup"),
        ]
        .into_iter()
        .find_map(|(differs, what)| differs.then_some(what))
    }
}

impl Ledger {
    pub(crate) fn new(design: Blueprint, shard: Shard) -> Self {
        let totals = design.arms.iter().map(|arm| Totals::new(arm.subjects.len())).collect();
        Self { format: Self::FORMAT.to_owned(), version: Self::VERSION, shard, design, totals }
    }

    pub(crate) fn add(&mut self, totals: &[Totals]) {
        self.totals.iter_mut().zip(totals).for_each(|(ours, theirs)| ours.add(theirs));
    }
}

impl Part for Ledger {
    const FORMAT: &str = "turnback-shard";
    const VERSION: u32 = 1;

    fn shard(&self) -> Shard {
        self.shard
    }

    fn played(&self) -> u64 {
        self.totals[0].games
    }

    fn planned(&self) -> u64 {
        self.shard.share_of(self.design.games)
    }

    fn is_sound(&self) -> bool {
        let is_whole = |(arm, totals): (&ArmHeading, &Totals)| {
            totals.tallies.len() == WHOLE_GAME.len() + arm.subjects.len()
                && arm.bots.len() <= arm.subjects.len()
        };
        let arms = &self.design.arms;
        !arms.is_empty()
            && arms.len() == self.totals.len()
            && self.design.entrants.len() <= arms.len()
            && arms.iter().zip(&self.totals).all(is_whole)
    }

    fn differs_from(&self, other: &Self) -> Option<&'static str> {
        self.design.differs_from(&other.design)
    }

    fn absorb(&mut self, other: &Self) {
        self.shard = Shard::WHOLE;
        self.add(&other.totals);
    }
}
