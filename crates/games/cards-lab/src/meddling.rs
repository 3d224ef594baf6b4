//! Where the lab makes a move in a bot's place.

use std::cmp::{Ordering, Reverse};

use turnback_cards::playtest::{Prospect, Roster};
use turnback_cards::{Cards, Move, Name, Thing};
use turnback_core::{Dice, Seat};

use crate::ledger::Card;

/// One purchase in so many is drawn by lot.
const SWAP_IN: u32 = 3;
/// A restless player passes or declines one time in so many.
const REST_IN: u32 = 12;
/// They shun one action in so many for a whole game. Without attacks, say, all cards come into play.
const SHUN_IN: u32 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Meddling {
    None,
    /// Now and then a coin decides between two of the cards that are for sale.
    Swaps,
    /// Players make random moves, and seldom stop while they can go on.
    Restless,
}

/// A player has taken one card in place of another, by the toss of a coin.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Swap {
    pub(crate) seat: Seat,
    pub(crate) taken: Card,
    pub(crate) left: Card,
}

pub(crate) struct Meddler<'a> {
    roster: &'a Roster,
    meddling: Meddling,
    dice: Dice,
    /// Each action that has been on offer, with whether it is shunned.
    actions: Vec<(Name, bool)>,
    pub(crate) swaps: Vec<Swap>,
}

impl<'a> Meddler<'a> {
    pub(crate) fn new(roster: &'a Roster, meddling: Meddling, dice: Dice) -> Self {
        Self { roster, meddling, dice, actions: Vec::new(), swaps: Vec::new() }
    }

    /// The move to make, unless that is left to the bot.
    pub(crate) fn choose(
        &mut self,
        world: &Cards,
        seat: Seat,
        prospects: &[Prospect],
    ) -> Option<Move> {
        match self.meddling {
            Meddling::Swaps => self.swap(seat, prospects),
            Meddling::Restless if !world.is_a_chance_to_react() => self.go_on(prospects),
            _ => None,
        }
    }

    fn swap(&mut self, seat: Seat, prospects: &[Prospect]) -> Option<Move> {
        let mut wares: Vec<_> = prospects.iter().filter(|it| it.is_for_sale).collect();
        if wares.len() < 2 || !self.dice.chance(1, SWAP_IN) {
            return None;
        }
        // Dear cards are seldom on offer, so the cheapest of three is passed over.
        self.dice.shuffle(&mut wares);
        wares.truncate(3);
        wares.sort_by_key(|it| Reverse(it.card.and_then(|card| self.roster.cards[card].price)));
        self.dice.shuffle(&mut wares[..2]);
        let (taken, left) = wares[0].card.zip(wares[1].card).filter(|(a, b)| a != b)?;
        self.swaps.push(Swap { seat, taken, left });
        Some(wares[0].play.clone())
    }

    fn go_on(&mut self, prospects: &[Prospect]) -> Option<Move> {
        if self.dice.chance(1, REST_IN) {
            return None;
        }
        let mut plays: Vec<_> = prospects.iter().map(|it| &it.play).collect();
        plays.retain(|play| !self.is_shunned(play));
        if plays.iter().any(|play| !is_idle(play)) {
            plays.retain(|play| !is_idle(play));
        }
        self.dice.pick(&plays).map(|&play| play.clone())
    }

    fn is_shunned(&mut self, play: &Move) -> bool {
        let Move::Act { action, .. } = play else { return false };
        match self.actions.iter().find(|(known, _)| known == action) {
            Some(&(_, is_shunned)) => is_shunned,
            None => self.actions.push_mut((action.clone(), self.dice.chance(1, SHUN_IN))).1,
        }
    }
}

fn is_idle(play: &Move) -> bool {
    matches!(play, Move::Pass | Move::Pick { thing: Thing::Truth(false), .. })
}

impl Swap {
    /// Each of its two cards, with 1 for the one that was taken and -1 for the other, and how the
    /// other's price compares with its own.
    pub(crate) fn sides(self, roster: &Roster) -> [(Card, f64, Ordering); 2] {
        let order = roster.cards[self.left].price.cmp(&roster.cards[self.taken].price);
        [(self.taken, 1.0, order), (self.left, -1.0, order.reverse())]
    }
}
