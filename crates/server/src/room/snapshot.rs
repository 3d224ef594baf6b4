//! What a match has published, and the part of it that one connection may be told. Nothing else
//! of a match reaches a client.

use std::sync::Arc;

use tokio::time::Instant;
use turnback_core::{Cursor, Prompt, Seat, Viewer, catch_panic};
use turnback_protocol::{Lobby, Reply, Update};
use turnback_rules::{AnyMatch, Seen};

use super::Room;
use crate::limits::EVENTS_RECALLED;

#[derive(Clone, Default)]
pub(crate) struct Snapshot {
    lobby: Option<Arc<Lobby>>,
    moment: Option<Arc<Published>>,
}

/// A round as it stood at a commit.
pub(super) struct Published {
    round: u32,
    game: AnyMatch,
    acks: Vec<u64>,
    /// For each seat, when a bot will move for it.
    deadlines: Vec<Option<Instant>>,
    /// When the game's own timer runs out.
    timer: Option<Instant>,
    players: Arc<[String]>,
}

/// What one connection has been told.
pub(crate) struct Reader {
    seat: Option<Seat>,
    told: Snapshot,
    /// The round that it has had events of, and how far.
    place: Option<(u32, Cursor)>,
}

impl Room {
    /// The round, if it has changed since it was last published.
    pub(super) fn new_moment(&mut self) -> Option<Published> {
        let round = self.round.as_mut()?;
        let host = &round.host;
        if round.published == Some(host.changes()) {
            return None;
        }
        round.published = Some(host.changes());
        let now = Instant::now();
        let countdown = host.countdown(now - round.began).filter(|it| it.is_running);
        let deadline = |seat| Some(round.began + host.turn_deadline(seat)?);
        Some(Published {
            round: self.record.round,
            game: host.game().clone(),
            acks: self.acks.clone(),
            deadlines: host.seats().iter().map(deadline).collect(),
            timer: countdown.map(|it| now + it.left),
            players: round.players.clone(),
        })
    }
}

fn millis_until(deadline: Instant) -> u64 {
    deadline.saturating_duration_since(Instant::now()).as_millis() as u64
}

impl Snapshot {
    /// Says whether there was anything new.
    pub(super) fn renew(&mut self, lobby: Option<Lobby>, moment: Option<Published>) -> bool {
        let is_new = lobby.is_some() || moment.is_some();
        self.lobby = lobby.map(Arc::new).or(self.lobby.take());
        self.moment = moment.map(Arc::new).or(self.moment.take());
        is_new
    }

    pub(crate) fn is_on(&self) -> bool {
        self.lobby.as_ref().is_some_and(|lobby| lobby.is_on)
    }

    pub(crate) fn log(&self, seat: Option<Seat>) -> Reply {
        match &self.moment {
            Some(moment) if seat.is_some() && moment.game.has_ended() => {
                let text = moment.game.transcribe(&moment.players);
                Reply::Log(String::from_utf8_lossy(&text).into_owned())
            }
            _ => Reply::Refused("the log is for the players, once the match is over".to_owned()),
        }
    }
}

fn unless_told<T>(told: &mut Option<Arc<T>>, now: Option<&Arc<T>>) -> Option<Arc<T>> {
    let now = now.filter(|now| !told.as_ref().is_some_and(|told| Arc::ptr_eq(told, now)))?;
    Some(told.insert(now.clone()).clone())
}

impl Reader {
    pub(crate) fn new(seat: Option<Seat>) -> Self {
        Self { seat, told: Snapshot::default(), place: None }
    }

    pub(crate) fn lobby(&mut self, snapshot: &Snapshot) -> Option<Reply> {
        let lobby = unless_told(&mut self.told.lobby, snapshot.lobby.as_ref())?;
        Some(Reply::Lobby(Lobby::clone(&lobby)))
    }

    /// It fails if the game's code panics, or gives what JSON cannot hold.
    pub(crate) fn update(&mut self, snapshot: &Snapshot) -> Option<Result<Reply, String>> {
        let moment = unless_told(&mut self.told.moment, snapshot.moment.as_ref())?;
        let seen = moment.game.seen_by(self.seat.map_or(Viewer::Spectator, Viewer::Seat));
        Some(seen.and_then(|seen| {
            let update = catch_panic(|| self.update_of(&moment, &*seen))?;
            update.map(Reply::Update).map_err(|error| format!("a view cannot be sent: {error}"))
        }))
    }

    fn update_of(&mut self, moment: &Published, seen: &dyn Seen) -> serde_json::Result<Update> {
        self.place.take_if(|(round, _)| *round != moment.round);
        let is_first = self.place.is_none();
        let (_, cursor) =
            self.place.get_or_insert_with(|| (moment.round, seen.near_end(EVENTS_RECALLED)));
        let mut position = seen.position().clone();
        // A panic's message may quote anything. Players find it in the log.
        position.crash =
            position.crash.map(|_| "the game could not go on; its log says why".into());
        Ok(Update {
            round: moment.round,
            position,
            view: seen.view_json()?,
            events: seen.events_json(cursor)?,
            is_first,
            prompt: seen.prompt().map(Prompt::number),
            offered: seen.offered_json()?,
            millis_left: self
                .seat
                .and_then(|seat| moment.deadlines[seat.index()])
                .map(millis_until),
            timer_millis: moment.timer.map(millis_until),
            ack: self.seat.map_or(0, |seat| moment.acks[seat.index()]),
        })
    }
}
