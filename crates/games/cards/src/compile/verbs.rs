//! A verb as a routine, and the targets that a routine begins by asking for.

use super::draft::Draft;
use super::kind::Kind;
use super::{Compiler, Parameter};
use crate::ids::{HookId, VerbId};
use crate::language::Token;
use crate::language::syntax::{self, Step, VerbSort};
use crate::mistake::Spot;
use crate::program::{CHECKS, Expr, MOVE, Op, RESOLVE};

impl Compiler {
    pub(super) fn parameters_of(&self, verb: VerbId) -> Vec<Parameter> {
        let own = self.parameters[verb.index()].iter().zip(0..).map(|(name, place)| Parameter {
            name: name.clone(),
            kind: self.found.verb_arguments.get(&(verb, place)).copied().unwrap_or_default(),
        });
        [actor()].into_iter().chain(own).collect()
    }

    pub(super) fn define_verbs(&mut self, verbs: &[syntax::Verb]) {
        for verb in verbs {
            let name = &verb.pattern.name;
            let id = self.verb(name).ok().filter(|&it| self.program[it].spot == name.spot);
            let Some((id, routine)) = id.and_then(|it| Some((it, self.program[it].routine?)))
            else {
                continue;
            };
            let parameters =
                if verb.sort == VerbSort::Action { vec![actor()] } else { self.parameters_of(id) };
            let (draft, ()) = self.drafting(Draft::with(&parameters), |this| {
                this.aim(&verb.targets, verb.condition.as_ref(), name.spot);
                for (target, place) in verb.targets.iter().zip(0..) {
                    let kind = this.variable(&target.name).map(|it| it.kind).unwrap_or_default();
                    *this.found.verb_arguments.entry((id, place)).or_default() |= kind.shared();
                }
                this.draft().routine.entry = this.draft().here();
                this.as_verb(id, |this| this.steps(&verb.block));
            });
            self.program[routine] = draft.finish();
        }
    }

    /// Puts what comes before and after a verb around its body.
    pub(super) fn as_verb(&mut self, id: VerbId, body: impl FnOnce(&mut Self)) {
        let verb = &self.program[id];
        let arguments = verb.arguments;
        let is_phase = verb.is_phase;
        let (instead, before, after) = (verb.instead, verb.before, verb.after);
        let is_the_designers = id > RESOLVE;
        let emit = |this: &mut Self, op, hook: Option<HookId>| {
            if hook.map_or(is_the_designers, |hook| this.found.heard.contains(&hook)) {
                this.draft().touch_first(arguments);
                this.draft().emit(op, None);
            }
        };
        self.draft().routine.verb = Some(id);
        emit(self, Op::Begin, None);
        emit(self, Op::Instead(instead), Some(instead));
        emit(self, Op::Raise(before), Some(before));
        body(self);
        self.draft().routine.exit = self.draft().here();
        // A move raises its own events, once all its cards have moved.
        emit(self, Op::Raise(after), Some(after).filter(|_| id != MOVE));
        if self.found.awaited.contains(&id) {
            self.draft().emit(Op::Finish, None);
        }
        if is_phase && (self.pushes_triggers || self.found.heard.contains(&CHECKS)) {
            self.draft().emit(Op::Settle { is_forced: false }, None);
        }
    }

    /// Asks for a routine's targets. Its condition is tested as soon as it has those that it reads.
    pub(super) fn aim(
        &mut self,
        targets: &[syntax::Choice],
        condition: Option<&syntax::Expr>,
        spot: Spot,
    ) {
        for target in targets {
            let choice = self.choice(target);
            if let Some(choice) = self.note(choice) {
                let draft = self.draft();
                draft.routine.targets.push(choice);
                draft.emit(Op::Aim(draft.routine.targets.len() - 1), spot);
            }
        }
        let first = targets.first().map(|target| &target.name);
        let words = condition.map(|it| self.glossary.condition(it, first));
        self.draft().routine.condition_in_words = words.unwrap_or_default().into();
        let condition = condition.map(|it| self.condition(it)).transpose();
        if let Some(condition) = self.note(condition).flatten() {
            let draft = self.draft();
            let last_read = draft.routine.targets.iter().rposition(|it| draft.reads(it.slot));
            draft.routine.condition = Some((last_read.map_or(0, |place| place + 1), condition));
        }
    }

    /// Ends the choosing of targets.
    pub(super) fn aimed(&mut self) {
        let draft = self.draft();
        let targets: Vec<_> = draft.routine.targets.iter().map(|target| target.slot).collect();
        for slot in targets {
            draft.touch(slot);
        }
        draft.emit(Op::Aimed, None);
        draft.routine.body = draft.here();
    }

    /// `push (targets): steps`.
    pub(super) fn push_block(&mut self, targets: &[syntax::Choice], block: &[Step], spot: Spot) {
        let mut draft = Draft::default();
        (draft.has_this, draft.captures) = (self.draft().has_this, Some(Vec::new()));
        let (mut draft, ()) = self.drafting(draft, |this| {
            this.aim(targets, None, spot);
            this.aimed();
            this.steps(block);
            this.draft().routine.exit = this.draft().here();
        });
        let captures = draft.captures.take().unwrap_or_default();
        let routine = self.add_routine(draft.finish());
        self.draft().emit(Op::Push { routine, captures }, spot);
        self.draft().emit(Op::Stack(Expr::This), spot);
    }
}

pub(super) fn actor() -> Parameter {
    Parameter { name: Token::word("actor", Spot::default()), kind: Kind::PLAYER }
}
