//! Whether the targets of an action or a block can all be found.

use super::{Hearers, Reader, Scope};
use crate::frame::Hearer;
use crate::ids::{CardId, HookId};
use crate::item::{Item, List, Value};
use crate::program::{Routine, Zones};

impl Reader<'_> {
    /// The candidates for a target with which the later ones can be found too.
    pub(super) fn viable(&self, routine: &Routine, target: usize, scope: &Scope) -> List {
        let choice = &routine.targets[target];
        let mut candidates = self.list(&choice.from, scope);
        let has_more_to_test = target + 1 < routine.targets.len()
            || routine.condition.as_ref().is_some_and(|&(needs, _)| needs > target);
        if has_more_to_test {
            let mut locals = scope.locals.to_vec();
            locals.resize(routine.lives.len(), Value::new());
            candidates.retain(|&mut candidate| {
                let mut picked = List::new();
                match candidate {
                    Item::Subset(_) => self.add_contents(&mut picked, candidate),
                    _ => picked.push(candidate),
                }
                locals[choice.slot.index()] = Value::from_slice(&picked);
                self.meter.spend(1)
                    && self.can_aim(routine, target + 1, &Scope { locals: &locals, ..*scope })
            });
        }
        if candidates.len() < self.bounds(choice, scope).0 {
            candidates.clear();
        }
        candidates
    }

    /// Whether a routine's `if` holds, as far as can be told before a target is chosen.
    pub(super) fn allows(&self, routine: &Routine, target: usize, scope: &Scope) -> bool {
        let condition = routine.condition.as_ref().filter(|&&(needs, _)| needs == target);
        condition.is_none_or(|(_, condition)| self.holds(condition, scope))
    }

    /// Whether a routine's targets can all be found, from one of them on.
    pub(crate) fn can_aim(&self, routine: &Routine, target: usize, scope: &Scope) -> bool {
        self.allows(routine, target, scope)
            && routine.targets.get(target).is_none_or(|choice| {
                !self.viable(routine, target, scope).is_empty()
                    || self.bounds(choice, scope).0 == 0 && self.can_aim(routine, target + 1, scope)
            })
    }

    pub(super) fn can_aim_afresh(&self, routine: &Routine, scope: &Scope) -> bool {
        if routine.targets.is_empty() {
            return self.allows(routine, 0, scope);
        }
        let mut locals = scope.locals.to_vec();
        locals.resize(routine.lives.len(), Value::new());
        self.can_aim(routine, 0, &Scope { locals: &locals, ..*scope })
    }

    /// A card's blocks of some name, wherever it is.
    pub(crate) fn blocks(&self, block: HookId, card: CardId) -> Hearers {
        let mut blocks = Hearers::new();
        self.meter.peek(self.table[card].hidden_from);
        self.add_abilities(&mut blocks, card, block, Zones::ALL);
        blocks
    }

    #[inline(never)]
    pub(super) fn can_run(&self, block: HookId, card: Item, scope: &Scope) -> bool {
        let Some(card) = card.card() else { return false };
        self.blocks(block, card)
            .into_iter()
            .all(|it| self.can_use(it, &[Item::from(scope.me).listed()]))
    }

    pub(crate) fn can_use(&self, hearer: Hearer, arguments: &[Value]) -> bool {
        let ability = &self.program[hearer.ability];
        let routine = &self.program[ability.routine];
        if routine.targets.is_empty() && routine.condition.is_none() {
            return true;
        }
        let locals = self.locals_for(hearer, arguments);
        let scope = self.scope_of_hearer(hearer, &locals);
        self.meter.deeper(ability.height, Some(ability.spot), || self.can_aim(routine, 0, &scope))
    }
}
