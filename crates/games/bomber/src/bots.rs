//! The fighters that the computer plays.

mod danger;
mod hunter;
mod robot;
mod scout;

pub(crate) use hunter::{Hunter, Level};
pub(crate) use robot::Robot;
pub(crate) use scout::Scout;
use turnback_ai::{Bot, Decision, Sight};
use turnback_core::Ticks;

use crate::{Bomber, Fighter, Round, TICKS_PER_SECOND};

/// Never touches a key.
pub(crate) struct Idle;

impl Bot<Bomber> for Idle {
    fn think(&mut self, _: &Sight<Bomber>) -> Decision<Bomber> {
        Decision::pass().then_rest(Ticks(60 * TICKS_PER_SECOND))
    }
}

fn rivals<'a>(round: &'a Round, me: &Fighter) -> impl Iterator<Item = &'a Fighter> + use<'a> {
    let me = &round.fighters[me.seat.index()];
    round.standing_fighters().filter(move |fighter| !fighter.sides_with(me))
}

fn mate<'a>(round: &'a Round, me: &Fighter) -> Option<&'a Fighter> {
    round.standing_fighters().find(|fighter| fighter.seat != me.seat && fighter.sides_with(me))
}

fn nearest_rival<'a>(round: &'a Round, me: &Fighter) -> Option<&'a Fighter> {
    rivals(round, me).min_by_key(|rival| rival.cell.distance(me.cell))
}
