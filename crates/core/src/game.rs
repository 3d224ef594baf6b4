//! The contract between a game and everything else.

use std::fmt::Debug;
use std::ops::RangeInclusive;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::{Context, Dice, Files, OptionSpec, Options, Problem, Rejection, Seat, Seats, Viewer};

/// Plain data: it can be copied, compared, saved and sent to another thread.
pub trait Value:
    Clone + Debug + PartialEq + Serialize + DeserializeOwned + Send + Sync + 'static
{
}

impl<T> Value for T where
    T: Clone + Debug + PartialEq + Serialize + DeserializeOwned + Send + Sync + 'static
{
}

/// The rules of a game, implemented on the type that holds its world.
///
/// The same setup, seed and actions must give the same world on any machine. So use integers,
/// ordered collections and [`Context::dice`], and never a clock or a file.
pub trait Game: Value {
    /// The name on the command line and in logs, such as `connect-four`.
    const NAME: &str;
    /// The revision of the rules that a new match is played by. Raise it with any change that
    /// would alter existing logs.
    const REVISION: u32 = 1;
    /// The oldest revision that these rules can still play. A log of an older one is refused.
    /// [`Context::revision`] says which a match has.
    const OLDEST_REVISION: u32 = Self::REVISION;
    /// Whether all [candidates](Self::candidates) are legal, so that they are offered unchecked.
    const CANDIDATES_ARE_LEGAL: bool = false;
    /// Whether a public event may tell of a move that no view shows, as when all hear where a card
    /// is aimed. Otherwise `check` takes such a move for a secret, like a sealed bid.
    const MOVES_ARE_OPEN: bool = false;
    /// How often a real-time game ticks. `None` makes the game turn-based.
    const TICKS_PER_SECOND: Option<u32> = None;

    /// Everything that is settled before play. Use `()` if there is nothing to choose.
    type Setup: Setup;
    /// What a seat can do.
    type Move: Value;
    /// What a seat can see. Use `Self` if there are no secrets.
    type View: View<Self>;
    /// What can be said to have happened.
    type Event: Value;

    /// How many seats a match has, at most [`Seats::MAX`].
    fn seats(_setup: &Self::Setup) -> u8 {
        2
    }

    /// The world before the first action.
    fn start(setup: &Self::Setup, cx: &mut Context<Self>) -> Self;

    /// The seats that may move now.
    fn awaited(&self) -> Seats;

    /// Moves to offer an awaited seat, or a sample if there are too many. Those that
    /// [`check`](Self::check) refuses are left out.
    fn candidates(&self, seat: Seat) -> impl Iterator<Item = Self::Move>;

    /// Whether an awaited seat may make this move: the one definition of legality.
    fn check(&self, seat: Seat, play: &Self::Move) -> Result<(), Rejection>;

    /// Makes a move that [`check`](Self::check) has allowed.
    fn apply(&mut self, seat: Seat, play: &Self::Move, cx: &mut Context<Self>);

    /// The move that ends a seat's standing input, such as a key that is held, if it has any. A host
    /// makes it when the seat's player goes or changes.
    fn let_go(&self, _seat: Seat) -> Option<Self::Move> {
        None
    }

    /// Whether a turn-based game has a step of its own to take before anyone moves, such as the
    /// world's turn. Its host then sends a [`tick`](Self::tick) at once.
    fn is_due(&self) -> bool {
        false
    }

    /// Advances a real-time game by one tick, or takes the step that [is due](Self::is_due).
    fn tick(&mut self, _cx: &mut Context<Self>) {}

    /// Reacts to the end of the timer that [`Context::set_timer`] started with this tag.
    fn timeout(&mut self, _tag: u32, _cx: &mut Context<Self>) {}

    /// Each seat's score, such as its chips, in the order of the seats. Higher is better. It is
    /// asked once the match is over, and everyone is shown it.
    fn scores(&self) -> Option<Vec<i64>> {
        None
    }

    /// The lowest and the highest score, if a match is played for its [scores](Self::scores) and
    /// not only to win. The search and tournaments then go by those.
    fn stakes(&self) -> Option<RangeInclusive<i64>> {
        None
    }

    /// Figures of a match that is over, by name. A balance report gives the mean of each.
    fn measures(&self) -> Vec<(String, i64)> {
        Vec::new()
    }

    /// Says what is wrong with a world that the rules should never have come to. `turnback check`
    /// asks after every step.
    fn audit(&self) -> Result<(), String> {
        Ok(())
    }

    /// A world that gives an awaited seat this very view, with its secrets made up by the dice.
    /// Search bots need it, and `turnback check` uses it to look for leaks. A game that is its own
    /// view has it already.
    fn imagine(_setup: &Self::Setup, view: &Self::View, _dice: &mut Dice) -> Option<Self> {
        view.as_world().cloned()
    }

    /// Whether a move that led here from `earlier` did anything. Undo passes over one that did not,
    /// such as a mistyped command.
    fn has_changed_since(&self, earlier: &Self) -> bool {
        self != earlier
    }

    /// The facts that a log's checkpoints vouch for. Their JSON must never change within a
    /// revision, so prefer tuples of numbers and text to structs that may be refactored. Without
    /// any, a checkpoint vouches for the step, the dice and the winners.
    fn facts(&self) -> impl Serialize {}
}

/// The part of a world that a viewer may know.
pub trait View<G>: Value {
    /// What `viewer` sees of `world`.
    fn of(world: &G, viewer: Viewer) -> Self;

    /// The whole world, if that is what the view is.
    fn as_world(&self) -> Option<&G> {
        None
    }
}

/// A game with no secrets is its own view.
impl<G: Value> View<G> for G {
    fn of(world: &G, _: Viewer) -> Self {
        world.clone()
    }

    fn as_world(&self) -> Option<&G> {
        Some(self)
    }
}

/// The choices made before a match. It contains any file that they name, so a log needs no other.
pub trait Setup: Value {
    /// The options that the command line and the setup form offer.
    fn options() -> Vec<OptionSpec>;

    /// Builds a setup from options that fit [`options`](Self::options).
    fn from_options(options: &Options, files: &dyn Files) -> Result<Self, Problem>;

    /// Refuses a setup that cannot be played. It also guards setups that were read from a log.
    fn validate(&self) -> Result<(), Problem> {
        Ok(())
    }

    /// Something that its author should know of a setup which can be played all the same.
    fn warning(&self) -> Option<Problem> {
        None
    }

    /// Builds and validates a setup from keys and values as a user gave them.
    fn from_choices<K: AsRef<str>, V: AsRef<str>>(
        choices: &[(K, V)],
        files: &dyn Files,
    ) -> Result<Self, Problem> {
        let setup = Self::from_options(&Options::resolve(&Self::options(), choices)?, files)?;
        setup.validate()?;
        Ok(setup)
    }
}

impl Setup for () {
    fn options() -> Vec<OptionSpec> {
        Vec::new()
    }

    fn from_options(_: &Options, _: &dyn Files) -> Result<Self, Problem> {
        Ok(())
    }
}

/// How a match ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Outcome {
    /// Who won: nobody in a draw.
    pub winners: Seats,
}

impl Outcome {
    /// Nobody won.
    pub const DRAW: Self = Self { winners: Seats::NONE };

    /// A seat or a team won.
    pub fn win(winners: impl Into<Seats>) -> Self {
        Self { winners: winners.into() }
    }
}
