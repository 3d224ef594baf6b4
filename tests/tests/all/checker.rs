//! `turnback check` catches each kind of fault, and leaves a short log of it.

use std::sync::atomic::{AtomicU32, Ordering};

use serde::{Deserialize, Serialize};
use turnback_ai::Kit;
use turnback_core::testing::Fault;
use turnback_core::{Context, Dice, Game, Outcome, Rejection, Seat, Seats, View, Viewer, require};
use turnback_lab::{Arm, Checker, Found};
use turnback_rules::erase;
use turnback_storage::Disk;

const SOUND: u8 = 0;
const PANICS: u8 = 1;
const OVERDRAWS: u8 = 2;
const WAVERS: u8 = 3;
const JAMS: u8 = 4;
const CIRCLES: u8 = 5;
const DRIFTS: u8 = 6;
const LEAKS: u8 = 7;
const GIVES_UP: u8 = 8;
const TELLS_THE_GALLERY: u8 = 9;
const PANICS_LATE: u8 = 10;

/// Say digits until 60 have been said. Every bug lies dormant until there have been three sevens.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Digits<const BUG: u8> {
    said: u32,
    sevens: u32,
    secret: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Seen {
    said: u32,
    sevens: u32,
    hint: u32,
}

impl<const BUG: u8> Digits<BUG> {
    fn has(&self, bug: u8) -> bool {
        BUG == bug && self.sevens >= 3
    }
}

fn from_outside() -> u32 {
    thread_local!(static CALLS: AtomicU32 = const { AtomicU32::new(0) });
    CALLS.with(|calls| calls.fetch_add(1, Ordering::Relaxed))
}

impl<const BUG: u8> View<Digits<BUG>> for Seen {
    fn of(world: &Digits<BUG>, viewer: Viewer) -> Self {
        Self {
            said: world.said,
            sevens: world.sevens,
            hint: if world.has(LEAKS) || world.has(TELLS_THE_GALLERY) && viewer == Viewer::Spectator
            {
                world.secret
            } else {
                0
            },
        }
    }
}

impl<const BUG: u8> Game for Digits<BUG> {
    const NAME: &str = "digits";
    type Setup = ();
    type Move = u32;
    type View = Seen;
    type Event = ();

    fn start((): &(), cx: &mut Context<Self>) -> Self {
        Self { said: 0, sevens: 0, secret: cx.dice().below(1000) }
    }
    fn awaited(&self) -> Seats {
        Seat(0).into()
    }
    fn candidates(&self, _: Seat) -> impl Iterator<Item = u32> {
        0..10
    }
    fn check(&self, _: Seat, _: &u32) -> Result<(), Rejection> {
        require(!(self.has(JAMS) || self.has(WAVERS) && from_outside().is_multiple_of(2)), "no")
    }
    fn apply(&mut self, seat: Seat, &digit: &u32, cx: &mut Context<Self>) {
        if !self.has(CIRCLES) {
            (self.said, self.sevens) = (self.said + 1, self.sevens + u32::from(digit == 7));
        }
        assert!(!self.has(PANICS), "too many sevens");
        if self.has(PANICS_LATE) {
            cx.set_timer(0, 1000);
        }
        self.secret += if self.has(DRIFTS) { from_outside() } else { 0 };
        if self.has(GIVES_UP) {
            cx.break_off("too many sevens");
        } else if self.said == 60 {
            cx.end(Outcome::win(seat));
        }
    }
    fn timeout(&mut self, _: u32, _: &mut Context<Self>) {
        panic!("too slow");
    }
    fn audit(&self) -> Result<(), String> {
        if self.has(OVERDRAWS) { Err("too many sevens".to_owned()) } else { Ok(()) }
    }
    fn imagine((): &(), seen: &Seen, dice: &mut Dice) -> Option<Self> {
        Some(Self { said: seen.said, sevens: seen.sevens, secret: dice.below(1000) })
    }
    fn facts(&self) -> impl Serialize {
        (self.said, self.sevens)
    }
}

fn check<const BUG: u8>() -> Option<Found> {
    let checker =
        Checker::new(&*erase(Kit::<Digits<BUG>>::new("Digits", "")), &Arm::default(), 500, &Disk)
            .unwrap();
    checker.run(20, &|| ()).unwrap().found
}

#[track_caller]
fn assert_found<const BUG: u8>(fault: Fault, words: &str, most_steps: usize) {
    let found = check::<BUG>().unwrap();
    let (steps, marks) = (found.history.standing().step, found.history.bookmarks());
    assert!(
        found.fault == fault && found.detail.contains(words),
        "{:?}: {}",
        found.fault,
        found.detail
    );
    assert!(
        steps <= most_steps && steps < found.steps_at_first,
        "{steps} of {}",
        found.steps_at_first
    );
    assert!(found.history.position().crash.is_some() || marks[0].step == steps);
}

#[test]
fn a_sound_game_has_no_fault() {
    assert!(check::<SOUND>().is_none());
}

#[test]
fn each_kind_of_fault_is_caught_and_shrunk_to_its_three_sevens() {
    assert_found::<PANICS>(Fault::Panic, "too many sevens", 2);
    assert_found::<GIVES_UP>(Fault::BrokeOff, "too many sevens", 3);
    assert_found::<OVERDRAWS>(Fault::Invariant, "too many sevens", 3);
    assert_found::<WAVERS>(Fault::Refused, "was refused", 4);
    assert_found::<JAMS>(Fault::Stuck, "no move is on offer", 3);
    assert_found::<DRIFTS>(Fault::Replay, "secret", 3);
    assert_found::<LEAKS>(Fault::Secret, "hint", 3);
    assert_found::<TELLS_THE_GALLERY>(Fault::Secret, "a spectator", 3);
    assert_found::<PANICS_LATE>(Fault::Panic, "too slow", 20);
}

#[test]
fn a_game_that_never_ends_is_shown_up_to_where_it_repeats() {
    assert_found::<CIRCLES>(Fault::Endless, "comes back to an earlier position", 60);
}
