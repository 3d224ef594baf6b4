//! The event of the moment: a card in flight, a shot, a wound.

use std::f32::consts::PI;

use egui::emath::easing::{cubic_in_out, cubic_out};
use egui::{Align2, Color32, Pos2, Rect, Vec2, vec2};
use turnback_bang::{Aim, CardId, Happened, Zone};
use turnback_core::Seat;
use turnback_ui::theme::{self, rgb};

use super::colours::{BLOOD, CREAM, NIGHT};
use super::playback::Beat;
use super::scene::Scene;
use super::{cards, icons};
use crate::pen::Pen;
use crate::table::GOLD;

const HEALTH: Color32 = rgb(0x2f9d57);

pub fn paint(scene: &Scene) {
    let Some(beat @ Beat { progress, .. }) = &scene.playback.beat else { return };
    let layout = scene.layout;
    let progress = *progress;
    let plate = |seat| layout.plate(seat);
    let rising = |seat| plate(seat).center() + vec2(0.0, 8.0 - 16.0 * cubic_out(progress));
    match beat.event.what {
        Happened::Acted { seat, ability, aim, .. } => {
            let source =
                if scene.playback.lifted.is_some() { layout.spotlight() } else { plate(seat) };
            if let Some(target) = aim.and_then(|aim| place_of(scene, aim)) {
                paint_trail(
                    scene.pen,
                    source,
                    target,
                    (3.0 * progress - 0.8).clamp(0.0, 1.0),
                    GOLD,
                );
            }
            match scene.playback.lifted {
                Some(card) => hold_up(scene, beat, seat, card),
                None => paint_sign(
                    scene.pen,
                    rising(seat),
                    &scene.view.legend.ability(ability).label,
                    NIGHT,
                ),
            }
        }
        Happened::Shown { seat, card } => hold_up(scene, beat, seat, card),
        Happened::Moved { card, from, to } => fly(scene, beat, card, from, to),
        Happened::Checked { card, matched, .. } => {
            let middle = &scene.view.middle.seen;
            let index = middle.iter().position(|&it| Some(it) == card).unwrap_or_default();
            let corner = layout.tray(index, middle.len()).right_top();
            icons::paint_verdict(
                scene.pen.moved(corner.into()).scaled(19.0 * cubic_out((4.0 * progress).min(1.0))),
                matched,
            );
        }
        Happened::Shot { seat, by: Some(by) } => {
            paint_trail(scene.pen, plate(by), plate(seat), (1.5 * progress).min(1.0), CREAM);
            scene.pen.star(
                plate(by).center().into(),
                30.0 * (1.0 - 2.0 * progress).max(0.0),
                9,
                0.5,
                GOLD,
            );
        }
        Happened::Demanded { seat, by } if seat != by => {
            paint_trail(scene.pen, plate(by), plate(seat), progress, GOLD);
        }
        Happened::Missed { seat } => paint_sign(scene.pen, rising(seat), "Missed", rgb(0x2f6fb5)),
        Happened::Life { seat, change, .. } => {
            let rect = layout.plate(seat);
            let colour = if change < 0 { BLOOD } else { HEALTH };
            scene.pen.fill(rect, 11.0, colour.gamma_multiply(0.7 * (1.0 - progress)));
            paint_sign(scene.pen, rising(seat), &format!("{change:+} life"), colour);
        }
        Happened::Dying { seat } => paint_sign(scene.pen, rising(seat), "Dying", BLOOD),
        Happened::Eliminated { seat, role } => {
            let text =
                format!("{} is out: {}", scene.view.name(seat), scene.view.legend.kind(role).name);
            paint_sign(
                scene.pen.moved(layout.centre().into()).scaled(1.25),
                Pos2::ZERO,
                &text,
                BLOOD,
            );
        }
        Happened::TurnBegan { seat, .. } if Some(seat) == scene.view.viewer => {
            paint_sign(
                scene.pen.moved(layout.centre().into()).scaled(1.15),
                Pos2::ZERO,
                "Your turn",
                NIGHT,
            );
        }
        Happened::Revealed { kind, .. } => {
            let size =
                layout.spotlight().size() * (0.5 + 0.5 * cubic_out((5.0 * progress).min(1.0)));
            cards::paint_kind(
                scene.pen,
                Rect::from_center_size(layout.centre(), size),
                scene.view.legend.kind(kind),
                None,
            );
        }
        Happened::Named { seat, them, .. } => {
            paint_trail(scene.pen, plate(seat), plate(them), progress, GOLD);
        }
        Happened::Spared { seat } => {
            paint_sign(scene.pen, rising(seat), "Untouched", rgb(0x2f6fb5));
        }
        Happened::Returned { seat, .. } => paint_sign(scene.pen, rising(seat), "Returns", HEALTH),
        Happened::Shuffled => paint_sign(scene.pen, layout.centre(), "Shuffling", NIGHT),
        _ => {}
    }
}

