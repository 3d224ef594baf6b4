//! Bulk play: many matches between bots, on all cores, with the same result on any number.
//!
//! A [`Study`] says what to play. A [`Lab`] plays it into a [`Ledger`] of whole-number sums, which
//! add up in any order and across machines, and a [`Report`] works the statistics out from those.
//! A [`Checker`] plays in search of faults instead, and [`train`] so that a bot may learn.

mod check;
mod lab;
mod ledger;
mod lineup;
mod render;
mod report;
mod statistics;
mod study;
mod sums;
mod tally;
mod train;

pub use check::{Checked, Checker, Found};
pub use lab::Lab;
pub use ledger::Ledger;
pub use render::Format;
pub use report::{Difference, Estimate, Length, Rate, Rating, Report, Row, Summary};
pub use study::{Arm, Merit, Shard, Study};
pub use tally::Failure;
pub use train::{Trained, train};
