//! Values and distances. They are worked out on demand, so nothing has to be undone when a card
//! leaves play.

use turnback_core::{Seat, Seats};

use super::Referee;
use crate::Sort;
use crate::language::{Amount, UNLIMITED, Value};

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
            Value::Reach | Value::CheckCards | Value::TurnDirection => 1,
            Value::MaxSeatDistance => UNLIMITED,
            Value::DrawCount => 2,
            Value::HandLimit => player.life,
            Value::MaxLife => match self.catalog.legend.kind(player.character).sort {
                Sort::Character(life) => life.into(),
                _ => 0,
            },
            Value::Named(name) => self.named_base(seat, name.index),
        }
    }

    fn named_base(self, seat: Seat, index: u16) -> i32 {
        self.board.noted(seat, index).unwrap_or(self.catalog.bases[usize::from(index)])
    }

    /// The value that a set declared in this place.
    pub(super) fn named_value(self, seat: Seat, index: u16) -> i32 {
        self.value_at(seat, Value::BUILT_IN + usize::from(index), self.named_base(seat, index))
    }

    /// The highest `to` of the changes that apply, or else the base, plus every `by`, within bounds.
    fn value_at(self, seat: Seat, index: usize, base: i32) -> i32 {
        if self.nesting == MAX_NESTING {
            return base;
        }
        let inner = Self { nesting: self.nesting + 1, ..self };
        let mut highest = None;
        let mut added = 0_i32;
        let mut floor = -UNLIMITED;
        let mut ceiling = UNLIMITED;
        for change in &self.catalog.changes[index] {
            for env in inner.bearing_on(seat, change.owner, &change.who, change.test.as_ref()) {
                let amount = |it: &Option<Amount>| it.as_ref().map(|it| inner.amount(it, &env));
                highest = highest.max(amount(&change.to));
                added = added.saturating_add(amount(&change.by).unwrap_or_default());
                floor = floor.max(amount(&change.at_least).unwrap_or(floor));
                ceiling = ceiling.min(amount(&change.at_most).unwrap_or(ceiling));
            }
        }
        highest.unwrap_or(base).saturating_add(added).min(ceiling).max(floor)
    }

    /// How much life a player has room for.
    pub(crate) fn wounds(self, seat: Seat) -> i32 {
        let player = self.board.player(seat);
        if player.is_ghost { 0 } else { self.value(seat, &Value::MaxLife) - player.life }
    }

    /// How far each other player in the game is, as one player sees them.
    pub(crate) fn distances(self, from: Seat) -> impl Iterator<Item = (Seat, i32)> {
        self.measure(from, self.value(from, &Value::DistanceFrom))
    }

    fn measure(self, from: Seat, sight: i32) -> impl Iterator<Item = (Seat, i32)> {
        let others = self.board.in_game - from.into();
        let farthest = self.value(from, &Value::MaxSeatDistance);
        let round_trip = others.len() as i32 + 1;
        others.round_from(from).zip(1..).map(move |(to, steps): (_, i32)| {
            let seats_away = steps.min(round_trip - steps).min(farthest);
            (to, (seats_away + sight + self.value(to, &Value::DistanceTo)).max(1))
        })
    }

    pub(super) fn within(self, from: Seat, limit: i32) -> Seats {
        no_farther_than(self.distances(from), limit)
    }

    /// Who is close to a player, when it is not that player who looks.
    pub(super) fn near(self, from: Seat, limit: i32) -> Seats {
        no_farther_than(self.measure(from, 0), limit)
    }
}

fn no_farther_than(distances: impl Iterator<Item = (Seat, i32)>, limit: i32) -> Seats {
    distances.filter(|&(_, distance)| distance <= limit).map(|(to, _)| to).collect()
}
