//! Draws in units of a cell around a point, so that one drawing serves at any size.

use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Shape, Stroke, Vec2, vec2};

/// A place relative to a pen, in its units.
pub type Spot = (f32, f32);

#[derive(Clone, Copy)]
pub struct Pen<'a> {
    pub painter: &'a Painter,
    pub origin: Pos2,
    pub unit: f32,
}

impl<'a> Pen<'a> {
    /// A pen with the largest unit at which a drawing of this size fits, and that drawing centred.
    /// The unit is a whole number of pixels, so that tiles meet without seams.
    pub fn fitting(painter: &'a Painter, rect: Rect, size: Vec2) -> Self {
        let pixels = painter.pixels_per_point();
        let unit = ((rect.size() / size).min_elem() * pixels).floor().max(1.0) / pixels;
        let origin = ((rect.center() - size * unit / 2.0) * pixels).round() / pixels;
        Self { painter, origin, unit }
    }

    pub fn at(self, (x, y): Spot) -> Pos2 {
        self.origin + vec2(x, y) * self.unit
    }

    pub fn moved(self, by: Spot) -> Self {
        Self { origin: self.at(by), ..self }
    }

    pub fn scaled(self, factor: f32) -> Self {
        Self { unit: self.unit * factor, ..self }
    }

    pub fn rect(self, from: Spot, to: Spot) -> Rect {
        Rect::from_two_pos(self.at(from), self.at(to))
    }

    pub fn disc(self, centre: Spot, radius: f32, fill: Color32) {
        self.painter.circle_filled(self.at(centre), radius * self.unit, fill);
    }

    pub fn ring(self, centre: Spot, radius: f32, width: f32, colour: Color32) {
        self.painter.circle_stroke(
            self.at(centre),
            radius * self.unit,
            (width * self.unit, colour),
        );
    }

    pub fn oval(self, centre: Spot, (across, down): Spot, fill: Color32) {
        self.painter.add(Shape::ellipse_filled(
            self.at(centre),
            vec2(across, down) * self.unit,
            fill,
        ));
    }

    pub fn block(self, from: Spot, to: Spot, rounding: f32, fill: Color32) {
        self.painter.rect_filled(self.rect(from, to), rounding * self.unit, fill);
    }

    /// A line with round ends.
    pub fn stroke(self, from: Spot, to: Spot, width: f32, colour: Color32) {
        self.painter.line_segment([self.at(from), self.at(to)], (width * self.unit, colour));
        self.disc(from, width / 2.0, colour);
        self.disc(to, width / 2.0, colour);
    }

    /// A convex shape.
    pub fn shape(self, corners: &[Spot], fill: Color32) {
        let points = corners.iter().map(|&corner| self.at(corner)).collect();
        self.painter.add(Shape::convex_polygon(points, fill, Stroke::NONE));
    }

    /// A four-pointed glint.
    pub fn sparkle(self, centre: Spot, radius: f32, fill: Color32) {
        let pen = self.moved(centre).scaled(radius);
        pen.shape(&[(0.0, -1.0), (0.32, 0.0), (0.0, 1.0), (-0.32, 0.0)], fill);
        pen.shape(&[(0.0, -0.32), (1.0, 0.0), (0.0, 0.32), (-1.0, 0.0)], fill);
    }

    /// Text in a typeface of the theme's, at a size in the pen's units.
    pub fn text(
        self,
        spot: Spot,
        anchor: Align2,
        text: &str,
        (face, size): (fn(f32) -> FontId, f32),
        ink: Color32,
    ) -> Rect {
        self.painter.text(self.at(spot), anchor, text, face(size * self.unit), ink)
    }
}

/// A colour mixed with black, or with white if `amount` is negative.
pub fn shade(colour: Color32, amount: f32) -> Color32 {
    colour.lerp_to_gamma(if amount < 0.0 { Color32::WHITE } else { Color32::BLACK }, amount.abs())
}
