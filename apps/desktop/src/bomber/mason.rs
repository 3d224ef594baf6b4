//! Gathers the flat shapes of a map into one mesh, which costs far less than a shape for each.

use egui::{Color32, Mesh};
use turnback_grid::Cell;

use crate::pen::{Pen, Spot, shade};

/// Lays one cell, which goes from 0 to 1 each way.
pub struct Mason<'a> {
    pen: Pen<'a>,
    mesh: &'a mut Mesh,
    cell: Cell,
}

impl<'a> Mason<'a> {
    pub fn new(map: Pen<'a>, cell: Cell, mesh: &'a mut Mesh) -> Self {
        Self { pen: map.moved((cell.x.into(), cell.y.into())), mesh, cell }
    }

    /// A number from 0 to 1 that is always the same for this cell, so that no two look alike.
    pub fn whim(&self, which: u32) -> f32 {
        let place = (self.cell.x as u32 * 73 + self.cell.y as u32 * 151 + which * 37) % 1009;
        (place * place % 97) as f32 / 96.0
    }

    pub fn lay(&mut self, from: Spot, to: Spot, colour: Color32) {
        self.mesh.add_colored_rect(self.pen.rect(from, to), colour);
    }

    /// A convex shape.
    pub fn cut(&mut self, corners: &[Spot], colour: Color32) {
        let first = self.mesh.vertices.len() as u32;
        for &corner in corners {
            self.mesh.colored_vertex(self.pen.at(corner), colour);
        }
        for next in 2..corners.len() as u32 {
            self.mesh.add_triangle(first, first + next - 1, first + next);
        }
    }

    /// A block seen a little from the front: a lit edge, a top and a dark face.
    pub fn block(&mut self, colour: Color32) {
        self.lay((0.0, 0.0), (1.0, 1.0), shade(colour, 0.5));
        self.lay((0.03, 0.8), (0.97, 0.97), shade(colour, 0.3));
        self.lay((0.03, 0.02), (0.97, 0.8), shade(colour, -0.2));
        self.lay((0.08, 0.08), (0.97, 0.8), colour);
    }
}
