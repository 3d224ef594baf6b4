//! The strongest bot: it scouts, shares out piles, builds what will pay back, defends and attacks.

use turnback_ai::directive::{Basic, Spot};
use turnback_ai::{Bot, Decision, Sight};
use turnback_grid::Flood;

use super::ledger::{self, RATE_TURNS, Seam};
use super::{ALARM, DUTY, Staff, WORK, decide, is_exploring, pile_of};
use crate::{Command, Kind, Order, Rts, Unit};

/// An enemy this near to the base is an intruder.
const YARD: u16 = 4;
/// How far workers come to meet one.
const MUSTER_DISTANCE: u16 = 14;
/// The rate that it hopes for from piles that it has yet to find.
const HOPED_RATE: u32 = 160;

#[derive(Default)]
pub(crate) struct Commander {
    from_home: Flood,
    has_scouted: bool,
}

impl Bot<Rts> for Commander {
    fn think(&mut self, sight: &Sight<Rts>) -> Decision<Rts> {
        decide(sight, |staff| {
            self.from_home.seek(&staff.side.blocked, staff.side.home, |_| false);
            let mut seams = ledger::seams(staff.view, staff.side, &self.from_home);
            self.invest(staff, &seams);
            staff.scout(staff.side.home);
            share_out(staff, &mut seams);
            defend(staff);
        })
    }
}

impl Commander {
    fn invest(&mut self, staff: &mut Staff, seams: &[Seam]) {
        let (workers, left) = (staff.own(Kind::Worker).count() as u32, staff.turns_left());
        self.has_scouted |= staff.own(Kind::Scout).count() > 0;
        let hope = if staff.side.explored_percent() < 60 { HOPED_RATE } else { 0 };
        let rate = ledger::marginal_rate(seams, (workers + 1) * left).unwrap_or(hope);
        let is_besieged = intruders(staff)
            .any(|foe| foe.kind == Kind::Tank && foe.cell.square_distance(staff.side.home) <= YARD);
        if !self.has_scouted && left > 400 && staff.has_more_to_explore() {
            staff.build(Kind::Scout);
        } else if is_besieged
            || rate * left.saturating_sub(50) / RATE_TURNS > Kind::Worker.stats().cost * 5 / 4
        {
            // A worker deals more damage for its price than a tank, and is useful afterwards.
            staff.build(Kind::Worker);
        }
    }
}

/// Gives each worker that is free the best pile with a load to spare. The rest explore or attack.
fn share_out(staff: &mut Staff, seams: &mut [Seam]) {
    let (home, left) = (staff.side.home, staff.turns_left());
    let best_rate = seams.first().map_or(0, |seam| seam.rate);
    let mut free = Vec::new();
    for worker in staff.own(Kind::Worker) {
        let may_change = worker.load == 0 && worker.cell.square_distance(home) <= 2;
        let is_poor =
            |seam: &Seam| seam.rate < best_rate * 4 / 5 || seam.trip_turns > left || seam.room == 0;
        match pile_of(worker).map(|pile| seams.iter_mut().find(|seam| seam.pile.cell == pile)) {
            Some(Some(seam)) if !(may_change && is_poor(seam)) => {
                seam.room = seam.room.saturating_sub((worker.load == 0).into());
            }
            Some(None) if worker.load > 0 => {}
            _ if is_fighting(worker) => {}
            _ => free.push(worker),
        }
    }
    // Whatever else it does, a worker strikes at what comes within reach, which costs it no time.
    let watchful = || (DUTY, Order::Guard(Spot::Tagged("base".to_owned())));
    for worker in free {
        let seam = seams.iter_mut().find(|seam| seam.room > 0 && seam.trip_turns <= left);
        let order = match (seam, staff.side.rival_base) {
            (Some(seam), _) => {
                seam.room -= 1;
                Order::Gather { pile: seam.pile.cell, roams: false }
            }
            _ if is_exploring(worker) => continue,
            _ if staff.has_more_to_explore() && left > 200 => staff.explore(worker),
            (None, Some((base, cell))) if staff.view.unit(base).is_none_or(Unit::is_alive) => {
                Order::attack(base, cell)
            }
            _ => continue,
        };
        staff.assign(worker, &[(WORK, order), watchful()]);
    }
}

fn is_fighting(unit: &Unit) -> bool {
    unit.orders().iter().any(|entry| {
        entry.priority == ALARM && matches!(entry.directive, Order::Basic(Basic::Attack { .. }))
    })
}

/// Tanks anywhere in sight, and workers near the base.
fn intruders<'a>(staff: &Staff<'a>) -> impl Iterator<Item = &'a Unit> + use<'a> {
    let (view, side) = (staff.view, staff.side);
    let foes = side.sighted.iter().filter_map(|&id| view.unit(id));
    foes.filter(|foe| {
        foe.kind == Kind::Tank
            || foe.kind == Kind::Worker && foe.cell.square_distance(side.home) <= YARD / 2
    })
}

/// Workers that are near an intruder set on it.
fn defend(staff: &mut Staff) {
    let intruders: Vec<_> = intruders(staff).collect();
    for worker in
        staff.own(Kind::Worker).filter(|worker| !intruders.is_empty() && !is_fighting(worker))
    {
        let nearest = intruders.iter().min_by_key(|foe| foe.cell.square_distance(worker.cell));
        let is_at_the_gate = |foe: &Unit| foe.cell.square_distance(staff.side.home) <= YARD;
        if let Some(foe) = nearest.filter(|foe| {
            is_at_the_gate(foe) && foe.cell.square_distance(worker.cell) <= MUSTER_DISTANCE
                || foe.cell.square_distance(worker.cell) <= 2
        }) {
            staff.batch.push(Command::Direct(worker.id, ALARM, Order::attack(foe.id, foe.cell)));
        }
    }
}
