//! A fighter: where it is, what it has picked up, and what its player is pressing.

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};
use turnback_core::{Seat, Ticks};
use turnback_grid::{Cell, Direction};

use crate::{PowerUp, Rules, Team};

/// The order in which held keys are tried.
const KEY_ORDER: [Direction; 4] =
    [Direction::Right, Direction::Left, Direction::Down, Direction::Up];
const MAX_WAITING_STEPS: usize = 3;

const CLASSIC_STRIDE: Ticks = Ticks(7);
/// Under the classic rules the second fighter acts only on every ninth tick.
pub(crate) const CLASSIC_BEAT: Ticks = Ticks(9);
const ARENA_STRIDE: Ticks = Ticks(11);
const FASTEST_STRIDE: Ticks = Ticks(6);
const MAX_RANGE: u16 = 8;
const MAX_BOMBS: u8 = 6;
/// How long nothing burns a fighter whose shield has broken. It outlasts any flame.
const GRACE: Ticks = Ticks(90);
const FROST_LIFE: Ticks = Ticks(360);
/// How much longer a frozen fighter's step takes.
const FROST_DRAG: Ticks = Ticks(6);

/// What a player does with the keys. It takes effect on a later tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Move {
    /// Take one step as soon as the fighter can: a direction key went down.
    Step(Direction),
    /// Keep walking in these directions until told otherwise.
    Hold(Keys),
    /// Drop a bomb, if there is one to spare.
    Bomb,
}

/// A set of directions. In JSON it is a list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Vec<Direction>", into = "Vec<Direction>")]
pub struct Keys(u8);

impl Keys {
    #[inline]
    fn contains(self, direction: Direction) -> bool {
        self.0 >> direction as u8 & 1 == 1
    }
}

impl FromIterator<Direction> for Keys {
    fn from_iter<I: IntoIterator<Item = Direction>>(directions: I) -> Self {
        Self(directions.into_iter().fold(0, |bits, direction| bits | 1 << direction as u8))
    }
}

impl From<Vec<Direction>> for Keys {
    fn from(directions: Vec<Direction>) -> Self {
        directions.into_iter().collect()
    }
}

impl From<Keys> for Vec<Direction> {
    fn from(keys: Keys) -> Self {
        KEY_ORDER.into_iter().filter(|&direction| keys.contains(direction)).collect()
    }
}

/// A step from one cell to the next. The rules count it as made when it begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Glide {
    /// Which way it goes.
    pub toward: Direction,
    /// The tick on which it began.
    pub began: Ticks,
    /// How long it takes.
    pub span: Ticks,
}

/// What the rarer power-ups have done to a fighter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Gear {
    /// Whether it has a [`PowerUp::Shield`].
    pub shield: bool,
    /// Whether it has a [`PowerUp::Drill`].
    pub drill: bool,
    /// Whether it has a [`PowerUp::Line`].
    pub line: bool,
    /// Before this tick nothing burns it, as its shield has just broken.
    pub safe_until: Ticks,
    /// Before this tick it is slowed by a rival's [`PowerUp::Frost`].
    pub frozen_until: Ticks,
}

/// One of those who fight.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Fighter {
    /// Whose it is.
    pub seat: Seat,
    /// Its team, if there are teams.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub team: Option<Team>,
    /// Where it stands.
    pub cell: Cell,
    /// Its latest step.
    pub glide: Option<Glide>,
    /// The tick on which it was knocked out.
    pub fell_at: Option<Ticks>,
    /// How far its flames reach.
    pub range: u16,
    /// How many bombs it may have ticking.
    pub bombs: u8,
    /// How long a step takes, unless it is frozen.
    pub stride: Ticks,
    /// Whether it can kick bombs.
    pub kicks: bool,
    /// The rest of what it has picked up.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub gear: Gear,
    /// The keys that its player holds.
    pub held: Keys,
    /// It acts once a stride, on the beat, and either steps or bombs.
    pub(crate) keeps_the_beat: bool,
    pub(crate) ready_at: Ticks,
    pub(crate) waiting_steps: ArrayVec<Direction, MAX_WAITING_STEPS>,
    pub(crate) wants_bomb: bool,
    /// In the arena the key that went down last is tried first, which makes corners easy to take.
    pub(crate) favourite: Option<Direction>,
}

