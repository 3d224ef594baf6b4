//! The task that talks to the server, and goes on trying when the connection breaks.

use std::time::{Duration, Instant};

use futures_util::{SinkExt, StreamExt};
use tokio::net::TcpStream;
use tokio::time::{sleep, sleep_until, timeout};
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{Error, Message};
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, connect_async_with_config};
use turnback_core::{Problem, Projection, folded};
use turnback_storage::{DataFolder, save_together};

use crate::remote::Happening;
use crate::{Invitation, Link, Remote, RemoteAction, Ticket};
use turnback_protocol::{CHAT_IN_LINES, Lobby, Occupant, PATH, Reply, Request};

/// How long the server may take to answer, or stay silent.
const PATIENCE: Duration = Duration::from_secs(15);
const FIRST_RETRY: Duration = Duration::from_millis(100);
const SLOWEST_RETRY: Duration = Duration::from_secs(3);
/// A real-time match needs to know the delay. Any other only needs to know that the server is there.
const BRISK_PINGS: Duration = Duration::from_millis(250);
const IDLE_PINGS: Duration = Duration::from_secs(5);
const MAX_MESSAGE_BYTES: usize = 256 << 20;

struct Socket<'a>(WebSocketStream<MaybeTlsStream<TcpStream>>, &'a str);

/// Why a connection ended.
struct Break(Problem, Outlook);

#[derive(PartialEq, Eq)]
enum Outlook {
    Retry,
    Final,
    /// The seat is gone too.
    Unseated,
}

fn lost(server: &str, cause: impl std::fmt::Display) -> Break {
    let remedy =
        "Check the address, that the server is running, and that no firewall is in the way.";
    Break(Problem::new(format_args!("no connection to {server}: {cause}"), remedy), Outlook::Retry)
}

impl<'a> Socket<'a> {
    async fn open(server: &'a str, first: &Request) -> Result<Self, Break> {
        let config = WebSocketConfig::default()
            .max_message_size(Some(MAX_MESSAGE_BYTES))
            .max_frame_size(Some(MAX_MESSAGE_BYTES));
        let url = format!("{server}{PATH}?{CHAT_IN_LINES}");
        let connecting = connect_async_with_config(url, Some(config), true);
        let mut socket = match timeout(PATIENCE, connecting)
            .await
            .map_err(|_| lost(server, "it does not answer"))?
        {
            Ok((socket, _)) => Self(socket, server),
            // A proxy answers with an error of the server's kind while the server is down.
            Err(Error::Http(response)) if !response.status().is_server_error() => {
                let cause = format!(
                    "there is no Turnback server at {server}: a web server answers {}",
                    response.status()
                );
                let remedy =
                    "Check the address and its path, and that both have the same Turnback.";
                return Err(Break(Problem::new(cause, remedy), Outlook::Final));
            }
            Err(error) => return Err(lost(server, error)),
        };
        socket.send(first).await.map(|()| socket)
    }

    async fn send(&mut self, request: &Request) -> Result<(), Break> {
        let sending =
            self.0.send(Message::text(serde_json::to_string(request).unwrap_or_default()));
        timeout(PATIENCE, sending)
            .await
            .map_err(|_| lost(self.1, "it does not listen"))?
            .map_err(|it| lost(self.1, it))
    }

    /// Gives the seat up, and waits for the server to say so.
    async fn leave(&mut self) {
        if self.send(&Request::Leave).await.is_ok() {
            timeout(PATIENCE, async { while self.receive().await.is_ok() {} }).await.ok();
        }
    }

    /// A later server may say things that this client does not know, which are passed over.
    async fn receive(&mut self) -> Result<Reply, Break> {
        loop {
            let message = self
                .0
                .next()
                .await
                .ok_or_else(|| lost(self.1, "it hung up"))?
                .map_err(|it| lost(self.1, it))?;
            match serde_json::from_slice(&message.into_data()) {
                Ok(Reply::Closed { cause, remedy, retry, unseated }) => {
                    let outlook = match (unseated, retry) {
                        (true, _) => Outlook::Unseated,
                        (_, true) => Outlook::Retry,
                        _ => Outlook::Final,
                    };
                    return Err(Break(Problem::new(cause, remedy), outlook));
                }
                Ok(reply) => return Ok(reply),
                Err(_) => {}
            }
        }
    }
}

