//! Beside the story: the map, health and score, the ways out, who is here, and the pack.

use egui::{
    Align2, Button, Color32, Popup, Rect, RichText, Role, ScrollArea, Sense, Ui, WidgetInfo, vec2,
};
use turnback_adventure::{AdventureView, Seen, Sort};
use turnback_core::words::capitalised;
use turnback_ui::theme::{Palette, SMALL, bold, regular, rgb};

use super::chart::Chart;
use super::page::{commands, menu};
use crate::pen::Pen;

const HEALTH: Color32 = rgb(0x5fbf8a);
/// In a panel lower than this, things go by their short names.
const ROOMY_HEIGHT: f32 = 480.0;
const GAP: f32 = 4.0;

#[derive(Default)]
pub struct Side {
    chart: Chart,
    /// Whether the map has been asked for in place of all else.
    pub is_map_open: bool,
}

impl Side {
    /// A click leaves its command in `line`.
    pub fn show(&mut self, ui: &mut Ui, view: &AdventureView, line: &mut Option<String>) {
        let is_roomy = ui.available_height() >= ROOMY_HEIGHT;
        ui.spacing_mut().item_spacing = vec2(GAP, GAP);
        ui.spacing_mut().button_padding = if is_roomy { vec2(9.0, 3.0) } else { vec2(6.0, 1.0) };
        ui.spacing_mut().interact_size = vec2(20.0, 20.0);
        let size =
            vec2(ui.available_width(), (ui.available_height() * 0.43).min(ui.available_width()));
        let is_whole = self.chart.show(ui, size, view, line);
        ui.horizontal(|ui| {
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                if !is_whole && ui.button(RichText::new("Whole map").size(SMALL - 1.0)).clicked() {
                    self.is_map_open = true;
                }
                ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                    ui.add(
                        egui::Label::new(RichText::new(standing(view)).size(SMALL - 1.0).weak())
                            .truncate(),
                    );
                });
            });
        });
        ScrollArea::vertical().id_salt("pack").auto_shrink(false).show(ui, |ui| {
            gauges(ui, view);
            let is_here = |thing: &Seen| {
                thing.place.as_ref() == Some(&view.location)
                    && matches!(thing.sort, Sort::Item | Sort::Character)
            };
            let mut group = |title, is_wanted: &dyn Fn(&Seen) -> bool| {
                let things: Vec<_> = view.things.iter().filter(|thing| is_wanted(thing)).collect();
                if !things.is_empty() {
                    chips(ui, view, (title, &things), is_roomy, line);
                }
            };
            group("Ways out", &|thing| thing.sort == Sort::Exit);
            group("Here", &is_here);
            group("Carrying", &|thing| view.holding.contains(&thing.id));
        });
    }
}

fn standing(view: &AdventureView) -> String {
    match view.score {
        (_, 0) => format!("Time {}", view.clock),
        (score, most) => format!("Score {score}/{most} · Time {}", view.clock),
    }
}

/// The player's health, the fuel of lamps, and the health of enemies and the wounded, two in a row.
fn gauges(ui: &mut Ui, view: &AdventureView) {
    let palette = Palette::of(ui);
    let of_thing = |thing: &Seen| {
        let name = capitalised(&thing.tags[0]);
        let is_lit = thing.state.as_deref() != Some("off");
        let fuel = thing
            .fuel
            .filter(|_| view.holding.contains(&thing.id) || thing.state.as_deref() == Some("on"));
        let health = thing
            .health
            .filter(|&(health, most)| health > 0 && (thing.is_hostile || health < most));
        match (fuel, health) {
            (Some(fuel), _) if is_lit => Some((name, fuel, palette.accent)),
            (Some(fuel), _) => Some((name + " off", fuel, palette.faint_ink)),
            (_, health) => {
                Some((name, health?, if thing.is_hostile { palette.alarm } else { HEALTH }))
            }
        }
    };
    let own = ("Health".to_owned(), view.health, HEALTH);
    let all: Vec<_> = [own].into_iter().chain(view.things.iter().filter_map(of_thing)).collect();
    let width = ((ui.available_width() - 3.0 * GAP) / 2.0).floor();
    for row in all.chunks(2) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0 * GAP;
            for (name, (amount, most), colour) in row {
                let (rect, response) = ui.allocate_exact_size(vec2(width, 22.0), Sense::hover());
                let label = format!("{name} {amount}");
                response.widget_info(|| WidgetInfo::labeled(Role::Label, true, &label));
                let pen = Pen { painter: ui.painter(), origin: rect.min, unit: 1.0 };
                pen.text_in(
                    ((0.0, 0.0), (width, 16.0)),
                    Align2::LEFT_CENTER,
                    &label,
                    (regular, SMALL),
                    palette.ink,
                );
                let bar = Rect::from_min_max(rect.left_bottom() - vec2(0.0, 5.0), rect.max);
                ui.painter().rect_filled(bar, 2, palette.page);
                let share = f32::from(*amount) / f32::from(*most);
                ui.painter().rect_filled(bar.with_max_x(bar.left() + width * share), 2, *colour);
            }
        });
    }
}

fn chips(
    ui: &mut Ui,
    view: &AdventureView,
    (title, things): (&str, &[&Seen]),
    is_roomy: bool,
    line: &mut Option<String>,
) {
    let title = RichText::new(title).font(bold(if is_roomy { SMALL } else { SMALL - 2.0 })).weak();
    if is_roomy {
        ui.add_space(GAP);
        ui.label(title.clone());
    }
    let width = ui.available_width();
    ui.horizontal_wrapped(|ui| {
        if !is_roomy {
            ui.label(title);
        }
        for thing in things {
            let text =
                if is_roomy && thing.sort != Sort::Exit { &thing.name } else { &thing.tags[0] };
            // No letter is much wider than this, so a long name never pushes the panel out.
            let text = crate::pen::shortened(text, (width / 8.0) as usize);
            let chip = ui.add(Button::new(RichText::new(text).size(if is_roomy {
                SMALL + 1.0
            } else {
                SMALL - 1.0
            })));
            if thing.sort != Sort::Exit {
                Popup::menu(&chip).show(|ui| menu(ui, commands(thing, view), line));
            } else if chip.clicked() {
                *line = Some(commands(thing, view).swap_remove(0));
            }
        }
    });
}
