//! The bot that tries each of its moves in imagined worlds, and judges where that leads.

use std::sync::Arc;

use turnback_core::{Dice, Game, GameState, Seat};

use super::foresight::Foresight;
use super::judge::{Judge, as_a_chance};
use super::rut::Rut;
use crate::{Bot, Decision, Sight, Weight};

/// After each world the worse half of the moves is dropped, down to so many.
const FINALISTS: usize = 3;

/// An imagined world. All the moves are tried in it with the same dice, so that luck cancels out.
struct Vision<G: Game> {
    state: GameState<G>,
    seat: Seat,
    habits: Dice,
}

/// How much trouble a [`Greedy`] takes.
#[derive(Clone, Copy)]
pub(crate) struct Care {
    pub(crate) worlds: u32,
    /// In a hundred moves, how many it makes at random.
    pub(crate) slips: u32,
}

impl Care {
    pub(crate) const FULL: Self = Self { worlds: 3, slips: 0 };
}

pub(crate) struct Greedy<G: Game> {
    setup: G::Setup,
    pub(super) foresight: Foresight<G>,
    care: Care,
    /// Whether its last move was made at random.
    pub(super) has_slipped: bool,
    rut: Rut<G>,
    dice: Dice,
}

impl<G: Game> Greedy<G> {
    pub(crate) fn new(setup: &G::Setup, judge: Arc<Judge<G>>, care: Care, dice: Dice) -> Self {
        Self {
            setup: setup.clone(),
            foresight: Foresight::new(judge),
            care,
            has_slipped: false,
            rut: Rut::new(),
            dice,
        }
    }

    fn imagine(&mut self, view: &G::View, seat: Seat) -> Option<Vision<G>> {
        let seed = self.dice.below(u32::MAX).into();
        let mut dice = Dice::new(seed);
        let world = G::imagine(&self.setup, view, &mut dice)?;
        self.foresight.age = self.foresight.judge.yardstick.age(&world);
        Some(Vision { state: GameState::new(world, dice), seat, habits: Dice::for_bot(seed, seat) })
    }

    /// Adds one world's part of each move's score.
    fn appraise(&mut self, Vision { state, seat, habits }: &Vision<G>, weights: &mut [Weight<G>]) {
        for Weight { play, score, .. } in weights {
            let worth = self.foresight.try_out(state, (*seat, play), habits.clone(), true);
            *score += worth / i64::from(self.care.worlds);
        }
    }

    /// The best few moves, in order. It takes it that it will make the first.
    pub(super) fn rank(&mut self, sight: &Sight<G>) -> Vec<Weight<G>> {
        let mut weights: Vec<_> = sight.offered().map(|play| Weight::new(play, 0)).collect();
        self.dice.shuffle(&mut weights);
        self.has_slipped = weights.len() > 1 && self.dice.chance(self.care.slips, 100);
        if weights.len() < 2 || self.has_slipped {
            weights.truncate(1);
            return weights;
        }
        let view = sight.view();
        for number in 0..self.care.worlds {
            let Some(vision) = self.imagine(&view, sight.seat()) else { break };
            if number == 0 {
                self.rut.avoid(&self.foresight.judge, &vision.state, vision.seat, &mut weights);
            }
            self.appraise(&vision, &mut weights);
            weights.sort_by_key(|it| std::cmp::Reverse(it.score));
            weights.truncate(weights.len().div_ceil(2).max(FINALISTS));
        }
        self.rut.tread(&weights[0].play);
        weights
    }
}

impl<G: Game> Bot<G> for Greedy<G> {
    fn think(&mut self, sight: &Sight<G>) -> Decision<G> {
        self.rank(sight)
            .into_iter()
            .next()
            .map_or_else(Decision::pass, |it| Decision::play(it.play))
    }

    fn weigh(&mut self, sight: &Sight<G>) -> Vec<Weight<G>> {
        let view = sight.view();
        let mut weights: Vec<_> = sight.offered().map(|play| Weight::new(play, 0)).collect();
        for _ in 0..self.care.worlds {
            if let Some(vision) = self.imagine(&view, sight.seat()) {
                self.appraise(&vision, &mut weights);
            }
        }
        for weight in &mut weights {
            weight.score = as_a_chance(weight.score).into();
        }
        weights
    }
}
