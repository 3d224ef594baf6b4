//! Lists of cards that the lab makes up: decks, and plans for what to buy.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use turnback_cards::playtest::{DeckList, Roster};
use turnback_cards::{Move, Name};
use turnback_core::{Dice, Problem};

use crate::bench::{Bench, Series};
use crate::ledger::Card;
use crate::play::play;

/// A card that is more than one part in so many of a deck is a staple, as lands are, and stays.
const STAPLE_IN: u32 = 5;
/// In a plan, so many stand for as many as can be had.
const ALWAYS: u32 = 4;
/// So many games show what the bot buys.
const PILOTS: u64 = 24;
/// So many cards are tried at once beside the usual plan, each in so many copies.
const EXTRAS: usize = 3;
const EXTRA_COPIES: u32 = 2;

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

    pub(crate) fn copies(&self, card: Card) -> u32 {
        self.0.iter().find(|it| it.0 == card).map_or(0, |it| it.1)
    }

    /// A card that is set anew comes first.
    fn set(&mut self, card: Card, copies: u32) {
        self.0.retain(|it| it.0 != card);
        self.0.splice(..0, (copies > 0).then_some((card, copies)));
    }

    /// A plan with more cards.
    pub(crate) fn with(&self, extras: &[Card]) -> Self {
        let mut recipe = self.clone();
        extras.iter().for_each(|&card| recipe.set(card, EXTRA_COPIES));
        recipe
    }
}

fn pool(roster: &Roster) -> Vec<Card> {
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

/// What a search may put in its lists.
pub(crate) struct Kitchen {
    /// The cards that are legal in a deck, or were ever for sale.
    pool: Vec<Card>,
    /// The most of one card in a deck, if the lists are decks.
    most_of_a_name: Option<u32>,
    /// What the bot buys, as a plan.
    pub(crate) usual: Recipe,
    /// The action by which each card is bought.
    purchases: BTreeMap<Card, Name>,
    /// The other actions, each with the cards that it has been offered on.
    uses: BTreeMap<Name, BTreeSet<Card>>,
}

impl Kitchen {
    /// For plans, it watches a few games.
    pub(crate) fn of(bench: &Bench) -> Result<Self, Problem> {
        let limits = bench.roster.deck_limits.as_ref();
        let mut kitchen = Self {
            pool: pool(&bench.roster),
            most_of_a_name: limits.map(|it| it.most_of_a_name.unwrap_or(u32::MAX)),
            usual: Recipe::default(),
            purchases: BTreeMap::new(),
            uses: BTreeMap::new(),
        };
        if limits.is_none() {
            kitchen.watch_the_market(bench)?;
        }
        if kitchen.pool.len() < 2 {
            let remedy =
                "A search needs a game with decks, or with an action on cards in a shared zone.";
            return Err(Problem::new("players of this game do not choose their cards", remedy));
        }
        Ok(kitchen)
    }

    fn watch_the_market(&mut self, bench: &Bench) -> Result<(), Problem> {
        let mut bought: BTreeMap<Card, u64> = BTreeMap::new();
        for number in 0..PILOTS {
            for series in [Series::Usual, Series::Trial, Series::Scout] {
                play(bench, &bench.deal((series, number))?, &mut |moment| {
                    for prospect in moment.prospects {
                        let Move::Act { action, .. } = &prospect.play else { continue };
                        match prospect.card.filter(|_| prospect.is_for_sale) {
                            Some(card) => {
                                self.purchases.insert(card, action.clone());
                                let is_bought =
                                    series == Series::Usual && prospect.play == *moment.play;
                                *bought.entry(card).or_default() += u64::from(is_bought);
                            }
                            None => {
                                self.uses.entry(action.clone()).or_default().extend(prospect.card)
                            }
                        }
                    }
                });
            }
        }
        let players = PILOTS * bench.seats() as u64;
        for (card, times) in bought {
            self.usual.set(card, (((2 * times + players) / (2 * players)) as u32).min(ALWAYS));
        }
        self.pool = self.purchases.keys().copied().collect();
        Ok(())
    }

    /// A few cards that the usual plan does not buy.
    pub(crate) fn extras(&self, dice: &mut Dice) -> Vec<Card> {
        let mut cards = self.pool.clone();
        cards.retain(|&card| self.usual.copies(card) == 0);
        dice.shuffle(&mut cards);
        cards.truncate(EXTRAS.min(cards.len().div_ceil(2)));
        cards
    }

    /// Changes one card. It leans to taking out those of low `promise`, and to putting in those of high.
    pub(crate) fn vary(&self, recipe: &mut Recipe, promise: &dyn Fn(Card) -> f64, dice: &mut Dice) {
        let best_of = |draws: u32, cards: &[Card], sign: f64, dice: &mut Dice| {
            let drawn: Vec<_> = (0..draws).filter_map(|_| dice.pick(cards).copied()).collect();
            drawn.into_iter().max_by(|&a, &b| (sign * promise(a)).total_cmp(&(sign * promise(b))))
        };
        let own: Vec<_> = recipe.cards().collect();
        let Some(most) = self.most_of_a_name else {
            let cards = if dice.chance(1, 2) && !own.is_empty() { &own } else { &self.pool };
            let card = best_of(2, cards, if *cards == own { 0.0 } else { 1.0 }, dice);
            return card.into_iter().for_each(|card| recipe.set(card, dice.below(ALWAYS + 1)));
        };
        let mut wanted = self.pool.clone();
        wanted.retain(|&card| recipe.copies(card) < most);
        if let Some((out, into)) = best_of(4, &own, -1.0, dice).zip(best_of(6, &wanted, 1.0, dice))
        {
            self.exchange(recipe, out, into);
        }
    }

    /// Puts a card in, and in a deck takes out as many copies of another, up to those of a usual card.
    pub(crate) fn exchange(&self, recipe: &mut Recipe, out: Card, into: Card) {
        let Some(most) = self.most_of_a_name else { return recipe.set(into, EXTRA_COPIES) };
        let size: u32 = recipe.0.iter().map(|it| it.1).sum();
        let moved =
            recipe.copies(out).min(most - recipe.copies(into)).min(size.div_ceil(STAPLE_IN));
        recipe.set(out, recipe.copies(out) - moved);
        recipe.set(into, recipe.copies(into) + moved);
    }

    /// The text of a plan that uses all that it can, and buys the dearest card that it still wants.
    pub(crate) fn plan(&self, roster: &Roster, recipe: &Recipe) -> String {
        let mut lines = Vec::new();
        for (action, cards) in &self.uses {
            let own = recipe.cards().filter(|card| cards.contains(card));
            lines.extend(own.map(|card| format!("{action} \"{}\"", roster.cards[card].name)));
            lines.push(format!("{action} any"));
        }
        let mut wants = recipe.0.clone();
        wants.sort_by_key(|&(card, copies)| {
            (std::cmp::Reverse(roster.cards[card].price), copies >= ALWAYS)
        });
        for (card, copies) in wants {
            let Some(action) = self.purchases.get(&card) else { continue };
            let name = &roster.cards[card].name;
            let limit =
                format!(" if count (cards where holder = me and name = \"{name}\") < {copies}");
            lines.push(format!("{action} \"{name}\"{}", if copies < ALWAYS { &limit } else { "" }));
        }
        lines.join("\n") + "\ndone\n"
    }
}
