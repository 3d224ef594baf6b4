//! The points on which the standard rules and the original's differ. Each is an option of its own.

use serde::{Deserialize, Serialize};
use turnback_core::{OptionKind, OptionSpec, Options};

use crate::Kind;

/// The rules of a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
#[expect(
    clippy::struct_excessive_bools,
    reason = "each is a setting that is independent of the others"
)]
pub struct Rules {
    /// A new tank's health.
    pub tank_health: u16,
    /// Whether equal banks go to the side that has explored more, and not to the first seat.
    pub explorer_wins_ties: bool,
    /// Whether a worker banks within a tile of its base, and not only on it.
    pub banks_beside_base: bool,
    /// Whether a unit is paid for when it is ordered, and not when it is finished.
    pub pays_first: bool,
    /// Whether melee hurts everyone on a tile, and not one unit.
    pub melee_hits_tile: bool,
    /// Whether a shot at an empty tile is fired.
    pub fires_at_nothing: bool,
    /// Whether a player can name the other's units.
    pub names_any_unit: bool,
    /// Whether the match ends when a base falls.
    pub ends_with_base: bool,
    /// Whether a pile blocks its tile.
    pub piles_block: bool,
    /// Whether both seats' attacks and gathers take effect at once, and not the first seat's first.
    pub is_simultaneous: bool,
}

type Setting = (&'static str, &'static str, &'static [&'static str], &'static str, &'static str);

/// A key, a label, the choices with the standard one first, the original's choice, and help.
#[rustfmt::skip]
const SETTINGS: [Setting; 9] = [
    ("tie", "A tie goes to", &["explorer", "first-seat"], "first-seat", "Who wins when the banks are equal."),
    ("deposit", "Workers bank", &["on-base", "beside-base"], "beside-base", "Where a worker must be to bank its load."),
    ("payment", "Units are paid", &["first", "last"], "last", "Whether the price is taken when a build starts or ends."),
    ("melee", "Melee hits", &["tile", "unit"], "unit", "Whether melee hurts everyone on the target's tile."),
    ("empty-shot", "Empty shots", &["ignored", "fired"], "fired", "Whether a shot at an empty tile spends the cooldown."),
    ("identify", "Players name", &["own", "any"], "any", "Whose units a player can name."),
    ("end", "The end is by", &["time-or-base", "time"], "time-or-base", "Whether the fall of a base ends the match."),
    ("piles", "Piles are", &["blocking", "walkable"], "blocking", "Whether units can walk over piles."),
    ("order", "Seats act", &["together", "in-turn"], "in-turn", "Whether the first seat strikes and gathers first."),
];

impl Rules {
    pub(crate) fn options() -> impl Iterator<Item = OptionSpec> {
        let health = OptionSpec::new("tank-health", OptionKind::Number(1..=300), "20")
            .described("Tank health", "A new tank's health.")
            .default_when("rules", "original", "30");
        let choices = SETTINGS.into_iter().map(|(key, label, words, original, help)| {
            OptionSpec::new(key, OptionKind::Choice(words), words[0])
                .described(label, help)
                .default_when("rules", "original", original)
        });
        [health].into_iter().chain(choices).map(OptionSpec::advanced)
    }

    pub(crate) fn from_options(options: &Options) -> Self {
        let is = |key, word| options.text(key) == word;
        Self {
            tank_health: options.number("tank-health"),
            explorer_wins_ties: is("tie", "explorer"),
            banks_beside_base: is("deposit", "beside-base"),
            pays_first: is("payment", "first"),
            melee_hits_tile: is("melee", "tile"),
            fires_at_nothing: is("empty-shot", "fired"),
            names_any_unit: is("identify", "any"),
            ends_with_base: is("end", "time-or-base"),
            piles_block: is("piles", "blocking"),
            is_simultaneous: is("order", "together"),
        }
    }

    /// The health of a new unit.
    pub fn health_of(&self, kind: Kind) -> u16 {
        match kind {
            Kind::Base => 300,
            Kind::Worker => 10,
            Kind::Scout => 5,
            Kind::Tank => self.tank_health,
        }
    }

    /// How near to its base a worker banks.
    pub(crate) fn bank_radius(&self) -> u16 {
        self.banks_beside_base.into()
    }
}
