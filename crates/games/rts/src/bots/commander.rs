//! The strongest bot: it scouts, shares out piles, builds what will pay back, defends and attacks.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use turnback_ai::{Bot, Decision, Sight};
use turnback_grid::{Cell, Direction, Flood};

use super::chain::{Chain, Prospect};
use super::defence::{WATCH_POSTS, defend, foes, is_fighting, post_of};
use super::{DUTY, Staff, WORK, decide, is_exploring, pile_of};
use crate::{Kind, Order, Pile, Rts, Unit, UnitId};

/// A pile with less than this is left to workers on foot.
const WORTH_A_CHAIN: u32 = 100;
const MAX_WORKERS: usize = 26;

#[derive(Default)]
pub(crate) struct Commander {
    from_home: Flood,
    chains: Vec<Chain>,
    has_scouted: bool,
    /// The enemy tanks that it has seen, and not seen die.
    tanks_at_large: BTreeSet<UnitId>,
}

/// A pile that can be reached, with the tile beside it that is the fewest steps from the base.
struct Seam {
    pile: Pile,
    beside: Cell,
    steps: u32,
}

impl Bot<Rts> for Commander {
    fn think(&mut self, sight: &Sight<Rts>) -> Decision<Rts> {
        decide(sight, |staff| {
            self.chains.retain_mut(|chain| {
                chain.shorten(staff.view);
                !chain.links.is_empty()
            });
            let mut seams = self.survey(staff);
            let wish = self.lay_chain(staff, &mut seams);
            let free = self.man_chains(staff);
            share_out(staff, &seams, &free);
            staff.scout(staff.side.home);
            self.invest(staff, wish);
            defend(staff);
        })
    }
}

impl Commander {
    /// The piles that no chain has, by ways that cross no chain and no tank's post.
    fn survey(&mut self, staff: &Staff) -> Vec<Seam> {
        let mut taken = staff.side.blocked.clone();
        let chained = || self.chains.iter().flat_map(Chain::cells);
        for cell in chained().chain(staff.own(Kind::Tank).filter_map(|tank| post_of(staff, tank))) {
            taken.set(cell, true);
        }
        self.from_home.seek(&taken, staff.side.home, |_| false);
        let seam = |&pile: &Pile| {
            let sides = Direction::ALL.map(|toward| pile.cell.step(toward));
            let (steps, beside) = sides
                .into_iter()
                .filter_map(|cell| Some((self.from_home.steps_to(cell)?, cell)))
                .min()?;
            Some(Seam { pile, beside, steps: steps.into() })
        };
        staff
            .view
            .piles
            .iter()
            .filter(|pile| !chained().any(|cell| cell == pile.cell))
            .filter_map(seam)
            .collect()
    }

    /// Starts the most rewarding chain if it has the workers. If not, it gives that prospect and
    /// how many it lacks.
    fn lay_chain(&mut self, staff: &Staff, seams: &mut Vec<Seam>) -> Option<(Prospect, u32)> {
        let rich = seams.iter().filter(|seam| seam.pile.total >= WORTH_A_CHAIN && seam.steps > 1);
        let prospects =
            rich.map(|seam| Prospect::of(staff.view, &seam.pile, seam.beside, seam.steps));
        let best = prospects.filter(|it| it.crystal >= WORTH_A_CHAIN).max_by_key(Prospect::rate)?;
        let busy: usize = self.chains.iter().map(|chain| chain.links.len()).sum();
        let spare = staff.own(Kind::Worker).count().saturating_sub(busy) as u32;
        if spare < best.workers {
            return Some((best, best.workers - spare));
        }
        self.chains.push(best.chain(staff.view, &self.from_home));
        seams.retain(|seam| seam.pile.cell != best.pile);
        None
    }

