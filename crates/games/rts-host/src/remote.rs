//! One outside bot, from the call to the farewell.

use std::fmt;
use std::io::{self, ErrorKind};
use std::net::{TcpStream, ToSocketAddrs};
use std::str::FromStr;
use std::time::{Duration, Instant};

use turnback_ai::{Bot, Decision, Sight};
use turnback_core::{Problem, Seat};
use turnback_rts::{Command, Flaw, Rts, RtsView, TURN_MILLIS};

use crate::link::Link;
use crate::message::Herald;
use crate::reply;

/// How long a bot has to answer.
const TURN: Duration = Duration::from_millis(TURN_MILLIS as u64);
const CONNECT_TIMEOUT: Duration = Duration::from_secs(3);
const REDIAL_AFTER: Duration = Duration::from_millis(50);

/// Where a bot listens. As text it is `HOST:PORT`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address {
    /// A name or a numeric address.
    pub host: String,
    /// The port.
    pub port: u16,
}

impl FromStr for Address {
    type Err = Problem;

    fn from_str(text: &str) -> Result<Self, Problem> {
        let parts = text.rsplit_once(':').and_then(|(host, port)| {
            Some((host.trim().trim_matches(['[', ']']), port.trim().parse().ok()?))
        });
        let (host, port) =
            parts.filter(|&(host, port)| !host.is_empty() && port > 0).ok_or_else(|| {
                Problem::new(
                    format_args!("`{text}` is no host and port"),
                    "Write the bot as in `tcp:localhost:9090`.",
                )
            })?;
        Ok(Self { host: host.to_owned(), port })
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}", self.host, self.port)
    }
}

/// A connection to the bot that plays a seat.
pub struct Remote {
    seat: Seat,
    link: Link,
    herald: Herald,
    sent: Vec<u8>,
    received: Vec<u8>,
}

impl Remote {
    /// Calls a bot, again and again for so long if it is not listening yet. There is no trial
    /// call, since some bots take only one.
    pub fn dial(address: &Address, seat: Seat, patience: Duration) -> Result<Self, Problem> {
        let call = || {
            let sockets = (&*address.host, address.port).to_socket_addrs()?;
            let calls = sockets.map(|socket| TcpStream::connect_timeout(&socket, CONNECT_TIMEOUT));
            let mut failure = io::Error::from(ErrorKind::AddrNotAvailable);
            for call in calls {
                match call {
                    Ok(stream) => return Link::new(stream),
                    Err(error) if failure.kind() != ErrorKind::ConnectionRefused => failure = error,
                    Err(_) => {}
                }
            }
            Err(failure)
        };
        let began = Instant::now();
        loop {
            match call() {
                Ok(link) => {
                    return Ok(Self {
                        seat,
                        link,
                        herald: Herald::default(),
                        sent: Vec::new(),
                        received: Vec::new(),
                    });
                }
                Err(error)
                    if error.kind() == ErrorKind::ConnectionRefused
                        && began.elapsed() < patience =>
                {
                    std::thread::sleep(REDIAL_AFTER);
                }
                Err(error) => {
                    let cause = format!("no bot answers at {address}: {error}");
                    return Err(Problem::new(
                        cause,
                        "Start the bot first. It listens, and the game calls it.",
                    ));
                }
            }
        }
    }

    /// Whether the bot is still connected.
    pub fn is_there(&self) -> bool {
        self.link.is_open()
    }

    /// Sends what is new in its seat's view, unless it has had that turn. At the end of the match
    /// that is the results. It gives the line that was sent.
    pub fn tell(&mut self, view: &RtsView) -> &[u8] {
        self.sent.clear();
        if self.is_there()
            && !self.herald.has_told(view)
            && serde_json::to_writer(&mut self.sent, &self.herald.tell(view, self.seat)).is_ok()
        {
            self.link.send(&self.sent);
        }
        &self.sent
    }

    /// Waits until the bot has sent a line, is gone, or is out of time.
    pub fn await_reply(&mut self, deadline: Instant) {
        self.link.await_line(deadline);
    }

    /// The commands that have arrived, and the lines that they were in. It does not wait.
    pub fn collect(&mut self) -> (Vec<Command>, &[u8]) {
        let mail = self.link.collect();
        let commands = reply::commands(&mail);
        self.received = mail.lines;
        (commands, &self.received)
    }

    /// Hangs up, once the bot has had a moment to read its last message.
    pub fn close(mut self) {
        self.link.close();
    }
}

/// An outside bot as a player in the desktop app, `play` or `sim`.
struct Caller {
    address: Address,
    remote: Option<Remote>,
}

pub(crate) fn gateway(address: &str) -> Result<Box<dyn Bot<Rts>>, Problem> {
    Ok(Box::new(Caller { address: address.parse()?, remote: None }))
}

impl Bot<Rts> for Caller {
    fn think(&mut self, sight: &Sight<Rts>) -> Decision<Rts> {
        let dial = || Remote::dial(&self.address, sight.seat(), Duration::from_secs(1));
        let remote = match self.remote.take().map_or_else(dial, Ok) {
            Ok(remote) => self.remote.insert(remote),
            Err(problem) => return Decision::fail(&format!("{problem:#}")),
        };
        let was_there = remote.is_there();
        remote.tell(&sight.view());
        remote.await_reply(Instant::now() + TURN);
        let mut batch = remote.collect().0;
        if was_there && !remote.is_there() {
            batch.push(Command::Garbled("silence".to_owned(), Flaw::Gone));
        }
        Some(batch).filter(|batch| !batch.is_empty()).map_or_else(Decision::pass, Decision::play)
    }

    fn finish(&mut self, sight: &Sight<Rts>) {
        if let Some(mut remote) = self.remote.take() {
            remote.tell(&sight.view());
            remote.close();
        }
    }
}
