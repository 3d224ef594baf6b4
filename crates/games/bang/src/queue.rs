//! All that is still to be resolved. It is plain data, so a match can be saved in mid-choice.

use serde::{Deserialize, Serialize};
use turnback_core::{Seat, Seats};

use crate::env::{Env, Handful};
use crate::language::{Block, Window};
use crate::{AbilityId, EventId, KindId, Move, Question, StepId};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Queue {
    /// The last is next. What a task sets off goes on top of it, so resolution is depth first.
    pub(crate) tasks: Vec<Task>,
    /// Steps that wait until the dying are dealt with.
    pub(crate) afterwards: Vec<(Block, Env)>,
    /// Where resolution has stopped, and the legal answers.
    pub(crate) question: Option<Question>,
    pub(crate) options: Vec<Move>,
    pub(crate) next_event: EventId,
    /// The tasks and events since a player was last free to play, and what ran once those were
    /// suspiciously many.
    pub(crate) effort: u32,
    pub(crate) suspects: Vec<KindId>,
    /// How the match ended, in words.
    pub(crate) verdict: Option<String>,
}

impl Queue {
    pub(crate) fn latest_event(&self) -> Option<EventId> {
        self.next_event.0.checked_sub(1).map(EventId)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Task {
    pub(crate) work: Work,
    pub(crate) env: Env,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Work {
    /// Takes these steps.
    Run(Block),
    /// Goes round the loop of a step, at most so many more times.
    Loop(StepId, i32),
    /// Runs the reaction in this place of the catalog, if it still applies.
    React(u32),
    /// Marks the end of the steps of the watch in this place, which cannot fire again before.
    Watching(u32),
    /// Marks the end of the steps of a card that was played.
    Resolved,
    /// Deals with the dying, then with what was left for afterwards, then tests for victory.
    Settle,
    /// Tells the targets of an ability, once it has been paid for with these cards.
    Declare(AbilityId, Handful),
    /// Lets a player interrupt, if for all that anyone knows they could.
    Invite(Seat, Window),
    /// Carries out an ability whose targets have had their say.
    Proceed(AbilityId),
    /// Takes these steps, which were aimed at some players, now that they have had their say.
    GoOn(Block),
    /// Takes the steps of an ability on the card that was picked for it, if that is still there.
    Seize(AbilityId),
    /// Announces a shot by `Source` at `Them`.
    Fire(Shot),
    /// Has `Them` gather misses.
    Shot(Shot),
    /// Has `Them` give up a card. It is announced once.
    Demand { step: StepId, is_announced: bool },
    /// Lets the others step in before `Them` is wounded.
    Threaten(i32),
    /// Takes life from `Them`, in the name of `Source`.
    Wound(i32),
    /// Lets `Me` try to stay in the game.
    Rescue,
    /// Gathers the cards of a step.
    Pick { step: StepId, left: i32, picked: Handful },
    /// Does a step to the cards that were picked for it, now that their owners have reacted.
    Handle(StepId, Handful),
    /// Gathers the players of a step.
    PickPlayers { step: StepId, left: i32, picked: Seats },
    /// Offers `Me` this character.
    Offer(StepId, KindId),
    /// Has `Me` choose which of `Those` counts for a check.
    Check(StepId),
    /// Has a player take an option.
    Choose(StepId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Shot {
    pub(crate) misses: i32,
    pub(crate) damage: i32,
    /// The step that says what a hit does, if it does not cost life.
    pub(crate) hit: Option<StepId>,
}

impl Shot {
    pub(crate) const PLAIN: Self = Self { misses: 1, damage: 1, hit: None };
}
