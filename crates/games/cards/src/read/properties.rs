//! The values of the game, players and cards, with the continuous effects on them.

use turnback_core::Seat;

use super::{Reader, Scope};
use crate::ids::{CardId, FormulaId, PropertyId};
use crate::item::{Item, List, Value};
use crate::program::{Arithmetic, Change, Expr, Fact, GONE, OUTSIDE, Property, SILENCES, Source};
use crate::table::Ghost;

/// A value before any continuous effect.
enum Base<'a> {
    Item(Item),
    List(&'a [Item]),
    Formula(FormulaId),
}

impl<'a> Reader<'a> {
    /// A property, where one item is needed.
    #[inline]
    pub(crate) fn property(&self, id: PropertyId, bearer: Item, scope: &Scope) -> Item {
        let property = &self.program[id];
        let is_affected = property.is_affected
            && (property.is_keyword && self.may_be_heard(SILENCES)
                || self.may_be_heard(property.hook));
        if is_affected || scope.is_recalling || matches!(bearer, Item::Entry(_)) {
            return self.only(&self.property_value(id, bearer, scope));
        }
        match self.base(id, property, bearer) {
            Base::Item(item) => item,
            Base::List(items) => self.only(items),
            Base::Formula(formula) => {
                self.in_formula(formula, |expr| self.one(expr, &self.scope_for(bearer, scope)))
            }
        }
    }

    #[inline(never)]
    pub(crate) fn property_value(&self, id: PropertyId, bearer: Item, scope: &Scope) -> Value {
        let mut list = List::new();
        self.add_property(&mut list, id, bearer, scope);
        Value::from_slice(&list)
    }

    pub(super) fn add_property(&self, out: &mut List, id: PropertyId, bearer: Item, scope: &Scope) {
        let bearer = self.source_of(bearer);
        let last_value = |ghost: &'a Ghost| ghost.values.iter().find(|(it, _)| *it == id);
        if let Some((_, value)) = self.ghost(bearer, scope).and_then(last_value) {
            return out.extend_from_slice(value);
        }
        let start = out.len();
        self.add_base(out, id, bearer, scope);
        if self.program[id].is_affected && bearer != Item::None {
            self.affect(out, start, id, bearer);
        }
    }

    /// What a step last made a property, or what it began as. A formula has nothing.
    #[inline]
    pub(crate) fn stored(&self, id: PropertyId, bearer: Item) -> Value {
        match self.base(id, &self.program[id], bearer) {
            Base::Item(item) => item.listed(),
            Base::List(items) => Value::from_slice(items),
            Base::Formula(_) => Value::new(),
        }
    }

    pub(crate) fn add_base(&self, out: &mut List, id: PropertyId, bearer: Item, scope: &Scope) {
        match self.base(id, &self.program[id], bearer) {
            Base::Item(Item::None) => {}
            Base::Item(item) => out.push(item),
            Base::List(items) => out.extend_from_slice(items),
            Base::Formula(formula) => {
                self.in_formula(formula, |it| self.extend(out, it, &self.scope_for(bearer, scope)));
            }
        }
    }

    /// What a column that nothing changes has for a card.
    #[inline]
    pub(super) fn printed(&self, id: PropertyId, card: Item) -> Item {
        match (&self.program[id].of_card, self.name_of(card)) {
            (Source::Printed(column), Item::Word(face)) => {
                column.get(face.index()).copied().unwrap_or_default()
            }
            _ => Item::None,
        }
    }