fn place_of(scene: &Scene, aim: Aim) -> Option<Rect> {
    match aim {
        Aim::Player(seat) | Aim::Hand(seat) => Some(scene.layout.plate(seat)),
        Aim::Card(card) => Some(slot_of(scene, scene.view.zone_of(card)?, Some(card))),
    }
}

pub fn slot_of(scene: &Scene, zone: Zone, card: Option<CardId>) -> Rect {
    let pile = scene.view.pile(zone);
    let index = pile.seen.iter().position(|&it| Some(it) == card);
    scene.layout.slot(zone, index.unwrap_or(pile.count().saturating_sub(1)), pile.count())
}

/// Brings a card from a hand to where all can read it.
fn hold_up(scene: &Scene, beat: &Beat, seat: Seat, card: CardId) {
    let from = scene.layout.slot(Zone::Hand(seat), beat.origin.0, beat.origin.1);
    let haste = if Some(seat) == scene.view.viewer { 1.2 } else { 3.5 };
    let rect =
        from.lerp_towards(&scene.layout.spotlight(), cubic_out((haste * beat.progress).min(1.0)));
    cards::paint_face(scene.pen, rect, &scene.view.legend, card);
}

fn fly(scene: &Scene, beat: &Beat, card: Option<CardId>, from: Zone, to: Zone) {
    let legend = &scene.view.legend;
    let lifted = scene.playback.lifted;
    let was_lifted = card.is_some() && card == lifted;
    if let Some(waiting) = lifted.filter(|_| !was_lifted) {
        cards::paint_face(scene.pen, scene.layout.spotlight(), legend, waiting);
    }
    let start = if was_lifted {
        scene.layout.spotlight()
    } else {
        scene.layout.slot(from, beat.origin.0, beat.origin.1)
    };
    let along = cubic_in_out(beat.progress);
    let rect = start.lerp_towards(&slot_of(scene, to, card), along);
    // Between two small places it swells on the way, so that it can be seen.
    let rect =
        rect.scale_from_center(1.0 + (PI * along).sin() * (70.0 / rect.height() - 1.0).max(0.0));

    let turns_over = from == Zone::Deck && card.is_some();
    let breadth = if turns_over { (PI * along).cos().abs() } else { 1.0 };
    let visible = scene.pen.on_screen(rect.scale_from_center2(vec2(breadth, 1.0)).expand(3.0));
    let pen = Pen { painter: &scene.pen.painter.with_clip_rect(visible), ..scene.pen };
    match card.filter(|_| !turns_over || along > 0.5) {
        Some(card) => cards::paint_face(pen, rect, legend, card),
        None => cards::paint_back(pen, rect),
    }
}

/// A dotted line that has got so far from the edge of one place to that of another, with a head on it.
fn paint_trail(pen: Pen, from: Rect, to: Rect, along: f32, colour: Color32) {
    const TIP: f32 = 14.0;
    let way = (to.center() - from.center()).normalized();
    if way == Vec2::ZERO {
        return;
    }
    let to_the_edge = |place: Rect| way * (place.size() / 2.0 / way.abs()).min_elem();
    let from = from.center() + to_the_edge(from);
    let to = to.center() - to_the_edge(to) - way * TIP;
    let head = from.lerp(to, along);
    for dot in 0..(from.distance(head) / 13.0) as usize {
        pen.disc((from + way * 13.0 * dot as f32).into(), 4.2, NIGHT.gamma_multiply(0.6));
        pen.disc((from + way * 13.0 * dot as f32).into(), 3.0, colour);
    }
    if along > 0.0 {
        let corners = [
            head + way * TIP,
            head - way * 8.0 - way.rot90() * 11.0,
            head - way * 8.0 + way.rot90() * 11.0,
        ];
        pen.shape(&corners.map(Into::into), colour);
    }
}

fn paint_sign(pen: Pen, centre: Pos2, text: &str, fill: Color32) {
    let galley =
        pen.painter.layout_no_wrap(text.to_owned(), theme::bold(17.0 * pen.unit), Color32::WHITE);
    let rect = Align2::CENTER_CENTER.anchor_size(pen.at(centre.into()), galley.size());
    let board = rect.expand2(vec2(12.0, 4.0) * pen.unit);
    pen.painter.rect(
        board,
        9.0 * pen.unit,
        fill,
        (1.5 * pen.unit, CREAM),
        egui::StrokeKind::Inside,
    );
    pen.painter.galley(rect.min, galley, Color32::WHITE);
}
