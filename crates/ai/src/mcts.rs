//! Information-set Monte Carlo tree search: each iteration plays in a world that is imagined from
//! the seat's view, and all of them share one tree.
//!
//! At the root the moves are narrowed down by halves. The n-th try of each of them is in the same
//! world with the same dice, so that luck cancels out of their comparison.

mod budget;
mod guide;
mod playout;
mod proof;
#[cfg(test)]
mod tests;
mod tree;

use std::cmp::Reverse;
use std::sync::Arc;

pub(crate) use budget::Budget;
pub use guide::{Guide, WIN};
use playout::{Deal, Explorer};
pub(crate) use proof::Proof;
use tree::ROOT;
use turnback_core::{Dice, Game, GameState, Seat, View};

use crate::learning::Judge;
use crate::{Bot, Decision, Means, Sight, Weight};

/// What a search is built with, besides its guide.
pub(crate) struct Brief<G: Game> {
    /// In place of the game's own.
    pub(crate) budget: Option<Budget>,
    pub(crate) judge: Option<Arc<Judge<G>>>,
    pub(crate) means: Means,
    pub(crate) dice: Dice,
}

/// What a search has made of a move.
pub(crate) struct Finding<G: Game> {
    pub(crate) play: G::Move,
    /// Out of [`WIN`].
    pub(crate) chance: u32,
    pub(crate) proof: Option<Proof>,
}

/// Two moves that have been tried equally often, in the same worlds.
pub(crate) struct Comparison {
    pub(crate) chances: [u32; 2],
    /// The standard error of their difference.
    pub(crate) noise: u32,
}

/// The search as the coach uses it.
pub(crate) trait Search<G: Game>: Bot<G> {
    /// That of one decision.
    fn budget(&self) -> Budget;

    /// The moves that it has tried, with the one that it would make first.
    fn study(&mut self, sight: &Sight<G>, budget: Budget) -> Vec<Finding<G>>;

    /// Weighs two moves of the decision that it has just studied, in worlds that it has not yet seen.
    fn compare(
        &mut self,
        sight: &Sight<G>,
        moves: [G::Move; 2],
        budget: Budget,
    ) -> Option<Comparison>;
}

pub(crate) struct Mcts<G: Game, T> {
    setup: G::Setup,
    explorer: Explorer<G, T>,
    budget: Budget,
    means: Means,
    dice: Dice,
    /// The exact state of its last move, and that move's node.
    last: Option<(GameState<G>, usize)>,
}

impl<G: Game, T: Guide<G>> Mcts<G, T> {
    pub(crate) fn boxed(
        setup: &G::Setup,
        guide: T,
        usual: Budget,
        brief: Brief<G>,
    ) -> Box<dyn Search<G>> {
        let Brief { budget, judge, means, dice } = brief;
        let explorer = Explorer::new(guide, judge);
        Box::new(Self {
            setup: setup.clone(),
            explorer,
            budget: budget.unwrap_or(usual),
            means,
            dice,
            last: None,
        })
    }

    /// Takes in what has happened, and gives the seed of the first world to imagine. It is one roll
    /// for each decision, so that a search has the same worlds whether or not the earlier ones were made.
    fn catch_up(&mut self, sight: &Sight<G>) -> u64 {
        self.explorer.guide.observe(sight);
        self.first_seed()
    }

    fn first_seed(&mut self) -> u64 {
        u64::from(self.dice.below(u32::MAX)) << 32
    }

    fn deal(&mut self, view: &G::View, seed: u64) -> Option<Deal<G>> {
        let mut dice = Dice::new(seed);
        let world = self.explorer.guide.imagine(&self.setup, view, &mut dice)?;
        let is_exact =
            G::TICKS_PER_SECOND.is_none() && view.as_world().is_some() && world.stakes().is_none();
        Some(Deal {
            state: GameState::new(world, dice),
            habits: Dice::for_bot(seed, Seat(0)),
            is_exact,
        })
    }

