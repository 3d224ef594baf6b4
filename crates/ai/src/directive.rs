//! Directives: standing orders that share one body by claiming its channels.
//!
//! An [`Agenda`] holds directives by priority. On each update every one of them runs, the most
//! urgent first, and takes those [`Channel`]s that it wants and that are still free. So a body can
//! walk under one directive while it fires under another. They are plain data, so rules can keep
//! them in the world, and a bot can keep them to itself.
//!
//! [`Basic`] has the directives that suit any game with an [`Agent`]. A game adds its own by
//! implementing [`Directive`]. The design follows that of Lamiae, by Hirato.

mod agenda;
mod basic;

pub use agenda::{Agenda, Channel, Claims, Directive, Entry, Progress};
pub use basic::{Agent, Basic, Location, Sighting, Spot};

#[cfg(test)]
mod tests;
