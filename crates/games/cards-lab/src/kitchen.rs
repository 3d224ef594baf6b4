//! How a search makes its lists: what may go in one, where it starts, and how one is changed.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use turnback_cards::playtest::Roster;
use turnback_cards::{Move, Name};
use turnback_core::{Dice, Problem};

use crate::bench::{Bench, Deal, Entrant, Series};
use crate::ledger::Card;
use crate::play::play;
use crate::recipe::{EXTRA_COPIES, Recipe, STAPLE_IN, pool};

/// In a plan, so many stand for as many as can be had.
const ALWAYS: u32 = 4;
/// So many games show what a player buys, and how two plans compare.
const PILOTS: u64 = 12;
/// So many cards are tried at once beside the usual plan.
const EXTRAS: usize = 3;

/// What a search may put in its lists.
pub(crate) struct Kitchen {
    /// The cards that are legal in a deck, or were ever for sale.
    pool: Vec<Card>,
    /// The most of one card in a deck, if the lists are decks.
    most_of_a_name: Option<u32>,
    /// The plan that a search starts from.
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

    /// Each entrant's purchases make a plan, and the best of those is the usual one.
    fn watch_the_market(&mut self, bench: &Bench) -> Result<(), Problem> {
        for number in 0..PILOTS {
            self.watch(bench, &bench.deal((Series::Scout, number))?);
        }
        for (place, entrant) in bench.entrants.iter().enumerate() {
            let recipe = self.imitate(bench, entrant)?;
            if place == 0 || self.beats_the_usual(bench, &recipe)? {
                self.usual = recipe;
            }
        }
        self.pool = self.purchases.keys().copied().collect();
        Ok(())
    }

    /// Notes the actions of a game, and gives what was bought in it, in order.
    fn watch(&mut self, bench: &Bench, deal: &Deal) -> Vec<Card> {
        let mut bought = Vec::new();
        play(bench, deal, &mut |moment| {
            for prospect in moment.prospects {
                let Move::Act { action, .. } = &prospect.play else { continue };
                match prospect.card.filter(|_| prospect.is_for_sale) {
                    Some(card) => {
                        self.purchases.insert(card, action.clone());
                        bought.extend((prospect.play == *moment.play).then_some(card));
                    }
                    None => self.uses.entry(action.clone()).or_default().extend(prospect.card),
                }
            }
        });
        bought
    }

    /// A plan cannot wait for the end of a game, so it leaves out what is bought only then. It always
    /// takes the dearest card that is bought at all.
    fn imitate(&mut self, bench: &Bench, entrant: &Entrant) -> Result<Recipe, Problem> {
        let mut early: BTreeMap<Card, u64> = BTreeMap::new();
        for number in 0..PILOTS {
            let bought = self.watch(bench, &bench.seat((Series::Usual, number), &[entrant])?);
            for (place, &card) in bought.iter().enumerate() {
                *early.entry(card).or_default() += u64::from(3 * place < 2 * bought.len());
            }
        }
        let players = PILOTS * bench.seats() as u64;
        let mut recipe = Recipe::default();
        for (&card, times) in &early {
            let copies = ((times + players / 2) / players) as u32;
            recipe.set(card, if copies > EXTRA_COPIES { ALWAYS } else { copies });
        }
        if let Some(dearest) = early.into_keys().max_by_key(|&card| bench.roster.cards[card].price)
        {
            recipe.set(dearest, ALWAYS);
        }
        Ok(recipe)
    }

    fn beats_the_usual(&self, bench: &Bench, recipe: &Recipe) -> Result<bool, Problem> {
        let [ours, theirs] = [("ours", recipe), ("usual", &self.usual)]
            .map(|(name, recipe)| Entrant::planned(name, self.plan(&bench.roster, recipe)));
        let mut lead = 0.0;
        for number in 0..2 * PILOTS {
            let deal = bench.pit((Series::Race, number), [&ours, &theirs])?;
            lead += play(bench, &deal, &mut |_| ()).points_of_the_first(&deal) - 0.5;
        }
        Ok(lead > 0.0)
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
            let (card, copies) = match dice.below(3) {
                0 => (dice.pick(&own).copied(), 0),
                1 => (dice.pick(&own).copied(), 1 + dice.below(ALWAYS)),
                _ => (best_of(3, &self.pool, 1.0, dice), 1 + dice.below(ALWAYS)),
            };
            return card.into_iter().for_each(|card| recipe.set(card, copies));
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
        let size = recipe.size();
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
        let mut wants = Vec::from_iter(recipe.deck());
        wants.sort_by_key(|&(card, copies)| (Reverse(roster.cards[card].price), copies >= ALWAYS));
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
