//! Melee, then shots, and the deaths that come of them.

use turnback_core::{Context, Seat, Seats};
use turnback_grid::Cell;

use super::Booked;
use crate::admission::unless;
use crate::unit::Mind;
use crate::{Aim, Blow, Command, Event, Hit, Kind, Rts, Task, Unit, UnitId, Why};

/// A blow after more than so many turns without one begins a new attack.
const LULL_TURNS: u32 = 100;

/// A unit that has been hit, and the seat that hit it.
type Wound = (UnitId, Seat);

impl Rts {
    /// Carries out the attacks, and gives the units that died.
    pub(super) fn fight(&mut self, booked: &[Booked], cx: &mut Context<Self>) -> Vec<UnitId> {
        let mut wounds = Vec::new();
        let mut dead = Vec::new();
        let melee = booked.iter().filter(|it| matches!(it.command, Command::Melee(..)));
        for attack in
            melee.chain(booked.iter().filter(|it| matches!(it.command, Command::Shoot(..))))
        {
            let victims = match attack.command {
                Command::Melee(id, aim) => self.melee(id, aim, cx),
                Command::Shoot(id, dx, dy) => self.shoot(id, dx, dy, cx),
                _ => continue,
            };
            attack.report(
                victims.map(|ids| wounds.extend(ids.into_iter().map(|id| (id, attack.seat)))),
                cx,
            );
            if !self.rules.is_simultaneous {
                self.bury(&std::mem::take(&mut wounds), &mut dead, cx);
            }
        }
        self.bury(&wounds, &mut dead, cx);
        dead
    }

    fn armed(&self, id: UnitId, shoots: bool) -> Result<&Unit, Why> {
        let unit = &self.units[id.index()];
        unless((unit.kind == Kind::Tank) == shoots, Why::WrongKind)?;
        unless(unit.is_alive(), Why::Dead)?;
        unless(unit.ready_at <= self.turn, Why::CoolingDown)?;
        Ok(unit)
    }

    fn melee(&mut self, id: UnitId, aim: Aim, cx: &mut Context<Self>) -> Result<Vec<UnitId>, Why> {
        let attacker = self.armed(id, false)?;
        let from = attacker.cell;
        let target =
            if let Aim::Unit(target) = aim { self.units.get(target.index()) } else { None };
        let to = match aim {
            Aim::Tile(dx, dy) if self.rules.melee_hits_tile => aimed(attacker, dx, dy)?,
            _ => target
                .map(|unit| unit.cell)
                .filter(|cell| cell.square_distance(from) <= 1)
                .ok_or(Why::OutOfReach)?,
        };
        let victims: Vec<_> = if self.rules.melee_hits_tile {
            self.living_at(to).map(|unit| unit.id).filter(|&other| other != id).collect()
        } else {
            target.filter(|unit| unit.is_alive()).map(|unit| unit.id).into_iter().collect()
        };
        unless(!victims.is_empty() || !self.rules.melee_hits_tile, Why::NoTarget)?;
        if !victims.is_empty() {
            // The original reports the second of these tiles too, by a slip that bots can see.
            self.touched.extend([
                to,
                Cell::new(from.x + (to.x - from.x).abs(), from.y + (to.y - from.y).abs()),
            ]);
        }
        Ok(self.strike(id, to, victims, cx))
    }

    fn shoot(
        &mut self,
        id: UnitId,
        dx: i16,
        dy: i16,
        cx: &mut Context<Self>,
    ) -> Result<Vec<UnitId>, Why> {
        let tank = self.armed(id, true)?;
        let from = tank.cell;
        let to = aimed(tank, dx, dy)?;
        let victims: Vec<_> = self.living_at(to).map(|unit| unit.id).collect();
        unless(!victims.is_empty() || self.rules.fires_at_nothing, Why::NoTarget)?;
        self.touched.extend([from, to]);
        Ok(self.strike(id, to, victims, cx))
    }

    fn strike(
        &mut self,
        id: UnitId,
        to: Cell,
        victims: Vec<UnitId>,
        cx: &mut Context<Self>,
    ) -> Vec<UnitId> {
        let attacker = &mut self.units[id.index()];
        let stats = attacker.kind.stats();
        attacker.ready_at = self.turn + stats.cooldown_turns;
        attacker.changed_at = self.turn;
        self.blows.push(Blow { kind: attacker.kind, from: attacker.cell, to });
        let hit = Hit { turn: self.turn, by: id, seat: attacker.seat, kind: attacker.kind };
        for &id in &victims {
            let victim = &self.units[id.index()];
            if victim.seat != hit.seat && self.has_had_a_lull(victim) {
                cx.confide(victim.seat, Event::Attacked(id, hit));
            }
            let victim = &mut self.units[id.index()];
            if victim.health > 0 {
                victim.last_hit = Some(hit);
            }
            victim.health = victim.health.saturating_sub(stats.damage);
            victim.changed_at = self.turn;
        }
        victims
    }

    /// Whether no enemy has lately struck a base, or for any other unit its whole side.
    fn has_had_a_lull(&self, victim: &Unit) -> bool {
        let counts = |unit: &&Unit| {
            unit.id == victim.id || victim.kind != Kind::Base && unit.seat == victim.seat
        };
        let mut hits = self.units.iter().filter(counts).filter_map(|unit| unit.last_hit);
        hits.all(|hit| hit.seat == victim.seat || hit.turn + LULL_TURNS < self.turn)
    }

    /// Each seat that has hit a unit which is now out of health gets a kill.
    fn bury(&mut self, wounds: &[Wound], dead: &mut Vec<UnitId>, cx: &mut Context<Self>) {
        for &(id, _) in wounds {
            let unit = &mut self.units[id.index()];
            if unit.health > 0 || !unit.is_alive() {
                continue;
            }
            unit.task = Task::Dead { since: self.turn, spilled: unit.load > 0 };
            unit.mind = Mind::default();
            dead.push(id);
            for side in &mut self.sides {
                side.tally.kills += u32::from(wounds.contains(&(id, side.seat)));
                side.tally.deaths += u32::from(side.seat == unit.seat);
                if side.base == id {
                    side.bank = 0;
                }
            }
            let witnesses: Seats = self
                .sides
                .iter()
                .filter(|side| side.visible.contains(unit.cell))
                .map(|side| side.seat)
                .collect();
            cx.confide(witnesses, Event::Killed(id));
            if let Some(hit) = unit.last_hit.filter(|_| unit.kind == Kind::Base) {
                cx.confide(witnesses, Event::Razed(unit.seat, hit));
            }
            // Those in mid-step must learn of it before the wreck is out of sight.
            for unit in self.units.iter_mut().filter(|unit| witnesses.contains(unit.seat)) {
                unit.mind.has_news = !unit.orders().is_empty();
            }
        }
    }
}

fn aimed(attacker: &Unit, dx: i16, dy: i16) -> Result<Cell, Why> {
    unless(
        dx.unsigned_abs().max(dy.unsigned_abs()) <= attacker.kind.stats().reach,
        Why::OutOfReach,
    )?;
    Ok(Cell::new(attacker.cell.x + dx, attacker.cell.y + dy))
}
