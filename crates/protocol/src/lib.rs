//! What a client and a server say to each other: one JSON value in each WebSocket message.
//! `docs/protocol.md` describes it for users.

#![deny(clippy::disallowed_methods, clippy::disallowed_types)]

use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;
use turnback_core::{Asked, Files, Position, Problem, Seat, Ticks, names_in};
use turnback_rules::{AnyRules, Games, Rules};

/// The port that a server listens on unless it is told another.
pub const PORT: u16 = 7878;
/// The path of this version of the protocol.
pub const PATH: &str = "/v1";
/// The query with which a client asks for chat in [`Reply::Said`], and not in each lobby.
pub const CHAT_IN_LINES: &str = "chat=lines";
/// How many lines of chat a match keeps.
pub const CHAT_KEPT: usize = 40;
/// The longest that a player's name may be.
pub const MAX_NAME_CHARS: usize = 24;
/// The longest that a line of chat may be.
pub const MAX_CHAT_CHARS: usize = 300;

/// What a client says. The first on a connection, pings aside, must be one of the first four.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[expect(missing_docs, reason = "each variant explains its fields")]
pub enum Request {
    /// Asks for the public matches.
    List,
    /// Makes a match, and takes its first seat that no bot has.
    Create(Box<Creation>),
    /// Takes a free seat under a name, or watches.
    Join {
        code: String,
        name: String,
        #[serde(default)]
        watch: bool,
    },
    /// Takes up the seat that a token holds.
    Return { code: String, token: String },
    /// Makes a move for the connection's own seat.
    Play(Play),
    /// Says whether the player is ready to begin, or after the end for a rematch.
    Ready(bool),
    /// The host puts a bot in a seat, or frees the seat.
    Bot { seat: Seat, bot: Option<String> },
    /// Says something to everyone in the match.
    Chat(String),
    /// Gives the seat up for good.
    Leave,
    /// Asks for the log of a match that is over.
    Log,
    /// Asks for a `pong` with the same number.
    Ping(u64),
}

/// A match that is to be made.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Creation {
    /// The game's name.
    pub game: String,
    /// The name of the player who makes it.
    pub name: String,
    /// The game's options, as keys and values.
    pub options: Vec<(String, String)>,
    /// The text of each file that those name. The server reads no other.
    pub files: BTreeMap<String, String>,
    /// Those that are no text, in Base64.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub binaries: BTreeMap<String, String>,
    /// A bot or `human` for each seat. With none, all are for people.
    pub players: Vec<String>,
    /// Whether it is listed for anyone to join.
    pub public: bool,
    /// How long a turn-based move may take before a bot makes it.
    pub turn_seconds: Option<u32>,
    /// How long a player may be away before a bot stands in.
    pub stand_in_seconds: Option<u32>,
}

/// A move.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Play {
    /// Higher than that of the seat's earlier moves. One that is not has counted already.
    pub seq: u64,
    /// The round of the update that it answers.
    pub round: u32,
    /// The prompt of that update.
    pub prompt: u32,
    /// In real time, the tick to wait for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub at: Option<Ticks>,
    /// The game's own move.
    #[serde(rename = "move")]
    pub play: Value,
}

/// What a server says.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "each variant explains its fields")]
pub enum Reply {
    /// The public matches that someone is in.
    Matches(Vec<Lobby>),
    /// The connection has a seat, or watches. A token is given once, with a new seat. `ack` is the
    /// `seq` of the seat's last move.
    Welcome { code: String, seat: Option<Seat>, token: Option<String>, ack: u64 },
    /// Who is in the match, whenever that changes.
    Lobby(Lobby),
    /// The lines of chat that a client has not had, if it has asked for [them](CHAT_IN_LINES).
    Said(Vec<Said>),
    /// Where the match stands, whenever that changes.
    Update(Update),
    /// A request was not carried out, and changed nothing.
    Refused(String),
    /// The text of the log.
    Log(String),
    /// The answer to a `ping`.
    Pong(u64),
    /// The server is closing the connection. It says whether trying again may help, and whether the
    /// client's token no longer holds a seat.
    Closed { cause: String, remedy: String, retry: bool, unseated: bool },
}

/// A match as a place where people meet.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lobby {
    /// What it is joined by.
    pub code: String,
    /// The game's name.
    pub game: String,
    /// The revision of the rules: that of the latest round, or before the first the server's newest.
    pub revision: u32,
    /// The game's options.
    pub options: Vec<(String, String)>,
    /// How often it has been started.
    pub round: u32,
    /// Whether the latest of those is still being played.
    pub is_on: bool,
    /// Who has each seat.
    pub seats: Vec<Occupant>,
    /// The seat that may place bots.
    pub host: Option<Seat>,
    /// The bot that suits a seat for which nobody has come.
    pub opponent: String,
    /// How many watch.
    pub spectators: usize,
    /// How long a turn-based move may take.
    pub turn_seconds: Option<u32>,
    /// The latest things that were said.
    pub chat: Vec<Said>,
}

