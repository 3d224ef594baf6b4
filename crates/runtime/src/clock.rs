//! Where the time comes from.

use std::sync::LazyLock;
use std::time::Duration;

use tokio::time::Instant;
use turnback_host::Time;

/// Gives a host its time. It goes by tokio's clock, which tests can stop and wind on.
#[derive(Clone, Copy, Debug)]
pub struct Stopwatch(Instant);

impl Stopwatch {
    /// One that starts now.
    pub fn start() -> Self {
        Self(Instant::now())
    }

    /// The time since then.
    pub fn now(self) -> Time {
        self.0.elapsed()
    }

    pub(crate) async fn sleep_until(self, time: Time) {
        tokio::time::sleep_until(self.0 + time).await;
    }
}

/// The time since this was first called, for bots with a budget of time.
pub fn uptime() -> Duration {
    static FIRST_CALL: LazyLock<std::time::Instant> = LazyLock::new(std::time::Instant::now);
    FIRST_CALL.elapsed()
}
