//! Works through the queue until a player must choose. It knows words, and no card.

mod answers;
mod cards;
mod combat;
mod people;
mod plays;
mod reactions;
mod steps;
mod turn;

use turnback_core::words::listed;
use turnback_core::{Context, Outcome, Seat, Seats};

use crate::board::Board;
use crate::catalog::Catalog;
use crate::env::Env;
use crate::language::Block;
use crate::queue::{Queue, Task, Work};
use crate::referee::Referee;
use crate::{Bang, Event, EventId, Happened, Move, Question, Topic};

/// Reactions that set each other off this deep, this much work between two free plays, or this many
/// steps left for afterwards, are taken to go on for ever.
const MAX_DEPTH: u8 = 100;
const MAX_EFFORT: u32 = 100_000;
const MAX_PUT_OFF: usize = 1000;

pub(crate) struct Engine<'a, 'cx> {
    catalog: &'a Catalog,
    board: &'a mut Board,
    queue: &'a mut Queue,
    cx: &'a mut Context<'cx, Bang>,
    /// Where the tasks begin that have been added by the one in hand.
    fresh: usize,
}

impl<'a, 'cx> Engine<'a, 'cx> {
    pub(crate) fn new(world: &'a mut Bang, cx: &'a mut Context<'cx, Bang>) -> Self {
        let Bang { setup, board, queue } = world;
        Self { catalog: setup.catalog(), board, fresh: queue.tasks.len(), queue, cx }
    }

    pub(crate) fn run(mut self) {
        loop {
            // Tasks are added in the order in which they are to run, and taken from the end.
            self.queue.tasks[self.fresh..].reverse();
            if self.queue.question.is_some() || self.queue.verdict.is_some() {
                return;
            }
            self.fresh = self.queue.tasks.len();
            if self.queue.effort > MAX_EFFORT {
                self.give_up();
            } else if self.notice_watches() {
            } else if let Some(task) = self.take() {
                self.perform(task);
            } else if !self.settle() {
                self.go_on_with_turn();
            }
        }
    }

    fn take(&mut self) -> Option<Task> {
        let task = self.queue.tasks.pop()?;
        self.fresh = self.queue.tasks.len();
        Some(task)
    }

    fn perform(&mut self, Task { work, env }: Task) {
        match work {
            Work::Run(block) => self.take_step(block, env),
            Work::Loop(step, left) => self.go_round(step, left, env),
            Work::React(reaction) => self.react(reaction, env),
            Work::Watching(_) => {}
            Work::Resolved => {
                self.board.resolving.pop();
                self.board.turn.last_cards.pop_if(|last| *last == (env.me, env.this));
            }
            Work::Settle => {
                if self.settle() {
                    self.then(Work::Settle, env);
                }
            }
            Work::Declare(ability, paid) => self.declare(ability, &paid, env),
            Work::Invite(seat, window) => self.invite(seat, window, env),
            Work::Proceed(ability) => self.proceed(ability, env),
            Work::GoOn(block) => self.run_block(block, env),
            Work::Seize(ability) => self.seize(ability, env),
            Work::Fire(shot) => self.fire(shot, env),
            Work::Shot(shot) => self.face_shot(shot, env),
            Work::Threaten(amount) => self.threaten(amount, env),
            Work::Demand { step, is_announced } => self.demand(step, is_announced, env),
            Work::Wound(amount) => self.wound(amount, &env),
            Work::Rescue => self.offer_rescue(env),
            Work::Pick { step, left, picked } => self.pick(step, left, picked, env),
            Work::Handle(step, picked) => self.handle_what_is_left(step, &picked, env),
            Work::PickPlayers { step, left, picked } => self.pick_players(step, left, picked, env),
            Work::Offer(step, character) => self.offer_character(step, character, env),
            Work::Check(step) => self.weigh_check(step, env),
            Work::Choose(step) => self.offer_choice(step, env),
        }
    }

