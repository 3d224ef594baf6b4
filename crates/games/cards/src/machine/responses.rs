//! The pending stack: pushing, responding and resolving.

use super::Machine;
use crate::event::Happened;
use crate::frame::{Role, Within};
use crate::ids::{Name, RoutineId, Slot};
use crate::item::{Item, Value};
use crate::limits::MAX_WAITING;
use crate::program::{Expr, RESOLVE};
use crate::read::{Fault, Scope};
use crate::table::{Delayed, Entry};

/// The variables of a `respond`: the seats that have yet to pass, and the entry that they pass on.
const TO_BE_ASKED: Slot = Slot(0);
const TOP: Slot = Slot(1);

impl Machine<'_, '_> {
    pub(super) fn push_block(&mut self, routine: RoutineId, captures: &[(Slot, Expr)]) {
        let this = self.frame().this;
        let frame = self.open(routine, self.captured(self.program[routine].lives.len(), captures));
        (frame.this, frame.is_pushing) = (this, true);
    }

    pub(super) fn finish_aiming(&mut self) {
        let frame = *self.frame();
        if !frame.is_pushing {
            return;
        }
        let mut block = Delayed {
            routine: frame.routine,
            me: frame.me,
            this: frame.this,
            locals: self.table.locals[frame.base as usize..].to_vec(),
            had_targets: false,
            is_recalling: frame.within.is_recalling,
        };
        let had_targets = block.targets(self.program).next().is_some();
        block.had_targets = had_targets;
        self.table.aimed.push(block);
        if frame.role == Role::Trigger {
            self.stack(frame.this);
        }
        self.jump(self.program[frame.routine].end());
    }

    pub(super) fn stack(&mut self, source: Item) {
        let blocks = std::mem::take(&mut self.table.aimed);
        self.add_entry(source, source.card().and_then(|card| self.public_name(card)), blocks);
    }

    fn add_entry(&mut self, source: Item, name: Option<Name>, blocks: Vec<Delayed>) {
        if self.table.pending.len() >= MAX_WAITING {
            return self.meter.fail(Fault::TooManyWaiting);
        }
        let holder = self.me();
        let id = self.announce(Happened::Pushed { card: name.clone(), holder });
        self.table.pending.push(Entry { id, source, name, holder, blocks, is_cancelled: false });
    }

    pub(super) fn cancel(&mut self, entries: &Expr) {
        let entries = self.list(entries);
        let cancelled =
            self.table.pending.iter_mut().filter(|it| entries.contains(&Item::Entry(it.id)));
        cancelled.for_each(|entry| entry.is_cancelled = true);
    }

    /// A copy is the copier's, and has no source, so nothing happens to the card when it resolves.
    pub(super) fn copy(&mut self, entries: &Expr) {
        for item in self.list(entries) {
            let Some(entry) = self.table.pending.iter().find(|it| Item::Entry(it.id) == item)
            else {
                continue;
            };
            let name = entry.name.clone();
            let me = Some(self.me());
            let blocks = entry.blocks.iter().map(|block| Delayed { me, ..block.clone() }).collect();
            self.add_entry(Item::None, name, blocks);
        }
    }

    /// Replaces the first of the targets that each block has.
    pub(super) fn retarget(&mut self, entries: &Expr, targets: &Expr) {
        let entries = self.list(entries);
        let targets = self.value(targets);
        let aimed =
            self.table.pending.iter_mut().filter(|it| entries.contains(&Item::Entry(it.id)));
        for block in aimed.flat_map(|entry| &mut entry.blocks) {
            let mut slots =
                self.program[block.routine].targets.iter().map(|target| target.slot.index());
            if let Some(slot) =
                slots.find(|&slot| block.locals[slot].iter().any(|it| it.can_be_aimed_at()))
            {
                block.locals[slot].clone_from(&targets);
            }
        }
    }

    pub(super) fn respond(&mut self, routine: RoutineId) {
        if !self.frame().within.is_responding {
            let frame = self.open(routine, []);
            // It goes on even if whoever began it is dropped.
            frame.me = None;
            frame.within = Within { is_responding: true, ..Within::default() };
        }
    }

    pub(super) fn poll(&mut self) {
        // A pass changes nothing that a check could read.
        if self.local(TOP).is_empty() && self.settle(false) {
            return;
        }
        let Some(&Entry { id, holder, .. }) = self.table.pending.last() else { return };
        // Nobody need pass on an entry that will do nothing.
        if let Some(place) = self.table.pending.iter().rposition(|entry| entry.is_cancelled) {
            return self.take_off(place);
        }
        let players = self.table.players;
        if self.local(TOP)[..] != [Item::Entry(id)] {
            *self.local(TOP) = Item::Entry(id).listed();
            let first = holder.next(self.program.seats());
            *self.local(TO_BE_ASKED) = players.round_from(first).map(Item::from).collect();
        }
        let seats = self.local(TO_BE_ASKED);
        seats.retain(|player| player.seat().is_some_and(|seat| players.contains(seat)));
        match seats.first().and_then(|player| player.seat()) {
            Some(seat) => self.ask(seat.into()),
            None => self.take_off(self.table.pending.len() - 1),
        }
    }

    pub(super) fn note_response(&mut self, has_passed: bool) {
        if has_passed {
            self.local(TO_BE_ASKED).remove(0);
        } else {
            self.local(TOP).clear();
        }
    }

    /// Tests an entry's targets again, and starts the verb `resolve`.
    fn take_off(&mut self, place: usize) {
        let Entry { id, source, name, holder, mut blocks, mut is_cancelled } =
            self.table.pending.remove(place);
        for block in &mut blocks {
            self.test_again(block);
        }
        let is_lost =
            |block: &Delayed| block.had_targets && block.targets(self.program).next().is_none();
        let aimed = || blocks.iter().filter(|block| block.had_targets);
        is_cancelled |= aimed().next().is_some() && aimed().all(is_lost);
        let targets = blocks.iter().flat_map(|block| block.targets(self.program)).collect();
        self.table.resolving = if is_cancelled { Vec::new() } else { blocks };
        self.local(TOP).clear();
        self.stay();
        self.frame_mut().cause = Some(id);
        self.frame_mut().cause =
            Some(self.announce(Happened::Resolved { card: name, is_cancelled }));
        self.open_verb(
            RESOLVE,
            Some(holder),
            [source.listed(), Item::from(is_cancelled).listed(), targets],
        );
    }

    fn test_again(&self, block: &mut Delayed) {
        let reader = self.reader();
        let me = block.me.unwrap_or(self.table.current);
        for target in self.program[block.routine].targets.iter().filter(|it| !it.is_of_subsets) {
            let scope = Scope { me, this: block.this, locals: &block.locals, ..Scope::default() };
            let picks = block.locals[target.slot.index()].iter().copied();
            let kept: Value = picks
                .filter(|&it| !it.can_be_aimed_at() || reader.contains(&target.from, it, &scope))
                .collect();
            block.locals[target.slot.index()] = kept;
        }
    }

    pub(super) fn resolve(&mut self) {
        for block in std::mem::take(&mut self.table.resolving).into_iter().rev() {
            let body = self.program[block.routine].body;
            let frame = self.open(block.routine, block.locals);
            (frame.pc, frame.me, frame.this) = (body, block.me, block.this);
            frame.within.is_unchecked = true;
            frame.within.is_recalling = block.is_recalling;
        }
    }
}
