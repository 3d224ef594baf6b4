//! Word of an attack that the window does not show, and the way to it.

use egui::{Align2, Color32, Rect, Role, Sense, Vec2, WidgetInfo, emath::Rot2, vec2};
use turnback_rts::{Kind, RtsView, Unit};
use turnback_ui::Button;
use turnback_ui::theme::{bold, regular, rgb};

use super::camera::middle_of;
use super::{ALARM, Camera, Desk, INK};
use crate::pen::Pen;

/// An attack is news for so many turns after its last blow.
const NEWS_TURNS: u32 = 30;
const HALF_WIDTH: f32 = 190.0;
pub const HEIGHT: f32 = 38.0;

/// The viewer's units that an enemy has lately struck, wrecks included.
pub fn victims(view: &RtsView) -> impl Iterator<Item = &Unit> {
    view.units.iter().filter(|unit| {
        let is_news =
            |hit: turnback_rts::Hit| hit.seat != unit.seat && view.turn < hit.turn + NEWS_TURNS;
        Some(unit.seat) == view.viewer && !view.is_over && unit.last_hit.is_some_and(is_news)
    })
}

/// Of those that are out of the window, the base, or else the last to be struck.
pub fn unseen<'a>(view: &'a RtsView, camera: &Camera) -> Option<&'a Unit> {
    victims(view)
        .filter(|unit| !camera.shows(unit.cell))
        .max_by_key(|unit| (unit.kind == Kind::Base, unit.last_hit.map(|hit| hit.turn)))
}

/// Shows the alert above a pen, and says whether it was clicked.
pub fn show(desk: &Desk, pen: Pen, victim: &Unit) -> bool {
    let fate = if victim.is_alive() { "is under attack" } else { "was destroyed" };
    let text = format!("Your {} {fate}", victim.kind);
    let (from, to) = ((-HALF_WIDTH, -HEIGHT), (HALF_WIDTH, 0.0));
    let response =
        desk.ui.interact(pen.rect(from, to), desk.ui.make_persistent_id("alert"), Sense::CLICK);
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &text));
    pen.block((from.0 - 2.0, from.1 - 2.0), (to.0 + 2.0, 2.0), 11.0, ALARM);
    pen.block(from, to, 9.0, rgb(if response.hovered() { 0x7a211d } else { 0x5c1815 }));
    let middle = -HEIGHT / 2.0;
    pen.text((from.0 + 14.0, middle), Align2::LEFT_CENTER, &text, (bold, 16.0), Color32::WHITE);
    let key = desk.human.map(|human| format!(" ({})", human.legend(Button::Action)));
    let look = format!("Look{}", key.unwrap_or_default());
    pen.text((to.0 - 14.0, middle), Align2::RIGHT_CENTER, &look, (regular, 14.0), INK);
    response.clicked()
}

/// An arrow at the edge of the stage, on the way to a victim. `map`'s unit is a tile.
pub fn paint_arrow(map: Pen, stage: Rect, victim: &Unit, beat: f32) {
    let way = map.at(middle_of(victim.cell).into()) - stage.center();
    let room = (stage.size() / 2.0 - Vec2::splat(14.0 + 8.0 * beat)).max(Vec2::ZERO);
    let tip = stage.center() + way * (room / way.abs().max(Vec2::splat(1.0))).min_elem();
    let pen = Pen { origin: tip, unit: 1.0, ..map };
    let corner = |(x, y)| (Rot2::from_angle(way.angle()) * vec2(x, y)).into();
    pen.shape(&[(6.0, 0.0), (-44.0, 16.0), (-44.0, -16.0)].map(corner), Color32::WHITE);
    pen.shape(&[(0.0, 0.0), (-42.0, 13.3), (-42.0, -13.3)].map(corner), ALARM);
}
