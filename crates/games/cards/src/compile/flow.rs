//! Branches and loops.

use super::Compiler;
use super::kind::Kind;
use crate::ids::Slot;
use crate::language::syntax::{self, Deed, Step};
use crate::mistake::{Checked, Spot};
use crate::program::{Expr, Given, Op};
type Written = syntax::Expr;

impl Compiler {
    pub(super) fn branch(
        &mut self,
        condition: Expr,
        then: &[Step],
        otherwise: &[Step],
        spot: Spot,
    ) {
        let first_new = self.draft().slots();
        // In a loop, what a branch binds must not be left over from a pass that took it.
        let may_be_stale = self.draft().loops > 0 && [then, otherwise].into_iter().any(binds);
        let forget = may_be_stale.then(|| self.draft().emit(Op::Forget(Vec::new()), None));
        let mut jump = self.draft().emit(Op::JumpUnless(condition, 0), spot);
        self.steps(then);
        if !otherwise.is_empty() {
            let past = self.draft().emit(Op::Jump(0), None);
            self.draft().land(std::mem::replace(&mut jump, past));
            self.steps(otherwise);
        }
        let draft = self.draft();
        draft.land(jump);
        if let Some(forget) = forget {
            let bound =
                (first_new..draft.slots()).map(Slot::at).filter(|&it| !draft.is_captured(it));
            draft.routine.ops[forget as usize].op = Op::Forget(bound.collect());
        }
    }

    /// A loop, which its head leaves.
    pub(super) fn repeating(
        &mut self,
        spot: Spot,
        head: impl FnOnce(&mut Self) -> Op,
        body: impl FnOnce(&mut Self),
    ) {
        let start = self.draft().here();
        self.draft().loops += 1;
        let head = head(self);
        let head = self.draft().emit(head, spot);
        body(self);
        let draft = self.draft();
        draft.emit(Op::Jump(start), None);
        draft.close_loop(start);
        draft.land(head);
    }

    pub(super) fn for_each(
        &mut self,
        list: Slot,
        item: Slot,
        spot: Spot,
        body: impl FnOnce(&mut Self),
    ) {
        self.repeating(
            spot,
            |this| Op::Next { list: this.draft().touch(list), item, done: 0 },
            body,
        );
    }

    pub(super) fn seated(&mut self, players: &Written, from: Option<&Written>, spot: Spot) -> Slot {
        let players = self.lenient(|this| this.of_kind(Kind::PLAYER, players));
        let from = from.map(|from| self.lenient(|this| this.of_kind(Kind::PLAYER, from)));
        let draft = self.draft();
        let slot = draft.temporary();
        draft.emit(
            Op::Seat { slot, players, from: from.unwrap_or(Expr::Given(Given::Current)) },
            spot,
        );
        slot
    }

    pub(super) fn as_each(&mut self, players: Slot, spot: Spot, body: impl FnOnce(&mut Self)) {
        let draft = self.draft();
        draft.touch(players);
        draft.loops += 1;
        let head = draft.emit(Op::As { players, done: 0 }, spot);
        body(self);
        let draft = self.draft();
        draft.emit(Op::Return, None);
        draft.close_loop(head);
        draft.land(head);
    }

    pub(super) fn take_turns(&mut self, until: Option<&Written>, spot: Spot) -> Checked<()> {
        let turn =
            self.found.verbs.get("turn").copied().filter(|&it| self.program[it].is_the_turn());
        let turn = turn.ok_or_else(|| {
            let mistake =
                spot.mistake("there is no `turn` to take", "Add `phase turn:`, with its steps.");
            mistake.echoing(self.unread.iter().any(|it| it == "turn"))
        })?;
        let mut exit = None;
        self.repeating(
            spot,
            |_| Op::TakeTurn { turn, done: 0 },
            |this| {
                if let Some(until) = until {
                    let goes_on = Expr::Not(this.lenient(|this| this.condition(until)).into());
                    exit = Some(this.draft().emit(Op::JumpUnless(goes_on, 0), spot));
                }
            },
        );
        if let Some(exit) = exit {
            self.draft().land(exit);
        }
        Ok(())
    }
}

/// Whether some steps give any variable a value.
fn binds(block: &[Step]) -> bool {
    block.iter().any(|step| match &step.deed {
        Deed::Let(..) | Deed::Choose(_) | Deed::For { .. } | Deed::Together(..) => true,
        Deed::If { then, otherwise, .. } | Deed::May { then, otherwise, .. } => {
            binds(then) || binds(otherwise)
        }
        Deed::Repeat(_, block) | Deed::While(_, block) | Deed::As { block, .. } => binds(block),
        _ => false,
    })
}