/// The public matches on a server.
pub async fn list(server: &str) -> Result<Vec<Lobby>, Problem> {
    let ask = async { Socket::open(server, &Request::List).await?.receive().await };
    match timeout(PATIENCE, ask).await.unwrap_or_else(|_| Err(lost(server, "it does not answer"))) {
        Ok(Reply::Matches(matches)) => Ok(matches),
        Ok(_) => Ok(Vec::new()),
        Err(Break(problem, _)) => Err(problem),
    }
}

/// Enters a match with a first request, and keeps `remote` up to date until the link is
/// [closed](Link::Closed) or this is dropped. The ticket for a seat, and the log of each round, go
/// into `folder`. If `suits` refuses the match, a seat that was taken just now is given back.
pub async fn connect(
    remote: Projection<Remote, RemoteAction>,
    server: String,
    first: Request,
    folder: DataFolder,
    suits: impl Fn(&Lobby) -> Result<(), Problem> + Send + Sync + 'static,
) {
    let new_name = match &first {
        Request::Create(creation) => Some(creation.name.trim().to_owned()),
        Request::Join { name, .. } => Some(name.trim().to_owned()),
        _ => None,
    };
    let suits = Box::new(suits);
    let mut client = Client {
        remote,
        server: server.clone(),
        folder,
        first,
        suits,
        new_name,
        has_ticket: false,
        logged_round: 0,
    };
    let mut delay = FIRST_RETRY;
    loop {
        let Err(Break(problem, outlook)) = client.converse(&server).await;
        if let (Outlook::Unseated, Request::Return { token, .. }) = (&outlook, &client.first) {
            let void = Ticket::all(&client.folder).into_iter().filter(|it| it.token == *token);
            void.for_each(|ticket| ticket.discard(&client.folder));
        }
        let may_retry = outlook == Outlook::Retry;
        match client.remote.get().link {
            Link::Up if may_retry => delay = FIRST_RETRY,
            Link::Down(_) if may_retry => delay = (2 * delay).min(SLOWEST_RETRY),
            _ => return client.note(Happening::Linked(Link::Closed(problem))),
        }
        client.note(Happening::Linked(Link::Down(problem)));
        sleep(delay).await;
    }
}

type Judge = dyn Fn(&Lobby) -> Result<(), Problem> + Send + Sync;

struct Client {
    remote: Projection<Remote, RemoteAction>,
    server: String,
    folder: DataFolder,
    /// What opens the next connection.
    first: Request,
    suits: Box<Judge>,
    /// The name that it asked for, if it came without a seat. The server may add a number to that.
    new_name: Option<String>,
    has_ticket: bool,
    logged_round: u32,
}

impl Client {
    fn note(&self, happening: Happening) {
        self.remote.dispatch(RemoteAction(happening)).ok();
    }

    fn complain(&self, problem: &Problem) {
        self.note(Happening::Heard(Reply::Refused(format!("{problem:#}")), Instant::now()));
    }

