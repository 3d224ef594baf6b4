//! The RTS's screen: the map under a camera, with the score above and the command bar below.

mod bar;
mod camera;
mod chosen;
mod control;
mod field;
mod ground;
mod motion;
mod result;
mod score;
mod sprites;

use std::borrow::Cow;

use bar::Bar;
use camera::Camera;
use control::Control;
use egui::{Color32, Painter, Pos2, Rect, Ui, pos2, vec2};
use motion::Motion;
use turnback_core::Seat;
use turnback_rts::{Kind, Rts, RtsView};
use turnback_ui::theme::rgb;
use turnback_ui::{Screen, Table};

use crate::pen::Pen;

const NIGHT: Color32 = rgb(0x0b0e16);
const PANEL: Color32 = rgb(0x1a2030);
const INK: Color32 = rgb(0xeceff7);
const FAINT_INK: Color32 = rgb(0x9ba4bd);
const CRYSTAL: Color32 = rgb(0x5ff0e0);
const CHOSEN: Color32 = rgb(0xffe27a);

#[derive(Default)]
pub struct RtsScreen {
    camera: Option<Camera>,
    motion: Motion,
    control: Control,
    bar: Bar,
    result: result::Card,
}

fn colour(seat: Seat) -> Color32 {
    [rgb(0x4aa8ff), rgb(0xff6455)][seat.index() % 2]
}

impl Screen<Rts> for RtsScreen {
    const HELP: &[(&str, &str)] = &[
        (
            "The aim",
            "Have the most crystal in the bank when the clock runs out, or bring down the other base. What you spend on units is gone from your score, so buy early or not at all.",
        ),
        (
            "Giving orders",
            "Click a unit, or drag a box round several. Then right-click: on crystal to gather it, on an enemy to attack, or on the ground to go there. With Shift the order waits its turn, so a tank can keep walking while it fires. Units strike at enemies within reach without being told.",
        ),
        (
            "The units",
            "Workers carry 10 at a time from blue crystal, and 20 from violet. Scouts are fast and see far: press Explore. Tanks shoot two tiles, and hit everyone on the tile, friends too.",
        ),
        (
            "Looking around",
            "The wheel zooms. Pan with the keys, by dragging with the right or middle button, or on the small map. Dim ground is as you last saw it.",
        ),
        ("Credit", "The rules follow Space Battle 2, a programming contest by Atomic Object."),
    ];
    const ACTION: Option<&str> = Some("look at your base");

    fn seat_colour(seat: Seat) -> Color32 {
        colour(seat)
    }

    fn paint_cover(painter: &Painter, rect: Rect) {
        let unit = rect.height() / 3.4;
        let pen = Pen { painter, origin: rect.center(), unit };
        painter.rect_filled(rect, 8, ground::GRASS);
        for spot in [(-3.6, -1.7), (-2.6, -1.7), (-3.6, -0.7), (2.7, 0.8), (1.7, 0.8), (2.7, -0.2)]
        {
            ground::paint_rock(pen.moved(spot), 3);
        }
        sprites::paint_crystal(pen.moved((0.55, 0.85)).scaled(1.3), true, 1.0);
        sprites::paint_crystal(pen.moved((-0.6, -1.0)), false, 1.0);
        for (spot, kind, seat, degrees, is_loaded) in [
            ((-2.0, 0.45), Kind::Base, 0, 0.0_f32, false),
            ((-0.65, 0.65), Kind::Worker, 0, 180.0, true),
            ((0.3, -0.35), Kind::Scout, 0, -20.0, false),
            ((1.9, -0.8), Kind::Tank, 1, 165.0, false),
        ] {
            sprites::paint_unit(
                pen.moved(spot).scaled(1.35),
                kind,
                colour(Seat(seat)),
                degrees.to_radians(),
                is_loaded,
            );
        }
    }

    fn paint_still(painter: &Painter, rect: Rect, view: &RtsView) {
        let pen = Pen::fitting(painter, rect, camera::size_of(view));
        field::paint(pen, view, &Motion::default(), &Control::default());
    }

    fn show(&mut self, ui: &mut Ui, table: &Table<Rts>) {
        let whole = ui.max_rect();
        let truth = &table.seen.view;
        let view = match self.bar.fog.filter(|_| truth.viewer.is_none() && !truth.is_over) {
            Some(seat) => Cow::Owned(truth.clone().through_fog_of(seat)),
            None => Cow::Borrowed(truth),
        };
        let scale = (whole.size() / vec2(940.0, 540.0)).min_elem().min(1.0);
        let (stage, bar) = whole.split_top_bottom_at_y(whole.bottom() - bar::HEIGHT * scale);
        let stage = stage.with_max_y(stage.bottom() - 8.0 * scale);
        let human = truth.viewer.and_then(|seat| table.human(seat));

        let camera = self.camera.get_or_insert_with(|| Camera::new(&view, stage));
        let response = ui.interact(
            stage,
            ui.make_persistent_id("map"),
            egui::Sense::CLICK | egui::Sense::DRAG,
        );
        camera.steer(ui, &response, &view, human.map(|human| &human.pad));
        self.motion.advance(ui, &view, &table.seen.position);

        let painter = ui.painter_at(stage);
        let pen = camera.pen(&painter, stage);
        let mut batch = self.control.steer(ui, &response, pen, &view, &self.motion);
        painter.rect_filled(stage, 10, NIGHT);
        if view.sides.is_empty() {
            let text = "The host has left the fog over this match.\nSpectators see the map when it is over.";
            painter.text(
                stage.center(),
                egui::Align2::CENTER_CENTER,
                text,
                turnback_ui::theme::regular(20.0),
                Color32::LIGHT_GRAY,
            );
        } else {
            field::paint(pen, &view, &self.motion, &self.control);
        }
        self.control.paint_marks(ui, pen);

        let painter = ui.painter().clone();
        score::paint_score(
            Pen { painter: &painter, origin: stage.left_top(), unit: scale },
            stage.width() / scale,
            &view,
            table,
        );
        let pen = Pen { painter: &painter, origin: bar.left_top(), unit: scale };
        let desk = bar::Desk {
            ui,
            pen,
            width: bar.width() / scale,
            view: &view,
            truth,
            table,
            is_playing: human.is_some_and(turnback_ui::Human::is_asked),
        };
        self.bar.show(&desk, camera, stage, &mut self.control, &mut batch);
        if truth.is_over {
            self.result.show(
                ui,
                Pen { painter: &painter, origin: stage.center(), unit: scale },
                truth,
                table,
            );
        } else {
            self.result = result::Card::default();
        }
        if let Some(human) = human.filter(|_| !batch.is_empty()) {
            human.play(batch);
        }
    }

    fn banner_top(stage: Rect) -> Pos2 {
        pos2(stage.center().x, stage.top() + 6.0)
    }
}
