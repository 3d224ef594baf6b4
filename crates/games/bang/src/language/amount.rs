//! Numbers: written out, or worked out when they are needed.

use ron::value::RawValue;
use serde::{Deserialize, Deserializer, de};
use strum::VariantNames;

use super::{DIALECT, Name, Place, Players};

/// No amount is larger, in either direction.
pub(crate) const UNLIMITED: i32 = 1_000_000;

#[derive(Clone, Debug)]
pub(crate) enum Amount {
    Fixed(i32),
    Formula(Box<Formula>),
}

impl Amount {
    /// Its number, if that is the same at any moment.
    pub(crate) fn written_out(&self) -> Option<i32> {
        match self {
            Self::Fixed(number) => Some(*number),
            Self::Formula(formula) => matches!(**formula, Formula::Unlimited).then_some(UNLIMITED),
        }
    }
}

#[derive(Clone, Debug, Deserialize, VariantNames)]
pub(crate) enum Formula {
    Unlimited,
    ThatMany,
    HowMany,
    LeftToDraw,
    Life(Players),
    Value(Players, Value),
    CountOf(Players),
    CardsIn(Place),
    Plus(Amount, Amount),
    Minus(Amount, Amount),
    Times(Amount, Amount),
    Min(Amount, Amount),
    Max(Amount, Amount),
}

/// A number that each player has, and that effects can change.
#[derive(Clone, Debug, Deserialize, VariantNames)]
pub(crate) enum Value {
    Reach,
    DistanceTo,
    DistanceFrom,
    MaxLife,
    HandLimit,
    DrawCount,
    CheckCards,
    MaxSeatDistance,
    TurnDirection,
    Named(Name),
}

impl Value {
    /// How many the engine has of its own.
    pub(crate) const BUILT_IN: usize = Self::VARIANTS.len() - 1;

    /// Its place in a list of all values.
    #[inline]
    pub(crate) fn index(&self) -> usize {
        match self {
            Self::Reach => 0,
            Self::DistanceTo => 1,
            Self::DistanceFrom => 2,
            Self::MaxLife => 3,
            Self::HandLimit => 4,
            Self::DrawCount => 5,
            Self::CheckCards => 6,
            Self::MaxSeatDistance => 7,
            Self::TurnDirection => 8,
            Self::Named(name) => Self::BUILT_IN + usize::from(name.index),
        }
    }
}

/// RON cannot read "a number or a word" as one type, so the text is looked at first.
impl<'de> Deserialize<'de> for Amount {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let written = <&RawValue>::deserialize(deserializer)?.trim().get_ron();
        if written.starts_with(char::is_alphabetic) {
            return DIALECT.parse_part(written).map(Self::Formula);
        }
        let number = written.parse().ok().filter(|it| (-UNLIMITED..=UNLIMITED).contains(it));
        number.map(Self::Fixed).ok_or_else(|| {
            de::Error::custom(format_args!(
                "`{}` is no amount\nGive a whole number up to {UNLIMITED} without quotes, or a formula such as `Life(Me)`.",
                written.replace('\n', " ")
            ))
        })
    }
}
