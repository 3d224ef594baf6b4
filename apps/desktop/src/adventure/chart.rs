//! The map, which is laid out from the directions of the passages that have been seen.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use egui::{Align2, Painter, Rect, Shape, Stroke, StrokeKind, Vec2, vec2};
use turnback_adventure::{AdventureView, Passage, Place};
use turnback_core::words::capitalised;
use turnback_ui::theme::{Palette, regular};

use crate::pen::Pen;

type Square = (i32, i32);

const SPACING: Vec2 = vec2(98.0, 54.0);
const ROOM: Vec2 = vec2(80.0, 34.0);
/// It shrinks to this share before it lets rooms go off the edge.
const SMALLEST_SCALE: f32 = 0.85;

/// The step on the page for a way, and whether that is a compass direction.
fn bearing(way: &str) -> (Square, bool) {
    let axis = |less, more| i32::from(way.contains(more)) - i32::from(way.contains(less));
    match (way, (axis("west", "east"), axis("north", "south"))) {
        ("up", _) => ((1, -1), false),
        ("down", _) => ((-1, 1), false),
        (_, (0, 0)) => ((1, 1), false),
        (_, step) => (step, true),
    }
}

/// A square for each room that is joined to the player's. Rooms are placed from the first that was
/// known, so that they keep their places as the map grows.
fn lay_out(view: &AdventureView) -> BTreeMap<&str, (&Place, Square)> {
    let places: BTreeMap<_, _> = view.map.iter().map(|place| (&*place.id, place)).collect();
    let from = |start: &'_ str| {
        let mut squares = BTreeMap::new();
        let mut taken = BTreeSet::new();
        let mut waiting: VecDeque<_> =
            places.get(start).map(|&place| (place, (0, 0), (1, 0))).into_iter().collect();
        while let Some((place, (x, y), (dx, dy))) = waiting.pop_front() {
            if squares.contains_key(&*place.id) {
                continue;
            }
            // A room whose square is taken goes further along the same line.
            let (x, y) = (0..i32::MAX)
                .map(|more| (x + more * dx, y + more * dy))
                .find(|&square| taken.insert(square))
                .unwrap_or_default();
            squares.insert(&*place.id, (place, (x, y)));
            for Passage { way, to, .. } in &place.passages {
                let ((dx, dy), _) = bearing(way);
                waiting.extend(
                    to.as_deref()
                        .and_then(|to| places.get(to))
                        .map(|&next| (next, (x + dx, y + dy), (dx, dy))),
                );
            }
        }
        squares
    };
    let whole = view.map.first().map(|first| from(&first.id)).unwrap_or_default();
    if whole.contains_key(&*view.location) || !places.contains_key(&*view.location) {
        whole
    } else {
        from(&view.location)
    }
}

pub fn paint(painter: &Painter, rect: Rect, view: &AdventureView, palette: Palette) {
    painter.rect_filled(rect, 10, palette.page);
    let squares = lay_out(view);
    let spot = |(x, y): Square| vec2(x as f32, y as f32) * SPACING;
    let bounds = Rect::from_points(
        &squares.values().map(|(_, square)| spot(*square).to_pos2()).collect::<Vec<_>>(),
    )
    .expand2(SPACING * 0.75);
    let unit = (rect.size() / bounds.size()).min_elem().clamp(SMALLEST_SCALE, 1.1);
    let slack = ((bounds.size() - rect.size() / unit) / 2.0).max(Vec2::ZERO);
    let here = squares.get(&*view.location).map(|(_, square)| spot(*square).to_pos2());
    let Some(focus) = here.or(bounds.is_finite().then(|| bounds.center())) else { return };
    let focus = Rect::from_center_size(bounds.center(), 2.0 * slack).clamp(focus);
    let pen = Pen { painter, origin: rect.center() - focus.to_vec2() * unit, unit };

    for (place, square) in squares.values() {
        for passage in &place.passages {
            let ((dx, dy), is_level) = bearing(&passage.way);
            let beyond = passage
                .to
                .as_deref()
                .and_then(|to| squares.get(to))
                .map(|(_, square)| spot(*square));
            let ends = [spot(*square), beyond.unwrap_or(spot(*square) + spot((dx, dy)) * 0.6)]
                .map(|end| pen.at(end.into()));
            let stroke = Stroke::new(1.5, palette.faint_ink.gamma_multiply(0.8));
            painter.extend(if is_level {
                vec![Shape::line_segment(ends, stroke)]
            } else {
                Shape::dashed_line(&ends, stroke, 3.0, 3.0)
            });
            if beyond.is_none() {
                painter.circle(ends[1], 3.0, palette.page, stroke);
            }
        }
    }
    for (place, square) in squares.values() {
        let pen = pen.moved(spot(*square).into());
        let is_here = place.id == view.location;
        let half = ROOM / 2.0;
        let (fill, ink) = if is_here {
            (palette.accent, palette.on_accent)
        } else {
            (palette.control, palette.ink)
        };
        if painter.clip_rect().intersects(pen.rect((-half).into(), half.into())) {
            painter.rect(
                pen.rect((-half).into(), half.into()),
                7,
                fill,
                (1.0, palette.line),
                StrokeKind::Inside,
            );
            pen.text_in(
                ((3.0 - half.x, -half.y), (half.x - 3.0, half.y)),
                Align2::CENTER_CENTER,
                &capitalised(&place.name),
                (regular, 12.5),
                ink,
            );
        }
    }
}
