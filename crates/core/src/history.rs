//! Time travel around any reducer. A game has a [`Timeline`](crate::Timeline), which keeps far less.

use std::sync::Arc;

use crate::{Reducer, Rejection, require};

/// A state, and each one that came before it.
#[derive(Clone, Debug)]
pub struct History<R: Reducer> {
    states: im::Vector<Arc<R>>,
    step: usize,
}

/// What can be done to a [`History`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Travel<A> {
    /// Applies an action to the state that is shown. Any later states are dropped.
    Do(A),
    /// Shows the state after this many actions. It runs no effect.
    Seek(usize),
}

impl<R: Reducer> History<R> {
    /// A history that begins with this state.
    pub fn new(first: R) -> Self {
        Self { states: im::Vector::unit(Arc::new(first)), step: 0 }
    }

    /// The state that is shown.
    pub fn now(&self) -> &R {
        &self.states[self.step]
    }

    /// How many actions led to that.
    pub fn step(&self) -> usize {
        self.step
    }

    /// How many actions there are.
    pub fn last_step(&self) -> usize {
        self.states.len() - 1
    }
}

impl<R: Reducer> Reducer for History<R> {
    type Action = Travel<R::Action>;
    type Effect = R::Effect;

    fn reduce(
        &mut self,
        travel: Self::Action,
        effects: &mut Vec<R::Effect>,
    ) -> Result<(), Rejection> {
        match travel {
            Travel::Do(action) => {
                let mut next = self.now().clone();
                next.reduce(action, effects)?;
                self.step += 1;
                self.states.truncate(self.step);
                self.states.push_back(Arc::new(next));
            }
            Travel::Seek(step) => {
                require(step <= self.last_step(), "there is no such step")?;
                self.step = step;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Clone)]
    struct Sum(u8);

    impl Reducer for Sum {
        type Action = u8;
        type Effect = u8;

        fn reduce(&mut self, more: u8, effects: &mut Vec<u8>) -> Result<(), Rejection> {
            self.0 = self.0.checked_add(more).ok_or("too much")?;
            effects.push(more);
            Ok(())
        }
    }

    #[test]
    fn an_action_in_the_past_replaces_the_future_unless_it_is_refused() {
        let mut history = History::new(Sum(0));
        let mut effects = Vec::new();
        let travels = [
            Travel::Do(1),
            Travel::Do(2),
            Travel::Do(3),
            Travel::Seek(1),
            Travel::Do(255),
            Travel::Seek(4),
        ];
        let accepted = travels.map(|travel| history.reduce(travel, &mut effects).is_ok());
        assert_eq!(accepted, [true, true, true, true, false, false]);
        assert_eq!((history.now().0, history.step(), history.last_step()), (1, 1, 3));
        history.reduce(Travel::Do(9), &mut effects).unwrap();
        assert_eq!((history.now().0, history.last_step(), effects), (10, 2, vec![1, 2, 3, 9]));
    }
}
