//! What a match has published, and the part of it that one connection may be told. Nothing else
//! of a match reaches a client.

use std::sync::Arc;

use serde_json::value::to_raw_value;
use tokio::time::Instant;
use turnback_core::{Cursor, Game, Prompt, Seat, Timeline, Viewer, catch_panic};
use turnback_log::transcribe;

use super::Room;
use crate::protocol::{Lobby, Reply, Update};
use crate::server::limits::EVENTS_RECALLED;

#[derive(Clone, Default)]
pub(in crate::server) struct Snapshot {
    lobby: Option<Arc<Lobby>>,
    shown: Option<Arc<dyn Shown>>,
}

/// A round of any game.
pub(super) trait Shown: Send + Sync {
    fn update(
        &self,
        seat: Option<Seat>,
        place: &mut Option<(u32, Cursor)>,
    ) -> serde_json::Result<Update>;
    fn log(&self) -> Option<String>;
}

struct Moment<G: Game> {
    round: u32,
    timeline: Timeline<G>,
    acks: Vec<u64>,
    deadlines: Vec<Option<Instant>>,
    players: Arc<[String]>,
}

/// What one connection has been told.
pub(in crate::server) struct Reader {
    seat: Option<Seat>,
    told: Snapshot,
    place: Option<(u32, Cursor)>,
}

impl<G: Game> Room<G> {
    pub(super) fn shown(&self) -> Option<Arc<dyn Shown>> {
        let round = self.round.as_ref()?;
        let (timeline, players) = (round.timeline.clone(), round.players.clone());
        Some(Arc::new(Moment {
            round: self.record.round,
            timeline,
            acks: self.acks.clone(),
            deadlines: self.seats().map(|seat| self.deadline(seat)).collect(),
            players,
        }))
    }
}

impl<G: Game> Shown for Moment<G> {
    fn update(
        &self,
        seat: Option<Seat>,
        place: &mut Option<(u32, Cursor)>,
    ) -> serde_json::Result<Update> {
        let mut seen = self.timeline.seen_by(seat.map_or(Viewer::Spectator, Viewer::Seat));
        place.take_if(|(round, _)| *round != self.round);
        let is_first = place.is_none();
        let (_, cursor) =
            place.get_or_insert_with(|| (self.round, seen.feed.near_end(EVENTS_RECALLED)));
        // A panic's message may quote anything. Players find it in the log.
        seen.position.crash =
            seen.position.crash.map(|_| "the game could not go on; its log says why".into());
        let deadline = seat.and_then(|seat| self.deadlines[seat.index()]);
        Ok(Update {
            round: self.round,
            view: to_raw_value(&seen.view)?,
            events: seen
                .feed
                .read(cursor)
                .events
                .iter()
                .map(to_raw_value)
                .collect::<Result<_, _>>()?,
            is_first,
            prompt: seen.prompt.map(Prompt::number),
            offered: to_raw_value(&seen.offered)?,
            millis_left: deadline
                .map(|it| it.saturating_duration_since(Instant::now()).as_millis() as u64),
            ack: seat.map_or(0, |seat| self.acks[seat.index()]),
            position: seen.position,
        })
    }

    fn log(&self) -> Option<String> {
        let text =
            self.timeline.line().has_ended().then(|| transcribe(&self.timeline, &self.players))?;
        String::from_utf8(text).ok()
    }
}

impl Snapshot {
    /// Says whether there was anything new.
    pub(super) fn renew(&mut self, lobby: Option<Lobby>, shown: Option<Arc<dyn Shown>>) -> bool {
        let is_new = lobby.is_some() || shown.is_some();
        *self = Self {
            lobby: lobby.map(Arc::new).or(self.lobby.take()),
            shown: shown.or(self.shown.take()),
        };
        is_new
    }

    pub(in crate::server) fn is_on(&self) -> bool {
        self.lobby.as_ref().is_some_and(|lobby| lobby.is_on)
    }

    pub(in crate::server) fn log(&self, seat: Option<Seat>) -> Reply {
        let log = seat.and(self.shown.as_ref()).and_then(|shown| shown.log());
        log.map_or_else(
            || Reply::Refused("the log is for the players, once the match is over".to_owned()),
            Reply::Log,
        )
    }
}

fn unless_told<T: ?Sized>(told: &mut Option<Arc<T>>, now: Option<&Arc<T>>) -> Option<Arc<T>> {
    let now = now.filter(|now| !told.as_ref().is_some_and(|told| Arc::ptr_eq(told, now)))?;
    Some(told.insert(now.clone()).clone())
}

impl Reader {
    pub(in crate::server) fn new(seat: Option<Seat>) -> Self {
        Self { seat, told: Snapshot::default(), place: None }
    }

    pub(in crate::server) fn lobby(&mut self, snapshot: &Snapshot) -> Option<Reply> {
        let lobby = unless_told(&mut self.told.lobby, snapshot.lobby.as_ref())?;
        Some(Reply::Lobby(Lobby::clone(&lobby)))
    }

    /// It fails if the game's code panics, or gives what JSON cannot hold.
    pub(in crate::server) fn update(
        &mut self,
        snapshot: &Snapshot,
    ) -> Option<Result<Reply, String>> {
        let shown = unless_told(&mut self.told.shown, snapshot.shown.as_ref())?;
        let update = catch_panic(|| shown.update(self.seat, &mut self.place));
        Some(update.and_then(|it| it.map(Reply::Update).map_err(|error| error.to_string())))
    }
}
