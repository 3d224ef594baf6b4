//! The store holds a match of any game as one erased value. This is the one place that turns it
//! back into a typed projection.

use std::any::Any;

use turnback_core::{
    Control, Game, LiveEffect, MatchProjection, Position, Reducer, Rejection, Store, Timeline,
    TimelineAction,
};

use crate::state::{AppAction, AppState, MatchId};

/// A [`Timeline`] of some game.
pub(crate) struct AnyTimeline(Box<dyn Erased>);

/// A [`TimelineAction`] of some game.
pub(crate) struct AnyAction(Box<dyn Any + Send>);

trait Erased: Any + Send + Sync {
    fn duplicate(&self) -> Box<dyn Erased>;
    fn position(&self) -> Position;
    fn seed(&self) -> u64;
    fn action(&self, control: Control) -> AnyAction;
    fn reduce(&mut self, action: AnyAction, effects: &mut Vec<LiveEffect>)
    -> Result<(), Rejection>;
}

impl<G: Game> Erased for Timeline<G> {
    fn duplicate(&self) -> Box<dyn Erased> {
        Box::new(self.clone())
    }

    fn position(&self) -> Position {
        self.position()
    }

    fn seed(&self) -> u64 {
        self.seed()
    }

    fn action(&self, control: Control) -> AnyAction {
        AnyAction(Box::new(TimelineAction::<G>::Control(control)))
    }

    fn reduce(
        &mut self,
        action: AnyAction,
        effects: &mut Vec<LiveEffect>,
    ) -> Result<(), Rejection> {
        Reducer::reduce(self, *action.0.downcast().map_err(|_| Rejection::Stale)?, effects)
    }
}

impl Clone for AnyTimeline {
    fn clone(&self) -> Self {
        Self(self.0.duplicate())
    }
}

impl AnyTimeline {
    pub(crate) fn new<G: Game>(timeline: Timeline<G>) -> Self {
        Self(Box::new(timeline))
    }

    /// The timeline as the game that made it knows it.
    pub(crate) fn typed<G: Game>(&self) -> &Timeline<G> {
        (&*self.0 as &dyn Any)
            .downcast_ref()
            .expect("a timeline goes back to the game that made it")
    }

    pub(crate) fn position(&self) -> Position {
        self.0.position()
    }

    pub(crate) fn seed(&self) -> u64 {
        self.0.seed()
    }

    pub(crate) fn action(&self, control: Control) -> AnyAction {
        self.0.action(control)
    }

    pub(crate) fn reduce(
        &mut self,
        action: AnyAction,
        effects: &mut Vec<LiveEffect>,
    ) -> Result<(), Rejection> {
        self.0.reduce(action, effects)
    }
}

/// The projection of one match. Once another has replaced it, it shows `fallback` and takes no
/// action.
pub(crate) fn project<G: Game>(
    store: &Store<AppState>,
    id: MatchId,
    fallback: Timeline<G>,
) -> MatchProjection<G> {
    store.project(
        move |state| {
            let open = state.open.as_ref().filter(|open| open.id == id);
            open.map_or(&fallback, |open| open.timeline.typed()).clone()
        },
        move |action: TimelineAction<G>| AppAction::Match(id, AnyAction(Box::new(action))),
    )
}
