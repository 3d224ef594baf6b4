//! A game in which the order of timers, due steps and bots decides everything, and nothing is random.

use serde::{Deserialize, Serialize};
use turnback_ai::{Bot, Decision, Kit, Sight};
use turnback_core::{Context, Game, Outcome, Rejection, Seat, Seats, Ticks};

/// Calls the runners back from the bench, again and again.
const WHISTLE: u32 = 0;
const WHISTLE_MILLIS: u32 = 35;
/// Ends a lap. It is never the shorter timer, but it is sometimes the earlier.
const BELL: u32 = 1;
const BELL_MILLIS: u32 = 100;
const LAPS: u32 = 2;
/// Longer than a runner stays on the bench.
const REST: Ticks = Ticks(5);

/// Two runners stride, and sit on the bench until the whistle. Seat 0 is never awaited, so a person
/// can sit there and watch.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Sprint<const IS_REAL_TIME: bool> {
    distance: u32,
    benched: Seats,
    laps: u32,
    /// A stride of 2 is followed by a step of the game's own, while the other runner is awaited.
    has_a_gust: bool,
}

impl<const IS_REAL_TIME: bool> Game for Sprint<IS_REAL_TIME> {
    const NAME: &str = if IS_REAL_TIME { "dash" } else { "sprint" };
    const TICKS_PER_SECOND: Option<u32> = if IS_REAL_TIME { Some(100) } else { None };
    type Setup = ();
    type Move = u32;
    type View = Self;
    type Event = u32;

    fn seats((): &()) -> u8 {
        3
    }

    fn start((): &(), cx: &mut Context<Self>) -> Self {
        cx.set_timer(WHISTLE, WHISTLE_MILLIS);
        cx.set_timer(BELL, BELL_MILLIS);
        Self::default()
    }

    fn awaited(&self) -> Seats {
        Seats::all(3) - Seat(0).into() - self.benched
    }

    fn candidates(&self, _: Seat) -> impl Iterator<Item = u32> {
        1..=3
    }

    fn check(&self, _: Seat, _: &u32) -> Result<(), Rejection> {
        Ok(())
    }

    fn apply(&mut self, seat: Seat, &stride: &u32, cx: &mut Context<Self>) {
        self.distance += stride;
        self.benched = self.benched | seat.into();
        self.has_a_gust = stride == 2;
        cx.announce(stride);
    }

    fn is_due(&self) -> bool {
        self.has_a_gust
    }

    fn tick(&mut self, _: &mut Context<Self>) {
        self.distance += 10 * u32::from(self.has_a_gust);
        self.has_a_gust = false;
    }

    fn timeout(&mut self, tag: u32, cx: &mut Context<Self>) {
        if tag == WHISTLE {
            self.benched = Seats::NONE;
            return cx.set_timer(WHISTLE, WHISTLE_MILLIS);
        }
        self.laps += 1;
        if self.laps == LAPS { cx.end(Outcome::DRAW) } else { cx.set_timer(BELL, BELL_MILLIS) }
    }

    fn facts(&self) -> impl Serialize {
        (self.distance, self.laps)
    }
}

/// Its stride depends on how often it has been asked, and on all that it has heard.
struct Runner(u32);

impl<const IS_REAL_TIME: bool> Bot<Sprint<IS_REAL_TIME>> for Runner {
    fn think(&mut self, sight: &Sight<Sprint<IS_REAL_TIME>>) -> Decision<Sprint<IS_REAL_TIME>> {
        self.0 += 2 + sight.events().sum::<u32>();
        match self.0 % 4 {
            0 => Decision::pass(),
            stride => Decision::play(stride).then_rest(REST),
        }
    }
}

/// The game with its bot, `runner`.
pub fn kit<const IS_REAL_TIME: bool>() -> Kit<Sprint<IS_REAL_TIME>> {
    Kit::new("Sprint", "Stride, and wait for the whistle.")
        .with_bot("runner", "", |(), _| Runner(0))
}
