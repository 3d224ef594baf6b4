//! Action logs. A save, a replay and a bug report are the same JSON Lines file.
//!
//! A [`LogWriter`] follows a [`Timeline`](turnback_core::Timeline) and appends what is new. A
//! [`Log`] reads the file back and replays it, checking it as it goes.

mod disk;
mod folder;
mod format;
mod reader;
mod recorder;
mod writer;

pub use disk::{Disk, io_problem, save_together, save_whole};
pub use folder::{DataFolder, Saved};
pub use reader::{Log, ReadError, Replayed};
pub use recorder::transcribe;
pub use writer::LogWriter;
