//! Moves and events in words.

use turnback_ai::Narrator;
use turnback_core::Seat;
use turnback_grid::Direction;

use crate::{Bomber, Event, Move, PowerUp};

pub(crate) const SEAT_NAMES: &[&str] = &["Blue", "Gold", "Pink", "Mint"];

pub(crate) struct Commentator;

impl Narrator<Bomber> for Commentator {
    fn play(&self, _: &Bomber, play: &Move) -> Option<String> {
        let word = |direction: Direction| format!("{direction:?}").to_lowercase();
        Some(match *play {
            Move::Step(direction) => format!("step {}", word(direction)),
            Move::Bomb => "drop a bomb".to_owned(),
            Move::Hold(keys) => {
                match &Vec::from(keys).into_iter().map(word).collect::<Vec<_>>()[..] {
                    [] => "let go of the keys".to_owned(),
                    held => format!("hold {}", held.join(" and ")),
                }
            }
        })
    }

    fn event(&self, _: &Bomber, event: &Event) -> Option<String> {
        let name = |seat: Seat| SEAT_NAMES[seat.index()];
        Some(match *event {
            Event::PickedUp { seat, power_up } => {
                let prize = match power_up {
                    PowerUp::Range => "a longer blast",
                    PowerUp::Bombs => "another bomb",
                    PowerUp::Speed => "speed",
                    PowerUp::Kick => "a boot",
                };
                format!("{} picks up {prize}.", name(seat))
            }
            Event::KnockedOut { seat, by: Some(by) } if by == seat => {
                format!("{} is caught in its own flame.", name(seat))
            }
            Event::KnockedOut { seat, by: Some(by) } => {
                format!("{} is caught in {}'s flame.", name(seat), name(by))
            }
            Event::KnockedOut { seat, by: None } => format!("Steel falls on {}.", name(seat)),
            Event::RoundEnded { winner: Some(seat) } => format!("{} takes the round.", name(seat)),
            Event::RoundEnded { winner: None } => "The round is drawn.".to_owned(),
        })
    }
}
