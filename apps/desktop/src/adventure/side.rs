//! Beside the story: the map, health and score, the ways out, who is here, and the pack.

use egui::{Button, Color32, Popup, ProgressBar, RichText, ScrollArea, Sense, Ui, vec2};
use turnback_adventure::{AdventureView, Seen, Sort};
use turnback_core::words::capitalised;
use turnback_ui::theme::{Palette, SMALL, bold, rgb};

use super::chart;
use super::page::{commands, menu};

const HEALTH: Color32 = rgb(0x5fbf8a);

/// A click leaves its command in `line`.
pub fn show(ui: &mut Ui, view: &AdventureView, line: &mut Option<String>) {
    let size = vec2(ui.available_width(), (ui.available_height() * 0.44).min(ui.available_width()));
    let (rect, _) = ui.allocate_exact_size(size, Sense::hover());
    chart::paint(&ui.painter_at(rect), rect, view, Palette::of(ui));

    ui.spacing_mut().item_spacing = vec2(5.0, 5.0);
    ui.spacing_mut().button_padding = vec2(9.0, 3.0);
    ui.spacing_mut().interact_size.y = 20.0;
    ScrollArea::vertical().id_salt("pack").auto_shrink(false).show(ui, |ui| {
        let score = if view.score.1 > 0 {
            format!("Score {} of {}   ·   ", view.score.0, view.score.1)
        } else {
            String::new()
        };
        ui.weak(format!("{score}Time {}", view.clock));
        gauge(ui, "Health", view.health, HEALTH);
        for thing in &view.things {
            let name = capitalised(&thing.tags[0]);
            if let Some(fuel) = thing.fuel.filter(|_| {
                view.holding.contains(&thing.id) || thing.state.as_deref() == Some("on")
            }) {
                let is_off = thing.state.as_deref() == Some("off");
                gauge(
                    ui,
                    &(name + if is_off { " (off)" } else { "" }),
                    fuel,
                    if is_off { Palette::of(ui).faint_ink } else { Palette::of(ui).accent },
                );
            } else if let Some(health) = thing
                .health
                .filter(|&(health, most)| health > 0 && (thing.is_hostile || health < most))
            {
                gauge(
                    ui,
                    &name,
                    health,
                    if thing.is_hostile { Palette::of(ui).alarm } else { HEALTH },
                );
            }
        }
        let is_here = |thing: &Seen| thing.place.as_ref() == Some(&view.location);
        chips(ui, view, "Ways out", |thing| thing.sort == Sort::Exit, line);
        chips(
            ui,
            view,
            "Here",
            |thing| is_here(thing) && matches!(thing.sort, Sort::Item | Sort::Character),
            line,
        );
        chips(ui, view, "Carrying", |thing| view.holding.contains(&thing.id), line);
    });
}

fn gauge(ui: &mut Ui, name: &str, (amount, most): (u16, u16), colour: Color32) {
    ui.horizontal(|ui| {
        ui.allocate_ui(vec2(118.0, 20.0), |ui| {
            ui.set_min_width(118.0);
            ui.add(
                egui::Label::new(RichText::new(format!("{name} {amount}")).size(SMALL)).truncate(),
            );
        });
        ui.add(
            ProgressBar::new(f32::from(amount) / f32::from(most)).desired_height(8.0).fill(colour),
        );
    });
}

fn chips(
    ui: &mut Ui,
    view: &AdventureView,
    title: &str,
    is_wanted: impl Fn(&Seen) -> bool,
    line: &mut Option<String>,
) {
    let things: Vec<_> = view.things.iter().filter(|thing| is_wanted(thing)).collect();
    if things.is_empty() {
        return;
    }
    ui.add_space(4.0);
    ui.label(RichText::new(title).font(bold(SMALL)).weak());
    ui.horizontal_wrapped(|ui| {
        for thing in things {
            let text = if thing.sort == Sort::Exit { &thing.tags[0] } else { &thing.name };
            let chip = ui.add(Button::new(RichText::new(text).size(SMALL + 1.0)));
            if thing.sort != Sort::Exit {
                Popup::menu(&chip).show(|ui| menu(ui, commands(thing, view), line));
            } else if chip.clicked() {
                *line = Some(commands(thing, view).swap_remove(0));
            }
        }
    });
}
