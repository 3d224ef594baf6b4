//! The timeline under the game: pause, step, scrub, change branch, and watch again.

use egui::{
    Align, Align2, Area, Button, Event, Id, Key, Layout, Modifiers, RichText, Slider, Ui,
    WidgetInfo, vec2,
};
use turnback_core::words::{in_minutes, uncapitalised};
use turnback_core::{Control, Mode, Position, Ticks};
use turnback_rules::Branch;

use super::marks::{self, Rail};
use super::{GameFrame, rewind};
use crate::career::Fate;
use crate::keys::Binding;
use crate::state::GameAction;
use crate::theme;
use crate::widgets::{self, named};

/// How many steps are taken at once while Shift is held.
const LONG_STRIDE: isize = 30;
const SPEEDS_PERCENT: [u32; 5] = [50, 100, 200, 400, 800];
const MAX_LISTED_BRANCHES: usize = 40;
const CLOCK_WIDTH: f32 = 136.0;
const TAKE_OVER_WIDTH: f32 = 136.0;

pub(super) fn show(ui: &mut Ui, scene: &mut GameFrame) {
    let Position { step, last_step, .. } = scene.position;
    let key = |binding| format!(" ({})", scene.keys.legend(binding));
    let toggle = toggle(scene);
    let (icon, name) = match toggle {
        GameAction::Control(Control::Replay { .. }) => ("⏵", "Watch"),
        GameAction::Resume => ("⏵", "Play"),
        _ => ("⏸", "Pause"),
    };
    let can_go_back = step > 0;
    let can_go_on = step < last_step;
    let stride = stride(ui.input(|input| input.modifiers));
    let buttons = [
        ("⏮", "Go to the start", String::new(), can_go_back, seek(0)),
        ("⏪", "Step back", key(Binding::StepBack), can_go_back, step_by(scene, -stride)),
        (icon, name, key(Binding::Pause), true, toggle),
        ("⏩", "Step forward", key(Binding::StepForward), can_go_on, step_by(scene, stride)),
        ("⏭", "Go to the end", String::new(), can_go_on, seek(last_step)),
    ];
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.spacing_mut().button_padding = egui::Vec2::ZERO;
        let is_narrow = widgets::is_narrow(ui);
        let is_cramped = widgets::is_cramped(ui);
        // The slider reaches the ends too.
        let spared = usize::from(is_cramped);
        for (icon, name, key, is_enabled, action) in
            buttons.into_iter().take(5 - spared).skip(spared)
        {
            let button = ui
                .add_enabled_ui(is_enabled, |ui| {
                    ui.add_sized(
                        [40.0, 34.0],
                        Button::new(RichText::new(icon).size(theme::HEADING)),
                    )
                })
                .inner;
            if named(button, name).on_hover_text(format!("{name}{key}")).clicked() {
                scene.wish = Some(action);
            }
        }
        if scene.position.ticks_per_second.is_some() {
            rewind::button(ui, scene);
            speed(ui, scene);
        }
        let branches = scene.open.timeline().branches();
        if branches.len() > 1 {
            branch_menu(ui, scene, &branches);
        }
        ui.add_space(12.0);
        // On a phone the slider keeps its length too, and the button is above it.
        let clock_width = if is_cramped { 0.0 } else { CLOCK_WIDTH };
        let spare = if is_narrow { 4.0 } else { clock_width + TAKE_OVER_WIDTH + 12.0 };
        let rail = scrubber(ui, scene, ui.available_width() - spare);
        marks::paint_branches(ui, rail, &branches, scene.position.branch);
        scene.marks.show(ui, rail, scene);
        if !is_narrow {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                take_over(ui, scene);
                if !is_cramped {
                    ui.add_space(8.0);
                    ui.weak(clock(&scene.position));
                }
            });
        } else if scene.is_in_the_past() {
            let above = Area::new(Id::unique("take over")).pivot(Align2::RIGHT_BOTTOM);
            above
                .fixed_pos(ui.max_rect().right_top() - vec2(0.0, 16.0))
                .show(ui.ctx(), |ui| take_over(ui, scene));
        }
    });
}

fn speed(ui: &mut Ui, scene: &mut GameFrame) {
    let times = |percent: u32| format!("{}×", f64::from(percent) / 100.0);
    let now = scene.position.live_speed_percent;
    let button = named(ui.add_sized([48.0, 34.0], Button::new(times(now))), "Speed of play")
        .on_hover_text("Speed of play");
    egui::Popup::menu(&button).show(|ui| {
        for percent in SPEEDS_PERCENT {
            if named(
                ui.selectable_label(percent == now, times(percent)),
                &format!("Speed {}", times(percent)),
            )
            .clicked()
            {
                scene.control(Control::LiveSpeed { percent });
            }
        }
    });
}

fn branch_menu(ui: &mut Ui, scene: &mut GameFrame, branches: &[Branch]) {
    let shown = scene.position.branch;
    let button = ui.add_sized([56.0, 34.0], Button::new(format!("Try {}", shown + 1)));
    let button = named(button, "Tries").on_hover_text("Each way that this match has gone.");
    egui::Popup::menu(&button).show(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        egui::ScrollArea::vertical().max_height(320.0).show(ui, |ui| {
            for (number, branch) in branches.iter().enumerate().rev().take(MAX_LISTED_BRANCHES) {
                let name = format!("Try {}", number + 1);
                let text = format!("{name}: {}", branch_in_words(scene, branch));
                if named(ui.selectable_label(number == shown, text), &name).clicked() {
                    scene.control(Control::Switch(number));
                }
            }
        });
    });
}

