//! The choices made before a match.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use turnback_core::{Files, OptionKind, OptionSpec, Options, Problem, Setup};

use crate::Map;

pub(crate) const MAX_FIGHTERS: usize = 4;

const PLAYERS: RangeInclusive<u32> = 2..=MAX_FIGHTERS as u32;
const ROUNDS: RangeInclusive<u32> = 1..=9;
const SUDDEN_DEATH_SECONDS: RangeInclusive<u32> = 5..=600;
const LAPSE_PERCENT: RangeInclusive<u32> = 0..=100;

/// Which game of Bomber is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Rules {
    /// Two to four fighters, with chain reactions, power-ups and sudden death.
    Arena,
    /// A duel with one bomb each, in which the second fighter acts on a fixed beat.
    Classic,
}

/// All that is settled before a match.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct BomberSetup {
    /// The rules.
    pub rules: Rules,
    /// How many fighters there are.
    pub players: u8,
    /// How many rounds a fighter must win.
    pub rounds: u8,
    /// How long an arena round lasts before the walls close in.
    pub sudden_death_seconds: u32,
    /// How often the `robot` overlooks a danger.
    pub lapse_percent: u32,
    /// The map of every round. With none, each round gets a new one.
    pub map: Option<Map>,
}

impl Setup for BomberSetup {
    fn options() -> Vec<OptionSpec> {
        use OptionKind::{Choice, File, Number};
        vec![
            OptionSpec::new("rules", Choice(&["arena", "classic"]), "arena").described(
                "Rules",
                "Arena has power-ups and chain reactions; classic is a plain duel.",
            ),
            OptionSpec::new("players", Number(PLAYERS), "2")
                .described("Fighters", "How many fight.")
                .only_when("rules", "arena"),
            OptionSpec::new("rounds", Number(ROUNDS), "2")
                .described("Rounds to win", "The first to win this many rounds takes the match.")
                .default_when("rules", "classic", "1"),
            OptionSpec::new("sudden-death", Number(SUDDEN_DEATH_SECONDS), "90")
                .described(
                    "Sudden death, s",
                    "Seconds until sudden death, when steel starts to fall.",
                )
                .only_when("rules", "arena"),
            OptionSpec::new("lapse", Number(LAPSE_PERCENT), "10").described(
                "Robot's lapses, %",
                "How often, in percent, the robot overlooks a danger. 0 is hardest.",
            ),
            OptionSpec::new("map", File(&["generated"]), "generated")
                .described("Map", "A new map each round, or one drawn in a text file."),
        ]
    }

    fn from_options(options: &Options, files: &dyn Files) -> Result<Self, Problem> {
        let rules = if options.text("rules") == "classic" { Rules::Classic } else { Rules::Arena };
        let players = options.number("players");
        let map = match options.text("map") {
            "generated" => None,
            path => {
                let map = Map::parse(path, &files.read(path)?)?;
                map.check(rules, players).map_err(|problem| problem.in_file(path))?;
                Some(map)
            }
        };
        Ok(Self {
            rules,
            players,
            rounds: options.number("rounds"),
            sudden_death_seconds: options.number("sudden-death"),
            lapse_percent: options.number("lapse"),
            map,
        })
    }

    fn validate(&self) -> Result<(), Problem> {
        let players = if self.rules == Rules::Classic { 2..=2 } else { PLAYERS };
        for (name, value, range) in [
            ("players", self.players.into(), players),
            ("rounds", self.rounds.into(), ROUNDS),
            ("sudden_death_seconds", self.sudden_death_seconds, SUDDEN_DEATH_SECONDS),
            ("lapse_percent", self.lapse_percent, LAPSE_PERCENT),
        ] {
            Problem::unless_within(&format!("`{name}`"), value, &range)?;
        }
        self.map.as_ref().map_or(Ok(()), |map| map.check(self.rules, self.players))
    }
}
