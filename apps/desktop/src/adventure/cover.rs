//! The picture on the adventure's tile: a lighthouse at night.

use egui::{Align2, Color32, Painter, Rect, vec2};
use turnback_ui::theme::{bold, rgb};

use crate::pen::Pen;

pub fn paint(painter: &Painter, rect: Rect, title: Option<&str>) {
    painter.rect_filled(rect, 8, rgb(0x15203f));
    let unit = (rect.size() / vec2(9.0, 6.0)).min_elem();
    let pen = Pen { painter, origin: rect.center_bottom(), unit };
    let left = -rect.width() / unit / 2.0;
    let right = rect.width() / unit / 2.0;
    for (x, y) in [
        (-3.8, -5.2),
        (-2.2, -5.5),
        (-0.6, -5.0),
        (3.6, -5.3),
        (-3.0, -2.6),
        (4.0, -3.0),
        (0.6, -5.6),
    ] {
        pen.sparkle((x, y), 0.13, rgb(0xc9d6ff));
    }
    pen.shape(&[(2.2, -4.3), (left, -2.9), (left, -5.0)], rgb(0xffd98a).gamma_multiply(0.3));
    pen.block((left, -1.4), (right, 0.0), 0.2, rgb(0x1f4468));
    for (x, y) in [(-3.6, -0.5), (-1.2, -0.9), (-0.6, -0.35)] {
        pen.stroke((x, y), (x + 0.8, y), 0.06, rgb(0x6f9cc4));
    }
    pen.shape(&[(-3.3, -1.45), (-1.9, -1.45), (-2.15, -1.1), (-3.1, -1.1)], rgb(0x0c1224));
    pen.shape(&[(-2.65, -2.6), (-2.0, -1.55), (-2.65, -1.55)], rgb(0xf4ecd8));
    pen.shape(&[(-2.75, -2.3), (-2.75, -1.55), (-3.2, -1.55)], rgb(0xd9cfb6));
    pen.shape(&[(0.3, 0.0), (1.2, -1.5), (3.3, -1.7), (right - 0.2, 0.0)], rgb(0x0c1224));
    pen.shape(&[(1.6, -1.5), (1.85, -3.9), (2.55, -3.9), (2.8, -1.6)], rgb(0xf4ecd8));
    pen.shape(&[(1.69, -2.4), (1.75, -3.0), (2.65, -3.0), (2.71, -2.4)], rgb(0xd0503f));
    pen.disc((2.2, -4.3), 0.75, rgb(0xffd98a).gamma_multiply(0.3));
    pen.block((1.9, -4.6), (2.5, -3.95), 0.05, rgb(0xffe9a8));
    pen.block((1.7, -4.0), (2.7, -3.85), 0.05, rgb(0x0c1224));
    pen.shape(&[(1.75, -4.6), (2.2, -5.05), (2.65, -4.6)], rgb(0xd0503f));
    if let Some(title) = title {
        let top = -rect.height() / unit;
        pen.text_in(
            ((left + 0.3, top + 0.2), (right - 0.3, top + 1.6)),
            Align2::CENTER_CENTER,
            title,
            (bold, 0.7),
            Color32::WHITE,
        );
    }
}
