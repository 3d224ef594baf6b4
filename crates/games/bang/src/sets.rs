//! A set or a scenario as text, which is how a log holds it, and the sets that are built in.

use std::path::Path;

use serde::{Deserialize, Serialize};
use turnback_core::{Files, Problem, folded};

pub(crate) const CLASSIC: &str = "classic";

/// The sets that need no file, and their texts.
pub(crate) const NAMES: [&str; 5] = [CLASSIC, "dodge-city", "high-noon", "fistful", "valley"];
const TEXTS: [&str; NAMES.len()] = [
    include_str!("../sets/classic.ron"),
    include_str!("../sets/dodge-city.ron"),
    include_str!("../sets/high-noon.ron"),
    include_str!("../sets/fistful.ron"),
    include_str!("../sets/valley.ron"),
];

#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct File {
    pub(crate) name: String,
    pub(crate) text: String,
}

impl File {
    pub(crate) fn read(name: &str, files: &dyn Files) -> Result<Self, Problem> {
        Ok(Self { name: name.to_owned(), text: files.read(name)? })
    }

    pub(crate) fn built_in() -> impl Iterator<Item = Self> {
        // A checkout may have changed the line endings, which must not change a log.
        NAMES
            .into_iter()
            .zip(TEXTS)
            .map(|(name, text)| Self { name: name.to_owned(), text: text.replace('\r', "") })
    }

    /// A set that is built in, or else a file in or relative to a folder.
    pub(crate) fn set(name: &str, folder: &Path, files: &dyn Files) -> Result<Self, Problem> {
        if let Some(set) = Self::built_in().find(|set| folded(&set.name) == folded(name)) {
            return Ok(set);
        }
        Self::read(&folder.join(name).to_string_lossy(), files).map_err(|unreadable| {
            if name.contains(['.', '/', '\\']) {
                unreadable
            } else {
                let unknown = Problem::unknown("set", name, NAMES);
                Problem::new(
                    unknown.cause(),
                    format_args!("{} A file needs its ending: `{name}.ron`.", unknown.remedy()),
                )
            }
        })
    }
}
