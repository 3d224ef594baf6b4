//! One round, and what a tick does to it: first the hazards, then the fighters, then the toll.

mod hazards;
mod moves;

use std::fmt;

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};
use turnback_core::{Context, Dice, Seat, Seats, Ticks};
use turnback_grid::Cell;

use crate::setup::MAX_FIGHTERS;
use crate::{
    Bomb, Bomber, BomberSetup, Collapse, Event, Fighter, Flame, Map, PowerUp, Rules,
    TICKS_PER_SECOND, Terrain, Tile, scatter,
};
use hazards::Rubble;

/// How many plain bricks in a hundred leave a power-up in the arena.
const DROP_PERCENT: u32 = 25;
const DROPS: [PowerUp; 9] = {
    use PowerUp::{Bombs, Kick, Range, Speed};
    [Range, Range, Range, Bombs, Bombs, Bombs, Speed, Speed, Kick]
};

/// A fight on one map. Nothing in it carries over from the round before.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Round {
    /// The rules that it is fought by.
    pub rules: Rules,
    /// The number of the next tick, counted from 0.
    pub now: Ticks,
    /// The map as it is now.
    pub terrain: Terrain,
    /// The fighters, by seat, fallen or not.
    pub fighters: ArrayVec<Fighter, MAX_FIGHTERS>,
    /// The bombs that are ticking.
    pub bombs: Vec<Bomb>,
    /// The flames that are burning.
    pub flames: Vec<Flame>,
    /// Sudden death, if the rules have it.
    pub collapse: Option<Collapse>,
}

impl Round {
    pub(crate) fn new(setup: &BomberSetup, dice: &mut Dice) -> Self {
        let rules = setup.rules;
        let Map { terrain, starts } = setup.map.clone().unwrap_or_else(|| match rules {
            Rules::Arena => scatter::arena(dice, setup.players),
            Rules::Classic => scatter::classic(dice),
        });
        let seated = (0..setup.players).map(Seat).zip(starts);
        let begins = Ticks(setup.sudden_death_seconds * TICKS_PER_SECOND);
        Self {
            rules,
            now: Ticks(0),
            collapse: (rules == Rules::Arena).then(|| Collapse::new(begins, &terrain)),
            terrain,
            fighters: seated.map(|(seat, cell)| Fighter::new(rules, seat, cell)).collect(),
            bombs: Vec::new(),
            flames: Vec::new(),
        }
    }

    /// The seats whose fighters are still in the round.
    #[inline]
    pub fn standing(&self) -> Seats {
        self.standing_fighters().map(|fighter| fighter.seat).collect()
    }

    pub(crate) fn standing_fighters(&self) -> impl Iterator<Item = &Fighter> + Clone {
        self.fighters.iter().filter(|fighter| fighter.is_standing())
    }

    pub(crate) fn has_bomb_at(&self, cell: Cell) -> bool {
        self.bombs.iter().any(|bomb| bomb.cell == cell)
    }

    pub(crate) fn has_fighter_at(&self, cell: Cell) -> bool {
        self.standing_fighters().any(|fighter| fighter.cell == cell)
    }

    pub(crate) fn flame_at(&self, cell: Cell) -> Option<&Flame> {
        self.flames.iter().find(|flame| flame.covers(cell))
    }

    pub(crate) fn tick(&mut self, cx: &mut Context<Bomber>) {
        self.run_hazards(|round, rubble| round.reward(rubble, cx.dice()));
        if self.collapse.is_some_and(|it| it.strikes_on(self.now)) {
            // There is no stepping clear of steel on the tick that it lands, as there is of a
            // flame.
            self.knock_out(cx, |round, cell| round.terrain.at(cell) == Tile::Steel);
        }
        self.move_fighters(cx);
        if !self.flames.is_empty() {
            self.knock_out(cx, |round, cell| round.flame_at(cell).is_some());
        }
        self.now += Ticks(1);
    }

    fn reward(&mut self, Rubble { cell, was, broken_by }: Rubble, dice: &mut Dice) {
        match self.rules {
            Rules::Classic => {
                self.fighters[broken_by.index()].range += u16::from(was == Tile::Bonus);
            }
            Rules::Arena => {
                if (was == Tile::Bonus || dice.chance(DROP_PERCENT, 100))
                    && let Some(&power_up) = dice.pick(&DROPS)
                {
                    self.terrain.set(cell, Tile::Item(power_up));
                }
            }
        }
    }

    fn knock_out(&mut self, cx: &mut Context<Bomber>, is_deadly: impl Fn(&Self, Cell) -> bool) {
        for index in 0..self.fighters.len() {
            if let Fighter { seat, cell, fell_at: None, .. } = self.fighters[index]
                && is_deadly(self, cell)
            {
                let by = self.flame_at(cell).map(|flame| flame.owner);
                self.fighters[index].fell_at = Some(self.now);
                cx.announce(Event::KnockedOut { seat, by });
            }
        }
    }
}

/// The map in its symbols, with `~` for flames, digits for fighters and `o` for bombs.
impl fmt::Display for Round {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for cell in self.terrain.grid().cells() {
            let symbol = match self.standing_fighters().find(|fighter| fighter.cell == cell) {
                Some(fighter) => char::from(b'1' + fighter.seat.0),
                None if self.flame_at(cell).is_some() => '~',
                None if self.has_bomb_at(cell) => 'o',
                None => self.terrain.at(cell).symbol(),
            };
            write!(f, "{}{symbol}", if cell.x == 0 && cell.y > 0 { "\n" } else { "" })?;
        }
        Ok(())
    }
}
