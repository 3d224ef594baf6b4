//! Finds rounds of moves that a player can repeat at will.
//!
//! When a move that a player has made in this turn is on offer again, all that they have done since is
//! tried over and over, on a copy of the match in which the others pass.

use std::collections::BTreeMap;

use turnback_cards::playtest::{Holding, Prospect, Roster, Trace};
use turnback_cards::{Cards, Happened, Move};
use turnback_core::{Action, GameState, Output, Seat, Viewer};

use crate::ledger::Card;

/// So many rounds are taken to be endless.
const ENDLESS: usize = 120;
/// Fewer are enough to tell which of the cards matter.
const PLENTY: usize = 24;
/// So many go in a log.
const SHOWN: usize = 3;
const MAX_DEEDS: usize = 12;
/// In one deed, with the others' passes.
const MAX_MOVES: usize = 60;

/// A move from a settled position, and the choices that its player made in the course of it.
type Deed = Vec<Move>;
type State = GameState<Cards>;

pub(crate) struct Cycle {
    /// Those without which it does not go round.
    pub(crate) cards: Vec<Card>,
    /// What one round changes, such as `+1 life`.
    pub(crate) gains: Vec<String>,
    /// One round, a line for each deed.
    pub(crate) round: Vec<String>,
    /// A few rounds from where it was found.
    pub(crate) actions: Vec<Action<Cards>>,
}

/// Follows what one player does while nobody else has a free choice.
#[derive(Default)]
pub(crate) struct Lookout {
    seat: Seat,
    deeds: Vec<Deed>,
}

impl Lookout {
    pub(crate) fn follow(&mut self, seat: Seat, is_settled: bool, play: &Move) {
        if is_settled {
            if self.seat != seat {
                *self = Self { seat, deeds: Vec::new() };
            }
            if self.deeds.len() == MAX_DEEDS {
                self.deeds.remove(0);
            }
            self.deeds.push(Vec::new());
        }
        if let Some(deed) = self.deeds.last_mut().filter(|_| seat == self.seat) {
            deed.push(play.clone());
        }
    }

    /// Is given a settled position, before its move is followed.
    pub(crate) fn find(
        &self,
        roster: &Roster,
        state: &State,
        seat: Seat,
        prospects: &[Prospect],
    ) -> Option<Cycle> {
        let deeds = self.deeds.iter().filter(|_| seat == self.seat);
        let mut plays = prospects.iter().map(|it| &it.play).filter(|&play| *play != Move::Pass);
        plays.find_map(|play| {
            let (start, _) =
                deeds.clone().enumerate().filter(|(_, deed)| deed[0] == *play).last()?;
            let wheel = Wheel { roster, seat };
            let run = wheel.turn(state, &self.deeds[start..], ENDLESS)?;
            wheel.describe(state, run.deeds)
        })
    }
}

/// Rounds that have been made.
struct Run {
    /// Those that could be done every time.
    deeds: Vec<Deed>,
    /// The match at the start of the last whole round, and at its end.
    last_round: [State; 2],
    actions: Vec<Action<Cards>>,
}

#[derive(Clone, Copy)]
struct Wheel<'a> {
    roster: &'a Roster,
    seat: Seat,
}

