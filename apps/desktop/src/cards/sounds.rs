//! What a card table sounds like, in any game.

use turnback_cards::{CardsView, Happened, Thing};
use turnback_ui::Wave::{Noise, Sine, Triangle};
use turnback_ui::{Note, Sound};

const SLIDE: Sound = Sound::new("slide", &[Note::new(Noise, 1800.0, 110).to(5200.0).loud(0.12)]);
const LAY: Sound = Sound::new(
    "lay",
    &[Note::new(Noise, 4200.0, 45).loud(0.22), Note::new(Sine, 190.0, 70).to(120.0).loud(0.3)],
);
const SWEEP: Sound = Sound::new(
    "sweep",
    &[
        Note::new(Noise, 1200.0, 160).to(3800.0).loud(0.14),
        Note::new(Noise, 3000.0, 60).after(130).loud(0.14),
    ],
);
const RIFFLE: Sound = Sound::new(
    "riffle",
    &[flick(0), flick(45), flick(85), flick(120), flick(150), flick(178), flick(204), flick(230)],
);
const RISE: Sound = Sound::new("rise", &[Note::new(Triangle, 660.0, 130).to(880.0).loud(0.18)]);
const FALL: Sound = Sound::new("fall", &[Note::new(Triangle, 440.0, 150).to(300.0).loud(0.2)]);
const SPARK: Sound = Sound::new(
    "spark",
    &[Note::new(Sine, 1175.0, 160).loud(0.16), Note::new(Sine, 1760.0, 260).after(60).loud(0.14)],
);
const OUT: Sound = Sound::new("out", &[Note::new(Triangle, 247.0, 600).to(110.0).loud(0.45)]);
const TURN: Sound = Sound::new("turn", &[Note::new(Sine, 880.0, 320).loud(0.2)]);

const fn flick(after_millis: u16) -> Note {
    Note::new(Noise, 5000.0, 28).after(after_millis).loud(0.13)
}

pub fn of(event: &Happened, view: &CardsView) -> Option<Sound> {
    Some(match event {
        Happened::Moved { from, .. } if from.zone.is_empty() => return None,
        Happened::Moved { count: 2.., .. } => SWEEP,
        Happened::Moved { from, to, .. } if from.seat.is_some() && to.seat.is_none() => LAY,
        Happened::Moved { .. } | Happened::Shown { .. } => SLIDE,
        Happened::Created { .. } => LAY,
        Happened::Shuffled(_) => RIFFLE,
        Happened::Changed {
            bearer: Thing::Player(_),
            was: Some(was),
            is: Thing::Number(is),
            ..
        } => {
            if is > was {
                RISE
            } else {
                FALL
            }
        }
        Happened::Ability { .. } | Happened::Became { .. } => SPARK,
        Happened::Dropped(_) => OUT,
        Happened::Phase { actor, .. } if actor.is_some() && *actor == view.viewer => TURN,
        _ => return None,
    })
}
