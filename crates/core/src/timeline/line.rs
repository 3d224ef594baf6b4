//! One line of play: its actions and events, and enough states to reach any step quickly.

use std::ops::RangeInclusive;
use std::sync::Arc;

use crate::{
    Action, Effect, Game, GameState, Output, Rejection, Told, Transition, catch_panic, printable,
    require,
};

/// A seek replays fewer actions than this, however long the match is.
#[doc(hidden)]
pub const STEPS_PER_KEYFRAME: usize = 256;

/// An event and the step that it led to.
pub(super) type Dated<G> = (usize, Told<<G as Game>::Event>);

/// A run of actions from the start of a match. Lines share the part that they have in common.
#[derive(Clone)]
pub struct Line<G: Game> {
    branch: usize,
    parent: Option<usize>,
    forked_at: usize,
    /// The step at which a branch that had been left was taken up again.
    revisited_at: Option<usize>,
    actions: im::Vector<Action<G>>,
    pub(super) events: im::Vector<Dated<G>>,
    keyframes: im::Vector<Arc<GameState<G>>>,
    tip: Arc<GameState<G>>,
    crash: Option<Arc<Crash<G>>>,
}

/// Why a line broke off.
#[derive(Debug, PartialEq)]
#[non_exhaustive]
pub struct Crash<G: Game> {
    /// What went wrong.
    pub message: Arc<str>,
    /// The action on which the rules panicked or gave up, if it was the rules.
    pub action: Option<Action<G>>,
}

impl<G: Game> Line<G> {
    pub(super) fn new(Transition { state, output }: Transition<G>) -> Self {
        let tip = Arc::new(state);
        Self {
            branch: 0,
            parent: None,
            forked_at: 0,
            revisited_at: None,
            actions: im::Vector::new(),
            events: output.events.into_iter().map(|told| (0, told)).collect(),
            keyframes: im::Vector::unit(tip.clone()),
            tip,
            crash: None,
        }
    }

    /// The number of its branch.
    pub fn branch(&self) -> usize {
        self.branch
    }

    /// The branch that it parted from and the step at which it did, unless it is the first.
    pub fn origin(&self) -> Option<(usize, usize)> {
        self.parent.map(|parent| (parent, self.forked_at))
    }

    /// Whether it goes on with a branch that had been left, and does not begin one.
    #[doc(hidden)]
    pub fn is_revisit(&self) -> bool {
        self.revisited_at.is_some()
    }

    /// The step after which its actions are in no earlier line.
    #[doc(hidden)]
    pub fn taken_up_at(&self) -> usize {
        self.revisited_at.unwrap_or(self.forked_at)
    }

    /// The state after the last action.
    pub fn tip(&self) -> &GameState<G> {
        &self.tip
    }

    /// Why the line broke off, if it did.
    pub fn crash(&self) -> Option<&Crash<G>> {
        self.crash.as_deref()
    }

    /// Whether the line can take no more actions.
    pub fn has_ended(&self) -> bool {
        self.tip.outcome().is_some() || self.crash.is_some()
    }

    /// The actions that follow a step.
    pub fn actions_from(&self, step: usize) -> impl Iterator<Item = &Action<G>> {
        self.actions.focus().narrow(step.min(self.actions.len())..).into_iter()
    }

    /// The events of a stretch of steps, each with the step that it led to. Step 0 is the start.
    pub fn events_in(
        &self,
        steps: RangeInclusive<usize>,
    ) -> impl DoubleEndedIterator<Item = &(usize, Told<G::Event>)> {
        let first = steps.start().checked_sub(1).map_or(0, |before| self.events_by(before));
        (first..self.events_by(*steps.end())).map(|index| &self.events[index])
    }

    /// The state after this many actions, or after all of them if there are fewer.
    ///
    /// # Panics
    /// If the rules are not deterministic, and refuse an action that they once accepted.
    pub fn state_at(&self, step: usize) -> GameState<G> {
        if step >= self.tip.step() {
            return self.tip().clone();
        }
        self.replayed_to(step, None)
    }

