//! The bar under the map: the small map, the chosen units, and the buttons.

use std::collections::VecDeque;

use egui::{Align2, Color32, Rect, Response, Role, Sense, StrokeKind, Ui, Vec2, WidgetInfo};
use turnback_core::Seat;
use turnback_core::words::capitalised;
use turnback_rts::{Command, Kind, Order, Rts, RtsView, Task};
use turnback_ui::Table;
use turnback_ui::theme::{bold, regular, rgb};

use super::camera::{middle_of, size_of};
use super::chosen::paint_chosen;
use super::control::{assign, cell_at, is_idle};
use super::{
    CHOSEN, CRYSTAL, Camera, Control, FAINT_INK, INK, NIGHT, PANEL, colour, field, ground, sprites,
};
use crate::pen::{Pen, Spot, shade};

pub const HEIGHT: f32 = 128.0;
pub const BUTTON: Color32 = rgb(0x2c3348);
const BUTTONS_WIDTH: f32 = 330.0;
const MAX_QUEUE: usize = 9;

#[derive(Default)]
pub struct Bar {
    /// Whose fog someone who sees all has chosen to look through.
    pub fog: Option<Seat>,
    /// The rules have no queue of builds, so the screen keeps one.
    queue: VecDeque<Kind>,
    ordered_on: Option<u32>,
}

/// What the bar draws from. The pen is at its top left corner.
pub struct Desk<'a> {
    pub ui: &'a Ui,
    pub pen: Pen<'a>,
    pub width: f32,
    pub view: &'a RtsView,
    /// The view before any fog was chosen.
    pub truth: &'a RtsView,
    pub table: &'a Table<'a, Rts>,
    pub is_playing: bool,
}

/// Paints a button's face, and gives its response and the colour for what goes on it.
pub fn button(
    ui: &Ui,
    pen: Pen,
    (from, to): (Spot, Spot),
    name: &str,
    is_enabled: bool,
) -> (Response, Color32) {
    let response = ui.interact(
        pen.rect(from, to),
        ui.make_persistent_id(name),
        if is_enabled { Sense::CLICK } else { Sense::hover() },
    );
    response.widget_info(|| WidgetInfo::labeled(Role::Button, is_enabled, name));
    pen.block(
        from,
        to,
        8.0,
        shade(
            BUTTON,
            if !is_enabled {
                0.25
            } else if response.hovered() {
                -0.12
            } else {
                0.0
            },
        ),
    );
    (response, if is_enabled { INK } else { shade(FAINT_INK, 0.3) })
}

pub fn text_button(ui: &Ui, pen: Pen, area: (Spot, Spot), text: &str, is_enabled: bool) -> bool {
    let (response, ink) = button(ui, pen, area, text, is_enabled);
    pen.text_in(area, Align2::CENTER_CENTER, text, (regular, 14.0), ink);
    response.clicked()
}

impl Bar {
    pub fn show(
        &mut self,
        desk: &Desk,
        camera: &mut Camera,
        stage: Rect,
        control: &mut Control,
        batch: &mut Vec<Command>,
    ) {
        let Desk { pen, width, .. } = *desk;
        pen.block((0.0, 0.0), (width, HEIGHT), 10.0, PANEL);
        minimap(desk, camera, stage, control, batch);
        let buttons = pen.moved((width - BUTTONS_WIDTH, 8.0));
        paint_chosen(
            pen.moved((HEIGHT + 10.0, 10.0)),
            width - HEIGHT - BUTTONS_WIDTH - 24.0,
            desk,
            control,
        );
        match desk.truth.viewer {
            Some(seat) => {
                self.builds(desk, buttons, seat, batch);
                orders(desk, buttons.moved((0.0, 80.0)), seat, control, batch);
            }
            None => self.fogs(desk, buttons),
        }
    }

    fn builds(&mut self, desk: &Desk, pen: Pen, seat: Seat, batch: &mut Vec<Command>) {
        let Some((side, base)) =
            desk.view.side(seat).and_then(|side| Some((side, desk.view.unit(side.base)?)))
        else {
            return;
        };
        let position = &desk.table.seen.position;
        self.queue.retain(|_| position.step == position.last_step && !position.has_ended);
        let promised: u32 = self.queue.iter().map(|kind| kind.stats().cost).sum();
        let blurbs =
            ["Carries crystal.", "Fast, and sees five tiles.", "Slow and tough. Shoots two tiles."];
        for ((kind, blurb), column) in Kind::BUILT.into_iter().zip(blurbs).zip(0u8..) {
            let pen = pen.moved((108.0 * f32::from(column), 0.0));
            let stats = kind.stats();
            let can_pay = desk.is_playing
                && side.bank >= promised + stats.cost
                && self.queue.len() < MAX_QUEUE;
            let (response, ink) = button(
                desk.ui,
                pen,
                ((0.0, 0.0), (102.0, 74.0)),
                &format!("Build a {kind}"),
                can_pay,
            );
            sprites::paint_unit(
                pen.moved((28.0, 27.0)).scaled(46.0),
                kind,
                if can_pay { colour(seat) } else { ink },
                -0.5,
                false,
            );
            pen.text(
                (94.0, 27.0),
                Align2::RIGHT_CENTER,
                &stats.cost.to_string(),
                (bold, 16.0),
                if can_pay { CRYSTAL } else { ink },
            );
            let waiting = self.queue.iter().filter(|&&queued| queued == kind).count();
            let title = capitalised(kind.name())
                + &if waiting > 0 { format!(" +{waiting}") } else { String::new() };
            pen.text((51.0, 57.0), Align2::CENTER_CENTER, &title, (regular, 14.0), ink);
            if let Task::Building { kind: building, until } = base.task
                && building == kind
            {
                field::paint_gauge(
                    pen.moved((51.0, 67.0)),
                    (44.0, 4.0),
                    1.0 - (until - desk.view.turn) as f32 / stats.build_turns as f32,
                    CHOSEN,
                );
            }
            let health = desk.view.rules.health_of(kind);
            if response
                .on_hover_text(format!("{blurb} Health {health}, damage {}.", stats.damage))
                .clicked()
            {
                self.queue.push_back(kind);
            }
        }
        if desk.is_playing
            && base.task == Task::Idle
            && self.ordered_on != Some(desk.view.turn)
            && let Some(kind) = self.queue.pop_front()
        {
            batch.push(Command::Create(kind));
            self.ordered_on = Some(desk.view.turn);
        }
    }

