//! Plays one game.

use turnback_ai::{Lockstep, Player};
use turnback_cards::playtest::Prospect;
use turnback_cards::{Cards, Move};
use turnback_core::{Action, Game, GameState, Problem, Seat, Seats, Terms};
use turnback_rules::{AnyAction, AnyMatch, MatchAction};

use crate::bench::{Bench, Deal, Series};
use crate::cycles::{Cycle, Lookout};
use crate::meddling::Meddler;

/// A longer game has stalled.
pub(crate) const MAX_STEPS: usize = 5000;
/// A scout has seen enough by then.
const MAX_SCOUTED_STEPS: usize = 600;

/// A question, and the answer that it is about to get.
pub(crate) struct Moment<'a> {
    pub(crate) state: &'a GameState<Cards>,
    pub(crate) seat: Seat,
    pub(crate) is_settled: bool,
    pub(crate) prospects: &'a [Prospect],
    pub(crate) play: &'a Move,
}

pub(crate) struct Played {
    pub(crate) game: Lockstep<Cards>,
    actions: Vec<Action<Cards>>,

    /// The first that any player had.
    pub(crate) cycle: Option<Cycle>,
    /// Where the events of the last step begin.
    pub(crate) last_events: usize,
}

/// Shows `watch` each moment.
pub(crate) fn play(bench: &Bench, deal: &Deal, watch: &mut dyn FnMut(&Moment)) -> Played {
    let is_a_scout = deal.ticket.0 == Series::Scout;
    let max_steps = if is_a_scout { MAX_SCOUTED_STEPS } else { MAX_STEPS };
    let mut game = Lockstep::start(&bench.kit, &deal.setup, deal.seed, &deal.bots);
    let mut meddler = Meddler::new(bench, deal);
    let mut lookout = Lookout::default();
    let mut actions = Vec::new();
    let mut cycle = None;
    let mut last_events = 0;
    while let Some(seat) =
        game.state().awaited().iter().next().filter(|_| actions.len() < max_steps)
    {
        let world = game.state().world();
        let prospects: Vec<_> = world.prospects(seat).collect();
        let is_settled = world.is_settled(seat);
        if is_settled && cycle.is_none() {
            cycle = lookout.find(&bench.roster, game.state(), seat, &prospects);
            if let Some(Cycle { actions: rounds, .. }) = cycle.as_ref().filter(|_| is_a_scout) {
                actions.extend(rounds.iter().cloned());
                break;
            }
        }
        let ours =
            meddler.choose(game.state(), seat, &prospects).map(|play| Action::Play(seat, play));
        let Some(Action::Play(seat, play)) = ours.or_else(|| game.decide()) else { break };
        watch(&Moment {
            state: game.state(),
            seat,
            is_settled,
            prospects: &prospects,
            play: &play,
        });
        lookout.follow(seat, is_settled, &play);
        last_events = game.events().len();
        if game.apply(actions.push_mut(Action::Play(seat, play))).is_err() {
            actions.pop();
            break;
        }
    }
    Played { game, actions, cycle, last_events }
}

impl Played {
    pub(crate) fn steps(&self) -> usize {
        self.actions.len()
    }

    /// Each seat's share of the win, if the game came to its end. In a draw all have the same.
    pub(crate) fn shares(&self, seats: usize) -> Option<Vec<f64>> {
        let outcome = self.game.state().outcome().filter(|_| self.game.crash().is_none())?;
        let all = Seats::all(seats as u8);
        let winners = if outcome.winners.is_empty() && seats > 1 { all } else { outcome.winners };
        let share = |seat| f64::from(winners.contains(seat)) / winners.len().max(1) as f64;
        Some(all.iter().map(share).collect())
    }

    /// What the even seats took from the odd ones: half a point, and half of their lead.
    pub(crate) fn points(&self, seats: usize) -> Option<f64> {
        let shares = self.shares(seats)?;
        let mean = |first: usize| {
            let side = shares.iter().skip(first).step_by(2);
            side.clone().sum::<f64>() / side.count().max(1) as f64
        };
        // With more than two seats, a side that wins does so with one seat among several.
        let lead = (mean(0) - mean(1)) * (seats / 2) as f64;
        Some(f64::midpoint(1.0, lead))
    }

    /// What the first of two who were [pitted](Bench::pit) took, or half a point if the game had no end.
    pub(crate) fn points_of_the_first(&self, deal: &Deal) -> f64 {
        let points = self.points(deal.bots.len()).unwrap_or(0.5);
        if deal.ticket.1.is_multiple_of(2) { points } else { 1.0 - points }
    }

    /// The game as a match that can be saved or opened.
    pub(crate) fn history(self, deal: &Deal) -> Result<(AnyMatch, Vec<Player>), Problem> {
        let bug = |error: &dyn std::fmt::Display| {
            Problem::new(
                format_args!("a game cannot be played again: {error}"),
                "This is a bug: please report it.",
            )
        };
        let setup = serde_json::to_string(&deal.setup).map_err(|it| bug(&it))?;
        let variant = turnback_cards::rules().read_setup(&setup).map_err(|it| bug(&it))?;
        let mut history = variant.start(Terms::new(Cards::REVISION, deal.seed))?;
        for action in self.actions {
            history.apply(&MatchAction::Inject(AnyAction::new(action))).map_err(|it| bug(&it))?;
        }
        Ok((history, variant.cast(&deal.bots)?))
    }
}
