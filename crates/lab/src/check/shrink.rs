//! Makes the way to a fault shorter: first by finding it sooner in other games, and then by leaving
//! actions out.

use std::collections::BTreeSet;

use turnback_core::Problem;
use turnback_core::testing::{Fault, Rigour};
use turnback_rules::{MatchAction, Simulator};

use super::{Checker, Trail, rigour};

/// Each of the two ways may play this many steps.
const EFFORT: usize = 100_000;
const MAX_OTHER_GAMES: u64 = 2000;
/// An endless match that never repeats itself is shown this far.
const ENDLESS_SAMPLE: usize = 1000;

impl Checker {
    pub(super) fn shrink(&self, mut best: Trail) -> Result<Trail, Problem> {
        if best.finding.fault == Fault::Endless {
            return self.cut_at_repeat(best);
        }
        let mut simulator = self.lineup.simulator();
        self.try_other_games(&mut *simulator, &mut best);
        self.leave_actions_out(&mut *simulator, &mut best);
        Ok(best)
    }

    fn try_other_games(&self, simulator: &mut dyn Simulator, best: &mut Trail) {
        let mut spent = 0;
        for game in best.game + 1..=best.game + MAX_OTHER_GAMES {
            let Some(limit) = best.finding.actions.len().checked_sub(1).filter(|_| spent < EFFORT)
            else {
                return;
            };
            let coverage = self.play(simulator, game, limit);
            match coverage.first_fault {
                Some(other)
                    if other.finding.fault == best.finding.fault
                        && other.finding.actions.len() <= limit =>
                {
                    *best = other;
                }
                _ => spent += (coverage.actions as usize).max(limit / 8),
            }
        }
    }

    /// Tries without each half, then without each quarter, and so on.
    fn leave_actions_out(
        &self,
        simulator: &mut dyn Simulator,
        Trail { game, finding }: &mut Trail,
    ) {
        let seed = self.lineup.arm.seed_of(*game);
        let at_every_step = Rigour { steps_per_sample: 1, ..rigour(*game) };
        let mut size = finding.actions.len().div_ceil(2);
        let mut spent = 0;
        while size > 0 {
            let mut start = 0;
            while start < finding.actions.len() && spent < EFFORT {
                let length = finding.actions.len();
                let kept =
                    [&finding.actions[..start], &finding.actions[length.min(start + size)..]]
                        .concat();
                spent += length;
                match simulator.retrace(seed, at_every_step, &kept) {
                    Some(other) if other.fault == finding.fault && other.actions.len() < length => {
                        *finding = other;
                    }
                    _ => start += size,
                }
            }
            size /= 2;
        }
    }

    /// Stops where the match is first back at facts that it has had.
    fn cut_at_repeat(&self, mut trail: Trail) -> Result<Trail, Problem> {
        let mut game = self.lineup.variant.start(self.lineup.terms(trail.game))?;
        let mut seen = BTreeSet::from([game.gist()]);
        let actions = &mut trail.finding.actions;
        actions.truncate(ENDLESS_SAMPLE);
        let repeat = actions.iter().position(|action| {
            game.apply(&MatchAction::Inject(action.clone())).is_ok() && !seen.insert(game.gist())
        });
        if let Some(place) = repeat {
            actions.truncate(place + 1);
            trail.finding.detail += "; this is where it first comes back to an earlier position";
        }
        Ok(trail)
    }
}
