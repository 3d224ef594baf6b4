//! One iteration: down the tree, and then on to the end or to where a guide has seen enough.

use std::sync::Arc;

use turnback_core::{Action, Dice, Game, GameState, Output, Seat};

use super::tree::Tree;
use super::{Guide, Proof, WIN};
use crate::learning::{Features, Judge};
use crate::schedule::Next;
use crate::{Decision, Schedule};

/// A playout that has not ended by then is judged as it stands.
const MAX_STEPS: usize = 5000;

/// A world for some iterations, and the dice of those who play on in it.
#[derive(Clone)]
pub(super) struct Deal<G: Game> {
    pub(super) state: GameState<G>,
    pub(super) habits: Dice,
    /// Whether it is the true world of a turn-based game that is played to win.
    pub(super) is_exact: bool,
}

/// What came of an iteration.
pub(super) struct Played {
    /// To the seat that made the first move.
    pub(super) worth: u32,
    /// Whether the game ended before anyone had another choice to make.
    pub(super) has_ended_at_once: bool,
}

pub(super) struct Explorer<G: Game, T> {
    pub(super) guide: T,
    pub(super) tree: Tree<G>,
    /// It judges in the guide's place. In an exact world it does so at the edge of the tree.
    judge: Option<Arc<Judge<G>>>,
    /// Room for one iteration's work.
    path: Vec<usize>,
    choices: Vec<Decision<G>>,
    output: Output<G>,
    features: Features,
}

impl<G: Game, T: Guide<G>> Explorer<G, T> {
    pub(super) fn new(guide: T, judge: Option<Arc<Judge<G>>>) -> Self {
        let (path, choices, output, features) = Default::default();
        Self { guide, tree: Tree::new(), judge, path, choices, output, features }
    }

    /// The node at or below one whose moves lead from an earlier state to this world, within so many.
    pub(super) fn find(
        &mut self,
        node: usize,
        mut state: GameState<G>,
        world: &G,
        moves: u8,
    ) -> Option<usize> {
        let (seat, decision) = self.tree.edge(node);
        state.advance(&Action::Play(seat, decision.play?), &mut self.output).ok()?;
        self.next_to_move(&mut state, &mut Schedule::default())?;
        if state.world() == world {
            return Some(node);
        }
        let children: Vec<_> = self.tree.children(node).filter(|_| moves > 1).collect();
        children.into_iter().find_map(|child| self.find(child, state.clone(), world, moves - 1))
    }

    /// Makes a move of the root's, goes down the tree, adds a node, and plays on from there.
    pub(super) fn iterate(&mut self, first: usize, deal: &Deal<G>) -> Played {
        let Deal { mut state, mut habits, is_exact } = deal.clone();
        let mut schedule = Schedule::default();
        let (mut seat, mut decision) = self.tree.edge(first);
        let mut node = Some(first);
        let mut has_gone_on = false;
        let mut is_certain = is_exact;
        self.path.clear();
        self.guide.begin_playout(&mut habits);
        loop {
            self.path.extend(node);
            if let Some(proof) = node.and_then(|node| self.tree.proof(node)) {
                return self.credit(|_, seat| proof.worth(seat), false);
            }
            is_certain = is_certain
                && node.is_some()
                && state.awaited().len() == 1
                && state.timers().is_empty();
            schedule.rest(seat, state.standing(), decision.rest);
            if let Some(play) = decision.play {
                // A guide may name a move that this world does not allow, which is then a pass.
                schedule.advance(&mut state, &Action::Play(seat, play), &mut self.output).ok();
            }
            let Some(next) = self.next_to_move(&mut state, &mut schedule) else { break };
            seat = next;
            has_gone_on = true;
            let grown = node.filter(|&node| self.tree.visits(node) >= T::VISITS_TO_GROW);
            node = grown.and_then(|parent| self.descend(parent, &state, seat));
            decision = match node {
                Some(child) => self.tree.edge(child).1,
                None if is_exact && self.judge.is_some() => break,
                None => self.guide.play(&state, seat, &mut habits),
            };
        }
        self.output.effects.clear();
        let outcome = state.outcome();
        if let Some(outcome) = outcome.filter(|_| is_certain && *state.dice() == *deal.state.dice())
        {
            self.tree.prove(&self.path, Proof { winners: outcome.winners, moves: 0 });
        }
        self.credit(
            |explorer, seat| explorer.worth(&state, seat),
            !has_gone_on && outcome.is_some(),
        )
    }

    fn worth(&mut self, state: &GameState<G>, seat: Seat) -> u32 {
        match &self.judge {
            Some(judge) => judge.chance(state, seat, judge.age(state), &mut self.features),
            None => self.guide.worth(state, seat).min(WIN),
        }
    }

    /// Each seat's worth is worked out once.
    fn credit(
        &mut self,
        worth_to: impl Fn(&mut Self, Seat) -> u32,
        has_ended_at_once: bool,
    ) -> Played {
        let mut worths = [None; turnback_core::Seats::MAX];
        let mut worth = 0;
        for place in (0..self.path.len()).rev() {
            let node = self.path[place];
            let seat = self.tree.seat(node);
            worth = *worths[seat.index()].get_or_insert_with(|| worth_to(self, seat));
            self.tree.credit(node, worth);
        }
        Played { worth, has_ended_at_once }
    }

    /// Lets time pass until a seat is to move, unless the playout ends first.
    #[inline]
    fn next_to_move(&mut self, state: &mut GameState<G>, schedule: &mut Schedule) -> Option<Seat> {
        loop {
            self.output.events.clear();
            let is_over = state.outcome().is_some() || state.step() > MAX_STEPS;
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
        self.tree.select(parent, seat, &self.choices, T::CURIOSITY)
    }
}
