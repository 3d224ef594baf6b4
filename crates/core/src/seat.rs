//! Who plays and who looks on.

use std::fmt;
use std::ops::{BitAnd, BitOr, Sub};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// A place at the table, counted from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Seat(pub u8);

impl Seat {
    /// The seat as an index into a list with an entry per seat.
    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// The next seat round a table with so many. After the last comes the first.
    #[inline]
    pub fn next(self, seats: u8) -> Self {
        let next = self.0.saturating_add(1);
        Self(if next < seats { next } else { 0 })
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "seat {}", self.0)
    }
}

/// A set of seats. In JSON it is a list.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Seats(u16);

impl Seats {
    /// The most seats that a match can have.
    pub const MAX: usize = u16::BITS as usize;
    /// The empty set.
    pub const NONE: Self = Self(0);

    /// Every seat of a table with so many.
    ///
    /// # Panics
    /// If that is more than [`MAX`](Self::MAX).
    #[inline]
    pub fn all(seats: u8) -> Self {
        (0..seats).map(Seat).collect()
    }

    /// The first of these seats to come after one round the table, as when some players are out.
    #[inline]
    pub fn next_after(self, seat: Seat) -> Option<Seat> {
        self.round_from(seat.next(Self::MAX as u8)).next()
    }

    /// Whether the set has this seat.
    #[inline]
    pub fn contains(self, seat: Seat) -> bool {
        seat.index() < Self::MAX && self.0 >> seat.0 & 1 == 1
    }

    /// How many seats the set has.
    #[inline]
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether the set has no seat.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The seats, lowest first.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Seat> + Clone {
        let mut left = self.0;
        std::iter::from_fn(move || {
            let lowest = (left != 0).then(|| Seat(left.trailing_zeros() as u8))?;
            left &= left - 1;
            Some(lowest)
        })
    }

    /// The seats round the table: `first` if it is one of them, those above it, then those below.
    #[inline]
    pub fn round_from(self, first: Seat) -> impl Iterator<Item = Seat> {
        let turned = Self(self.0.rotate_right(first.0.into()));
        turned.iter().map(move |seat| Seat(seat.0.wrapping_add(first.0) % Self::MAX as u8))
    }
}

impl From<Seat> for Seats {
    #[inline]
    fn from(seat: Seat) -> Self {
        assert!(seat.index() < Self::MAX, "a match has at most {} seats", Self::MAX);
        Self(1 << seat.0)
    }
}

/// The seats in both sets.
impl BitAnd for Seats {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

/// The seats in either set.
impl BitOr for Seats {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// The seats in the first set alone.
impl Sub for Seats {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl FromIterator<Seat> for Seats {
    fn from_iter<I: IntoIterator<Item = Seat>>(seats: I) -> Self {
        Self(seats.into_iter().fold(0, |bits, seat| bits | Self::from(seat).0))
    }
}

impl fmt::Debug for Seats {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

impl Serialize for Seats {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

impl<'de> Deserialize<'de> for Seats {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let seats = Vec::<Seat>::deserialize(deserializer)?;
        match seats.iter().find(|seat| seat.index() >= Self::MAX) {
            Some(seat) => Err(de::Error::custom(format!("no match has a {seat}"))),
            None => Ok(seats.into_iter().collect()),
        }
    }
}

/// Whom a view is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Viewer {
    /// A player, who knows that seat's secrets.
    Seat(Seat),
    /// An onlooker, who knows none.
    Spectator,
    /// A debugger, which knows them all.
    AllSeeing,
}

impl Viewer {
    /// The viewer's seat, if they have one.
    pub fn seat(self) -> Option<Seat> {
        if let Self::Seat(seat) = self { Some(seat) } else { None }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_set_of_seats_is_a_sorted_list_in_json() {
        let seats: Seats = serde_json::from_str("[15, 2, 2]").unwrap();
        assert_eq!(serde_json::to_string(&seats).unwrap(), "[2,15]");
    }

    #[test]
    fn a_round_of_the_table_starts_anywhere_and_wraps() {
        let seats: Seats = [0, 2, 5].map(Seat).into_iter().collect();
        for (first, order) in [(2, [2, 5, 0]), (3, [5, 0, 2]), (16, [0, 2, 5])] {
            assert_eq!(seats.round_from(Seat(first)).collect::<Vec<_>>(), order.map(Seat));
        }
    }

    #[test]
    fn the_next_seat_wraps_and_passes_over_those_that_are_out() {
        assert_eq!([Seat(1).next(3), Seat(2).next(3)], [Seat(2), Seat(0)]);
        let left = Seats::all(4) - Seat(3).into();
        assert_eq!(left.next_after(Seat(2)), Some(Seat(0)));
        assert_eq!(Seats::from(Seat(15)).next_after(Seat(15)), Some(Seat(15)));
        assert_eq!(Seats::NONE.next_after(Seat(0)), None);
    }

    #[test]
    fn a_seat_past_the_limit_is_in_no_set() {
        assert!(!Seats::from(Seat(0)).contains(Seat(16)));
        assert!(serde_json::from_str::<Seats>("[16]").is_err());
    }
}
