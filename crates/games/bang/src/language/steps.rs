//! What an effect does, step by step.

use std::ops::Range;

use serde::Deserialize;
use strum::VariantNames;

use super::selectors::one;
use super::{Amount, Cards, Filter, Name, Pick, Place, Players, Test, Text};

/// An action with its selectors and payload, or a word that steers other steps.
#[derive(Clone, Debug, Deserialize, VariantNames)]
#[serde(deny_unknown_fields)]
pub(crate) enum Step {
    Draw(Players, Amount),
    Move(Cards, Place),
    Discard(Cards),
    DrawForTurn(Cards),
    AddDraws(Amount),
    Show(Cards),
    Oblige(Cards),
    Heal(Players, Amount),
    Damage(Players, Amount),
    LoseLife(Players, Amount),
    SetLife(Players, Amount),
    Eliminate(Players),
    Revive(Players, Amount),
    Shoot(Players),
    Fire(Fire),
    Miss,
    AddMisses(Amount),
    AddDamage(Amount),
    Spare(Players),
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
    PickPlayers(PickPlayers),
    Borrow(Players),
    OfferCharacter(Steps),
    Store(Players, Name, Amount),
    Mark(Players, Name, Amount),
    If(Test, Steps),
    IfElse(Test, Steps, Steps),
    Each(Players, Steps),
    As(Players, Steps),
    Repeat(Amount, Steps),
    While(Test, Steps),
    Loop(Steps),
    Stop,
    Afterwards(Steps),
    Settle,
    EndPhase,
    EndTurn,
    ExtraTurn,
    Win(Players),
    Say(Text),
}

/// A shot that is out of the ordinary.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Fire {
    pub(crate) at: Players,
    #[serde(default)]
    pub(crate) by: Players,
    #[serde(default = "one")]
    pub(crate) misses: Amount,
    /// What a hit does in place of costing life, and how its target is warned of that.
    pub(crate) hit: Option<Steps>,
    pub(crate) risk: Option<Text>,
}

/// Has `Me` name players one at a time. They are `Chosen` to its steps.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct PickPlayers {
    pub(crate) among: Players,
    #[serde(default = "one")]
    pub(crate) count: Amount,
    #[serde(default)]
    pub(crate) optional: bool,
    pub(crate) ask: Text,
    pub(crate) decline: Option<Text>,
    #[serde(rename = "do")]
    pub(crate) steps: Steps,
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
            | Self::Show(cards)
            | Self::Oblige(cards) => Some(cards),
            _ => None,
        }
    }

    /// How its cards are picked, if a player picks them.
    pub(crate) fn pick(&self) -> Option<&Pick> {
        if let Cards::Pick(pick) = self.cards()? { Some(pick) } else { None }
    }

    pub(crate) fn pick_mut(&mut self) -> Option<&mut Pick> {
        match self {
            Self::Move(Cards::Pick(pick), _)
            | Self::Discard(Cards::Pick(pick))
            | Self::DrawForTurn(Cards::Pick(pick))
            | Self::Show(Cards::Pick(pick))
            | Self::Oblige(Cards::Pick(pick)) => Some(pick),
            _ => None,
        }
    }
}
