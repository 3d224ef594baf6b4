//! The order of play. Simulations, searches and live matches all go by it, and so agree:
//!
//! 1. a step that is due,
//! 2. any timer whose time has come,
//! 3. the bots that are awaited and not resting, the lowest seat first,
//! 4. and then time passes, to the next tick or to the earliest timer.

#![expect(clippy::inline_always, reason = "a call for each action costs a fast game a tenth")]

use std::time::Duration;

use turnback_core::{
    Action, Game, GameState, Output, Rejection, Seat, Seats, Standing, Ticks, Timer,
};

/// What comes of time alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lapse {
    /// A tick, or a step that is due.
    Tick,
    /// A timer runs out.
    Timeout(Timer),
}

impl Lapse {
    #[inline]
    pub(crate) fn action<G: Game>(self) -> Action<G> {
        match self {
            Self::Tick => Action::Tick,
            Self::Timeout(timer) => Action::Timeout(timer),
        }
    }
}

pub(crate) enum Next {
    Bot(Seat),
    Lapse(Lapse),
    Nothing,
}

/// When a match's timers run out, and until when its bots rest. Its time is the game's own.
#[derive(Clone, Debug, Default)]
pub struct Schedule {
    /// How far time has been let pass, other than by ticks.
    reached: Duration,
    deadlines: Vec<(Timer, Duration)>,
    /// For each seat, the tick at which its rest ends. In a turn-based game it is the step.
    wakes_at: [u32; Seats::MAX],
}

fn time_of_tick(ticks: u32, rate: u32) -> Duration {
    Duration::from_secs(ticks.into()) / rate
}

impl Schedule {
    /// What happens next, if these seats have bots.
    #[inline(always)]
    pub(crate) fn next<G: Game>(&self, state: &GameState<G>, bots: Seats) -> Next {
        if state.is_due() {
            return Next::Lapse(Lapse::Tick);
        }
        let standing = state.standing();
        if let Some(seat) = self.awake(standing, bots).next() {
            return Next::Bot(seat);
        }
        // With no timer to race a tick, the time until it need not be worked out.
        let lapse = if self.deadlines.is_empty() {
            standing.ticks_per_second.map(|_| Lapse::Tick)
        } else {
            self.coming(standing).map(|(_, lapse)| lapse)
        };
        lapse.map_or(Next::Nothing, Next::Lapse)
    }

    /// Those of some bots that are to be asked now. There are none while a timer is overdue.
    #[inline]
    pub fn awake(&self, standing: Standing, bots: Seats) -> impl Iterator<Item = Seat> + use<'_> {
        let is_overdue = self.next_timer(standing).is_some_and(|(left, _)| left.is_zero());
        let asked = if is_overdue { Seats::NONE } else { standing.awaited & bots };
        let now = match standing.ticks_per_second {
            Some(_) => standing.ticks.0,
            None => standing.step as u32,
        };
        asked.iter().filter(move |seat| self.wakes_at[seat.index()] <= now)
    }

    /// What comes if nobody moves, and after how long. Of a tick and a timer at once, it is the tick.
    #[inline]
    pub fn coming(&self, standing: Standing) -> Option<(Duration, Lapse)> {
        let timer = self.next_timer(standing).map(|(left, timer)| (left, Lapse::Timeout(timer)));
        let Some(rate) = standing.ticks_per_second else { return timer };
        let to_tick = time_of_tick(standing.ticks.0 + 1, rate).saturating_sub(self.now(standing));
        timer.filter(|(left, _)| *left < to_tick).or(Some((to_tick, Lapse::Tick)))
    }

    /// The timer that runs out first, and how long it has left.
    #[inline]
    pub fn next_timer(&self, standing: Standing) -> Option<(Duration, Timer)> {
        let &(timer, deadline) = self.deadlines.iter().min_by_key(|(_, deadline)| *deadline)?;
        Some((deadline.saturating_sub(self.now(standing)), timer))
    }

    fn now(&self, standing: Standing) -> Duration {
        let by_ticks = standing.ticks_per_second.map(|rate| time_of_tick(standing.ticks.0, rate));
        self.reached.max(by_ticks.unwrap_or_default())
    }

    /// Notes the timers that an action has set or stopped.
    #[inline]
    pub fn follow(&mut self, standing: Standing) {
        if !(standing.timers.is_empty() && self.deadlines.is_empty()) {
            self.follow_timers(standing);
        }
    }

    fn follow_timers(&mut self, standing: Standing) {
        let now = self.now(standing);
        self.deadlines.retain(|(timer, _)| standing.timers.contains(timer));
        for &timer in standing.timers {
            if self.deadlines.iter().all(|(known, _)| *known != timer) {
                self.deadlines.push((timer, now + Duration::from_millis(timer.millis.into())));
            }
        }
    }

    /// Lets time pass up to the end of a timer, just before its timeout.
    pub fn reach(&mut self, timer: Timer) {
        if let Some(&(_, deadline)) = self.deadlines.iter().find(|(known, _)| *known == timer) {
            self.reached = self.reached.max(deadline);
        }
    }

    /// Lets time pass in a turn-based game, but not beyond the next timer. It gives how much did.
    pub fn pass(&mut self, time: Duration) -> Duration {
        let until_each = self.deadlines.iter().map(|(_, at)| at.saturating_sub(self.reached));
        let passed = until_each.fold(time, Duration::min);
        self.reached += passed;
        passed
    }

    /// Forgets the timers, so that each runs its whole time again.
    pub fn restart_timers(&mut self) {
        self.reached = Duration::ZERO;
        self.deadlines.clear();
    }

    /// Has a bot rest after a decision at some moment: in real time for as long as it asked, and in
    /// a turn-based game until something has happened.
    #[inline]
    pub fn rest(&mut self, seat: Seat, asked_at: Standing, rest: Ticks) {
        self.wakes_at[seat.index()] = match asked_at.ticks_per_second {
            Some(_) => asked_at.ticks.0.saturating_add(rest.0),
            None => asked_at.step as u32 + 1,
        };
    }

    /// Applies an action to a state, and keeps up with it.
    #[inline(always)]
    pub(crate) fn advance<G: Game>(
        &mut self,
        state: &mut GameState<G>,
        action: &Action<G>,
        output: &mut Output<G>,
    ) -> Result<(), Rejection> {
        state.advance(action, output)?;
        if let Action::Timeout(timer) = action {
            self.reach(*timer);
        }
        self.follow(state.standing());
        Ok(())
    }
}
