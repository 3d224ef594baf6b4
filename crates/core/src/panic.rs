//! Keeps a panic in a game, a bot or a screen from taking anything else down.

use std::panic::{AssertUnwindSafe, catch_unwind};

/// Runs `work`, or gives the message that it panicked with. Whatever `work` was changing may be
/// left half changed, so the caller must throw that away.
pub fn catch_panic<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|payload| {
        let formatted = payload.downcast_ref::<String>().map(String::as_str);
        let message = formatted.or_else(|| payload.downcast_ref::<&str>().copied());
        message.unwrap_or("a panic with no message").to_owned()
    })
}
