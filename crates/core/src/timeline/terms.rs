//! What a match is begun with, besides its setup.

use crate::Dice;

/// With a setup, these decide the start of a match.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Terms {
    /// The revision of the rules that it is played by.
    pub revision: u32,
    /// The seed of its bots, and of its dice unless they have a key.
    pub seed: u64,
    /// The key of dice that nobody must be able to guess.
    pub key: Option<[u8; 32]>,
    /// The options that the setup was made from, so that it can be made again with a change.
    pub choices: Vec<(String, String)>,
}

impl Terms {
    /// Those of a match with no key and no options.
    pub fn new(revision: u32, seed: u64) -> Self {
        Self { revision, seed, key: None, choices: Vec::new() }
    }

    /// The dice before their first roll.
    pub fn dice(&self) -> Dice {
        self.key.map_or_else(|| Dice::new(self.seed), Dice::keyed)
    }
}
