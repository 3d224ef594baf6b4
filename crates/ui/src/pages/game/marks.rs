//! What the timeline marks: rounds, deaths, the player's turns, and where other branches part.

use egui::{Color32, Id, Pos2, Rangef, Rect, Sense, Shape, Stroke, Ui, Vec2, pos2, vec2};
use turnback_ai::Landmark;
use turnback_core::{Control, Cursor, Position, Seat, Seats, Viewer, catch_panic};
use turnback_rules::Branch;

use super::GameFrame;
use crate::state::{MatchId, OpenMatch};
use crate::theme::Palette;
use crate::widgets::named;

/// A mark that would be closer than this to the one before of its kind is left out.
const LEAST_GAP: f32 = 5.0;
/// So many other branches are drawn under the rail, the latest first.
const LANES: usize = 3;

/// The marks of one branch of one match. A branch only ever grows, so they are only added to.
#[derive(Default)]
pub(super) struct Marks {
    line: (MatchId, usize, Seats),
    /// The last step that has been looked at.
    read_to: Option<usize>,
    cursor: Cursor,
    landmarks: Vec<Mark>,
    /// The steps at which a person had the move, after another seat had had it.
    turns: Vec<usize>,
    last_mover: Option<Seat>,
}

pub(super) struct Mark {
    pub(super) step: usize,
    pub(super) kind: Landmark,
    pub(super) words: String,
}

/// The line along which the steps lie.
#[derive(Clone, Copy)]
pub(super) struct Rail {
    pub(super) across: Rangef,
    pub(super) y: f32,
    pub(super) last_step: usize,
}

impl Rail {
    fn x(self, step: usize) -> f32 {
        egui::remap_clamp(step as f32, 0.0..=self.last_step.max(1) as f32, self.across)
    }
}

impl Marks {
    /// Takes in what has been played since the last frame.
    pub(super) fn follow(&mut self, open: &OpenMatch, position: &Position) {
        let humans = open.humans();
        let line = (open.id, position.branch, humans);
        if self.line != line {
            *self = Self { line, ..Self::default() };
        }
        let read_to = self.read_to.replace(position.last_step);
        if read_to == self.read_to {
            return;
        }
        let viewer = match (humans.iter().next(), humans.len()) {
            (None, _) => open.game.about().onlooker,
            (Some(seat), 1) => Viewer::Seat(seat),
            _ => Viewer::Spectator,
        };
        // A game whose code fails gets no marks. It is its screen that ends the match.
        if let Ok(end) = open.timeline().at_step(position.last_step).seen_by(viewer) {
            let found = catch_panic(|| end.landmarks(&mut self.cursor)).unwrap_or_default();
            let mark = |(step, kind, words): (_, _, String)| Mark {
                step,
                kind,
                words: (open.game.reworded)(&words),
            };
            self.landmarks.extend(found.into_iter().map(mark));
        }
        if position.ticks_per_second.is_none() && open.seats().count() > 1 {
            let from = read_to.unwrap_or_default();
            for (step, mover) in (from..).zip(open.timeline().movers_after(from)) {
                let Some(mover) = mover else { continue };
                if self.last_mover.replace(mover) != Some(mover) && humans.contains(mover) {
                    self.turns.push(step);
                }
            }
        }
    }

    /// The latest death of one of some seats, up to a step.
    pub(super) fn last_death(&self, seats: Seats, step: usize) -> Option<(Seat, &Mark)> {
        let mut earlier = self.landmarks.iter().rev().filter(|mark| mark.step <= step);
        earlier.find_map(|mark| match mark.kind {
            Landmark::Death(seat) if seats.contains(seat) => Some((seat, mark)),
            _ => None,
        })
    }

