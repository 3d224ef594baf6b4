//! Makes the way to a fault shorter: first by finding it sooner in other games, and then by leaving
//! actions out.

use std::collections::BTreeSet;

use turnback_core::{Action, Game, GameState, Output, Transition, catch_panic};

use super::inspection::Inspection;
use super::{Checker, Coverage, Fault, Trail};

/// Each of the two ways may play this many steps.
const EFFORT: usize = 100_000;
const MAX_OTHER_GAMES: u64 = 2000;
/// An endless match that never repeats itself is shown this far.
const ENDLESS_SAMPLE: usize = 1000;

impl<G: Game> Checker<G> {
    pub(super) fn shrink(&self, mut best: Trail<G>) -> Trail<G> {
        if best.fault == Fault::Endless {
            return self.cut_at_repeat(best);
        }
        let (mut spent, first) = (0, best.game + 1);
        for game in first..first + MAX_OTHER_GAMES {
            let Some(limit) = best.actions.len().checked_sub(1).filter(|_| spent < EFFORT) else {
                break;
            };
            let mut coverage = Coverage::default();
            match self.play(game, limit, &mut coverage) {
                Err(other) if other.fault == best.fault && other.actions.len() <= limit => {
                    best = other;
                }
                _ => spent += (coverage.actions as usize).max(limit / 8),
            }
        }
        let (mut size, mut spent) = (best.actions.len().div_ceil(2), 0);
        while size > 0 {
            let mut start = 0;
            while start < best.actions.len() && spent < EFFORT {
                let kept = best
                    .actions
                    .iter()
                    .enumerate()
                    .filter(|(it, _)| !(start..start + size).contains(it));
                spent += best.actions.len();
                match self.retrace(best.game, kept.map(|(_, action)| action)) {
                    Some(other)
                        if other.fault == best.fault
                            && other.actions.len() < best.actions.len() =>
                    {
                        best = other;
                    }
                    _ => start += size,
                }
            }
            size /= 2;
        }
        best
    }

    /// Takes those of some actions that are accepted, and gives the fault that they come to, if any.
    fn retrace<'a>(
        &self,
        game: u64,
        wanted: impl Iterator<Item = &'a Action<G>>,
    ) -> Option<Trail<G>> {
        let mut actions = Vec::new();
        let result = catch_panic(|| {
            let Transition { mut state, mut output } =
                GameState::<G>::start(&self.table.setup, self.table.arm.seed_of(game));
            let mut inspection = Inspection::begin(self, game, true);
            inspection.look_at(&state, output.crash.as_deref(), &mut actions)?;
            for action in wanted {
                if state.advance(actions.push_mut(action.clone()), &mut output).is_ok() {
                    inspection.follow(action)?;
                    inspection.look_at(&state, output.crash.as_deref(), &mut actions)?;
                } else {
                    actions.pop();
                }
            }
            Ok(())
        });
        let (fault, detail) = result.unwrap_or_else(|panic| Err((Fault::Panic, panic))).err()?;
        Some(Trail { game, actions, fault, detail })
    }

    /// Stops where the match is first back at facts that it has had.
    fn cut_at_repeat(&self, mut trail: Trail<G>) -> Trail<G> {
        let mut state =
            GameState::<G>::start(&self.table.setup, self.table.arm.seed_of(trail.game)).state;
        let mut seen = BTreeSet::from([state.gist()]);
        trail.actions.truncate(ENDLESS_SAMPLE);
        let repeat = trail.actions.iter().position(|action| {
            state.advance(action, &mut Output::default()).is_ok() && !seen.insert(state.gist())
        });
        if let Some(place) = repeat {
            trail.actions.truncate(place + 1);
            trail.detail += "; this is where it first comes back to an earlier position";
        }
        trail
    }
}
