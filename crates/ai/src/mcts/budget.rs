//! How much a search may do for one decision.

use std::time::Duration;

use turnback_core::Problem;

use crate::Means;

const MAX_ITERATIONS: u32 = 10_000_000;
const MAX_MILLIS: u32 = 60_000;

/// It is spent when either of its limits is reached.
#[derive(Clone, Copy)]
pub(crate) struct Budget {
    pub(crate) iterations: u32,
    pub(crate) time: Option<Duration>,
}

pub(super) struct Spending {
    budget: Budget,
    means: Means,
    iterations: u64,
    began: Duration,
}

impl Budget {
    pub(crate) const fn iterations(iterations: u32) -> Self {
        Self { iterations, time: None }
    }

    /// Reads `5000` or `200ms`.
    pub(crate) fn read(typed: &str, means: &Means) -> Result<Self, Problem> {
        let typed = typed.trim().to_ascii_lowercase();
        let (digits, is_time) = typed.strip_suffix("ms").map_or((&*typed, false), |it| (it, true));
        match (digits.trim().parse(), is_time, means.uptime) {
            (Ok(count @ 1..=MAX_ITERATIONS), false, _) => Ok(Self::iterations(count)),
            (Ok(millis @ 1..=MAX_MILLIS), true, Some(_)) => {
                Ok(Self { iterations: u32::MAX, time: Some(Duration::from_millis(millis.into())) })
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

    pub(super) fn begin(self, means: Means) -> Spending {
        let began = self.time.map_or(Duration::ZERO, |_| means.now());
        Spending { budget: self, means, iterations: 0, began }
    }
}

impl Spending {
    /// Counts more iterations, and says whether so many parts of the whole have been spent.
    pub(super) fn has_reached(&mut self, more: usize, parts: u32, whole: u32) -> bool {
        let Budget { iterations, time } = self.budget;
        let is_late = |time| self.means.now().saturating_sub(self.began) >= time * parts / whole;
        self.iterations += more as u64;
        self.iterations >= u64::from(iterations) * u64::from(parts) / u64::from(whole)
            || time.is_some_and(is_late)
            || (self.means.is_interrupted)()
    }
}
