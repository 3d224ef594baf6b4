//! Game time: ticks, and timers that count real time.

use std::ops::{Add, AddAssign, Mul};

use serde::{Deserialize, Serialize};

/// A moment or a span, in ticks of a real-time game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Ticks(pub u32);

impl Ticks {
    /// The time from `earlier` to this moment, or none if it is not earlier.
    #[inline]
    pub fn since(self, earlier: Self) -> Self {
        Self(self.0.saturating_sub(earlier.0))
    }
}

impl Add for Ticks {
    type Output = Self;

    #[inline]
    fn add(self, span: Self) -> Self {
        Self(self.0 + span.0)
    }
}

impl AddAssign for Ticks {
    #[inline]
    fn add_assign(&mut self, span: Self) {
        self.0 += span.0;
    }
}

impl Mul<u32> for Ticks {
    type Output = Self;

    #[inline]
    fn mul(self, times: u32) -> Self {
        Self(self.0 * times)
    }
}

/// One run of a timer that a game has set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Timer {
    /// The game's own number for what is being timed.
    pub tag: u32,
    /// The step at which it was set, which tells this run from others with the same tag.
    pub set_at: u32,
    /// How long it runs.
    pub millis: u32,
}
