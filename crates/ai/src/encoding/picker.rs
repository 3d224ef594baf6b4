//! One seat as a learner has it: its encoding, and the move that it is picking.

use std::sync::Arc;

use turnback_core::{Game, Problem};

use super::{Encoding, Field, Layout, Menu, Observation};
use crate::{Decision, Sight};

const MAX_NUMBERS: usize = 1 << 22;

/// An [`Encoding`] that can be copied without its type.
pub(crate) trait AnyEncoding<G: Game>: Encoding<G> {
    fn copied(&self) -> Box<dyn AnyEncoding<G>>;
}

impl<G: Game, E: Encoding<G> + Clone> AnyEncoding<G> for E {
    fn copied(&self) -> Box<dyn AnyEncoding<G>> {
        Box::new(self.clone())
    }
}

/// It is the same in an episode and in a live match, so a policy plays both alike.
#[doc(hidden)]
pub struct Picker<G: Game> {
    pub(crate) encoding: Box<dyn AnyEncoding<G>>,
    layout: Arc<Layout>,
    menu: Menu<G>,
}

impl<G: Game> Picker<G> {
    pub(crate) fn new(encoding: Box<dyn AnyEncoding<G>>) -> Result<Self, Problem> {
        let mut layout = encoding.layout();
        if layout.max_parts > 1 {
            layout.fields.push(Field::new("picked", [layout.actions.len()], 0..=layout.max_parts));
        }
        if layout.size() > MAX_NUMBERS {
            let cause = format!("an observation would have {} numbers", layout.size());
            let remedy = format!("Keep it to {MAX_NUMBERS}, with fewer cards or a smaller map.");
            return Err(Problem::new(cause, remedy));
        }
        Ok(Self { encoding, layout: layout.into(), menu: Menu::new() })
    }

    /// Its encoding's, with any field for the parts that have been picked.
    pub fn layout(&self) -> &Arc<Layout> {
        &self.layout
    }

    /// Fills in as many zeros as the layout has numbers.
    pub fn observe(&self, sight: &Sight<G>, numbers: &mut [i16]) {
        self.encoding.observe(sight, Observation { fields: &self.layout.fields, numbers });
        for (&action, place) in self.menu.picked.iter().zip(1..=self.layout.max_parts) {
            numbers[numbers.len() - self.layout.actions.len() + action] = place;
        }
    }

    /// Begins to pick a move.
    pub fn open(&mut self, sight: &Sight<G>) {
        self.menu.picked.clear();
        self.list(sight);
    }

    /// Drops any move that it was picking.
    pub(crate) fn close(&mut self) {
        self.menu.picked.clear();
        self.menu.items.clear();
    }

    fn list(&mut self, sight: &Sight<G>) {
        self.menu.items.clear();
        self.encoding.offer(sight, &mut self.menu);
        self.menu.items.sort_unstable_by_key(|&(action, _)| action);
        self.menu.items.dedup_by_key(|&mut (action, _)| action);
        let count = self.layout.actions.len();
        let last = self.legal().last();
        assert!(last < Some(count), "the encoding offers an action beyond its {count}");
    }

    /// The actions that are open, in order.
    pub fn legal(&self) -> impl DoubleEndedIterator<Item = usize> {
        self.menu.items.iter().map(|&(action, _)| action)
    }

    /// Takes a legal action, and gives any decision that it completes. Another changes nothing.
    ///
    /// # Panics
    /// If the encoding leaves a move without an end.
    pub fn pick(&mut self, sight: &Sight<G>, action: usize) -> Result<Option<Decision<G>>, String> {
        let place = self.menu.items.binary_search_by_key(&action, |&(action, _)| action);
        let mut place = place.map_err(|_| self.refusal(action))?;
        loop {
            let (action, decision) = self.menu.items.swap_remove(place);
            if decision.is_some() {
                self.close();
                return Ok(decision);
            }
            self.menu.picked.push(action);
            self.list(sight);
            assert!(
                !self.menu.items.is_empty()
                    && self.menu.picked.len() < self.layout.max_parts as usize,
                "the encoding does not end the move that begins {:?}",
                self.menu.picked
            );
            if self.menu.items.len() > 1 {
                return Ok(None);
            }
            place = 0;
        }
    }

    fn refusal(&self, action: usize) -> String {
        match self.layout.actions.get(action) {
            Some(name) => format!("action {action} ({name}) is not legal now"),
            None => {
                format!("there is no action {action}, as there are {}", self.layout.actions.len())
            }
        }
    }

    /// The move that an action which is not legal would make, if the encoding can tell.
    pub(crate) fn attempt(&self, sight: &Sight<G>, action: usize) -> Option<G::Move> {
        self.layout.actions.get(action)?;
        self.encoding.attempt(sight, &[&self.menu.picked[..], &[action]].concat())
    }
}

impl<G: Game> Clone for Picker<G> {
    fn clone(&self) -> Self {
        Self {
            encoding: self.encoding.copied(),
            layout: self.layout.clone(),
            menu: self.menu.clone(),
        }
    }
}

impl<G: Game> std::fmt::Debug for Picker<G> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("Picker").field("menu", &self.menu).finish_non_exhaustive()
    }
}
