//! The picks of a choice, one by one. An imagined world needs this too, so it tells of nothing.

use turnback_core::Dice;

use crate::item::Item;
use crate::program::Program;
use crate::read::{Meter, Reader};
use crate::table::{Ask, Offer, Table};

pub(crate) struct Interview<'a> {
    pub(crate) program: &'a Program,
    pub(crate) table: &'a mut Table,
    pub(crate) meter: &'a Meter,
    pub(crate) dice: &'a mut Dice,
}

impl Interview<'_> {
    /// Lists a seat's offers, and says whether everyone can see that there is only one.
    pub(crate) fn list_offers(&mut self, ask: usize) -> bool {
        let mut offers = std::mem::take(&mut self.table.offers);
        let before = offers.len();
        let reader = Reader::new(self.program, self.table, self.meter);
        let ask = &self.table.asks[ask];
        let ((), hidden_from) = self.meter.watch(|| reader.add_offers(&mut offers, ask));
        let is_plain =
            offers.len() == before + 1 && hidden_from.is_empty() && ask.answers.is_empty();
        self.table.offers = offers;
        is_plain
    }

    /// The item that an offer stands for. The dice decide a blind pick.
    pub(super) fn item_of(&mut self, offer: &Offer) -> Item {
        self.dice.pick(&offer.among).map_or(offer.item, |&card| card.into())
    }

    /// Notes a pick.
    pub(super) fn take(&mut self, ask: usize, offer: &Offer) {
        let item = self.item_of(offer);
        let Ask { answers, picked, .. } = &mut self.table.asks[ask];
        if item != Item::None {
            picked.push(item);
        }
        if offer.is_last {
            answers.push(std::mem::take(picked));
            let reader = Reader::new(self.program, self.table, self.meter);
            self.table.asks[ask].is_done = reader.choice(&self.table.asks[ask]).is_none();
        }
    }

    /// Makes up the answers of a seat that has given them in secret.
    pub(crate) fn answer_at_random(&mut self, ask: usize) {
        self.table.asks[ask].is_done = false;
        while !self.table.asks[ask].is_done {
            let before = self.table.offers.len();
            self.list_offers(ask);
            let offers = self.table.offers.split_off(before);
            let Some(offer) = self.dice.pick(&offers) else { return };
            self.take(ask, offer);
        }
    }
}