impl Wheel<'_> {
    /// The match after a deed, if that leaves its player free to go on, or ends the match.
    fn perform(
        self,
        before: &State,
        deed: &Deed,
        actions: &mut Vec<Action<Cards>>,
        output: &mut Output<Cards>,
    ) -> Option<State> {
        before.offered(self.seat).find(|play| *play == deed[0])?;
        let mut state = before.clone();
        let mut wishes = deed.iter();
        for made in 0..MAX_MOVES {
            let Some(asked) = state.awaited().iter().next() else {
                return output.crash.is_none().then_some(state);
            };
            let world = state.world();
            if made > 0 && world.is_settled(asked) {
                // With others at the table, one more turn may be an extra one.
                let extra = u32::from(self.roster.seats.len() > 1);
                let goes_on = world.current() == before.world().current()
                    && world.turns() <= before.world().turns() + extra;
                return (asked == self.seat && goes_on).then_some(state);
            }
            let offered: Vec<_> = state.offered(asked).collect();
            let wish =
                wishes.clone().position(|it| offered.contains(it)).filter(|_| asked == self.seat);
            let usual = || offered.iter().find(|it| **it == Move::Pass).or(offered.first());
            let play = wish.and_then(|place| wishes.nth(place)).or_else(usual)?;
            state.advance(actions.push_mut(Action::Play(asked, play.clone())), output).ok()?;
        }
        None
    }

    /// Makes so many rounds, or else wins with rounds that use up nothing. A deed that cannot be done
    /// is left out from then on.
    fn turn(self, start: &State, deeds: &[Deed], rounds: usize) -> Option<Run> {
        let mut run = Run {
            deeds: deeds.to_vec(),
            last_round: [start.clone(), start.clone()],
            actions: Vec::new(),
        };
        for round in 0..rounds {
            let mut state = run.last_round[1].clone();
            run.deeds.retain(|deed| {
                let mut actions = Vec::new();
                let Some(next) = self.perform(&state, deed, &mut actions, &mut Output::default())
                else {
                    return state.outcome().is_some();
                };
                run.actions.extend(actions.into_iter().filter(|_| round < SHOWN));
                state = next;
                true
            });
            if let Some(outcome) = state.outcome() {
                let uses_up = |(it, change): (&Holding, &i64)| {
                    *change < 0 && it.seat.is_none_or(|it| it == self.seat)
                };
                // If a pass would end the match too, the rounds may only have run out.
                let passed =
                    self.perform(start, &vec![Move::Pass], &mut Vec::new(), &mut Output::default());
                let was_ending = passed.is_some_and(|state| state.outcome().is_some());
                let is_won = outcome.winners.contains(self.seat) && round >= 2 && !was_ending;
                return (is_won && !changes(&run.last_round).iter().any(uses_up)).then_some(run);
            }
            if run.deeds.iter().all(|deed| deed[0] == Move::Pass) {
                return None;
            }
            run.last_round.swap(0, 1);
            run.last_round[1] = state;
        }
        Some(run)
    }

    fn describe(self, state: &State, mut deeds: Vec<Deed>) -> Option<Cycle> {
        // A shorter round must still gain something, if the whole did.
        let gains =
            |deeds: &[Deed]| self.turn(state, deeds, PLENTY).map(|run| self.gains(&run).len());
        let least = gains(&deeds)?.min(1);
        for place in (0..deeds.len()).rev() {
            let mut fewer = deeds.clone();
            fewer.remove(place);
            if gains(&fewer) >= Some(least) {
                deeds = fewer;
            }
        }
        let run = self.turn(state, &deeds, ENDLESS)?;
        let view = state.view(Viewer::Seat(self.seat));
        let line = |deed: &Deed| {
            let plays =
                deed.iter().enumerate().filter(|&(place, play)| place == 0 || *play != Move::Pass);
            plays.map(|(_, play)| view.label(play)).collect::<Vec<_>>().join(", ")
        };
        Some(Cycle {
            cards: self.cards(state.clone(), &run),
            gains: self.gains(&run),
            round: run.deeds.iter().map(line).collect(),
            actions: run.actions,
        })
    }

    /// The cards that are played in a round, those that set off its gains, and those that make it possible.
    fn cards(self, mut state: State, run: &Run) -> Vec<Card> {
        let mut output = Output::default();
        let mut after = state.clone();
        for deed in &run.deeds {
            after = self.perform(&after, deed, &mut Vec::new(), &mut output).unwrap_or(after);
        }
        let has_fired = |name| {
            let mut events = output.events.iter().map(|told| &told.event.what);
            events.any(
                |what| matches!(what, Happened::Ability { card: Some(card), .. } if card == name),
            )
        };
        let gains = self.gains(run);
        let is_the_same = |other: &Run| {
            other.deeds == run.deeds && self.gains(other).is_empty() == gains.is_empty()
        };
        let mut cards = Vec::new();
        for card in state.world().in_play() {
            let info = &self.roster.cards[card];
            let is_played = run.deeds.iter().any(|deed| deed[0].card() == Some(&info.name));
            let has_an_effect = info.abilities.iter().any(|it| it.trace == Trace::Effect);
            if is_played || has_an_effect || has_fired(&info.name) {
                let without = Cards::without(&state, card);
                match self.turn(&without, &run.deeds, PLENTY).filter(is_the_same) {
                    Some(_) => state = without,
                    None => cards.push(card),
                }
            }
        }
        cards
    }

    fn gains(self, run: &Run) -> Vec<String> {
        let gain = |(Holding { seat, name }, change): (Holding, i64)| {
            let is_anothers = seat.is_some_and(|it| it != self.seat);
            format!("{change:+} {name}{}", if is_anothers { " for another player" } else { "" })
        };
        changes(&run.last_round).into_iter().map(gain).collect()
    }
}

fn changes([before, after]: &[State; 2]) -> BTreeMap<Holding, i64> {
    let mut changes = after.world().holdings();
    for (holding, amount) in before.world().holdings() {
        *changes.entry(holding).or_default() -= amount;
    }
    changes.retain(|_, change| *change != 0);
    changes
}
