//! Bots playing a bare state as fast as they can, with no store, thread or clock.

use turnback_core::{Action, Game, GameState, Output, Rejection, Seat, Ticks, Told, Transition};

use crate::bot::Source;
use crate::{Bot, Kit, Sight};

const EVENTS_OF_A_SHORT_MATCH: usize = 32;

/// A match between bots, in which time waits for them.
pub struct Lockstep<G: Game> {
    state: GameState<G>,
    output: Output<G>,
    players: Vec<Option<Seated<G>>>,
}

struct Seated<G: Game> {
    bot: Box<dyn Bot<G>>,
    events_read: usize,
    wakes_at: Ticks,
}

impl<G: Game> Lockstep<G> {
    /// Starts a match between bots of a kit. A seat whose name is no bot's never moves.
    pub fn start(kit: &Kit<G>, setup: &G::Setup, seed: u64, names: &[impl AsRef<str>]) -> Self {
        let bots =
            names.iter().zip(0..).map(|(name, i)| kit.build(name.as_ref(), setup, seed, Seat(i)));
        Self::new(GameState::start(setup, seed), bots)
    }

    /// Goes on from any state, with a bot or none for each seat.
    pub fn new(
        Transition { state, mut output }: Transition<G>,
        bots: impl IntoIterator<Item = Option<Box<dyn Bot<G>>>>,
    ) -> Self {
        output.events.reserve(EVENTS_OF_A_SHORT_MATCH);
        let seated = |bot| Seated { bot, events_read: 0, wakes_at: Ticks(0) };
        Self { state, output, players: bots.into_iter().map(|bot| bot.map(seated)).collect() }
    }

    /// The state so far.
    pub fn state(&self) -> &GameState<G> {
        &self.state
    }

    /// All that has happened so far.
    pub fn events(&self) -> &[Told<G::Event>] {
        &self.output.events
    }

    /// Why the rules or a bot broke the match off, if they did.
    pub fn crash(&self) -> Option<&str> {
        self.output.crash.as_deref()
    }

    /// What happens next: a bot's move if one has any, or else a tick or the shortest timer.
    /// `None` means that the match is over, or stuck.
    #[inline]
    pub fn decide(&mut self) -> Option<Action<G>> {
        let (state, events) = (&self.state, &self.output.events);
        for seat in state.awaited().iter() {
            let Some(Some(player)) = self.players.get_mut(seat.index()) else { continue };
            if G::TICKS_PER_SECOND.is_some() && state.ticks() < player.wakes_at {
                continue;
            }
            let source = Source::State(state, &events[player.events_read..]);
            let decision = player.bot.think(&Sight { seat, source });
            player.events_read = events.len();
            player.wakes_at = state.ticks() + decision.rest;
            if let Some(play) = decision.play {
                return Some(Action::Play(seat, play));
            }
            if let Some(reason) = decision.failure {
                self.output.crash = Some(reason.into());
                return None;
            }
        }
        if state.outcome().is_some() {
            for (player, seat) in self.players.iter_mut().zip((0..).map(Seat)) {
                if let Some(Seated { mut bot, events_read, .. }) = player.take() {
                    bot.finish(&Sight {
                        seat,
                        source: Source::State(state, &events[events_read..]),
                    });
                }
            }
        } else if state.can_tick() {
            return Some(Action::Tick);
        }
        state.timers().iter().min_by_key(|timer| timer.millis).copied().map(Action::Timeout)
    }

    /// Applies an action, usually the one just [decided](Self::decide).
    #[inline]
    pub fn apply(&mut self, action: &Action<G>) -> Result<(), Rejection> {
        self.state.advance(action, &mut self.output)
    }

    /// Plays until the match is over or stuck, or has reached a step. A bot's illegal move fails.
    pub fn play_until(&mut self, step: usize) -> Result<&GameState<G>, Rejection> {
        while self.state.step() < step
            && let Some(action) = self.decide()
        {
            self.apply(&action)?;
        }
        Ok(&self.state)
    }
}

impl<G: Game> std::fmt::Debug for Lockstep<G> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("Lockstep").field("state", &self.state).finish_non_exhaustive()
    }
}