    #[inline(always)]
    fn base(&self, id: PropertyId, property: &Property, bearer: Item) -> Base<'a> {
        let (source, seat) = match bearer {
            Item::Card(_) | Item::Word(_) => (&property.of_card, 0),
            Item::Player(seat) => (&property.of_player, seat as usize),
            Item::Game => (&property.of_game, 0),
            _ => return Base::Item(Item::None),
        };
        let card = bearer.card().map(|card| &self.table[card]);
        if let Some((_, value)) = card.and_then(|it| it.marks.iter().find(|(it, _)| *it == id)) {
            return Base::List(value);
        }
        match source {
            Source::Printed(_) => Base::Item(self.printed(id, bearer)),
            Source::Stored(first) => Base::List(&self.table.values[first + seat]),
            Source::Marked(item) => Base::Item(*item),
            Source::Formula(formula) => Base::Formula(*formula),
            Source::Nowhere => Base::Item(Item::None),
        }
    }

    #[inline]
    pub(super) fn in_formula<T: Default>(&self, id: FormulaId, read: impl FnOnce(&Expr) -> T) -> T {
        let formula = &self.program[id];
        self.meter.deeper(formula.height, Some(formula.spot), || read(&formula.expr))
    }

    /// In a player's formula `me` is that player, and in a card's its holder.
    fn scope_for(&self, bearer: Item, outer: &Scope) -> Scope<'static> {
        let holder = bearer.card().and_then(|card| self.holder(card, outer));
        Scope {
            me: bearer.seat().or(holder).unwrap_or(outer.me),
            this: bearer,
            it: bearer,
            is_recalling: outer.is_recalling,
            ..Scope::default()
        }
    }

    /// Applies the continuous effects on a property to the end of a list, from `start` on.
    #[inline(never)]
    fn affect(&self, value: &mut List, start: usize, id: PropertyId, bearer: Item) {
        let property = &self.program[id];
        let silence = property.is_keyword.then(|| self.silenced_since(bearer)).flatten();
        let mut replace = |items: &[Item]| {
            value.truncate(start);
            value.extend_from_slice(items);
        };
        if silence.is_some() {
            replace(&[Item::No]);
        }
        let mut bonus = None;
        self.for_each_effect(bearer, property.hook, |since, change, scope| match change {
            _ if Some(since) < silence => {}
            Change::Set(expr) => replace(&self.value(expr, scope)),
            Change::Add(expr) => {
                bonus =
                    Some(self.calculate(Arithmetic::Plus, bonus.into(), self.number(expr, scope)));
            }
            Change::Grant(_) | Change::Silence => {}
        });
        if let Some(bonus) = bonus {
            let sum = self.calculate(Arithmetic::Plus, self.only(&value[start..]), bonus.number());
            value.truncate(start);
            value.push(sum);
        }
    }

    fn ghost(&self, card: Item, scope: &Scope) -> Option<&'a Ghost> {
        scope.is_recalling.then(|| self.table.ghosts.iter().find(|it| it.card == card)).flatten()
    }

    fn holder(&self, card: CardId, scope: &Scope) -> Option<Seat> {
        self.ghost(card.into(), scope).map_or(self.table[card].holder, |ghost| ghost.holder)
    }

    /// An entry is read as the card that it came from.
    pub(super) fn source_of(&self, item: Item) -> Item {
        match item {
            Item::Entry(id) => self.table.entry(id).map(|entry| entry.source).into(),
            _ => item,
        }
    }

    #[inline]
    pub(crate) fn name_of(&self, item: Item) -> Item {
        match item {
            Item::Card(card) => {
                let card = &self.table[card];
                self.meter.peek(card.hidden_from);
                Item::Word(card.identity.face)
            }
            Item::Word(_) => item,
            _ => Item::None,
        }
    }

    pub(super) fn add_fact(&self, out: &mut List, fact: Fact, thing: Item, scope: &Scope) {
        let entry = if let Item::Entry(id) = thing { self.table.entry(id) } else { None };
        let item = match (fact, self.source_of(thing)) {
            (Fact::Holder, _) if let Some(entry) = entry => entry.holder.into(),
            (Fact::Targets, _) => {
                let blocks = entry.iter().flat_map(|entry| &entry.blocks);
                return blocks.for_each(|block| out.extend(block.targets(self.program)));
            }
            (Fact::Source, source) => source,
            (Fact::Name, thing) => self.name_of(thing),
            (Fact::Tags, thing) => return self.add_tags(out, thing, scope),
            (Fact::Holder, Item::Card(card)) => self.holder(card, scope).into(),
            (Fact::Holder, Item::Zone(pile)) => self.program[pile].seat.into(),
            (Fact::Holder, player @ Item::Player(_)) => player,
            (Fact::Owner, Item::Card(card)) => {
                self.meter.peek(self.table[card].hidden_from);
                self.table[card].identity.owner.into()
            }
            (Fact::Zone, Item::Card(card)) => {
                let pile = Some(self.table[card].pile).filter(|it| ![OUTSIDE, GONE].contains(it));
                pile.map(Item::Zone).into()
            }
            (Fact::Zone, zone @ Item::Zone(_)) => zone,
            (Fact::Position, Item::Card(card)) => {
                let cards = &self.table[self.table[card].pile].cards;
                self.meter.spend(cards.len());
                cards.iter().zip(1..).find(|it| *it.0 == card).map(|it| Item::Number(it.1)).into()
            }
            (Fact::Position, Item::Zone(pile)) => Item::Number(self.program[pile].number.into()),
            (Fact::Position, Item::Player(seat)) => Item::Number(seat as i32 + 1),
            _ => Item::None,
        };
        item.add_to(out);
    }

    fn add_tags(&self, out: &mut List, card: Item, scope: &Scope) {
        self.meter.spend(self.program.tags.len());
        let tags = self.program.tags.iter().filter(|it| self.property(it.0, card, scope).is_yes());
        out.extend(tags.map(|&(_, word)| Item::Word(word)));
    }
}
