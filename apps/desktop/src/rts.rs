//! The RTS's screen: the map under a camera, with the score above and the command bar below.

mod alert;
mod bar;
mod buttons;
mod camera;
mod chart;
mod chosen;
mod control;
mod crowd;
mod field;
mod ground;
mod groups;
mod keys;
mod minimap;
mod motion;
mod outbox;
mod score;
mod sounds;
mod sprites;

use std::borrow::Cow;

use camera::Camera;
use control::Control;
use egui::{Align2, Color32, Painter, Pos2, Rect, Ui, pos2, vec2};
use groups::Groups;
use keys::Keys;
use motion::Motion;
use turnback_core::{Mode, Seat};
use turnback_rts::{Kind, Rts, RtsView, Side};
use turnback_ui::theme::{regular, rgb};
use turnback_ui::{Button, Human, Screen, Table};

use crate::pen::Pen;

const NIGHT: Color32 = rgb(0x0b0e16);
const PANEL: Color32 = rgb(0x1a2030);
const INK: Color32 = rgb(0xeceff7);
const FAINT_INK: Color32 = rgb(0x9ba4bd);
const CRYSTAL: Color32 = rgb(0x5ff0e0);
const CHOSEN: Color32 = rgb(0xffe27a);
const ALARM: Color32 = rgb(0xff5a4a);

#[derive(Default)]
pub struct RtsScreen {
    camera: Option<Camera>,
    motion: Motion,
    control: Control,
    groups: Groups,
    /// Whose fog someone who sees all has chosen to look through.
    fog: Option<Seat>,
    sounds: sounds::Sounds,
}

/// What the parts of the screen draw from in one frame.
struct Desk<'a> {
    ui: &'a Ui,
    /// At the top left corner of the bar, which is so wide in its units.
    pen: Pen<'a>,
    width: f32,
    view: &'a RtsView,
    /// The view before any fog was chosen.
    truth: &'a RtsView,
    table: &'a Table<'a, Rts>,
    human: Option<&'a Human<'a, Rts>>,
    keys: Keys,
    /// In a pause too, until play goes on.
    takes_orders: bool,
    /// Swings between 0 and 1 as time passes, for what must catch the eye.
    beat: f32,
}

impl<'a> Desk<'a> {
    /// The viewer's own side.
    fn side(&self) -> Option<&'a Side> {
        self.view.side(self.truth.viewer?)
    }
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
            "Click a unit, or drag a box round several. Then right-click: on crystal to gather it, on an enemy to attack, or on the ground to go there. With Shift the order waits its turn. A unit that has had any order strikes at enemies within reach. You can give orders while paused.",
        ),
        (
            "Building",
            "Z, X and C build a worker, a scout and a tank. B and a click set the rally point, where new units go. If that is crystal, new workers gather it.",
        ),
        (
            "Groups and other keys",
            "Shift and a digit keep the chosen units as a group. The digit chooses them, and a second press shows them. N chooses the idle units and M the tanks; more presses go through them one by one. E explores, and V stops.",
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
    const ACTION: Option<&str> = Some("look at an attack, or else your base");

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
        if view.turn > 0 {
            return field::paint(pen, view, &Motion::still(view), &Control::default());
        }
        // Whoever looks at the start may be about to play it, in either seat.
        ground::paint(pen, view);
        let caption =
            Pen { painter, origin: rect.center_bottom(), unit: rect.width().min(420.0) / 420.0 };
        let area = ((-140.0, -42.0), (140.0, -12.0));
        caption.block(area.0, area.1, 9.0, PANEL.gamma_multiply(0.92));
        let text = "Bases and crystal are not shown";
        caption.text_in(area, Align2::CENTER_CENTER, text, (regular, 15.0), INK);
    }

    fn show(&mut self, ui: &mut Ui, table: &Table<Rts>) {
        let whole = ui.max_rect();
        let truth = &table.seen.view;
        let position = &table.seen.position;
        let view = match self.fog.filter(|_| truth.viewer.is_none() && !truth.is_over) {
            Some(seat) => Cow::Owned(truth.clone().through_fog_of(seat)),
            None => Cow::Borrowed(truth),
        };
        let scale = (whole.size() / vec2(940.0, 540.0)).min_elem().min(1.0);
        let (stage, bar) = whole.split_top_bottom_at_y(whole.bottom() - bar::HEIGHT * scale);
        let stage = stage.with_max_y(stage.bottom() - 8.0 * scale);
        let human = truth.viewer.and_then(|seat| table.human(seat));
        self.motion.advance(ui, &view, position);
        self.control.outbox.follow(truth, position.mode == Mode::Live);

        let painter = ui.painter().clone();
        let pen = Pen { painter: &painter, origin: stage.left_top(), unit: scale };
        let desk = Desk {
            ui,
            pen: Pen { origin: bar.left_top(), ..pen },
            width: bar.width() / scale,
            view: &view,
            truth,
            table,
            human,
            keys: human.map(|human| Keys::read(ui, &human.pad)).unwrap_or_default(),
            takes_orders: human.is_some()
                && !truth.is_over
                && !matches!(position.mode, Mode::Replaying { .. }),
            beat: (self.motion.now(&view) * 0.9).sin().abs(),
        };
        let mut camera = self.camera.take().unwrap_or_else(|| Camera::new(&view, stage));
        self.show_map(&desk, stage, &mut camera);
        score::paint_score(pen, desk.width, &view, table);
        self.groups.show(&desk, pen.moved((8.0, 52.0)), &mut camera, &mut self.control);
        self.show_notices(&desk, Pen { origin: stage.center_bottom(), ..pen }, &mut camera);
        bar::show(&desk, &mut camera, &mut self.control, &mut self.fog);
        self.sounds.cue(&desk, &camera);
        self.camera = Some(camera);

        if let Some((human, side)) = human.filter(|it| it.is_asked()).zip(desk.side()) {
            let batch = self.control.outbox.take(truth, side);
            if !batch.is_empty() {
                human.play(batch);
            }
        }
        if truth.is_over {
            chart::show(ui, Pen { origin: bar.left_top(), ..pen }, bar.width() / scale, truth);
        }
    }

    fn banner_top(stage: Rect) -> Pos2 {
        pos2(stage.center().x, stage.top() + 6.0)
    }
}

