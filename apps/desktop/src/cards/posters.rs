//! Still pictures of a card game: for its tile, and beside its setup.

use egui::{Align2, Painter, Rect, Vec2, vec2};
use turnback_cards::{CardsView, FaceView, Name};
use turnback_core::Seat;
use turnback_ui::theme;

use super::faces::Faces;
use super::felt::paint_cloth;
use super::paint::{ASPECT, Pose, paint_back, paint_face};
use super::scene::{CREAM, NIGHT};

const ON_A_LID: usize = 4;

/// The poses of so many cards, held in a hand.
fn fan(centre: egui::Pos2, height: f32, count: usize, step: f32) -> impl Iterator<Item = Pose> {
    (0..count).map(move |place| {
        let from_middle = place as f32 - (count as f32 - 1.0) / 2.0;
        let offset = vec2(from_middle * step, from_middle * from_middle * 0.03) * height;
        let rect = Rect::from_center_size(centre + offset, vec2(ASPECT, 1.0) * height);
        Pose { rect, angle: from_middle * 0.14 }
    })
}

pub fn paint_cover(painter: &Painter, rect: Rect) {
    paint_cloth(painter, rect, "");
    fan(rect.center(), rect.height() * 0.7, 3, 0.4).for_each(|pose| paint_back(painter, pose, "?"));
}

/// Some of the cards that a match begins with, from all over the sheet.
pub fn paint_lid(painter: &Painter, rect: Rect, view: &CardsView) {
    paint_cloth(painter, rect, &view.title);
    let mut cards: Vec<_> =
        view.piles.iter().flat_map(|pile| &pile.cards).map(|it| (it.row, &it.name)).collect();
    cards.sort_unstable();
    cards.dedup();
    let step = (cards.len() / ON_A_LID).max(1);
    // Two games with one deck show different cards of it.
    let start = cards.len().saturating_sub(1 + view.title.len().saturating_sub(6) % step);
    let picked: Vec<&Name> =
        cards.iter().take(start + 1).rev().step_by(step).take(ON_A_LID).map(|it| it.1).collect();
    let faces = Faces::of(view);
    let poses = fan(rect.center(), rect.height() * 0.78, picked.len(), 0.38);
    poses
        .zip(picked.iter().rev())
        .for_each(|(pose, name)| paint_face(painter, pose, &faces.get(name), &[], None));
}

/// The seats round the table, and any cards that lie open between them.
pub fn paint_seating(painter: &Painter, rect: Rect, view: &CardsView) {
    paint_cloth(painter, rect, &view.title);
    let height = rect.height() * 0.3;
    let open: Vec<&FaceView> = view.faces.iter().rev().take(ON_A_LID).collect();
    if open.is_empty() {
        fan(rect.center(), height, 1, 0.0).for_each(|pose| paint_back(painter, pose, &view.title));
    }
    for (pose, face) in fan(rect.center(), height, open.len(), 0.36).zip(open) {
        paint_face(painter, pose, face, &[], None);
    }
    for (player, seat) in view.players.iter().zip((0..).map(Seat)) {
        let turn = 0.25 + f32::from(seat.0) / view.players.len() as f32;
        let centre = rect.center()
            + Vec2::angled(std::f32::consts::TAU * turn) * rect.size() * 0.36
            - vec2(0.0, 6.0);
        let held =
            view.piles.iter().filter(|pile| pile.place.seat == Some(seat)).map(|pile| pile.count);
        let hand = fan(centre, height * 0.52, held.max().unwrap_or(0).min(5), 0.2);
        hand.for_each(|pose| paint_back(painter, pose, &view.title));
        let name = painter.layout_no_wrap(player.name.to_string(), theme::bold(12.0), CREAM);
        let plate = Align2::CENTER_TOP
            .anchor_size(centre + vec2(0.0, height * 0.16), name.size() + vec2(16.0, 4.0));
        painter.rect(plate, 8, NIGHT, (1.5, theme::seat_colour(seat)), egui::StrokeKind::Inside);
        painter.galley(plate.center() - name.size() / 2.0, name, CREAM);
    }
}
