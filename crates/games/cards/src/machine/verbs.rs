//! A verb from its start to its end, and the abilities that it sets off.

use smallvec::SmallVec;
use turnback_core::Seat;

use super::Machine;
use crate::event::Happened;
use crate::frame::{Frame, Hearer, Role};
use crate::ids::{AbilityId, HookId, Slot, VerbId};
use crate::item::{Item, Value};
use crate::program::{CHECKS, CREATE, DROP, Expr, MOVE, SHIFT, SHUFFLE, WINDOW};
use crate::read::Responder;
use crate::viewers::Viewers;

impl Machine<'_, '_> {
    pub(super) fn call(&mut self, verb: VerbId, arguments: &[Expr]) {
        let arguments: SmallVec<[Value; 2]> =
            arguments.iter().map(|expr| self.value(expr)).collect();
        self.open_verb(verb, self.frame().me, arguments);
    }

    pub(super) fn open_verb(
        &mut self,
        verb: VerbId,
        actor: Option<Seat>,
        arguments: impl IntoIterator<Item = Value>,
    ) {
        let Some(routine) = self.program[verb].routine else { return };
        let entry = self.program[routine].entry;
        let first = Item::from(actor.unwrap_or(self.table.current)).listed();
        let frame = self.open(routine, [first].into_iter().chain(arguments));
        (frame.me, frame.pc) = (actor, entry);
    }

    /// The running verb's actor and parameters.
    pub(super) fn arguments(&self) -> &[Value] {
        let frame = self.frame();
        let count = self.program[frame.routine].verb.map_or(0, |verb| self.program[verb].arguments);
        &self.table.locals[frame.base as usize..][..count]
    }

    pub(super) fn begin(&mut self) {
        let Frame { routine, me: actor, .. } = *self.frame();
        let Some(verb) = self.program[routine].verb.map(|verb| &self.program[verb]) else { return };
        if verb.routine.is_some() {
            let what = if verb.is_phase {
                Happened::Phase { name: verb.name.clone(), actor }
            } else {
                let arguments = self.arguments()[1..].iter().map(|it| self.reader().things(it));
                let phrase = verb.phrase.clone();
                let saying = verb.saying.clone();
                Happened::Did { actor, phrase, arguments: arguments.collect(), saying }
            };
            self.frame_mut().cause = Some(self.announce(what));
        }
        self.expire(true);
    }

    /// Whether the running step is in a verb that the rules declare `quietly`.
    pub(super) fn is_quiet(&self) -> bool {
        let verb_of = |frame: &Frame| self.program[frame.routine].verb;
        let is_the_languages = |frame: &Frame| {
            frame.routine == SHIFT || verb_of(frame).is_some_and(|verb| verb <= SHUFFLE)
        };
        let mut frame = self.frame();
        while is_the_languages(frame) {
            frame = &self.table.frames[frame.parent as usize];
        }
        verb_of(frame).is_some_and(|verb| self.program[verb].is_quiet)
    }

    /// Ends the effects that last until the running verb starts, or until it ends.
    pub(super) fn expire(&mut self, is_at_start: bool) {
        let me = self.me();
        let verb = self.program[self.frame().routine].verb;
        self.table.lasting.retain_mut(|lasting| {
            let is_mine = lasting.me.is_none_or(|it| it == me);
            let mut expiries = lasting.expiries.iter_mut();
            !expiries.any(|it| {
                let is_its_verb = Some(it.verb) == verb && (is_mine || !it.is_mine);
                it.awaits_start &= !(is_its_verb && is_at_start);
                is_its_verb && it.is_at_start == is_at_start && !it.awaits_start
            })
        });
    }

    /// The frame stays where it is, and so comes to the next replacement if this one is declined.
    pub(super) fn replace(&mut self, hook: HookId) {
        if !self.program.is_heard(hook) {
            return;
        }
        let reader = self.reader();
        let frame = self.frame();
        let arguments = self.arguments();
        let mut responders =
            reader.responders(hook, &reader.hearers(hook), arguments, frame.within.is_recalling);
        responders.retain(|responder| match *responder {
            Responder::Ability(it) => {
                !reader.is_barred(it, self.running as u32) && reader.can_use(it, arguments)
            }
            Responder::Window(..) => true,
        });
        if let Some(&responder) = responders.get(usize::from(frame.declined)) {
            let arguments = arguments.to_vec();
            self.frame_mut().declined += 1;
            self.stay();
            self.set_off(responder, &arguments, Role::Replacement);
        }
    }

