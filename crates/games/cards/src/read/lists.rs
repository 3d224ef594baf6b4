//! Formulas that give lists.

use std::collections::BTreeSet;

use super::{Fault, Reader, Scope};
use crate::ids::PileId;
use crate::item::{Item, List, Value};
use crate::limits::MAX_LIST;
use crate::program::{End, Expr, GONE, Given, Sift, Source};

impl Reader<'_> {
    /// Adds what a formula gives to a list.
    pub(super) fn extend(&self, out: &mut List, expr: &Expr, scope: &Scope) {
        let start = out.len();
        if !self.meter.spend(1) {
            return;
        }
        match expr {
            Expr::Local(slot) => out.extend_from_slice(&scope.locals[slot.index()]),
            Expr::Stored(place) => out.extend_from_slice(&self.table.values[*place]),
            Expr::Cards(pile) => self.add_cards(out, pile.of(scope.me)),
            Expr::Column(column, cards) => {
                self.each(out, cards, scope, |out, it| self.printed(*column, it).add_to(out));
            }
            Expr::Sift { how: Sift::Where, list, by } if let Expr::Cards(pile) = **list => {
                self.add_cards_where(out, pile.of(scope.me), by, scope);
            }
            Expr::Sift { how, list, by } => {
                self.extend(out, list, scope);
                self.sift(out, start, *how, by, scope);
            }
            Expr::Otherwise(first, second) => {
                self.extend(out, first, scope);
                if out.len() == start {
                    self.extend(out, second, scope);
                }
            }
            Expr::If { condition, then, otherwise } => {
                self.extend(
                    out,
                    if self.is_so(condition, scope) { then } else { otherwise },
                    scope,
                );
            }
            Expr::List(parts) => parts.iter().for_each(|part| self.extend(out, part, scope)),
            Expr::Property(property, bearers) => {
                self.each(out, bearers, scope, |out, it| {
                    self.add_property(out, *property, it, scope);
                });
            }
            Expr::Contents(list) => {
                self.each(out, list, scope, |out, it| self.add_contents(out, it));
            }
            Expr::ZonesOf(zone, players) => self.each(out, players, scope, |out, player| {
                let zone = &self.program[*zone];
                let firsts = player.seat().map(|seat| zone.piles.of(seat).0);
                let piles = firsts.into_iter().flat_map(|it| it..it + zone.row.unwrap_or(1));
                piles.for_each(|pile| out.push(Item::Zone(PileId(pile))));
            }),
            _ if expr.is_single() => self.work_out(expr, scope).add_to(out),
            _ => self.extend_rarely(out, expr, scope),
        }
        self.meter.spend(out.len() - start);
        if out.len() > MAX_LIST {
            self.meter.fail(Fault::LongList);
        }
    }

    /// Kept apart so that the usual lists take little room on the stack.
    #[inline(never)]
    fn extend_rarely(&self, out: &mut List, expr: &Expr, scope: &Scope) {
        match expr {
            Expr::Given(given) => self.add_given(out, *given, scope),
            Expr::Fact(fact, things) => {
                self.each(out, things, scope, |out, it| self.add_fact(out, *fact, it, scope));
            }
            Expr::Map { each, list } => {
                self.each(out, list, scope, |out, it| self.extend(out, each, &scope.with_it(it)));
            }
            Expr::Call(formula, arguments) => {
                let locals: Vec<_> = arguments.iter().map(|it| self.value(it, scope)).collect();
                let scope = Scope { locals: &locals, ..*scope };
                self.in_formula(*formula, |expr| self.extend(out, expr, &scope));
            }
            Expr::As(formula, players) => self.each(out, players, scope, |out, player| {
                if let Some(me) = player.seat() {
                    self.in_formula(*formula, |expr| {
                        self.extend(out, expr, &Scope { me, ..*scope });
                    });
                }
            }),
            Expr::Range(first, last) => {
                let numbers = self.number(first, scope)..=self.number(last, scope);
                out.extend(numbers.take(MAX_LIST + 1).map(Item::Number));
            }
            Expr::Distinct(list) => {
                let mut seen = BTreeSet::new();
                out.extend(self.list(list, scope).into_iter().filter(|&item| seen.insert(item)));
            }
            Expr::Several { end, count, list } => {
                let list = self.list(list, scope);
                let count = list.len().min(self.number(count, scope).max(0) as usize);
                let first = if *end == End::Top { list.len() - count } else { 0 };
                out.extend_from_slice(&list[first..][..count]);
            }
            Expr::Subsets { least, most, list } => {
                let list = self.list(list, scope);
                let most = self.number(most, scope).max(0) as usize;
                self.meter.largest_subset.update(|largest| largest.max(most));
                for size in self.number(least, scope).max(0) as usize..=most.min(list.len()) {
                    self.add_subsets(out, &list, size);
                }
            }
            _ => {}
        }
    }

    /// Adds something for each item of a list.
    #[inline]
    fn each(&self, out: &mut List, list: &Expr, scope: &Scope, add: impl Fn(&mut List, Item)) {
        if let Some(item) = self.lone(list, scope) {
            return add(out, item);
        }
        for &item in &self.list(list, scope) {
            add(out, item);
            if out.len() > MAX_LIST {
                return self.meter.fail(Fault::LongList);
            }
        }
    }

    fn add_cards(&self, out: &mut List, pile: PileId) {
        out.extend(self.table[pile].cards.iter().map(|&card| Item::Card(card)));
    }

    fn add_cards_where(&self, out: &mut List, pile: PileId, condition: &Expr, scope: &Scope) {
        let mut scope = scope.with_it(Item::None);
        let cards = &self.table[pile].cards;
        self.meter.spend(cards.len());
        for &card in cards {
            scope.it = card.into();
            if self.holds(condition, &scope) {
                out.push(scope.it);
            }
        }
    }

    #[inline]
    pub(crate) fn add_contents(&self, out: &mut List, item: Item) {
        match item {
            Item::None => {}
            Item::Zone(pile) => self.add_cards(out, pile),
            Item::Subset(subset) => {
                out.extend_from_slice(&self.meter.subsets.borrow()[subset as usize]);
            }
            _ => out.push(item),
        }
    }

    fn add_given(&self, out: &mut List, given: Given, scope: &Scope) {
        let players = self.table.players.iter();
        match given {
            // By their places, as their own numbers would give their faces away.
            Given::Cards => (0..self.table.piles.len())
                .map(PileId::at)
                .filter(|&pile| pile != GONE)
                .for_each(|pile| self.add_cards(out, pile)),
            Given::Names => out.extend(self.program.names().map(Item::Word)),
            Given::Players => out.extend(players.map(Item::from)),
            Given::Others => out.extend(players.filter(|&it| it != scope.me).map(Item::from)),
            Given::Pending => out.extend(self.table.pending.iter().map(|it| Item::Entry(it.id))),
            Given::Current | Given::Next => {}
        }
    }

    /// Sifts the end of a list, from `start` on.
    fn sift(&self, list: &mut List, start: usize, how: Sift, by: &Expr, scope: &Scope) {
        let items = &mut list[start..];
        let mut scope = scope.with_it(Item::None);
        let mut kept = 0;
        let mut best = i32::MIN;
        if how == Sift::Sorted {
            return items.sort_by_cached_key(|&it| self.one(by, &Scope { it, ..scope }));
        }
        for place in 0..items.len() {
            scope.it = items[place];
            let is_kept = if how == Sift::Where {
                self.holds(by, &scope)
            } else {
                let merit = self.number(by, &scope) * if how == Sift::Highest { 1 } else { -1 };
                if merit > best {
                    (best, kept) = (merit, 0);
                }
                merit == best
            };
            items[kept] = scope.it;
            kept += usize::from(is_kept);
        }
        list.truncate(start + kept);
    }

    fn add_subsets(&self, out: &mut List, items: &[Item], size: usize) {
        let mut subsets = self.meter.subsets.borrow_mut();
        let mut places: Vec<usize> = (0..size).collect();
        while out.len() <= MAX_LIST && self.meter.spend(size + 1) {
            out.push(Item::Subset(subsets.len() as u32));
            subsets.push(places.iter().map(|&place| items[place]).collect::<Value>());
            let can_go_on = |&at: &usize| places[at] < items.len() - size + at;
            let Some(at) = (0..size).rfind(can_go_on) else { return };
            let after = places[at] + 1;
            places[at..].iter_mut().zip(after..).for_each(|(place, next)| *place = next);
        }
    }

    /// Whether a list has an item. It reads no more than it must, so that an effect on many cards
    /// costs little for each.
    pub(crate) fn contains(&self, list: &Expr, item: Item, scope: &Scope) -> bool {
        let pile = item.card().map(|card| self.table[card].pile);
        match list {
            Expr::Cards(wanted) => pile == Some(wanted.of(scope.me)),
            Expr::Local(slot) => {
                let items = &scope.locals[slot.index()];
                self.meter.spend(items.len()) && items.contains(&item)
            }
            Expr::Given(Given::Players) => {
                item.seat().is_some_and(|it| self.table.players.contains(it))
            }
            Expr::List(parts) => parts.iter().any(|part| self.contains(part, item, scope)),
            Expr::Sift { how: Sift::Where, list, by } => {
                self.contains(list, item, scope) && self.holds(by, &scope.with_it(item))
            }
            Expr::Contents(zones) if let Expr::ZonesOf(zone, players) = &**zones => {
                let info = pile.map(|pile| &self.program[pile]).filter(|it| it.zone == *zone);
                info.is_some_and(|it| {
                    it.seat.is_none() || self.contains(players, it.seat.into(), scope)
                })
            }
            Expr::Property(property, bearer)
                if matches!(**bearer, Expr::Item(Item::Game))
                    && let Source::Formula(formula) = self.program[*property].of_game
                    && !self.program.is_heard(self.program[*property].hook) =>
            {
                self.in_formula(formula, |list| self.contains(list, item, scope))
            }
            _ if list.is_single() => self.work_out(list, scope) == item,
            _ => self.is_listed(list, item, scope),
        }
    }

    #[inline(never)]
    fn is_listed(&self, list: &Expr, item: Item, scope: &Scope) -> bool {
        self.list(list, scope).contains(&item)
    }
}
