//! Steps that change stored values, and that make lasting effects.

use super::Machine;
use crate::event::Happened;
use crate::ids::{AbilityId, PropertyId, Slot};
use crate::item::{Item, List, Value};
use crate::limits::{MAX_STORED_LIST, MAX_WAITING};
use crate::moves::Thing;
use crate::program::{Arithmetic, Edit, Effect, Expiry, Expr, Program, Source};
use crate::read::Fault;
use crate::table::{Lasting, Table};

impl Machine<'_, '_> {
    pub(super) fn edit(&mut self, how: Edit, property: PropertyId, bearers: &Expr, amount: &Expr) {
        let amount = self.value(amount);
        if amount.len() > MAX_STORED_LIST {
            return self.meter.fail(Fault::LongStoredList);
        }
        for &bearer in &self.value(bearers) {
            let reader = self.reader();
            let was = reader.stored(property, bearer);
            let sum = |it| reader.calculate(it, reader.only(&was), reader.only(&amount).number());
            let is = match how {
                Edit::Set => Value::from_slice(&amount),
                Edit::Add => sum(Arithmetic::Plus).listed(),
                Edit::Take => sum(Arithmetic::Minus).listed(),
            };
            // What is printed on an unseen card must not decide whether anything happens.
            let is_unseen = bearer.card().is_some_and(|it| !self.table[it].hidden_from.is_empty());
            let is_secret =
                is_unseen && matches!(self.program[property].of_card, Source::Printed(_));
            if !self.meter.spend(is.len()) {
                return;
            }
            if was[..] == is[..] && !is_secret {
                continue;
            }
            if !self.program[property].is_quiet {
                self.tell_of_edit(property, bearer, if is_secret { &[] } else { &was }, &is);
            }
            self.table.store(self.program, property, bearer, is);
        }
    }

    fn tell_of_edit(&mut self, property: PropertyId, bearer: Item, was: &[Item], is: &[Item]) {
        let reader = self.reader();
        let is = match *is {
            [] => Thing::Nothing,
            [item] => reader.thing(item),
            _ => Thing::Many(is.len()),
        };
        let was = if let [Item::Number(was)] = *was { Some(was) } else { None };
        let by = self.frame().this.card().filter(|&card| bearer != card.into());
        let by = by.and_then(|card| self.public_name(card));
        let bearer = reader.thing(bearer);
        let property = self.program[property].name.clone();
        self.announce(Happened::Changed { bearer, property, was, is, by });
    }

    pub(super) fn remember(&mut self, slot: Slot) {
        let value = self.local(slot).clone();
        let since = self.frame().lasting;
        if let Some(lasting) = self.table.lasting.iter_mut().find(|it| Some(it.since) == since) {
            lasting.locals[slot.index()] = value;
        }
    }

    pub(super) fn say(&mut self, parts: &[Expr]) {
        let things = parts.iter().flat_map(|part| self.reader().things(&self.list(part))).collect();
        self.announce(Happened::Said(things));
    }

    pub(super) fn roll(&mut self, slot: Slot, count: &Expr, list: &Expr) {
        let mut items = self.list(list);
        let mut drawn = List::new();
        for _ in 0..items.len().min(self.one(count).number().max(0) as usize) {
            match items.swap_remove(self.cx.dice().below(items.len() as u32) as usize) {
                subset @ Item::Subset(_) => self.reader().add_contents(&mut drawn, subset),
                item => drawn.push(item),
            }
        }
        self.table.hide_pick(self.program, drawn.iter().filter_map(|item| item.card()), None);
        *self.local(slot) = Value::from_slice(&drawn);
    }

    pub(super) fn keep(
        &mut self,
        ability: AbilityId,
        captures: &[(Slot, Expr)],
        expiries: &[Expiry],
    ) {
        if self.table.lasting.len() >= MAX_WAITING {
            return self.meter.fail(Fault::TooManyWaiting);
        }
        let frame = *self.frame();
        let mut lasting = Lasting {
            ability,
            since: self.table.tick(),
            me: frame.me,
            this: frame.this,
            name: frame.this.card().and_then(|card| self.public_name(card)),
            locals: self.captured(self.slots_of(ability), captures),
            expiries: expiries.to_vec(),
        };
        if lasting.is_spent(self.program) {
            return;
        }
        // The changes of one `gets` are told as one.
        let wording = self.program[ability].wording.clone();
        if !wording.is_empty() {
            let things = lasting.subjects(self.program).map(|it| self.reader().things(it));
            lasting.since = self.announce(Happened::Lasts {
                holder: frame.me,
                wording,
                things: things.unwrap_or_default(),
            });
        }
        self.table.lasting.push(lasting);
    }
}

impl Lasting {
    /// What its continuous effect is on, if that is a variable.
    pub(crate) fn subjects(&self, program: &Program) -> Option<&Value> {
        match program[self.ability].effect {
            Some(Effect { subject: Expr::Local(slot), .. }) => Some(&self.locals[slot.index()]),
            _ => None,
        }
    }

    pub(super) fn is_spent(&self, program: &Program) -> bool {
        self.subjects(program).is_some_and(Value::is_empty)
    }
}

impl Table {
    pub(crate) fn store(&mut self, program: &Program, id: PropertyId, bearer: Item, value: Value) {
        let property = &program[id];
        match (bearer, &property.of_game, &property.of_player) {
            (Item::Game, Source::Stored(place), _) => self.values[*place] = value,
            (Item::Player(seat), _, Source::Stored(first)) => {
                self.values[first + seat as usize] = value;
            }
            (Item::Card(card), ..) => {
                self.ghosts.retain(|ghost| ghost.card != bearer);
                let card = &mut self[card];
                let is_as_new = match &property.of_card {
                    Source::Marked(initial) => initial.listed() == value,
                    Source::Printed(column) => {
                        card.hidden_from.is_empty()
                            && column[card.identity.face.index()].listed() == value
                    }
                    _ => true,
                };
                card.marks.retain(|(marked, _)| *marked != id);
                if !is_as_new {
                    let place = card.marks.partition_point(|(marked, _)| *marked < id);
                    card.marks.insert(place, (id, value));
                }
            }
            _ => {}
        }
    }
}
