//! What is asked of the lab.

use serde::{Deserialize, Serialize};
use turnback_cards::{CardsSetup, kit};
use turnback_core::{Files, Problem, Setup};
use turnback_lab::{Arm, Shard};

/// The bot whose games a report rests on, unless another is named.
pub(crate) const USUAL_BOT: &str = "greedy";

/// One of the lab's three commands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Question {
    /// Is it a game, which cards are strong or dead, which deck wins, and does it loop?
    Report,
    /// Which deck or plan beats which?
    Matchups,
    /// What is the best deck or plan that can be made?
    Search,
}

/// All that two shards must agree on. It has the whole game, so they need no other file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Study {
    pub(crate) question: Question,
    pub(crate) setup: CardsSetup,
    /// The first plays all the games that are no matchups of bots.
    pub(crate) bots: Vec<String>,
    pub(crate) seed: u64,
    /// In a search, these are the games of each climb.
    pub(crate) games: u64,
    pub(crate) climbs: u64,
    /// Whether the weights were learned for this study, and are not the folder's.
    pub(crate) is_self_taught: bool,
}

impl Study {
    /// Loads the game. A search has a climb for each shard.
    pub fn new(
        question: Question,
        arm: &Arm,
        games: u64,
        shard: Shard,
        files: &dyn Files,
    ) -> Result<Self, Problem> {
        let setup = CardsSetup::from_choices(&arm.choices, files)?;
        let mut bots = Vec::new();
        for name in &arm.bots {
            let bot = kit().cast(&setup, &[name])?.remove(0);
            if bot == turnback_ai::Player::Human {
                return Err(Problem::new("the lab has no seat for a human", "Name a bot."));
            }
            bots.extend(Some(bot.to_string()).filter(|it| !bots.contains(it)));
        }
        if bots.len() > 1 && question != Question::Matchups {
            let remedy = "Name one, or have several meet with `turnback cards matchups`.";
            return Err(Problem::new("here one bot takes all the seats", remedy));
        }
        if bots.is_empty() {
            bots.push(USUAL_BOT.to_owned());
        }
        let climbs = if question == Question::Search { shard.parts().into() } else { 0 };
        Ok(Self { question, setup, bots, seed: arm.seed, games, climbs, is_self_taught: false })
    }

    /// Something that the game's designer should know.
    pub fn warning(&self) -> Option<Problem> {
        self.setup.warning()
    }

    /// Whether any of its bots goes by weights, and the folder has none for the game as it now is.
    pub(crate) fn needs_training(&self) -> bool {
        let is_taught = |bot: &String| bot != "random" && !bot.starts_with("plan:");
        (!self.setup.is_trained() || self.setup.has_stale_weights())
            && self.bots.iter().any(is_taught)
    }
}
