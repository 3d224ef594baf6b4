//! Choosing units with the pointer, and turning a click into orders.

use std::collections::BTreeSet;

use egui::{PointerButton, Pos2, Rect, Response, StrokeKind, Ui, Vec2};
use turnback_grid::Cell;
use turnback_rts::{Errand, Kind, Order, RtsView, Unit, UnitId};

use super::camera::{cell_at, middle_of};
use super::outbox::Outbox;
use super::{CHOSEN, Camera, Desk, Motion, sounds};
use crate::pen::Pen;

const PING_SECONDS: f64 = 0.5;

#[derive(Default)]
pub struct Control {
    pub chosen: BTreeSet<UnitId>,
    pub outbox: Outbox,
    /// Whether the next click sets the rally point.
    pub is_aiming_rally: bool,
    /// Where a box began, in tiles, and where the pointer is.
    lasso: Option<(Vec2, Vec2)>,
    /// Where the last order was aimed, and when.
    ping: Option<(Cell, f64)>,
}

impl Control {
    /// Does what the pointer asks for on the map, whose pen this is.
    pub fn steer(&mut self, desk: &Desk, map: &Response, pen: Pen, motion: &Motion) {
        let Desk { ui, view, .. } = *desk;
        self.chosen.retain(|&id| view.unit(id).is_some_and(Unit::is_alive));
        let in_tiles = |point: Pos2| (point - pen.origin) / pen.unit;
        let Some(pointer) = map.interact_pointer_pos().or(map.hover_pos()).map(in_tiles) else {
            return;
        };
        let living = || view.units.iter().filter(|unit| unit.is_alive());
        let is_own = |unit: &Unit| view.viewer.is_none_or(|seat| seat == unit.seat);
        let gap = |unit: &Unit| {
            (motion.place(view, unit) - pointer).length()
                - if unit.kind == Kind::Base { 0.3 } else { 0.0 }
        };
        let nearest = |is_wanted: &dyn Fn(&Unit) -> bool| {
            let near = living().filter(|unit| is_wanted(unit) && gap(unit) < 0.5);
            near.min_by(|a, b| gap(a).total_cmp(&gap(b)))
        };
        if let Some(pile) = view.pile_at(cell_at(pointer)).filter(|_| map.hovered()) {
            map.clone()
                .on_hover_text_at_pointer(format!("{} crystal, {} a load", pile.total, pile.load));
        }

        let mut picked: Option<Vec<&Unit>> = None;
        if self.is_order(map) {
            let foe = nearest(&|unit| !is_own(unit));
            self.order(desk, foe.map_or(cell_at(pointer), |foe| foe.cell), foe);
        } else if map.dragged_by(PointerButton::Primary) {
            let origin = ui.input(|input| input.pointer.press_origin()).map_or(pointer, in_tiles);
            self.lasso = Some((self.lasso.map_or(origin, |(start, _)| start), pointer));
        } else if let Some((start, _)) = self.lasso.take() {
            let lasso = Rect::from_two_pos(start.to_pos2(), pointer.to_pos2()).expand(0.2);
            let is_caught = |unit: &&Unit| {
                is_own(unit)
                    && unit.kind != Kind::Base
                    && lasso.contains(motion.place(view, unit).to_pos2())
            };
            picked = Some(living().filter(is_caught).collect());
        } else if map.clicked() {
            let hit = nearest(&|_| true);
            let is_alike = |unit: &&Unit| {
                hit.is_some_and(|hit| {
                    hit.id == unit.id
                        || map.double_clicked() && (hit.seat, hit.kind) == (unit.seat, unit.kind)
                })
            };
            picked = Some(living().filter(is_alike).collect());
        }
        if let Some(picked) = picked {
            let adds = ui.input(|input| input.modifiers.shift);
            self.chosen.retain(|_| adds);
            self.chosen.extend(picked.iter().map(|unit| unit.id));
        }
    }

