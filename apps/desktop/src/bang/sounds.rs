//! The table's sounds. They go by what an event does, so a new card has them too.

use turnback_bang::{BangView, Happened, Zone};
use turnback_ui::Wave::{Noise, Saw, Sine, Square, Triangle};
use turnback_ui::{Note, Sound};

/// A wound of this much is heard as an explosion.
const BLAST_LIFE: i32 = 3;

const DRAW: Sound = Sound::new("draw", &[Note::new(Noise, 2200.0, 90).to(7000.0).loud(0.07)]);
const PLAY: Sound = Sound::new(
    "play",
    &[
        Note::new(Noise, 5000.0, 60).to(1200.0).loud(0.14),
        Note::new(Sine, 210.0, 70).to(140.0).loud(0.22),
    ],
);
const DISCARD: Sound = Sound::new("discard", &[Note::new(Noise, 1500.0, 55).to(500.0).loud(0.08)]);
/// Wood on wood.
const EQUIP: Sound = Sound::new(
    "equip",
    &[
        Note::new(Triangle, 620.0, 45).loud(0.22),
        Note::new(Triangle, 830.0, 70).after(70).loud(0.25),
        Note::new(Noise, 3000.0, 25).after(70).loud(0.1),
    ],
);
const STEAL: Sound = Sound::new(
    "steal",
    &[
        Note::new(Noise, 900.0, 140).to(6000.0).loud(0.1),
        Note::new(Sine, 500.0, 130).to(1300.0).loud(0.16),
    ],
);
const SHUFFLE: Sound = Sound::new(
    "shuffle",
    &[
        Note::new(Noise, 3000.0, 45).loud(0.1),
        Note::new(Noise, 3400.0, 45).after(60).loud(0.11),
        Note::new(Noise, 3800.0, 45).after(112).loud(0.12),
        Note::new(Noise, 4200.0, 45).after(156).loud(0.12),
        Note::new(Noise, 4600.0, 45).after(192).loud(0.12),
        Note::new(Noise, 5000.0, 45).after(222).loud(0.11),
        Note::new(Noise, 1400.0, 110).after(300).loud(0.14),
    ],
);
/// A crack, a thump, and their echo down the street.
const SHOT: Sound = Sound::new(
    "shot",
    &[
        Note::new(Noise, 7000.0, 200).to(350.0).loud(0.5),
        Note::new(Sine, 170.0, 150).to(48.0).loud(0.55),
        Note::new(Noise, 900.0, 380).to(160.0).after(130).loud(0.1),
    ],
);
const RICOCHET: Sound = Sound::new(
    "ricochet",
    &[
        Note::new(Noise, 8000.0, 25).loud(0.14),
        Note::new(Sine, 3100.0, 380).to(850.0).after(10).loud(0.2),
        Note::new(Sine, 3170.0, 340).to(900.0).after(10).loud(0.09),
    ],
);
const WOUND: Sound = Sound::new(
    "wound",
    &[
        Note::new(Sine, 150.0, 190).to(55.0).loud(0.45),
        Note::new(Noise, 500.0, 110).to(140.0).loud(0.18),
    ],
);
/// The same, with a jar that says that it is one's own.
const OWN_WOUND: Sound = Sound::new(
    "own wound",
    &[
        Note::new(Sine, 150.0, 240).to(50.0).loud(0.6),
        Note::new(Noise, 500.0, 130).to(140.0).loud(0.22),
        Note::new(Saw, 233.0, 320).to(196.0).after(40).loud(0.24),
        Note::new(Saw, 247.0, 320).to(208.0).after(40).loud(0.2),
    ],
);
const BLAST: Sound = Sound::new(
    "blast",
    &[
        Note::new(Noise, 2400.0, 900).to(60.0).loud(0.75),
        Note::new(Sine, 95.0, 600).to(30.0).loud(0.7),
        Note::new(Noise, 300.0, 600).to(70.0).after(260).loud(0.25),
    ],
);
/// Three gulps.
const HEAL: Sound = Sound::new(
    "heal",
    &[
        Note::new(Sine, 260.0, 90).to(430.0).loud(0.3),
        Note::new(Sine, 320.0, 90).to(540.0).after(110).loud(0.3),
        Note::new(Sine, 400.0, 150).to(720.0).after(220).loud(0.3),
    ],
);
const HEARTBEAT: Sound = Sound::new(
    "heartbeat",
    &[
        Note::new(Triangle, 95.0, 150).to(55.0).loud(0.55),
        Note::new(Triangle, 85.0, 190).to(48.0).after(200).loud(0.45),
    ],
);
/// The chapel's bell, whose partials make a minor third.
const KNELL: Sound = Sound::new(
    "knell",
    &[
        Note::new(Sine, 110.0, 1700).loud(0.3),
        Note::new(Sine, 220.0, 1500).loud(0.38),
        Note::new(Sine, 262.0, 1200).loud(0.22),
        Note::new(Sine, 440.0, 900).loud(0.2),
        Note::new(Sine, 587.0, 450).loud(0.1),
        Note::new(Noise, 3500.0, 30).loud(0.12),
    ],
);
/// Two plucked strings.
const YOUR_TURN: Sound = Sound::new(
    "your turn",
    &[
        Note::new(Triangle, 440.0, 200).loud(0.3),
        Note::new(Triangle, 587.0, 480).after(130).loud(0.34),
        Note::new(Sine, 1174.0, 300).after(130).loud(0.08),
    ],
);
/// A pistol is cocked.
const CHALLENGE: Sound = Sound::new(
    "challenge",
    &[
        Note::new(Square, 1500.0, 18).loud(0.18),
        Note::new(Noise, 6000.0, 22).loud(0.1),
        Note::new(Square, 1050.0, 28).after(95).loud(0.24),
        Note::new(Noise, 4000.0, 35).after(95).loud(0.14),
    ],
);
const MATCHED: Sound = Sound::new(
    "check matched",
    &[
        Note::new(Triangle, 784.0, 110).loud(0.24),
        Note::new(Triangle, 1047.0, 240).after(90).loud(0.26),
    ],
);
const UNMATCHED: Sound =
    Sound::new("check unmatched", &[Note::new(Triangle, 330.0, 190).to(262.0).loud(0.24)]);
