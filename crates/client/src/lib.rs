//! The client. What it knows is a [`Remote`] in some store; one task keeps that up to date, and
//! sends what is asked for there. A [`Follower`] turns it back into what a seat sees.

mod follower;
mod link;
mod prediction;
mod remote;
mod ticket;

pub use follower::Follower;
pub use link::{connect, list};
pub use remote::{Link, Remote, RemoteAction};
pub use ticket::{Invitation, Ticket};
