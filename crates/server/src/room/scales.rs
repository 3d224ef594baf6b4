//! What a match is reckoned to take in memory. It goes by the length of its parts in JSON.

use std::time::Duration;

use tokio::time::Instant;
use turnback_core::{Cursor, STEPS_PER_KEYFRAME, Viewer, catch_panic};
use turnback_rules::AnyMatch;

use super::Room;
use crate::budget::Account;
use crate::callers::Caller;

const ROOM_BYTES: usize = 24 << 10;
/// A connection's task, and its buffers before they have grown.
const GUEST_BYTES: usize = 24 << 10;
const STEP_BYTES: usize = 64;
/// Memory for each byte of JSON in a state, and in a move or an event.
const STATE_FACTOR: usize = 7;
const STORY_FACTOR: usize = 3;
/// A match grows only while its rules run, so it is weighed whenever they have had this many times as
/// long as the last weighing took.
const WORK_PER_WEIGHING: u32 = 50;

#[derive(Default)]
pub(super) struct Scales {
    bytes: usize,
    /// How far the events have been added up, and their length.
    cursor: Cursor,
    event_bytes: usize,
    /// How much more the rules may do before the next weighing.
    credit: Duration,
}

impl Scales {
    pub(super) fn note_work(&mut self, game: &AnyMatch, work: Duration) {
        self.credit = self.credit.saturating_sub(work);
        if self.credit.is_zero() {
            let began = Instant::now();
            // What cannot be written as JSON breaks the match off when it is shown.
            catch_panic(|| self.weigh(game)).ok();
            self.credit = began.elapsed() * WORK_PER_WEIGHING;
        }
    }

    fn weigh(&mut self, game: &AnyMatch) {
        if let Ok(seen) = game.seen_by(Viewer::AllSeeing) {
            let events = seen.events_json(&mut self.cursor).unwrap_or_default();
            self.event_bytes += events.iter().map(|event| event.get().len()).sum::<usize>();
        }
        let steps = game.standing().step;
        let state_bytes = game.state_json().map_or(0, |state| state.get().len());
        let states = 2 + steps / STEPS_PER_KEYFRAME;
        self.bytes = states * state_bytes * STATE_FACTOR
            + self.event_bytes * STORY_FACTOR
            + steps * STEP_BYTES;
    }
}

impl Room {
    pub(super) fn account(&self, maker: Option<Caller>) -> Account {
        let history = self.round.as_ref().map_or(0, |round| round.scales.bytes);
        let moves = self.unsaved.recorded_bytes * STORY_FACTOR;
        let updates = self.snapshot.moment.iter().flat_map(|moment| moment.updates.values());
        let update_bytes = updates.map(|update| update.text.len()).max().unwrap_or_default();
        let guests =
            self.guests.values().map(|it| GUEST_BYTES + it.line.buffer_bytes + update_bytes);
        let bytes = ROOM_BYTES + guests.sum::<usize>() + history + moves;
        Account {
            maker,
            setup: self.setup.weight,
            // Rounded, it seldom changes, and the budget is seldom locked.
            own_bytes: bytes.next_multiple_of(8 << 10),
            idle_since: self.idle_since(),
        }
    }
}
