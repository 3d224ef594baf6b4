//! Values and distances. They are worked out on demand, so nothing has to be undone when a card
//! leaves play.

use turnback_core::{Seat, Seats};

use super::Referee;
use crate::Sort;
use crate::language::{Players, UNLIMITED, Value};

/// A change may read a value whose changes read another. That one is read unchanged, so that no
/// two values can wait on each other.
const MAX_NESTING: u8 = 2;

impl Referee<'_> {
    pub(crate) fn value(self, seat: Seat, value: &Value) -> i32 {
        self.value_at(seat, value.index(), self.base(seat, value))
    }

    fn base(self, seat: Seat, value: &Value) -> i32 {
        let player = self.board.player(seat);
        match value {
            Value::DistanceTo | Value::DistanceFrom => 0,
            Value::Reach | Value::CheckCards => 1,
            Value::DrawCount => 2,
            Value::HandLimit => player.life,
            Value::MaxLife => match self.catalog.legend.kind(player.character).sort {
                Sort::Character(life) => life.into(),
                _ => 0,
            },
            Value::Named(name) => self.catalog.bases[usize::from(name.index)],
        }
    }

    /// The value that a set declared in this place.
    pub(super) fn named_value(self, seat: Seat, index: u16) -> i32 {
        let index = usize::from(index);
        self.value_at(seat, Value::BUILT_IN + index, self.catalog.bases[index])
    }

    /// The highest `to` of the changes that apply, or else the base, plus every `by`.
    fn value_at(self, seat: Seat, index: usize, base: i32) -> i32 {
        if self.nesting == MAX_NESTING {
            return base;
        }
        let inner = Self { nesting: self.nesting + 1, ..self };
        let (mut highest, mut added) = (None, 0_i32);
        for change in &self.catalog.changes[index] {
            let concerned =
                if matches!(change.who, Players::Me) { seat.into() } else { self.board.in_game };
            for holder in (self.board.holders(change.owner) & concerned).iter() {
                let mut env = self.held(holder, change.owner);
                env.them = Some(seat);
                if inner.players(&change.who, &env).contains(seat)
                    && inner.allows(change.test.as_ref(), &env)
                {
                    highest = highest.max(change.to.as_ref().map(|to| inner.amount(to, &env)));
                    added = added
                        .saturating_add(change.by.as_ref().map_or(0, |by| inner.amount(by, &env)));
                }
            }
        }
        highest.unwrap_or(base).saturating_add(added).clamp(-UNLIMITED, UNLIMITED)
    }

    /// How much life a player has room for.
    pub(crate) fn wounds(self, seat: Seat) -> i32 {
        self.value(seat, &Value::MaxLife) - self.board.player(seat).life
    }

    /// How far each other player in the game is, as one player sees them.
    pub(crate) fn distances(self, from: Seat) -> impl Iterator<Item = (Seat, i32)> {
        let (others, sight) =
            (self.board.in_game - from.into(), self.value(from, &Value::DistanceFrom));
        let round_trip = others.len() as i32 + 1;
        others.round_from(from).zip(1..).map(move |(to, steps): (_, i32)| {
            (
                to,
                (steps.min(round_trip - steps) + sight + self.value(to, &Value::DistanceTo)).max(1),
            )
        })
    }

    pub(super) fn within(self, from: Seat, limit: i32) -> Seats {
        self.distances(from).filter(|&(_, distance)| distance <= limit).map(|(to, _)| to).collect()
    }
}
