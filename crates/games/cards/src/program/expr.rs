//! Formulas with their names looked up. They change nothing, and ask nobody.

use turnback_core::Seat;

use crate::ids::{FormulaId, HookId, PileId, PropertyId, Slot, ZoneId};
use crate::item::Item;

type Part = Box<Expr>;

/// A tag of its own is quicker to match on than one that is folded into an item's.
#[derive(Clone, Debug)]
#[repr(u8)]
pub(crate) enum Expr {
    Item(Item),
    Me,
    This,
    /// The item of the innermost `where` or its like, or of one so many further out.
    It(u8),
    Local(Slot),
    Given(Given),
    /// A shared zone, or one of mine.
    Zone(PileRef),
    /// The cards in it.
    Cards(PileRef),
    /// Every pile of a zone that some players have.
    ZonesOf(ZoneId, Part),
    /// A list, with each zone or subset replaced by what is in it.
    Contents(Part),
    Property(PropertyId, Part),
    /// A column that nothing changes, of some cards.
    Column(PropertyId, Part),
    /// A value of the game's that no effect changes, by its place among the table's.
    Stored(usize),
    Fact(Fact, Part),
    Call(FormulaId, Vec<Expr>),
    /// A general formula, with each of some players as `me`.
    As(FormulaId, Part),
    Map {
        each: Part,
        list: Part,
    },
    List(Vec<Expr>),
    Range(Part, Part),
    Total(Total, Part),
    Distinct(Part),
    End(End, Part),
    Several {
        end: End,
        count: Part,
        list: Part,
    },
    Nth {
        place: Part,
        list: Part,
    },
    Subsets {
        least: Part,
        most: Part,
        list: Part,
    },
    Arithmetic(Arithmetic, Part, Part),
    Compare(Comparison, Part, Part),
    In(Part, Part),
    And(Part, Part),
    Or(Part, Part),
    Not(Part),
    Sift {
        how: Sift,
        list: Part,
        by: Part,
    },
    Otherwise(Part, Part),
    If {
        condition: Part,
        then: Part,
        otherwise: Part,
    },
    /// Whether a card's blocks of some name have all the targets that they need.
    Can(HookId, Part),
}

impl Expr {
    pub(crate) const NONE: Self = Self::Item(Item::None);

    pub(crate) const fn number(number: i32) -> Self {
        Self::Item(Item::Number(number))
    }

    /// Whether it can be told from its form that it never gives several items.
    #[inline]
    pub(crate) fn is_single(&self) -> bool {
        matches!(
            self,
            Self::Item(_)
                | Self::Me
                | Self::This
                | Self::It(_)
                | Self::Given(Given::Current | Given::Next)
                | Self::Zone(_)
                | Self::Total(..)
                | Self::End(..)
                | Self::Nth { .. }
                | Self::Arithmetic(..)
                | Self::Compare(..)
                | Self::In(..)
                | Self::And(..)
                | Self::Or(..)
                | Self::Not(_)
                | Self::Can(..)
        )
    }
}

/// A pile that depends on the seat, unless it is shared.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PileRef {
    pub(crate) first: PileId,
    pub(crate) per_seat: u32,
}

impl PileRef {
    pub(crate) fn of(self, seat: Seat) -> PileId {
        PileId(self.first.0 + self.per_seat * u32::from(seat.0))
    }
}

/// What every game has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Given {
    Cards,
    Names,
    Players,
    Others,
    Pending,
    Current,
    Next,
}

/// What can be read of things in every game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fact {
    Name,
    Holder,
    Owner,
    Zone,
    Position,
    Tags,
    Source,
    Targets,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Total {
    Count,
    Sum,
    Any,
    No,
    Least,
    Most,
}

/// The top of a list is its last item.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum End {
    Top,
    Bottom,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Arithmetic {
    Plus,
    Minus,
    Times,
    Over,
    Mod,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Comparison {
    Equal,
    Unequal,
    Less,
    AtMost,
    More,
    AtLeast,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sift {
    Where,
    Highest,
    Lowest,
    Sorted,
}
