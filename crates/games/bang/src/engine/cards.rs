//! Selecting cards and moving them, and who sees what as they move.

use turnback_core::{Seat, Seats};

use super::Engine;
use super::reactions::Happening;
use crate::env::{Env, Handful};
use crate::language::{Block, Cards, Filter, Step, Trigger, Value};
use crate::queue::{Task, Work};
use crate::referee::Referee;
use crate::{Aim, CardId, Colour, Event, EventId, Happened, Move, Sort, StepId, Topic, Zone};

impl Engine<'_, '_> {
    /// A table holds one card of a name, and one of a slot: a twin stays away, and a rival makes way.
    pub(super) fn move_card(
        &mut self,
        card: CardId,
        to: Zone,
        cause: Option<EventId>,
    ) -> Option<EventId> {
        let from = self.board.zone_of(card).filter(|&from| from != to)?;
        if let Zone::Table(seat) = to {
            let kind = self.referee().face(card).kind;
            if self.board.holders(kind).contains(seat) {
                if !self.board.has_first_rules {
                    self.cx.reveal();
                    self.announce(cause, Happened::TurnedAway { seat, kind });
                }
                return None;
            }
            if let Some(rival) = self.referee().rival(seat, kind) {
                self.move_card(rival, Zone::Discards, cause);
            }
            if self.catalog.legend.kind(kind).sort == Sort::Card(Colour::Green) {
                self.board.turn.unready.push(card);
            }
        }
        let event = self.number(cause, Happened::Moved { card: Some(card), from, to });
        match from {
            Zone::Deck => self.cx.reveal(),
            Zone::Hand(_) => self.board.turn.obliged.retain(|&it| it != card),
            // The card is still in play, and so hears of its own leaving.
            Zone::Table(seat) => {
                let face = self.referee().face(card);
                self.raise(&Happening::about(Trigger::LeavesPlay, seat, face, Some(event.id)));
            }
            _ => {}
        }
        self.board.put(self.catalog, card, to);
        if from.owner().is_some() && !self.board.has_first_rules {
            self.lose_track_of(card);
        }

        if from.is_public() || to.is_public() {
            self.cx.announce(event);
        } else {
            let witnesses: Seats = from.owner().into_iter().chain(to.owner()).collect();
            let cover = Event { what: Happened::Moved { card: None, from, to }, ..event };
            self.cx.confide_or(witnesses, event, cover);
        }
        Some(event.id)
    }

    /// Up to so many cards of a pile, the top one first. A deck that is short gets the discards.
    fn top(&mut self, zone: Zone, count: i32, cause: Option<EventId>) -> Handful {
        let count = count.max(0) as usize;
        if zone == Zone::Deck
            && self.board.pile(zone).len() < count
            && !self.board.pile(Zone::Discards).is_empty()
        {
            let mut cards = self.board.gather_discards();
            self.cx.dice().shuffle(&mut cards);
            self.board.put_under_deck(cards);
            self.announce(cause, Happened::Shuffled);
        }
        self.board.pile(zone).iter().rev().take(count).copied().collect()
    }

    /// The same, but a pile that stands in for this one is used first.
    fn top_for(&mut self, zone: Zone, count: i32, env: &Env) -> Handful {
        let stand_in = self.referee().serving_as(zone, env.me);
        let mut cards = self.top(stand_in, count, env.cause);
        if stand_in != zone {
            // Nothing is shuffled, since the cards that were just found are still in their pile.
            cards.extend(
                self.board
                    .pile(zone)
                    .iter()
                    .rev()
                    .take(count.max(0) as usize - cards.len())
                    .copied(),
            );
        }
        cards
    }

    pub(super) fn draw(&mut self, seat: Seat, count: i32, cause: Option<EventId>) {
        for card in self.top(Zone::Deck, count, cause) {
            self.move_card(card, Zone::Hand(seat), cause);
        }
    }

