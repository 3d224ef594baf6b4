//! What a bot is given, and what it gives back.

use std::borrow::Cow;

use either::Either;
use turnback_core::{Game, GameState, Seat, SeatView, Ticks, Told, Viewer};

/// A player that is a program. It must get its randomness from the dice that it was built with.
///
/// After a rewind the bot is built afresh and told every event from the start.
pub trait Bot<G: Game>: Send {
    /// Decides what to do. Its seat is awaited whenever this is called.
    fn think(&mut self, sight: &Sight<G>) -> Decision<G>;

    /// Is shown how the match ended.
    fn finish(&mut self, _sight: &Sight<G>) {}

    /// The moves that it considers. The debugger calls this in place of [`think`](Self::think). A bot
    /// that cannot say gives none.
    fn weigh(&mut self, _sight: &Sight<G>) -> Vec<Weight<G>> {
        Vec::new()
    }

    /// Goes through an earlier moment again for the debugger, which does not want the decision.
    fn recall(&mut self, sight: &Sight<G>) {
        self.think(sight);
    }
}

/// What a bot thinks of a move.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Weight<G: Game> {
    /// The move.
    pub play: G::Move,
    /// Higher for a better one. A search gives the chance of winning, out of [`WIN`](crate::WIN).
    pub score: i64,
    /// How often a search tried it.
    pub visits: Option<u32>,
}

impl<G: Game> Weight<G> {
    /// A move with a score in the bot's own units.
    pub fn new(play: G::Move, score: impl Into<i64>) -> Self {
        Self { play, score: score.into(), visits: None }
    }
}

/// A move or none, and when to be asked again.
#[derive(Clone, Debug, PartialEq)]
pub struct Decision<G: Game> {
    pub(crate) play: Option<G::Move>,
    pub(crate) rest: Ticks,
    pub(crate) failure: Option<Box<str>>,
}

impl<G: Game> Decision<G> {
    /// Makes a move, and waits for the next prompt or tick.
    pub fn play(play: G::Move) -> Self {
        Self { play: Some(play), ..Self::pass() }
    }

    /// Makes no move until the next prompt or tick.
    pub fn pass() -> Self {
        Self { play: None, rest: Ticks(1), failure: None }
    }

    /// Makes the move with the highest score, and of equals the last.
    pub fn best(weights: Vec<Weight<G>>) -> Self {
        weights
            .into_iter()
            .max_by_key(|it| it.score)
            .map_or_else(Self::pass, |it| Self::play(it.play))
    }

    /// Cannot play at all, which breaks the match off with this reason.
    pub fn fail(reason: &str) -> Self {
        Self { failure: Some(reason.into()), ..Self::pass() }
    }

    /// The move that it makes.
    #[doc(hidden)]
    pub fn into_play(self) -> Option<G::Move> {
        self.play
    }

    /// In a real-time game, is not asked again for this long. It always rests at least one tick.
    pub fn then_rest(self, rest: Ticks) -> Self {
        Self { rest: rest.max(self.rest), ..self }
    }
}

/// What a seat knows. Each part is worked out only if the bot asks for it.
pub struct Sight<'a, G: Game> {
    seat: Seat,
    source: Vantage<'a, G>,
}

enum Vantage<'a, G: Game> {
    State(&'a GameState<G>, &'a [Told<G::Event>]),
    /// With only some of the legal moves on offer.
    Narrowed(&'a GameState<G>, &'a [G::Move]),
    Projected(&'a SeatView<G>, &'a [G::Event]),
}

impl<'a, G: Game> Sight<'a, G> {
    /// What a seat sees of a state, with no events: for asking a bot about an imagined world.
    pub fn of(state: &'a GameState<G>, seat: Seat) -> Self {
        Self::since(state, seat, &[])
    }

    /// The same, with those of some events that it may know of.
    pub(crate) fn since(state: &'a GameState<G>, seat: Seat, events: &'a [Told<G::Event>]) -> Self {
        Self { seat, source: Vantage::State(state, events) }
    }

    /// What a seat of a live match knows, with the events that are new to its bot.
    pub(crate) fn projected(seen: &'a SeatView<G>, seat: Seat, events: &'a [G::Event]) -> Self {
        Self { seat, source: Vantage::Projected(seen, events) }
    }

    /// What a seat sees of a state, with only some of its legal moves on offer.
    #[doc(hidden)]
    pub fn among(state: &'a GameState<G>, seat: Seat, moves: &'a [G::Move]) -> Self {
        Self { seat, source: Vantage::Narrowed(state, moves) }
    }

    /// The seat that the bot plays.
    pub fn seat(&self) -> Seat {
        self.seat
    }

    /// The seat's view.
    pub fn view(&self) -> Cow<'_, G::View> {
        match self.source {
            Vantage::State(state, _) | Vantage::Narrowed(state, _) => {
                Cow::Owned(state.view(Viewer::Seat(self.seat)))
            }
            Vantage::Projected(seen, _) => Cow::Borrowed(&seen.view),
        }
    }

    /// The moves on offer, all of them legal.
    pub fn offered(&self) -> impl Iterator<Item = G::Move> {
        match self.source {
            Vantage::State(state, _) => Either::Left(state.offered(self.seat)),
            Vantage::Narrowed(_, moves) => Either::Right(moves.iter().cloned()),
            Vantage::Projected(seen, _) => Either::Right(seen.offered.iter().cloned()),
        }
    }

    /// The seat's events since the bot last thought.
    pub fn events(&self) -> impl Iterator<Item = &G::Event> {
        match self.source {
            Vantage::State(_, events) => Either::Left(
                events.iter().filter_map(|told| told.heard_by(Viewer::Seat(self.seat))),
            ),
            Vantage::Narrowed(..) => Either::Right([].iter()),
            Vantage::Projected(_, events) => Either::Right(events.iter()),
        }
    }
}

impl<G: Game> std::fmt::Debug for Sight<'_, G> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("Sight").field("seat", &self.seat).finish_non_exhaustive()
    }
}
