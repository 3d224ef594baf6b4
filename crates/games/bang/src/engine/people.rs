//! Steps that are about who a player is: naming players, coming back, and changing character.

use turnback_core::{Seat, Seats};

use super::Engine;
use crate::board::Note;
use crate::env::Env;
use crate::language::{Amount, Name, Players, Step, Value};
use crate::queue::{Task, Work};
use crate::{Aim, Happened, KindId, Move, StepId, Topic};

impl Engine<'_, '_> {
    /// Asks for the next player, unless there is no choice.
    pub(super) fn pick_players(
        &mut self,
        step: StepId,
        left: i32,
        mut picked: Seats,
        mut env: Env,
    ) {
        let Step::PickPlayers(pick) = self.catalog.step(step) else { return };
        let open = self.referee().targets(&pick.among, &env) - picked;
        if left > 0 && self.board.in_game.contains(env.me) {
            if open.len() as i32 > if pick.optional { 0 } else { left } {
                let options = &mut self.queue.options;
                options.extend(open.round_from(env.me).map(|seat| Move::Pick(Aim::Player(seat))));
                options.extend(pick.optional.then_some(Move::Pass));
                let task = Task { work: Work::PickPlayers { step, left, picked }, env };
                return self.ask(task.env.me, Topic::PickPlayer(step, left), task);
            }
            picked = picked | open;
        }
        for them in picked.iter() {
            self.announce(env.cause, Happened::Named { seat: env.me, them, kind: env.this.kind });
        }
        env.chosen = picked;
        self.aim_at(picked, env.this.card.as_slice(), &env);
        self.then(Work::GoOn(pick.steps.block.clone()), env);
    }

    pub(super) fn revive(&mut self, who: &Players, life: i32, env: &Env) {
        for seat in (self.referee().players(who, env) - self.board.in_game).iter() {
            self.board.bring_back(self.catalog, seat, life.max(0));
            let life = life.min(self.most_life(seat)).max(0);
            self.board.player_mut(seat).life = life;
            self.announce(env.cause, Happened::Returned { seat, life });
        }
    }

    /// It is no wound and no healing, so nothing reacts to it.
    pub(super) fn set_life(&mut self, seat: Seat, life: i32, env: &Env) {
        let change = life.clamp(1, self.most_life(seat)) - self.board.player(seat).life;
        if change != 0 && !self.board.player(seat).is_ghost {
            self.change_life(seat, change, None, env.cause);
            self.board.player_mut(seat).last_wound = None;
        }
    }

    fn most_life(&self, seat: Seat) -> i32 {
        self.referee().value(seat, &Value::MaxLife).max(1)
    }

    pub(super) fn borrow(&mut self, from: Seat, env: &Env) {
        let seat = env.me;
        let character = self.board.player(from).character;
        self.board.cast(self.catalog, seat, self.board.player(seat).character, Some(character));
        self.board.turn.has_borrowed |= seat == self.board.turn.seat;
        self.announce(env.cause, Happened::Borrowed { seat, character });
    }

    pub(super) fn draw_character(&mut self, step: StepId, env: &Env) {
        let is_spare = |kind: &KindId| self.board.players.iter().all(|it| it.character != *kind);
        let spare: Vec<_> = self.catalog.characters.iter().copied().filter(is_spare).collect();
        if let Some(&character) = self.cx.dice().pick(&spare) {
            self.then(Work::Offer(step, character), env.clone());
        }
    }

    pub(super) fn offer_character(&mut self, step: StepId, character: KindId, env: Env) {
        if self.board.in_game.contains(env.me) {
            self.queue.options.extend([Move::Choose(0), Move::Pass]);
            self.ask(env.me, Topic::Offer(step), Task { work: Work::Offer(step, character), env });
        }
    }

    pub(super) fn recast(&mut self, step: StepId, to: KindId, mut env: Env) {
        let Step::OfferCharacter(steps) = self.catalog.step(step) else { return };
        let seat = env.me;
        let from = self.board.player(env.me).character;
        self.board.cast(self.catalog, seat, to, None);
        env.cause = Some(self.announce(env.cause, Happened::Recast { seat, from, to }));
        self.set_life(seat, self.board.player(seat).life, &env);
        self.run_steps(steps, env);
    }

    pub(super) fn note(
        &mut self,
        who: &Players,
        name: &Name,
        amount: &Amount,
        outlasts_turn: bool,
        env: &Env,
    ) {
        let amount = self.referee().amount(amount, env);
        for seat in self.each(who, env) {
            self.board.note(Note { seat, value: name.index, amount, outlasts_turn });
        }
    }
}
