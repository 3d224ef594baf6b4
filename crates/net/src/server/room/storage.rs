//! How a match is saved and loaded.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use tokio::sync::watch;
use tokio::task::JoinSet;
use tokio::time::Instant;
use turnback_ai::Kit;
use turnback_core::{Action, Control, Game, Problem, Reducer, Timeline, TimelineAction};

use super::Room;
use super::creation::create;
use super::play::ran_out_of_time;
use crate::protocol::Said;
use crate::server::database::{Change, Receipt, Stored, trouble};
use crate::server::hosted::Origin;
use crate::server::registry::Registry;

/// How often a real-time match is saved. It waits for the last commit before it begins the next, so
/// what people have seen is never more than twice this ahead of the disk.
const REAL_TIME_SAVES: Duration = Duration::from_millis(250);

/// All of a match but its setup and its moves.
#[derive(Serialize, Deserialize)]
pub(super) struct Record {
    pub(super) revision: u32,
    pub(super) options: Vec<(String, String)>,
    pub(super) is_public: bool,
    pub(super) turn_seconds: Option<u32>,
    pub(super) stand_in_seconds: Option<u32>,
    pub(super) places: Vec<Place>,
    pub(super) chat: Vec<Said>,
    /// How many have been begun, and the latest's dice, and why it broke off.
    pub(super) round: u32,
    pub(super) key: [u8; 32],
    pub(super) crash: Option<String>,
}

#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Place {
    Free,
    Bot(String),
    /// The token is hashed.
    Person {
        name: String,
        token: String,
        is_ready: bool,
    },
}

/// Some actions, and each seat's `ack` after them.
#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
struct Entry<G: Game> {
    actions: Vec<Action<G>>,
    acks: Vec<u64>,
    /// The steps that a bot took for a player who ran out of time.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    late: Vec<usize>,
}

#[derive(Default)]
pub(super) struct Unsaved {
    setup: Option<String>,
    pub(super) has_record: bool,
    pub(super) is_new_round: bool,
    pub(super) from_step: usize,
    pub(super) late: Vec<usize>,
    under_way: Option<(Instant, Receipt)>,
}

pub(super) fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("setups, views and moves must be valid JSON")
}

pub(super) fn start<G: Game>(
    setup: &G::Setup,
    options: &[(String, String)],
    key: [u8; 32],
) -> Result<Timeline<G>, Problem> {
    let timeline = Timeline::<G>::keyed(setup.clone(), 0, Some(key))?.with_choices(options);
    if timeline.state().dice().key() != key {
        return Err(Problem::new("this setup brings its own dice", "Take the seed out of it."));
    }
    Ok(timeline)
}

fn damaged(cause: impl std::fmt::Display) -> Problem {
    tracing::error!(%cause, "a stored match does not load");
    Problem::new("the server cannot load this match", "Tell whoever runs it.")
}

impl<G: Game> Room<G> {
    pub(in crate::server) fn open(
        registry: Arc<Registry>,
        kit: Arc<Kit<G>>,
        code: String,
        origin: Origin,
    ) -> Result<Self, Problem> {
        let (setup, record, entries) = match origin {
            Origin::New(creation) => {
                create(&kit, *creation).map(|(setup, record)| (setup, record, None))?
            }
            Origin::Stored(Stored { setup, record, entries, .. }) => (
                serde_json::from_str(&setup).map_err(damaged)?,
                serde_json::from_str(&record).map_err(damaged)?,
                Some(entries),
            ),
        };
        let (seats, now) = (record.places.len(), Instant::now());
        let mut room = Self {
            registry,
            kit,
            code,
            unsaved: Unsaved {
                setup: entries.is_none().then(|| json(&setup)),
                ..Unsaved::default()
            },
            setup,
            record,
            round: None,
            acks: vec![0; seats],
            guests: BTreeMap::new(),
            seen_at: vec![now; seats],
            empty_since: now,
            thinking: JoinSet::new(),
            admissions: Vec::new(),
            replies: Vec::new(),
            has_lobby_changed: true,
            snapshots: watch::Sender::default(),
        };
        if room.record.round > 0 {
            room.replay(&entries.unwrap_or_default())?;
        }
        Ok(room)
    }

    fn replay(&mut self, entries: &[String]) -> Result<(), Problem> {
        if self.record.revision != G::REVISION {
            return Err(damaged(format_args!(
                "it is of revision {} of {}",
                self.record.revision,
                G::NAME
            )));
        }
        let mut timeline = start::<G>(&self.setup, &self.record.options, self.record.key)?;
        let mut controls = Vec::new();
        for entry in entries {
            let Entry { actions, acks, late } = serde_json::from_str(entry).map_err(damaged)?;
            for action in actions {
                // The last may be the one that the rules panicked on.
                timeline
                    .append(action)
                    .or_else(|why| timeline.line().crash().map(drop).ok_or_else(|| damaged(why)))?;
            }
            controls.extend(late.into_iter().map(|step| Control::Mark(ran_out_of_time(step))));
            self.acks.iter_mut().zip(acks).for_each(|(ours, stored)| *ours = stored);
        }
        for control in controls.into_iter().chain(self.record.crash.clone().map(Control::Abort)) {
            timeline.reduce(TimelineAction::Control(control), &mut Vec::new()).ok();
        }
        self.unsaved.from_step =
            timeline.state().step() + usize::from(timeline.line().crash().is_some());
        self.take_up(timeline);
        Ok(())
    }

    /// Commits what has changed. Only a real-time match in full flow goes on without waiting for that.
    pub(super) async fn save(&mut self, is_final: bool) -> Result<(), Problem> {
        let is_flowing = !(is_final || self.unsaved.has_record)
            && self.round.as_ref().is_some_and(|it| it.timeline.beat_interval().is_some());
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
        let change = Change {
            code: self.code.clone(),
            setup: self.unsaved.setup.take().map(|setup| (G::NAME, setup)),
            record: std::mem::take(&mut self.unsaved.has_record).then(|| json(&self.record)),
            is_new_round: std::mem::take(&mut self.unsaved.is_new_round),
            entry: self.entry(),
        };
        if change.record.is_some() || change.entry.is_some() {
            let receipt = self.registry.database.commit(change);
            if is_flowing {
                self.unsaved.under_way = Some((Instant::now(), receipt));
            } else {
                receipt.await.map_err(|_| trouble())??;
            }
        }
        Ok(())
    }

    fn entry(&mut self) -> Option<(usize, String)> {
        let (line, first) = (self.round.as_ref()?.timeline.line(), self.unsaved.from_step);
        let fatal = line.crash().and_then(|crash| crash.action.as_ref());
        let rest = (first <= line.tip().step()).then(|| line.actions_from(first).chain(fatal))?;
        let actions: Vec<_> = rest.cloned().collect();
        self.unsaved.from_step += actions.len();
        let entry = Entry {
            actions,
            acks: self.acks.clone(),
            late: std::mem::take(&mut self.unsaved.late),
        };
        (!entry.actions.is_empty()).then(|| (first, json(&entry)))
    }
}
