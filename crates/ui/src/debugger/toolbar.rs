//! The debugger's own controls: whose view, events, speed, bookmarks and export.

use egui::{Align, Button, DragValue, Layout, Ui};
use turnback_core::{Bookmark, Control, Mode, Viewer};

use super::Desk;
use crate::compact::{button, menu};
use crate::state::{DebugAction, DebugJob, Tab};

const STATUS_WIDTH: f32 = 200.0;
const SPEEDS_PERCENT: std::ops::RangeInclusive<i32> = 1..=100_000;

#[derive(Default)]
pub(super) struct Toolbar {
    /// The step and the place among its events that the user has stepped to.
    event: Option<(usize, usize)>,
}

impl Toolbar {
    pub(super) fn event_at(&self, step: usize) -> Option<usize> {
        self.event.filter(|&(at, _)| at == step).map(|(_, place)| place)
    }

    pub(super) fn show(&mut self, ui: &mut Ui, desk: &mut Desk) {
        ui.horizontal_wrapped(|ui| {
            viewer(ui, desk);
            ui.separator();
            for (text, name, is_forwards) in
                [("⏴ Event", "Previous event", false), ("Event ⏵", "Next event", true)]
            {
                if button(ui, true, text, name) {
                    self.step_by_event(desk, is_forwards);
                }
            }
            ui.separator();
            speed(ui, desk);
            ui.separator();
            let branch = desk.position.branch;
            let step = desk.position.step;
            if button(ui, true, "★ Bookmark", "Bookmark this step") {
                if !desk
                    .open
                    .timeline()
                    .bookmarks()
                    .iter()
                    .any(|mark| (mark.branch, mark.step) == (branch, step))
                {
                    desk.control(Control::Mark(Bookmark::new(branch, step, Some(String::new()))));
                }
                desk.lens.tab = Tab::Branches;
            }
            if ui.add_enabled(step > 0, Button::new("Export as test")).clicked() {
                desk.ask(DebugAction::Ask(DebugJob::Export { step }));
            }
            if ui.available_size_before_wrap().x < STATUS_WIDTH {
                ui.end_row();
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| status(ui, desk));
        });
    }

    fn step_by_event(&mut self, desk: &mut Desk, is_forwards: bool) {
        let step = desk.position.step;
        let here = desk.moment.details.events.iter().filter(|event| event.step == step).count();
        let within = match (self.event_at(step), is_forwards) {
            (Some(place), true) => Some(place + 1).filter(|&next| next < here),
            (Some(place), false) => place.checked_sub(1),
            (None, true) => None,
            (None, false) => here.checked_sub(1),
        };
        let beyond = || {
            let (step, count) = desk.inspect.eventful_step(step, is_forwards)?;
            Some((step, if is_forwards { 0 } else { count.saturating_sub(1) }))
        };
        if let Some((step, place)) = within.map(|place| (step, place)).or_else(beyond) {
            self.event = Some((step, place));
            desk.lens.tab = Tab::Step;
            desk.seek(step);
        } else {
            desk.tell(Ok(format!(
                "There is no {} event.",
                if is_forwards { "later" } else { "earlier" }
            )));
        }
    }
}

fn viewer(ui: &mut Ui, desk: &mut Desk) {
    let seats = desk
        .open
        .seats()
        .map(|seat| (Some(Viewer::Seat(seat)), format!("As {}", desk.inspect.seat_name(seat))));
    let others = [
        (None, "As played"),
        (Some(Viewer::AllSeeing), "All-seeing"),
        (Some(Viewer::Spectator), "As a spectator"),
    ];
    let choices =
        others.into_iter().map(|(viewer, text)| (viewer, text.to_owned())).chain(seats).collect();
    menu(ui, "View", &mut desk.lens.viewer, choices);
}

fn speed(ui: &mut Ui, desk: &mut Desk) {
    let running = if let Mode::Replaying { speed_percent } = desk.position.mode {
        speed_percent.signum()
    } else {
        0
    };
    for (text, name, way) in [("◀", "Play backwards", -1), ("▶", "Play forwards", 1)] {
        if button(ui, true, if running == way { "⏸" } else { text }, name) {
            let replay = Control::Replay { speed_percent: way * desk.lens.speed_percent };
            desk.control(if running == way { Control::Pause } else { replay });
        }
    }
    let label = ui.weak("Speed");
    let percent = &mut desk.lens.speed_percent;
    let per_point = f64::from(*percent) / 50.0;
    let drag = DragValue::new(percent).range(SPEEDS_PERCENT).speed(per_point).suffix("%");
    if ui.add(drag).labelled_by(label.id).on_hover_text("Drag it, or click and type.").changed()
        && running != 0
    {
        desk.control(Control::Replay { speed_percent: running * desk.lens.speed_percent });
    }
}

fn status(ui: &mut Ui, desk: &mut Desk) {
    if let Some(reached) = desk.hunt.as_ref().map(|hunt| hunt.search.reached()) {
        if button(ui, true, "Stop", "Stop the search") {
            *desk.hunt = None;
            desk.control(Control::Pause);
        }
        ui.weak(format!("Searching at step {reached}"));
        return;
    }
    let mut step = desk.position.step;
    let typed = ui.add(
        DragValue::new(&mut step).range(0..=desk.position.last_step).update_while_editing(false),
    );
    let label = ui.weak(format!("Branch {}, step", desk.position.branch));
    if typed.labelled_by(label.id).changed() {
        desk.seek(step);
    }
}
