//! The actions that are open at one moment of picking a move.

use turnback_core::Game;

use crate::Decision;

/// An encoding lists a seat's actions here. A large move is picked in parts, which no other seat sees.
/// Where a later part has only one action, that is picked unasked.
#[derive(Clone, Debug)]
pub struct Menu<G: Game> {
    pub(super) picked: Vec<usize>,
    /// Each action, with what it decides if it is a move's last part.
    pub(super) items: Vec<(usize, Option<Decision<G>>)>,
}

impl<G: Game> Menu<G> {
    pub(super) fn new() -> Self {
        Self { picked: Vec::new(), items: Vec::new() }
    }

    /// The parts of the move so far.
    pub fn picked(&self) -> &[usize] {
        &self.picked
    }

    /// Offers a decision that all these actions make, if they go on from those that have been picked.
    /// No decision's actions may be the start of another's.
    #[inline]
    pub fn spell(&mut self, actions: &[usize], decision: Decision<G>) {
        let (start, rest) = actions.split_at(self.picked.len().min(actions.len()));
        match *rest {
            _ if !start.iter().eq(&self.picked) => {}
            [] => {}
            [last] => self.end(last, decision),
            [next, ..] => self.go_on(next),
        }
    }

    /// Offers an action after which more must be picked, for moves that are too many to spell.
    pub fn go_on(&mut self, action: usize) {
        self.items.push((action, None));
    }

    /// Offers an action that completes a decision.
    #[inline]
    pub fn end(&mut self, action: usize, decision: Decision<G>) {
        self.items.push((action, Some(decision)));
    }
}
