//! The original's opponent. It heads for the safe cell nearest to its rival, and bombs when it is
//! there. It takes a bomb to threaten its whole row and column, and never checks its way out.

use turnback_ai::{Bot, Decision, Sight};
use turnback_core::{Dice, Ticks};
use turnback_grid::{Cell, Flood};

use super::nearest_rival;
use crate::fighter::CLASSIC_BEAT;
use crate::{Bomber, BomberSetup, Fighter, Move, Round, Tile, eruption};

/// How long before an eruption it keeps off the vents.
const VENT_WARNING: Ticks = Ticks(110);

pub(crate) struct Robot {
    nerve: Nerve,
    flood: Flood,
    /// The way to its rival through the bricks. Among water and rails it goes by that, as a straight
    /// line would leave it bombing the shore for ever.
    tunnel: Option<Flood>,
}

/// Decides when the robot overlooks a danger.
struct Nerve {
    lapse_percent: u32,
    dice: Dice,
}

/// Whose bombs or flames make a cell dangerous. Its own count for more, as it never overlooks them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Threat {
    Rivals,
    Own,
}

impl Bot<Bomber> for Robot {
    fn think(&mut self, sight: &Sight<Bomber>) -> Decision<Bomber> {
        let mut round = sight.view().into_owned().round;
        if let Some(busy) = round.fighters[sight.seat().index()].busy_for(round.now) {
            return Decision::pass().then_rest(busy);
        }
        // It decides in mid-tick, once the bombs have been updated.
        round.run_hazards(|_, _| ());
        let play = self.decide(&round, &round.fighters[sight.seat().index()]);
        play.map_or_else(Decision::pass, Decision::play).then_rest(CLASSIC_BEAT)
    }
}

impl Robot {
    pub(crate) fn new(setup: &BomberSetup, dice: Dice) -> Self {
        Self {
            nerve: Nerve { lapse_percent: setup.lapse_percent, dice },
            flood: Flood::default(),
            tunnel: setup.has_special_floor().then(Flood::default),
        }
    }

    fn decide(&mut self, round: &Round, me: &Fighter) -> Option<Move> {
        let rival = nearest_rival(round, me)?.cell;
        let is_open =
            |cell, tile: &Tile, _| tile.is_open() && cell != rival && !round.has_bomb_at(cell);
        self.flood.fill(round.terrain.grid(), me.cell, is_open);
        // Boxed in, it does not even bomb.
        self.flood.reached().get(1)?;

        let target = self.target(round, me, rival)?;
        let Some(toward) = self.flood.first_step_to(target) else {
            let is_spent = round.bombs.iter().any(|bomb| bomb.owner == me.seat)
                || round.flames.iter().any(|flame| flame.owner == me.seat);
            return (!is_spent).then_some(Move::Bomb);
        };
        let step = me.cell.step(toward);
        // From one vent it may cross others, as that may be its only way off them.
        let vent = vent(round, step).filter(|_| vent(round, me.cell).is_none());
        (step == target || self.nerve.dares(fire(round, me, step).max(vent)))
            .then_some(Move::Step(toward))
    }

    /// The cell nearest to the rival that it dares to stand in. Ties go to the first in reading
    /// order.
    fn target(&mut self, round: &Round, me: &Fighter, rival: Cell) -> Option<Cell> {
        if let Some(tunnel) = &mut self.tunnel {
            tunnel.fill(round.terrain.grid(), rival, |_, tile, _| tile.can_be_dug_through());
        }
        let distance = |cell: Cell| match &self.tunnel {
            None => cell.distance(rival),
            Some(tunnel) => tunnel.steps_to(round.end_of_the_ride(cell)).unwrap_or(u16::MAX),
        };
        // Distance, then row, then column, in one number that is quick to compare.
        let rank =
            |cell: Cell| u32::from(distance(cell)) << 16 | (cell.y as u32) << 8 | cell.x as u32;
        let mut best = None;
        let mut best_rank = u32::MAX;
        for &cell in self.flood.reached() {
            // A cell that could not win needs no lapse drawn for it.
            if rank(cell) < best_rank
                && self.nerve.dares(
                    fire(round, me, cell).max(bomb_lines(round, me, cell)).max(vent(round, cell)),
                )
            {
                best = Some(cell);
                best_rank = rank(cell);
            }
        }
        best
    }
}

impl Nerve {
    fn dares(&mut self, threat: Option<Threat>) -> bool {
        match threat {
            None => true,
            Some(Threat::Rivals) => self.dice.chance(self.lapse_percent, 100),
            Some(Threat::Own) => false,
        }
    }
}

fn fire(round: &Round, me: &Fighter, cell: Cell) -> Option<Threat> {
    let burning = round.flames.iter().filter(|flame| flame.covers(cell));
    burning.map(|flame| if flame.owner == me.seat { Threat::Own } else { Threat::Rivals }).max()
}

fn vent(round: &Round, cell: Cell) -> Option<Threat> {
    let is_hot =
        round.terrain.at(cell) == Tile::Vent && eruption(round.now) <= round.now + VENT_WARNING;
    is_hot.then_some(Threat::Own)
}

fn bomb_lines(round: &Round, me: &Fighter, cell: Cell) -> Option<Threat> {
    let in_line = round.bombs.iter().filter(|bomb| bomb.cell.is_in_line_with(cell));
    in_line.map(|bomb| if bomb.owner == me.seat { Threat::Own } else { Threat::Rivals }).max()
}