impl RtsScreen {
    fn show_map(&mut self, desk: &Desk, stage: Rect, camera: &mut Camera) {
        let Desk { ui, view, .. } = *desk;
        let sense = egui::Sense::CLICK | egui::Sense::DRAG;
        let response = ui.interact(stage, ui.make_persistent_id("map"), sense);
        camera.steer(ui, &response, view, desk.human.map(|human| &human.pad));
        let painter = ui.painter_at(stage);
        let pen = camera.pen(&painter, stage);
        self.control.steer(desk, &response, pen, &self.motion);
        painter.rect_filled(stage, 10, NIGHT);
        if view.sides.is_empty() {
            let text = "The host has left the fog over this match.\nSpectators see the map when it is over.";
            painter.text(
                stage.center(),
                Align2::CENTER_CENTER,
                text,
                regular(20.0),
                Color32::LIGHT_GRAY,
            );
            return;
        }
        field::paint(pen, view, &self.motion, &self.control);
        self.control.paint_marks(ui, pen);
        if let Some(pointer) = response.hover_pos().filter(|_| self.control.is_aiming_rally) {
            sprites::paint_flag(Pen { origin: pointer, ..pen }, CHOSEN);
        }
        if let Some(victim) = alert::unseen(view, camera) {
            let below_the_score = stage.with_min_y(stage.top() + 70.0 * desk.pen.unit);
            alert::paint_arrow(pen, below_the_score, victim, desk.beat);
        }
    }

    /// The alert and a word of guidance, upwards from a pen at the foot of the map.
    fn show_notices(&self, desk: &Desk, pen: Pen, camera: &mut Camera) {
        let mut pen = pen.moved((0.0, -44.0));
        let victim = alert::unseen(desk.view, camera);
        let is_clicked = victim.is_some_and(|victim| alert::show(desk, pen, victim));
        if is_clicked || desk.human.is_some_and(|human| human.pad.pressed.contains(&Button::Action))
        {
            let base = desk.side().and_then(|side| desk.view.unit(side.base));
            camera.look_at_units(victim.or(base).as_slice());
        }
        if victim.is_some() {
            pen = pen.moved((0.0, -alert::HEIGHT - 10.0));
        }
        let is_paused = desk.takes_orders && desk.table.seen.position.mode == Mode::Paused;
        let text = if self.control.is_aiming_rally {
            "Click where new units should go"
        } else if !is_paused {
            return;
        } else if self.control.outbox.is_empty() {
            "You can give orders while paused"
        } else {
            "Your orders go out when play resumes"
        };
        let area = ((-150.0, -30.0), (150.0, 0.0));
        pen.block(area.0, area.1, 9.0, PANEL.gamma_multiply(0.92));
        pen.text_in(area, Align2::CENTER_CENTER, text, (regular, 14.0), CHOSEN);
    }
}
