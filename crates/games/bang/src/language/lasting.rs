//! Effects that hold for as long as their owner is in play. They are read when they matter and
//! never stored, so nothing has to be undone when a card leaves.

use serde::Deserialize;

use super::{Amount, Filter, Limit, Name, Place, Players, Test, Value};
use crate::{AbilityId, KindId};

/// A change to a value.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Change {
    pub(crate) value: Value,
    #[serde(default)]
    pub(crate) who: Players,
    pub(crate) to: Option<Amount>,
    pub(crate) by: Option<Amount>,
    pub(crate) at_least: Option<Amount>,
    pub(crate) at_most: Option<Amount>,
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
    /// Stands in place of the other card's own.
    pub(crate) limit: Option<Limit>,
    #[serde(rename = "if")]
    pub(crate) test: Option<Test>,
    #[serde(skip)]
    pub(crate) owner: KindId,
    /// The ways to play that it lends.
    #[serde(skip)]
    pub(crate) plays: Vec<AbilityId>,
}

/// Keeps some cards from being played.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Forbid {
    pub(crate) cards: Filter,
    #[serde(default)]
    pub(crate) who: Players,
    /// Whether they are also barred from meeting a demand, and from being played as another card.
    #[serde(default)]
    pub(crate) in_any_way: bool,
    #[serde(rename = "if")]
    pub(crate) test: Option<Test>,
    #[serde(skip)]
    pub(crate) owner: KindId,
}

/// Silences the effects of characters, or of cards in play.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SwitchOff {
    pub(crate) cards: Filter,
    #[serde(default)]
    pub(crate) who: Players,
    #[serde(rename = "if")]
    pub(crate) test: Option<Test>,
    #[serde(skip)]
    pub(crate) owner: KindId,
}

/// Has the deck or the discards serve as the other, in the steps of its holder.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct StandIn {
    #[serde(rename = "for")]
    pub(crate) replaced: Place,
    #[serde(rename = "if")]
    pub(crate) test: Option<Test>,
    #[serde(skip)]
    pub(crate) owner: KindId,
}
