//! The bot that tries each of its moves in imagined worlds, and judges where that leads.

use std::sync::Arc;

use turnback_core::{Action, Dice, Game, GameState, Output, Seat};

use super::judge::{CERTAIN, Features, Judge};
use crate::{Bot, Decision, Sight, WIN, Weight};

/// A world that is not settled after so many moves is judged as it is.
const MAX_STEPS: usize = 40;
/// Of the further choices that a move brings, such as its targets, so many are tried.
const MAX_SEQUELS: usize = 16;

/// How much trouble a [`Greedy`] takes.
#[derive(Clone, Copy)]
pub(crate) struct Care {
    pub(crate) worlds: u32,
    /// In a hundred moves, how many it makes at random.
    pub(crate) slips: u32,
}

/// Looks one move ahead in a world that has no secrets left.
struct Foresight<G: Game> {
    judge: Arc<Judge<G>>,
    /// That of the match at the decision.
    age: u32,
    /// How many moves it has tried.
    work: u64,
    features: Features,
    output: Output<G>,
}

impl<G: Game> Foresight<G> {
    fn new(judge: Arc<Judge<G>>) -> Self {
        Self { judge, age: 0, work: 0, features: Vec::new(), output: Output::default() }
    }

    fn make(&mut self, state: &mut GameState<G>, seat: Seat, play: G::Move) {
        self.work += 1;
        state.advance(&Action::Play(seat, play), &mut self.output).ok();
        self.output.events.clear();
        self.output.effects.clear();
    }

    /// What a seat is taken to do in the midst of another's move: nothing if it may, or else anything.
    fn habit(&self, state: &GameState<G>, seat: Seat, dice: &mut Dice) -> Option<G::Move> {
        let pass = self.judge.encoding.pass().filter(|it| state.world().check(seat, it).is_ok());
        pass.or_else(|| dice.pick(&state.offered(seat).collect::<Vec<_>>()).cloned())
    }

    /// The worth of a move to its seat, once it has been played out. The seat takes the best of its
    /// next choice on the way if it `looks_on`.
    fn try_out(
        &mut self,
        state: &GameState<G>,
        (seat, play): (Seat, &G::Move),
        mut dice: Dice,
        mut looks_on: bool,
    ) -> i64 {
        let mut state = state.clone();
        self.make(&mut state, seat, play.clone());
        for _ in 0..MAX_STEPS {
            let is_settled = || self.judge.encoding.is_settled(state.world(), seat);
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

/// Out of [`WIN`].
fn as_a_chance(worth: i64) -> i64 {
    (worth + CERTAIN) * i64::from(WIN) / (2 * CERTAIN)
}

pub(crate) struct Greedy<G: Game> {
    setup: G::Setup,
    foresight: Foresight<G>,
    care: Care,
    dice: Dice,
}

impl<G: Game> Greedy<G> {
    pub(crate) fn new(setup: &G::Setup, judge: Arc<Judge<G>>, care: Care, dice: Dice) -> Self {
        Self { setup: setup.clone(), foresight: Foresight::new(judge), care, dice }
    }

    pub(super) fn work(&self) -> u64 {
        self.foresight.work
    }

    /// All the moves are tried in the same worlds with the same dice, so that luck cancels out.
    fn appraise(&mut self, sight: &Sight<G>, moves: Vec<G::Move>) -> Vec<Weight<G>> {
        let view = sight.view();
        let mut weights: Vec<_> = moves.into_iter().map(|play| Weight::new(play, 0)).collect();
        for _ in 0..self.care.worlds {
            let seed = self.dice.below(u32::MAX).into();
            let mut dice = Dice::new(seed);
            let Some(world) = G::imagine(&self.setup, &view, &mut dice) else { break };
            self.foresight.age = self.foresight.judge.encoding.age(&world);
            let state = GameState::new(world, dice);
            let habits = Dice::for_bot(seed, sight.seat());
            for Weight { play, score, .. } in &mut weights {
                let worth =
                    self.foresight.try_out(&state, (sight.seat(), play), habits.clone(), true);
                *score += worth / i64::from(self.care.worlds);
            }
        }
        weights
    }
}

impl<G: Game> Bot<G> for Greedy<G> {
    fn think(&mut self, sight: &Sight<G>) -> Decision<G> {
        let mut moves: Vec<_> = sight.offered().collect();
        // Of equals it takes any, so that it cannot keep to a round of moves that gains nothing.
        self.dice.shuffle(&mut moves);
        if moves.len() < 2 || self.dice.chance(self.care.slips, 100) {
            return moves.pop().map_or_else(Decision::pass, Decision::play);
        }
        Decision::best(self.appraise(sight, moves))
    }

    fn weigh(&mut self, sight: &Sight<G>) -> Vec<Weight<G>> {
        let mut weights = self.appraise(sight, sight.offered().collect());
        for weight in &mut weights {
            weight.score = as_a_chance(weight.score);
        }
        weights
    }
}
