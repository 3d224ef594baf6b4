//! A store seen through a keyhole.

use std::sync::Arc;

use crate::{Rejection, Subscription};

/// Reads a `V` from a [`Store`](crate::Store) and sends it actions of type `A`. Its holder can
/// reach nothing else, and cannot tell what kind of store is behind it.
pub struct Projection<V, A> {
    pub(crate) get: Arc<dyn Fn() -> V + Send + Sync>,
    pub(crate) dispatch: Arc<dyn Fn(A) -> Result<(), Rejection> + Send + Sync>,
    pub(crate) subscribe: Arc<dyn Fn() -> Subscription + Send + Sync>,
}

impl<V: 'static, A: 'static> Projection<V, A> {
    /// The latest value.
    pub fn get(&self) -> V {
        (self.get)()
    }

    /// Sends an action to the store, which has applied or refused it by the time this returns.
    pub fn dispatch(&self, action: A) -> Result<(), Rejection> {
        (self.dispatch)(action)
    }

    /// Asks to be woken whenever the value may have changed.
    pub fn subscribe(&self) -> Subscription {
        (self.subscribe)()
    }

    /// A narrower projection: `down` maps this one's value, and `up` maps actions to this one's.
    pub fn project<W, B>(
        &self,
        down: impl Fn(&V) -> W + Send + Sync + 'static,
        up: impl Fn(B) -> A + Send + Sync + 'static,
    ) -> Projection<W, B> {
        let Self { get, dispatch, subscribe } = self.clone();
        Projection {
            get: Arc::new(move || down(&get())),
            dispatch: Arc::new(move |action| dispatch(up(action))),
            subscribe,
        }
    }
}

impl<V, A> Clone for Projection<V, A> {
    fn clone(&self) -> Self {
        Self {
            get: self.get.clone(),
            dispatch: self.dispatch.clone(),
            subscribe: self.subscribe.clone(),
        }
    }
}

impl<V, A> std::fmt::Debug for Projection<V, A> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("Projection").finish_non_exhaustive()
    }
}