    #[inline]
    fn referee(&self) -> Referee<'_> {
        Referee::new(self.catalog, self.board)
    }

    /// Adds a task, to run after those added since the last was taken and before all others.
    #[inline]
    fn then(&mut self, work: Work, env: Env) {
        self.queue.effort += 1;
        if self.queue.effort > MAX_EFFORT / 2 || env.depth > MAX_DEPTH / 2 {
            self.suspect(&env);
        }
        if self.queue.effort <= MAX_EFFORT {
            self.queue.tasks.push(Task { work, env });
        }
    }

    /// `Them`, unless they have gone out since the task was queued.
    fn them(&self, env: &Env) -> Option<Seat> {
        env.them.filter(|&seat| self.board.in_game.contains(seat))
    }

    fn put_off(&mut self, block: Block, env: Env) {
        if self.queue.afterwards.len() == MAX_PUT_OFF {
            self.suspect(&env);
            self.queue.effort += MAX_EFFORT;
        }
        self.queue.afterwards.push((block, env));
    }

    #[cold]
    fn suspect(&mut self, env: &Env) {
        if !self.queue.suspects.contains(&env.this.kind) {
            self.queue.suspects.push(env.this.kind);
        }
        if env.depth > MAX_DEPTH {
            self.queue.effort += MAX_EFFORT;
        }
    }

    fn give_up(&mut self) {
        self.queue.suspects.sort_unstable();
        let names = self
            .queue
            .suspects
            .iter()
            .map(|&it| format!("`{}`", self.catalog.legend.kind(it).name));
        let reason = format!("the effects of {} go on for ever", listed(names, "and"));
        self.cx.break_off(&reason);
        self.queue.verdict = Some(format!("No result: {reason}"));
    }

    /// Stops at a question, with the task that waits for its answer on top.
    fn ask(&mut self, seat: Seat, topic: Topic, task: Task) {
        let Env { this, me, them, source, cause, .. } = task.env;
        let by = if matches!(topic, Topic::Shot { .. } | Topic::OtherIsHurt) {
            source
        } else {
            Some(me)
        };
        self.pose(Question {
            seat,
            topic,
            kind: Some(this.kind),
            card: this.card,
            by,
            them,
            cause,
        });
        self.queue.tasks.push(task);
    }

    /// To the options that have been listed, it adds whatever the topic lets a player play or use.
    fn pose(&mut self, question: Question) {
        if let Some(occasion) = question.occasion() {
            Referee::new(self.catalog, self.board).acts(occasion, &mut self.queue.options);
            let obliged = &self.board.turn.obliged;
            let is_owed = |option: &Move| matches!(option, Move::Act { card: Some(card), .. } if obliged.contains(card));
            if question.topic != Topic::Turn || !self.queue.options.iter().any(is_owed) {
                self.queue.options.push(Move::Pass);
            }
        }
        self.queue.question = Some(question);
    }

    #[inline]
    fn number(&mut self, cause: Option<EventId>, what: Happened) -> Event {
        let id = self.queue.next_event;
        self.queue.next_event.0 += 1;
        self.queue.effort += 1;
        Event { id, cause, what }
    }

    #[inline]
    fn announce(&mut self, cause: Option<EventId>, what: Happened) -> EventId {
        let event = self.number(cause, what);
        self.cx.announce(event);
        event.id
    }

    fn end(&mut self, winners: Seats, say: Option<&str>, cause: Option<EventId>) {
        self.announce(cause, Happened::Ended { winners });
        self.cx.end(Outcome::win(winners));
        let name = |seat| &self.catalog.legend.kind(self.board.player(seat).character).name;
        self.queue.verdict = Some(match (say, winners.len()) {
            (Some(words), _) => words.to_owned(),
            (None, 0) => "Nobody wins".to_owned(),
            (None, count) => {
                format!(
                    "{} {}",
                    listed(winners.iter().map(name), "and"),
                    if count == 1 { "wins" } else { "win" }
                )
            }
        });
    }
}