impl Fighter {
    pub(crate) fn new(rules: Rules, seat: Seat, team: Option<Team>, cell: Cell) -> Self {
        let keeps_the_beat = rules == Rules::Classic && seat == Seat(1);
        let (range, stride, ready_at) = match rules {
            Rules::Arena => (2, ARENA_STRIDE, Ticks(0)),
            Rules::Classic if keeps_the_beat => (1, CLASSIC_BEAT, Ticks(0)),
            Rules::Classic => (1, CLASSIC_STRIDE, CLASSIC_STRIDE),
        };
        Self {
            seat,
            team,
            cell,
            glide: None,
            fell_at: None,
            range,
            bombs: 1,
            stride,
            kicks: false,
            gear: Gear::default(),
            held: Keys::default(),
            keeps_the_beat,
            ready_at,
            waiting_steps: ArrayVec::new(),
            wants_bomb: false,
            favourite: None,
        }
    }

    /// Whether it is still in the round.
    #[inline]
    pub fn is_standing(&self) -> bool {
        self.fell_at.is_none()
    }

    /// Whether another fighter is itself or its team-mate.
    #[inline]
    pub fn sides_with(&self, other: &Self) -> bool {
        self.seat == other.seat || self.team.is_some() && self.team == other.team
    }

    /// The way of its latest step.
    pub fn facing(&self) -> Direction {
        self.glide.map_or(Direction::Down, |glide| glide.toward)
    }

    /// How long a step takes that begins on a tick.
    #[inline]
    pub(crate) fn stride_at(&self, now: Ticks) -> Ticks {
        if now < self.gear.frozen_until { self.stride + FROST_DRAG } else { self.stride }
    }

    /// How many speed power-ups are working for it.
    pub fn speed_ups(&self) -> u32 {
        ARENA_STRIDE.since(self.stride).0
    }

    /// How long from `now` until it has done what it was told and could act at once, if not now.
    pub(crate) fn busy_for(&self, now: Ticks) -> Option<Ticks> {
        let has_orders = self.wants_bomb || !self.waiting_steps.is_empty();
        (has_orders || now < self.ready_at).then(|| self.ready_at.since(now))
    }

    pub(crate) fn press(&mut self, rules: Rules, play: Move) {
        match play {
            Move::Step(direction) => {
                self.waiting_steps.push(direction);
                self.favourite = (rules == Rules::Arena).then_some(direction);
            }
            Move::Hold(keys) => self.held = keys,
            Move::Bomb => self.wants_bomb = true,
        }
    }

    /// The held directions, in the order in which they are tried.
    pub(crate) fn held_directions(&self) -> impl Iterator<Item = Direction> + use<> {
        let held = self.held;
        self.favourite.into_iter().chain(KEY_ORDER).filter(move |&key| held.contains(key))
    }

    pub(crate) fn collect(&mut self, power_up: PowerUp) {
        match power_up {
            PowerUp::Range => self.range = MAX_RANGE.min(self.range + 1),
            PowerUp::Bombs => self.bombs = MAX_BOMBS.min(self.bombs + 1),
            PowerUp::Speed => self.stride = FASTEST_STRIDE.max(self.stride.since(Ticks(1))),
            PowerUp::Kick => self.kicks = true,
            PowerUp::Shield => self.gear.shield = true,
            PowerUp::Drill => self.gear.drill = true,
            PowerUp::Line => self.gear.line = true,
            PowerUp::Blaze => self.range = MAX_RANGE,
            // It works on the rivals.
            PowerUp::Frost => {}
        }
    }

    pub(crate) fn freeze(&mut self, now: Ticks) {
        self.gear.frozen_until = now + FROST_LIFE;
    }

    pub(crate) fn lose_shield(&mut self, now: Ticks) {
        self.gear.shield = false;
        self.gear.safe_until = now + GRACE;
    }
}
