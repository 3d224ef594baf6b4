//! How good a world is for a seat.

use std::sync::Arc;

use turnback_core::{Game, GameState, Seat, Seats};

use super::Weights;
use crate::WIN;

/// A weight of so much multiplies the odds of winning by e.
pub const UNIT: i32 = 10_000;
/// What a win is worth. A loss is worth as much less than 0.
pub(super) const CERTAIN: i64 = 1 << 30;
/// Larger amounts count as this, so that no sum overflows.
const MAX_AMOUNT: i32 = 10_000;

/// Features by their places, each with an amount. One may be listed several times.
pub type Features = Vec<(u32, i32)>;

/// What a game tells the learner of its worlds.
pub trait Encoding<G: Game>: Send + Sync {
    /// What each feature is called in a file. No two are the same.
    fn names(&self) -> Vec<String>;

    /// Adds what one seat has.
    fn encode(&self, world: &G, seat: Seat, features: &mut Features);

    /// How long the match has gone on, in any unit.
    fn age(&self, world: &G) -> u32;

    /// How many turns have begun, or 0 if the game has none.
    fn turns(&self, world: &G) -> u32;

    /// Whether a seat can judge the world as it is, with nothing left half done.
    fn is_settled(&self, world: &G, seat: Seat) -> bool;

    /// The move that does nothing, where it is allowed.
    fn pass(&self) -> Option<G::Move>;
}

/// [`Weights`] by the places of their features.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Table {
    /// The age at which the early and the late weights count alike.
    pub middle: u32,
    /// The early and the late weight of each feature.
    pub weights: Vec<[i32; 2]>,
}

/// An encoding with its weights.
pub struct Judge<G: Game> {
    pub(super) encoding: Arc<dyn Encoding<G>>,
    pub(super) table: Table,
    pub(super) seats: u8,
}

impl<G: Game> Judge<G> {
    /// A feature that has no weight counts for nothing, and so does a weight that has no feature.
    pub fn new(encoding: impl Encoding<G> + 'static, weights: &Weights, seats: u8) -> Self {
        let of = |name: &String| weights.by_name.get(name).copied().unwrap_or_default();
        let table =
            Table { middle: weights.middle, weights: encoding.names().iter().map(of).collect() };
        Self { encoding: Arc::new(encoding), table, seats }
    }

    /// What a seat has more than the mean of the others, times their number.
    pub(super) fn lead(&self, world: &G, seat: Seat, features: &mut Features) {
        features.clear();
        for other in Seats::all(self.seats).iter() {
            let start = features.len();
            self.encoding.encode(world, other, features);
            let sign = if other == seat { self.rivals() } else { -1 };
            for (_, amount) in &mut features[start..] {
                *amount = sign * (*amount).clamp(-MAX_AMOUNT, MAX_AMOUNT);
            }
        }
    }

    /// The same for worlds in which a seat has the same lead.
    pub(super) fn look(&self, world: &G, seat: Seat) -> u64 {
        const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
        let mut lead = Vec::new();
        self.lead(world, seat, &mut lead);
        let term = |&(feature, amount): &(u32, i32)| {
            let scattered = (u64::from(feature) + 1).wrapping_mul(GOLDEN_RATIO).wrapping_pow(3);
            scattered.wrapping_mul(i64::from(amount).cast_unsigned())
        };
        lead.iter().map(term).fold(0, u64::wrapping_add)
    }

    /// The seat that is furthest ahead, if any is clearly so.
    pub fn leader(&self, state: &GameState<G>) -> Option<Seat> {
        let age = self.encoding.age(state.world());
        let mut room = Vec::new();
        let worths =
            Seats::all(self.seats).iter().map(|it| (self.worth(state, it, age, &mut room), it));
        worths.max().filter(|&(worth, _)| worth > CERTAIN / 5).map(|(_, seat)| seat)
    }

    pub(super) fn rivals(&self) -> i32 {
        i32::from(self.seats.max(2) - 1)
    }

    /// Within [`CERTAIN`] of 0. Worlds that are to be compared are given the same `age`.
    pub(super) fn worth(
        &self,
        state: &GameState<G>,
        seat: Seat,
        age: u32,
        room: &mut Features,
    ) -> i64 {
        if let Some(outcome) = state.outcome() {
            let winners = outcome.winners.len() as i64;
            return match outcome.winners.contains(seat) {
                true => 2 * CERTAIN / winners - CERTAIN,
                false if winners == 0 && self.seats > 1 => 0,
                false => -CERTAIN,
            };
        }
        self.lead(state.world(), seat, room);
        let mut sums = [0_i64; 2];
        for &(feature, amount) in &*room {
            let [early, late] = self.table.weights[feature as usize].map(i64::from);
            sums = [sums[0] + early * i64::from(amount), sums[1] + late * i64::from(amount)];
        }
        let [middle, age] = [self.table.middle.max(1), age].map(i128::from);
        let lead = (i128::from(sums[0]) * middle + i128::from(sums[1]) * age)
            / ((middle + age) * i128::from(self.rivals()));
        // This curve never goes flat, so a bot that is far ahead still tells better from worse.
        (i128::from(CERTAIN) * lead / (lead.abs() + 2 * i128::from(UNIT))) as i64
    }
}

/// A worth out of [`WIN`].
pub(super) fn as_a_chance(worth: i64) -> u32 {
    ((worth + CERTAIN) * i64::from(WIN) / (2 * CERTAIN)) as u32
}

impl<G: Game> std::fmt::Debug for Judge<G> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("Judge").field("table", &self.table).finish_non_exhaustive()
    }
}
