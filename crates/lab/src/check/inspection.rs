//! What is checked at each step of a match.

use std::fmt::Display;

use serde::Serialize;
use serde::de::DeserializeOwned;
use turnback_core::{Action, Dice, Game, GameState, Output, Seat, View, Viewer, changes, reduce};

use super::{Checker, Fault};

/// The costly checks are made at one step in so many.
const STEPS_PER_SAMPLE: usize = 8;
const MAX_MOVES_TRIED: usize = 16;
/// In the first few games, the replay is also saved and loaded now and then.
const GAMES_SAVED: u64 = 4;
const STEPS_PER_SAVE: usize = 50;
const MAX_SAVES: usize = 20;

pub(super) type Verdict = Result<(), (Fault, String)>;

pub(super) struct Inspection<'a, G: Game> {
    setup: &'a G::Setup,
    game: u64,
    /// Whether every step gets the costly checks.
    is_thorough: bool,
    /// The same match as a log would give it: with its actions read from JSON, and no view taken.
    replay: GameState<G>,
    output: Output<G>,
    dice: Dice,
    pub(super) has_imagined: bool,
}

pub(super) fn through_json<T: Serialize + DeserializeOwned>(value: &T) -> serde_json::Result<T> {
    serde_json::from_slice(&serde_json::to_vec(value)?)
}

/// The first few fields in which two values differ.
fn differing(a: &impl Serialize, b: &impl Serialize) -> String {
    let [a, b] = [serde_json::to_value(a), serde_json::to_value(b)].map(Result::unwrap_or_default);
    let paths: Vec<_> =
        changes(&a, &b).into_iter().take(4).map(|it| format!("`{}`", it.path)).collect();
    if paths.is_empty() { "a field that is not saved".to_owned() } else { paths.join(", ") }
}

impl<'a, G: Game> Inspection<'a, G> {
    pub(super) fn begin(checker: &'a Checker<G>, game: u64, is_thorough: bool) -> Self {
        let seed = checker.table.arm.seed_of(game);
        let (replay, output) = (GameState::start(&checker.reread, seed).state, Output::default());
        let dice = Dice::for_bot(seed, Seat(u8::MAX));
        Self {
            setup: &checker.table.setup,
            game,
            is_thorough,
            replay,
            output,
            dice,
            has_imagined: false,
        }
    }

    pub(super) fn follow(&mut self, action: &Action<G>) -> Verdict {
        let unsaveable =
            |error| (Fault::Replay, format!("something cannot be read back from JSON: {error}"));
        let (step, action) = (self.replay.step(), through_json(action).map_err(unsaveable)?);
        if self.game <= GAMES_SAVED
            && step % STEPS_PER_SAVE == 1
            && step / STEPS_PER_SAVE < MAX_SAVES
        {
            self.replay = through_json(&self.replay).map_err(unsaveable)?;
        }
        self.output = Output::default();
        let refused = |why| (Fault::Replay, format!("a replay refuses {action:?}: {why}"));
        self.replay.advance(&action, &mut self.output).map_err(refused)
    }

    /// A move that it tries out is the last of `actions` while it does, and stays so if it fails.
    pub(super) fn look_at(
        &mut self,
        state: &GameState<G>,
        fault: Option<&str>,
        actions: &mut Vec<Action<G>>,
    ) -> Verdict {
        is_sound(state, fault)?;
        if *state != self.replay {
            return Err((
                Fault::Replay,
                format!("a replay differs in {}", differing(state, &self.replay)),
            ));
        }
        let can_move = |seat| state.offered(seat).next().is_some();
        if !(state.outcome().is_some()
            || state.can_tick()
            || !state.timers().is_empty()
            || state.awaited().iter().any(can_move))
        {
            return Err((
                Fault::Stuck,
                "the match is not over, and no move is on offer".to_owned(),
            ));
        }
        if self.is_thorough
            || state.step() % STEPS_PER_SAMPLE == self.game as usize % STEPS_PER_SAMPLE
        {
            state.view(Viewer::Spectator);
            for seat in state.awaited().iter() {
                self.look_for_secrets(state, seat)?;
                try_moves(state, seat, actions)?;
            }
        }
        Ok(())
    }

    fn look_for_secrets(&mut self, state: &GameState<G>, seat: Seat) -> Verdict {
        let view = state.view(Viewer::Seat(seat));
        let Some(world) = G::imagine(self.setup, &view, &mut self.dice) else { return Ok(()) };
        self.has_imagined = true;
        let compare = |real: G::View, viewer, who: &dyn Display| {
            let imagined = G::View::of(&world, viewer);
            if real == imagined {
                return Ok(());
            }
            let fields = differing(&real, &imagined);
            Err((Fault::Secret, format!("the view of {who} depends on a secret in {fields}")))
        };
        compare(view, Viewer::Seat(seat), &seat)?;
        // A spectator may know no more than any seat does.
        compare(state.view(Viewer::Spectator), Viewer::Spectator, &"a spectator")
    }

    /// Bots are never slow, so now and then a timer runs out before they move.
    pub(super) fn early_timeout(&mut self, state: &GameState<G>) -> Option<Action<G>> {
        let timer = *self.dice.pick(state.timers())?;
        self.dice.chance(1, STEPS_PER_SAMPLE as u32).then_some(Action::Timeout(timer))
    }
}

fn is_sound<G: Game>(state: &GameState<G>, fault: Option<&str>) -> Verdict {
    match fault {
        Some(reason) => Err((Fault::BrokeOff, reason.to_owned())),
        None => state.world().audit().map_err(|flaw| (Fault::Invariant, flaw)),
    }
}

fn try_moves<G: Game>(state: &GameState<G>, seat: Seat, actions: &mut Vec<Action<G>>) -> Verdict {
    for play in state.offered(seat).take(MAX_MOVES_TRIED) {
        let action = actions.push_mut(Action::Play(seat, play));
        let refused =
            |why| (Fault::Refused, format!("{action:?} is on offer, and was refused: {why}"));
        let next = reduce(state, action).map_err(refused)?;
        is_sound(&next.state, next.output.crash.as_deref())?;
        actions.pop();
    }
    Ok(())
}
