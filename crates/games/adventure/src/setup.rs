//! The choices made before a game: the world and the parser.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use turnback_core::{Files, OptionKind, OptionSpec, Options, Problem, Setup};

use crate::atlas::Atlas;

/// A world that has been loaded. It is saved as its text.
#[derive(Clone, Serialize, Deserialize)]
#[serde(try_from = "Sources", into = "Sources")]
pub struct AdventureSetup(Arc<(Sources, Atlas)>);

#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Sources {
    strict: bool,
    name: String,
    text: String,
}

impl Setup for AdventureSetup {
    fn options() -> Vec<OptionSpec> {
        vec![
            OptionSpec::new(
                "world",
                OptionKind::File(&["harrow-light", "little-cave"]),
                "harrow-light",
            )
            .described("World", "A world that is built in, or a file of your own.")
            .with_lines(&[
                "A dark lighthouse, a moor and a ship in the night. It takes an hour or so.",
                "Three rooms, a guard and a gold coin. It takes a few minutes.",
            ])
            .with_extensions(&["ron"]),
            OptionSpec::new("parser", OptionKind::Choice(&["full", "strict"]), "full").described(
                "Parser",
                "The strict one knows only the tutorial's patterns, and does nothing unasked.",
            ),
        ]
    }

    fn from_options(options: &Options, files: &dyn Files) -> Result<Self, Problem> {
        let name = options.text("world");
        let text = match name {
            // A checkout may have changed the line endings, which must not change a log.
            "harrow-light" => include_str!("../worlds/harrow-light.ron").replace('\r', ""),
            "little-cave" => include_str!("../worlds/little-cave.ron").replace('\r', ""),
            word if !word.contains(['.', '/', '\\']) => files
                .read(word)
                .map_err(|_| Problem::unknown("world", word, ["harrow-light", "little-cave"]))?,
            path => files.read(path)?,
        };
        Sources { strict: options.text("parser") == "strict", name: name.to_owned(), text }
            .try_into()
    }

    fn warning(&self) -> Option<Problem> {
        self.atlas().warning.clone()
    }
}

impl AdventureSetup {
    #[inline]
    pub(crate) fn atlas(&self) -> &Atlas {
        &self.0.1
    }

    pub(crate) fn is_strict(&self) -> bool {
        self.0.0.strict
    }
}

impl TryFrom<Sources> for AdventureSetup {
    type Error = Problem;

    fn try_from(sources: Sources) -> Result<Self, Problem> {
        let atlas = Atlas::load(&sources.name, &sources.text)?;
        Ok(Self(Arc::new((sources, atlas))))
    }
}

impl From<AdventureSetup> for Sources {
    fn from(setup: AdventureSetup) -> Self {
        setup.0.0.clone()
    }
}

impl PartialEq for AdventureSetup {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0.0 == other.0.0
    }
}

/// Names the world, and leaves out its text.
impl fmt::Debug for AdventureSetup {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("AdventureSetup").field(&self.0.0.name).finish()
    }
}
