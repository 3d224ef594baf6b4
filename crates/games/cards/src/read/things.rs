//! Items as moves and events name them.

use super::Reader;
use crate::ids::{CardId, Name, PileId};
use crate::item::Item;
use crate::moves::{Move, Place, Thing};
use crate::program::Program;
use crate::table::{Offer, Table};

/// A longer list is told only by its length.
const MAX_NAMED: usize = 16;

impl Program {
    pub(crate) fn place(&self, pile: PileId) -> Place {
        let info = &self[pile];
        Place { zone: self[info.zone].name.clone(), seat: info.seat, number: info.number }
    }
}

impl Reader<'_> {
    pub(crate) fn place(&self, pile: PileId) -> Place {
        self.program.place(pile)
    }

    pub(crate) fn card_name(&self, card: CardId) -> Name {
        self.program[self.table[card].identity.face].clone()
    }

    /// An item as everyone may hear of it.
    pub(crate) fn thing(&self, item: Item) -> Thing {
        match item {
            Item::Card(card) if !self.table[card].hidden_from.is_empty() => {
                Thing::Unseen(self.place(self.table[card].pile))
            }
            _ => item.named(self.program, self.table),
        }
    }

    pub(crate) fn things(&self, items: &[Item]) -> Vec<Thing> {
        match items {
            [] => vec![Thing::Nothing],
            _ if items.len() > MAX_NAMED => vec![Thing::Many(items.len())],
            _ => items.iter().map(|&item| self.thing(item)).collect(),
        }
    }
}

impl Item {
    /// By its name, even if that is a secret.
    #[inline]
    pub(crate) fn named(self, program: &Program, table: &Table) -> Thing {
        match self {
            Self::Card(card) => Thing::Card {
                name: program[table[card].identity.face].clone(),
                holder: table[card].holder,
            },
            Self::Player(_) => self.seat().map_or(Thing::Nothing, Thing::Player),
            Self::Number(number) => Thing::Number(number),
            Self::Yes | Self::No => Thing::Truth(self.is_yes()),
            Self::Word(word) => Thing::Word(program[word].clone()),
            Self::Zone(pile) => Thing::Zone(program.place(pile)),
            Self::Entry(id) => Thing::Pending(table.entry(id).and_then(|it| it.name.clone())),
            Self::None | Self::Game | Self::Subset(_) => Thing::Nothing,
        }
    }
}

impl Offer {
    #[inline]
    fn thing(&self, program: &Program, table: &Table) -> Option<Thing> {
        match self.item {
            Item::None => None,
            Item::Zone(pile) if !self.among.is_empty() => Some(Thing::Unseen(program.place(pile))),
            item => Some(item.named(program, table)),
        }
    }

    #[inline]
    pub(crate) fn to_move(&self, program: &Program, table: &Table) -> Move {
        let nth = self.nth;
        match (self.verb, self.thing(program, table)) {
            (Some(verb), thing) => Move::Act { action: program[verb].name.clone(), thing, nth },
            (None, Some(thing)) => Move::Pick { thing, nth },
            (None, None) => Move::Pass,
        }
    }

    pub(crate) fn is_called(&self, play: &Move, program: &Program, table: &Table) -> bool {
        let (action, thing, nth) = match play {
            Move::Pass => (None, None, 0),
            Move::Act { action, thing, nth } => (Some(action), thing.as_ref(), *nth),
            Move::Pick { thing, nth } => (None, Some(thing), *nth),
        };
        let is_its_thing = || match (self.item, thing) {
            // Most moves are of cards, which are told apart without a copy of their names.
            (Item::Card(card), Some(Thing::Card { name, holder })) => {
                program[table[card].identity.face] == *name && table[card].holder == *holder
            }
            _ => self.thing(program, table).as_ref() == thing,
        };
        self.nth == nth && self.verb.map(|verb| &program[verb].name) == action && is_its_thing()
    }
}