/// Who has a seat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "each variant explains its fields")]
pub enum Occupant {
    /// Nobody yet.
    Free,
    /// The bot with this name.
    Bot(String),
    /// Someone, who may be connected, and ready.
    Person { name: String, is_here: bool, is_ready: bool },
}

/// A line of chat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Said {
    /// Its number in the match, from 1.
    pub number: u64,
    /// Who said it.
    pub name: String,
    /// What they said.
    pub text: String,
}

/// All that one viewer knows of a match, and what is new to them.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Update {
    /// Which of the lobby's rounds it is of.
    pub round: u32,
    /// Where the match stands.
    pub position: Position,
    /// The game's own view.
    pub view: Box<RawValue>,
    /// The viewer's events since the last update.
    pub events: Vec<Box<RawValue>>,
    /// Whether there was no such update, so that these are only the latest events.
    pub is_first: bool,
    /// In such a first update, the step of each event. By these a client that has come back knows
    /// which it has had.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub event_steps: Option<Vec<usize>>,
    /// The question that is open to the seat.
    pub prompt: Option<u32>,
    /// A list of legal answers to it.
    pub offered: Box<RawValue>,
    /// How long the seat has left to answer it, if there is a turn timer.
    pub millis_left: Option<u64>,
    /// How long the game's own timer has left, if one is running that players may see.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub timer_millis: Option<u64>,
    /// The `seq` of the seat's last move that has been made or refused.
    pub ack: u64,
}

impl Creation {
    /// A match with these options, and the files that they name. It fails where the setup does.
    pub fn of(
        rules: &dyn Rules,
        options: &[(String, String)],
        files: &dyn Files,
    ) -> Result<Self, Problem> {
        let (variant, asked) = Asked::during(files, |files| rules.set_up(options, files));
        variant?;
        let text = |path: String| files.read(&path).ok().map(|text| (path, text));
        let bytes = |path: String| {
            files.read_bytes(&path).ok().map(|it| (path, BASE64_STANDARD.encode(it)))
        };
        Ok(Self {
            game: rules.about().name.to_owned(),
            options: options.to_vec(),
            files: asked.texts.into_iter().filter_map(text).collect(),
            binaries: asked.binaries.into_iter().filter_map(bytes).collect(),
            stand_in_seconds: Some(30),
            ..Self::default()
        })
    }
}

/// A server reads only what it has been sent.
impl Files for Creation {
    fn read(&self, path: &str) -> Result<String, Problem> {
        self.files.get(path).cloned().ok_or_else(|| unsent(path))
    }

    fn read_bytes(&self, path: &str) -> Result<Vec<u8>, Problem> {
        let text = self.binaries.get(path).ok_or_else(|| unsent(path))?;
        let remedy = "Send it in standard Base64, with padding.";
        BASE64_STANDARD.decode(text).map_err(|error| Problem::new(error, remedy).in_file(path))
    }

    fn list(&self, folder: &str) -> Vec<String> {
        names_in(folder, self.files.keys().chain(self.binaries.keys()).map(String::as_str))
    }
}

fn unsent(path: &str) -> Problem {
    Problem::new("this file was not sent with the setup", "Send it, as the server reads none.")
        .in_file(path)
}

impl Lobby {
    /// Its game among a program's, if that has the revision in play.
    pub fn game_among<'a>(&self, games: &'a Games) -> Result<&'a AnyRules, Problem> {
        let is_it = |rules: &&AnyRules| {
            rules.about().name == self.game && rules.about().has_revision(self.revision)
        };
        games.iter().find(is_it).ok_or_else(|| {
            let cause =
                format!("this program does not have revision {} of {}", self.revision, self.game);
            Problem::new(cause, "Use the same program as the server, in the same version.")
        })
    }
}

impl Occupant {
    /// The name of the person, if it is one.
    pub fn person(&self) -> Option<&str> {
        if let Self::Person { name, .. } = self { Some(name) } else { None }
    }
}

impl Reply {
    /// Closes the connection because of a problem, which trying again may or may not help with.
    pub fn closed(problem: &Problem, retry: bool) -> Self {
        Self::Closed {
            cause: problem.to_string(),
            remedy: problem.remedy().to_owned(),
            retry,
            unseated: false,
        }
    }

    /// Closes the connection of someone whose token no longer holds a seat.
    pub fn unseated(cause: &str) -> Self {
        let remedy = "Join again with the invitation.".to_owned();
        Self::Closed { cause: cause.to_owned(), remedy, retry: false, unseated: true }
    }
}

/// A refusal that trying again will not change.
impl From<Problem> for Reply {
    fn from(problem: Problem) -> Self {
        Self::closed(&problem, false)
    }
}