    /// Brings a state of this line up to a later step. For many steps in order, that saves going
    /// back to a keyframe each time.
    #[doc(hidden)]
    pub fn carry_forward(&self, state: Option<GameState<G>>, step: usize) -> GameState<G> {
        self.replayed_to(step.min(self.tip.step()), state)
    }

    fn replayed_to(&self, step: usize, known: Option<GameState<G>>) -> GameState<G> {
        let keyframe = &self.keyframes[step / STEPS_PER_KEYFRAME];
        let nearer = known.filter(|it| (keyframe.step()..=step).contains(&it.step()));
        let mut state = nearer.unwrap_or_else(|| GameState::clone(keyframe));
        let mut unheard = Output::default();
        for action in self.actions_from(state.step()).take(step - state.step()) {
            state.advance(action, &mut unheard).expect("the rules must be deterministic");
        }
        state
    }

    /// The tip changes in place, unless someone else holds it.
    pub(super) fn push(&mut self, action: Action<G>) -> Result<Vec<Effect>, Rejection> {
        require(self.crash.is_none(), Rejection::Over)?;
        let mut output = Output::default();
        match catch_panic(|| Arc::make_mut(&mut self.tip).advance(&action, &mut output)) {
            Ok(verdict) => verdict?,
            Err(message) => output.crash = Some(format!("the rules panicked: {message}")),
        }
        if let Some(reason) = &output.crash {
            self.mend_tip();
            self.break_off(reason, Some(action));
            return Ok(Vec::new());
        }
        self.actions.push_back(action);
        self.events.extend(output.events.into_iter().map(|told| (self.tip.step(), told)));
        if self.tip.step().is_multiple_of(STEPS_PER_KEYFRAME) {
            self.keyframes.push_back(self.tip.clone());
        }
        Ok(output.effects)
    }

    /// Takes back what a failed action did. If the rules do not even repeat, its marks have to stay.
    fn mend_tip(&mut self) {
        let step = self.actions.len();
        let before = catch_panic(|| self.replayed_to(step, None));
        self.tip = Arc::new(before.unwrap_or_else(|_| self.tip().clone().unfinished_at(step)));
    }

    pub(super) fn abort(&mut self, message: &str) {
        self.break_off(message, None);
    }

    fn break_off(&mut self, message: &str, action: Option<Action<G>>) {
        let message = printable(&message.replace('\n', " ")).into();
        self.crash = Some(Arc::new(Crash { message, action }));
    }

    pub(super) fn revisited(&self) -> Self {
        Self { revisited_at: Some(self.tip.step()), ..self.clone() }
    }

    pub(super) fn made_first(&self) -> Self {
        Self { branch: 0, parent: None, forked_at: 0, revisited_at: None, ..self.clone() }
    }

    pub(super) fn fork(&self, step: usize, branch: usize) -> Self {
        Self {
            branch,
            parent: Some(self.branch),
            revisited_at: None,
            forked_at: step,
            actions: self.actions.take(step),
            events: self.events.take(self.events_by(step)),
            keyframes: self.keyframes.take(step / STEPS_PER_KEYFRAME + 1),
            tip: Arc::new(self.state_at(step)),
            crash: None,
        }
    }

    /// How many events had happened by a step.
    pub(super) fn events_by(&self, step: usize) -> usize {
        // No date compares as equal, so the search ends just past the last that is early enough.
        let later = |(date, _): &Dated<G>| date.cmp(&step).then(std::cmp::Ordering::Less);
        self.events.binary_search_by(later).unwrap_or_else(|count| count)
    }

    /// The step that a replay shows one beat later or earlier: just after a tick, or in a
    /// turn-based game after any action.
    pub(super) fn beat_from(&self, step: usize, is_forwards: bool) -> usize {
        let ends_a_beat = |&step: &usize| {
            G::TICKS_PER_SECOND.is_none() || matches!(self.actions[step - 1], Action::Tick)
        };
        if is_forwards {
            (step + 1..self.tip.step()).find(ends_a_beat).unwrap_or(self.tip.step())
        } else {
            (1..step).rfind(ends_a_beat).unwrap_or(0)
        }
    }
}

impl<G: Game> std::fmt::Debug for Line<G> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("Line")
            .field("branch", &self.branch)
            .field("tip", &self.tip)
            .finish_non_exhaustive()
    }
}