    /// The card that an aim comes to, unless it is at a player.
    pub(super) fn card_at(&mut self, aim: Aim, taken: &[CardId]) -> Option<CardId> {
        match aim {
            Aim::Card(card) => Some(card),
            Aim::Player(_) => None,
            Aim::Hand(seat) => {
                let hand = self.board.pile(Zone::Hand(seat)).iter().copied();
                self.cx
                    .dice()
                    .pick(&hand.filter(|card| !taken.contains(card)).collect::<Handful>())
                    .copied()
            }
        }
    }

    /// Finds the cards of a step, at once or by asking, and then handles them.
    pub(super) fn select(&mut self, cards: &Cards, step: StepId, rest: Block, env: Env) {
        let referee = Referee::new(self.catalog, self.board);
        let all_of = |places| -> Handful {
            referee
                .zones(places, &env)
                .iter()
                .flat_map(|&zone| referee.board.pile(zone))
                .copied()
                .collect()
        };
        let selected = match cards {
            Cards::This => env.this.card.into_iter().collect(),
            Cards::Those => env.those.clone(),
            Cards::Every(places) => all_of(places),
            Cards::Random(place) => self
                .cx
                .dice()
                .pick(&all_of(std::slice::from_ref(place)))
                .copied()
                .into_iter()
                .collect(),
            Cards::Top(place, count) => {
                let zones = referee.zones(std::slice::from_ref(place), &env);
                let count = referee.amount(count, &env);
                zones.iter().flat_map(|&zone| self.top_for(zone, count, &env)).collect()
            }
            Cards::Pick(pick) => {
                let left = referee.amount(&pick.count, &env);
                return self.pick(step, left, Handful::new(), env);
            }
        };
        self.handle(step, selected, rest, env);
    }

    /// Asks for the next card. It saves the asking only where all can see that there is no choice.
    pub(super) fn pick(&mut self, step: StepId, left: i32, mut picked: Handful, env: Env) {
        let Some(pick) = self.catalog.step(step).pick() else { return };
        let referee = Referee::new(self.catalog, self.board);
        let Some(seat) = referee.first(&pick.by, &env).filter(|_| left > 0) else {
            return self.finish_picking(step, picked, env);
        };
        let mut zones = referee.zones(&pick.from, &env);
        let options = &mut self.queue.options;
        // One who is out can only put their own cards in order.
        zones.retain(|zone| referee.board.in_game.contains(seat) || zone.owner() == Some(seat));
        referee.picks(seat, &zones, &pick.like, &picked, |aim| options.push(Move::Pick(aim)));

        let hangs_on_a_secret =
            !matches!(pick.like, Filter::Any) && zones.iter().any(|it| !it.is_public());
        let seen = |option: &Move| {
            if let Move::Pick(Aim::Card(card)) = *option { Some(card) } else { None }
        };
        let takes_all = !pick.optional
            && options.len() <= left as usize
            && options.iter().all(|it| seen(it).is_some());
        if !hangs_on_a_secret && (takes_all || options.is_empty()) {
            picked.extend(options.drain(..).filter_map(|option| seen(&option)));
            return self.finish_picking(step, picked, env);
        }
        if pick.optional || options.is_empty() {
            options.push(Move::Pass);
        }
        let task = Task { work: Work::Pick { step, left, picked }, env };
        self.ask(seat, Topic::Pick(step, left), task);
    }

    fn finish_picking(&mut self, step: StepId, picked: Handful, env: Env) {
        let Some(pick) = self.catalog.step(step).pick() else { return };
        if pick.is_payment {
            self.pay(&picked, &env);
        }
        let chooser = self.referee().first(&pick.by, &env);
        if chooser.is_some_and(|chooser| self.warn_owners(chooser, &picked, &env)) {
            self.then(Work::Handle(step, picked), env);
        } else {
            self.handle(step, picked, pick.rest.clone(), env);
        }
    }

