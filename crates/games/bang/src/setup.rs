//! The choices before a match: how many play, with which sets, and from which position.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use turnback_core::{Files, OptionKind, OptionSpec, Options, Problem, Setup, TextFile};

use crate::catalog::{Catalog, MAX_PLAYERS, MIN_PLAYERS};
use crate::scenario::{Position, Script};
use crate::sets::{self, CLASSIC, NAMES};

/// What a form says of each.
const LINES: [&str; NAMES.len()] = [
    "The base game: 80 cards and 16 characters. The others need it.",
    "40 more cards and 15 characters. Green cards wait a turn on your table.",
    "15 events. Each changes the rules for everyone, for one round.",
    "15 harsher events, alone or mixed with those of High Noon.",
    "16 cards and 8 characters, with ghosts, and ways to cut in on others' plays.",
];
const NO_SCENARIO: &str = "none";
const MAX_SETS: usize = 64;

/// Sets that have been loaded for a number of players. It is saved as their text.
#[derive(Clone, Serialize, Deserialize)]
#[serde(try_from = "Sources", into = "Sources")]
pub struct BangSetup(Arc<Loaded>);

struct Loaded {
    sources: Sources,
    catalog: Catalog,
    position: Option<Position>,
}

#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Sources {
    players: u8,
    sets: Vec<TextFile>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    scenario: Option<TextFile>,
}

impl Setup for BangSetup {
    fn options() -> Vec<OptionSpec> {
        vec![
            OptionSpec::new("scenario", OptionKind::File(&[NO_SCENARIO]), NO_SCENARIO)
                .described("Scenario", "A position to play from, in place of a fresh deal.")
                .with_extensions(&["scenario"]),
            OptionSpec::new(
                "players",
                OptionKind::Number(MIN_PLAYERS.into()..=MAX_PLAYERS.into()),
                "5",
            )
            .described("Players", "How many sit at the table.")
            .only_when("scenario", NO_SCENARIO),
            OptionSpec::new("sets", OptionKind::Files(&NAMES), CLASSIC)
                .described(
                    "Card sets",
                    "The sets in play. A later one can add, replace and remove cards.",
                )
                .with_lines(&LINES)
                .with_extensions(&["ron"]),
        ]
    }

    fn from_options(options: &Options, files: &dyn Files) -> Result<Self, Problem> {
        let mut wanted: Vec<_> = options.list("sets").map(|name| (name, Path::new(""))).collect();
        let path = Some(options.text("scenario")).filter(|&path| path != NO_SCENARIO);
        let scenario = path.map(|path| TextFile::read(path, files)).transpose()?;
        let script = scenario.as_ref().map(Script::read).transpose()?;
        if let (Some(path), Some(script)) = (path, &script) {
            let folder = Path::new(path).parent().unwrap_or(Path::new(""));
            wanted.extend(script.sets.iter().map(|&name| (name, folder)));
        }
        if wanted.len() > MAX_SETS {
            return Err(Problem::new(
                format_args!("there are over {MAX_SETS} sets"),
                "Merge some.",
            ));
        }
        let mut sets: Vec<TextFile> = Vec::new();
        for (name, folder) in wanted {
            let set = sets::find(name, folder, files)?;
            // Naming a set again must not undo what came between.
            if sets.iter().all(|earlier| earlier.text != set.text) {
                sets.push(set);
            }
        }
        let players = script.map_or_else(|| options.number("players"), |it| it.seats.len() as u8);
        Self::load(Sources { players, sets, scenario })
    }
}

impl BangSetup {
    fn load(sources: Sources) -> Result<Self, Problem> {
        let script = sources.scenario.as_ref().map(Script::read).transpose()?;
        let seats = script.as_ref().map_or(&[][..], |script| &script.seats);
        let players = if seats.is_empty() { sources.players } else { seats.len() as u8 };
        let catalog = Catalog::load(&sources.sets, players, seats)?;
        let position = script.map(|script| Position::read(&script, &catalog)).transpose()?;
        Ok(Self(Arc::new(Loaded { sources, catalog, position })))
    }

    #[inline]
    pub(crate) fn catalog(&self) -> &Catalog {
        &self.0.catalog
    }

    pub(crate) fn position(&self) -> Option<&Position> {
        self.0.position.as_ref()
    }

    pub(crate) fn sets(&self) -> &[TextFile] {
        &self.0.sources.sets
    }

    pub(crate) fn scenario(&self) -> Option<&TextFile> {
        self.0.sources.scenario.as_ref()
    }
}

impl TryFrom<Sources> for BangSetup {
    type Error = Problem;

    fn try_from(sources: Sources) -> Result<Self, Problem> {
        Self::load(sources)
    }
}

impl From<BangSetup> for Sources {
    fn from(setup: BangSetup) -> Self {
        setup.0.sources.clone()
    }
}

impl PartialEq for BangSetup {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0.sources == other.0.sources
    }
}

/// Names the files, and leaves out their text.
impl fmt::Debug for BangSetup {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Sources { players, sets, scenario } = &self.0.sources;
        let files: Vec<_> = sets.iter().chain(scenario).map(|file| &file.name).collect();
        f.debug_struct("BangSetup").field("players", players).field("files", &files).finish()
    }
}
