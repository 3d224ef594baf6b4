//! What an effect does, step by step.

use std::ops::Range;

use serde::Deserialize;
use strum::VariantNames;

use super::{Amount, Cards, Filter, Place, Players, Test, Text};

/// An action with its selectors and payload, or a word that steers other steps.
#[derive(Clone, Debug, Deserialize, VariantNames)]
#[serde(deny_unknown_fields)]
pub(crate) enum Step {
    Draw(Players, Amount),
    Move(Cards, Place),
    Discard(Cards),
    DrawForTurn(Cards),
    Show(Cards),
    Heal(Players, Amount),
    Damage(Players, Amount),
    LoseLife(Players, Amount),
    Shoot(Players),
    Miss,
    AddMisses(Amount),
    AddDamage(Amount),
    Demand {
        who: Players,
        card: Filter,
        ask: Text,
        #[serde(rename = "else")]
        otherwise: Steps,
    },
    Check {
        #[serde(rename = "for")]
        wanted: Filter,
        #[serde(default)]
        then: Steps,
        #[serde(default, rename = "else")]
        otherwise: Steps,
    },
    Choose {
        #[serde(default)]
        who: Players,
        ask: Text,
        options: Vec<Choice>,
    },
    If(Test, Steps),
    IfElse(Test, Steps, Steps),
    Each(Players, Steps),
    Repeat(Amount, Steps),
    While(Test, Steps),
    Loop(Steps),
    Stop,
    Afterwards(Steps),
    EndTurn,
    Win(Players),
    Say(Text),
}

/// One of the options of a [`Step::Choose`].
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Choice {
    pub(crate) label: Text,
    #[serde(rename = "if")]
    pub(crate) test: Option<Test>,
    #[serde(default, rename = "do")]
    pub(crate) steps: Steps,
}

/// A stretch of the catalog's one list of steps.
pub(crate) type Block = Range<u32>;

/// A list of steps. Linking moves them to the catalog, where the queue can point at them.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(transparent)]
pub(crate) struct Steps {
    pub(crate) written: Vec<Step>,
    #[serde(skip)]
    pub(crate) block: Block,
}

impl Step {
    /// The cards that it handles, if it is a step that handles cards.
    pub(crate) fn cards(&self) -> Option<&Cards> {
        match self {
            Self::Move(cards, _)
            | Self::Discard(cards)
            | Self::DrawForTurn(cards)
            | Self::Show(cards) => Some(cards),
            _ => None,
        }
    }
}
