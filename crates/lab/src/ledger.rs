//! The sums of a study so far, with all that is needed to report them. A shard's file is one.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use turnback_ai::Subject;
use turnback_core::Problem;

use crate::tally::{Totals, WHOLE_GAME};
use crate::{Merit, Shard};

const FORMAT: &str = "turnback-shard";
const VERSION: u32 = 1;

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
        Self { format: FORMAT.to_owned(), version: VERSION, shard, design, totals }
    }

    /// How many of the numbered games have been played.
    pub fn played(&self) -> u64 {
        self.totals[0].games
    }

    /// How many it is to have.
    pub fn planned(&self) -> u64 {
        self.shard.share_of(self.design.games)
    }

    /// Reads a shard's file.
    pub fn read(file: &str, text: &str) -> Result<Self, Problem> {
        #[derive(Deserialize)]
        struct Stamp {
            format: String,
            version: u32,
        }
        const REMEDY: &str = "Give a file that `sim --shard` wrote, whole.";
        let unreadable = |error: serde_json::Error| {
            Problem::new(format_args!("this is no shard: {error}"), REMEDY)
                .at_line(file, error.line().max(1))
        };
        let refuse = |cause: &str, remedy| Err(Problem::new(cause, remedy).in_file(file));
        match serde_json::from_str(text).map_err(unreadable)? {
            Stamp { format, .. } if format != FORMAT => return refuse("this is no shard", REMEDY),
            Stamp { version: VERSION, .. } => {}
            Stamp { version, .. } => {
                return refuse(
                    &format!(
                        "this shard is of version {version}, and this program reads version {VERSION}"
                    ),
                    "Use a newer Turnback.",
                );
            }
        }
        let this: Self = serde_json::from_str(text).map_err(unreadable)?;
        let is_whole = |(arm, totals): (&ArmHeading, &Totals)| {
            totals.tallies.len() == WHOLE_GAME.len() + arm.subjects.len()
                && arm.bots.len() <= arm.subjects.len()
        };
        let arms = &this.design.arms;
        let is_sound = this.shard.is_sound()
            && !arms.is_empty()
            && arms.len() == this.totals.len()
            && this.design.entrants.len() <= arms.len()
            && arms.iter().zip(&this.totals).all(is_whole);
        if is_sound { Ok(this) } else { refuse("this shard is damaged", REMEDY) }
    }

    /// The ledger of one whole run, from each of its shards after the name of its file.
    pub fn merge(
        shards: impl IntoIterator<Item = Result<(String, Self), Problem>>,
    ) -> Result<Self, Problem> {
        let mut shards = shards.into_iter();
        let (first_file, first) =
            shards.next().ok_or(Problem::new("there are no shards", "Name their files."))??;
        let mut whole = Self::new(first.design.clone(), Shard::WHOLE);
        let of = first.shard.of;
        let mut files = BTreeMap::new();
        for shard in [Ok((first_file.clone(), first))].into_iter().chain(shards) {
            let (file, shard) = shard?;
            let refuse = |cause: String, remedy| Err(Problem::new(cause, remedy).in_file(&file));
            let split = (shard.shard.of != of).then_some("number of shards");
            if let Some(what) = shard.design.differs_from(&whole.design).or(split) {
                return refuse(
                    format!("this shard has another {what} than {first_file}"),
                    "Run every shard with the same arguments and files.",
                );
            }
            if shard.played() != shard.planned() {
                return refuse(
                    format!("this shard has {} of its {} games", shard.played(), shard.planned()),
                    "Run it again, to its end.",
                );
            }
            if let Some(other) = files.insert(shard.shard.number, file.clone()) {
                return refuse(
                    format!("shard {}/{of} is also in {other}", shard.shard.number),
                    "Name each shard once.",
                );
            }
            whole.add(&shard.totals);
        }
        let missing: Vec<_> =
            (1..=of).filter(|it| !files.contains_key(it)).map(|it| format!("{it}/{of}")).collect();
        if missing.is_empty() {
            return Ok(whole);
        }
        Err(Problem::new(
            format_args!("shards are missing: {}", missing.join(", ")),
            "Run those, and name them too.",
        ))
    }

    pub(crate) fn add(&mut self, totals: &[Totals]) {
        self.totals.iter_mut().zip(totals).for_each(|(ours, theirs)| ours.add(theirs));
    }
}
