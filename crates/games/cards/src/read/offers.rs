//! The legal answers to the question at which the innermost frame stands.

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};

use turnback_core::Seat;

use super::{Hearers, Reader, Scope};
use crate::frame::{Frame, Hearer, Role};
use crate::ids::{CardId, HookId, PileId, VerbId};
use crate::item::{Item, List, Value};
use crate::knowledge::{KNOWN, Viewers, eye};
use crate::program::{ACTIONS, Choice, Menu, Op, Routine, Sight, Zones};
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

    /// Adds an offer like `model` for each item. Those that the seat cannot tell apart share one.
    fn add_items(&self, out: &mut Vec<Offer>, items: &mut List, model: &Offer) {
        let start = out.len();
        let viewer = eye(model.seat);
        let cards = items.iter().filter_map(|item| item.card());
        let hidden_from =
            cards.fold(Viewers::NONE, |all, card| all.and(self.table[card].hidden_from));
        if items.len() > 1 {
            self.meter.peek(hidden_from);
        }
        if hidden_from.has(viewer) {
            self.take_out_blind_picks(out, items, model);
        }
        let singled_out = OnceCell::new();
        // Most cards of a hand differ, and a bit for each face that has come up shows that at once.
        let mut faces = 0_u64;
        for &item in &*items {
            let bit = item
                .card()
                .map_or(u64::MAX, |card| 1 << (self.table[card].identity.face.0 % u64::BITS));
            let earlier = if faces & bit == 0 { &[] } else { &out[start..] };
            faces |= bit;
            if !self.meter.spend(1 + earlier.len() / 4) {
                return;
            }
            if let Some(nth) = self.count_namesakes(earlier, item, &singled_out) {
                out.push(Offer { item, nth, among: Vec::new(), ..*model });
            }
        }
    }

    /// How many offers go by the same words as an item would, unless one of them will do for it.
    #[inline]
    fn count_namesakes(
        &self,
        offers: &[Offer],
        item: Item,
        singled_out: &OnceCell<BTreeSet<CardId>>,
    ) -> Option<u16> {
        let mut namesakes = offers
            .iter()
            .filter(|it| it.among.is_empty() && self.likeness(it.item) == self.likeness(item));
        namesakes.try_fold(0_u16, |count, it| {
            (!self.are_alike(it.item, item, singled_out)).then(|| count.saturating_add(1))
        })
    }

    /// Makes one offer of each pile's cards that the seat cannot pick by name.
    fn take_out_blind_picks(&self, out: &mut Vec<Offer>, items: &mut List, model: &Offer) {
        let viewer = eye(model.seat);
        let is_unknown = |card: CardId| self.table[card].pools[viewer] != KNOWN;
        // A hand is held in no order, so to pick from it by name takes knowing all that is offered.
        let hand_of = |card: CardId| {
            let pile =
                Some(self.table[card].pile).filter(|_| self.table[card].hidden_from.has(viewer));
            pile.filter(|&pile| self.program[pile].sight == Sight::Private)
        };
        let cards = items.iter().filter_map(|item| item.card());
        let blind_hands: BTreeSet<_> =
            cards.filter(|&it| is_unknown(it)).filter_map(hand_of).collect();
        let mut blind: BTreeMap<PileId, Vec<CardId>> = BTreeMap::new();
        items.retain(|item| {
            let card = item
                .card()
                .filter(|&it| is_unknown(it) || blind_hands.contains(&self.table[it].pile));
            card.inspect(|&card| blind.entry(self.table[card].pile).or_default().push(card))
                .is_none()
        });
        items.sort_by_key(|item| {
            item.card().and_then(|it| Some((hand_of(it)?, self.table[it].identity)))
        });
        out.extend(blind.into_iter().map(|(pile, among)| Offer {
            item: Item::Zone(pile),
            among,
            ..*model
        }));
    }

    /// What a move calls an item by.
    #[inline]
    fn likeness(&self, item: Item) -> (Item, Option<Seat>) {
        match item {
            Item::Card(card) => {
                (Item::Word(self.table[card].identity.face), self.table[card].holder)
            }
            Item::Entry(id) => {
                let name = self.table.entry(id).map(|entry| &entry.name);
                let first = self.table.pending.iter().find(|entry| Some(&entry.name) == name);
                (Item::Entry(first.map_or(id, |entry| entry.id)), None)
            }
            _ => (item, None),
        }
    }

    fn are_alike(&self, one: Item, other: Item, singled_out: &OnceCell<BTreeSet<CardId>>) -> bool {
        let Some((one, other)) = one.card().zip(other.card()).filter(|_| one != other) else {
            return one == other;
        };
        let (first, second) = (&self.table[one], &self.table[other]);
        let is_placed = self.program.reads_position && first.hidden_from.is_empty();
        (first.identity, first.pile, first.printed)
            == (second.identity, second.pile, second.printed)
            && first.marks == second.marks
            && !is_placed
            && ![one, other]
                .iter()
                .any(|it| singled_out.get_or_init(|| self.mentioned()).contains(it))
    }

    /// The cards that some variable, value or effect refers to.
    fn mentioned(&self) -> BTreeSet<CardId> {
        let table = self.table;
        let blocks = || table.pending.iter().flat_map(|entry| &entry.blocks);
        let locals = table.live_locals(self.program).map(|place| &table.locals[place]);
        let values = locals
            .chain(&table.values)
            .chain(table.cards.iter().flat_map(|card| &card.marks).map(|(_, value)| value))
            .chain(table.lasting.iter().flat_map(|lasting| &lasting.locals))
            .chain(blocks().flat_map(|block| &block.locals));
        let sources = table.pending.iter().map(|entry| entry.source);
        let items =
            values.flatten().copied().chain(sources).chain(table.frames.iter().map(|it| it.this));
        items.filter_map(Item::card).collect()
    }

    /// The candidates for a target with which the later ones can be found too.
    fn viable(&self, routine: &Routine, target: usize, scope: &Scope) -> List {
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
    fn allows(&self, routine: &Routine, target: usize, scope: &Scope) -> bool {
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

    fn can_aim_afresh(&self, routine: &Routine, scope: &Scope) -> bool {
        if routine.targets.is_empty() {
            return self.allows(routine, 0, scope);
        }
        let mut locals = scope.locals.to_vec();
        locals.resize(routine.lives.len(), Value::new());
        self.can_aim(routine, 0, &Scope { locals: &locals, ..*scope })
    }

    fn add_abilities_of_cards(&self, out: &mut Vec<Offer>, hearers: &[Hearer], seat: Seat) {
        let start = out.len();
        let singled_out = OnceCell::new();
        for &hearer in hearers {
            let (verb, item) = (self.program[hearer.ability].action, hearer.this);
            let is_a_namesake =
                |it: &&Offer| it.verb == verb && self.likeness(it.item) == self.likeness(item);
            let is_the_same = |it: &Offer| {
                it.ability.is_some_and(|it| it.ability == hearer.ability && !it.is_lasting)
                    && self.are_alike(it.item, item, &singled_out)
            };
            if self.meter.spend(out.len())
                && !out[start..].iter().filter(is_a_namesake).any(is_the_same)
            {
                let nth = out[start..].iter().filter(is_a_namesake).count() as u16;
                let ability = Some(hearer);
                out.push(Offer {
                    seat,
                    verb,
                    ability,
                    item,
                    nth,
                    is_last: true,
                    among: Vec::new(),
                });
            }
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