    pub(super) fn handle_what_is_left(&mut self, step: StepId, picked: &[CardId], env: Env) {
        let Some(pick) = self.catalog.step(step).pick() else { return };
        let chooser = self.referee().first(&pick.by, &env).unwrap_or(env.me);
        self.handle(step, self.within_grasp(chooser, picked), pick.rest.clone(), env);
    }

    /// Does a step to its cards, which are `Those` to the rest of its list.
    fn handle(&mut self, step: StepId, cards: Handful, rest: Block, mut env: Env) {
        let me = env.me;
        let cause = env.cause;
        match self.catalog.step(step) {
            Step::Move(_, place) => match self.referee().destination(place, &env) {
                // The first card ends on top, so what was taken from the deck goes back as it was.
                Some(Zone::Deck) => self.move_all(cards.iter().rev(), Zone::Deck, cause),
                Some(zone) => self.move_all(&cards, zone, cause),
                None => {}
            },
            Step::Discard(_) => {
                self.move_all(&cards, self.referee().serving_as(Zone::Discards, me), cause);
            }
            Step::DrawForTurn(_) => cards.iter().for_each(|&card| self.draw_for_turn(card, &env)),
            showing => {
                let in_hand = Some(Zone::Hand(self.board.turn.seat));
                for &card in &cards {
                    if matches!(showing, Step::Oblige(_)) && self.board.zone_of(card) == in_hand {
                        self.board.turn.obliged.push(card);
                    }
                    let seat = self.referee().aimed_at(Aim::Card(card)).unwrap_or(me);
                    self.cx.reveal();
                    self.announce(cause, Happened::Shown { seat, card });
                }
            }
        }
        env.those = cards;
        self.run_block(rest, env);
    }

    fn move_all<'c>(
        &mut self,
        cards: impl IntoIterator<Item = &'c CardId>,
        to: Zone,
        cause: Option<EventId>,
    ) {
        for &card in cards {
            self.move_card(card, to, cause);
        }
    }

    fn draw_for_turn(&mut self, card: CardId, env: &Env) {
        let seat = self.board.turn.seat;
        if !self.board.in_game.contains(seat) {
            return;
        }
        let Some(event) = self.move_card(card, Zone::Hand(seat), env.cause) else { return };
        let turn = &mut self.board.turn;
        turn.drawn += 1;
        turn.left_to_draw = (turn.left_to_draw - 1).max(0);
        let happening =
            Happening::of(env, Trigger::DrawsForTurn, seat, event).with_amount(turn.drawn);
        self.raise(&happening.with_cards(&[card]));
    }

    pub(super) fn turn_up_check(&mut self, env: &Env) -> Handful {
        let cards =
            self.top(Zone::Deck, self.referee().value(env.me, &Value::CheckCards), env.cause);
        self.move_all(&cards, Zone::Middle, env.cause);
        cards
    }

    pub(super) fn weigh_check(&mut self, step: StepId, env: Env) {
        if env.those.len() < 2 {
            return self.finish_check(step, env.those.first().copied(), env);
        }
        self.queue.options.extend(env.those.iter().map(|&card| Move::Pick(Aim::Card(card))));
        self.ask(env.me, Topic::Check(step), Task { work: Work::Check(step), env });
    }

    pub(super) fn finish_check(&mut self, step: StepId, card: Option<CardId>, mut env: Env) {
        let Step::Check { wanted, then, otherwise } = self.catalog.step(step) else { return };
        let matched =
            card.is_some_and(|card| self.referee().matches(wanted, self.referee().face(card)));
        let cause =
            Some(self.announce(env.cause, Happened::Checked { seat: env.me, step, card, matched }));
        self.move_all(&env.those, Zone::Discards, cause);
        env.those = card.into_iter().collect();
        env.cause = cause;
        self.run_steps(if matched { then } else { otherwise }, env);
    }
}
