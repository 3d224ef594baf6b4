//! The bar under the map: the small map, the chosen units, and the buttons.

use egui::{Align2, Key, Modifiers};
use turnback_core::Seat;
use turnback_core::words::capitalised;
use turnback_rts::{Kind, Side, Task};
use turnback_ui::theme::{bold, regular};

use super::buttons::{button, outline, paint_key, text_button};
use super::{
    CHOSEN, CRYSTAL, Camera, Control, Desk, FAINT_INK, PANEL, chosen, colour, field, keys, minimap,
    sounds, sprites,
};
use crate::pen::{Pen, Spot};

pub const HEIGHT: f32 = 128.0;
const PITCH: f32 = 108.0;
const BUTTONS_WIDTH: f32 = 4.0 * PITCH + 4.0;
const LARGE: (Spot, Spot) = ((0.0, 0.0), (102.0, 74.0));
const SMALL: (Spot, Spot) = ((0.0, 0.0), (102.0, 32.0));

/// `fog` is the side whose fog someone who sees all has chosen to look through.
pub fn show(desk: &Desk, camera: &mut Camera, control: &mut Control, fog: &mut Option<Seat>) {
    let Desk { pen, width, .. } = *desk;
    pen.block((0.0, 0.0), (width, HEIGHT), 10.0, PANEL);
    minimap::show(desk, pen.rect((8.0, 8.0), (HEIGHT - 8.0, HEIGHT - 8.0)), camera, control);
    if desk.truth.is_over {
        return;
    }
    let room = width - HEIGHT - BUTTONS_WIDTH - 24.0;
    chosen::show(pen.moved((HEIGHT + 10.0, 10.0)), room, desk, control);
    let pen = pen.moved((width - BUTTONS_WIDTH, 8.0));
    let Some(side) = desk.side() else { return fogs(desk, pen.moved((PITCH, 0.0)), fog) };
    for column in 0..Kind::BUILT.len() {
        build(desk, pen.moved((PITCH * column as f32, 0.0)), side, column, control);
    }
    rally(desk, pen.moved((3.0 * PITCH, 0.0)), side, control);
    orders(desk, pen.moved((0.0, 80.0)), side, camera, control);
}

fn paint_title(pen: Pen, key: Key, title: &str, ink: egui::Color32) {
    paint_key(pen.moved((15.0, 16.0)), key, ink);
    pen.text_in(((28.0, 0.0), (98.0, 32.0)), Align2::LEFT_CENTER, title, (regular, 14.0), ink);
}

fn build(desk: &Desk, pen: Pen, side: &Side, column: usize, control: &mut Control) {
    const BLURBS: [&str; 3] =
        ["Carries crystal.", "Fast, and sees five tiles.", "Slow and tough. Shoots two tiles."];
    let kind = Kind::BUILT[column];
    let key = keys::BUILDS[column];
    let stats = kind.stats();
    let outbox = &mut control.outbox;
    let can_pay = desk.takes_orders && outbox.can_build(kind, side);
    let (response, ink) = button(desk.ui, pen, LARGE, &format!("Build a {kind}"), can_pay);
    let (paint, price) = if can_pay { (colour(side.seat), CRYSTAL) } else { (ink, ink) };
    sprites::paint_icon(pen.moved((28.0, 24.0)).scaled(44.0), kind, paint, false);
    pen.text((94.0, 24.0), Align2::RIGHT_CENTER, &stats.cost.to_string(), (bold, 16.0), price);
    paint_title(pen.moved((0.0, 40.0)), key, &capitalised(kind.name()), ink);
    if let count @ 1.. = outbox.queued(kind) {
        field::paint_count(pen.moved((96.0, 4.0)), count, CHOSEN);
    }
    if let Some(Task::Building { kind: building, until }) =
        desk.view.unit(side.base).map(|it| it.task)
        && building == kind
    {
        let share = 1.0 - (until - desk.view.turn) as f32 / stats.build_turns as f32;
        field::paint_gauge(pen.moved((51.0, 68.0)), (44.0, 4.0), share, CHOSEN);
    }

    let response = response.on_hover_text(format!(
        "{} Health {}, damage {}. Right-click to take one out of the queue.",
        BLURBS[column],
        desk.view.rules.health_of(kind),
        stats.damage
    ));
    for _ in 0..desk.keys.count(key) + usize::from(response.clicked()) {
        if desk.takes_orders && outbox.can_build(kind, side) {
            outbox.build(kind);
            desk.table.cue(sounds::PURCHASE);
        }
    }
    // A button that the queue has left too dear senses no click.
    if response.contains_pointer() && desk.ui.input(|input| input.pointer.secondary_clicked()) {
        outbox.cancel(kind);
    }
}

