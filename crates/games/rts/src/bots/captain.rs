//! The usual opponent. It hauls on foot as a person does, hits back, and raids late and in small
//! numbers, so it beats a player who never fights and can lose to one who answers it.

use turnback_ai::{Bot, Decision, Sight};

use super::defence::{defend, foes, is_fighting};
use super::{ALARM, DUTY, Staff, decide};
use crate::{Command, Kind, Order, Rts, Unit};

const WORKERS: usize = 6;
/// A worker that is bought with fewer turns left does not earn its price.
const PAYBACK_TURNS: u32 = 700;
/// It leaves a newcomer so many turns to learn the controls, unless it is struck first.
const PEACE_TURNS: u32 = 450;
/// How many tanks set out together.
const RAIDERS: usize = 2;
/// It pays for no raid once it has lost so many tanks.
const MOST_TANKS_LOST: usize = 4;
/// A raid that is paid for with fewer turns left would come too late.
const RAID_TURNS: u32 = 400;
/// The priority of a raid, by which a raider is known.
const RAID: i32 = DUTY - 1;
/// An enemy this near to the base is an invader.
const BORDER: u16 = 8;
const MOST_GUARDS: usize = 5;
/// Units this near to one of their kind that has been struck come to its aid.
const EARSHOT: u16 = 3;
/// A blow is answered for so many turns.
const GRUDGE_TURNS: u32 = 10;

/// It remembers nothing, so it plays on from a rewind just as it would have.
pub(crate) struct Captain;

impl Bot<Rts> for Captain {
    fn think(&mut self, sight: &Sight<Rts>) -> Decision<Rts> {
        decide(sight, |staff| {
            staff.haul_from_the_nearest();
            staff.scout(staff.far_side());
            invest(staff);
            defend(staff);
            avenge(staff);
            raid(staff);
        })
    }
}

/// All that it has ever had of a kind, wrecks included.
fn ever<'a>(staff: &Staff<'a>, kind: Kind) -> impl Iterator<Item = &'a Unit> + use<'a> {
    let seat = staff.side.seat;
    staff.view.units.iter().filter(move |unit| unit.seat == seat && unit.kind == kind)
}

fn invaders<'a>(staff: &Staff<'a>) -> impl Iterator<Item = &'a Unit> + use<'a> {
    let home = staff.side.home;
    foes(staff)
        .filter(move |foe| foe.kind == Kind::Tank && foe.cell.square_distance(home) <= BORDER)
}

fn is_raiding(tank: &Unit) -> bool {
    tank.orders().iter().any(|entry| entry.priority == RAID)
}

fn is_at_war(staff: &Staff) -> bool {
    let is_struck = |kind| ever(staff, kind).any(|unit| unit.last_hit.is_some());
    staff.view.turn >= PEACE_TURNS || is_struck(Kind::Base) || is_struck(Kind::Worker)
}

fn invest(staff: &mut Staff) {
    let (raiders, guards): (Vec<_>, Vec<_>) = staff.own(Kind::Tank).partition(|it| is_raiding(it));
    let guards_wanted = match invaders(staff).count() {
        0 => 0,
        count => (count + 1).min(MOST_GUARDS),
    };
    let has_time_to_raid = staff.turns_left() > RAID_TURNS;
    let wants_a_raid = has_time_to_raid
        && is_at_war(staff)
        && raiders.is_empty()
        && guards.len() < RAIDERS
        && staff.side.rival_base.is_some()
        && ever(staff, Kind::Tank).filter(|tank| !tank.is_alive()).count() < MOST_TANKS_LOST;
    if guards.len() < guards_wanted || wants_a_raid {
        staff.build(Kind::Tank);
    } else if has_time_to_raid && ever(staff, Kind::Scout).count() == 0 {
        staff.build(Kind::Scout);
    } else if staff.own(Kind::Worker).count() < WORKERS && staff.turns_left() > PAYBACK_TURNS {
        staff.build(Kind::Worker);
    }
}

/// Workers and tanks turn on whoever has struck one of them, wherever that is.
fn avenge(staff: &mut Staff) {
    let view = staff.view;
    for victim in ever(staff, Kind::Worker).chain(ever(staff, Kind::Tank)) {
        let hit = victim.last_hit.filter(|hit| view.turn <= hit.turn + GRUDGE_TURNS);
        let attacker = hit.and_then(|hit| view.unit(hit.by));
        let Some(foe) = attacker.filter(|it| it.is_alive() && it.seat != victim.seat) else {
            continue;
        };
        let helpers = staff
            .own(victim.kind)
            .filter(|unit| unit.cell.square_distance(victim.cell) <= EARSHOT && !is_fighting(unit));
        let order = Order::attack(foe.id, foe.cell);
        staff.batch.extend(helpers.map(|unit| Command::Direct(unit.id, ALARM, order.clone())));
    }
}

/// Once there are enough tanks at home, and no invader, they all set out. They go for the base,
/// which falls slowly: a few shots would kill all the workers at a pile before anyone could answer.
fn raid(staff: &mut Staff) {
    let Some((base, cell)) = staff.side.rival_base else { return };
    // A tank with no orders is being given a post in this batch.
    let is_posted = |tank: &&Unit| !tank.orders().is_empty() && !is_raiding(tank);
    let guards: Vec<_> = staff.own(Kind::Tank).filter(is_posted).collect();
    if guards.len() >= RAIDERS && invaders(staff).next().is_none() && is_at_war(staff) {
        for tank in guards {
            staff.assign(tank, &[(RAID, Order::attack(base, cell))]);
        }
    }
}
