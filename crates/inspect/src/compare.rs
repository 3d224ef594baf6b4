//! Where two matches part, and a match played again under another setup.

use std::sync::Arc;

use serde::Serialize;
use turnback_ai::Kit;
use turnback_core::{Action, Game, GameState, Output, Problem, Terms, Timeline, Viewer};

use crate::{Inspector, Refusal};

/// The first step at which two matches are not the same.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Parting {
    /// The step.
    pub step: usize,
    /// How they differ there, in a sentence without its full stop.
    pub reason: String,
    /// After a [`rerun`], the first action that the other setup does not take. It may come later.
    #[serde(skip)]
    pub misfit: Option<Refusal>,
}

/// Where the current branches of two timelines part, if they do: in an action, or in the
/// [facts](Game::facts) that the same actions lead to.
pub fn parting<G: Game>(
    kit: &Kit<G>,
    first: &Timeline<G>,
    second: &Timeline<G>,
) -> Option<Parting> {
    let one = first.line();
    let other = second.line();
    let pairs = one.actions_from(0).zip(other.actions_from(0));
    let start = |it: &Timeline<G>| (it.shared_setup(), it.terms().revision, it.terms().dice());
    let shared = if start(first) == start(second) {
        pairs.take_while(|(a, b)| a == b).count()
    } else {
        let mut states = [one.state_at(0), other.state_at(0)];
        let mut output = Output::default();
        for pair in pairs.map(Some).chain([None]) {
            let step = states[0].step();
            if states[0].digest() != states[1].digest() {
                let reason = if step == 0 {
                    "they start differently"
                } else {
                    "the same action leads to different states"
                };
                return Some(Parting { step, reason: reason.to_owned(), misfit: None });
            }
            let is_alike = |&(a, b): &(&Action<G>, &Action<G>)| {
                a == b || counterpart(kit, &states[0], a, &states[1]) == *b
            };
            let Some((a, b)) = pair.filter(is_alike) else { break };
            for (state, action) in states.iter_mut().zip([a, b]) {
                output.events.clear();
                state.advance(action, &mut output).ok();
            }
        }
        states[0].step()
    };
    let next = [first, second].map(|timeline| {
        let action = timeline.line().actions_from(shared).next()?;
        let before = timeline.line().state_at(shared);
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
    Some(Parting { step: shared + 1, reason, misfit: None })
}

/// Edited content may number its moves differently, so a turn-based move is found again by its words.
fn counterpart<G: Game>(
    kit: &Kit<G>,
    then: &GameState<G>,
    action: &Action<G>,
    now: &GameState<G>,
) -> Action<G> {
    let (&Action::Play(seat, ref play), None) = (action, G::TICKS_PER_SECOND) else {
        return now.renumbered(action);
    };
    let words = kit.narrator().play(&then.view(Viewer::AllSeeing), play);
    let alike = words.and_then(|words| {
        let view = now.view(Viewer::AllSeeing);
        let alike =
            now.offered(seat).filter(|it| kit.narrator().play(&view, it).as_ref() == Some(&words));
        alike.min_by_key(|it| it != play)
    });
    alike.map_or_else(|| action.clone(), |play| Action::Play(seat, play))
}

/// The same revision, seed and actions under another setup, for as long as the rules accept them, and where
/// that parts from the original.
pub fn rerun<G: Game>(
    kit: &Kit<G>,
    original: &Timeline<G>,
    setup: Arc<G::Setup>,
    choices: Vec<(String, String)>,
) -> Result<(Timeline<G>, Option<Parting>), Problem> {
    let mut again = Timeline::on_terms(setup, Terms { choices, ..original.terms().clone() })?;
    let mut then = original.line().state_at(0);
    let mut output = Output::default();
    let refusal = original.line().actions_from(0).find_map(|action| {
        let same = counterpart(kit, &then, action, again.state());
        output.events.clear();
        then.advance(action, &mut output).ok();
        again.append(same).err()
    });
    let why = again
        .line()
        .crash()
        .map(|crash| crash.message.to_string())
        .or(refusal.map(|it| it.to_string()));
    let mut parting = parting(kit, original, &again);
    let step = again.line().tip().step();
    if let Some((parting, action)) = parting.as_mut().zip(original.line().actions_from(step).next())
    {
        if let Some(why) = why.as_ref().filter(|_| parting.step > step) {
            parting.reason = format!("{}. The second does not take it: {why}", parting.reason);
        }
        let inspector = Inspector::new(kit.clone(), original.clone());
        let action = inspector.describe(&original.line().state_at(step), action);
        parting.misfit = why.map(|reason| Refusal { step, action, reason });
    }
    Ok((again, parting))
}
