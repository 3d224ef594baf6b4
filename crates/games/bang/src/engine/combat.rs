//! Shots, demands, life and death.

use turnback_core::{Seat, Seats};

use super::Engine;
use super::reactions::Happening;
use crate::board::{Face, Wound};
use crate::env::Env;
use crate::language::{Step, Trigger, UNLIMITED};
use crate::queue::{Task, Work};
use crate::referee::Referee;
use crate::{Aim, EventId, Happened, Move, Question, StepId, Topic, Zone};

impl Engine<'_, '_> {
    pub(super) fn fire(&mut self, env: Env) {
        let Some(seat) = env.them else { return };
        let event = self.announce(env.cause, Happened::Shot { seat, by: env.me });
        self.raise(&Happening::of(&env, Trigger::IsShot, seat, event));
        let env = Env { source: Some(env.me), cause: Some(event), ..env };
        self.then(Work::Shot { misses: 1, damage: 1 }, env);
    }

    /// Changes the shot that is being answered, which is the nearest in the queue.
    pub(super) fn alter_shot(&mut self, more_misses: i32, more_damage: i32) {
        for task in self.queue.tasks.iter_mut().rev() {
            if let Work::Shot { misses, damage } = &mut task.work {
                *misses = (*misses + more_misses).clamp(-UNLIMITED, UNLIMITED);
                *damage = (*damage + more_damage).clamp(0, UNLIMITED);
                return;
            }
        }
    }

    pub(super) fn face_shot(&mut self, misses: i32, damage: i32, env: Env) {
        let Some(seat) = env.them else { return };
        if misses > 0 {
            let task = Task { work: Work::Shot { misses, damage }, env };
            self.ask(seat, Topic::Shot { misses, damage }, task);
        } else {
            let event = self.announce(env.cause, Happened::Missed { seat });
            self.raise(&Happening::of(&env, Trigger::IsMissed, seat, event));
        }
    }

    pub(super) fn demand(&mut self, step: StepId, is_announced: bool, mut env: Env) {
        let (Step::Demand { card: wanted, .. }, Some(seat)) = (self.catalog.step(step), env.them)
        else {
            return;
        };
        if !is_announced {
            env.cause = Some(self.announce(env.cause, Happened::Demanded { seat, by: env.me }));
        }
        let referee = Referee::new(self.catalog, self.board);
        let hand = self.board.pile(Zone::Hand(seat)).iter().copied();
        let fitting = hand.filter(|&card| referee.meets(seat, card, wanted));
        self.queue.options.extend(fitting.map(|card| Move::Pick(Aim::Card(card))));
        self.ask(
            seat,
            Topic::Demand(step),
            Task { work: Work::Demand { step, is_announced: true }, env },
        );
    }

    pub(super) fn wound(&mut self, amount: i32, env: &Env) {
        let Some(seat) = env.them.filter(|_| amount > 0) else { return };
        let event = self.change_life(seat, -amount, env.source, env.cause);
        let player = self.board.player_mut(seat);
        if player.life <= 0 {
            let wound =
                Wound { source: env.source, with: env.this, event, was_rescue_offered: false };
            player.last_wound.get_or_insert(wound);
        }
        let happening = Happening::of(env, Trigger::LosesLife, seat, event);
        self.raise(&happening.with_source(env.source).with_amount(amount));
    }

    pub(super) fn heal(&mut self, seat: Seat, amount: i32, env: &Env) {
        let amount = amount.min(self.referee().wounds(seat));
        if amount > 0 {
            let event = self.change_life(seat, amount, Some(env.me), env.cause);
            let player = self.board.player_mut(seat);
            player.last_wound.take_if(|_| player.life > 0);
            self.raise(&Happening::of(env, Trigger::GainsLife, seat, event).with_amount(amount));
        }
    }

    fn change_life(
        &mut self,
        seat: Seat,
        change: i32,
        source: Option<Seat>,
        cause: Option<EventId>,
    ) -> EventId {
        let life = (self.board.player(seat).life + change).max(-UNLIMITED);
        self.board.player_mut(seat).life = life;
        self.announce(cause, Happened::Life { seat, change, life, source })
    }

    /// Does the next thing that is left over from an attack, and says whether there was any: all
    /// rescues, then all eliminations, then what was put off until afterwards, then victory.
    pub(super) fn settle(&mut self) -> bool {
        let board = &*self.board;
        let dying =
            board.in_order(board.in_game).filter_map(|it| Some((it, board.player(it).last_wound?)));
        if let Some((seat, wound)) = dying.min_by_key(|(_, wound)| wound.was_rescue_offered) {
            if wound.was_rescue_offered {
                self.eliminate(seat, wound);
            } else {
                self.board.player_mut(seat).last_wound =
                    Some(Wound { was_rescue_offered: true, ..wound });
                let cause = Some(self.announce(Some(wound.event), Happened::Dying { seat }));
                self.then(
                    Work::Rescue,
                    Env { source: wound.source, cause, ..Env::new(seat, wound.with) },
                );
            }
            return true;
        }
        let waiting = &mut self.queue.afterwards;
        if let Some(first) = (0..waiting.len()).min_by_key(|&index| waiting[index].1.order) {
            let (block, env) = waiting.remove(first);
            if self.board.in_game.contains(env.me) {
                self.run_block(block, env);
            }
            return true;
        }
        self.test_for_victory()
    }

    pub(super) fn offer_rescue(&mut self, env: Env) {
        let Env { me: seat, source: by, this, cause, .. } = env;
        if self.board.player(seat).last_wound.is_some() {
            let question = Question {
                seat,
                topic: Topic::Dying,
                kind: Some(this.kind),
                by,
                them: None,
                cause,
            };
            self.pose(question);
            self.then(Work::Rescue, env);
        }
    }

    fn eliminate(&mut self, seat: Seat, wound: Wound) {
        self.board.take_out(self.catalog, seat);
        let player = self.board.player_mut(seat);
        (player.life, player.last_wound) = (0, None);
        let role = player.role;
        self.cx.reveal();
        let event = self.announce(Some(wound.event), Happened::Eliminated { seat, role });
        let happening =
            Happening::of(&Env::new(seat, wound.with), Trigger::Eliminated, seat, event);
        self.raise(&happening.with_source(wound.source));
    }

    fn test_for_victory(&mut self) -> bool {
        let (catalog, referee) = (self.catalog, self.referee());
        let env = Env::new(self.board.turn.seat, Face::default());
        let (winners, say) = match catalog.endings.iter().find(|it| referee.holds(&it.test, &env)) {
            Some(ending) => (referee.players(&ending.winners, &env), ending.say.as_ref()),
            None if self.board.in_game.is_empty() => (Seats::NONE, None),
            None => return false,
        };
        self.end(winners, say.map(|text| text.0.as_str()), self.queue.latest_event());
        true
    }
}
