//! Vents: all of a map's erupt together, to a steady beat.

use turnback_core::Ticks;

/// The time from one eruption to the next. The first comes this long into a round.
pub const ERUPTION_PERIOD: Ticks = Ticks(300);
/// How many ticks an eruption is deadly for.
pub const ERUPTION_LIFE: Ticks = Ticks(40);

/// The tick on which the eruption began that burns now, or else on which the next begins.
pub fn eruption(now: Ticks) -> Ticks {
    ERUPTION_PERIOD * (now.since(ERUPTION_LIFE).0 / ERUPTION_PERIOD.0 + 1)
}
