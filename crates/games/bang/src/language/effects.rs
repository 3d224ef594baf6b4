//! The kinds of effect that a card, a character, a role or a rule can have.

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantNames};

use super::{
    Amount, Block, Change, Filter, Forbid, Name, Place, Players, StandIn, Steps, SwitchOff, Test,
    Text, Treat,
};
use crate::{EffectId, KindId};

#[derive(Clone, Debug, Deserialize, VariantNames, IntoStaticStr)]
pub(crate) enum Effect {
    Play(Ability),
    Use(Ability),
    When(Reaction),
    Whenever(Watch),
    Change(Change),
    Treat(Treat),
    Forbid(Forbid),
    SwitchOff(SwitchOff),
    StandIn(StandIn),
    AllCardsAre(Filter),
}

/// Something that a player may choose to do.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Ability {
    pub(crate) when: Vec<Window>,
    /// The card behind what it answers. All can see that, so it decides who is asked.
    pub(crate) with: Option<Filter>,
    pub(crate) target: Option<Players>,
    pub(crate) pick: Vec<Place>,
    /// Whom it is played against, if not just the one it is aimed at.
    pub(crate) against: Option<Players>,
    #[serde(rename = "if")]
    pub(crate) test: Option<Test>,
    pub(crate) hint: Option<Text>,
    pub(crate) limit: Option<Limit>,
    pub(crate) cost: u8,
    pub(crate) pay: Filter,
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
            with: None,
            target: None,
            against: None,
            pick: Vec::new(),
            test: None,
            hint: None,
            limit: None,
            cost: 0,
            pay: Filter::Any,
            label: None,
            steps: Steps::default(),
            owner: KindId::default(),
            is_from_hand: false,
            payment: Block::default(),
        }
    }
}

/// A moment at which a player may use abilities.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, VariantNames)]
pub(crate) enum Window {
    MyTurn,
    Shot,
    Demand,
    Dying,
    Targeted,
    Shooting,
    OtherIsHurt,
}

impl Window {
    /// Whether it opens only where some ability might be used in it, and closes after one.
    pub(crate) fn is_an_interruption(self) -> bool {
        matches!(self, Self::Targeted | Self::Shooting | Self::OtherIsHurt)
    }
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
    #[serde(skip)]
    pub(crate) id: EffectId,
}

/// What can happen to a player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, VariantNames)]
pub(crate) enum Trigger {
    Revealed,
    IsPassedOver,
    TurnStarts,
    DrawPhase,
    DrawsForTurn,
    PlayPhase,
    DiscardPhase,
    TurnEnds,
    Plays,
    Spends,
    LeavesPlay,
    IsTargeted,
    IsPickedFrom,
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
    #[serde(skip)]
    pub(crate) id: EffectId,
}
