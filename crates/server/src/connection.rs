//! One client. It reads the match's latest snapshot at its own pace, so a slow one holds up nobody
//! and has nothing queued for it.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use axum::extract::ws::{Message as Frame, WebSocket};
use axum::extract::{State, WebSocketUpgrade};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use tokio::sync::{mpsc, oneshot};
use tokio::time::{Instant, sleep, sleep_until, timeout};
use turnback_core::{Problem, Seat, folded};

use crate::limits::{
    Allowance, MAX_FIRST_BYTES, MAX_LATER_BYTES, MESSAGES_PER_SECOND, PATIENCE, SILENCE,
};
use crate::registry::{Registry, busy, in_turn};
use crate::room::{Admission, Entrance, GuestId, Message, Reader, Snapshot};
use crate::secrets;
use turnback_protocol::{Reply, Request};

const BUFFER_BYTES: usize = 4096;
const USUAL_REPLY_BYTES: usize = 768;
const REPLIES: usize = 16;

pub(crate) async fn health(State(registry): State<Arc<Registry>>) -> Response {
    let (matches, connections) = registry.load();
    let is_ok = !registry.database.is_failing();
    let body = serde_json::json!({"ok": is_ok, "matches": matches, "connections": connections});
    let status = if is_ok { StatusCode::OK } else { StatusCode::SERVICE_UNAVAILABLE };
    (status, [(header::CONTENT_TYPE, "application/json")], body.to_string()).into_response()
}

pub(crate) async fn upgrade(
    State(registry): State<Arc<Registry>>,
    headers: HeaderMap,
    upgrade: WebSocketUpgrade,
) -> Response {
    // Any page that a user has open could otherwise reach a server on their own machine.
    if headers.contains_key(header::ORIGIN) {
        return (StatusCode::FORBIDDEN, "This server takes no connections from web pages.")
            .into_response();
    }
    let Ok(place) = registry.connections.clone().try_acquire_owned() else {
        return (StatusCode::SERVICE_UNAVAILABLE, "The server is full.").into_response();
    };
    let upgrade = upgrade.max_message_size(MAX_FIRST_BYTES).max_frame_size(MAX_FIRST_BYTES);
    upgrade.read_buffer_size(BUFFER_BYTES).write_buffer_size(0).on_upgrade(|socket| async move {
        let mut connection = Connection { socket, registry };
        if let Err(Some(farewell)) = connection.serve().await {
            connection.send(&farewell).await.ok();
            timeout(PATIENCE, connection.socket.send(Frame::Close(None))).await.ok();
        }
        drop(place);
    })
}

struct Connection {
    socket: WebSocket,
    registry: Arc<Registry>,
}

/// Why a connection ends: what to tell the client, if it is still there to hear.
type Farewell = Option<Reply>;

fn bad(cause: impl std::fmt::Display) -> Reply {
    Problem::new(cause, "Use a client that speaks version 1 of the protocol.").into()
}

fn too_large(limit: usize) -> Reply {
    let cause = format!("a message is over {} KiB", limit >> 10);
    Problem::new(cause, "Use smaller files, or make a smaller move.").into()
}

fn cannot_show() -> Reply {
    let remedy =
        "This is a bug in the game. Its players have been sent the log, to report it with.";
    Problem::new("the match broke off, and cannot be shown", remedy).into()
}

impl Connection {
    async fn send(&mut self, reply: &Reply) -> Result<(), Farewell> {
        let mut text = Vec::with_capacity(USUAL_REPLY_BYTES);
        serde_json::to_writer(&mut text, reply).map_err(|_| None)?;
        let frame = Frame::Text(text.try_into().map_err(|_| None)?);
        timeout(PATIENCE, self.socket.send(frame)).await.map_err(|_| None)?.map_err(|_| None)
    }

    async fn send_log(&mut self, snapshot: Snapshot, seat: Option<Seat>) -> Result<(), Farewell> {
        let log = in_turn(self.registry.transcribing.clone(), move || snapshot.log(seat)).await;
        self.send(&log.map_err(|_| busy())?).await
    }

    /// The next message with its length. One of WebSocket's own is no request.
    async fn receive(&mut self, limit: usize) -> Result<(Option<Request>, usize), Farewell> {
        match self.socket.recv().await.ok_or(None)? {
            Ok(Frame::Text(text)) if text.len() > limit => Err(Some(too_large(limit))),
            Ok(Frame::Text(text)) => {
                let request = serde_json::from_str(&text)
                    .map_err(|error| bad(format_args!("that is no request: {error}")))?;
                Ok((Some(request), text.len()))
            }
            Ok(Frame::Binary(_)) => Err(Some(bad("a message must be text"))),
            Ok(Frame::Close(_)) => Err(None),
            Ok(_) => Ok((None, 0)),
            Err(error) if error.to_string().contains("too long") => Err(Some(too_large(limit))),
            Err(_) => Err(None),
        }
    }

