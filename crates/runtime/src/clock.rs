//! The fixed-step clock. It knows nothing of any display, and sleeps while there is no beat to
//! keep.

use std::time::Duration;

use tokio::time::{Instant, sleep_until, timeout_at};
use turnback_core::{Control, Game, MatchProjection};

/// A shorter hiccup is made up for. After a longer one, such as a laptop's sleep, the match goes on
/// from where it was, and does not race ahead of its players.
const MAX_CATCH_UP: Duration = Duration::from_millis(100);

pub(crate) async fn keep_time<G: Game>(host: MatchProjection<G>) {
    let mut changes = host.subscribe();
    let mut due = Instant::now();
    loop {
        let Some(interval) = host.get().beat_interval() else {
            changes.recv().await;
            due = Instant::now();
            continue;
        };
        // Counting from the last deadline, not from now, keeps rounding from adding up.
        due += interval;
        // A slow replay must not sleep on once its speed has been changed.
        if interval > MAX_CATCH_UP {
            let is_changed = async {
                while changes.recv().await.is_some() && host.get().beat_interval() == Some(interval)
                {
                }
            };
            if timeout_at(due, is_changed).await.is_ok() {
                due = Instant::now();
                continue;
            }
        }
        sleep_until(due).await;
        if due.elapsed() > MAX_CATCH_UP {
            due = Instant::now();
        }
        // It is refused if the match was paused during the sleep.
        host.control(Control::Beat).ok();
    }
}

/// The time since this was first called, for bots with a budget of time.
pub fn uptime() -> Duration {
    static FIRST_CALL: std::sync::LazyLock<std::time::Instant> =
        std::sync::LazyLock::new(std::time::Instant::now);
    FIRST_CALL.elapsed()
}
