//! Shows a real-time game as it will be when a move made now reaches the server. Each frame starts
//! again from the server's latest word, so a wrong guess lasts only until the next.

use turnback_core::Ticks;
use turnback_platform::Instant;
use turnback_rules::{AnySeen, Seen};

use crate::Remote;

/// It never runs further ahead than this. With no news, the picture then stands still.
const MAX_LEAD: f64 = 24.0;
/// Its clock runs at most this much fast or slow to get to where it should be.
const MAX_SLEW: f64 = 0.1;
const SLEW_PER_TICK: f64 = 0.03;

#[derive(Default)]
pub(crate) struct Predictor {
    /// The game time that was last shown, and when.
    clock: Option<(f64, Instant)>,
}

impl Predictor {
    /// The tick that a move made now belongs to.
    pub(crate) fn tick(&self) -> Option<Ticks> {
        self.clock.map(|(ticks, _)| Ticks(ticks as u32))
    }

    /// Jitter moves the target about, and the clock follows it gently.
    fn advance(&mut self, confirmed: f64, target: f64, rate: f64, now: Instant) -> u32 {
        let ticks = self.clock.map_or(target, |(ticks, then)| {
            let slew = ((target - ticks) * SLEW_PER_TICK).clamp(-MAX_SLEW, MAX_SLEW);
            ticks + now.duration_since(then).as_secs_f64() * rate * (1.0 + slew)
        });
        self.clock.insert((ticks.clamp(confirmed, confirmed + MAX_LEAD), now)).0 as u32
    }

    /// Only a game that is its own view is predicted, since a client is not sent the setup.
    pub(crate) fn run_ahead(
        &mut self,
        seen: &dyn Seen,
        remote: &Remote,
        now: Instant,
    ) -> Option<AnySeen> {
        let predicted = self.predict(seen, remote, now);
        if predicted.is_none() {
            self.clock = None;
        }
        predicted
    }

    fn predict(&mut self, seen: &dyn Seen, remote: &Remote, now: Instant) -> Option<AnySeen> {
        seen.prompt()?;
        let rate = f64::from(seen.position().ticks_per_second?);
        let confirmed = f64::from(seen.position().ticks.0);
        let (_, came_at) = remote.latest.as_ref()?;
        let lead = (now.duration_since(*came_at) + remote.round_trip()).as_secs_f64() * rate + 1.0;
        let until = Ticks(self.advance(confirmed, confirmed + lead, rate, now));
        let moves: Vec<_> = remote.pending.iter().map(|own| (own.at, &own.play)).collect();
        seen.predict(remote.seat?, &moves, until)
    }
}
