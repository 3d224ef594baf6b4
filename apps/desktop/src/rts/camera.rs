//! Which part of the map is in the window.

use egui::{Painter, PointerButton, Rect, Response, Ui, Vec2, vec2};
use turnback_grid::Cell;
use turnback_rts::RtsView;
use turnback_ui::{Button, Pad};

use crate::pen::Pen;

const USUAL_ZOOM: f32 = 38.0;
const MAX_ZOOM: f32 = 96.0;
const PAN_POINTS_PER_SECOND: f32 = 700.0;

pub struct Camera {
    /// In tiles.
    pub centre: Vec2,
    /// The side of a tile, in points.
    pub zoom: f32,
}

pub fn size_of(view: &RtsView) -> Vec2 {
    let (width, height) = view.walls.size();
    vec2(width.into(), height.into())
}

pub fn middle_of(cell: Cell) -> Vec2 {
    vec2(f32::from(cell.x) + 0.5, f32::from(cell.y) + 0.5)
}

impl Camera {
    /// On a seat's base, or else over the whole map.
    pub fn new(view: &RtsView, stage: Rect) -> Self {
        match view.viewer.and_then(|seat| view.side(seat)) {
            Some(side) => {
                Self { centre: middle_of(side.home), zoom: USUAL_ZOOM.min(stage.height() / 11.0) }
            }
            None => Self { centre: size_of(view) / 2.0, zoom: 0.0 },
        }
    }

    pub fn steer(&mut self, ui: &Ui, map: &Response, view: &RtsView, pad: Option<&Pad>) {
        let stage = map.rect;
        let size = size_of(view);
        let widest = (stage.size() / size).min_elem().clamp(1.0, MAX_ZOOM);
        let before = self.zoom.max(widest);
        let pinch = if map.hovered() {
            ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y / 300.0).exp())
        } else {
            1.0
        };
        self.zoom = (before * pinch).clamp(widest, MAX_ZOOM);
        if let Some(pointer) = map.hover_pos() {
            self.centre += (pointer - stage.center()) * (1.0 / before - 1.0 / self.zoom);
        }
        if map.dragged_by(PointerButton::Middle) || map.dragged_by(PointerButton::Secondary) {
            self.centre -= map.drag_delta() / self.zoom;
        }
        if let Some(pad) = pad {
            let axis = |less, more| {
                f32::from(i8::from(pad.held.contains(&more)) - i8::from(pad.held.contains(&less)))
            };
            let way = vec2(axis(Button::Left, Button::Right), axis(Button::Up, Button::Down));
            if way != Vec2::ZERO {
                self.centre +=
                    way * PAN_POINTS_PER_SECOND * ui.input(|input| input.stable_dt.min(0.1))
                        / self.zoom;
                ui.ctx().request_repaint();
            }
            if let Some(side) = view
                .viewer
                .and_then(|seat| view.side(seat))
                .filter(|_| pad.pressed.contains(&Button::Action))
            {
                self.centre = middle_of(side.home);
            }
        }
        // It may look a little past an edge, so that the score covers nothing for good.
        let slack = ((size - stage.size() / self.zoom) / 2.0).max(Vec2::ZERO)
            + Vec2::splat((self.zoom - widest).min(50.0) / self.zoom * 2.0);
        self.centre = self.centre.clamp(size / 2.0 - slack, size / 2.0 + slack);
    }

    /// A pen whose unit is a tile, at the map's top left corner.
    pub fn pen<'a>(&self, painter: &'a Painter, stage: Rect) -> Pen<'a> {
        Pen { painter, origin: stage.center() - self.centre * self.zoom, unit: self.zoom }
    }
}
