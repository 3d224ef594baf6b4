//! How the one learner is set for each manner of features.

use turnback_ai::learning::Manner;

#[derive(Clone, Copy)]
pub(super) struct Regimen {
    /// In a round.
    pub(super) games: u32,
    /// In a hundred moves, how many are made at random.
    pub(super) slips: u32,
    /// Whether a game is learned from only up to each of those.
    pub(super) stops_at_slips: bool,
    /// One feature in so many gets a whim for each game, if any does.
    pub(super) whim_in: Option<u32>,
    /// The latest games are kept and learned from again, up to so many features in all.
    pub(super) kept_features: usize,
    /// On average, a game is gone through no more often in one round.
    pub(super) rehearsals: usize,
    /// How much of a game a target looks ahead, which gives λ.
    pub(super) reach: f64,
    pub(super) first_step: f64,
    /// How soon a feature's step shrinks as it comes up again and again.
    pub(super) slowing: f64,
    /// The share of each weight that is lost in a round, so that one which came of luck fades.
    pub(super) decay: f64,
    /// The share of the newest weights in the steady ones.
    pub(super) freshness: f64,
    /// A file has only so many features, which are those that matter most.
    pub(super) max_weights: usize,
}

impl Regimen {
    pub(super) fn of(manner: Manner) -> Self {
        match manner {
            // Games are dear and noisy, so each is used many times.
            Manner::Counts | Manner::Teams => Self {
                games: 24,
                slips: 3,
                stops_at_slips: false,
                whim_in: Some(10),
                kept_features: 12_000_000,
                rehearsals: 4,
                reach: 0.06,
                first_step: 0.25,
                slowing: 0.0,
                decay: 0.02,
                freshness: 0.4,
                max_weights: 2000,
            },
            // Games are cheap, and it takes very many to meet each pattern.
            Manner::Patterns => Self {
                games: 300,
                slips: 15,
                stops_at_slips: true,
                whim_in: None,
                kept_features: 1_200_000,
                rehearsals: 1,
                reach: 0.15,
                first_step: 6.0,
                slowing: 1e-3,
                decay: 0.0,
                freshness: 0.1,
                max_weights: 75_000,
            },
        }
    }
}
