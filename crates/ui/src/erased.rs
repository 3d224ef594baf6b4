//! The store holds a match of any game as one erased value. This is the one place that turns it
//! back into a typed projection.

use std::any::Any;
use std::ops::{Deref, DerefMut};

use turnback_core::{
    Bookmark, Control, Game, Line, LiveEffect, MatchProjection, Outcome, Position, Reducer,
    Rejection, Seats, Store, Timeline, TimelineAction, Undo,
};

use crate::state::{AppAction, AppState, MatchId};

/// A [`Timeline`] of some game.
pub(crate) struct AnyTimeline(Box<dyn Erased>);

/// A [`TimelineAction`] of some game.
pub(crate) struct AnyAction(Box<dyn Any + Send>);

/// A branch, in terms that suit any game.
pub(crate) struct Branch {
    /// The branch that it parted from, and the step.
    pub(crate) origin: Option<(usize, usize)>,
    pub(crate) last_step: usize,
    pub(crate) outcome: Option<Outcome>,
}

/// What any timeline can do. Most are [`Timeline`]'s methods of the same names.
pub(crate) trait Erased: Any + Send + Sync {
    fn duplicate(&self) -> AnyTimeline;
    fn position(&self) -> Position;
    fn seed(&self) -> u64;
    fn choices(&self) -> &[(String, String)];
    fn branches(&self) -> Vec<Branch>;
    fn bookmarks(&self) -> Vec<Bookmark>;
    fn only(&self, branch: usize) -> Option<AnyTimeline>;
    fn undo_point(&self, seats: Seats, how: Undo) -> Result<usize, Rejection>;
    fn action(&self, control: Control) -> AnyAction;
    /// What applies an action that is written in JSON.
    fn injection(&self, json: &str) -> serde_json::Result<AnyAction>;
    fn reduce(&mut self, action: AnyAction, effects: &mut Vec<LiveEffect>)
    -> Result<(), Rejection>;
}

impl<G: Game> Erased for Timeline<G> {
    fn duplicate(&self) -> AnyTimeline {
        AnyTimeline::new(self.clone())
    }

    fn position(&self) -> Position {
        self.position()
    }

    fn seed(&self) -> u64 {
        self.seed()
    }

    fn choices(&self) -> &[(String, String)] {
        self.choices()
    }

    fn branches(&self) -> Vec<Branch> {
        let erase = |line: &Line<G>| Branch {
            origin: line.origin(),
            last_step: line.tip().step(),
            outcome: line.tip().outcome(),
        };
        self.branches().into_iter().map(erase).collect()
    }

    fn bookmarks(&self) -> Vec<Bookmark> {
        self.bookmarks()
    }

    fn only(&self, branch: usize) -> Option<AnyTimeline> {
        self.only(branch).map(AnyTimeline::new)
    }

    fn undo_point(&self, seats: Seats, how: Undo) -> Result<usize, Rejection> {
        self.undo_point(seats, how)
    }

    fn action(&self, control: Control) -> AnyAction {
        AnyAction(Box::new(TimelineAction::<G>::Control(control)))
    }

    fn injection(&self, json: &str) -> serde_json::Result<AnyAction> {
        Ok(AnyAction(Box::new(TimelineAction::<G>::Inject(serde_json::from_str(json)?))))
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
        self.0.duplicate()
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
}

impl Deref for AnyTimeline {
    type Target = dyn Erased;

    fn deref(&self) -> &dyn Erased {
        &*self.0
    }
}

impl DerefMut for AnyTimeline {
    fn deref_mut(&mut self) -> &mut dyn Erased {
        &mut *self.0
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