    /// Gives each empty post to the nearest worker, and gives the workers that are left.
    fn man_chains<'a>(&mut self, staff: &mut Staff<'a>) -> Vec<&'a Unit> {
        let is_linked = |worker: &Unit| {
            self.chains
                .iter()
                .flat_map(|chain| &chain.links)
                .any(|link| link.worker == Some(worker.id))
        };
        let mut free: Vec<_> =
            staff.own(Kind::Worker).filter(|worker| !is_linked(worker)).collect();
        for link in self.chains.iter_mut().flat_map(|chain| &mut chain.links) {
            let nearest = || {
                (0..free.len())
                    .min_by_key(|&place| free[place].cell.distance(link.post))
                    .map(|place| free.swap_remove(place))
            };
            let worker = link
                .worker
                .and_then(|id| staff.view.unit(id))
                .filter(|it| it.is_alive())
                .or_else(nearest);
            link.worker = worker.map(|worker| worker.id);
            if let Some((worker, order)) = worker.zip(link.order()) {
                set_to_work(staff, worker, order);
            }
        }
        free
    }

    fn invest(&mut self, staff: &mut Staff, wish: Option<(Prospect, u32)>) {
        let view = staff.view;
        self.has_scouted |= staff.own(Kind::Scout).count() > 0;
        self.tanks_at_large
            .extend(foes(staff).filter(|foe| foe.kind == Kind::Tank).map(|tank| tank.id));
        self.tanks_at_large.retain(|&id| view.unit(id).is_none_or(Unit::is_alive));
        let is_threatened = staff.side.rival_base.is_some()
            || !self.tanks_at_large.is_empty()
            || staff.side.tally.deaths > 0;
        let guards_wanted =
            if is_threatened { (self.tanks_at_large.len() + 2).min(WATCH_POSTS.len()) } else { 0 };

        // Workers outlast one chain, so it counts on them for all the time that is left.
        let pays_back = |(prospect, lacking): (Prospect, u32)| {
            let known: u32 = view.piles.iter().map(|pile| pile.total).sum();
            let gain = (prospect.crystal * staff.turns_left() / prospect.turns.max(1)).min(known);
            gain * lacking / prospect.workers > 2 * lacking * Kind::Worker.stats().cost
        };
        if !self.has_scouted && staff.turns_left() > 400 && staff.has_more_to_explore() {
            staff.build(Kind::Scout);
        } else if staff.own(Kind::Tank).count() < guards_wanted && staff.turns_left() > 100 {
            staff.build(Kind::Tank);
        } else if wish.is_some_and(pays_back) && staff.own(Kind::Worker).count() < MAX_WORKERS {
            staff.build(Kind::Worker);
        }
    }
}

/// Whatever else it does, a worker strikes at what comes within reach, which costs it no time.
fn set_to_work(staff: &mut Staff, worker: &Unit, order: Order) {
    if !is_fighting(worker) {
        staff.assign(worker, &[(WORK, order), (DUTY, Order::guard(staff.side.home, 1))]);
    }
}

/// Workers that are in no chain haul on foot from the best pile with a load to spare. The rest
/// explore, or storm the enemy's base.
fn share_out(staff: &mut Staff, seams: &[Seam], free: &[&Unit]) {
    let trip_turns = |seam: &Seam| (2 * seam.steps * Kind::Worker.stats().step_turns).max(1);
    let mut loads: Vec<_> = seams
        .iter()
        .filter(|seam| trip_turns(seam) <= staff.turns_left())
        .map(|seam| (seam, seam.pile.total.div_ceil(seam.pile.load)))
        .collect();
    loads.sort_by_key(|(seam, _)| Reverse(1000 * seam.pile.load / trip_turns(seam)));
    for &worker in free {
        let is_on_its_way = pile_of(worker).is_some()
            && (worker.load > 0 || worker.cell.square_distance(staff.side.home) > 2);
        let claim = loads.iter_mut().find(|(seam, left)| {
            *left > 0 && (!is_on_its_way || pile_of(worker) == Some(seam.pile.cell))
        });
        let order = match (claim, staff.side.rival_base) {
            (Some((seam, left)), _) => {
                *left -= 1;
                Order::Gather { pile: seam.pile.cell, roams: false }
            }
            _ if is_on_its_way || is_exploring(worker) => continue,
            _ if staff.has_more_to_explore() && staff.turns_left() > 200 => staff.explore(worker),
            (None, Some((base, cell))) if staff.view.unit(base).is_none_or(Unit::is_alive) => {
                Order::attack(base, cell)
            }
            _ => Order::move_to(staff.side.home, 0),
        };
        set_to_work(staff, worker, order);
    }
}