    pub(super) fn raise(&mut self, hook: HookId) {
        if !self.program.is_heard(hook) {
            return;
        }
        let reader = self.reader();
        let arguments = self.arguments();
        let is_recalling = self.frame().within.is_recalling;
        let responders = reader.responders(hook, &reader.hearers(hook), arguments, is_recalling);
        if !responders.is_empty() {
            let arguments = arguments.to_vec();
            for &responder in responders.iter().rev() {
                self.set_off(responder, &arguments, Role::Trigger);
            }
        }
    }

    pub(super) fn set_off(
        &mut self,
        responder: Responder,
        arguments: &[Value],
        role: Role,
    ) -> &mut Frame {
        match responder {
            Responder::Ability(hearer) => self.open_responder(hearer, arguments, role),
            Responder::Window(seat, like) => {
                let frame = self.open(WINDOW, [Value::new()].into_iter().chain(arguments.to_vec()));
                (frame.me, frame.ability, frame.role) = (Some(seat), Some(like), role);
                frame
            }
        }
    }

    pub(super) fn open_responder(
        &mut self,
        hearer: Hearer,
        arguments: &[Value],
        role: Role,
    ) -> &mut Frame {
        let is_pushed = self.program.response_to_triggers.is_some() && hearer.this != Item::None;
        let frame = self.open_ability(hearer, arguments);
        (frame.role, frame.is_pushing) = (role, is_pushed && role == Role::Trigger);
        frame
    }

    /// Its card is shown at once, as the frames are no secret.
    pub(super) fn open_ability(&mut self, hearer: Hearer, arguments: &[Value]) -> &mut Frame {
        if let Some(card) = hearer.this.card().filter(|_| !hearer.is_lasting) {
            self.show_cards(&[card], Viewers::all(self.program.seats()));
        }
        let locals = self.reader().locals_for(hearer, arguments);
        let frame = self.open(self.program[hearer.ability].routine, locals);
        frame.me = hearer.me.or(frame.me);
        frame.this = hearer.this;
        frame.ability = Some(hearer.ability);
        frame.lasting = hearer.lasting();
        frame.within.is_unchecked |= hearer.this != Item::None;
        frame
    }

    pub(super) fn commit(&mut self) {
        let frame = *self.frame();
        let Some(ability) = frame.ability.map(|it| &self.program[it]) else { return };
        let lasting = frame.lasting.and_then(|since| self.table.lasting(since));
        let card = match (frame.lasting, frame.this.card()) {
            (Some(_), _) if ability.is_once && lasting.is_none() => {
                return self.jump(self.program[frame.routine].end());
            }
            (Some(_), _) => lasting.and_then(|lasting| lasting.name.clone()),
            (None, card) => card.and_then(|card| self.public_name(card)),
        };
        if ability.is_once {
            self.table.lasting.retain(|lasting| Some(lasting.since) != frame.lasting);
        }
        if frame.role == Role::Replacement {
            let replaced = &mut self.table.frames[frame.parent as usize];
            replaced.pc = self.program[replaced.routine].end();
        }
        self.frame_mut().cause = Some(self.announce(Happened::Ability {
            card,
            holder: frame.me,
            wording: ability.wording.clone(),
            source: ability.source.clone(),
            is_reaction: frame.role != Role::Called || ability.action.is_some(),
        }));
    }

    pub(super) fn run_blocks(&mut self, block: HookId, card: Slot, runner: &Expr, is_pushed: bool) {
        let runner = self.one(runner).seat();
        let Some(card) = self.local(card).first().and_then(|item| item.card()) else { return };
        let arguments = [Item::from(self.me()).listed()];
        for hearer in self.reader().blocks(block, card).into_iter().rev() {
            self.open_ability(Hearer { me: runner.or(hearer.me), ..hearer }, &arguments)
                .is_pushing = is_pushed;
        }
    }

