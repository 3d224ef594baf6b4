//! The hunter's directives, and its fighter as a body for them.

use turnback_ai::directive::{Agent, Basic, Channel, Claims, Directive, Location, Progress};
use turnback_core::Seat;
use turnback_grid::Cell;

use super::{Danger, Hunter, flame_from, would_endanger_mate};
use crate::{Fighter, Move, Round};

#[derive(Clone, PartialEq)]
pub(super) enum Urge {
    /// Drops a bomb where that is worth while and its side has a way out.
    Bomb,
    /// Takes the legs whenever the step towards the goal is not the safest.
    Survive,
    Basic(Basic<Cell, Seat>),
}

pub(super) struct Body<'a> {
    pub(super) hunter: &'a mut Hunter,
    pub(super) round: &'a Round,
    pub(super) me: &'a Fighter,
    pub(super) danger: &'a Danger<'a>,
    pub(super) goal: Option<Cell>,
    pub(super) play: Option<Move>,
}

impl Agent for Body<'_> {
    type Place = Cell;
    type Target = Seat;

    fn place(&self) -> Cell {
        self.me.cell
    }

    fn distance_to(&self, place: Cell) -> u16 {
        self.me.cell.distance(place)
    }

    fn head_for(&mut self, location: Location<Cell>) -> bool {
        self.play = self.hunter.flood.first_step_to(location.at).map(Move::Step);
        self.play.is_some()
    }
}

impl<'a> Directive<Body<'a>> for Urge {
    fn absorb(&mut self, newer: &Self, _: &Body<'a>) -> bool {
        self == newer
    }

    fn update(&mut self, body: &mut Body<'a>, claims: &mut Claims) -> Progress {
        let Body { round, me, danger, goal, .. } = *body;
        let hunter = &mut *body.hunter;
        match self {
            Self::Basic(basic) => return basic.update(body, claims),
            Self::Bomb => {
                if hunter.wants_to_bomb(round, me, danger, goal)
                    && hunter.can_get_away(round, me)
                    && !would_endanger_mate(round, me)
                    && claims.take(Channel::Attack)
                {
                    claims.take(Channel::Move);
                    body.play = Some(Move::Bomb);
                    if flame_from(round, me, me.cell).broken_cells().next().is_some() {
                        hunter.last_dug = round.now;
                    }
                }
            }
            Self::Survive if claims.is_free(Channel::Move) => {
                let safest = hunter.safest_step(round, me, danger, goal);
                if safest != goal.and_then(|goal| hunter.flood.first_step_to(goal)) {
                    claims.take(Channel::Move);
                    body.play = safest.map(Move::Step);
                }
            }
            Self::Survive => {}
        }
        Progress::Going
    }
}
