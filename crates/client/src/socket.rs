//! One connection to a server, in requests and replies.

use std::path::PathBuf;
use std::time::Duration;

use turnback_core::Problem;
use turnback_platform::timeout;
use turnback_protocol::{CHAT_IN_LINES, Lobby, PATH, Reply, Request};
use turnback_storage::{DataFolder, save_beside};

use crate::Invitation;
use crate::wire::Wire;

/// How long the server may take to answer, or stay silent.
pub(crate) const PATIENCE: Duration = Duration::from_secs(15);

pub(crate) struct Socket<'a>(Wire, &'a str);

/// What went wrong with a [`Wire`].
pub(crate) struct Fault {
    pub(crate) cause: String,
    /// Something else has answered.
    pub(crate) is_no_server: bool,
}

/// Why a connection ended.
pub(crate) struct Break(pub(crate) Problem, pub(crate) Outlook);

#[derive(PartialEq, Eq)]
pub(crate) enum Outlook {
    Retry,
    Final,
    /// The seat is gone too.
    Unseated,
}

impl Fault {
    pub(crate) fn lost(cause: impl std::fmt::Display) -> Self {
        Self { cause: cause.to_string(), is_no_server: false }
    }

    pub(crate) fn at(self, server: &str) -> Break {
        let Self { cause, is_no_server } = self;
        if is_no_server {
            let cause = format!("there is no Turnback server at {server}: {cause}");
            let remedy = "Check the address and its path, and that both have the same Turnback.";
            return Break(Problem::new(cause, remedy), Outlook::Final);
        }
        let remedy =
            "Check the address, that the server is running, and that no firewall is in the way.";
        let problem = Problem::new(format_args!("no connection to {server}: {cause}"), remedy);
        Break(problem, Outlook::Retry)
    }
}

/// Waits for the server, but not for ever. `otherwise` says what it then has not done.
async fn patiently<T>(
    server: &str,
    otherwise: &str,
    work: impl Future<Output = Result<T, Fault>>,
) -> Result<T, Break> {
    let outcome = timeout(PATIENCE, work).await.unwrap_or_else(|_| Err(Fault::lost(otherwise)));
    outcome.map_err(|fault| fault.at(server))
}

impl<'a> Socket<'a> {
    pub(crate) async fn open(server: &'a str, first: &Request) -> Result<Self, Break> {
        let url = format!("{server}{PATH}?{CHAT_IN_LINES}");
        let wire = patiently(server, "it does not answer", Box::pin(Wire::open(&url))).await?;
        let mut socket = Self(wire, server);
        socket.send(first).await.map(|()| socket)
    }

    pub(crate) async fn send(&mut self, request: &Request) -> Result<(), Break> {
        let sending = self.0.send(serde_json::to_string(request).unwrap_or_default());
        patiently(self.1, "it does not listen", sending).await
    }

    /// Gives the seat up, and waits for the server to say so.
    pub(crate) async fn leave(&mut self) {
        if self.send(&Request::Leave).await.is_ok() {
            timeout(PATIENCE, async { while self.receive().await.is_ok() {} }).await.ok();
        }
    }

    /// A later server may say things that this client does not know, which are passed over.
    pub(crate) async fn receive(&mut self) -> Result<Reply, Break> {
        loop {
            let message = self.0.receive().await.unwrap_or_else(|| Err(Fault::lost("it hung up")));
            match serde_json::from_slice(message.map_err(|fault| fault.at(self.1))?.as_ref()) {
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

/// Makes a request that has one reply, on a connection of its own.
async fn ask_once(server: &str, request: &Request) -> Result<Reply, Problem> {
    let ask = async { Socket::open(server, request).await?.receive().await };
    let late = |_| Err(Fault::lost("it does not answer").at(server));
    timeout(PATIENCE, ask).await.unwrap_or_else(late).map_err(|Break(problem, _)| problem)
}

/// The public matches on a server.
pub async fn list(server: &str) -> Result<Vec<Lobby>, Problem> {
    match ask_once(server, &Request::List).await? {
        Reply::Matches(matches) => Ok(matches),
        _ => Ok(Vec::new()),
    }
}

/// Saves a replay's log among the matches in a data folder, and says where.
pub async fn fetch_replay(link: &Invitation, folder: &DataFolder) -> Result<PathBuf, Problem> {
    let Reply::Log(log) = ask_once(&link.server, &Request::Replay(link.code.clone())).await? else {
        return Err(Problem::new("the server sent no replay", "Check the link."));
    };
    let name = format!("{}.jsonl", link.code.to_lowercase());
    save_beside(&folder.matches().join(name), log.as_bytes())
}
