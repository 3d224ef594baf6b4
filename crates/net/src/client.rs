//! The client. What it knows is a [`Remote`] in some store; one task keeps that up to date, and
//! sends what is asked for there.

mod follower;
mod link;
mod prediction;
mod remote;
mod ticket;

pub use follower::follow;
pub use link::{connect, list};
pub use remote::{Link, Remote, RemoteAction};
pub use ticket::{Invitation, Ticket};
