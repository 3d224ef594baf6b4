//! The legal answers to the question at which the innermost frame stands.

use turnback_core::Seat;

use super::{Reader, Scope};
use crate::frame::{Frame, Hearer, Role};
use crate::ids::VerbId;
use crate::item::{Item, List};
use crate::program::{ACTIONS, Choice, Menu, Op};
use crate::table::{Ask, Offer};

impl<'a> Reader<'a> {
    /// The innermost frame, and what it is about to do.
    pub(crate) fn question(&self) -> Option<(&'a Frame, &'a Op)> {
        let frame = self.table.frames.last()?;
        Some((frame, &self.program[frame.routine].ops[frame.pc as usize].op))
    }

    /// Whether the question is a `respond`, or a chance to use an unseen card.
    pub(crate) fn is_a_chance_to_react(&self) -> bool {
        matches!(self.question(), Some((_, Op::Poll(_) | Op::Window)))
    }

    /// The choice that a seat has come to, if the question is a choice.
    pub(crate) fn choice(&self, ask: &Ask) -> Option<&'a Choice> {
        match self.question()? {
            (_, Op::Choose(choice)) => Some(choice).filter(|_| ask.answers.is_empty()),
            (frame, Op::Aim(target)) => Some(&self.program[frame.routine].targets[*target])
                .filter(|_| ask.answers.is_empty()),
            (_, Op::Together { choices, .. }) => choices.get(ask.answers.len()).map(|it| &it.0),
            _ => None,
        }
    }

    /// Adds a seat's offers. It always has one.
    pub(crate) fn add_offers(&self, out: &mut Vec<Offer>, ask: &Ask) {
        let Some((frame, op)) = self.question() else { return };
        let scope = Scope { me: ask.seat, ..self.scope_of(frame) };
        let start = out.len();
        self.meter.largest_subset.take();
        let may_pass = match op {
            Op::Choose(choice) => {
                self.add_picks(out, choice, self.list(&choice.from, &scope), ask, &scope)
            }
            Op::Aim(target) => {
                let routine = &self.program[frame.routine];
                let candidates = self.viable(routine, *target, &scope);
                self.add_picks(out, &routine.targets[*target], candidates, ask, &scope)
            }
            Op::Together { choices, .. } => {
                let mut locals = scope.locals.to_vec();
                for ((choice, _), answer) in choices.iter().zip(&ask.answers) {
                    locals[choice.slot.index()].clone_from(answer);
                }
                let scope = Scope { locals: &locals, ..scope };
                let (choice, _) = &choices[ask.answers.len()];
                self.add_picks(out, choice, self.list(&choice.from, &scope), ask, &scope)
            }
            Op::Act { menu, repeats } => {
                self.add_actions(out, menu, ask.seat);
                *repeats
            }
            Op::Poll(menu) => {
                self.add_actions(out, menu, ask.seat);
                true
            }
            _ => {
                self.add_bluffs(out, frame, &scope);
                true
            }
        };
        if may_pass || out.len() == start {
            out.push(Offer { seat: ask.seat, is_last: true, ..Offer::default() });
        }
    }

    /// How few and how many items a choice takes.
    pub(crate) fn bounds(&self, choice: &Choice, scope: &Scope) -> (usize, usize) {
        let count = |expr| self.number(expr, scope).max(0) as usize;
        choice.count.as_ref().map_or((1, 1), |(least, most)| (count(least), count(most)))
    }

    /// Adds what can be picked next, and says whether the picks so far will do.
    fn add_picks(
        &self,
        out: &mut Vec<Offer>,
        choice: &Choice,
        mut items: List,
        ask: &Ask,
        scope: &Scope,
    ) -> bool {
        let (least, most) = self.bounds(choice, scope);
        let picked = &ask.picked[..];
        let mut will_do = picked.len() >= least;
        if choice.is_of_subsets {
            (items, will_do) = self.completions(&items, picked);
            will_do |= least == 0 && picked.is_empty();
        }
        self.meter.spend(picked.len() * items.len() / 8);
        for item in picked {
            items.iter().position(|it| it == item).map(|place| items.remove(place));
        }
        let largest = if choice.is_of_subsets { self.meter.largest_subset.get() } else { most };
        let is_last = picked.len() + 1 >= largest;
        if most > 0 {
            self.add_items(out, &mut items, &Offer { seat: ask.seat, is_last, ..Offer::default() });
        }
        will_do
    }

    /// The items of the subsets that have all the picks, and whether the picks are one of those.
    fn completions(&self, subsets: &[Item], picked: &[Item]) -> (List, bool) {
        let mut items = List::new();
        let mut is_complete = false;
        for &subset in subsets {
            let mut members = List::new();
            self.add_contents(&mut members, subset);
            self.meter.spend(members.len());
            if picked.iter().all(|item| members.contains(item)) {
                is_complete |= members.len() == picked.len();
                members.retain(|item| !items.contains(item));
                items.extend(members);
            }
        }
        (items, is_complete)
    }

    fn add_actions(&self, out: &mut Vec<Offer>, menu: &Menu, seat: Seat) {
        let mut has_cards_actions = menu.has_abilities;
        let locals = [Item::from(seat).listed()];
        let scope = Scope { me: seat, locals: &locals, ..Scope::default() };
        for &verb in &menu.actions {
            let Some(routine) = self.program[verb].routine.map(|it| &self.program[it]) else {
                has_cards_actions = true;
                continue;
            };
            let model = Offer { seat, verb: Some(verb), is_last: true, ..Offer::default() };
            if !routine.targets.first().is_some_and(Choice::is_single) {
                out.extend(self.can_aim_afresh(routine, &scope).then_some(model));
            } else if self.allows(routine, 0, &scope) {
                self.add_items(out, &mut self.viable(routine, 0, &scope), &model);
            }
        }
        if has_cards_actions && self.program.is_heard(ACTIONS) {
            let is_listed = |verb: VerbId| menu.has_abilities || menu.actions.contains(&verb);
            let mut hearers = self.hearers(ACTIONS);
            hearers.retain(|it| {
                it.me.is_none_or(|holder| holder == seat)
                    && self.program[it.ability].action.is_some_and(is_listed)
                    && self.can_use(*it, &[Item::from(seat).listed(), it.this.listed()])
            });
            self.add_abilities_of_cards(out, &hearers, seat);
        }
    }

    /// A window's first variable has the cards that have been used, and the rest are the event's.
    fn add_bluffs(&self, out: &mut Vec<Offer>, window: &Frame, scope: &Scope) {
        let (Some(like), [used, arguments @ ..]) = (window.ability, scope.locals) else { return };
        let arguments = &arguments[..self.program.arguments_of(like)];
        let mut hearers = self.hearers(self.program[like].hook);
        hearers.retain(|&mut it| {
            it.me == Some(scope.me)
                && self.is_a_bluff(it)
                && !used.contains(&it.this)
                && !(window.role == Role::Replacement && self.is_barred(it, window.parent))
                && self.applies(it, arguments, window.within.is_recalling)
        });
        self.add_abilities_of_cards(out, &hearers, scope.me);
    }

    /// Whether a replacement is among those that led to a frame, since the last trigger.
    pub(crate) fn is_barred(&self, replacement: Hearer, mut frame: u32) -> bool {
        loop {
            let it = &self.table.frames[frame as usize];
            let is_the_one = (it.ability, it.this, it.lasting)
                == (Some(replacement.ability), replacement.this, replacement.lasting());
            match it.role {
                Role::Replacement if is_the_one => return true,
                Role::Trigger => return false,
                _ if frame == 0 => return false,
                _ => frame = it.parent,
            }
        }
    }
}
