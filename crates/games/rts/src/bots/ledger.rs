//! What each known pile would earn, and so what one more worker would.

use turnback_grid::{Direction, Flood};

use crate::{Kind, Pile, RtsView, Side};

/// Rates are in crystal for a worker in so many turns.
pub(super) const RATE_TURNS: u32 = 1000;

/// A pile that can be reached.
pub(super) struct Seam {
    pub(super) pile: Pile,
    /// How long it takes from the base to the pile and back.
    pub(super) trip_turns: u32,
    pub(super) rate: u32,
    /// How many more workers it has a load for.
    pub(super) room: u32,
}

/// The piles that a side knows, the most rewarding first. `from_home` is filled from its base.
pub(super) fn seams(view: &RtsView, side: &Side, from_home: &Flood) -> Vec<Seam> {
    let seam = |pile: &Pile| {
        let steps = Direction::ALL
            .iter()
            .filter_map(|&toward| from_home.steps_to(pile.cell.step(toward)))
            .min()?;
        let steps = steps
            .saturating_sub(2 * view.rules.bank_radius())
            .max((pile.cell.square_distance(side.home) > 2).into());
        let trip_turns = (2 * u32::from(steps) * Kind::Worker.stats().step_turns).max(1);
        let rate = pile.load.min(pile.total) * RATE_TURNS / trip_turns;
        Some(Seam { pile: *pile, trip_turns, rate, room: pile.total.div_ceil(pile.load) })
    };
    let mut seams: Vec<_> = view.piles.iter().filter_map(seam).collect();
    seams.sort_by_key(|seam| std::cmp::Reverse(seam.rate));
    seams
}

/// The rate of the last pile that so many turns of work would get to, if they do not use all up.
pub(super) fn marginal_rate(seams: &[Seam], mut worker_turns: u32) -> Option<u32> {
    let is_last = |seam: &&Seam| {
        worker_turns =
            worker_turns.saturating_sub(seam.pile.total.div_ceil(seam.pile.load) * seam.trip_turns);
        worker_turns == 0
    };
    seams.iter().find(is_last).map(|seam| seam.rate)
}