    /// The root's children, the best first, unless no world can be imagined. A lone move is tried
    /// only if `least_rounds` says so.
    fn search(
        &mut self,
        sight: &Sight<G>,
        budget: Budget,
        least_rounds: u32,
    ) -> Option<Vec<usize>> {
        let mut seed = self.catch_up(sight);
        let view = sight.view();
        let me = sight.seat();
        let mut choices = Vec::new();
        let now = self.deal(&view, seed)?;
        self.keep_what_is_known(&now.state);
        self.explorer.guide.choices(&now.state, me, &mut choices);
        let tree = &mut self.explorer.tree;
        let node =
            |choice| tree.child(ROOT, me, &choice).unwrap_or_else(|| tree.add(ROOT, me, choice));
        let mut ranked: Vec<_> = choices.into_iter().map(node).collect();
        let favourite = *ranked.first()?;

        // Playouts may rate a slow win as high as a sure one, so these come before all others.
        let mut wins_at_once = ranked.clone();
        wins_at_once.retain(|&node| tree.proof(node).is_none());

        let rounds = ranked.len().next_power_of_two().ilog2().max(least_rounds);
        let mut left = ranked.len();
        let mut spending = budget.begin(self.means);
        for round in 1..=rounds {
            loop {
                let deal = self.deal(&view, seed)?;
                seed += 1;
                let tried = self.sweep(&ranked[..left], &deal, &mut wins_at_once);
                // A move that was dropped takes the place of one that turns out to lose.
                ranked.sort_by_key(|&node| self.explorer.tree.is_refuted(node));
                let is_won = |&node: &usize| {
                    self.explorer.tree.proof(node).is_some_and(|it| it.winners.contains(me))
                };
                if tried == 0
                    || ranked[..left].iter().any(is_won)
                    || spending.has_reached(tried, round, rounds)
                {
                    break;
                }
            }
            let tree = &self.explorer.tree;
            let trust = |node| if node == favourite { T::TRUST } else { 0 };
            ranked[..left].sort_by_key(|&node| {
                let proven = tree.proof(node).map(|proof| proof.merit(me));
                let is_sure =
                    wins_at_once.contains(&node) || proven.is_some_and(|(worth, _)| worth == WIN);
                Reverse((!tree.is_refuted(node), is_sure, tree.mean(node) + trust(node), proven))
            });
            left = left.div_ceil(2);
        }
        // Where all lose, the longest resistance gives the most room for a slip.
        if self.explorer.tree.is_refuted(ranked[0]) {
            ranked.sort_by_key(|&node| Reverse(self.explorer.tree.proof(node).map(|it| it.moves)));
        }
        self.last = now.is_exact.then_some((now.state, ranked[0]));
        Some(ranked)
    }

    /// In an exact world, what the last search found below the moves that were then made still holds.
    fn keep_what_is_known(&mut self, now: &GameState<G>) {
        let moves = G::seats(&self.setup);
        match self
            .last
            .take()
            .and_then(|(state, node)| self.explorer.find(node, state, now.world(), moves))
        {
            Some(node) => self.explorer.tree.cut_down_to(node),
            None => self.explorer.tree.clear(),
        }
    }

    /// Tries each of some moves that is still in doubt in one world, and says how many those were.
    fn sweep(&mut self, nodes: &[usize], deal: &Deal<G>, wins_at_once: &mut Vec<usize>) -> usize {
        let mut tried = 0;
        for &node in nodes {
            if self.explorer.tree.proof(node).is_none() {
                let played = self.explorer.iterate(node, deal);
                wins_at_once
                    .retain(|&it| it != node || played.has_ended_at_once && played.worth == WIN);
                tried += 1;
            }
        }
        tried
    }
}

impl<G: Game, T: Guide<G>> Bot<G> for Mcts<G, T> {
    fn think(&mut self, sight: &Sight<G>) -> Decision<G> {
        match self.search(sight, self.budget, 0) {
            Some(ranked) => self.explorer.tree.edge(ranked[0]).1,
            None if sight.offered().next().is_none() => Decision::pass(),
            None => Decision::fail(
                "the search cannot imagine a world from this game's view, as `Game::imagine` gives none",
            ),
        }
    }

    fn weigh(&mut self, sight: &Sight<G>) -> Vec<Weight<G>> {
        self.search(sight, self.budget, 0);
        let tree = &self.explorer.tree;
        let weigh = |node| {
            let score = tree.mean(node).into();
            Some(Weight { play: tree.edge(node).1.play?, score, visits: Some(tree.visits(node)) })
        };
        tree.children(ROOT).filter(|&it| tree.visits(it) > 0).filter_map(weigh).collect()
    }

    fn recall(&mut self, sight: &Sight<G>) {
        self.catch_up(sight);
    }
}

impl<G: Game, T: Guide<G>> Search<G> for Mcts<G, T> {
    fn budget(&self) -> Budget {
        self.budget
    }

    fn study(&mut self, sight: &Sight<G>, budget: Budget) -> Vec<Finding<G>> {
        let ranked = self.search(sight, budget, 1).unwrap_or_default();
        let tree = &self.explorer.tree;
        let finding = |node| {
            Some(Finding {
                play: tree.edge(node).1.play?,
                chance: tree.mean(node),
                proof: tree.proof(node),
            })
        };
        ranked.into_iter().filter_map(finding).collect()
    }

    fn compare(
        &mut self,
        sight: &Sight<G>,
        moves: [G::Move; 2],
        budget: Budget,
    ) -> Option<Comparison> {
        let view = sight.view();
        let first_seed = self.first_seed();
        self.last = None;
        self.explorer.tree.clear();
        let nodes =
            moves.map(|play| self.explorer.tree.add(ROOT, sight.seat(), Decision::play(play)));
        let mut spending = budget.begin(self.means);
        let mut worlds = 0;
        let mut sum = 0;
        let mut squares = 0;
        loop {
            let deal = self.deal(&view, first_seed + worlds as u64)?;
            let [first, second] =
                nodes.map(|node| i128::from(self.explorer.iterate(node, &deal).worth));
            worlds += 1;
            sum += first - second;
            squares += (first - second).pow(2);
            if spending.has_reached(nodes.len(), 1, 1) {
                break;
            }
        }
        // One more world, with a large difference, keeps a few that happen to agree from seeming sure.
        let variance = (squares + i128::from(WIN / 2).pow(2) - sum * sum / worlds) / worlds;
        Some(Comparison {
            chances: nodes.map(|node| self.explorer.tree.mean(node)),
            noise: (variance / worlds).isqrt() as u32,
        })
    }
}
