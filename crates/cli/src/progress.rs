//! A bar on a terminal's standard error while a long log is read.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish};

/// A short wait needs no bar.
const PATIENCE: Duration = Duration::from_millis(150);

/// Shows how far a log has been read, and is wiped away when it is dropped.
pub struct Progress(ProgressBar);

impl Progress {
    /// A bar that is not shown yet.
    #[expect(clippy::new_without_default, reason = "it starts a clock")]
    pub fn new() -> Self {
        Self(ProgressBar::new(100).with_finish(ProgressFinish::AndClear))
    }

    /// Moves it on.
    pub fn tell(&self, percent: u8) {
        if self.0.elapsed() > PATIENCE {
            self.0.set_position(percent.into());
        }
    }
}
