//! What keeps a bot from going round in a circle.

use std::collections::VecDeque;

use turnback_core::{Game, GameState, Seat};

use super::Judge;
use crate::Weight;

/// How often a move is made from positions that look the same.
const MAX_IDLE_ROUNDS: usize = 2;
/// How often one is made in a turn, even if it gains something each time.
const MAX_ROUNDS: usize = 40;
const MEMORY: usize = 400;

/// The moves that a bot has made in this turn, each with the look of its position.
pub(super) struct Rut<G: Game> {
    turn: u32,
    /// There is none in the midst of a move.
    here: Option<u64>,
    trodden: VecDeque<(u64, G::Move)>,
}

impl<G: Game> Rut<G> {
    pub(super) fn new() -> Self {
        Self { turn: 0, here: None, trodden: VecDeque::new() }
    }

    /// Takes in a position, and drops the moves that have been made too often, unless all have.
    pub(super) fn avoid(
        &mut self,
        judge: &Judge<G>,
        state: &GameState<G>,
        seat: Seat,
        moves: &mut Vec<Weight<G>>,
    ) {
        let world = state.world();
        let turn = judge.yardstick.turns(world);
        if std::mem::replace(&mut self.turn, turn) != turn {
            self.trodden.clear();
        }
        self.here = judge.yardstick.is_settled(world, seat).then(|| judge.look(state, seat));
        let pass = judge.yardstick.pass();
        let is_fresh = |it: &Weight<G>| pass.as_ref() == Some(&it.play) || !self.has(&it.play);
        if moves.iter().any(is_fresh) {
            moves.retain(is_fresh);
        }
    }

    fn has(&self, play: &G::Move) -> bool {
        let Some(here) = self.here else { return false };
        let rounds = self.trodden.iter().filter(|(_, earlier)| earlier == play);
        let has_had_enough = self.turn > 0 && rounds.clone().count() >= MAX_ROUNDS;
        has_had_enough || rounds.filter(|(look, _)| *look == here).count() >= MAX_IDLE_ROUNDS
    }

    pub(super) fn tread(&mut self, play: &G::Move) {
        self.trodden.extend(self.here.map(|here| (here, play.clone())));
        if self.trodden.len() > MEMORY {
            self.trodden.pop_front();
        }
    }
}
