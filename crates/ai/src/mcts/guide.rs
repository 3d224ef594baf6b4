//! What a game may tell the search. It needs none of it.

use turnback_core::{Dice, Game, GameState, Seat, Ticks};

use crate::random::pause;
use crate::{Decision, Sight};

/// What a win is worth to a search. A loss is worth 0.
pub const WIN: u32 = 10_000;

/// Knowledge of a game that makes a search of it stronger. `()` is the guide that has none: it
/// considers every move, plays at random to the end, and counts wins, or the scores of a game
/// with [stakes](Game::stakes).
pub trait Guide<G: Game>: Send + 'static {
    /// How often a move is tried before the replies to it are told apart.
    const VISITS_TO_GROW: u32 = 1;
    /// How much a move that has seldom been tried is favoured, in the units of [`WIN`].
    const CURIOSITY: u32 = WIN;
    /// By how much another move must seem better to be made in place of the first of the
    /// [choices](Self::choices).
    const TRUST: u32 = 0;

    /// Is shown what the seat knows, before each decision.
    fn observe(&mut self, _sight: &Sight<G>) {}

    /// A world for one iteration. A guide may make the likelier secrets come up more often.
    fn imagine(&mut self, setup: &G::Setup, view: &G::View, dice: &mut Dice) -> Option<G> {
        G::imagine(setup, view, dice)
    }

    /// Adds the moves that are worth searching, the likeliest first. With none, a seat other than
    /// the searcher's moves as in a [playout](Self::play).
    fn choices(&mut self, state: &GameState<G>, seat: Seat, choices: &mut Vec<Decision<G>>) {
        choices
            .extend(state.offered(seat).map(|play| Decision::play(play).then_rest(pause::<G>())));
        if G::TICKS_PER_SECOND.is_some() {
            choices.push(Decision::pass().then_rest(pause::<G>()));
        }
    }

    /// A playout begins.
    fn begin_playout(&mut self, _dice: &mut Dice) {}

    /// What a seat does in a playout.
    fn play(&mut self, state: &GameState<G>, seat: Seat, dice: &mut Dice) -> Decision<G> {
        // Most candidates are legal as a rule, so one is drawn before any is checked.
        let world = state.world();
        let count = state.world().candidates(seat).count() as u32;
        let drawn = (count > 0).then(|| world.candidates(seat).nth(dice.below(count) as usize));
        let play = drawn.flatten().filter(|play| world.check(seat, play).is_ok()).or_else(|| {
            let count = state.offered(seat).count() as u32;
            state.offered(seat).nth(dice.below(count.max(1)) as usize)
        });
        play.map_or_else(Decision::pass, Decision::play).then_rest(pause::<G>())
    }

    /// Whether a playout can stop here, and be [judged](Self::worth). Its state began at step 0.
    fn is_far_enough(&mut self, state: &GameState<G>) -> bool {
        const SECONDS_AHEAD: u32 = 5;
        G::TICKS_PER_SECOND.is_some_and(|rate| state.ticks() >= Ticks(SECONDS_AHEAD * rate))
    }

    /// How good the end of a playout is for a seat, from 0 to [`WIN`].
    fn worth(&self, state: &GameState<G>, seat: Seat) -> u32 {
        if let Some(stakes) = state.world().stakes()
            && let Some(&score) = state.scores().unwrap_or_default().get(seat.index())
        {
            let above_lowest = score.max(*stakes.start()).abs_diff(*stakes.start());
            let span = stakes.end().abs_diff(*stakes.start()).max(1);
            return (u128::from(WIN) * u128::from(above_lowest.min(span)) / u128::from(span))
                as u32;
        }
        match state.outcome().filter(|outcome| !outcome.winners.is_empty()) {
            Some(outcome) => WIN * u32::from(outcome.winners.contains(seat)),
            None => WIN / 2,
        }
    }
}

impl<G: Game> Guide<G> for () {}
