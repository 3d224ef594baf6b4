//! One match in memory. It takes messages one at a time, commits what they changed, and only then
//! lets anyone see it.

mod creation;
mod lobby;
mod play;
mod snapshot;
mod storage;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use lobby::Guest;
use play::{Answered, Round};
pub(crate) use snapshot::{Reader, Snapshot};
pub(crate) use storage::Origin;
use storage::{RoomRecord, Unsaved};
use tokio::sync::{mpsc, oneshot, watch};
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep, sleep_until};
use turnback_core::{Problem, Seat};
use turnback_rules::{AnyRules, AnyVariant};

use crate::registry::Registry;
use turnback_protocol::{Lobby, Reply, Request};

/// How many messages are taken before a commit.
const BATCH: usize = 64;
/// After work that took longer than this, a match rests for four times as long.
const HEAVY: Duration = Duration::from_millis(25);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct GuestId(pub(crate) u64);

pub(crate) enum Message {
    Enter { guest: GuestId, entrance: Entrance, replies: mpsc::Sender<Reply>, admit: Admit },
    Said(GuestId, Request),
    Gone(GuestId),
    ViewFailed(String),
}

/// By a name, or by a token.
pub(crate) enum Entrance {
    Sit(String),
    Watch(String),
    Return(String),
}

type Admit = oneshot::Sender<Result<Admission, Reply>>;

pub(crate) struct Admission {
    pub(crate) welcome: Reply,
    pub(crate) seat: Option<Seat>,
    pub(crate) snapshots: watch::Receiver<Snapshot>,
}

pub(crate) struct Room {
    registry: Arc<Registry>,
    rules: AnyRules,
    code: String,
    variant: AnyVariant,
    record: RoomRecord,
    round: Option<Round>,
    /// For each seat, the `seq` of its last move that has been made or refused.
    acks: Vec<u64>,
    guests: BTreeMap<GuestId, Guest>,
    empty_since: Instant,
    thinking: JoinSet<Answered>,
    unsaved: Unsaved,
    /// What is held back until the next commit.
    admissions: Vec<(Admit, Admission)>,
    replies: Vec<(mpsc::Sender<Reply>, Reply)>,
    has_lobby_changed: bool,
    snapshots: watch::Sender<Snapshot>,
}

impl Message {
    pub(crate) fn turn_away(self, farewell: Reply) {
        if let Self::Enter { admit, .. } = self {
            admit.send(Err(farewell)).ok();
        }
    }
}

impl Room {
    /// Runs until it has been empty for long enough, the server stops, or a commit fails. After a
    /// failure its clients come back to what is on disk, which is all that they have seen.
    pub(crate) async fn run(mut self, inbox: &mut mpsc::Receiver<Message>) -> Result<(), Problem> {
        let registry = self.registry.clone();
        let mut messages = Vec::new();
        let alarm = sleep(registry.config.linger);
        let stopped = registry.stop.cancelled();
        tokio::pin!(alarm, stopped);
        loop {
            let mut answered = None;
            tokio::select! {
                biased;
                () = &mut stopped => return self.save(true).await,
                _ = inbox.recv_many(&mut messages, BATCH) => {}
                Some(done) = self.thinking.join_next() => answered = done.ok(),
                () = &mut alarm => {}
            }
            let began = Instant::now();
            for message in messages.drain(..) {
                self.take(message);
            }
            if let Some(answered) = answered {
                self.apply_thought(answered);
            }
            let due = self.advance();
            let spent = began.elapsed();
            self.save(false).await.inspect_err(|problem| self.send_all_away(problem))?;
            self.publish();

            let retires = self.guests.is_empty().then(|| self.empty_since + registry.config.linger);
            if retires.is_some_and(|it| it <= Instant::now()) && registry.retire(&self.code, inbox)
            {
                tracing::debug!("a match has left memory");
                return Ok(());
            }
            let next =
                due.into_iter().chain(retires).min().unwrap_or(began + Duration::from_hours(1));
            if next < alarm.deadline() || alarm.is_elapsed() {
                alarm.as_mut().reset(next);
            }
            if spent > HEAVY {
                sleep_until(began + 5 * spent).await;
            }
        }
    }

    fn take(&mut self, message: Message) {
        match message {
            Message::Enter { guest, entrance, replies, admit } => {
                match self.admit(guest, entrance, replies) {
                    Ok(admission) => self.admissions.push((admit, admission)),
                    Err(farewell) => drop(admit.send(Err(farewell))),
                }
            }
            Message::Said(guest, request) => {
                if let Err(reason) = self.grant(guest, request) {
                    self.tell(guest, Reply::Refused(reason.to_string()));
                }
            }
            Message::Gone(guest) => self.dismiss(guest, None),
            Message::ViewFailed(message) => self.break_off(message),
        }
    }

    fn tell(&mut self, guest: GuestId, reply: Reply) {
        self.replies.extend(self.guests.get(&guest).map(|it| (it.replies.clone(), reply)));
    }

    fn send_all_away(&mut self, problem: &Problem) {
        let farewell = Reply::closed(problem, true);
        for guest in self.guests.values() {
            guest.replies.try_send(farewell.clone()).ok();
        }
        for (admit, _) in self.admissions.drain(..) {
            admit.send(Err(farewell.clone())).ok();
        }
    }

    fn publish(&mut self) {
        // A client that reads so little misses a refusal, and still sees from its `ack` what happened.
        for (replies, reply) in self.replies.drain(..) {
            replies.try_send(reply).ok();
        }
        let lobby = std::mem::take(&mut self.has_lobby_changed).then(|| self.lobby());
        if let Some(lobby) = lobby.as_ref().filter(|_| self.record.is_public) {
            let listing = Lobby { chat: Vec::new(), ..lobby.clone() };
            self.registry.set_listing(&self.code, (!self.guests.is_empty()).then_some(listing));
        }
        let moment = self.new_moment();
        self.snapshots.send_if_modified(|snapshot| snapshot.renew(lobby, moment));
        for (admit, admission) in self.admissions.drain(..) {
            admit.send(Ok(admission)).ok();
        }
    }
}
