//! What the story sounds like. It is read in quiet, so most of these are small.

use turnback_adventure::{Event, Happening, Verdict};
use turnback_ui::Wave::{Noise, Saw, Sine, Square, Triangle};
use turnback_ui::{Note, Sound};

const STEPS: Sound = Sound::new(
    "steps",
    &[
        Note::new(Noise, 520.0, 70).to(200.0).loud(0.3),
        Note::new(Sine, 105.0, 70).to(70.0).loud(0.22),
        Note::new(Noise, 440.0, 70).to(180.0).after(170).loud(0.24),
        Note::new(Sine, 92.0, 70).to(62.0).after(170).loud(0.18),
    ],
);
const NEW_PLACE: Sound = Sound::new(
    "new place",
    &[
        Note::new(Sine, 294.0, 700).after(260).loud(0.14),
        Note::new(Sine, 440.0, 800).after(380).loud(0.12),
    ],
);
const TAKE: Sound = Sound::new(
    "take",
    &[
        Note::new(Noise, 2400.0, 45).loud(0.12),
        Note::new(Triangle, 440.0, 110).to(660.0).loud(0.24),
    ],
);
const PUT: Sound = Sound::new(
    "put",
    &[
        Note::new(Triangle, 330.0, 90).to(220.0).loud(0.22),
        Note::new(Sine, 130.0, 90).to(80.0).after(60).loud(0.28),
    ],
);
const CREAK: Sound = Sound::new(
    "creak",
    &[
        Note::new(Noise, 1800.0, 30).loud(0.2),
        Note::new(Saw, 150.0, 240).to(235.0).after(40).loud(0.2),
        Note::new(Saw, 215.0, 260).to(310.0).after(190).loud(0.14),
    ],
);
const SHUT: Sound = Sound::new(
    "shut",
    &[
        Note::new(Sine, 120.0, 160).to(55.0).loud(0.45),
        Note::new(Noise, 700.0, 90).to(150.0).loud(0.3),
        Note::new(Noise, 2600.0, 25).after(70).loud(0.14),
    ],
);
const LOCK: Sound = Sound::new(
    "lock",
    &[
        Note::new(Square, 1400.0, 25).loud(0.18),
        Note::new(Noise, 3200.0, 60).after(40).loud(0.12),
        Note::new(Square, 760.0, 50).to(520.0).after(130).loud(0.26),
    ],
);
const FLAME: Sound = Sound::new(
    "flame",
    &[
        Note::new(Noise, 5000.0, 60).loud(0.2),
        Note::new(Noise, 300.0, 420).to(1300.0).after(70).loud(0.3),
    ],
);
const PUFF: Sound = Sound::new("puff", &[Note::new(Noise, 1500.0, 240).to(220.0).loud(0.24)]);
const BLOW: Sound = Sound::new(
    "blow",
    &[
        Note::new(Noise, 2200.0, 80).to(400.0).loud(0.45),
        Note::new(Sine, 190.0, 140).to(70.0).loud(0.5),
    ],
);
const SWISH: Sound = Sound::new("swish", &[Note::new(Noise, 900.0, 190).to(3600.0).loud(0.22)]);
/// It waits for the player's own blow, which comes in the same frame.
const WOUND: Sound = Sound::new(
    "wound",
    &[
        Note::new(Noise, 800.0, 140).to(150.0).after(200).loud(0.5),
        Note::new(Saw, 140.0, 260).to(65.0).after(200).loud(0.5),
    ],
);
const FALL: Sound = Sound::new(
    "fall",
    &[
        Note::new(Sine, 95.0, 200).to(50.0).after(240).loud(0.55),
        Note::new(Noise, 380.0, 220).to(90.0).after(240).loud(0.4),
        Note::new(Sine, 75.0, 240).to(42.0).after(420).loud(0.4),
    ],
);
const KNELL: Sound = Sound::new(
    "knell",
    &[
        Note::new(Sine, 110.0, 1700).after(350).loud(0.5),
        Note::new(Sine, 262.0, 1300).after(350).loud(0.22),
        Note::new(Sine, 447.0, 800).after(350).loud(0.12),
    ],
);
const POINTS: Sound = Sound::new(
    "points",
    &[
        Note::new(Triangle, 587.0, 220).after(120).loud(0.26),
        Note::new(Triangle, 740.0, 220).after(210).loud(0.26),
        Note::new(Triangle, 880.0, 560).after(300).loud(0.3),
        Note::new(Sine, 1760.0, 400).after(300).loud(0.06),
    ],
);
const HINT: Sound = Sound::new(
    "hint",
    &[Note::new(Sine, 988.0, 220).loud(0.16), Note::new(Sine, 1319.0, 420).after(110).loud(0.14)],
);
const PUZZLED: Sound = Sound::new(
    "puzzled",
    &[
        Note::new(Triangle, 247.0, 80).loud(0.16),
        Note::new(Triangle, 294.0, 130).to(311.0).after(90).loud(0.16),
    ],
);

pub fn of(event: &Event) -> Option<Sound> {
    let happening = match event {
        Event::Happened(happening) => happening,
        Event::Did { outcome: Verdict::UnknownVerb | Verdict::UnknownNoun, .. } => {
            return Some(PUZZLED);
        }
        _ => return None,
    };
    Some(match happening {
        Happening::Walked => STEPS,
        Happening::Discovered(_) => NEW_PLACE,
        Happening::Took => TAKE,
        Happening::Parted => PUT,
        Happening::Opened => CREAK,
        Happening::Closed => SHUT,
        Happening::TurnedKey => LOCK,
        Happening::Lit => FLAME,
        Happening::Snuffed => PUFF,
        Happening::Hit => BLOW,
        Happening::Missed => SWISH,
        Happening::Hurt => WOUND,
        Happening::Felled(_) => FALL,
        Happening::Died(_) => KNELL,
        Happening::Scored { .. } => POINTS,
        Happening::Hinted => HINT,
        _ => return None,
    })
}
