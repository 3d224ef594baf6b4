//! Parts of one run, in files: reading them, and making the whole.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use turnback_core::Problem;

use crate::Shard;

const REMEDY: &str = "Give a file that a run with `--shard` wrote, whole.";

/// How a shard's file begins.
#[derive(Deserialize)]
struct Stamp {
    format: String,
    version: u32,
}

/// The format of a shard's file, if it is one.
pub fn format_of(text: &str) -> Option<String> {
    serde_json::from_str(text).ok().map(|stamp: Stamp| stamp.format)
}

/// What has been counted of a shard. Such sums add up in any order.
pub trait Part: Clone + DeserializeOwned {
    /// What its file has as its `format`.
    const FORMAT: &str;
    /// And as its `version`.
    const VERSION: u32;

    /// Which it is.
    fn shard(&self) -> Shard;

    /// How many of the numbered games have been played.
    fn played(&self) -> u64;

    /// How many it is to have.
    fn planned(&self) -> u64;

    /// Whether a report can be made of it, whatever has been done to its file.
    fn is_sound(&self) -> bool;

    /// What keeps it from being of the same run as another, such as `seed`.
    fn differs_from(&self, other: &Self) -> Option<&'static str>;

    /// Takes in another, and from then on stands for the whole run.
    fn absorb(&mut self, other: &Self);

    /// Reads a shard's file.
    fn read(file: &str, text: &str) -> Result<Self, Problem> {
        let unreadable = |error: serde_json::Error| {
            Problem::new(format_args!("this is no shard: {error}"), REMEDY)
                .at_line(file, error.line().max(1))
        };
        let refuse = |cause: &str, remedy| Err(Problem::new(cause, remedy).in_file(file));
        let Stamp { format, version } = serde_json::from_str(text).map_err(unreadable)?;
        if format != Self::FORMAT {
            return refuse("this is no shard, or is of another command than the first", REMEDY);
        }
        if version != Self::VERSION {
            let cause = format!(
                "this shard is of version {version}, and this program reads version {}",
                Self::VERSION
            );
            return refuse(&cause, "Use a newer Turnback.");
        }
        let this: Self = serde_json::from_str(text).map_err(unreadable)?;
        let is_sound = this.shard().is_sound() && this.is_sound();
        if is_sound { Ok(this) } else { refuse("this shard is damaged", REMEDY) }
    }

    /// The sums of one whole run, from each of its shards after the name of its file.
    fn merge(
        shards: impl IntoIterator<Item = Result<(String, Self), Problem>>,
    ) -> Result<Self, Problem> {
        let mut shards = shards.into_iter();
        let (first_file, first) =
            shards.next().ok_or(Problem::new("there are no shards", "Name their files."))??;
        let mut whole = first.clone();
        let of = first.shard().of;
        let mut files = BTreeMap::new();
        for shard in [Ok((first_file.clone(), first))].into_iter().chain(shards) {
            let (file, shard) = shard?;
            let refuse = |cause: String, remedy| Err(Problem::new(cause, remedy).in_file(&file));
            let split = (shard.shard().of != of).then_some("number of shards");
            if let Some(what) = shard.differs_from(&whole).or(split) {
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
            if let Some(other) = files.insert(shard.shard().number, file.clone()) {
                return refuse(
                    format!("shard {}/{of} is also in {other}", shard.shard().number),
                    "Name each shard once.",
                );
            }
            if files.len() > 1 {
                whole.absorb(&shard);
            }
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
}
