//! Where a match is, and the proof of a seat in it, which is kept on disk.

use std::fmt;
use std::fs;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use turnback_core::{Problem, Seat, folded};
use turnback_storage::{DataFolder, Disk, make_private_folder, save_whole};

use turnback_protocol::PORT;

const VERSION: u32 = 1;
const MAX_TICKETS: usize = 200;

/// A match on a server, written `ws://host:7878/CODE`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Invitation {
    /// The server's URL.
    pub server: String,
    /// The match's code.
    pub code: String,
}

/// What it takes to come back to a seat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Ticket {
    version: u32,
    /// The match.
    pub invitation: Invitation,
    /// The game's name.
    pub game: String,
    /// The seat.
    pub seat: Seat,
    /// The player's name.
    pub name: String,
    pub(crate) token: String,
}

impl Invitation {
    /// The match with a code on a server.
    pub fn new(server: &str, code: &str) -> Self {
        Self { server: server.to_owned(), code: folded(code).to_uppercase() }
    }

    /// Whether some text is meant as a server's URL, or an invitation.
    pub fn is_url(text: &str) -> bool {
        text.trim()
            .split_once("://")
            .is_some_and(|(scheme, _)| ["ws", "wss"].contains(&&*scheme.to_lowercase()))
    }

    /// A server's URL, from one as people type it. A bare host is taken to be on the usual port.
    pub fn server(typed: &str) -> Result<String, Problem> {
        let typed = typed.trim().trim_end_matches('/');
        let url = match typed.split_once("://") {
            Some((scheme, rest)) => {
                format!("{}://{rest}", scheme.to_lowercase().replace("http", "ws"))
            }
            None if typed.contains(':') => format!("ws://{typed}"),
            None => format!("ws://{typed}:{PORT}"),
        };
        let host = url
            .parse::<tokio_tungstenite::tungstenite::http::Uri>()
            .ok()
            .and_then(|it| it.host().map(str::len));
        if Self::is_url(&url) && host > Some(0) {
            return Ok(url);
        }
        Err(Problem::new(
            format_args!("`{typed}` is no server's address"),
            "Give one such as `ws://host:7878` or `wss://games.example.org`.",
        ))
    }

    /// Reads one as people paste it.
    pub fn read(typed: &str) -> Result<Self, Problem> {
        let typed = typed.trim().trim_end_matches('/');
        let (server, code) = typed
            .rsplit_once('/')
            .filter(|(server, _)| !server.ends_with('/'))
            .ok_or_else(|| {
                Problem::new(
                    format_args!("`{typed}` is no invitation"),
                    "Give all of it, as in `ws://host:7878/CODE`.",
                )
            })?;
        Ok(Self::new(&Self::server(server)?, code))
    }
}

impl fmt::Display for Invitation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}/{}", self.server, self.code)
    }
}

fn drawer(folder: &DataFolder) -> PathBuf {
    folder.path().join("tickets")
}

impl Ticket {
    pub(crate) fn new(
        invitation: Invitation,
        game: String,
        seat: Seat,
        name: String,
        token: String,
    ) -> Self {
        Self { version: VERSION, invitation, game, seat, name, token }
    }

    /// Those in a data folder, the latest first.
    pub fn all(folder: &DataFolder) -> Vec<Self> {
        let files = fs::read_dir(drawer(folder)).into_iter().flatten().flatten();
        let mut files: Vec<_> =
            files.map(|it| (it.metadata().and_then(|it| it.modified()).ok(), it.path())).collect();
        files.sort();
        let read = |(_, path): (_, PathBuf)| {
            serde_json::from_str::<Self>(&Disk::read_text(&path).ok()?).ok()
        };
        files
            .into_iter()
            .rev()
            .take(MAX_TICKETS)
            .filter_map(read)
            .filter(|it| it.version == VERSION)
            .collect()
    }

    /// The request that takes the seat up.
    pub fn request(&self) -> turnback_protocol::Request {
        turnback_protocol::Request::Return {
            code: self.invitation.code.clone(),
            token: self.token.clone(),
        }
    }

    /// The code is the server's word, so only its letters and digits are used.
    fn path(&self, folder: &DataFolder) -> PathBuf {
        drawer(folder).join(format!("{}-{}.json", folded(&self.invitation.code), self.seat.0))
    }

    pub(crate) fn keep(&self, folder: &DataFolder) -> Result<(), Problem> {
        make_private_folder(&drawer(folder))?;
        save_whole(&self.path(folder), serde_json::to_string(self).unwrap_or_default())
    }

    /// Takes it off the disk.
    pub fn discard(&self, folder: &DataFolder) {
        fs::remove_file(self.path(folder)).ok();
    }
}