fn branch_in_words(scene: &GameFrame, branch: &Branch) -> String {
    let end = match scene.position.ticks_per_second {
        Some(rate) => in_minutes(branch.last_ticks.0 / rate),
        None => format!("move {}", branch.last_step),
    };
    let Some(outcome) = branch.outcome else { return format!("left at {end}") };
    match Fate::of(scene.open.humans(), scene.open.seats().count(), outcome) {
        Some(fate) => format!("{} at {end}", uncapitalised(fate.in_words())),
        None => format!("{} at {end}", scene.open.game.about().verdict(outcome)),
    }
}

/// Its place is kept while there is no past to play from, so that the slider never changes length.
fn take_over(ui: &mut Ui, scene: &mut GameFrame) {
    const NAME: &str = "Play from here";
    let is_offered = scene.is_in_the_past();
    let button = if is_offered { widgets::primary(ui, NAME) } else { Button::new(NAME) };
    let button = button.wrap_mode(egui::TextWrapMode::Extend);
    let response =
        ui.add_enabled_ui(is_offered, |ui| ui.add_sized([TAKE_OVER_WIDTH, 34.0], button)).inner;
    let response = response
        .on_hover_text("Play on from this moment, and see what else might have happened.")
        .on_disabled_hover_text("Drag the timeline back first.");
    if response.clicked() || is_offered && scene.enter_is_pressed(ui) {
        scene.wish = Some(GameAction::Resume);
    }
}

fn scrubber(ui: &mut Ui, scene: &mut GameFrame, width: f32) -> Rail {
    let Position { mut step, last_step, .. } = scene.position;
    ui.spacing_mut().slider_width = width;
    let slider = Slider::new(&mut step, 0..=last_step.max(1)).show_value(false).smart_aim(false);
    let response = widgets::slider(ui, slider);
    response.widget_info(|| WidgetInfo::slider(true, step as f64, "Timeline"));
    // A slider misses a tap that is over within one frame.
    let tap = ui.input(|input| {
        input
            .pointer
            .latest_pos()
            .filter(|_| input.pointer.primary_pressed() && input.pointer.primary_released())
    });
    let across = response.rect.x_range().shrink(response.rect.height() / 2.5);
    // Merely taking hold of it pauses, or a live match would run on under the pointer.
    let is_grabbed = response.is_pointer_button_down_on() && scene.position.mode != Mode::Paused;
    if let Some(tap) = tap.filter(|_| response.contains_pointer()) {
        let step = egui::remap_clamp(tap.x, across, 0.0..=last_step as f32);
        scene.control(Control::Seek(step.round() as usize));
    } else if response.changed() || is_grabbed {
        scene.control(Control::Seek(step));
    }
    Rail { across, y: response.rect.center().y, last_step }
}

/// Pauses, or else goes on without changing the past: by playing at the end, and by watching before
/// it.
pub(super) fn toggle(scene: &GameFrame) -> GameAction {
    if scene.position.mode != Mode::Paused {
        GameAction::Control(Control::Pause)
    } else if scene.is_in_the_past() || scene.position.outcome.is_some() {
        let debugging = &scene.open.debugging;
        let speed_percent = if debugging.is_open {
            debugging.lens.speed_percent
        } else {
            scene.position.live_speed_percent as i32
        };
        GameAction::Control(Control::Replay { speed_percent })
    } else {
        GameAction::Resume
    }
}

/// The step keys repeat while held. In the past, where they move nobody, the arrows step too.
pub(super) fn step_by_keys(ui: &Ui, scene: &GameFrame) -> Option<GameAction> {
    let arrows_are_free = scene.is_in_the_past() && ui.memory(|memory| memory.focused().is_none());
    let steps_of = |event: &Event| {
        let Event::Key { key, pressed: true, modifiers, .. } = event else { return None };
        match (scene.keys.binding(*key), key, arrows_are_free) {
            (Some(Binding::StepBack), ..) | (_, Key::ArrowLeft, true) => Some(-stride(*modifiers)),
            (Some(Binding::StepForward), ..) | (_, Key::ArrowRight, true) => {
                Some(stride(*modifiers))
            }
            _ => None,
        }
    };
    let steps = ui.input(|input| input.events.iter().filter_map(steps_of).sum());
    (steps != 0).then(|| step_by(scene, steps))
}

fn stride(modifiers: Modifiers) -> isize {
    if modifiers.shift { LONG_STRIDE } else { 1 }
}

fn step_by(scene: &GameFrame, steps: isize) -> GameAction {
    seek(scene.position.step.saturating_add_signed(steps))
}

fn seek(step: usize) -> GameAction {
    GameAction::Control(Control::Seek(step))
}

fn clock(position: &Position) -> String {
    let Some(rate) = position.ticks_per_second else {
        return format!("Move {} of {}", position.step, position.last_step);
    };
    let time = |Ticks(ticks)| {
        let whole = in_minutes(ticks / rate);
        if position.mode == Mode::Paused {
            format!("{whole}.{:02}", ticks % rate * 100 / rate)
        } else {
            whole
        }
    };
    format!("{} / {}", time(position.ticks), time(position.last_ticks))
}