    /// Starts the first `check` that holds, or else deals with any triggers that have been pushed.
    /// It says whether it did, in which case the operation at hand comes up again afterwards.
    pub(super) fn settle(&mut self, is_forced: bool) -> bool {
        let within = self.frame().within;
        if within.is_unchecked && !is_forced {
            return false;
        }
        if let Some(check) = self.first_check() {
            self.stay();
            let arguments = [Item::from(self.table.current).listed()];
            let frame = self.open_ability(check, &arguments);
            (frame.me, frame.role) = (check.me, Role::Trigger);
            frame.within.is_unchecked = true;
            frame.within.is_recalling = false;
            return true;
        }
        let is_due = !within.is_responding && !self.table.pending.is_empty();
        let Some(response) = self.program.response_to_triggers.filter(|_| is_due) else {
            return false;
        };
        self.stay();
        self.respond(response);
        true
    }

    fn first_check(&self) -> Option<Hearer> {
        if !self.program.is_heard(CHECKS) {
            return None;
        }
        let reader = self.reader();
        let arguments = [Item::from(self.table.current).listed()];
        let mut checks = reader.hearers(CHECKS);
        checks.sort_by_key(|check| reader.turn_order(check.me));
        checks.into_iter().find(|&check| reader.applies(check, &arguments, false))
    }

    /// Ends the innermost use of a verb, and all that has been opened since.
    pub(super) fn end(&mut self, verb: VerbId) {
        let is_it = |frame: &Frame| {
            frame.role != Role::As && self.program[frame.routine].verb == Some(verb)
        };
        if let Some(first) = self.table.frames.iter().rposition(is_it) {
            self.table.frames[first..]
                .iter_mut()
                .for_each(|frame| frame.pc = frame.pc.max(frame.exit));
        }
    }

    pub(super) fn drop_players(&mut self, players: &Expr) {
        let seats = self.seats(players) & self.table.players;
        let in_order: Vec<_> = seats.round_from(self.table.current).collect();
        for &seat in in_order.iter().rev() {
            self.open_verb(DROP, Some(seat), []);
        }
    }

    fn drop_me(&mut self) {
        let me = self.me();
        if self.table.players.contains(me) {
            self.table.players = self.table.players - me.into();
            self.frame_mut().cause = Some(self.announce(Happened::Dropped(me)));
            let theirs = self.table.frames.iter_mut().filter(|frame| frame.me == Some(me));
            theirs.for_each(|frame| frame.pc = frame.pc.max(frame.exit));
        }
    }

    pub(super) fn perform(&mut self, verb: VerbId) {
        match verb {
            MOVE => self.board(),
            CREATE => self.make_card(),
            SHUFFLE => self.shuffle_pile(),
            DROP => self.drop_me(),
            _ => self.resolve(),
        }
    }

    pub(super) fn take_turn(&mut self, turn: VerbId, done: u32) {
        if self.table.players.is_empty() {
            return self.jump(done);
        }
        if self.table.has_gone || !self.table.players.contains(self.table.current) {
            self.table.current = self.table.next_player().unwrap_or(self.table.current);
            self.table.next = None;
        }
        self.table.has_gone = true;
        self.table.turns = self.table.turns.saturating_add(1);
        self.open_verb(turn, Some(self.table.current), []);
    }

    /// Set between turns, it is who takes the next one.
    pub(super) fn set_current(&mut self, player: &Expr) {
        let is_a_turn = |frame: &Frame| {
            self.program[frame.routine].verb.is_some_and(|it| self.program[it].is_the_turn())
        };
        if let Some(seat) = self.one(player).seat() {
            self.table.current = seat;
            self.table.has_gone &= self.table.frames.iter().any(is_a_turn);
        }
    }

    /// The ability's own variables, from those of the running block.
    pub(super) fn captured(&self, slots: usize, captures: &[(Slot, Expr)]) -> Vec<Value> {
        let mut locals = vec![Value::new(); slots];
        for (slot, expr) in captures {
            locals[slot.index()] = self.value(expr);
        }
        locals
    }

    pub(super) fn slots_of(&self, ability: AbilityId) -> usize {
        self.program[self.program[ability].routine].lives.len()
    }
}
