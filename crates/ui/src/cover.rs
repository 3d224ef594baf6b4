//! The cover that comes down between two people who keep secrets from each other.

use egui::{Align, Align2, Area, Color32, Id, Layout, Rect, RichText, Ui};
use turnback_core::Seat;

use crate::Button;
use crate::screen::{AnyHuman, AnyTable};
use crate::theme::{self, GAP, ROUNDING, TITLE};
use crate::widgets::{self, named};

/// The last person may still be pressing the action key to skip ahead, and must not lift it so.
const DEAF_SECONDS: f64 = 0.7;

#[derive(Default)]
pub(crate) struct Cover {
    came_down_at: Option<f64>,
}

impl Cover {
    /// Asks for the next person over a spectator's view, and says whether they have come.
    pub(crate) fn show(
        &mut self,
        ui: &Ui,
        stage: Rect,
        table: &AnyTable,
        next: &AnyHuman,
        colour: fn(Seat) -> Color32,
    ) -> bool {
        ui.painter().rect_filled(stage, ROUNDING, Color32::from_black_alpha(110));
        let name = table.player(next.seat);
        let area =
            Area::new(Id::unique("cover")).pivot(Align2::CENTER_CENTER).fixed_pos(stage.center());
        let shown = area.fade_in(false).show(ui.ctx(), |ui| {
            widgets::card_frame(ui).show(ui, |ui| {
                ui.set_width((stage.width() - 50.0).min(360.0));
                ui.with_layout(Layout::top_down(Align::Center), |ui| {
                    widgets::dot(ui, colour(next.seat), 34.0);
                    ui.label(RichText::new(format!("Pass to {name}")).font(theme::bold(TITLE)));
                    ui.weak("Everyone else, look away.");
                    ui.add_space(GAP);
                    let text = format!("I am {name} ({})", next.legend(Button::Action));
                    named(ui.add(widgets::primary(ui, &text)), &format!("I am {name}")).clicked()
                })
            })
        });
        let now = ui.input(|input| input.time);
        let hears_keys = now - *self.came_down_at.get_or_insert(now) > DEAF_SECONDS;
        let is_lifted =
            shown.inner.inner.inner || hears_keys && next.pad.pressed.contains(&Button::Action);
        self.came_down_at.take_if(|_| is_lifted);
        is_lifted
    }
}