    async fn converse(&mut self, server: &str) -> Result<std::convert::Infallible, Break> {
        let mut socket = Socket::open(server, &self.first).await?;
        let mut changes = self.remote.subscribe();
        let began = Instant::now();
        let mut seq_sent = 0;
        let mut is_inside = false;
        let mut heard_at = began;
        let mut pinged_at = began;
        let mut ping_every = BRISK_PINGS;
        loop {
            let reply = tokio::select! {
                reply = socket.receive() => Some(reply?),
                _ = changes.recv() => None,
                () = sleep_until((pinged_at + ping_every).into()) => {
                    if heard_at.elapsed() > PATIENCE {
                        return Err(lost(server, "it has gone silent"));
                    }
                    pinged_at = Instant::now();
                    socket.send(&Request::Ping(began.elapsed().as_micros() as u64)).await?;
                    None
                }
            };
            if let Some(reply) = reply {
                heard_at = Instant::now();
                // Nothing is asked of a match before it is known to suit.
                if let Reply::Lobby(lobby) = &reply {
                    self.judge(lobby, &mut socket).await?;
                    is_inside = true;
                }
                if let Reply::Pong(sent) = reply {
                    let delay = began.elapsed().saturating_sub(Duration::from_micros(sent));
                    self.note(Happening::Timed(delay));
                } else if let Some(request) = self.hear(reply, heard_at) {
                    socket.send(&request).await?;
                }
            }
            let remote = self.remote.get();
            let is_real_time = remote.latest.as_ref().is_some_and(|(it, _)| {
                it.position.ticks_per_second.is_some() && !it.position.has_ended
            });
            ping_every = if is_real_time { BRISK_PINGS } else { IDLE_PINGS };
            if is_inside {
                self.send_news(&mut socket, &remote, &mut seq_sent).await?;
            }
        }
    }

    async fn judge(&self, lobby: &Lobby, socket: &mut Socket<'_>) -> Result<(), Break> {
        let Err(problem) = (self.suits)(lobby) else { return Ok(()) };
        if self.new_name.is_some() && !self.has_ticket {
            socket.leave().await;
        }
        Err(Break(problem, Outlook::Final))
    }

    async fn send_news(
        &mut self,
        socket: &mut Socket<'_>,
        remote: &Remote,
        seq_sent: &mut u64,
    ) -> Result<(), Break> {
        for play in &remote.pending {
            if play.seq > *seq_sent {
                socket.send(&Request::Play(play.clone())).await?;
                *seq_sent = play.seq;
            }
        }
        for request in (remote.requests_sent..).map_while(|place| remote.requests.get(place)) {
            socket.send(request).await?;
            self.note(Happening::Sent);
        }
        Ok(())
    }

    /// Gives any request that follows from it.
    fn hear(&mut self, reply: Reply, at: Instant) -> Option<Request> {
        let mut follow_up = None;
        match &reply {
            Reply::Welcome { code, token: Some(token), .. } => {
                self.first = Request::Return { code: code.clone(), token: token.clone() }
            }
            Reply::Lobby(lobby) => {
                self.keep_ticket(lobby);
                follow_up = (!lobby.is_on && lobby.round > self.logged_round && self.has_ticket)
                    .then_some(Request::Log);
            }
            Reply::Log(text) => self.keep_log(text),
            _ => {}
        }
        self.note(Happening::Heard(reply, at));
        follow_up
    }

    fn keep_ticket(&mut self, lobby: &Lobby) {
        let (false, Some(seat), Request::Return { code, token }) =
            (self.has_ticket, self.remote.get().seat, &self.first)
        else {
            return;
        };
        let Some(Occupant::Person { name, .. }) = lobby.seats.get(seat.index()) else { return };
        // The player looks for the ticket by the name that they gave.
        let earlier = || Ticket::all(&self.folder).into_iter().find(|it| it.token == *token);
        let asked_for = self.new_name.clone().or_else(|| Some(earlier()?.name));
        let ticket = Ticket::new(
            Invitation::new(&self.server, code),
            lobby.game.clone(),
            seat,
            asked_for.unwrap_or_else(|| name.clone()),
            token.clone(),
        );
        if let Err(problem) = ticket.keep(&self.folder) {
            self.complain(&problem);
        }
        self.has_ticket = true;
    }

    fn keep_log(&mut self, text: &str) {
        let Some(lobby) = self.remote.get().lobby else { return };
        let name =
            format!("{}-online-{}-{}.jsonl", folded(&lobby.game), folded(&lobby.code), lobby.round);
        self.logged_round = lobby.round;
        let saved = save_together(&self.folder.matches(), [(&*name, text)].into_iter());
        let saved = saved.inspect_err(|problem| self.complain(problem));
        self.note(Happening::LogSaved(saved.map(|mut paths| paths.remove(0))));
    }
}
