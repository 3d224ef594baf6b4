//! Online play, for any game: a match [`Server`], and a client that keeps a [`Remote`] up to date.
//!
//! The server drives the same `Timeline` as any other frontend, and sends each connection its own
//! view and events. On the other side, [`follow`] turns those back into a seat's projection.
//! `docs/protocol.md` has the messages.

mod client;
pub mod protocol;
mod server;

pub use client::{Invitation, Link, Remote, RemoteAction, Ticket, connect, follow, list};
pub use server::{Config, Hosted, Server};

/// The port that a server listens on unless it is told another.
pub const PORT: u16 = 7878;
