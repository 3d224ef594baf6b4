//! The bot that every game has.

use turnback_core::{Dice, Game, Ticks};

use crate::{Bot, Decision, Sight};

/// About as fast as a person can press keys.
const MOVES_PER_SECOND: u32 = 6;

const USUAL_OFFERS: usize = 16;

/// How long a bot that has no sense of time rests after a move.
pub(crate) fn pause<G: Game>() -> Ticks {
    Ticks(G::TICKS_PER_SECOND.unwrap_or_default().div_ceil(MOVES_PER_SECOND))
}

/// Makes any move that is on offer.
pub(crate) struct Random<G: Game> {
    dice: Dice,
    offered: Vec<G::Move>,
}

impl<G: Game> Random<G> {
    pub(crate) fn new(dice: Dice) -> Self {
        Self { dice, offered: Vec::with_capacity(USUAL_OFFERS) }
    }
}

impl<G: Game> Bot<G> for Random<G> {
    fn think(&mut self, sight: &Sight<G>) -> Decision<G> {
        self.offered.clear();
        sight.offered().for_each(|play| self.offered.push(play));
        let play = self.dice.pick(&self.offered).cloned();
        play.map_or_else(Decision::pass, Decision::play).then_rest(pause::<G>())
    }
}
