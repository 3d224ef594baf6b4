//! What each step does.

use turnback_core::{Seat, Seats};

use super::Engine;
use crate::env::{Env, Handful};
use crate::language::{Block, Players, Step, Steps, UNLIMITED};
use crate::queue::{Shot, Task, Work};
use crate::referee::Referee;
use crate::turn::Phase;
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
        let id = StepId(block.start);
        let rest = block.start + 1..block.end;
        let step = self.catalog.step(id);
        if let Some(cards) = step.cards() {
            return self.select(cards, id, rest, env);
        }
        if matches!(step, Step::Stop) {
            while self.take().is_some_and(|task| !matches!(task.work, Work::Loop(..))) {}
            return;
        }
        self.act_out(id, &env);
        self.run_block(rest, env);
    }

    fn act_out(&mut self, id: StepId, env: &Env) {
        let step = self.catalog.step(id);
        let referee = self.referee();
        match step {
            Step::Draw(who, count) => {
                let count = referee.amount(count, env);
                self.each(who, env).for_each(|seat| self.draw(seat, count, env.cause));
            }
            Step::AddDraws(more) => {
                let left = self.board.turn.left_to_draw + referee.amount(more, env);
                self.board.turn.left_to_draw = left.clamp(0, UNLIMITED);
            }
            Step::Heal(who, amount) => {
                let amount = referee.amount(amount, env);
                self.each(who, env).for_each(|seat| self.heal(seat, amount, env));
            }
            Step::Damage(who, amount) | Step::LoseLife(who, amount) => {
                let source = matches!(step, Step::Damage(..)).then_some(env.me);
                let work = Work::Threaten(referee.amount(amount, env));
                // `who` may be the old source, so it is read before the wound gets its own.
                for seat in self.each(who, env) {
                    self.then(work.clone(), Env { source, ..env.about(seat) });
                }
            }
            Step::SetLife(who, life) => {
                let life = referee.amount(life, env);
                self.each(who, env).for_each(|seat| self.set_life(seat, life, env));
            }
            Step::Eliminate(who) => {
                self.each(who, env).for_each(|seat| self.eliminate(seat, None, env));
            }
            Step::Revive(who, life) => self.revive(who, referee.amount(life, env), env),
            Step::Shoot(who) => self.shoot(who, Some(env.me), Shot::PLAIN, env),
            Step::Fire(fire) => {
                let misses = referee.amount(&fire.misses, env);
                let hit = fire.hit.as_ref().map(|_| id);
                self.shoot(
                    &fire.at,
                    referee.first(&fire.by, env),
                    Shot { misses, hit, ..Shot::PLAIN },
                    env,
                );
            }
            Step::Miss => self.add_misses(-1),
            Step::AddMisses(more) => self.add_misses(referee.amount(more, env)),
            Step::AddDamage(more) => {
                let more = referee.amount(more, env);
                self.damage_in_hand()
                    .into_iter()
                    .for_each(|it| *it = (*it + more).clamp(0, UNLIMITED));
            }
            Step::Spare(who) => self.spare(referee.in_game(who, env), env.cause),
            Step::Demand { who, .. } => {
                let work = Work::Demand { step: id, is_announced: false };
                self.each(who, env).for_each(|seat| self.then(work.clone(), env.about(seat)));
            }
            Step::Check { .. } => {
                let those: Handful = self.turn_up_check(env);
                self.then(Work::Check(id), Env { those, ..env.clone() });
            }
            Step::Choose { .. } => self.then(Work::Choose(id), env.clone()),
            Step::PickPlayers(pick) => {
                let left = referee.amount(&pick.count, env);
                self.then(Work::PickPlayers { step: id, left, picked: Seats::NONE }, env.clone());
            }
            Step::Borrow(who) => {
                self.each(who, env).take(1).for_each(|seat| self.borrow(seat, env));
            }
            Step::OfferCharacter(_) => self.draw_character(id, env),
            Step::Store(who, name, amount) => self.note(who, name, amount, true, env),
            Step::Mark(who, name, amount) => self.note(who, name, amount, false, env),
            Step::Win(who) => self.end(referee.players(who, env), None, env.cause),
            Step::Say(_) => {
                self.announce(env.cause, Happened::Said { seat: env.me, them: env.them, step: id });
            }
            _ => self.steer(id, env),
        }
    }

    /// The steps that say when other steps run.
    fn steer(&mut self, id: StepId, env: &Env) {
        let referee = self.referee();
        match self.catalog.step(id) {
            Step::If(test, then) if referee.holds(test, env) => self.run_steps(then, env.clone()),
            Step::IfElse(test, then, otherwise) => {
                self.run_steps(
                    if referee.holds(test, env) { then } else { otherwise },
                    env.clone(),
                );
            }
            Step::Each(who, steps) => {
                self.each(who, env).for_each(|seat| self.run_steps(steps, env.about(seat)));
            }
            Step::As(who, steps) => {
                for me in referee.touched(who, env).round_from(env.them.unwrap_or(env.me)) {
                    self.run_steps(steps, Env { me, source: Some(env.me), ..env.clone() });
                }
            }
            Step::Repeat(times, _) => self.go_round(id, referee.amount(times, env), env.clone()),
            Step::While(..) | Step::Loop(_) => self.go_round(id, UNLIMITED, env.clone()),
            Step::Afterwards(steps) => self.put_off(steps.block.clone(), env.clone()),
            Step::Settle => self.then(Work::Settle, env.clone()),
            Step::EndPhase => self.board.turn.is_cut_short = true,
            Step::EndTurn => self.board.turn.phase = Phase::Over,
            Step::ExtraTurn => self.board.turn.earned_another = true,
            _ => {}
        }
    }

    pub(super) fn each(&self, who: &Players, env: &Env) -> impl Iterator<Item = Seat> + use<> {
        self.board.in_order(self.referee().touched(who, env))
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
        let Some(seat) = self.referee().touched(who, &env).round_from(env.me).next() else {
            return;
        };
        let referee = Referee::new(self.catalog, self.board);
        let open = options.iter().zip(0..).filter(|(it, _)| referee.allows(it.test.as_ref(), &env));
        self.queue.options.extend(open.map(|(_, index)| Move::Choose(index)));
        if self.queue.options.is_empty() {
            self.queue.options.push(Move::Pass);
        }
        self.ask(seat, Topic::Choose(id), Task { work: Work::Choose(id), env });
    }
}
