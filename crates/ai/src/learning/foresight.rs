//! Where a move leads, and what that is worth.

use std::sync::Arc;

use turnback_core::{Action, Dice, Game, GameState, Output, Seat};

use super::{Features, Judge};

/// A world that is not settled after so many moves is judged as it is.
const MAX_STEPS: usize = 40;
/// Of the further choices that a move brings, such as its targets, so many are tried.
const MAX_SEQUELS: usize = 16;

/// Looks one move ahead in a world that has no secrets left.
pub(super) struct Foresight<G: Game> {
    pub(super) judge: Arc<Judge<G>>,
    /// That of the match at the decision.
    pub(super) age: u32,
    /// How many moves it has tried.
    pub(super) work: u64,
    features: Features,
    output: Output<G>,
}

impl<G: Game> Foresight<G> {
    pub(super) fn new(judge: Arc<Judge<G>>) -> Self {
        Self { judge, age: 0, work: 0, features: Vec::new(), output: Output::default() }
    }

    fn make(&mut self, state: &mut GameState<G>, seat: Seat, play: G::Move) {
        self.work += 1;
        state.advance(&Action::Play(seat, play), &mut self.output).ok();
        self.output.events.clear();
        self.output.effects.clear();
    }

    /// What a seat is taken to do in the midst of another's move: nothing if it may, or else anything.
    pub(super) fn habit(
        &self,
        state: &GameState<G>,
        seat: Seat,
        dice: &mut Dice,
    ) -> Option<G::Move> {
        let pass = self.judge.yardstick.pass().filter(|it| state.world().check(seat, it).is_ok());
        pass.or_else(|| dice.pick(&state.offered(seat).collect::<Vec<_>>()).cloned())
    }

    /// The worth of a move to its seat, once it has been played out. The seat takes the best of its
    /// next choice on the way if it `looks_on`.
    pub(super) fn try_out(
        &mut self,
        state: &GameState<G>,
        (seat, play): (Seat, &G::Move),
        mut dice: Dice,
        mut looks_on: bool,
    ) -> i64 {
        let mut state = state.clone();
        self.make(&mut state, seat, play.clone());
        for _ in 0..MAX_STEPS {
            let is_settled = || self.judge.yardstick.is_settled(state.world(), seat);
            let Some(asked) = state.awaited().iter().next().filter(|_| !is_settled()) else {
                break;
            };
            if state.awaited().contains(seat) && looks_on {
                let mut sequels: Vec<_> = state.offered(seat).collect();
                if sequels.len() > MAX_SEQUELS {
                    dice.shuffle(&mut sequels);
                    sequels.truncate(MAX_SEQUELS);
                }
                let worth = |play| self.try_out(&state, (seat, play), dice.clone(), false);
                return sequels.iter().map(worth).max().unwrap_or_default();
            }
            looks_on = false;
            let Some(play) = self.habit(&state, asked, &mut dice) else { break };
            self.make(&mut state, asked, play);
        }
        self.judge.worth(&state, seat, self.age, &mut self.features)
    }
}
