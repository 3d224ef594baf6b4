//! Bots playing a bare state as fast as they can, with no store, thread or clock.

use turnback_core::{
    Action, Game, GameState, Output, Rejection, Seat, Seats, Ticks, Told, Transition,
};

use crate::schedule::Next;
use crate::{Bot, Kit, Schedule, Sight};

const EVENTS_OF_A_SHORT_MATCH: usize = 32;

/// A match between bots, in which time waits for them.
pub struct Lockstep<G: Game> {
    state: GameState<G>,
    output: Output<G>,
    players: Vec<Option<Seated<G>>>,
    /// The seats that have one.
    bots: Seats,
    schedule: Schedule,
}

struct Seated<G: Game> {
    bot: Box<dyn Bot<G>>,
    events_read: usize,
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
        let seated = |bot| Seated { bot, events_read: 0 };
        let players: Vec<_> = bots.into_iter().map(|bot| bot.map(seated)).collect();
        let seats = (0..players.len().min(Seats::MAX) as u8).map(Seat);
        let bots = seats.filter(|seat| players[seat.index()].is_some()).collect();
        let mut schedule = Schedule::default();
        schedule.follow(state.standing());
        Self { state, output, players, bots, schedule }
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

    /// What happens next: a step that is due, a timer whose time has come, a bot's move, or else
    /// the next tick or the earliest timer. `None` means that the match is over, or stuck.
    #[inline]
    pub fn decide(&mut self) -> Option<Action<G>> {
        let mut bots = self.bots;
        loop {
            let seat = match self.schedule.next(&self.state, bots) {
                Next::Bot(seat) => seat,
                Next::Lapse(lapse) => return Some(lapse.action()),
                Next::Nothing => break,
            };
            let player = self.players[seat.index()].as_mut()?;
            let unread = &self.output.events[player.events_read..];
            let decision = player.bot.think(&Sight::since(&self.state, seat, unread));
            player.events_read = self.output.events.len();
            if G::TICKS_PER_SECOND.is_some() {
                self.schedule.rest(seat, self.state.standing(), decision.rest);
            }
            if let Some(play) = decision.play {
                return Some(Action::Play(seat, play));
            }
            if let Some(reason) = decision.failure {
                self.output.crash = Some(reason.into());
                return None;
            }
            bots = bots - seat.into();
        }
        if self.state.outcome().is_some() {
            self.show_the_end();
        }
        None
    }

    fn show_the_end(&mut self) {
        for (player, seat) in self.players.iter_mut().zip((0..).map(Seat)) {
            if let Some(Seated { mut bot, events_read }) = player.take() {
                bot.finish(&Sight::since(&self.state, seat, &self.output.events[events_read..]));
            }
        }
    }

    /// Applies an action, usually the one just [decided](Self::decide).
    #[inline]
    pub fn apply(&mut self, action: &Action<G>) -> Result<(), Rejection> {
        self.schedule.advance(&mut self.state, action, &mut self.output)
    }

    /// Those of some seats that have no bot here, and are to be asked before any that has.
    #[inline]
    pub(crate) fn awake(&self, seats: Seats) -> Seats {
        let seats = if self.state.is_due() { Seats::NONE } else { seats };
        self.schedule.awake(self.state.standing(), seats).collect()
    }

    /// Has such a seat rest from now, as a bot does after a decision.
    #[inline]
    pub(crate) fn rest(&mut self, seat: Seat, rest: Ticks) {
        self.schedule.rest(seat, self.state.standing(), rest);
    }

    /// A copy with other bots, which are told every event from the start.
    pub(crate) fn fork(&self, bots: impl IntoIterator<Item = Option<Box<dyn Bot<G>>>>) -> Self {
        let now = Transition { state: self.state.clone(), output: self.output.clone() };
        Self { schedule: self.schedule.clone(), ..Self::new(now, bots) }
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
