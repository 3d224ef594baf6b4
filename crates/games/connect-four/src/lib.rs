//! Connect-four, the smallest of Turnback's games. Howard Wexler and Ned Strongin made it famous.

#![deny(clippy::disallowed_methods, clippy::disallowed_types, clippy::float_arithmetic)]

mod encoding;
mod rules;
mod spotter;
mod tactician;

pub use rules::ConnectFour;
use tactician::Tactician;
use turnback_ai::{Ending, HAS_LEARNERS, Kit, Narrator};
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
        .with_ladder(&["random", "tactician", "mcts"])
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

    fn ending(&self, board: &ConnectFour, drops: &[(Seat, usize)]) -> Option<Ending> {
        let &(seat, column) = drops.last()?;
        let way = board.way_of_four(column, board.columns[column].len().checked_sub(1)?);
        let why = way.map_or("The board is full.".to_owned(), |way| {
            format!(
                "{} has four {way}, with a disc in column {}.",
                SEAT_NAMES[seat.index()],
                column + 1
            )
        });
        let discs = |columns: std::ops::Range<usize>| {
            let all = || board.columns[columns.clone()].iter().flatten();
            [Seat(0), Seat(1)].map(|seat| all().filter(|&&disc| disc == seat).count()).into_iter()
        };
        Some(
            Ending::because(why)
                .with_figure("Discs", discs(0..7))
                .with_figure("In the middle column", discs(3..4)),
        )
    }
}

#[cfg(test)]
mod tests;
