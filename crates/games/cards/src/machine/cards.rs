//! Steps that make, shuffle, show and transform cards.

use super::Machine;
use super::moving::CardList;
use crate::event::Happened;
use crate::ids::{CardId, Name, Slot};
use crate::item::Item;
use crate::limits::MAX_CARDS;
use crate::program::{CREATE, Expr, SHUFFLE, Visibility};
use crate::read::Fault;
use crate::viewers::{KNOWN, SPECTATOR, Viewers};

impl Machine<'_, '_> {
    pub(super) fn shuffle(&mut self, zones: &Expr) {
        for zone in self.list(zones).into_iter().rev() {
            self.open_verb(SHUFFLE, self.frame().me, [zone.listed()]);
        }
    }

    pub(super) fn shuffle_pile(&mut self) {
        let Some(pile) = self.local(Slot(1)).first().and_then(|item| item.pile()) else { return };
        self.meter.spend(self.table[pile].cards.len());
        self.table.shuffle(self.program, pile, self.cx.dice());
        self.frame_mut().cause = Some(self.announce(Happened::Shuffled(self.reader().place(pile))));
    }

    pub(super) fn create(&mut self, count: &Expr, models: &Expr, zones: &Expr) {
        let count = self.one(count).number().max(0) as usize;
        let (models, zones) = (self.list(models), self.list(zones));
        if count.saturating_mul(models.len() * zones.len()) > MAX_CARDS {
            return self.meter.fail(Fault::TooManyCards);
        }
        for &zone in zones.iter().rev() {
            for &model in models.iter().rev() {
                let name = self.reader().name_of(model);
                for _ in 0..count {
                    self.open_verb(CREATE, self.frame().me, [name.listed(), zone.listed()]);
                }
            }
        }
    }

    /// Before the card is made, the verb's `created` is its name.
    pub(super) fn make_card(&mut self) {
        let [_, name, zone] = self.arguments() else { return };
        let (&[Item::Word(face)], &[Item::Zone(pile)]) = (&name[..], &zone[..]) else { return };
        if self.table.cards.len() >= MAX_CARDS {
            return self.meter.fail(Fault::TooManyCards);
        }
        if face.index() < self.program.faces.len() {
            let card = self.program[face].clone();
            let place = self.reader().place(pile);
            self.frame_mut().cause = Some(self.announce(Happened::Created { card, place }));
            let card = self.table.add_card(self.program, face, pile, self.frame().me);
            *self.local(Slot(1)) = Item::Card(card).listed();
        }
    }

    pub(super) fn show(&mut self, cards: &Expr, to: Option<&Expr>) {
        let cards: CardList = self.list(cards).iter().filter_map(|item| item.card()).collect();
        let everyone = Viewers::all(self.program.seats());
        self.show_cards(&cards, to.map_or(everyone, |to| self.seats(to).iter().collect()));
    }

    pub(super) fn show_cards(&mut self, mut cards: &[CardId], viewers: Viewers) {
        while let Some(&first) = cards.first() {
            let pile = self.table[first].pile;
            let count = cards.iter().take_while(|&&card| self.table[card].pile == pile).count();
            let (run, rest) = cards.split_at(count);
            cards = rest;
            let info = &self.program[pile];
            if info.hidden_from.among(viewers).is_empty() {
                continue;
            }
            if info.sight == Visibility::Private && count < self.table[pile].cards.len() {
                self.table[pile].blur_unless_picked(run);
            }
            self.table.learn(run, viewers);
            self.cx.reveal();
            let to =
                if viewers.has(SPECTATOR) { Vec::new() } else { viewers.seats().iter().collect() };
            let (place, names) =
                (self.reader().place(pile), self.names(run, info.sight == Visibility::Private));
            let what = Happened::Shown { place, to, count: count as u16, cards: names };
            self.tell(what, info.hidden_from.but(viewers));
        }
    }

    /// The name of a card that is in an open zone, or has just been shown.
    pub(super) fn public_name(&self, card: CardId) -> Option<Name> {
        (self.table[card].pools[SPECTATOR] == KNOWN).then(|| self.reader().card_name(card))
    }

    pub(super) fn transform(&mut self, cards: &Expr, model: &Expr) {
        let Item::Word(face) = self.reader().name_of(self.one(model)) else { return };
        for card in self.list(cards).iter().filter_map(|item| item.card()) {
            if self.table[card].hidden_from.is_empty() && face.index() < self.program.faces.len() {
                let name = self.program[face].clone();
                self.announce(Happened::Became { card: self.reader().thing(card.into()), name });
                let changed = &mut self.table[card];
                changed.printed.get_or_insert(changed.identity.face);
                changed.identity.face = face;
            }
        }
    }
}
