//! What a program lends its bots. This crate reads no clock or file, and starts no process.

use std::sync::Arc;
use std::time::Duration;

use turnback_core::Problem;

use crate::encoding::{Layout, Policy};

/// A page has no Python and trains nothing, and with this its download has no code for either.
pub const HAS_LEARNERS: bool = !cfg!(target_family = "wasm");

/// Makes the policy that a file holds. It must only check the file, and start a program when the
/// policy first acts.
pub type Launcher = fn(&str, &Layout) -> Result<Arc<dyn Policy>, Problem>;

/// The ways in which bots can reach outside a match.
#[derive(Clone, Copy, Debug)]
pub struct Means {
    /// The time since any fixed moment, for a budget of time.
    pub uptime: Option<fn() -> Duration>,
    /// Whether nobody wants the work at hand any more. It is asked often.
    pub is_interrupted: fn() -> bool,
    /// The text of a file, for `learned:FILE`.
    pub read: fn(&str) -> Result<String, Problem>,
    /// For `py:FILE`.
    pub launcher: Option<Launcher>,
}

impl Means {
    /// Those of a kit that no program has listed.
    pub const NONE: Self = Self {
        uptime: None,
        is_interrupted: || false,
        read: |path| {
            Err(Problem::new("no file can be read here", "Name another bot.").in_file(path))
        },
        launcher: None,
    };

    /// Without a clock no time passes.
    pub(crate) fn now(&self) -> Duration {
        self.uptime.map_or(Duration::ZERO, |uptime| uptime())
    }
}
