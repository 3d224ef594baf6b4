//! How a match is saved and loaded. Its moves are kept as the records of its log.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use tokio::sync::watch;
use tokio::task::JoinSet;
use tokio::time::Instant;
use turnback_core::{Control, Problem, Terms};
use turnback_log::{LogText, Recorder};
use turnback_protocol::{Creation, Said};
use turnback_rules::{AnyMatch, Rules, Variant};

use super::Room;
use super::creation::create;
use crate::database::{Commit, Part, Receipt, Stored, trouble};
use crate::registry::Registry;

/// How often a real-time match is saved. It waits for the last commit before it begins the next, so
/// what people have seen is never more than twice this ahead of the disk.
const REAL_TIME_SAVES: Duration = Duration::from_millis(250);

/// All of a match but its setup and its moves.
#[derive(Serialize, Deserialize)]
pub(super) struct RoomRecord {
    pub(super) revision: u32,
    pub(super) options: Vec<(String, String)>,
    pub(super) is_public: bool,
    pub(super) turn_seconds: Option<u32>,
    pub(super) stand_in_seconds: Option<u32>,
    pub(super) places: Vec<SeatHolder>,
    pub(super) chat: Vec<Said>,
    /// How many have been begun, and the latest's dice, and why it broke off.
    pub(super) round: u32,
    pub(super) key: [u8; 32],
    pub(super) crash: Option<String>,
}

#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum SeatHolder {
    Free,
    Bot(String),
    /// The token is hashed.
    Person {
        name: String,
        token: String,
        is_ready: bool,
    },
}

/// Where a room's match comes from.
pub(crate) enum Origin {
    New(Box<Creation>),
    Stored(Stored),
}

#[derive(Default)]
pub(super) struct Unsaved {
    setup: Option<String>,
    pub(super) has_record: bool,
    is_new_round: bool,
    recorder: Recorder,
    /// How many parts of the round have been handed to the database.
    parts: usize,
    under_way: Option<(Instant, Receipt)>,
}

impl Unsaved {
    pub(super) fn begin_round(&mut self) {
        self.is_new_round = true;
        self.recorder = Recorder::default();
        self.parts = 0;
    }
}

pub(super) fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("a match's record must be valid JSON")
}

pub(super) fn start(
    variant: &dyn Variant,
    revision: u32,
    options: &[(String, String)],
    key: [u8; 32],
) -> Result<AnyMatch, Problem> {
    let game =
        variant.start(Terms { revision, seed: 0, key: Some(key), choices: options.to_vec() })?;
    if game.dice_key() != key {
        return Err(Problem::new("this setup brings its own dice", "Take the seed out of it."));
    }
    Ok(game)
}

fn damaged(cause: impl std::fmt::Display) -> Problem {
    tracing::error!(%cause, "a stored match does not load");
    Problem::new("the server cannot load this match", "Tell whoever runs it.")
}

impl Room {
    /// It runs the game's own code, and may take long.
    pub(crate) fn open(
        registry: Arc<Registry>,
        rules: &dyn Rules,
        code: String,
        origin: Origin,
    ) -> Result<Self, Problem> {
        let (variant, record, parts) = match origin {
            Origin::New(creation) => {
                let (variant, record) = create(rules, &creation)?;
                (variant, record, None)
            }
            Origin::Stored(stored) => {
                let variant = rules.read_setup(&stored.setup).map_err(damaged)?;
                let record = serde_json::from_str(&stored.record).map_err(damaged)?;
                (variant, record, Some(stored.parts))
            }
        };
        let mut room = Self {
            registry,
            rules: variant.rules(),
            code,
            unsaved: Unsaved {
                setup: parts.is_none().then(|| variant.to_json()),
                ..Unsaved::default()
            },
            acks: vec![0; record.places.len()],
            variant,
            record,
            round: None,
            guests: BTreeMap::new(),
            empty_since: Instant::now(),
            thinking: JoinSet::new(),
            admissions: Vec::new(),
            replies: Vec::new(),
            has_lobby_changed: true,
            snapshots: watch::Sender::default(),
        };
        if room.record.round > 0 {
            room.replay(&parts.unwrap_or_default())?;
        }
        Ok(room)
    }

    /// Plays the latest round through, under the revision that it was begun with.
    fn replay(&mut self, parts: &[Part]) -> Result<(), Problem> {
        let RoomRecord { revision, options, key, crash, .. } = &self.record;
        let about = self.rules.about();
        if !about.has_revision(*revision) {
            return Err(damaged(format_args!("it is of revision {revision} of {}", about.name)));
        }
        let records = parts.iter().flat_map(|part| part.records.bytes()).collect();
        let records = LogText::new(about.name.to_owned(), records);
        let opening = start(&*self.variant, *revision, options, *key)?;
        let mut game = opening.replay_records(&records).map_err(damaged)?;
        if let Some(reason) = crash {
            // It is refused if the rules have crashed again by themselves.
            game.control(Control::Abort(reason.clone())).ok();
        }
        if let Some(last) = parts.last() {
            let acks: Vec<u64> = serde_json::from_str(&last.acks).map_err(damaged)?;
            for (ours, stored) in self.acks.iter_mut().zip(acks) {
                *ours = stored;
            }
        }
        self.unsaved.recorder = game.recorder_at_end();
        self.unsaved.parts = parts.last().map_or(0, |last| last.number + 1);
        self.take_up(game);
        Ok(())
    }

    /// Commits what has changed. Only a real-time match in full flow goes on without waiting for that.
    pub(super) async fn save(&mut self, is_final: bool) -> Result<(), Problem> {
        let is_flowing = !(is_final || self.unsaved.has_record)
            && self.round.as_ref().is_some_and(|it| it.host.game().beat_interval().is_some());
        if is_flowing
            && self
                .unsaved
                .under_way
                .as_ref()
                .is_some_and(|(since, _)| since.elapsed() < REAL_TIME_SAVES)
        {
            return Ok(());
        }
        if let Some((_, receipt)) = self.unsaved.under_way.take() {
            receipt.await.map_err(|_| trouble())??;
        }
        let change = Commit {
            code: self.code.clone(),
            setup: self.unsaved.setup.take().map(|setup| (self.rules.about().name, setup)),
            record: std::mem::take(&mut self.unsaved.has_record).then(|| json(&self.record)),
            is_new_round: std::mem::take(&mut self.unsaved.is_new_round),
            part: self.next_part(is_flowing),
        };
        if change.record.is_some() || change.part.is_some() {
            let receipt = self.registry.database.commit(change);
            if is_flowing {
                self.unsaved.under_way = Some((Instant::now(), receipt));
            } else {
                receipt.await.map_err(|_| trouble())??;
            }
        }
        Ok(())
    }

    fn next_part(&mut self, is_flowing: bool) -> Option<Part> {
        let game = self.round.as_ref()?.host.game();
        game.record(&mut self.unsaved.recorder);
        if !is_flowing {
            game.vouch(&mut self.unsaved.recorder);
        }
        let records = std::mem::take(&mut self.unsaved.recorder.text);
        if records.is_empty() {
            return None;
        }
        let number = self.unsaved.parts;
        self.unsaved.parts += 1;
        Some(Part {
            number,
            records: String::from_utf8_lossy(&records).into_owned(),
            acks: json(&self.acks),
        })
    }
}
