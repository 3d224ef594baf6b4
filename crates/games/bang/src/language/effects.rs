//! The kinds of effect that a card, a character, a role or a rule can have.

use serde::Deserialize;
use strum::VariantNames;

use super::{Amount, Block, Filter, Name, Place, Players, Steps, Test, Text, Value};
use crate::KindId;

#[derive(Clone, Debug, Deserialize, VariantNames)]
pub(crate) enum Effect {
    Play(Ability),
    Use(Ability),
    When(Reaction),
    Whenever(Watch),
    Change(Change),
    Treat(Treat),
}

/// Something that a player may choose to do.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Ability {
    pub(crate) when: Vec<Window>,
    pub(crate) target: Option<Players>,
    pub(crate) pick: Vec<Place>,
    #[serde(rename = "if")]
    pub(crate) test: Option<Test>,
    pub(crate) hint: Option<Text>,
    pub(crate) limit: Option<Limit>,
    pub(crate) cost: u8,
    pub(crate) label: Option<Text>,
    #[serde(rename = "do")]
    pub(crate) steps: Steps,
    #[serde(skip)]
    pub(crate) owner: KindId,
    #[serde(skip)]
    pub(crate) is_from_hand: bool,
    /// The steps that pay the cost.
    #[serde(skip)]
    pub(crate) payment: Block,
}

impl Default for Ability {
    fn default() -> Self {
        Self {
            when: vec![Window::MyTurn],
            target: None,
            pick: Vec::new(),
            test: None,
            hint: None,
            limit: None,
            cost: 0,
            label: None,
            steps: Steps::default(),
            owner: KindId::default(),
            is_from_hand: false,
            payment: Block::default(),
        }
    }
}

/// A moment at which a player may use abilities.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, VariantNames)]
pub(crate) enum Window {
    MyTurn,
    Shot,
    Demand,
    Dying,
}

/// How often an ability may be used.
#[derive(Clone, Debug, Deserialize, VariantNames)]
pub(crate) enum Limit {
    /// Once for each shot, demand, brush with death or turn of one's own.
    Once,
    PerTurn(Amount),
    /// As often in a turn as a value says, counting every ability that names that value.
    Shared(Name),
}

/// Steps that follow when something happens.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Reaction {
    pub(crate) event: Trigger,
    #[serde(default)]
    pub(crate) who: Players,
    pub(crate) by: Option<Players>,
    pub(crate) with: Option<Filter>,
    #[serde(rename = "if")]
    pub(crate) test: Option<Test>,
    #[serde(default)]
    pub(crate) order: i16,
    #[serde(rename = "do")]
    pub(crate) steps: Steps,
    #[serde(skip)]
    pub(crate) owner: KindId,
}

/// What can happen to a player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, VariantNames)]
pub(crate) enum Trigger {
    TurnStarts,
    DrawPhase,
    DrawsForTurn,
    DiscardPhase,
    TurnEnds,
    Plays,
    IsShot,
    IsMissed,
    LosesLife,
    GainsLife,
    Eliminated,
}

/// Steps that run as soon as a condition holds.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Watch {
    #[serde(rename = "if")]
    pub(crate) test: Test,
    #[serde(rename = "do")]
    pub(crate) steps: Steps,
    #[serde(skip)]
    pub(crate) owner: KindId,
}

/// A lasting change to a value. It is worked out whenever the value is read, and never stored.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Change {
    pub(crate) value: Value,
    #[serde(default)]
    pub(crate) who: Players,
    pub(crate) to: Option<Amount>,
    pub(crate) by: Option<Amount>,
    #[serde(rename = "if")]
    pub(crate) test: Option<Test>,
    #[serde(skip)]
    pub(crate) owner: KindId,
}

/// Lets its holder use some cards as if they were another.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Treat {
    pub(crate) cards: Filter,
    #[serde(rename = "as")]
    pub(crate) alias: Name,
    #[serde(rename = "if")]
    pub(crate) test: Option<Test>,
    #[serde(skip)]
    pub(crate) owner: KindId,
}
