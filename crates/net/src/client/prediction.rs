//! Shows a real-time game as it will be when a move made now reaches the server. Each frame starts
//! again from the server's latest word, so a wrong guess lasts only until the next.

use std::time::Instant;

use turnback_core::{Action, Dice, Game, GameState, SeatView, Ticks, View, Viewer, reduce};

use crate::Remote;

/// It never runs further ahead than this. With no news, the picture then stands still.
const MAX_LEAD: f64 = 24.0;
/// Its clock runs at most this much fast or slow to get to where it should be.
const MAX_SLEW: f64 = 0.1;
const SLEW_PER_TICK: f64 = 0.03;
/// More rolls than a stretch of play takes.
const BLANK_ROLLS: usize = 64;

#[derive(Default)]
pub(super) struct Predictor {
    /// The game time that was last shown, and when.
    clock: Option<(f64, Instant)>,
}

impl Predictor {
    /// The tick that a move made now belongs to.
    pub(super) fn tick(&self) -> Option<Ticks> {
        self.clock.map(|(ticks, _)| Ticks(ticks as u32))
    }

    /// Jitter moves the target about, and the clock follows it gently.
    fn advance(&mut self, confirmed: f64, target: f64, rate: f64, now: Instant) -> u32 {
        let ticks = self.clock.map_or(target, |(ticks, then)| {
            let slew = ((target - ticks) * SLEW_PER_TICK).clamp(-MAX_SLEW, MAX_SLEW);
            ticks + now.duration_since(then).as_secs_f64() * rate * (1.0 + slew)
        });
        self.clock.insert((ticks.clamp(confirmed, confirmed + MAX_LEAD), now)).0 as u32
    }

    /// Only a game that is its own view is predicted, since a client is not sent the setup.
    pub(super) fn run_ahead<G: Game>(
        &mut self,
        seen: &mut SeatView<G>,
        remote: &Remote,
        came_at: Instant,
        now: Instant,
    ) {
        let (Some(world), Some(seat), Some(rate), Some(_)) =
            (seen.view.as_world(), remote.seat, G::TICKS_PER_SECOND, seen.prompt)
        else {
            self.clock = None;
            return;
        };
        let (confirmed, rate) = (seen.position.ticks, f64::from(rate));
        let lead = (now.duration_since(came_at) + remote.round_trip()).as_secs_f64() * rate + 1.0;
        let until =
            Ticks(self.advance(confirmed.0.into(), f64::from(confirmed.0) + lead, rate, now));

        // No chance comes off, so what the dice decide is not shown before the server has said it.
        let mut state =
            GameState::new(world.clone(), Dice::new(0).forcing([Dice::HIGHEST; BLANK_ROLLS]));
        let mut pending = remote.pending.iter().peekable();
        loop {
            let tick = confirmed + state.ticks();
            let action = match pending.next_if(|play| play.at.is_none_or(|at| at <= tick)) {
                Some(own) => serde_json::from_value(own.play.clone())
                    .ok()
                    .map(|play| Action::Play(seat, play)),
                None if tick < until => Some(Action::Tick),
                None => break,
            };
            match action.map(|action| reduce(&state, &action)) {
                // That a player is out, or has won, is for the server to say.
                Some(Ok(next)) if next.state.awaited() != state.awaited() => break,
                Some(Ok(next)) => state = next.state,
                _ => {}
            }
        }
        (seen.view, seen.position.ticks) =
            (state.view(Viewer::Seat(seat)), confirmed + state.ticks());
    }
}
