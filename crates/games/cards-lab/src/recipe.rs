//! Lists of cards that the lab makes up: decks, and plans for what to buy.

use serde::{Deserialize, Serialize};
use turnback_cards::playtest::{DeckList, Roster};
use turnback_core::Dice;

use crate::ledger::Card;

/// A card that is more than one part in so many of a deck is a staple, as lands are, and stays.
pub(crate) const STAPLE_IN: u32 = 5;
/// How many copies a plan buys of a card that is tried out.
pub(crate) const EXTRA_COPIES: u32 = 2;

/// Cards with their copies. A plan uses its cards in this order.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Recipe(Vec<(Card, u32)>);

impl Recipe {
    pub(crate) fn of(deck: &DeckList) -> Self {
        Self(deck.iter().map(|(&card, &copies)| (card, copies)).collect())
    }

    pub(crate) fn deck(&self) -> DeckList {
        self.0.iter().copied().collect()
    }

    pub(crate) fn cards(&self) -> impl Iterator<Item = Card> {
        self.0.iter().map(|&(card, _)| card)
    }

    pub(crate) fn size(&self) -> u32 {
        self.0.iter().map(|&(_, copies)| copies).sum()
    }

    pub(crate) fn copies(&self, card: Card) -> u32 {
        self.0.iter().find(|it| it.0 == card).map_or(0, |it| it.1)
    }

    /// A card that is set anew comes first.
    pub(crate) fn set(&mut self, card: Card, copies: u32) {
        self.0.retain(|it| it.0 != card);
        self.0.splice(..0, (copies > 0).then_some((card, copies)));
    }

    /// A plan with more cards.
    pub(crate) fn with(&self, extras: &[Card]) -> Self {
        let mut recipe = self.clone();
        for &card in extras {
            recipe.set(card, EXTRA_COPIES);
        }
        recipe
    }
}

/// The cards that are legal in a deck.
pub(crate) fn pool(roster: &Roster) -> Vec<Card> {
    (0..roster.cards.len()).filter(|&card| roster.cards[card].is_for_decks).collect()
}

/// A legal deck, which has as many of each of its cards as a model has of its own.
pub(crate) fn random_deck(roster: &Roster, model: &DeckList, dice: &mut Dice) -> DeckList {
    let size: u32 = model.values().sum();
    let mut deck = model.clone();
    let replaced: Vec<_> = deck
        .extract_if(.., |&card, copies| {
            roster.cards[card].is_for_decks && *copies * STAPLE_IN <= size
        })
        .collect();
    let mut pool = pool(roster);
    pool.retain(|card| !deck.contains_key(card));
    dice.shuffle(&mut pool);
    deck.extend(pool.into_iter().zip(replaced.into_iter().map(|(_, copies)| copies)));
    deck
}