fn rally(desk: &Desk, pen: Pen, side: &Side, control: &mut Control) {
    let (response, ink) = button(desk.ui, pen, LARGE, "Set the rally point", desk.takes_orders);
    let paint = if desk.takes_orders { colour(side.seat) } else { ink };
    sprites::paint_flag(pen.moved((44.0, 38.0)).scaled(40.0), paint);
    paint_title(pen.moved((0.0, 40.0)), keys::RALLY, "Rally", ink);
    let response = response.on_hover_text("Where new units go. On crystal, new workers gather it.");
    control.is_aiming_rally ^= response.clicked() || desk.keys.count(keys::RALLY) > 0;
    control.is_aiming_rally = control.is_aiming_rally
        && desk.takes_orders
        && !desk.ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Escape));
    if control.is_aiming_rally {
        outline(pen, LARGE);
    }
}

fn orders(desk: &Desk, pen: Pen, side: &Side, camera: &mut Camera, control: &mut Control) {
    let press = |column: f32, key, (title, name): (&str, &str), is_enabled| {
        let pen = pen.moved((PITCH * column, 0.0));
        let (response, ink) = button(desk.ui, pen, SMALL, name, is_enabled);
        paint_title(pen, key, title, ink);
        response.clicked() || is_enabled && desk.keys.count(key) > 0
    };
    let own = desk.view.living(side.seat);
    let idle: Vec<_> = own.clone().filter(|unit| control.outbox.is_idle(unit)).collect();
    let title = format!("{} idle", idle.len());
    let name = format!("Select {title}");
    if press(0.0, keys::IDLE, (&title, &name), !idle.is_empty()) {
        control.step_through(&idle, camera);
    }
    let tanks: Vec<_> = own.filter(|unit| unit.kind == Kind::Tank).collect();
    if press(1.0, keys::TANKS, ("Tanks", "Select the tanks"), !tanks.is_empty()) {
        control.step_through(&tanks, camera);
    }
    let can_order = desk.takes_orders && !control.troops(desk.view).is_empty();
    if press(2.0, keys::EXPLORE, ("Explore", "Explore"), can_order) {
        control.explore(desk.view);
        desk.table.cue(sounds::ORDER);
    }
    if press(3.0, keys::STOP, ("Stop", "Stop"), can_order) {
        for unit in control.troops(desk.view) {
            control.outbox.stop(unit);
        }
        desk.table.cue(sounds::ORDER);
    }
}

fn fogs(desk: &Desk, pen: Pen, chosen: &mut Option<Seat>) {
    pen.text((0.0, 14.0), Align2::LEFT_CENTER, "Watch from", (regular, 14.0), FAINT_INK);
    let seats =
        desk.truth.sides.iter().map(|side| {
            (Some(side.seat), format!("{}'s fog", desk.table.about.seat_name(side.seat)))
        });
    for ((fog, name), column) in [(None, "Above".to_owned())].into_iter().chain(seats).zip(0u8..) {
        let pen = pen.moved((PITCH * f32::from(column), 32.0));
        let area = ((0.0, 0.0), (102.0, 44.0));
        if text_button(desk.ui, pen, area, &name) {
            *chosen = fog;
        }
        if *chosen == fog {
            outline(pen, area);
        }
    }
}
