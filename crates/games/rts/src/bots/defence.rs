//! How a bot guards its base and its workers.

use turnback_ai::directive::Basic;
use turnback_grid::Cell;

use super::{ALARM, DUTY, Staff, WORK};
use crate::{Command, Kind, Order, Unit};

/// An enemy this near to the base is an intruder.
const YARD: u16 = 4;
/// Where its tanks stand, from the base: apart, so that one shot hits only one.
pub(super) const WATCH_POSTS: [(i16, i16); 8] =
    [(2, 2), (-2, -2), (2, -2), (-2, 2), (1, 2), (-1, -2), (2, -1), (-2, 1)];

pub(super) fn is_fighting(unit: &Unit) -> bool {
    unit.orders().iter().any(|entry| {
        entry.priority == ALARM && matches!(entry.directive, Order::Basic(Basic::Attack { .. }))
    })
}

pub(super) fn foes<'a>(staff: &Staff<'a>) -> impl Iterator<Item = &'a Unit> + use<'a> {
    let view = staff.view;
    staff.side.sighted.iter().filter_map(|&id| view.unit(id))
}

pub(super) fn post_of(staff: &Staff, tank: &Unit) -> Option<Cell> {
    let home = staff.side.home;
    let place = staff.own(Kind::Tank).position(|other| other.id == tank.id)?;
    let posts = WATCH_POSTS.into_iter().map(|(dx, dy)| Cell::new(home.x + dx, home.y + dy));
    posts
        .filter(|&post| !staff.view.walls.contains(post) && staff.view.walls.spans(post))
        .nth(place)
}

/// Tanks keep watch round the base. Workers nearby set on any intruder, and on a tank beside them.
pub(super) fn defend(staff: &mut Staff) {
    let home = staff.side.home;
    for tank in staff.own(Kind::Tank).filter(|tank| tank.orders().is_empty()) {
        let post = post_of(staff, tank).unwrap_or(home);
        staff
            .assign(tank, &[(WORK, Order::move_to(post, 0)), (DUTY, Order::guard(post, 2 * YARD))]);
    }
    let is_intruding = |foe: &Unit| {
        foe.cell.square_distance(home) <= if foe.kind == Kind::Tank { YARD } else { 1 }
    };
    let threats: Vec<_> =
        foes(staff).filter(|foe| foe.kind == Kind::Tank || is_intruding(foe)).collect();
    for worker in
        staff.own(Kind::Worker).filter(|worker| !threats.is_empty() && !is_fighting(worker))
    {
        let distance = |foe: &Unit| foe.cell.square_distance(worker.cell);
        let nearest = threats.iter().min_by_key(|foe| distance(foe));
        if let Some(foe) =
            nearest.filter(|foe| distance(foe) <= if is_intruding(foe) { 2 * YARD } else { 2 })
        {
            staff.batch.push(Command::Direct(worker.id, ALARM, Order::attack(foe.id, foe.cell)));
        }
    }
}
