//! Outside bots for the RTS, over TCP, in the protocol of Atomic Object's Space Battle 2.
//!
//! A bot listens, and the game calls it. A [`Remote`] is one such bot: it is told a seat's views,
//! and gives back that seat's commands. [`kit`] makes it a player like any other.

mod link;
mod message;
mod remote;
mod reply;

pub use remote::{Address, Remote};
use turnback_ai::Kit;
use turnback_rts::Rts;

/// The game, as a program lists it.
pub fn rules() -> turnback_rules::AnyRules {
    turnback_rules::erase(kit())
}

/// The game's kit, with `tcp:HOST:PORT` as the name of a player. A page has no TCP.
pub fn kit() -> Kit<Rts> {
    if cfg!(target_family = "wasm") {
        return turnback_rts::kit();
    }
    turnback_rts::kit().with_outside_bots("tcp:localhost:9090", remote::gateway)
}
