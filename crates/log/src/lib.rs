//! Action logs. A save, a replay and a bug report are the same JSON Lines text, and a server keeps
//! its matches as the same records.
//!
//! A [`Recorder`] follows a [`Timeline`](turnback_core::Timeline) and gives the lines for what is
//! new. A [`LogText`] replays such lines, checking them as it goes. Neither knows of files.

#![deny(clippy::disallowed_methods, clippy::disallowed_types, clippy::float_arithmetic)]

mod format;
mod reader;
mod recorder;
mod replay;

pub use format::{Checkpoint, Record};
pub use reader::{Heading, LogText};
pub use recorder::{Recorder, header, transcribe};
pub use replay::{ReadError, Replayed};
