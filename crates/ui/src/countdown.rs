//! The big 3, 2, 1 before real-time play.

use egui::{Align2, Color32, Context, Painter, Rect, Vec2};
use turnback_core::Mode;

use crate::{Note, Sound, Wave, theme};

const SECONDS_PER_COUNT: f32 = 0.5;
const RADIUS: f32 = 64.0;
const COUNT: Sound = Sound::new("count", &[Note::new(Wave::Triangle, 440.0, 140).loud(0.35)]);
const GO: Sound = Sound::new("go", &[Note::new(Wave::Triangle, 880.0, 320).loud(0.35)]);

/// The number that is shown.
fn count(seconds_left: f32) -> u32 {
    ((seconds_left / SECONDS_PER_COUNT).ceil() as u32).max(1)
}

/// Sounds each number, and the start. It holds the number of the last frame.
#[derive(Default)]
pub(crate) struct Beeper(Option<u32>);

impl Beeper {
    pub(crate) fn follow(&mut self, ctx: &Context, mode: Mode) {
        let (number, sound) = match mode {
            Mode::LeadIn(left) => (Some(count(left.as_secs_f32())), Some(COUNT)),
            _ => (None, Some(GO).filter(|_| mode == Mode::Live)),
        };
        if std::mem::replace(&mut self.0, number) != number {
            sound.inspect(|sound| sound.cue(ctx));
        }
    }
}

/// Paints a countdown in the middle of a rectangle, with a ring that runs out on each count.
pub fn paint_countdown(painter: &Painter, rect: Rect, seconds_left: f32) {
    let counts = seconds_left / SECONDS_PER_COUNT;
    let centre = rect.center();
    let number = count(seconds_left) as f32;
    painter.circle_filled(centre, RADIUS, Color32::from_black_alpha(200));
    let sweep = std::f32::consts::TAU * (counts - number + 1.0);
    let ring = (0..=48)
        .map(|part| centre + (RADIUS - 6.0) * Vec2::angled(-sweep * part as f32 / 48.0).rot90());
    painter.line(ring.collect(), (5.0, Color32::WHITE));
    painter.text(centre, Align2::CENTER_CENTER, number, theme::bold(72.0), Color32::WHITE);
}
