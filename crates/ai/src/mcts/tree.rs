//! The moves that a search has tried, and how each has done. All of it is in whole numbers, so a
//! search is the same on any machine.

use turnback_core::{Game, Seat};

use super::Proof;
use crate::Decision;

pub(super) const ROOT: usize = 0;
/// A search that has added this many nodes goes on without adding more.
const MAX_NODES: usize = 1 << 20;

pub(super) struct Tree<G: Game>(Vec<Node<G>>);

struct Node<G: Game> {
    seat: Seat,
    decision: Decision<G>,
    visits: u32,
    /// How often its move could have been chosen, which with secrets is not whenever its parent was.
    chances: u32,
    worth: u64,
    proof: Option<Proof>,
    /// How many choices there were after its move, when it was last passed.
    width: usize,
    /// The root is nobody's child, so it stands for none.
    first_child: usize,
    sibling: usize,
}

impl<G: Game> Node<G> {
    fn new(seat: Seat, decision: Decision<G>, sibling: usize) -> Self {
        Self {
            seat,
            decision,
            visits: 0,
            chances: 1,
            worth: 0,
            proof: None,
            width: 0,
            first_child: ROOT,
            sibling,
        }
    }
}

impl<G: Game> Tree<G> {
    pub(super) fn new() -> Self {
        Self(vec![Node::new(Seat(0), Decision::pass(), ROOT)])
    }

    pub(super) fn clear(&mut self) {
        self.0.truncate(1);
        self.0[ROOT].first_child = ROOT;
    }

    /// Makes a node the root, and drops all that is not below it.
    pub(super) fn cut_down_to(&mut self, node: usize) {
        let mut kept = Self::new();
        let mut open = vec![(node, ROOT)];
        while let Some((old, new)) = open.pop() {
            for child in self.children(old) {
                let Node { seat, ref decision, visits, chances, worth, proof, width, .. } =
                    self.0[child];
                let copy = kept.add(new, seat, decision.clone());
                kept.0[copy] = Node {
                    visits,
                    chances,
                    worth,
                    proof,
                    width,
                    decision: decision.clone(),
                    ..kept.0[copy]
                };
                open.push((child, copy));
            }
        }
        *self = kept;
    }

    /// The child for a choice, if it has been tried.
    pub(super) fn child(&self, parent: usize, seat: Seat, choice: &Decision<G>) -> Option<usize> {
        self.children(parent)
            .find(|&it| self.0[it].seat == seat && self.0[it].decision.play == choice.play)
    }

    pub(super) fn add(&mut self, parent: usize, seat: Seat, decision: Decision<G>) -> usize {
        let child = self.0.len();
        let sibling = std::mem::replace(&mut self.0[parent].first_child, child);
        self.0.push(Node::new(seat, decision, sibling));
        child
    }

    pub(super) fn children(&self, parent: usize) -> impl Iterator<Item = usize> {
        let real = |node: usize| (node != ROOT).then_some(node);
        std::iter::successors(real(self.0[parent].first_child), move |&it| real(self.0[it].sibling))
    }

    pub(super) fn edge(&self, node: usize) -> (Seat, Decision<G>) {
        (self.0[node].seat, self.0[node].decision.clone())
    }

    pub(super) fn seat(&self, node: usize) -> Seat {
        self.0[node].seat
    }

    pub(super) fn visits(&self, node: usize) -> u32 {
        self.0[node].visits
    }

    /// Its worth to its own seat.
    pub(super) fn mean(&self, node: usize) -> u32 {
        let Node { seat, proof, worth, visits, .. } = self.0[node];
        proof.map_or_else(|| (worth / u64::from(visits.max(1))) as u32, |proof| proof.worth(seat))
    }

    pub(super) fn proof(&self, node: usize) -> Option<Proof> {
        self.0[node].proof
    }

    /// Whether its seat is sure to lose by it.
    pub(super) fn is_refuted(&self, node: usize) -> bool {
        self.0[node].proof.is_some_and(|proof| proof.worth(self.0[node].seat) == 0)
    }

    /// Notes how the last node of a path ends, and what follows from that for those before it.
    pub(super) fn prove(&mut self, path: &[usize], mut proof: Proof) {
        for (place, &node) in path.iter().enumerate().rev() {
            self.0[node].proof = Some(proof);
            let Some(parent) = place.checked_sub(1).map(|place| path[place]) else { return };
            let seat = self.0[node].seat;
            let proofs = || self.children(parent).filter_map(|child| self.0[child].proof);
            let is_settled =
                proof.winners.contains(seat) || proofs().count() == self.0[parent].width;
            let Some(best) = proofs().max_by_key(|it| it.merit(seat)).filter(|_| is_settled) else {
                return;
            };
            proof = Proof { moves: best.moves + 1, ..best };
        }
    }

    pub(super) fn credit(&mut self, node: usize, worth: u32) {
        self.0[node].visits += 1;
        self.0[node].worth += u64::from(worth);
    }

    /// The first choice that has not been tried, or else the one with the highest upper bound.
    pub(super) fn select(
        &mut self,
        parent: usize,
        seat: Seat,
        choices: &[Decision<G>],
        curiosity: u32,
    ) -> Option<usize> {
        self.0[parent].width = choices.len();
        let mut best = None;
        for choice in choices {
            match self.child(parent, seat, choice) {
                Some(node) => {
                    self.0[node].chances += 1;
                    let doubt =
                        if self.0[node].proof.is_some() { 0 } else { self.doubt(node, curiosity) };
                    best = best.max(Some((self.mean(node) + doubt, node)));
                }
                None if self.0.len() < MAX_NODES => {
                    return Some(self.add(parent, seat, choice.clone()));
                }
                None => {}
            }
        }
        best.map(|(_, node)| node)
    }

    /// `curiosity` times the root of `ln(chances) / visits`.
    fn doubt(&self, node: usize, curiosity: u32) -> u32 {
        const ONE: u32 = 1 << 8;
        const LN_2: u32 = 177;
        let Node { chances, visits, .. } = self.0[node];
        // Between two powers of 2, the logarithm is taken to be a straight line.
        let whole = chances.ilog2();
        let log_2 = whole * ONE + ((u64::from(chances) * u64::from(ONE)) >> whole) as u32 - ONE;
        curiosity * (log_2 * LN_2 / visits.max(1)).isqrt() / ONE
    }
}
