//! Bulk simulation: many matches between bots, on all cores, with the same result on any number.

mod report;
mod sim;

pub use report::{Failure, Report};
pub use sim::Sim;
