//! One line of play: its actions and events, and enough states to reach any step quickly.

use std::sync::Arc;

use crate::{
    Action, Effect, Game, GameState, Output, Rejection, Told, Transition, catch_panic, printable,
    reduce, require,
};

/// A seek replays fewer actions than this, however long the match is.
const STEPS_PER_KEYFRAME: usize = 256;

/// An event and the step that it led to.
pub(super) type Dated<G> = (usize, Told<<G as Game>::Event>);

/// A run of actions from the start of a match. Lines share the part that they have in common.
#[derive(Clone)]
pub struct Line<G: Game> {
    forked_at: usize,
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
            forked_at: 0,
            actions: im::Vector::new(),
            events: output.events.into_iter().map(|told| (0, told)).collect(),
            keyframes: im::Vector::unit(tip.clone()),
            tip,
            crash: None,
        }
    }

    /// The step at which this line parted from the one before it.
    pub fn forked_at(&self) -> usize {
        self.forked_at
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
        (step..self.actions.len()).map(|index| &self.actions[index])
    }

    /// The state after this many actions, or after all of them if there are fewer.
    ///
    /// # Panics
    /// If the rules are not deterministic, and refuse an action that they once accepted.
    pub fn state_at(&self, step: usize) -> GameState<G> {
        if step >= self.tip.step() {
            return self.tip().clone();
        }
        let mut state = GameState::clone(&self.keyframes[step / STEPS_PER_KEYFRAME]);
        let mut unheard = Output::default();
        for action in self.actions_from(state.step()).take(step % STEPS_PER_KEYFRAME) {
            state.advance(action, &mut unheard).expect("the rules must be deterministic");
        }
        state
    }

    pub(super) fn push(&mut self, action: Action<G>) -> Result<Vec<Effect>, Rejection> {
        require(self.crash.is_none(), Rejection::Over)?;
        let Transition { state, output } = match catch_panic(|| reduce(&self.tip, &action)) {
            Ok(verdict) => verdict?,
            Err(message) => {
                self.break_off(&format!("the rules panicked: {message}"), Some(action));
                return Ok(Vec::new());
            }
        };
        if let Some(reason) = &output.fault {
            self.break_off(reason, Some(action));
            return Ok(Vec::new());
        }
        self.tip = Arc::new(state);
        self.actions.push_back(action);
        self.events.extend(output.events.into_iter().map(|told| (self.tip.step(), told)));
        if self.tip.step().is_multiple_of(STEPS_PER_KEYFRAME) {
            self.keyframes.push_back(self.tip.clone());
        }
        Ok(output.effects)
    }

    pub(super) fn abort(&mut self, message: &str) {
        self.break_off(message, None);
    }

    fn break_off(&mut self, message: &str, action: Option<Action<G>>) {
        let message = printable(&message.replace('\n', " ")).into();
        self.crash = Some(Arc::new(Crash { message, action }));
    }

    pub(super) fn fork(&self, step: usize) -> Self {
        Self {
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

    /// The step that a replay shows one beat after this one: just after the next tick, or in a
    /// turn-based game after the next action.
    pub(super) fn beat_after(&self, step: usize) -> usize {
        let is_instant =
            |action: &&Action<G>| G::TICKS_PER_SECOND.is_some() && !matches!(action, Action::Tick);
        step + self.actions_from(step).take_while(is_instant).count() + 1
    }
}
