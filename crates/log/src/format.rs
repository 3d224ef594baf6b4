//! The lines of a log. `docs/log-format.md` describes them for users.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use turnback_core::{Action, Bookmark, Game, GameState, Outcome, Seat, Timer};

pub(crate) const FORMAT: &str = "turnback-log";
pub(crate) const VERSION: u32 = 1;

/// The part of the first line that every version of the format keeps.
#[derive(Serialize, Deserialize)]
pub(crate) struct Stamp {
    pub(crate) format: String,
    pub(crate) version: u32,
}

/// The first line.
#[derive(Serialize, Deserialize)]
pub(crate) struct Header<S> {
    #[serde(flatten)]
    pub(crate) stamp: Stamp,
    pub(crate) game: String,
    pub(crate) revision: u32,
    pub(crate) seed: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) key: Option<[u8; 32]>,
    pub(crate) players: Vec<String>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) options: BTreeMap<String, String>,
    pub(crate) setup: S,
}

/// Any later line. `M` is the game's move.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "the manual describes each")]
pub enum Record<M> {
    Play {
        seat: Seat,
        #[serde(rename = "move")]
        play: M,
    },
    Ticks(usize),
    Timeout(Timer),
    Checkpoint(Checkpoint),
    Rewind(usize),
    Switch(usize),
    Bookmark(Bookmark),
    /// A note for whoever reads the file. A replay finds a crash by running into it.
    Crash(String),
}

impl<'a, M> Record<&'a M> {
    pub(crate) fn of<G: Game<Move = M>>(action: &'a Action<G>) -> Self {
        match action {
            Action::Play(seat, play) => Self::Play { seat: *seat, play },
            Action::Tick => Self::Ticks(1),
            Action::Timeout(timer) => Self::Timeout(*timer),
        }
    }
}

/// What a replay must have come to by a step.
#[derive(PartialEq, Serialize, Deserialize)]
pub struct Checkpoint {
    pub(crate) step: usize,
    /// In hexadecimal, since many JSON readers would round a 64-bit number.
    digest: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) outcome: Option<Outcome>,
}

impl Checkpoint {
    pub(crate) fn of<G: Game>(state: &GameState<G>) -> Self {
        let digest = format!("{:016x}", state.digest());
        Self { step: state.step(), digest, outcome: state.outcome() }
    }
}