    fn fogs(&mut self, desk: &Desk, pen: Pen) {
        pen.text((0.0, 14.0), Align2::LEFT_CENTER, "Watch from", (regular, 14.0), FAINT_INK);
        let seats = desk.truth.sides.iter().map(|side| {
            (Some(side.seat), format!("{}'s fog", desk.table.about.seat_name(side.seat)))
        });
        for ((fog, name), column) in
            [(None, "Above".to_owned())].into_iter().chain(seats).zip(0u8..)
        {
            let pen = pen.moved((108.0 * f32::from(column), 32.0));
            let area = ((0.0, 0.0), (102.0, 44.0));
            if text_button(desk.ui, pen, area, &name, true) {
                self.fog = fog;
                desk.ui.ctx().request_repaint();
            }
            if self.fog == fog {
                pen.painter.rect_stroke(
                    pen.rect(area.0, area.1),
                    8.0 * pen.unit,
                    (2.0, CHOSEN),
                    StrokeKind::Inside,
                );
            }
        }
    }
}

fn orders(desk: &Desk, pen: Pen, seat: Seat, control: &mut Control, batch: &mut Vec<Command>) {
    let press = |column: f32, text: &str, is_enabled| {
        text_button(
            desk.ui,
            pen.moved((108.0 * column, 0.0)),
            ((0.0, 0.0), (102.0, 32.0)),
            text,
            is_enabled,
        )
    };
    let idle: Vec<_> = desk
        .view
        .living(seat)
        .filter(|unit| unit.kind == Kind::Worker && is_idle(unit))
        .map(|unit| unit.id)
        .collect();
    if press(0.0, &format!("Select {} idle", idle.len()), !idle.is_empty()) {
        control.chosen = idle.into_iter().collect();
    }
    let can_order = desk.is_playing && control.troops(desk.view).next().is_some();
    if press(1.0, "Explore", can_order) {
        for (unit, place) in control.troops(desk.view).zip(0u8..) {
            // Each sets off in a direction of its own.
            let toward = cell_at(
                middle_of(unit.cell)
                    + f32::from(place.min(1)) * 6.0 * Vec2::angled(2.4 * f32::from(place)),
            );
            batch.extend(assign(unit, Order::Explore(toward), unit.cell, false));
        }
    }
    if press(2.0, "Stop", can_order) {
        batch.extend(control.troops(desk.view).map(|unit| Command::Halt(unit.id)));
    }
}

fn minimap(
    desk: &Desk,
    camera: &mut Camera,
    stage: Rect,
    control: &mut Control,
    batch: &mut Vec<Command>,
) {
    let view = desk.view;
    let frame = desk.pen.rect((8.0, 8.0), (HEIGHT - 8.0, HEIGHT - 8.0));
    let painter = desk.pen.painter.with_clip_rect(frame);
    let unit = (frame.size() / size_of(view)).min_elem();
    let pen = Pen { painter: &painter, origin: frame.center() - size_of(view) * unit / 2.0, unit };
    painter.rect_filled(frame, 0, NIGHT);
    ground::paint(pen, view);
    ground::paint_fog(pen, view);
    let dot = |cell, radius: f32, fill| {
        painter.circle_filled(pen.at(middle_of(cell).into()), radius * desk.pen.unit, fill)
    };
    for pile in &view.piles {
        dot(pile.cell, 1.6, if pile.is_large() { sprites::VIOLET } else { CRYSTAL });
    }
    for unit in view.units.iter().filter(|unit| unit.is_alive()) {
        dot(unit.cell, if unit.kind == Kind::Base { 4.0 } else { 2.0 }, colour(unit.seat));
    }
    for blow in &view.blows {
        dot(blow.to, 5.0, CHOSEN);
    }
    let window =
        Rect::from_center_size(pen.at(camera.centre.into()), stage.size() / camera.zoom * unit);
    painter.rect_stroke(window.intersect(frame), 0, (1.0, INK), StrokeKind::Inside);

    let response =
        desk.ui.interact(frame, desk.ui.make_persistent_id("minimap"), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, "Small map"));
    if let Some(place) = response.interact_pointer_pos().map(|point| (point - pen.origin) / unit) {
        if response.secondary_clicked() {
            batch.extend(control.order(desk.ui, view, cell_at(place), None));
        } else if response.clicked() || response.dragged_by(egui::PointerButton::Primary) {
            camera.centre = place;
            desk.ui.ctx().request_repaint();
        }
    }
}
