//! Bang! for Turnback: a card engine whose cards, characters and roles are data.
//!
//! This is an unofficial implementation. BANG! was designed by Emiliano Sciarra, and is published
//! by dV Giochi.
//!
//! ```
//! use turnback_ai::Lockstep;
//! use turnback_bang::{BangSetup, kit};
//! use turnback_core::{Problem, Setup};
//!
//! let house_rule = r#"Set(rules: [Rule(name: "Plenty", effects: [Change(value: DrawCount, by: 1)])])"#;
//! let files = |_: &str| Ok(house_rule.to_owned());
//! let setup = BangSetup::from_choices(&[("sets", "classic,plenty.ron")], &files)?;
//!
//! let mut game = Lockstep::start(&kit(), &setup, 7, &["shrewd"; 5]);
//! assert!(game.play_until(10_000).is_ok_and(|end| end.outcome().is_some()));
//! # Ok::<(), Problem>(())
//! ```

#![deny(clippy::disallowed_methods, clippy::disallowed_types, clippy::float_arithmetic)]

mod audit;
mod board;
mod catalog;
mod census;
mod encoding;
mod engine;
mod env;
mod event;
mod foresight;
mod game;
mod ids;
mod language;
mod legend;
mod pips;
mod question;
mod queue;
mod referee;
mod scenario;
mod sets;
mod setup;
mod shrewd;
mod turn;
mod view;
mod wording;
pub mod workshop;
mod yardstick;
mod zone;

#[cfg(test)]
mod tests;

pub use event::{Event, Happened};
pub use foresight::{Cost, Futility};
pub use game::Bang;
pub use ids::{AbilityId, CardId, EffectId, EventId, KindId, StepId};
pub use language::{Colour, ICONS};
pub use legend::{AbilityLabel, CardFace, Kind, Legend, Sort, Wording};
pub use pips::{Pips, Suit};
pub use question::{Aim, Move, Question, Topic};
pub use referee::Obstacle;
pub use setup::BangSetup;
use turnback_ai::Kit;
pub use view::{BangView, Pile, PlayerView};
pub use wording::{Account, AccountLine, Mention};
pub use zone::Zone;

/// The game, as a program lists it.
pub fn rules() -> turnback_rules::AnyRules {
    turnback_rules::erase(kit())
}

/// The game's names and bots.
pub fn kit() -> Kit<Bang> {
    Kit::new("Bang!", "A shoot-out in cards, in which you must work out who is on your side.")
        .with_public_path("turnback_bang::Bang")
        .with_secrets()
        .with_verdict(|view: &BangView| view.verdict.clone())
        .with_scenarios(scenario::test)
        .with_narrator(wording::Storyteller)
        .with_census(census::BangCensus::new)
        .with_turns(|_, events| {
            events.iter().filter(|it| matches!(it.event.what, Happened::TurnBegan { .. })).count()
                as u64
        })
        .with_bot("shrewd", "Works out who is who, and plays for its role.", |setup, _| {
            shrewd::Shrewd::new(setup)
        })
        .with_mcts(400, shrewd::Strategist::new)
        .with_encoding(encoding::Onlooker::new)
        .with_yardstick(yardstick::Standings::new)
        .with_ladder(&["random", "shrewd", "mcts"])
        .with_opponent(|_| "shrewd")
}
