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

    /// The moves that it considers, each with a score that is higher for a better one. The debugger
    /// calls this in place of [`think`](Self::think). A bot that cannot say gives none.
    fn weigh(&mut self, _sight: &Sight<G>) -> Vec<(G::Move, i64)> {
        Vec::new()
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

    /// Cannot play at all, which breaks the match off with this reason.
    pub fn fail(reason: &str) -> Self {
        Self { failure: Some(reason.into()), ..Self::pass() }
    }

    /// In a real-time game, is not asked again for this long. It always rests at least one tick.
    pub fn then_rest(self, rest: Ticks) -> Self {
        Self { rest: rest.max(self.rest), ..self }
    }
}

/// What a seat knows. Each part is worked out only if the bot asks for it.
pub struct Sight<'a, G: Game> {
    pub(crate) seat: Seat,
    pub(crate) source: Source<'a, G>,
}

pub(crate) enum Source<'a, G: Game> {
    State(&'a GameState<G>, &'a [Told<G::Event>]),
    Projected(&'a SeatView<G>, &'a [G::Event]),
}

impl<G: Game> Sight<'_, G> {
    /// The seat that the bot plays.
    pub fn seat(&self) -> Seat {
        self.seat
    }

    /// The seat's view.
    pub fn view(&self) -> Cow<'_, G::View> {
        match self.source {
            Source::State(state, _) => Cow::Owned(state.view(Viewer::Seat(self.seat))),
            Source::Projected(seen, _) => Cow::Borrowed(&seen.view),
        }
    }

    /// The moves on offer, all of them legal.
    pub fn offered(&self) -> impl Iterator<Item = G::Move> {
        match self.source {
            Source::State(state, _) => Either::Left(state.offered(self.seat)),
            Source::Projected(seen, _) => Either::Right(seen.offered.iter().cloned()),
        }
    }

    /// The seat's events since the bot last thought.
    pub fn events(&self) -> impl Iterator<Item = &G::Event> {
        match self.source {
            Source::State(_, events) => Either::Left(
                events.iter().filter_map(|told| told.heard_by(Viewer::Seat(self.seat))),
            ),
            Source::Projected(_, events) => Either::Right(events.iter()),
        }
    }
}
