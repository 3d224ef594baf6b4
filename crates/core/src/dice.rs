//! Randomness as a plain value, so that it is saved, copied and replayed with the state.

use std::collections::VecDeque;
use std::fmt;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

use crate::Seat;

/// A 256-bit key and a position in the rolls that it gives.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Saved", into = "Saved")]
pub struct Dice {
    generator: ChaCha8Rng,
    forced: VecDeque<u32>,
}

impl Dice {
    /// As a [forced](Self::forcing) roll, the highest of any die, with which no chance comes off.
    pub const HIGHEST: u32 = u32::MAX;

    /// The dice of a match with this seed.
    pub fn new(seed: u64) -> Self {
        Self { generator: ChaCha8Rng::seed_from_u64(seed), forced: VecDeque::new() }
    }

    /// The dice with this very key, which nobody can work out from their rolls.
    pub fn keyed(key: [u8; 32]) -> Self {
        Self { generator: ChaCha8Rng::from_seed(key), forced: VecDeque::new() }
    }

    /// The key. It tells every roll that is to come.
    pub fn key(&self) -> [u8; 32] {
        self.generator.get_seed()
    }

    /// The dice of the bot in this seat. Its rolls are unrelated to those of the match.
    #[doc(hidden)]
    pub fn for_bot(seed: u64, seat: Seat) -> Self {
        let mut dice = Self::new(seed);
        dice.generator.set_stream(1 + u64::from(seat.0));
        dice
    }

    /// Fixes the next results of [`below`](Self::below), on which all other rolls are built.
    pub fn forcing(mut self, rolls: impl IntoIterator<Item = u32>) -> Self {
        self.forced.extend(rolls);
        self
    }

    /// A number from 0 up to, but not including, `sides`.
    ///
    /// # Panics
    /// If `sides` is 0, or a forced roll does not fit.
    #[inline(always)]
    #[expect(clippy::inline_always, reason = "most of its work goes once `sides` is known")]
    pub fn below(&mut self, sides: u32) -> u32 {
        match self.forced.pop_front() {
            Some(roll) => Self::fitted(roll, sides),
            None => self.generator.random_range(0..sides),
        }
    }

    #[cold]
    fn fitted(roll: u32, sides: u32) -> u32 {
        let roll = if roll == Self::HIGHEST { sides.saturating_sub(1) } else { roll };
        assert!(roll < sides, "the forced roll {roll} is not below {sides}");
        roll
    }

    /// True `times` times out of `out_of`.
    #[inline]
    pub fn chance(&mut self, times: u32, out_of: u32) -> bool {
        self.below(out_of) < times
    }

    /// One of the items, unless there are none.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        (!items.is_empty()).then(|| &items[self.below(items.len() as u32) as usize])
    }

    /// Puts the items in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u32 + 1) as usize);
        }
    }

    /// The same dice, once they have been rolled up to a [`position`](Self::position).
    pub fn at(mut self, position: u64) -> Self {
        self.generator.set_word_pos(position.into());
        self
    }

    /// How far they have been rolled.
    pub fn position(&self) -> u64 {
        self.generator.get_word_pos() as u64
    }
}

/// Leaves out the key, which foretells every roll.
impl fmt::Debug for Dice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Dice").field("position", &self.position()).finish_non_exhaustive()
    }
}

#[derive(Serialize, Deserialize)]
struct Saved {
    key: [u8; 32],
    stream: u64,
    position: u64,
    #[serde(default, skip_serializing_if = "VecDeque::is_empty")]
    forced: VecDeque<u32>,
}

impl From<Dice> for Saved {
    fn from(dice: Dice) -> Self {
        let key = dice.generator.get_seed();
        let stream = dice.generator.get_stream();
        Self { key, stream, position: dice.position(), forced: dice.forced }
    }
}

impl From<Saved> for Dice {
    fn from(saved: Saved) -> Self {
        let mut generator = ChaCha8Rng::from_seed(saved.key);
        generator.set_stream(saved.stream);
        generator.set_word_pos(saved.position.into());
        Self { generator, forced: saved.forced }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rolls(dice: &mut Dice) -> [u32; 6] {
        std::array::from_fn(|_| dice.below(1000))
    }

    /// Every saved log depends on these. If a new `rand` changes them, keep the old draws.
    #[test]
    fn draws_and_shuffles_never_change() {
        let mut dice = Dice::new(1);
        let first = rolls(&mut dice);
        let mut deck = [0, 1, 2, 3, 4, 5, 6, 7];
        dice.shuffle(&mut deck);
        let huge = dice.below(3_000_000_000);
        assert_eq!(first, [549, 402, 984, 80, 211, 596]);
        assert_eq!(deck, [5, 0, 2, 7, 6, 4, 1, 3]);
        assert_eq!((huge, dice.position()), (1_383_264_519, 14));
    }

    #[test]
    fn saved_dice_go_on_where_they_were() {
        let mut dice = Dice::for_bot(1, Seat(2));
        rolls(&mut dice);
        let mut loaded: Dice = serde_json::from_value(serde_json::json!(dice)).unwrap();
        assert_eq!(loaded, dice);
        assert_eq!(rolls(&mut loaded), rolls(&mut dice));
    }

    #[test]
    fn forced_rolls_come_first_and_use_up_no_real_ones() {
        let mut dice = Dice::new(1).forcing([5, 0]);
        assert_eq!((dice.below(6), dice.chance(1, 100)), (5, true));
        assert_eq!(dice, Dice::new(1));
    }

    #[test]
    fn each_bot_has_dice_of_its_own() {
        let [game, first, second] =
            [Dice::new(1), Dice::for_bot(1, Seat(0)), Dice::for_bot(1, Seat(1))]
                .map(|mut dice| rolls(&mut dice));
        assert!(game != first && game != second && first != second);
    }
}
