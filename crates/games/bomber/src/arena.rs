//! The arenas, and the plan of each.

use serde::{Deserialize, Serialize};

/// Where the arena rules are played. Each has a look, a plan and a hazard of its own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Arena {
    /// Bricks among pillars.
    #[default]
    Meadow,
    /// A ring of rails carries bombs round.
    Foundry,
    /// Water stops fighters, but not flames.
    Lagoon,
    /// The roads are vents, which erupt.
    Volcano,
}

/// Rows of map symbols, with `?` where the dice may put a brick. All but its rails is the same
/// from every corner.
pub(crate) type Plan = [&'static str; 13];

impl Arena {
    /// All of them, in the order of a tour.
    pub const ALL: [Self; 4] = [Self::Meadow, Self::Foundry, Self::Lagoon, Self::Volcano];

    /// What it is called.
    pub fn name(self) -> &'static str {
        match self {
            Self::Meadow => "Meadow",
            Self::Foundry => "Foundry",
            Self::Lagoon => "Lagoon",
            Self::Volcano => "Volcano",
        }
    }

    /// The meadow needs none, as it is the plain lattice.
    pub(crate) fn plan(self) -> Option<&'static Plan> {
        match self {
            Self::Meadow => None,
            Self::Foundry => Some(&FOUNDRY),
            Self::Lagoon => Some(&LAGOON),
            Self::Volcano => Some(&VOLCANO),
        }
    }
}

const FOUNDRY: Plan = [
    "###############",
    "#..+???????+..#",
    "#..#?#?#?#?#..#",
    "#+#>>>>>>>>v#+#",
    "#??^?#?+?#?v??#",
    "#?#^#?????#v#?#",
    "#??^??#*#??v??#",
    "#?#^#?????#v#?#",
    "#??^?#?+?#?v??#",
    "#+#^<<<<<<<<#+#",
    "#..#?#?#?#?#..#",
    "#..+???????+..#",
    "###############",
];

const LAGOON: Plan = [
    "###############",
    "#...+??w??+...#",
    "#.#.#?#w#?#.#.#",
    "#...???+???...#",
    "#+#?www.www?#+#",
    "#????w???w????#",
    "#ww+..?*?..+ww#",
    "#????w???w????#",
    "#+#?www.www?#+#",
    "#...???+???...#",
    "#.#.#?#w#?#.#.#",
    "#...+??w??+...#",
    "###############",
];

const VOLCANO: Plan = [
    "###############",
    "#...+??!??+...#",
    "#.#.#?#!#?#.#.#",
    "#..+???!???+..#",
    "#+#?#!!!!!#?#+#",
    "#????!?*?!????#",
    "#!!!!!*#*!!!!!#",
    "#????!?*?!????#",
    "#+#?#!!!!!#?#+#",
    "#..+???!???+..#",
    "#.#.#?#!#?#.#.#",
    "#...+??!??+...#",
    "###############",
];
