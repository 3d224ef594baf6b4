//! What one client can ask of the server. `docs/online.md` lists these.

use std::time::Duration;

use tokio::time::Instant;

pub(crate) const MAX_CONNECTIONS: usize = 10_000;
pub(crate) const MAX_ROOMS: usize = 5000;
pub(crate) const MAX_SPECTATORS: usize = 100;
/// The first message may hold a setup's files.
pub(crate) const MAX_FIRST_BYTES: usize = 2 << 20;
pub(crate) const MAX_LATER_BYTES: usize = 64 << 10;
pub(crate) const MAX_VIEW_BYTES: usize = 1 << 20;
pub(crate) const CHAT_KEPT: usize = 40;
pub(crate) const MAX_LISTED: usize = 100;
/// How many of the latest events a new connection is told.
pub(crate) const EVENTS_RECALLED: usize = 200;
pub(crate) const SETUP_TIME: Duration = Duration::from_secs(5);
/// How long a client may take over its first message, and to accept one of ours.
pub(crate) const PATIENCE: Duration = Duration::from_secs(10);
pub(crate) const SILENCE: Duration = Duration::from_mins(1);
/// A connection's messages a second, with each KiB counted as one more.
pub(crate) const MESSAGES_PER_SECOND: u32 = 1000;
pub(crate) const CHATS_PER_SECOND: u32 = 1;
pub(crate) const CHAT_BURST: u32 = 5;

/// Allows so many a second, and a burst of more.
pub(crate) struct Allowance {
    each: Duration,
    burst: Duration,
    /// When all that has been taken will have been paid for.
    paid_until: Instant,
}

impl Allowance {
    pub(crate) fn new(per_second: u32, burst: u32) -> Self {
        let each = Duration::from_secs(1) / per_second;
        Self { each, burst: each * burst, paid_until: Instant::now() }
    }

    /// How long it is until more may be taken.
    pub(crate) fn wait(&self) -> Duration {
        self.paid_until.saturating_duration_since(Instant::now() + self.burst)
    }

    pub(crate) fn take(&mut self, count: usize) {
        self.paid_until = self.paid_until.max(Instant::now()) + self.each * count as u32;
    }
}