const SPARED: Sound = Sound::new(
    "spared",
    &[Note::new(Sine, 1568.0, 320).loud(0.18), Note::new(Sine, 2349.0, 220).loud(0.09)],
);
/// A strummed E minor.
const EVENT: Sound = Sound::new(
    "event",
    &[
        Note::new(Saw, 165.0, 1000).loud(0.2),
        Note::new(Triangle, 247.0, 950).after(55).loud(0.2),
        Note::new(Triangle, 330.0, 900).after(110).loud(0.2),
        Note::new(Triangle, 392.0, 850).after(165).loud(0.2),
        Note::new(Triangle, 494.0, 900).after(220).loud(0.2),
    ],
);
const RETURN: Sound = Sound::new(
    "return",
    &[
        Note::new(Sine, 330.0, 800).to(660.0).loud(0.22),
        Note::new(Sine, 336.0, 800).to(668.0).loud(0.2),
    ],
);

pub fn of(happened: Happened, view: &BangView) -> Option<Sound> {
    let is_viewer = |seat| view.viewer == Some(seat);
    Some(match happened {
        Happened::TurnBegan { seat, .. } if is_viewer(seat) => YOUR_TURN,
        Happened::Acted { .. } | Happened::Shown { .. } => PLAY,
        Happened::Moved { to: Zone::Table(_), .. } => EQUIP,
        Happened::Moved { to: Zone::Discards | Zone::Deck, .. } => DISCARD,
        Happened::Moved { from, to, .. } => match from.owner().zip(to.owner()) {
            Some((giver, taker)) if giver != taker => STEAL,
            _ => DRAW,
        },
        Happened::Shuffled => SHUFFLE,
        Happened::Shot { .. } => SHOT,
        Happened::Missed { .. } => RICOCHET,
        Happened::Demanded { .. } => CHALLENGE,
        Happened::Life { change: 1.., .. } => HEAL,
        Happened::Life { change, .. } if -change >= BLAST_LIFE => BLAST,
        Happened::Life { seat, .. } if is_viewer(seat) => OWN_WOUND,
        Happened::Life { .. } => WOUND,
        Happened::Dying { .. } => HEARTBEAT,
        Happened::Eliminated { .. } => KNELL,
        Happened::Checked { matched: true, .. } => MATCHED,
        Happened::Checked { .. } => UNMATCHED,
        Happened::Spared { .. } => SPARED,
        Happened::Revealed { .. } => EVENT,
        Happened::Returned { .. } | Happened::Recast { .. } => RETURN,
        _ => return None,
    })
}
