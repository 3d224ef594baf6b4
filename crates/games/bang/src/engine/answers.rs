//! Takes a legal answer, and hands it to the task that was waiting for it.

use super::Engine;
use crate::language::{Step, Trigger};
use crate::queue::{Task, Work};
use crate::{Aim, Happened, Move, Question, Topic, Zone};

impl Engine<'_, '_> {
    pub(crate) fn answer(&mut self, play: Move) {
        let Some(question) = self.queue.question.take() else { return };
        self.queue.options.clear();
        match (play, question.occasion()) {
            (Move::Act { ability, card, aim }, Some(occasion)) => {
                // Any other task that asked stays in the queue, and looks again afterwards.
                if occasion.window.is_an_interruption() {
                    self.take();
                }
                self.act(occasion, ability, card, aim);
            }
            _ if question.topic == Topic::Turn => self.enter(Trigger::DiscardPhase),
            _ => self.take().into_iter().for_each(|task| self.resume(task, question, play)),
        }
    }

    fn resume(&mut self, Task { work, mut env }: Task, question: Question, play: Move) {
        match (work, play) {
            (Work::Shot(shot), _) => self.hit(shot, env),
            (Work::Demand { .. }, Move::Pick(Aim::Card(card))) => {
                let moved = self.move_card(card, Zone::Discards, env.cause);
                self.spend(question.seat, card, moved, &env);
            }
            (Work::Demand { step, .. }, _) => {
                if let Step::Demand { otherwise, .. } = self.catalog.step(step) {
                    self.run_steps(otherwise, env);
                }
            }
            (Work::Pick { step, left, mut picked }, Move::Pick(aim)) => {
                picked.extend(self.card_at(aim, &picked));
                self.then(Work::Pick { step, left: left - 1, picked }, env);
            }
            (Work::Pick { step, picked, .. }, _) => self.pick(step, 0, picked, env),
            (Work::PickPlayers { step, left, picked }, Move::Pick(Aim::Player(seat))) => {
                self.pick_players(step, left - 1, picked | seat.into(), env);
            }
            (Work::PickPlayers { step, picked, .. }, _) => self.pick_players(step, 0, picked, env),
            (Work::Offer(step, character), Move::Choose(_)) => self.recast(step, character, env),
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
            // Anything else that is declined simply ends.
            _ => {}
        }
    }
}
