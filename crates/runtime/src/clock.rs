//! Where the time comes from.

use std::sync::LazyLock;
use std::time::Duration;

use turnback_host::Time;
use turnback_platform::{Instant, TaskInstant, sleep_until};

/// Gives a host its time. It goes by the tasks' clock, which tests can stop and wind on.
#[derive(Clone, Copy, Debug)]
pub struct Stopwatch(TaskInstant);

impl Stopwatch {
    /// One that starts now.
    pub fn start() -> Self {
        Self(TaskInstant::now())
    }

    /// The time since then.
    pub fn now(self) -> Time {
        self.0.elapsed()
    }

    pub(crate) async fn sleep_until(self, time: Time) {
        sleep_until(self.0 + time).await;
    }
}

/// The time since this was first called, for bots with a budget of time.
pub fn uptime() -> Duration {
    static FIRST_CALL: LazyLock<Instant> = LazyLock::new(Instant::now);
    FIRST_CALL.elapsed()
}
