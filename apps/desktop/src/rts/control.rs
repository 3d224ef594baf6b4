//! Choosing units with the pointer, and turning a right click into standing orders.

use std::collections::BTreeSet;

use egui::{PointerButton, Pos2, Rect, Response, StrokeKind, Ui, Vec2};
use turnback_grid::Cell;
use turnback_rts::{Command, Kind, Order, RtsView, Unit, UnitId};

use super::camera::middle_of;
use super::{CHOSEN, Motion};
use crate::pen::Pen;

/// The priority of a new order. Those that are queued behind it count down from here.
const URGENT: i32 = 50;
const IDLE: i32 = 0;
const PING_SECONDS: f64 = 0.5;
/// How far a tank that has arrived goes after enemies.
const PATROL_RADIUS: u16 = 3;

#[derive(Default)]
pub struct Control {
    pub chosen: BTreeSet<UnitId>,
    /// Where a box began, in tiles, and where the pointer is.
    lasso: Option<(Vec2, Vec2)>,
    /// Where the last order was aimed, and when.
    ping: Option<(Cell, f64)>,
}

pub fn is_idle(unit: &Unit) -> bool {
    unit.orders().iter().all(|entry| entry.priority <= IDLE)
}

pub fn cell_at(place: Vec2) -> Cell {
    Cell::new(place.x.floor() as i16, place.y.floor() as i16)
}

impl Control {
    /// Gives the commands that the pointer asks for.
    pub fn steer(
        &mut self,
        ui: &Ui,
        map: &Response,
        pen: Pen,
        view: &RtsView,
        motion: &Motion,
    ) -> Vec<Command> {
        self.chosen.retain(|&id| view.unit(id).is_some_and(Unit::is_alive));
        let in_tiles = |point: Pos2| (point - pen.origin) / pen.unit;
        let Some(pointer) = map.interact_pointer_pos().or(map.hover_pos()).map(in_tiles) else {
            return Vec::new();
        };
        let living = || view.units.iter().filter(|unit| unit.is_alive());
        let is_own = |unit: &Unit| view.viewer.is_none_or(|seat| seat == unit.seat);
        let gap = |unit: &Unit| {
            (motion.place(view, unit) - pointer).length()
                - if unit.kind == Kind::Base { 0.3 } else { 0.0 }
        };
        let nearest = |is_wanted: &dyn Fn(&Unit) -> bool| {
            let near = living().filter(|unit| is_wanted(unit) && gap(unit) < 0.5);
            near.min_by(|a, b| {
                (a.kind == Kind::Base).cmp(&(b.kind == Kind::Base)).then(gap(a).total_cmp(&gap(b)))
            })
        };
        let adds = ui.input(|input| input.modifiers.shift);

        let mut picked: Option<Vec<&Unit>> = None;
        if map.dragged_by(PointerButton::Primary) {
            let origin = ui.input(|input| input.pointer.press_origin()).map_or(pointer, in_tiles);
            self.lasso = Some((self.lasso.map_or(origin, |(start, _)| start), pointer));
        } else if let Some((start, _)) = self.lasso.take() {
            let lasso = Rect::from_two_pos(start.to_pos2(), pointer.to_pos2()).expand(0.2);
            picked = Some(
                living()
                    .filter(|unit| {
                        is_own(unit)
                            && unit.kind != Kind::Base
                            && lasso.contains(motion.place(view, unit).to_pos2())
                    })
                    .collect(),
            );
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
            self.chosen.retain(|_| adds);
            self.chosen.extend(picked.iter().map(|unit| unit.id));
        }

        let foe = nearest(&|unit| !is_own(unit));
        if let Some(pile) = view.pile_at(cell_at(pointer)).filter(|_| map.hovered()) {
            map.clone()
                .on_hover_text_at_pointer(format!("{} crystal, {} a load", pile.total, pile.load));
        }
        if map.secondary_clicked() {
            self.order(ui, view, foe.map_or(cell_at(pointer), |foe| foe.cell), foe)
        } else {
            Vec::new()
        }
    }

    /// The chosen units that the viewer can give orders to.
    pub fn troops<'a>(&'a self, view: &'a RtsView) -> impl Iterator<Item = &'a Unit> {
        self.chosen
            .iter()
            .filter_map(|&id| view.unit(id))
            .filter(|unit| Some(unit.seat) == view.viewer && unit.kind != Kind::Base)
    }

    /// Sends the troops to attack, gather or go.
    pub fn order(&mut self, ui: &Ui, view: &RtsView, at: Cell, foe: Option<&Unit>) -> Vec<Command> {
        let (waits, now) = ui.input(|input| (input.modifiers.shift, input.time));
        let work = |unit: &Unit| match foe {
            Some(foe) => Order::attack(foe.id, foe.cell),
            None if unit.kind == Kind::Worker && view.pile_at(at).is_some() => {
                Order::Gather { pile: at, roams: true }
            }
            None => Order::move_to(at, view.is_blocked(at).into()),
        };
        let batch: Vec<_> =
            self.troops(view).flat_map(|unit| assign(unit, work(unit), at, waits)).collect();
        self.ping = (!batch.is_empty()).then_some((at, now));
        batch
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

/// An order in place of a unit's others, or if it `waits` behind them. When it has none left, the
/// unit guards a post.
pub fn assign(unit: &Unit, order: Order, post: Cell, waits: bool) -> Vec<Command> {
    let last = unit
        .orders()
        .iter()
        .map(|entry| entry.priority)
        .filter(|&priority| waits && priority > IDLE)
        .min();
    let guard = Order::guard(post, if unit.kind == Kind::Tank { PATROL_RADIUS } else { 2 });
    let halt = last.is_none().then_some(Command::Halt(unit.id));
    let priority = last.map_or(URGENT, |last| (last - 1).max(IDLE + 1));
    halt.into_iter()
        .chain([Command::Direct(unit.id, priority, order), Command::Direct(unit.id, IDLE, guard)])
        .collect()
}
