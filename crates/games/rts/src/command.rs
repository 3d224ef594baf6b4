//! What a player can tell units, and why it may come to nothing.

use std::fmt;

use serde::{Deserialize, Serialize};
use turnback_ai::directive::Location;
use turnback_core::printable;
use turnback_grid::{Cell, Direction};

use crate::{Kind, Order, UnitId};

/// One command of a batch. Any is accepted; one that cannot be carried out gives an event that
/// says [`Why`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Command {
    /// Cross to the next tile.
    Move(UnitId, Direction),
    /// Take a load from the pile on the next tile.
    Gather(UnitId, Direction),
    /// Put up to so much of the load on the next tile.
    Drop(UnitId, Direction, u32),
    /// Have the base build a unit.
    Create(Kind),
    /// Strike at close quarters.
    Melee(UnitId, Aim),
    /// Fire at the tile that is so far across and down.
    Shoot(UnitId, i16, i16),
    /// Name a unit, or with none the player.
    Identify(Option<UnitId>, String),
    /// Name the player as its host does, which does not count as one of its commands.
    Title(String),
    /// Give a unit a standing order with this priority.
    Direct(UnitId, i32, Order),
    /// Take away a unit's standing orders.
    Halt(UnitId),
    /// Tag a location, for orders to name.
    Mark(String, Location<Cell>),
    /// Have each new unit sent to a tile, or with none left on the base without orders.
    Rally(Option<Cell>),
    /// What an outside bot sent that is no command, kept so that its author can be told.
    Garbled(String, Flaw),
}

/// What melee is aimed at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Aim {
    /// A unit, and under the standard rules all on its tile.
    Unit(UnitId),
    /// The tile that is so far across and down. The original's rules do not allow it.
    Tile(i16, i16),
}

/// What is wrong with something that an outside bot sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "each explains itself when it is displayed")]
pub enum Flaw {
    NoBatch,
    TooMuch,
    Gone,
    NoCommand,
    UnknownCommand,
    BadUnit,
    BadDirection,
    BadValue,
    BadType,
}

/// Why a command was ignored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "each explains itself when it is displayed")]
pub enum Why {
    Garbled(Flaw),
    NoSuchUnit,
    NotYours,
    Dead,
    Busy,
    AlreadyTold,
    WrongKind,
    Blocked,
    Occupied,
    NoPile,
    Loaded,
    Unloaded,
    TooDear,
    CoolingDown,
    OutOfReach,
    NoTarget,
    TooMany,
}

impl Command {
    /// The most that a seat can give in a turn.
    pub const MAX_PER_TURN: usize = 1000;
    /// The most characters in a name, a tag or a quotation.
    pub const MAX_CHARS: usize = 60;

    pub(crate) fn text(&self) -> Option<&str> {
        match self {
            Self::Identify(_, text)
            | Self::Title(text)
            | Self::Mark(text, _)
            | Self::Garbled(text, _) => Some(text),
            Self::Direct(_, _, order) => order.tag(),
            _ => None,
        }
    }
}

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let compass = |side: &Direction| match side {
            Direction::Up => "N",
            Direction::Left => "W",
            Direction::Right => "E",
            Direction::Down => "S",
        };
        match self {
            Self::Move(unit, side) => write!(f, "MOVE {unit} {}", compass(side)),
            Self::Gather(unit, side) => write!(f, "GATHER {unit} {}", compass(side)),
            Self::Drop(unit, side, value) => write!(f, "DROP {unit} {} {value}", compass(side)),
            Self::Create(kind) => write!(f, "CREATE {kind}"),
            Self::Melee(unit, Aim::Unit(target)) => write!(f, "MELEE {unit} at {target}"),
            Self::Melee(unit, Aim::Tile(dx, dy)) => write!(f, "MELEE {unit} at {dx},{dy}"),
            Self::Shoot(unit, dx, dy) => write!(f, "SHOOT {unit} at {dx},{dy}"),
            Self::Identify(Some(unit), name) => {
                write!(f, "IDENTIFY {unit} as “{}”", printable(name))
            }
            Self::Identify(None, name) => write!(f, "IDENTIFY as “{}”", printable(name)),
            Self::Title(name) => write!(f, "is called “{}”", printable(name)),
            Self::Direct(unit, _, order) => write!(f, "{unit} to {order}"),
            Self::Halt(unit) => write!(f, "{unit} to halt"),
            Self::Mark(tag, location) => write!(f, "mark {} as “{}”", location.at, printable(tag)),
            Self::Rally(Some(cell)) => write!(f, "rally at {cell}"),
            Self::Rally(None) => f.write_str("rally nowhere"),
            Self::Garbled(text, _) => f.write_str(&printable(text)),
        }
    }
}

impl fmt::Display for Why {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Garbled(Flaw::NoBatch) => {
                "a line must be a JSON object with a list of `commands`"
            }
            Self::Garbled(Flaw::TooMuch) => "a turn takes up to 998 commands and 1 MiB",
            Self::Garbled(Flaw::Gone) => "the bot has hung up",
            Self::Garbled(Flaw::NoCommand) => "it has no `command`",
            Self::Garbled(Flaw::UnknownCommand) => {
                "the commands are MOVE, GATHER, DROP, CREATE, MELEE, SHOOT and IDENTIFY"
            }
            Self::Garbled(Flaw::BadUnit) => "`unit` must be a whole number",
            Self::Garbled(Flaw::BadDirection) => "`dir` must be N, E, S or W",
            Self::Garbled(Flaw::BadValue) => {
                "`value`, `dx` and `dy` must be whole numbers, and `value` not negative"
            }
            Self::Garbled(Flaw::BadType) => "`type` must be worker, scout or tank",
            Self::NoSuchUnit | Self::NotYours => "you have no such unit",
            Self::Dead => "it is dead",
            Self::Busy => "it is not idle",
            Self::AlreadyTold => "it already has such a command this turn",
            Self::WrongKind => "that kind of unit cannot do this",
            Self::Blocked => "that tile is blocked",
            Self::Occupied => "a unit is on that tile",
            Self::NoPile => "there is no pile there",
            Self::Loaded => "it already has a load",
            Self::Unloaded => "it has no load",
            Self::TooDear => "the bank is short",
            Self::CoolingDown => "its weapon is cooling down",
            Self::OutOfReach => "no such target is within reach",
            Self::NoTarget => "nobody is there",
            Self::TooMany => "a unit holds up to 8 orders, and a side 32 tags",
        })
    }
}
