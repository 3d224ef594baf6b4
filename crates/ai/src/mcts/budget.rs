//! How much a search may do for one decision.

use std::time::Duration;

use turnback_core::Problem;

const MAX_ITERATIONS: u32 = 10_000_000;
const MAX_MILLIS: u32 = 60_000;

/// The time since any fixed moment. This crate reads no clock of its own.
pub(crate) type Uptime = fn() -> Duration;

#[derive(Clone, Copy)]
pub(crate) enum Budget {
    Iterations(u32),
    Time(Duration, Uptime),
}

pub(super) struct Spending {
    budget: Budget,
    iterations: u64,
    began: Duration,
}

impl Budget {
    /// Reads `5000` or `200ms`.
    pub(crate) fn read(typed: &str, clock: Option<Uptime>) -> Result<Self, Problem> {
        let typed = typed.trim().to_ascii_lowercase();
        let (digits, is_time) = typed.strip_suffix("ms").map_or((&*typed, false), |it| (it, true));
        match (digits.trim().parse(), is_time, clock) {
            (Ok(count @ 1..=MAX_ITERATIONS), false, _) => Ok(Self::Iterations(count)),
            (Ok(millis @ 1..=MAX_MILLIS), true, Some(clock)) => {
                Ok(Self::Time(Duration::from_millis(millis.into()), clock))
            }
            (_, true, None) => {
                Err(Problem::new("there is no clock to search by", "Give a number of iterations."))
            }
            _ => Err(Problem::new(
                format_args!("`{typed}` is no budget for a search"),
                format_args!(
                    "Give up to {MAX_ITERATIONS} iterations, as in `mcts:5000`, or up to {MAX_MILLIS} ms, as in `mcts:200ms`."
                ),
            )),
        }
    }

    pub(super) fn begin(self) -> Spending {
        let began = if let Self::Time(_, clock) = self { clock() } else { Duration::ZERO };
        Spending { budget: self, iterations: 0, began }
    }
}

impl Spending {
    /// Counts more iterations, and says whether so many parts of the whole have been spent.
    pub(super) fn has_reached(&mut self, more: usize, parts: u32, whole: u32) -> bool {
        self.iterations += more as u64;
        match self.budget {
            Budget::Iterations(limit) => {
                self.iterations >= u64::from(limit) * u64::from(parts) / u64::from(whole)
            }
            Budget::Time(limit, clock) => {
                clock().saturating_sub(self.began) >= limit * parts / whole
            }
        }
    }
}
