//! The power-ups, and how often a brick leaves each.

use serde::{Deserialize, Serialize};

/// What a fighter can pick up in the arena.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PowerUp {
    /// Flames reach one cell further.
    Range,
    /// One more bomb at a time.
    Bombs,
    /// A shorter stride.
    Speed,
    /// Walking into a bomb sends it sliding.
    Kick,
    /// Takes one flame in the fighter's place.
    Shield,
    /// Flames go on through the bricks that they break.
    Drill,
    /// A second press on a bomb lays all the spare ones in a line.
    Line,
    /// The longest flames at once.
    Blaze,
    /// Slows every rival for a while.
    Frost,
}

impl PowerUp {
    /// Whether it is one that the [basic](Stock::Basic) stock lacks.
    pub fn is_rare(self) -> bool {
        !Stock::Basic.drops().contains(&self)
    }
}

/// Which power-ups the bricks may leave.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stock {
    /// Range, bombs, speed and kick.
    #[default]
    Basic,
    /// Every kind.
    All,
}

impl Stock {
    /// The dice pick one of these.
    pub(crate) fn drops(self) -> &'static [PowerUp] {
        use PowerUp::{Blaze, Bombs, Drill, Frost, Kick, Line, Range, Shield, Speed};
        match self {
            Self::Basic => &[Range, Range, Range, Bombs, Bombs, Bombs, Speed, Speed, Kick],
            Self::All => &[
                Range, Range, Range, Range, Bombs, Bombs, Bombs, Bombs, Bombs, Speed, Speed, Speed,
                Kick, Kick, Shield, Shield, Drill, Line, Blaze, Frost,
            ],
        }
    }

    /// How many plain bricks in a hundred leave one. With more kinds there are more, so that the
    /// basic ones stay as common.
    pub(crate) fn drop_percent(self) -> u32 {
        match self {
            Self::Basic => 25,
            Self::All => 35,
        }
    }
}
