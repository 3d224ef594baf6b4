//! Which items are one option, and which can only be picked blind.

use super::Reader;
use crate::frame::Hearer;
use crate::ids::{CardId, PileId};
use crate::item::{Item, List};
use crate::program::Visibility;
use crate::table::Offer;
use crate::viewers::{KNOWN, Viewers, eye};
use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};
use turnback_core::Seat;

impl Reader<'_> {
    /// Adds an offer like `model` for each item. Those that the seat cannot tell apart share one.
    pub(super) fn add_items(&self, out: &mut Vec<Offer>, items: &mut List, model: &Offer) {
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
            pile.filter(|&pile| self.program[pile].sight == Visibility::Private)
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

    pub(super) fn add_abilities_of_cards(
        &self,
        out: &mut Vec<Offer>,
        hearers: &[Hearer],
        seat: Seat,
    ) {
        let start = out.len();
        let singled_out = OnceCell::new();
        for &hearer in hearers {
            let verb = self.program[hearer.ability].action;
            let item = hearer.this;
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
}
