//! Each body's directives, and the channels that they hold.

use egui::{CollapsingHeader, Ui};
use turnback_ai::directive::Entry;

use super::fields::more;
use crate::theme::Palette;

const MAX_BODIES: usize = 200;

pub(super) type Agendas = Vec<(String, Vec<Entry<String>>)>;

pub(super) fn show(ui: &mut Ui, agendas: &Agendas) {
    if agendas.is_empty() {
        return;
    }
    CollapsingHeader::new("Directives").show(ui, |ui| {
        ui.spacing_mut().interact_size.y = 16.0;
        for (name, entries) in agendas.iter().take(MAX_BODIES) {
            ui.add_space(4.0);
            ui.strong(name);
            for entry @ Entry { priority, directive, .. } in entries {
                ui.horizontal_wrapped(|ui| {
                    ui.weak(priority.to_string());
                    ui.label(directive);
                    for channel in entry.holds() {
                        ui.colored_label(
                            Palette::of(ui).accent_ink,
                            format!("{channel:?}").to_uppercase(),
                        );
                    }
                });
            }
        }
        more(ui, agendas.len(), MAX_BODIES);
    });
}
