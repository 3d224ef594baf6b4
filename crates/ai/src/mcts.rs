//! Information-set Monte Carlo tree search: each iteration plays in a world that is imagined from
//! the seat's view, and all of them share one tree.
//!
//! At the root the moves are narrowed down by halves. The n-th try of each of them is in the same
//! world with the same dice, so that luck cancels out of their comparison.

mod budget;
mod guide;
#[cfg(test)]
mod tests;
mod tree;

pub(crate) use budget::{Budget, Uptime};
pub use guide::{Guide, WIN};
use tree::{ROOT, Tree};
use turnback_core::{Action, Dice, Game, GameState, Output, Seat};

use crate::schedule::Next;
use crate::{Bot, Decision, Schedule, Sight, Weight};

/// A playout that has not ended by then is judged as it stands.
const MAX_PLAYOUT_STEPS: usize = 5000;

pub(crate) struct Mcts<G: Game, T> {
    setup: G::Setup,
    guide: T,
    budget: Budget,
    dice: Dice,
    tree: Tree<G>,
    /// Room for one iteration's work.
    path: Vec<usize>,
    choices: Vec<Decision<G>>,
    output: Output<G>,
}

impl<G: Game, T: Guide<G>> Mcts<G, T> {
    pub(crate) fn new(setup: &G::Setup, guide: T, budget: Budget, dice: Dice) -> Self {
        Self {
            setup: setup.clone(),
            guide,
            budget,
            dice,
            tree: Tree::new(),
            path: Vec::new(),
            choices: Vec::new(),
            output: Output::default(),
        }
    }

    /// Takes in what has happened, and gives the seed of the first world to imagine. It is one roll
    /// for each decision, so that a search is the same whether or not the earlier ones were made.
    fn catch_up(&mut self, sight: &Sight<G>) -> u64 {
        self.guide.observe(sight);
        u64::from(self.dice.below(u32::MAX)) << 32
    }

    fn imagine(&mut self, view: &G::View, seed: u64) -> Option<(GameState<G>, Dice)> {
        let mut dice = Dice::new(seed);
        let world = self.guide.imagine(&self.setup, view, &mut dice)?;
        Some((GameState::new(world, dice), Dice::for_bot(seed, Seat(0))))
    }

    /// Gives the best of the root's children, unless no world can be imagined.
    fn search(&mut self, sight: &Sight<G>) -> Option<usize> {
        let first_seed = self.catch_up(sight);
        let view = sight.view();
        let me = sight.seat();
        let (state, _) = self.imagine(&view, first_seed)?;
        self.tree.clear();
        self.choices.clear();
        self.guide.choices(&state, me, &mut self.choices);
        let mut left: Vec<_> =
            self.choices.drain(..).map(|it| self.tree.add(ROOT, me, it)).collect();
        let favourite = *left.first()?;

        // Playouts may rate a slow win as high as a sure one, so these come before all others.
        let mut wins_at_once = left.clone();

        let rounds = left.len().next_power_of_two().ilog2();
        let mut spending = self.budget.begin();
        for round in 1..=rounds {
            let seed = |tree: &Tree<G>, node| first_seed + u64::from(tree.visits(node));
            loop {
                let (state, dice) = self.imagine(&view, seed(&self.tree, left[0]))?;
                for &node in &left {
                    let has_ended_at_once = self.iterate(node, state.clone(), &mut dice.clone());
                    if !has_ended_at_once || self.tree.mean(node) < WIN {
                        wins_at_once.retain(|&it| it != node);
                    }
                }
                if spending.has_reached(left.len(), round, rounds) {
                    break;
                }
            }
            let trust = |node| if node == favourite { T::TRUST } else { 0 };
            let merit = |node| (wins_at_once.contains(&node), self.tree.mean(node) + trust(node));
            left.sort_by_key(|&node| std::cmp::Reverse(merit(node)));
            left.truncate(left.len().div_ceil(2));
        }
        Some(left[0])
    }

    /// Makes a move of the root's, goes down the tree, adds a node, and plays on from there. It says
    /// whether the game ended before anyone had another choice to make.
    fn iterate(&mut self, first: usize, mut state: GameState<G>, dice: &mut Dice) -> bool {
        let mut has_gone_on = false;
        let mut schedule = Schedule::default();
        let (mut seat, mut decision) = self.tree.edge(first);
        let mut node = Some(first).filter(|&it| self.tree.visits(it) >= T::VISITS_TO_GROW);
        self.path.clear();
        self.path.push(first);
        self.guide.begin_playout(dice);
        loop {
            schedule.rest(seat, state.standing(), decision.rest);
            if let Some(play) = decision.play {
                // A guide may name a move that this world does not allow, which is then a pass.
                schedule.advance(&mut state, &Action::Play(seat, play), &mut self.output).ok();
            }
            let Some(next) = self.next_to_move(&mut state, &mut schedule) else { break };
            seat = next;
            has_gone_on = true;
            decision = match node.and_then(|parent| self.descend(parent, &state, seat)) {
                Some(child) => {
                    node = Some(child).filter(|&it| self.tree.visits(it) >= T::VISITS_TO_GROW);
                    self.tree.edge(child).1
                }
                None => self.guide.play(&state, seat, dice),
            };
        }
        self.output.effects.clear();
        for &node in &self.path {
            self.tree.credit(node, |seat| self.guide.worth(&state, seat).min(WIN));
        }
        !has_gone_on && state.outcome().is_some()
    }

    /// Lets time pass until a seat is to move, unless the playout ends first.
    #[inline]
    fn next_to_move(&mut self, state: &mut GameState<G>, schedule: &mut Schedule) -> Option<Seat> {
        loop {
            self.output.events.clear();
            let is_over = state.outcome().is_some() || state.step() > MAX_PLAYOUT_STEPS;
            if is_over || self.guide.is_far_enough(state) {
                return None;
            }
            match schedule.next(state, state.awaited()) {
                Next::Bot(seat) => return Some(seat),
                Next::Lapse(lapse) => {
                    schedule.advance(state, &lapse.action(), &mut self.output).ok()?;
                }
                Next::Nothing => return None,
            }
        }
    }

    /// Gives no child where the guide leaves a seat's move to the playout.
    fn descend(&mut self, parent: usize, state: &GameState<G>, seat: Seat) -> Option<usize> {
        self.choices.clear();
        self.guide.choices(state, seat, &mut self.choices);
        let child = self.tree.select(parent, seat, &self.choices, T::CURIOSITY)?;
        self.path.push(child);
        Some(child)
    }
}

impl<G: Game, T: Guide<G>> Bot<G> for Mcts<G, T> {
    fn think(&mut self, sight: &Sight<G>) -> Decision<G> {
        match self.search(sight) {
            Some(best) => self.tree.edge(best).1,
            None if sight.offered().next().is_none() => Decision::pass(),
            None => Decision::fail(
                "the search cannot imagine a world from this game's view, as `Game::imagine` gives none",
            ),
        }
    }

    fn weigh(&mut self, sight: &Sight<G>) -> Vec<Weight<G>> {
        self.search(sight);
        let weigh = |node| {
            let score = self.tree.mean(node).into();
            let visits = Some(self.tree.visits(node));
            Some(Weight { play: self.tree.edge(node).1.play?, score, visits })
        };
        self.tree.children(ROOT).filter(|&it| self.tree.visits(it) > 0).filter_map(weigh).collect()
    }

    fn recall(&mut self, sight: &Sight<G>) {
        self.catch_up(sight);
    }
}
