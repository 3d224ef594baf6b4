//! Who takes a seat.

use std::fmt;
use std::sync::Arc;

use serde::{Serialize, Serializer};
use turnback_core::Problem;

use crate::Bot;

/// Stands for a person in a list of players.
pub const HUMAN: &str = "human";

pub(crate) const MCTS: &str = "mcts";
pub(crate) const LEARNED: &str = "learned";
pub(crate) const PYTHON: &str = "py";

/// Who takes a seat. As text it is the name that a list of players gives it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Player {
    /// A person.
    Human,
    /// One of the kit's bots.
    Bot(&'static str),
    /// The search bot with a budget of its own, such as `mcts:5000`.
    Searcher(Arc<str>),
    /// A bot that the setup brings, such as `plan:greedy`.
    #[doc(hidden)]
    Brought(Arc<str>),
    /// Another program, such as `tcp:localhost:9090`.
    Outside(Arc<str>),
    /// A bot that goes by a file of weights, such as `learned:mine.weights`.
    #[doc(hidden)]
    Learned(Arc<str>),
    /// A Python file that is run as a child process, such as `py:bot.py`.
    #[doc(hidden)]
    Python(Arc<str>),
}

impl Player {
    /// The name of its bot, if it has one in the kit.
    pub fn bot(&self) -> Option<&'static str> {
        match self {
            Self::Bot(name) => Some(name),
            Self::Searcher(_) => Some(MCTS),
            _ => None,
        }
    }

    /// Whether it starts or calls another program, which no file may ask for.
    #[doc(hidden)]
    pub fn is_a_program(&self) -> bool {
        matches!(self, Self::Outside(_) | Self::Python(_))
    }
}

impl AsRef<str> for Player {
    fn as_ref(&self) -> &str {
        match self {
            Self::Human => HUMAN,
            Self::Bot(name) => name,
            Self::Searcher(name)
            | Self::Brought(name)
            | Self::Outside(name)
            | Self::Learned(name)
            | Self::Python(name) => name,
        }
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.as_ref())
    }
}

impl Serialize for Player {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.as_ref())
    }
}

/// Makes the bot that stands for another program, given what follows the colon in its name. It
/// must only check that address, and reach the program when it first thinks.
pub type Gateway<G> = fn(&str) -> Result<Box<dyn Bot<G>>, Problem>;
