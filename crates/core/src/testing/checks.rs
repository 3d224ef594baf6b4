//! What every game must keep to, tried on matches of random play.

use std::fmt;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::differences;
use crate::{
    Action, Dice, Game, GameState, Seat, Timeline, Transition, Viewer, catch_panic, reduce,
};

/// The checks that write a state out are made on one step in so many.
const STEPS_PER_SAMPLE: usize = 16;
const MAX_MOVES_TRIED: usize = 32;

/// Panics unless a game with this setup passes all the [`Checks`].
#[track_caller]
#[expect(clippy::missing_panics_doc, reason = "the first line says so")]
pub fn assert_sound<G: Game>(setup: &G::Setup) {
    if let Err(flaw) = Checks::default().run::<G>(setup) {
        panic!("{flaw}");
    }
}

/// How much random play to try a game on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Checks {
    /// How many matches, with the seeds from 0 up.
    pub matches: u64,
    /// The step at which a match is left.
    pub max_steps: usize,
}

impl Default for Checks {
    fn default() -> Self {
        Self { matches: 4, max_steps: 1000 }
    }
}

/// Something that every game must keep to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Promise {
    /// The same seed and actions give the same states and events.
    #[error("the same seed must give the same game")]
    Repeats,
    /// The state that is handed to the reducer is the same afterwards.
    #[error("the input state must be untouched")]
    LeavesInputAlone,
    /// States and actions come back from JSON as they were.
    #[error("states and actions must survive serialisation")]
    Serialises,
    /// Every move that is on offer can be made, and a turn-based game always has something to do.
    #[error("listed moves must be accepted")]
    AcceptsItsOffers,
    /// The setup, the seed and the actions, as a log has them, give the states that were played.
    #[error("a replay must equal live play")]
    Replays,
}

/// A promise that a game broke, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{promise}, but with seed {seed} at step {step}: {detail}")]
#[non_exhaustive]
pub struct Flaw {
    /// Which.
    pub promise: Promise,
    /// The seed of the match.
    pub seed: u64,
    /// The step of it.
    pub step: usize,
    /// What went wrong, with any fields that differ.
    pub detail: String,
}

type Verdict<T = ()> = Result<T, (Promise, String)>;

impl Checks {
    /// The first flaw that random play finds, if any.
    pub fn run<G: Game>(self, setup: &G::Setup) -> Result<(), Flaw> {
        for seed in 0..self.matches {
            let mut step = 0;
            self.play::<G>(setup, seed, &mut step).map_err(|(promise, detail)| Flaw {
                promise,
                seed,
                step,
                detail,
            })?;
        }
        Ok(())
    }

    fn play<G: Game>(self, setup: &G::Setup, seed: u64, step: &mut usize) -> Verdict {
        let (mut live, twin) = (GameState::<G>::start(setup, seed), GameState::start(setup, seed));
        same_transition(&live, &twin)?;
        let (mut dice, mut history) = (Dice::for_bot(seed, Seat(0)), Vec::new());
        while live.state.outcome().is_none() && *step < self.max_steps {
            let is_sampled = step.is_multiple_of(STEPS_PER_SAMPLE);
            let action = next_action(&live.state, &mut dice, is_sampled)?;
            *step += 1;
            let snapshot = is_sampled.then(|| json(&live.state)).transpose()?;
            let next = apply(&live.state, &action)?;
            if let Some(before) = snapshot {
                same(Promise::LeavesInputAlone, ["before", "after"], &before, &json(&live.state)?)?;
                same(
                    Promise::Serialises,
                    ["written", "read"],
                    &next.state,
                    &through_json(&next.state)?,
                )?;
            }
            same_transition(&next, &apply(&live.state, &action)?)?;
            same(Promise::Serialises, ["written", "read"], &action, &through_json(&action)?)?;
            history.push((action, next.state.clone()));
            live = next;
        }

        let failed = |why: &dyn fmt::Display| (Promise::Replays, why.to_string());
        let mut replay =
            Timeline::<G>::new(through_json(setup)?, seed).map_err(|it| failed(&it))?;
        for (action, played) in history {
            *step = played.step();
            replay.append(action).map_err(|it| failed(&it))?;
            same(Promise::Replays, ["live", "replayed"], &played, replay.state())?;
        }
        Ok(())
    }
}

/// A random one of the actions that could come next. With `tries_all`, the others are tried too.
fn next_action<G: Game>(
    state: &GameState<G>,
    dice: &mut Dice,
    tries_all: bool,
) -> Verdict<Action<G>> {
    let mut actions = Vec::new();
    for seat in state.awaited().iter() {
        // Live play looks at views, and a replay does not.
        state.view(Viewer::Seat(seat));
        actions.extend(state.offered(seat).map(|play| Action::Play(seat, play)));
    }
    for action in actions.iter().take(if tries_all { MAX_MOVES_TRIED } else { 0 }) {
        apply(state, action)?;
    }
    actions.extend(state.timers().iter().copied().map(Action::Timeout));
    if state.can_tick() && (actions.is_empty() || dice.chance(3, 4)) {
        return Ok(Action::Tick);
    }
    let stuck =
        || (Promise::AcceptsItsOffers, "the match is not over, and nothing is on offer".to_owned());
    dice.pick(&actions).cloned().ok_or_else(stuck)
}

fn apply<G: Game>(state: &GameState<G>, action: &Action<G>) -> Verdict<Transition<G>> {
    let why = match catch_panic(|| reduce(state, action)) {
        Ok(Ok(next)) => match &next.output.crash {
            None => return Ok(next),
            Some(fault) => format!("broke the match off: {fault}"),
        },
        Ok(Err(refusal)) => format!("was refused: {refusal}"),
        Err(panic) => format!("panicked: {panic}"),
    };
    Err((Promise::AcceptsItsOffers, format!("{action:?} {why}")))
}

fn same_transition<G: Game>(first: &Transition<G>, second: &Transition<G>) -> Verdict {
    let labels = ["first", "then"];
    let [events, again] = [first, second]
        .map(|it| it.output.events.iter().map(|told| &told.event).collect::<Vec<_>>());
    same(Promise::Repeats, labels, &first.state, &second.state).and(same(
        Promise::Repeats,
        labels,
        &events,
        &again,
    ))
}

fn same<T: PartialEq + Serialize>(
    promise: Promise,
    labels: [&str; 2],
    first: &T,
    second: &T,
) -> Verdict {
    if first == second {
        Ok(())
    } else {
        Err((promise, differences(labels, &json(first)?, &json(second)?)))
    }
}

fn json(value: &impl Serialize) -> Verdict<serde_json::Value> {
    serde_json::to_value(value).map_err(|error| (Promise::Serialises, error.to_string()))
}

fn through_json<T: Serialize + DeserializeOwned>(value: &T) -> Verdict<T> {
    serde_json::from_str(&json(value)?.to_string())
        .map_err(|error| (Promise::Serialises, error.to_string()))
}
