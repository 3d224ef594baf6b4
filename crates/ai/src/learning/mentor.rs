//! `greedy` as the guide of a search: it picks the moves to try, plays on from them, and judges.

use std::sync::Arc;

use turnback_core::{Dice, Game, GameState, Seat};

use super::judge::{CERTAIN, Judge};
use super::{Care, Greedy};
use crate::{Decision, Guide, Sight, WIN};

const CARE: Care = Care { worlds: 8, slips: 0 };
/// A move that `greedy` puts further than this behind its best is not searched.
const CLOSE: i64 = CERTAIN / 5;
/// A playout ends at the searcher's first free choice after so many moves, or in a later turn.
const HORIZON: usize = 8;
/// Or else after so many, as when the searcher is out.
const MAX_STEPS: usize = 60;

pub(crate) struct Mentor<G: Game> {
    greedy: Greedy<G>,
    shortlist: Vec<G::Move>,
    searcher: Seat,
    /// How many turns had begun at the decision.
    turns: u32,
    /// The seat whose move is being played out. In the midst of that the others pass.
    mover: Seat,
}

impl<G: Game> Mentor<G> {
    pub(crate) fn new(setup: &G::Setup, judge: Arc<Judge<G>>, dice: Dice) -> Self {
        let greedy = Greedy::new(setup, judge, CARE, dice);
        Self { greedy, shortlist: Vec::new(), searcher: Seat(0), turns: 0, mover: Seat(0) }
    }
}

impl<G: Game> Guide<G> for Mentor<G> {
    const VISITS_TO_GROW: u32 = u32::MAX;
    const TRUST: u32 = WIN / 200;

    fn observe(&mut self, sight: &Sight<G>) {
        let ranked = self.greedy.rank(sight);
        let least = ranked.first().map_or(0, |best| best.score - CLOSE);
        let close = ranked.into_iter().filter(|it| it.score >= least);
        self.shortlist = close.map(|it| it.play).collect();
    }

    /// It is asked only at the root.
    fn choices(&mut self, state: &GameState<G>, seat: Seat, choices: &mut Vec<Decision<G>>) {
        self.turns = self.greedy.foresight.judge.yardstick.turns(state.world());
        self.searcher = seat;
        choices.extend(self.shortlist.iter().cloned().map(Decision::play));
    }

    fn begin_playout(&mut self, _: &mut Dice) {
        self.mover = self.searcher;
    }

    fn play(&mut self, state: &GameState<G>, seat: Seat, dice: &mut Dice) -> Decision<G> {
        let foresight = &mut self.greedy.foresight;
        if foresight.judge.yardstick.is_settled(state.world(), seat) {
            self.mover = seat;
        }
        let moves: Vec<_> = state.offered(seat).collect();
        let play = if seat == self.mover && moves.len() > 1 {
            let worth = |play: &G::Move| foresight.try_out(state, (seat, play), dice.clone(), true);
            moves.into_iter().max_by_key(worth)
        } else {
            foresight.habit(state, seat, dice)
        };
        play.map_or_else(Decision::pass, Decision::play)
    }

    fn is_far_enough(&mut self, state: &GameState<G>) -> bool {
        let yardstick = &self.greedy.foresight.judge.yardstick;
        let world = state.world();
        let me = self.searcher;
        let is_due = yardstick.turns(world) > self.turns || state.step() >= HORIZON;
        is_due && state.awaited().contains(me) && yardstick.is_settled(world, me)
            || state.step() >= MAX_STEPS
    }

    fn worth(&self, state: &GameState<G>, seat: Seat) -> u32 {
        let foresight = &self.greedy.foresight;
        foresight.judge.chance(state, seat, foresight.age, &mut Vec::new())
    }
}
