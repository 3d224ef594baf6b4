//! Control groups: units kept under a digit, with a button for each at the edge of the map.

use std::collections::BTreeSet;

use egui::Align2;
use turnback_core::Seat;
use turnback_rts::{Kind, RtsView, Unit, UnitId};
use turnback_ui::theme::{bold, regular};

use super::buttons::{button, outline};
use super::{CHOSEN, Camera, Control, Desk, colour, keys, sprites};
use crate::pen::{Pen, Spot};

const AREA: (Spot, Spot) = ((0.0, 0.0), (78.0, 30.0));
const PITCH: f32 = 34.0;

/// They keep their dead, whom a rewind may bring back.
#[derive(Default)]
pub struct Groups([BTreeSet<UnitId>; keys::GROUPS.len()]);

fn members<'a>(group: &BTreeSet<UnitId>, view: &'a RtsView, seat: Seat) -> Vec<&'a Unit> {
    view.living(seat).filter(|unit| group.contains(&unit.id)).collect()
}

impl Groups {
    /// The pen is at the top of their column.
    pub fn show(&mut self, desk: &Desk, mut pen: Pen, camera: &mut Camera, control: &mut Control) {
        let Some(seat) = desk.truth.viewer else { return };
        let has_chosen = !members(&control.chosen, desk.view, seat).is_empty();
        let mut is_kept = false;
        let mut spare = None;
        for (group, key) in self.0.iter_mut().zip(keys::GROUPS) {
            if desk.keys.has_modified(key) {
                group.clone_from(&control.chosen);
            }
            let units = members(group, desk.view, seat);
            if units.is_empty() {
                spare.get_or_insert((group, key));
                continue;
            }
            let name = format!("Group {}, of {}", key.name(), units.len());
            let (response, ink) = button(desk.ui, pen, AREA, &name, true);
            pen.text((13.0, 15.0), Align2::CENTER_CENTER, key.name(), (bold, 15.0), CHOSEN);
            let count = |kind: &Kind| units.iter().filter(|unit| unit.kind == *kind).count();
            let kind = units.iter().map(|unit| unit.kind).max_by_key(count).unwrap_or(Kind::Base);
            sprites::paint_icon(pen.moved((36.0, 15.0)).scaled(28.0), kind, colour(seat), false);
            let size = units.len().to_string();
            pen.text((62.0, 15.0), Align2::CENTER_CENTER, &size, (regular, 14.0), ink);
            let response = response.on_hover_text(
                "Click to choose, and again to look. Right-click to replace with the chosen units.",
            );
            if response.secondary_clicked() {
                group.clone_from(&control.chosen);
            }
            for _ in 0..desk.keys.count(key) + usize::from(response.clicked()) {
                if control.has_chosen(&units) {
                    camera.look_at_units(&units);
                }
                control.choose(&units);
            }
            if control.has_chosen(&units) {
                outline(pen, AREA);
                is_kept = true;
            }
            pen = pen.moved((0.0, PITCH));
        }
        if let Some((group, key)) = spare.filter(|_| has_chosen && !is_kept) {
            let (response, ink) = button(desk.ui, pen, AREA, "Make a group", true);
            pen.text_in(AREA, Align2::CENTER_CENTER, "+ Group", (regular, 14.0), ink);
            let tip = format!("Keep the chosen units under the key {0} (Shift+{0})", key.name());
            if response.on_hover_text(tip).clicked() {
                group.clone_from(&control.chosen);
            }
        }
    }
}
