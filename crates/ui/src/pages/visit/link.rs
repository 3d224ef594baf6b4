//! A link to send: in letters, on the clipboard, and for a phone's camera.

use egui::{Color32, Id, Label, Modal, Rect, RichText, Role, Sense, Ui, Vec2, WidgetInfo, vec2};
use qrcodegen::{QrCode, QrCodeEcc};
use turnback_client::Invitation;

use crate::theme::{self, BODY, HEADING, Palette};
use crate::widgets::{self, note};

const CODE_SIDE: f32 = 124.0;
/// The light border that a camera needs, in the code's own squares.
const QUIET_SQUARES: i32 = 3;
const COPIED_SECONDS: f64 = 2.0;

pub(super) fn show(ui: &mut Ui, heading: &str, link: &Invitation, remark: &str) {
    let link = link.to_string();
    ui.horizontal_top(|ui| {
        qr_code(ui, &link);
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 5.0;
            ui.label(heading);
            let size = if widgets::is_narrow(ui) { BODY } else { HEADING };
            let text =
                RichText::new(&link).font(theme::bold(size)).color(Palette::of(ui).accent_ink);
            ui.add(Label::new(text).wrap().selectable(true));
            ui.horizontal_wrapped(|ui| {
                copy_button(ui, &link);
                note(ui, remark);
            });
        });
    });
}

/// Says whether it has been closed.
pub(super) fn show_replay(ui: &Ui, link: &Invitation) -> bool {
    let modal =
        Modal::new(Id::unique("replay")).frame(widgets::card_frame(ui)).show(ui.ctx(), |ui| {
            ui.set_width(widgets::modal_width(ui));
            show(ui, "The replay of this match", link, "Whoever has the link sees every secret.");
            ui.add(widgets::primary(ui, "Close")).clicked()
        });
    modal.inner || modal.should_close()
}

fn copy_button(ui: &mut Ui, link: &str) {
    let id = Id::unique("copied until");
    let now = ui.input(|input| input.time);
    let is_copied = ui.data(|data| data.get_temp::<f64>(id)).is_some_and(|until| now < until);
    if widgets::named(ui.button(if is_copied { "✔ Copied" } else { "Copy" }), "Copy").clicked() {
        ui.ctx().copy_text(link.to_owned());
        ui.data_mut(|data| data.insert_temp(id, now + COPIED_SECONDS));
    }
    if is_copied {
        ui.ctx().request_repaint_after_secs(COPIED_SECONDS as f32);
    }
}

fn qr_code(ui: &mut Ui, link: &str) {
    let Ok(code) = QrCode::encode_text(link, QrCodeEcc::Low) else { return };
    let squares = (code.size() + 2 * QUIET_SQUARES) as f32;
    // Squares of whole pixels have no seams.
    let pixel = 1.0 / ui.pixels_per_point();
    let square = (CODE_SIDE / squares / pixel).round().max(1.0) * pixel;
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(square * squares), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, "The link as a QR code"));
    ui.painter().rect_filled(rect, 6, Color32::WHITE);
    let places = (0..code.size()).flat_map(|y| (0..code.size()).map(move |x| (x, y)));
    for (x, y) in places.filter(|&(x, y)| code.get_module(x, y)) {
        let corner =
            rect.min + square * vec2((x + QUIET_SQUARES) as f32, (y + QUIET_SQUARES) as f32);
        ui.painter().rect_filled(
            Rect::from_min_size(corner, Vec2::splat(square)),
            0,
            Color32::BLACK,
        );
    }
}