    async fn serve(&mut self) -> Result<(), Farewell> {
        static GUESTS: AtomicU64 = AtomicU64::new(0);
        let first = timeout(PATIENCE, self.receive(MAX_FIRST_BYTES))
            .await
            .map_err(|_| bad("no request came"))??;
        let tidy = |code: &str| {
            folded(code).to_uppercase().chars().take(secrets::CODE_LENGTH + 1).collect()
        };
        let (code, entrance, creation) = match first.0 {
            Some(Request::List) => return Err(Some(Reply::Matches(self.registry.list()))),
            Some(Request::Create(it)) => {
                (secrets::code(), Entrance::Sit(it.name.clone()), Some(it))
            }
            Some(Request::Join { code, name, watch: false }) => {
                (tidy(&code), Entrance::Sit(name), None)
            }
            Some(Request::Join { code, name, .. }) => (tidy(&code), Entrance::Watch(name), None),
            Some(Request::Return { code, token }) => (tidy(&code), Entrance::Return(token), None),
            _ => {
                return Err(Some(bad(
                    "the first request must be `list`, `create`, `join` or `return`",
                )));
            }
        };
        let guest = GuestId(GUESTS.fetch_add(1, Ordering::Relaxed));
        let (replies, direct) = mpsc::channel(REPLIES);
        let (admit, admitted) = oneshot::channel();
        let room = self
            .registry
            .route(code, creation, Message::Enter { guest, entrance, replies, admit })
            .ok_or_else(busy)?;
        let ending = match admitted.await.map_err(|_| busy())? {
            Ok(admission) => self.attend(guest, admission, &room, direct).await,
            Err(farewell) => return Err(Some(farewell)),
        };
        room.send(Message::Gone(guest)).await.ok();
        ending
    }

    async fn attend(
        &mut self,
        guest: GuestId,
        admission: Admission,
        room: &mpsc::Sender<Message>,
        mut direct: mpsc::Receiver<Reply>,
    ) -> Result<(), Farewell> {
        let Admission { welcome, seat, mut snapshots } = admission;
        self.send(&welcome).await?;
        let mut allowance = Allowance::new(MESSAGES_PER_SECOND, MESSAGES_PER_SECOND);
        let mut reader = Reader::new(seat);
        let mut heard_at = Instant::now();
        let silence = sleep_until(heard_at + SILENCE);
        tokio::pin!(silence);
        snapshots.mark_changed();
        loop {
            // A client that says too much is simply not listened to for a while.
            let wait = allowance.wait();
            tokio::select! {
                biased;
                reply = direct.recv() => match reply.ok_or_else(busy)? {
                    farewell @ Reply::Closed { .. } => return Err(Some(farewell)),
                    reply => self.send(&reply).await?,
                },
                changed = snapshots.changed() => {
                    changed.map_err(|_| busy())?;
                    let snapshot = snapshots.borrow_and_update().clone();
                    if let Some(lobby) = reader.lobby(&snapshot) {
                        self.send(&lobby).await?;
                    }
                    match reader.update(&snapshot) {
                        None => {}
                        Some(Ok(update)) => self.send(&update).await?,
                        Some(Err(why)) if snapshot.is_on() => {
                            room.send(Message::ViewFailed(why)).await.map_err(|_| busy())?;
                        }
                        Some(Err(_)) => {
                            self.send_log(snapshot, seat).await?;
                            return Err(Some(cannot_show()));
                        }
                    }
                }
                () = async { sleep(wait).await }, if !wait.is_zero() => {}
                received = self.receive(MAX_LATER_BYTES), if wait.is_zero() => {
                    let (request, bytes) = received?;
                    allowance.take(1 + (bytes >> 10));
                    heard_at = Instant::now();
                    match request {
                        Some(Request::Ping(number)) => self.send(&Reply::Pong(number)).await?,
                        Some(Request::Log) => {
                            allowance.take(MESSAGES_PER_SECOND as usize);
                            let snapshot = snapshots.borrow().clone();
                            self.send_log(snapshot, seat).await?;
                        }
                        Some(request) => room.send(Message::Said(guest, request)).await.map_err(|_| busy())?,
                        None => {}
                    }
                }
                () = &mut silence => {
                    if heard_at.elapsed() >= SILENCE {
                        return Err(None);
                    }
                    silence.as_mut().reset(heard_at + SILENCE);
                }
            }
        }
    }
}
