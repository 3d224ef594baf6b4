//! Connect-four, the smallest of Turnback's games. Howard Wexler and Ned Strongin made it famous.

mod rules;
mod tactician;

pub use rules::{ConnectFour, is_in_a_four};
use tactician::Tactician;
use turnback_ai::{Kit, Narrator};
use turnback_core::Seat;

const SEAT_NAMES: &[&str] = &["Red", "Yellow"];

/// The game's names and bots.
pub fn kit() -> Kit<ConnectFour> {
    Kit::new("Connect-four", "Drop discs in turn. The first to line up four wins.")
        .with_seat_names(SEAT_NAMES)
        .with_narrator(Columns)
        .with_bot("tactician", "Looks four moves ahead, and likes the middle.", |(), dice| {
            Tactician { dice }
        })
        .with_mcts(20_000, |()| ())
        .with_opponent(|()| "tactician")
}

/// People count columns from 1.
struct Columns;

impl Narrator<ConnectFour> for Columns {
    fn play(&self, _: &ConnectFour, column: &usize) -> Option<String> {
        Some(format!("column {}", column + 1))
    }

    fn event(&self, after: &ConnectFour, &(seat, column): &(Seat, usize)) -> Option<String> {
        let row = after.columns[column].len();
        Some(format!("{}'s disc lands in row {row}.", SEAT_NAMES[seat.index()]))
    }
}

#[cfg(test)]
mod tests;
