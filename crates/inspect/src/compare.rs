//! Where two matches part, and a match played again under another setup.

use serde::Serialize;
use turnback_ai::Kit;
use turnback_core::{Game, Output, Problem, Timeline};

use crate::Inspector;

/// The first step at which two matches are not the same.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Parting {
    /// The step.
    pub step: usize,
    /// How they differ there, in a sentence without its full stop.
    pub reason: String,
}

/// Where the current branches of two timelines part, if they do: in an action, or in the
/// [facts](Game::facts) that the same actions lead to.
pub fn parting<G: Game>(
    kit: &Kit<G>,
    first: &Timeline<G>,
    second: &Timeline<G>,
) -> Option<Parting> {
    let (one, other) = (first.line(), second.line());
    let shared = one.actions_from(0).zip(other.actions_from(0)).take_while(|(a, b)| a == b).count();
    if (first.setup(), first.seed()) != (second.setup(), second.seed()) {
        let (mut states, mut output) = ([one.state_at(0), other.state_at(0)], Output::default());
        for action in one.actions_from(0).take(shared).map(Some).chain([None]) {
            if states[0].digest() != states[1].digest() {
                let reason = if states[0].step() == 0 {
                    "they start differently"
                } else {
                    "the same action leads to different states"
                };
                return Some(Parting { step: states[0].step(), reason: reason.to_owned() });
            }
            for (state, action) in states.iter_mut().zip([action; 2].into_iter().flatten()) {
                output.events.clear();
                state.advance(action, &mut output).ok();
            }
        }
    }
    let next = [first, second].map(|timeline| {
        let (action, before) =
            (timeline.line().actions_from(shared).next()?, timeline.line().state_at(shared));
        Some(format!(
            "“{}”",
            Inspector::new(kit.clone(), timeline.clone()).describe(&before, action)
        ))
    });
    let reason = match next {
        [None, None] => return None,
        [Some(one), Some(other)] => {
            format!("the first goes on with {one}, and the second with {other}")
        }
        [Some(one), None] => format!("only the first goes on, with {one}"),
        [None, Some(other)] => format!("only the second goes on, with {other}"),
    };
    Some(Parting { step: shared + 1, reason })
}

/// The same seed and actions under another setup, for as long as the rules accept them, and where
/// that parts from the original.
pub fn rerun<G: Game>(
    kit: &Kit<G>,
    original: &Timeline<G>,
    setup: G::Setup,
) -> Result<(Timeline<G>, Option<Parting>), Problem> {
    let mut again = Timeline::new(setup, original.seed())?;
    let refusal =
        original.line().actions_from(0).find_map(|action| again.append(action.clone()).err());
    let why = again
        .line()
        .crash()
        .map(|crash| crash.message.to_string())
        .or(refusal.map(|it| it.to_string()));
    let mut parting = parting(kit, original, &again);
    if let (Some(parting), Some(why)) =
        (parting.as_mut().filter(|it| it.step > again.line().tip().step()), why)
    {
        parting.reason = format!("{}. The second does not take it: {why}", parting.reason);
    }
    Ok((again, parting))
}
