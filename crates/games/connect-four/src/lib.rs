//! Connect-four, the smallest of Turnback's games. Howard Wexler and Ned Strongin made it famous.

#![deny(clippy::disallowed_methods, clippy::disallowed_types, clippy::float_arithmetic)]

mod encoding;
mod rules;
mod spotter;
mod tactician;

pub use rules::ConnectFour;
use tactician::Tactician;
use turnback_ai::{HAS_LEARNERS, Kit, Narrator};
use turnback_core::Seat;

const SEAT_NAMES: &[&str] = &["Red", "Yellow"];

/// The game, as a program lists it.
pub fn rules() -> turnback_rules::AnyRules {
    turnback_rules::erase(kit())
}

/// The game's names and bots.
pub fn kit() -> Kit<ConnectFour> {
    Kit::new("Connect-four", "Drop discs in turn. The first to line up four wins.")
        .with_public_path("turnback_connect_four::ConnectFour")
        .with_seat_names(SEAT_NAMES)
        .with_narrator(Columns)
        .with_turns(|_, drops| drops.len() as u64)
        .with_bot("tactician", "Looks four moves ahead, and likes the middle.", |(), dice| {
            Tactician { dice }
        })
        .with_mcts(20_000, |()| spotter::Spotter)
        .with_encoding(|()| encoding::Discs)
        .with_learning()
        .with_weights(if HAS_LEARNERS { include_str!("learned.weights") } else { "" })
        .with_opponent(|()| "tactician")
}

/// People count columns from 1.
struct Columns;

impl Narrator<ConnectFour> for Columns {
    fn play(&self, _: &ConnectFour, column: &usize) -> Option<String> {
        Some(format!("column {}", column + 1))
    }

    fn event(&self, _: &ConnectFour, &(seat, column): &(Seat, usize)) -> Option<String> {
        Some(format!("{} drops a disc in column {}.", SEAT_NAMES[seat.index()], column + 1))
    }
}

#[cfg(test)]
mod tests;
