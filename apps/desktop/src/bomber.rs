//! Bomber's screen. Every animation is a function of the view and the game's own time, so the
//! picture is right at any moment that the timeline is dragged to.

mod badges;
mod cover;
mod field;
mod fighters;
mod fire;
mod floor;
mod hud;
mod looks;
mod mason;
mod sounds;
mod tiles;

use egui::{Color32, Painter, Rect, Ui};
use turnback_bomber::{AFTERMATH, Bomber, Move, Phase, TICKS_PER_SECOND};
use turnback_core::{Mode, Seat};
use turnback_grid::Direction;
use turnback_ui::theme::rgb;
use turnback_ui::{Button, Human, Screen, Table, paint_countdown};

const SECOND: f32 = TICKS_PER_SECOND as f32;

#[derive(Default)]
pub struct BomberScreen {
    /// When the end of the match came into view. The game's clock stops there, but the last
    /// flames should still burn out.
    ended_at: Option<f64>,
    ear: sounds::Ear,
}

impl Screen<Bomber> for BomberScreen {
    const HELP: &[(&str, &str)] = &[
        (
            "The aim",
            "Be the last one standing. A bomb goes off after two seconds, in a cross that breaks bricks and \
             knocks out anyone it touches, you included. Drop one, then get round a corner.",
        ),
        (
            "In the arena",
            "Broken bricks may leave power-ups: a flame for longer blasts, a bomb for one more at a time, a \
             bolt for speed, and a boot to kick bombs by walking into them. Golden crates always leave one. \
             Flames set off other bombs. When the clock runs out, steel falls from the edges inwards.",
        ),
        (
            "With all the power-ups",
            "A shield takes one flame for you. A drill sends your flames on through bricks. With the line, \
             press again while you stand on a bomb to lay all your others ahead of you. A blaze gives the \
             longest blast at once, and frost slows your rivals for six seconds.",
        ),
        (
            "The arenas",
            "In the foundry, rails carry bombs off the way that their arrows run. In the lagoon, flames cross \
             the water and you cannot. In the volcano, the vents glow and then erupt, every five seconds.",
        ),
        (
            "Teams",
            "Blue and Mint are Team Moon, and Gold and Pink are Team Sun. A team takes the round if either is \
             left. Your team-mate's flames spare you, unless friendly fire is on. Your own never do.",
        ),
        (
            "Under the classic rules",
            "One bomb each and no time limit. Each golden crate that you break lengthens your blast.",
        ),
    ];
    const ACTION: Option<&str> = Some("drop a bomb");

    fn seat_colour(seat: Seat) -> Color32 {
        [rgb(0x41b6ff), rgb(0xffc93c), rgb(0xff7ab8), rgb(0x6ff0c0)][seat.index() % 4]
    }

    fn paint_cover(painter: &Painter, rect: Rect) {
        cover::paint(painter, rect);
    }

    fn paint_still(painter: &Painter, rect: Rect, view: &Bomber) {
        field::paint(field::pen(painter, rect, &view.round), view, view.round.now.0 as f32);
    }

    fn show(&mut self, ui: &mut Ui, table: &Table<Bomber>) {
        let view = &table.seen.view;
        let painter = ui.painter().clone();
        for human in table.humans {
            steer(human, view);
        }

        let layout = hud::Layout::of(ui.max_rect(), view);
        let pen = field::pen(&painter, layout.field, &view.round);
        field::paint(pen, view, self.time(ui, table));
        hud::paint(ui, &layout, table);
        self.ear.listen(table);

        let is_about_to_start = matches!(view.phase, Phase::Countdown(_))
            || matches!(table.seen.position.mode, Mode::LeadIn(_));
        for human in
            table.humans.iter().filter(|_| is_about_to_start || view.round.now.0 < TICKS_PER_SECOND)
        {
            field::point_out(
                pen,
                &view.round.fighters[human.seat.index()],
                &table.player(human.seat),
            );
        }
        match view.phase {
            _ if matches!(table.seen.position.mode, Mode::LeadIn(_)) => {}
            Phase::Countdown(left) => {
                paint_countdown(&painter, layout.field, left.0 as f32 / SECOND);
            }
            Phase::Aftermath(over_for) if over_for.0 > TICKS_PER_SECOND / 2 => {
                hud::announce_round(ui, &layout, table);
            }
            _ => {}
        }
    }
}

impl BomberScreen {
    /// The moment to draw, in ticks of the round. It runs on after the round has stopped.
    fn time(&mut self, ui: &Ui, table: &Table<Bomber>) -> f32 {
        let view = &table.seen.view;
        let overtime = if table.seen.position.outcome.is_some() {
            let now = ui.input(|input| input.time);
            let overtime = (now - *self.ended_at.get_or_insert(now)) as f32 * SECOND;
            if overtime < AFTERMATH.0 as f32 {
                ui.ctx().request_repaint();
            }
            overtime.min(AFTERMATH.0 as f32)
        } else {
            self.ended_at = None;
            if let Phase::Aftermath(over_for) = view.phase { over_for.0 as f32 } else { 0.0 }
        };
        view.round.now.0 as f32 + overtime
    }
}

/// Every press is sent as a step of its own, so that even a tap within one frame counts.
fn steer(human: &Human<Bomber>, view: &Bomber) {
    let direction = |button: &Button| match button {
        Button::Up => Some(Direction::Up),
        Button::Left => Some(Direction::Left),
        Button::Down => Some(Direction::Down),
        Button::Right => Some(Direction::Right),
        _ => None,
    };
    for button in &human.pad.pressed {
        let bomb = (*button == Button::Action).then_some(Move::Bomb);
        if let Some(play) = direction(button).map(Move::Step).or(bomb) {
            human.play(play);
        }
    }
    let held = human.pad.held.iter().filter_map(direction).collect();
    if held != view.round.fighters[human.seat.index()].held {
        human.play(Move::Hold(held));
    }
}
