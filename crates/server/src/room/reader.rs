//! What one connection has been told of its match, and what it is to be told next.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::ws::Utf8Bytes;
use turnback_core::{Cursor, Seat};
use turnback_protocol::{CHAT_KEPT, Lobby, Reply, Said};

use super::snapshot::{Published, is_same};
use super::{Snapshot, written};
use crate::limits::{Allowance, LOBBY_BYTES};
use crate::workers::{Cost, Workers};

/// An update that is older than this would give the wrong time left.
const FRESH: Duration = Duration::from_millis(250);
/// A client that has its chat in lobbies is sent one before it can miss a line.
const MAX_UNTOLD_LINES: usize = CHAT_KEPT * 3 / 5;

pub(crate) struct Reader {
    seat: Option<Seat>,
    takes_lines: bool,
    lobby: Option<Arc<Lobby>>,
    lobby_bytes: Allowance,
    owes_a_lobby: bool,
    /// The number of the last line of chat.
    last_line: u64,
    moment: Option<Arc<Published>>,
    /// How far it has got in the events of that moment's round.
    cursor: Option<Cursor>,
}

impl Reader {
    pub(crate) fn new(seat: Option<Seat>, takes_lines: bool) -> Self {
        Self {
            seat,
            takes_lines,
            lobby: None,
            lobby_bytes: Allowance::new(LOBBY_BYTES),
            owes_a_lobby: false,
            last_line: 0,
            moment: None,
            cursor: None,
        }
    }

    pub(crate) fn seat(&self) -> Option<Seat> {
        self.seat
    }

    /// How long it is until a lobby that has been held back may be sent.
    pub(crate) fn lobby_due(&self) -> Option<Duration> {
        self.owes_a_lobby.then(|| self.lobby_bytes.wait())
    }

    /// A lobby that changes all the time is sent only now and then, as it then stands.
    pub(crate) fn lobby(&mut self, snapshot: &Snapshot) -> Option<Utf8Bytes> {
        let lobby = snapshot.lobby.as_ref()?;
        let untold = if self.takes_lines { 0 } else { snapshot.said_after(self.last_line).len() };
        if untold == 0 && is_same(self.lobby.as_ref(), Some(lobby)) {
            return None;
        }
        let stage = |lobby: &Arc<Lobby>| (lobby.round, lobby.is_on);
        let is_urgent =
            untold >= MAX_UNTOLD_LINES || self.lobby.as_ref().map(stage) != Some(stage(lobby));
        self.owes_a_lobby = !is_urgent && !self.lobby_bytes.wait().is_zero();
        if self.owes_a_lobby {
            return None;
        }
        let chat = if self.takes_lines { Vec::new() } else { self.tell(snapshot.said_after(0)) };
        let text = written(&Reply::Lobby(Lobby { chat, ..Lobby::clone(lobby) }));
        self.lobby = Some(lobby.clone());
        // What had to be sent at once must not put the next one off for ever.
        if self.lobby_bytes.wait().is_zero() {
            self.lobby_bytes.take(text.len());
        }
        Some(text)
    }

    pub(crate) fn chat(&mut self, snapshot: &Snapshot) -> Option<Utf8Bytes> {
        let untold = snapshot.said_after(self.last_line);
        (self.takes_lines && !untold.is_empty()).then(|| written(&Reply::Said(self.tell(untold))))
    }

    fn tell(&mut self, lines: &[Said]) -> Vec<Said> {
        self.last_line = lines.last().map_or(self.last_line, |line| line.number);
        lines.to_vec()
    }

    /// A reader who has kept up gets the update that the match has written. For any other the workers
    /// write one, which fails as [`Published::write`] does.
    pub(crate) async fn update(
        &mut self,
        snapshot: &Snapshot,
        workers: &Workers,
        cost: &mut Cost,
    ) -> Option<Result<Utf8Bytes, String>> {
        let moment =
            snapshot.moment.clone().filter(|it| !is_same(self.moment.as_ref(), Some(it)))?;
        let earlier = self.moment.replace(moment.clone());
        self.cursor.take_if(|_| earlier.is_some_and(|it| it.round != moment.round));
        let seat = self.seat;
        let from = self.cursor;
        let update = match moment.updates.get(&seat) {
            Some(update) if update.from == from && moment.at.elapsed() < FRESH => {
                Ok(update.clone())
            }
            _ => workers.run(cost, move || moment.write(seat, from)).await.flatten(),
        };
        Some(update.map(|update| {
            self.cursor = Some(update.to);
            update.text
        }))
    }
}
