//! Takes a legal answer, and hands it to the task that was waiting for it.

use super::Engine;
use super::reactions::Happening;
use crate::board::Face;
use crate::language::{Step, Trigger};
use crate::queue::{Task, Work};
use crate::referee::Occasion;
use crate::{AbilityId, Aim, CardId, Event, Happened, Move, Question, Topic, Zone};

impl Engine<'_, '_> {
    pub(crate) fn answer(&mut self, play: Move) {
        let Some(question) = self.queue.question.take() else { return };
        self.queue.options.clear();
        match (play, question.occasion()) {
            // The task that asked stays in the queue, and looks again once this is resolved.
            (Move::Act { ability, card, aim }, Some(occasion)) => {
                self.act(occasion, ability, card, aim);
            }
            _ if question.topic == Topic::Turn => self.enter(Trigger::DiscardPhase),
            _ => self.take().into_iter().for_each(|task| self.resume(task, question, play)),
        }
    }

    fn resume(&mut self, Task { work, mut env }: Task, question: Question, play: Move) {
        match (work, play) {
            (Work::Shot { damage, .. }, _) => self.then(Work::Wound(damage), env),
            (Work::Demand { .. }, Move::Pick(Aim::Card(card))) => {
                self.move_card(card, Zone::Discards, env.cause);
            }
            (Work::Demand { step, .. }, _) => {
                if let Step::Demand { otherwise, .. } = self.catalog.step(step) {
                    self.run_steps(otherwise, env);
                }
            }
            (Work::Pick { step, left, mut picked, rest }, Move::Pick(aim)) => {
                picked.extend(self.card_at(aim, &picked));
                self.then(Work::Pick { step, left: left - 1, picked, rest }, env);
            }
            (Work::Pick { step, picked, rest, .. }, _) => self.pick(step, 0, picked, rest, env),
            (Work::Check(step), Move::Pick(Aim::Card(card))) => {
                self.finish_check(step, Some(card), env);
            }
            (Work::Choose(step), Move::Choose(option)) => {
                if let Step::Choose { options, .. } = self.catalog.step(step) {
                    let chose = Happened::Chose { seat: question.seat, step, option };
                    env.cause = Some(self.announce(env.cause, chose));
                    self.run_steps(&options[usize::from(option)].steps, env);
                }
            }
            // A rescue or a choice that is declined simply ends.
            _ => {}
        }
    }

    fn act(&mut self, occasion: Occasion, id: AbilityId, card: Option<CardId>, aim: Option<Aim>) {
        let (seat, ability) = (occasion.seat, self.catalog.ability(id));
        let mut env = occasion.env(Face { kind: ability.owner, card });
        let acted = |aim| Happened::Acted { seat, ability: id, card, aim };
        let event = match aim {
            Some(Aim::Card(it)) if self.board.zone_of(it).is_some_and(|zone| !zone.is_public()) => {
                let event = self.number(occasion.event, acted(aim));
                self.cx.confide_or(
                    seat,
                    event,
                    Event { what: acted(Some(Aim::Hand(seat))), ..event },
                );
                event.id
            }
            _ => self.announce(occasion.event, acted(aim)),
        };
        env.cause = Some(event);
        // An answer is as deep in a chain of reactions as what it answers.
        env.depth = self.queue.tasks.last().map_or(0, |task| task.env.depth);
        env.them = aim.and_then(|aim| self.referee().aimed_at(aim));
        env.those.extend(aim.and_then(|aim| self.card_at(aim, &[])));
        self.board
            .turn
            .uses
            .extend(ability.limit.as_ref().map(|it| (seat, occasion.tally(id, it))));

        let played = card.filter(|_| ability.is_from_hand);
        if let Some(card) = played {
            self.board.resolving.push(env.this);
            let zone = self.referee().placement(id, &env).map_or(Zone::Discards, Zone::Table);
            self.move_card(card, zone, env.cause);
        }
        self.run_block(ability.payment.clone(), env.clone());
        if played.is_some() {
            self.raise(&Happening::of(&env, Trigger::Plays, seat, event).with_card(played));
        }
        self.run_steps(&ability.steps, env.clone());
        if played.is_some() {
            self.then(Work::Resolved, env);
        }
    }
}
