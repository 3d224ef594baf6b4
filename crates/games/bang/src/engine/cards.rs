//! Selecting cards and moving them, and who sees what as they move.

use turnback_core::{Seat, Seats};

use super::Engine;
use super::reactions::Happening;
use crate::env::{Env, Handful};
use crate::language::{Block, Cards, Filter, Step, Trigger, Value};
use crate::queue::{Task, Work};
use crate::referee::Referee;
use crate::{Aim, CardId, Event, EventId, Happened, Move, StepId, Topic, Zone};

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
                return None;
            }
            if let Some(rival) = self.referee().rival(seat, kind) {
                self.move_card(rival, Zone::Discards, cause);
            }
        }
        if from == Zone::Deck {
            self.cx.reveal();
        }
        self.board.put(self.catalog, card, to);

        let event = self.number(cause, Happened::Moved { card: Some(card), from, to });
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
                let (zones, count) =
                    (referee.zones(std::slice::from_ref(place), &env), referee.amount(count, &env));
                zones.iter().flat_map(|&zone| self.top(zone, count, env.cause)).collect()
            }
            Cards::Pick(pick) => {
                let left = referee.amount(&pick.count, &env);
                return self.pick(step, left, Handful::new(), rest, env);
            }
        };
        self.handle(step, selected, rest, env);
    }

    /// Asks for the next card. It saves the asking only where all can see that there is no choice.
    pub(super) fn pick(
        &mut self,
        step: StepId,
        left: i32,
        mut picked: Handful,
        rest: Block,
        env: Env,
    ) {
        let Some(Cards::Pick(pick)) = self.catalog.step(step).cards() else { return };
        let referee = Referee::new(self.catalog, self.board);
        let Some(seat) = referee.first(&pick.by, &env).filter(|_| left > 0) else {
            return self.handle(step, picked, rest, env);
        };
        let (zones, options) = (referee.zones(&pick.from, &env), &mut self.queue.options);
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
            return self.handle(step, picked, rest, env);
        }
        if pick.optional || options.is_empty() {
            options.push(Move::Pass);
        }
        let task = Task { work: Work::Pick { step, left, picked, rest }, env };
        self.ask(seat, Topic::Pick(step, left), task);
    }

    /// Does a step to its cards, which are `Those` to the rest of its list.
    fn handle(&mut self, step: StepId, cards: Handful, rest: Block, mut env: Env) {
        let (me, cause) = (env.me, env.cause);
        match self.catalog.step(step) {
            Step::Move(_, place) => match self.referee().destination(place, &env) {
                // The first card ends on top, so what was taken from the deck goes back as it was.
                Some(Zone::Deck) => self.move_all(cards.iter().rev(), Zone::Deck, cause),
                Some(zone) => self.move_all(&cards, zone, cause),
                None => {}
            },
            Step::Discard(_) => self.move_all(&cards, Zone::Discards, cause),
            Step::DrawForTurn(_) => cards.iter().for_each(|&card| self.draw_for_turn(card, &env)),
            _ => {
                for &card in &cards {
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
        let Some(event) = self.move_card(card, Zone::Hand(seat), env.cause) else { return };
        let turn = &mut self.board.turn;
        (turn.drawn, turn.left_to_draw) = (turn.drawn + 1, (turn.left_to_draw - 1).max(0));
        let happening =
            Happening::of(env, Trigger::DrawsForTurn, seat, event).with_amount(turn.drawn);
        self.raise(&happening.with_card(Some(card)));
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
        (env.those, env.cause) = (card.into_iter().collect(), cause);
        self.run_steps(if matched { then } else { otherwise }, env);
    }
}