    pub(super) fn show(&self, ui: &Ui, rail: Rail, scene: &mut GameFrame) {
        let palette = Palette::of(ui);
        let mut last_x = f32::MIN;
        let is_clear = |last: &mut f32, x: f32| {
            let is_clear = x - *last >= LEAST_GAP;
            *last = if is_clear { x } else { *last };
            is_clear
        };
        for &step in self.turns.iter().filter(|&&step| is_clear(&mut last_x, rail.x(step))) {
            let place = pos2(rail.x(step), rail.y - 9.0);
            let grown = button(ui, place, ("turn", step), "Your turn", scene);
            ui.painter().circle_filled(place, 1.8 * grown, palette.faint_ink);
        }
        let [mut last_round, mut last_feat] = [f32::MIN; 2];
        // A death is drawn over anything else.
        let is_a_death = |(_, mark): &(usize, &Mark)| matches!(mark.kind, Landmark::Death(_));
        let all = self.landmarks.iter().enumerate();
        let ordered = all.clone().filter(|it| !is_a_death(it)).chain(all.filter(is_a_death));
        for (index, Mark { step, kind, words }) in ordered {
            let place = pos2(rail.x(*step), rail.y - 16.0);
            let is_shown = match kind {
                Landmark::Death(_) => true,
                Landmark::Round => is_clear(&mut last_round, place.x),
                _ => is_clear(&mut last_feat, place.x),
            };
            if is_shown {
                let size = 4.0 * button(ui, place, (index, *step), words, scene);
                let colour = match kind {
                    Landmark::Death(seat) => (scene.open.game.seat_colour)(*seat),
                    Landmark::Round => palette.faint_ink,
                    _ => palette.accent,
                };
                ui.painter().extend(sign(*kind, place, size, colour));
            }
        }
    }
}

/// Has a click on a mark go to its step. It gives how much the mark grows under the pointer.
fn button(
    ui: &Ui,
    place: Pos2,
    (salt, step): (impl std::hash::Hash + std::fmt::Debug, usize),
    words: &str,
    scene: &mut GameFrame,
) -> f32 {
    let rect = Rect::from_center_size(place, vec2(10.0, 10.0));
    let response = ui.interact(rect, Id::unique(("mark", salt, step)), Sense::CLICK);
    let response = named(response, &format!("Mark: {words}")).on_hover_text(words);
    if response.clicked() {
        scene.control(Control::Seek(step));
    }
    if response.hovered() { 1.5 } else { 1.0 }
}

/// A flag for a round, a cross for a death, and a diamond for anything else.
fn sign(kind: Landmark, centre: Pos2, size: f32, colour: Color32) -> Vec<Shape> {
    let at = |x: f32, y: f32| centre + size * vec2(x, y);
    let filled = |points| Shape::convex_polygon(points, colour, Stroke::NONE);
    match kind {
        Landmark::Death(_) => [1.0, -1.0]
            .map(|slant| Shape::line_segment([at(-1.0, -slant), at(1.0, slant)], (2.4, colour)))
            .into(),
        Landmark::Round => vec![
            Shape::line_segment([at(0.0, -1.2), centre + Vec2::Y * 11.0], (1.2, colour)),
            filled(vec![at(0.0, -1.2), at(1.7, -0.4), at(0.0, 0.4)]),
        ],
        _ => vec![filled(vec![at(0.0, -1.1), at(1.0, 0.0), at(0.0, 1.1), at(-1.0, 0.0)])],
    }
}

/// Draws the latest other branches under the rail, each from where it parts from the one shown.
pub(super) fn paint_branches(ui: &Ui, rail: Rail, branches: &[Branch], shown: usize) {
    let others = (0..branches.len()).rev().filter(|&number| number != shown);
    for (number, lane) in others.take(LANES).zip(0..) {
        let from = rail.x(parting(branches, shown, number));
        let to = rail.x(branches[number].last_step).max(from + 10.0);
        let y = rail.y + 10.0 + 4.0 * lane as f32;
        let colour = Palette::of(ui).faint_ink.gamma_multiply(1.0 - 0.25 * lane as f32);
        ui.painter()
            .line(vec![pos2(from, rail.y + 4.0), pos2(from + 4.0, y), pos2(to, y)], (1.5, colour));
        ui.painter().circle_filled(pos2(to, y), 2.2, colour);
    }
}

/// The last step that two branches have in common.
fn parting(branches: &[Branch], mut one: usize, mut other: usize) -> usize {
    let mut step = usize::MAX;
    // A branch has a higher number than the one that it came from.
    while let Some((parent, fork)) = branches[one.max(other)].origin.filter(|_| one != other) {
        (one, other) = (one.min(other), parent);
        step = step.min(fork);
    }
    step
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_branches_part_at_the_earliest_fork_between_them() {
        let origins = [None, Some((0, 10)), Some((1, 20)), Some((1, 5)), Some((0, 30))];
        let branches = origins.map(|origin| Branch {
            origin,
            last_step: 40,
            last_ticks: turnback_core::Ticks(0),
            outcome: None,
        });
        let pairs = [(0, 1), (1, 2), (2, 0), (2, 3), (4, 2), (0, 4)];
        assert_eq!(pairs.map(|(a, b)| parting(&branches, a, b)), [10, 20, 10, 5, 10, 30]);
    }
}
