//! What each step does.

use turnback_core::Seat;

use super::Engine;
use crate::board::Phase;
use crate::env::{Env, Handful};
use crate::language::{Block, Players, Step, Steps, UNLIMITED};
use crate::queue::{Task, Work};
use crate::referee::Referee;
use crate::{Happened, Move, StepId, Topic};

impl Engine<'_, '_> {
    pub(super) fn run_steps(&mut self, steps: &Steps, env: Env) {
        self.run_block(steps.block.clone(), env);
    }

    #[inline]
    pub(super) fn run_block(&mut self, block: Block, env: Env) {
        if !block.is_empty() {
            self.then(Work::Run(block), env);
        }
    }

    /// Takes the first step of a block, and leaves the rest for after all that it sets off.
    pub(super) fn take_step(&mut self, block: Block, env: Env) {
        let (id, rest) = (StepId(block.start), block.start + 1..block.end);
        let (step, referee) = (self.catalog.step(id), self.referee());
        match step {
            Step::Move(cards, _)
            | Step::Discard(cards)
            | Step::DrawForTurn(cards)
            | Step::Show(cards) => {
                return self.select(cards, id, rest, env);
            }
            Step::Draw(who, count) => {
                let count = referee.amount(count, &env);
                self.each(who, &env).for_each(|seat| self.draw(seat, count, env.cause));
            }
            Step::Heal(who, amount) => {
                let amount = referee.amount(amount, &env);
                self.each(who, &env).for_each(|seat| self.heal(seat, amount, &env));
            }
            Step::Damage(who, amount) | Step::LoseLife(who, amount) => {
                let source = matches!(step, Step::Damage(..)).then_some(env.me);
                let work = Work::Wound(referee.amount(amount, &env));
                // `who` may be the old source, so it is read before the wound gets its own.
                for seat in self.each(who, &env) {
                    self.then(work.clone(), Env { source, ..env.about(seat) });
                }
            }
            Step::Shoot(who) => self.for_each(who, &Work::Fire, &env),
            Step::Miss => self.alter_shot(-1, 0),
            Step::AddMisses(more) => self.alter_shot(referee.amount(more, &env), 0),
            Step::AddDamage(more) => self.alter_shot(0, referee.amount(more, &env)),
            Step::Demand { who, .. } => {
                self.for_each(who, &Work::Demand { step: id, is_announced: false }, &env);
            }
            Step::Check { .. } => {
                let those: Handful = self.turn_up_check(&env);
                self.then(Work::Check(id), Env { those, ..env.clone() });
            }
            Step::Choose { .. } => self.then(Work::Choose(id), env.clone()),
            Step::If(test, then) => {
                if referee.holds(test, &env) {
                    self.run_steps(then, env.clone());
                }
            }
            Step::IfElse(test, then, otherwise) => {
                self.run_steps(
                    if referee.holds(test, &env) { then } else { otherwise },
                    env.clone(),
                );
            }
            Step::Each(who, steps) => {
                self.each(who, &env).for_each(|seat| self.run_steps(steps, env.about(seat)));
            }
            Step::Repeat(times, _) => {
                self.go_round(id, referee.amount(times, &env), env.clone());
            }
            Step::While(..) | Step::Loop(_) => self.go_round(id, UNLIMITED, env.clone()),
            Step::Stop => {
                while self.take().is_some_and(|task| !matches!(task.work, Work::Loop(..))) {}
                return;
            }
            Step::Afterwards(steps) => self.put_off(steps.block.clone(), env.clone()),
            Step::EndTurn => self.board.turn.phase = Phase::Over,
            Step::Win(who) => self.end(referee.players(who, &env), None, env.cause),
            Step::Say(_) => {
                self.announce(env.cause, Happened::Said { seat: env.me, them: env.them, step: id });
            }
        }
        self.run_block(rest, env);
    }

    fn each(&self, who: &Players, env: &Env) -> impl Iterator<Item = Seat> + use<> {
        self.board.in_order(self.referee().players(who, env))
    }

    /// Queues the same work for each player, who is `Them` to it.
    fn for_each(&mut self, who: &Players, work: &Work, env: &Env) {
        self.each(who, env).for_each(|seat| self.then(work.clone(), env.about(seat)));
    }

    pub(super) fn go_round(&mut self, id: StepId, left: i32, env: Env) {
        let body = match self.catalog.step(id) {
            Step::While(test, body) if self.referee().holds(test, &env) => body,
            Step::Repeat(_, body) | Step::Loop(body) => body,
            _ => return,
        };
        if left > 0 {
            self.run_steps(body, env.clone());
            self.then(Work::Loop(id, left - 1), env);
        }
    }

    pub(super) fn offer_choice(&mut self, id: StepId, env: Env) {
        let Step::Choose { who, options, .. } = self.catalog.step(id) else { return };
        let Some(seat) = self.referee().first(who, &env) else { return };
        let referee = Referee::new(self.catalog, self.board);
        let open = options.iter().zip(0..).filter(|(it, _)| referee.allows(it.test.as_ref(), &env));
        self.queue.options.extend(open.map(|(_, index)| Move::Choose(index)));
        if self.queue.options.is_empty() {
            self.queue.options.push(Move::Pass);
        }
        self.ask(seat, Topic::Choose(id), Task { work: Work::Choose(id), env });
    }
}
