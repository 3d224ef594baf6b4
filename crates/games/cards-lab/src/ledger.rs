//! The sums of a study so far. They add up in any order, and a shard's file is one such ledger.

mod key;
mod tally;

use std::collections::BTreeMap;
use std::hash::Hasher;

pub(crate) use key::{Card, Key, Meeting};
use serde::{Deserialize, Serialize};
pub(crate) use tally::{Entries, Tallies, Tally, Witness};
use turnback_lab::{Part, Shard};

use crate::recipe::Recipe;
use crate::{Question, Study};

/// Where a search has got to from one start.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Climb {
    pub(crate) start: Recipe,
    pub(crate) best: Recipe,
    /// That as the text of a deck or a plan.
    pub(crate) text: String,
}

/// What has been counted of a study, or of a shard of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ledger {
    format: String,
    version: u32,
    pub(crate) shard: Shard,
    pub(crate) study: Study,
    /// The numbered games, or in a search the climbs, that are complete.
    pub(crate) played: u64,
    pub(crate) tallies: Tallies,
    pub(crate) climbs: BTreeMap<u64, Climb>,
}

impl Ledger {
    pub(crate) fn new(study: Study, shard: Shard) -> Self {
        Self {
            format: Self::FORMAT.to_owned(),
            version: Self::VERSION,
            shard,
            study,
            played: 0,
            tallies: Tallies::default(),
            climbs: BTreeMap::new(),
        }
    }

    /// A name for a folder, which no study of another game, bot or seed has.
    pub fn name(&self) -> String {
        let Study { question, setup, bots, seed, .. } = &self.study;
        let mut hasher = fnv::FnvHasher::default();
        hasher.write(&serde_json::to_vec(&(question, setup, bots, seed)).unwrap_or_default());
        let title = setup.roster().title.to_lowercase();
        let words = title.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty());
        let digest = format!("{:08x}", hasher.finish() >> 32);
        words.take(4).chain([&*digest]).collect::<Vec<_>>().join("-")
    }
}

impl Part for Ledger {
    const FORMAT: &str = "turnback-cards-shard";
    const VERSION: u32 = 1;

    fn shard(&self) -> Shard {
        self.shard
    }

    fn played(&self) -> u64 {
        self.played
    }

    fn planned(&self) -> u64 {
        let Study { question, games, climbs, .. } = self.study;
        self.shard.share_of(if question == Question::Search { climbs } else { games })
    }

    fn is_sound(&self) -> bool {
        let cards = self.study.setup.roster().cards.len();
        let of_keys = self.tallies.iter().flat_map(|(key, _)| key.cards());
        let recipes = self.climbs.values().flat_map(|climb| [&climb.start, &climb.best]);
        let mut all = of_keys.chain(recipes.flat_map(Recipe::cards));
        !self.study.bots.is_empty() && all.all(|card| card < cards)
    }

    fn differs_from(&self, other: &Self) -> Option<&'static str> {
        let (ours, theirs) = (&self.study, &other.study);
        [
            (ours.question != theirs.question, "command"),
            (ours.games != theirs.games, "number of games"),
            (ours.seed != theirs.seed, "seed"),
            (ours.bots != theirs.bots, "choice of bots"),
            (ours.setup != theirs.setup, "setup"),
        ]
        .into_iter()
        .find_map(|(differs, what)| differs.then_some(what))
    }

    fn absorb(&mut self, other: &Self) {
        self.shard = Shard::WHOLE;
        self.played = self.played.saturating_add(other.played);
        self.tallies.add(Entries::from(other.tallies.clone()));
        self.climbs.extend(other.climbs.clone());
    }
}
