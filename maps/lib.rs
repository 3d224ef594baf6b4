//! The samples in this folder, so that an installed program has them too.

/// Each one's path and text.
pub const FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/files.rs"));
