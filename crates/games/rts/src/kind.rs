//! The kinds of unit, and their numbers.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A kind of unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    /// Builds the others, and holds the bank.
    Base,
    /// Carries.
    Worker,
    /// Is fast, and sees far.
    Scout,
    /// Shoots.
    Tank,
}

/// What all units of a kind have in common. Health depends on the [`Rules`](crate::Rules).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// Its price.
    pub cost: u32,
    /// How many turns it takes to build.
    pub build_turns: u32,
    /// How far it sees.
    pub sight: u16,
    /// How many turns it takes to cross a tile.
    pub step_turns: u32,
    /// The health that its attack takes.
    pub damage: u16,
    /// How far its attack reaches.
    pub reach: u16,
    /// How many turns must lie between two attacks.
    pub cooldown_turns: u32,
}

impl Kind {
    /// Those that a base can build.
    pub const BUILT: [Self; 3] = [Self::Worker, Self::Scout, Self::Tank];

    /// Its numbers.
    #[rustfmt::skip]
    pub const fn stats(self) -> Stats {
        match self {
            Self::Base   => Stats { cost: 0,   build_turns: 0,  sight: 2, step_turns: 0,  damage: 0, reach: 0, cooldown_turns: 0 },
            Self::Worker => Stats { cost: 100, build_turns: 5,  sight: 2, step_turns: 5,  damage: 2, reach: 1, cooldown_turns: 3 },
            Self::Scout  => Stats { cost: 130, build_turns: 10, sight: 5, step_turns: 3,  damage: 1, reach: 1, cooldown_turns: 3 },
            Self::Tank   => Stats { cost: 150, build_turns: 15, sight: 2, step_turns: 10, damage: 4, reach: 2, cooldown_turns: 7 },
        }
    }

    /// Its name in lower case.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Base => "base",
            Self::Worker => "worker",
            Self::Scout => "scout",
            Self::Tank => "tank",
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}