    pub fn choose(&mut self, units: &[&Unit]) {
        self.chosen = units.iter().map(|unit| unit.id).collect();
    }

    /// Whether just these are chosen. They are in the order of their numbers.
    pub fn has_chosen(&self, units: &[&Unit]) -> bool {
        units.iter().map(|unit| &unit.id).eq(&self.chosen)
    }

    /// Chooses all of some units. Asked again, it chooses and shows each in turn.
    pub fn step_through(&mut self, units: &[&Unit], camera: &mut Camera) {
        let place = units.iter().position(|unit| self.has_chosen(&[unit]));
        let next = if self.has_chosen(units) { Some(0) } else { place.map(|place| place + 1) };
        match next.and_then(|place| units.get(place..=place)) {
            Some(one) => {
                self.choose(one);
                camera.look_at_units(one);
            }
            None => self.choose(units),
        }
    }

    /// The chosen units that the viewer can send somewhere.
    pub fn troops<'a>(&self, view: &'a RtsView) -> Vec<&'a Unit> {
        let chosen = self.chosen.iter().filter_map(|&id| view.unit(id));
        chosen.filter(|unit| Some(unit.seat) == view.viewer && unit.kind != Kind::Base).collect()
    }

    /// Whether a click on either map is an order.
    pub fn is_order(&self, map: &Response) -> bool {
        map.secondary_clicked() || self.is_aiming_rally && map.clicked()
    }

    /// Sends the troops to attack, gather or go. With only the base chosen, it sets the rally point.
    pub fn order(&mut self, desk: &Desk, at: Cell, foe: Option<&Unit>) {
        let Some(side) = desk.side().filter(|_| desk.takes_orders) else { return };
        let (width, height) = desk.view.walls.size();
        let at = Cell::new(at.x.clamp(0, width as i16 - 1), at.y.clamp(0, height as i16 - 1));
        let (waits, now) = desk.ui.input(|input| (input.modifiers.shift, input.time));
        let troops = self.troops(desk.view);
        if std::mem::take(&mut self.is_aiming_rally)
            || troops.is_empty() && self.chosen.contains(&side.base)
        {
            self.outbox.set_rally(at);
        } else if troops.is_empty() {
            return;
        } else {
            for (unit, mut errand) in troops.iter().zip(side.send(&desk.view.units, &troops, at)) {
                if let Some(foe) = foe {
                    errand.order = Order::attack(foe.id, foe.cell);
                }
                self.outbox.assign(unit, errand, waits);
            }
        }
        self.ping = Some((at, now));
        desk.table.cue(sounds::ORDER);
    }

    /// Each of the troops sets off in a direction of its own.
    pub fn explore(&mut self, view: &RtsView) {
        for (place, unit) in self.troops(view).into_iter().enumerate() {
            let way = place.min(1) as f32 * 6.0 * Vec2::angled(2.4 * place as f32);
            let order = Order::Explore(cell_at(middle_of(unit.cell) + way));
            self.outbox.assign(unit, Errand::new(unit.kind, order, unit.cell), false);
        }
    }

    pub fn paint_marks(&self, ui: &Ui, pen: Pen) {
        if let Some((start, end)) = self.lasso {
            pen.painter.rect(
                pen.rect(start.into(), end.into()),
                2,
                CHOSEN.gamma_multiply(0.1),
                (1.0, CHOSEN),
                StrokeKind::Middle,
            );
        }
        let age = |&(cell, began): &(Cell, f64)| {
            (cell, ((ui.input(|input| input.time) - began) / PING_SECONDS) as f32)
        };
        if let Some((cell, age)) = self.ping.as_ref().map(age).filter(|(_, age)| *age < 1.0) {
            pen.ring(
                middle_of(cell).into(),
                0.7 - 0.5 * age,
                0.07,
                CHOSEN.gamma_multiply(1.0 - age),
            );
            ui.ctx().request_repaint();
        }
    }
}
