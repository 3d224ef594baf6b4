//! Connect-four, the smallest of Turnback's games. Howard Wexler and Ned Strongin made it famous.

mod rules;
mod tactician;

pub use rules::ConnectFour;
use tactician::Tactician;
use turnback_ai::Kit;

/// The game's names and bots.
pub fn kit() -> Kit<ConnectFour> {
    Kit::new("Connect-four", "Drop discs in turn. The first to line up four wins.")
        .with_seat_names(&["Red", "Yellow"])
        .with_bot("tactician", "Looks four moves ahead, and likes the middle.", |(), dice| {
            Tactician { dice }
        })
        .with_opponent(|()| "tactician")
}

#[cfg(test)]
mod tests;
