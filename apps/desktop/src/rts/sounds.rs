//! What the match sounds like. Fighting and hauling are heard only where the window shows them.

use turnback_rts::{Event, Kind, RtsView};
use turnback_ui::Wave::{Noise, Saw, Sine, Square, Triangle};
use turnback_ui::{Note, Sound};

use super::{Camera, Desk, alert};

/// The fewest turns between two soundings of the alarm, and of a deposit.
const ALARM_TURNS: u32 = 50;
const DEPOSIT_TURNS: u32 = 8;

pub const ORDER: Sound = Sound::new(
    "order",
    &[
        Note::new(Triangle, 620.0, 45).loud(0.22),
        Note::new(Triangle, 830.0, 70).after(45).loud(0.2),
    ],
);
pub const PURCHASE: Sound = Sound::new(
    "purchase",
    &[Note::new(Noise, 3000.0, 25).loud(0.12), Note::new(Triangle, 330.0, 90).to(440.0).loud(0.28)],
);
const READY: Sound = Sound::new(
    "ready",
    &[
        Note::new(Triangle, 392.0, 110).loud(0.3),
        Note::new(Triangle, 523.0, 110).after(80).loud(0.3),
        Note::new(Triangle, 659.0, 240).after(160).loud(0.3),
    ],
);
const DEPOSIT: Sound = Sound::new(
    "deposit",
    &[Note::new(Sine, 1568.0, 140).loud(0.12), Note::new(Sine, 2349.0, 200).after(45).loud(0.07)],
);
const EMPTIED: Sound = Sound::new(
    "emptied",
    &[
        Note::new(Sine, 1319.0, 130).loud(0.2),
        Note::new(Sine, 1047.0, 130).after(80).loud(0.2),
        Note::new(Sine, 784.0, 260).after(160).loud(0.2),
    ],
);
const SHOT: Sound = Sound::new(
    "shot",
    &[
        Note::new(Noise, 1800.0, 150).to(200.0).loud(0.25),
        Note::new(Sine, 160.0, 140).to(55.0).loud(0.3),
    ],
);
const CLANG: Sound = Sound::new(
    "clang",
    &[Note::new(Noise, 5000.0, 35).loud(0.12), Note::new(Square, 710.0, 70).to(560.0).loud(0.16)],
);
const KILL: Sound = Sound::new(
    "kill",
    &[
        Note::new(Noise, 1200.0, 380).to(90.0).loud(0.42),
        Note::new(Sine, 120.0, 280).to(45.0).loud(0.4),
    ],
);
/// The same blast, with a falling wail.
const LOSS: Sound = Sound::new(
    "loss",
    &[
        Note::new(Noise, 900.0, 380).to(80.0).loud(0.4),
        Note::new(Saw, 311.0, 420).to(147.0).after(70).loud(0.35),
    ],
);
const RUIN: Sound = Sound::new(
    "ruin",
    &[
        Note::new(Noise, 1500.0, 500).to(100.0).loud(0.6),
        Note::new(Noise, 500.0, 1200).to(45.0).after(180).loud(0.7),
        Note::new(Sine, 85.0, 1100).to(30.0).loud(0.7),
    ],
);
const FOUND: Sound = Sound::new(
    "found",
    &[
        Note::new(Sine, 880.0, 500).loud(0.32),
        Note::new(Triangle, 220.0, 600).loud(0.25),
        Note::new(Sine, 880.0, 600).after(280).loud(0.14),
    ],
);
const ALARM: Sound = Sound::new(
    "alarm",
    &[
        Note::new(Square, 740.0, 190).loud(0.55),
        Note::new(Square, 554.0, 190).after(160).loud(0.55),
        Note::new(Square, 740.0, 190).after(320).loud(0.55),
        Note::new(Square, 554.0, 300).after(480).loud(0.55),
    ],
);

fn sound_of(event: &Event, view: &RtsView, camera: &Camera) -> Option<Sound> {
    let is_own = |seat| view.viewer == Some(seat);
    let is_shown =
        |cell| camera.shows(cell) && view.sides.iter().any(|it| it.visible.contains(cell));
    match *event {
        Event::Built(id) => {
            view.unit(id).filter(|unit| is_own(unit.seat) || is_shown(unit.cell)).map(|_| READY)
        }
        Event::Killed(id) => match view.unit(id).filter(|unit| unit.kind != Kind::Base)? {
            unit if is_own(unit.seat) => Some(LOSS),
            unit => camera.shows(unit.cell).then_some(KILL),
        },
        Event::Emptied(seat, cell) => (is_own(seat) || is_shown(cell)).then_some(EMPTIED),
        Event::Found(seat, _) => is_own(seat).then_some(FOUND),
        Event::Razed(..) => Some(RUIN),
        _ => None,
    }
}

/// When the sounds that no event brings were last made.
#[derive(Default)]
pub struct Sounds {
    turn: u32,
    earned: u32,
    alarm: Option<u32>,
    deposit: Option<u32>,
}

/// Whether a sound has rested for so many turns. If so, it is taken to be made now.
fn is_due(last: &mut Option<u32>, now: u32, rest: u32) -> bool {
    let is_due = last.is_none_or(|last| !(last..last + rest).contains(&now));
    if is_due {
        *last = Some(now);
    }
    is_due
}

impl Sounds {
    pub fn cue(&mut self, desk: &Desk, camera: &Camera) {
        let Desk { view, table, .. } = *desk;
        for sound in table.news.iter().filter_map(|event| sound_of(event, view, camera)) {
            table.cue(sound);
        }
        if std::mem::replace(&mut self.turn, view.turn) == view.turn {
            return;
        }
        for blow in view.blows.iter().filter(|blow| camera.shows(blow.to)) {
            table.cue(if blow.kind == Kind::Tank { SHOT } else { CLANG });
        }
        let Some(side) = desk.side() else { return };
        let before = std::mem::replace(&mut self.earned, side.tally.earned);
        if (1..side.tally.earned).contains(&before)
            && camera.shows(side.home)
            && is_due(&mut self.deposit, view.turn, DEPOSIT_TURNS)
        {
            table.cue(DEPOSIT);
        }
        if alert::unseen(view, camera).is_some() && is_due(&mut self.alarm, view.turn, ALARM_TURNS)
        {
            table.cue(ALARM);
        }
    }
}
