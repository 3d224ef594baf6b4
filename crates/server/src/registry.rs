//! The matches that are in memory, and all else that the server's tasks share.

use std::collections::BTreeMap;
use std::num::NonZero;
use std::sync::Arc;

use parking_lot::Mutex;
use tokio::sync::{Semaphore, mpsc};
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;
use turnback_core::{Problem, catch_panic, choose};
use turnback_rules::Games;

use crate::Config;
use crate::database::Database;
use crate::limits::{MAX_CONNECTIONS, MAX_LISTED, MAX_ROOMS, SETUP_TIME};
use crate::room::{Message, Origin, Room};
use turnback_protocol::{Creation, Lobby, Reply};

const INBOX: usize = 256;

pub(crate) struct Registry {
    pub(crate) config: Config,
    pub(crate) database: Database,
    pub(crate) stop: CancellationToken,
    pub(crate) connections: Arc<Semaphore>,
    /// Turns on a processor for the bots of turn-based games, and of real-time ones.
    pub(crate) thinking: [Arc<Semaphore>; 2],
    /// Likewise for making matches, for loading them, and for writing out their logs.
    making: Arc<Semaphore>,
    loading: Arc<Semaphore>,
    pub(crate) transcribing: Arc<Semaphore>,
    games: Games,
    rooms: Mutex<BTreeMap<String, mpsc::Sender<Message>>>,
    listed: Mutex<BTreeMap<String, Lobby>>,
    tasks: TaskTracker,
}

pub(crate) fn busy() -> Reply {
    Reply::closed(&Problem::new("the server is too busy", "Try again in a moment."), true)
}

/// Does work that may take long or panic, once there is a turn for it.
pub(crate) async fn in_turn<T: Send + 'static>(
    turns: Arc<Semaphore>,
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<T, String> {
    let turn = turns.acquire_owned().await;
    let done = tokio::task::spawn_blocking(move || (catch_panic(work), turn).0);
    done.await.unwrap_or_else(|error| Err(error.to_string()))
}

impl Registry {
    pub(crate) fn new(config: Config, games: Games, database: Database) -> Self {
        let half = std::thread::available_parallelism().map_or(1, NonZero::get).div_ceil(2);
        let turns = || Arc::new(Semaphore::new(half));
        Self {
            config,
            database,
            stop: CancellationToken::new(),
            connections: Arc::new(Semaphore::new(MAX_CONNECTIONS)),
            thinking: [turns(), turns()],
            making: turns(),
            loading: turns(),
            transcribing: turns(),
            games,
            rooms: Mutex::default(),
            listed: Mutex::default(),
            tasks: TaskTracker::new(),
        }
    }

    /// How many matches and connections there are.
    pub(crate) fn load(&self) -> (usize, usize) {
        (self.rooms.lock().len(), MAX_CONNECTIONS - self.connections.available_permits())
    }

    pub(crate) fn list(&self) -> Vec<Lobby> {
        self.listed.lock().values().take(MAX_LISTED).cloned().collect()
    }

    pub(crate) fn set_listing(&self, code: &str, lobby: Option<Lobby>) {
        match lobby {
            Some(lobby) => self.listed.lock().insert(code.to_owned(), lobby),
            None => self.listed.lock().remove(code),
        };
    }

    /// Hands a first message to a match, which is made or loaded if it is not in memory. That is
    /// done under the lock, so a match cannot retire between the finding and the handing.
    pub(crate) fn route(
        self: &Arc<Self>,
        code: String,
        creation: Option<Box<Creation>>,
        message: Message,
    ) -> Option<mpsc::Sender<Message>> {
        let mut rooms = self.rooms.lock();
        if self.stop.is_cancelled() || rooms.len() >= MAX_ROOMS && !rooms.contains_key(&code) {
            return None;
        }
        let room = rooms.entry(code.clone()).or_insert_with(|| {
            let (sender, inbox) = mpsc::channel(INBOX);
            self.tasks.spawn(self.clone().host(code, creation, inbox));
            sender
        });
        room.try_send(message).ok().map(|()| room.clone())
    }

    /// Takes a match off the list, unless someone has just come.
    pub(crate) fn retire(&self, code: &str, inbox: &mut mpsc::Receiver<Message>) -> bool {
        let mut rooms = self.rooms.lock();
        if inbox.is_empty() {
            inbox.close();
            rooms.remove(code);
        }
        inbox.is_closed()
    }

    async fn host(
        self: Arc<Self>,
        code: String,
        creation: Option<Box<Creation>>,
        mut inbox: mpsc::Receiver<Message>,
    ) {
        let farewell = match self.open(&code, creation).await {
            Ok(room) => {
                tracing::debug!("a match is in memory");
                let run = futures_util::FutureExt::catch_unwind(std::panic::AssertUnwindSafe(
                    room.run(&mut inbox),
                ));
                match run.await {
                    Ok(result) => {
                        result.err().map_or_else(busy, |problem| Reply::closed(&problem, true))
                    }
                    Err(_) => busy(),
                }
            }
            Err(farewell) => farewell,
        };
        if !inbox.is_closed() {
            self.set_listing(&code, None);
            inbox.close();
            self.rooms.lock().remove(&code);
        }
        while let Ok(message) = inbox.try_recv() {
            message.turn_away(farewell.clone());
        }
    }

    async fn open(
        self: &Arc<Self>,
        code: &str,
        creation: Option<Box<Creation>>,
    ) -> Result<Room, Reply> {
        let (game, origin) = if let Some(creation) = creation {
            (creation.game.clone(), Origin::New(creation))
        } else {
            let unknown =
                || Problem::new("this server has no match with that code", "Check the invitation.");
            let stored = self
                .database
                .load(code)
                .await
                .map_err(|it| Reply::closed(&it, true))?
                .ok_or_else(unknown)?;
            (stored.game.clone(), Origin::Stored(stored))
        };
        let rules =
            choose("game on this server", &game, &self.games, |it| it.about().name)?.clone();
        let is_new = matches!(origin, Origin::New(_));
        let this = self.clone();
        let code = code.to_owned();
        let opening =
            in_turn(if is_new { &self.making } else { &self.loading }.clone(), move || {
                Room::open(this, &*rules, code, origin)
            });
        let slow = |_| {
            Problem::new(
                format_args!("the setup was not loaded in {} s", SETUP_TIME.as_secs()),
                "Make it smaller, or try again.",
            )
        };
        let opened = if is_new {
            tokio::time::timeout(SETUP_TIME, opening).await.map_err(slow)?
        } else {
            opening.await
        };
        let crashed = |message| {
            tracing::error!(game, message, "a match could not be opened");
            Problem::new("the game crashed on opening this match", "Tell whoever runs the server.")
        };
        Ok(opened.map_err(crashed)??)
    }

    /// Returns once every match has been saved.
    pub(crate) async fn close(&self) {
        self.stop.cancel();
        self.tasks.close();
        self.tasks.wait().await;
    }

    pub(crate) async fn connections_gone(&self) {
        drop(self.connections.acquire_many(MAX_CONNECTIONS as u32).await);
    }
}
