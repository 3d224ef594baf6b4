//! Who knows what. For each viewer a card is either known, or in a pool: the viewer knows which
//! faces the cards of a pool have among them, and not which has which.
//!
//! In the blurred part of a private pile, others know only which pools its cards are in. So what a
//! viewer learns there must not depend on the places of those cards.

use std::ops::BitOr;

use smallvec::SmallVec;
use turnback_core::{Dice, Seat};

use crate::ids::{CardId, PileId};
use crate::program::{Program, Visibility};
use crate::table::{Pile, Table};
use crate::viewers::{Eye, KNOWN, SPECTATOR, Viewers, eye};

type Cards = SmallVec<[CardId; 16]>;

impl Table {
    /// Those who do not know every one of these cards.
    pub(crate) fn unsure_of(&self, cards: &[CardId]) -> Viewers {
        let unsure = |&card: &CardId| Viewers::such_that(|eye| self[card].pools[eye] != KNOWN);
        cards.iter().map(unsure).fold(Viewers::NONE, Viewers::and)
    }

    /// Some cards of a pile are shown. It says whether that was news to anyone.
    pub(crate) fn learn(&mut self, cards: &[CardId], viewers: Viewers) -> bool {
        let mut is_news = false;
        for &card in cards {
            let pools = &self[card].pools;
            let learners = viewers.among(Viewers::such_that(|eye| pools[eye] != KNOWN));
            if learners.is_empty() {
                continue;
            }
            is_news = true;
            self.account_for(card, cards, learners);
            learners.eyes().for_each(|eye| self[card].pools[eye] = KNOWN);
        }
        is_news
    }

    /// Settles which of the blurred cards of its pile a card that is shown will pass for.
    fn account_for(&mut self, card: CardId, shown: &[CardId], learners: Viewers) {
        let pile = &self[self[card].pile];
        let blurred = &pile.cards[..pile.blurred];
        let identity = self[card].identity;
        let pools = self[card].pools;
        let is_in_doubt = |other: &CardId| {
            let is_a_twin = self[*other].identity == identity && *other != card;
            // With no early way out, all the viewers are tried at once.
            let differs = |(&theirs, ours): (&u32, u32)| theirs != KNOWN && theirs != ours;
            self[*other].pools.iter().zip(pools).map(differs).fold(is_a_twin, BitOr::bitor)
        };
        if !blurred.iter().any(is_in_doubt) || !blurred.contains(&card) {
            return;
        }
        let blurred = Cards::from_slice(blurred);
        let mut twins = blurred.clone();
        twins.retain(|it| self[*it].identity == identity && !shown.contains(it));
        // All should take it for the same copy, as far as they can.
        twins.sort_by_key(|&it| self[it].pools[SPECTATOR] != KNOWN);
        for eye in learners.eyes() {
            if let Some(&twin) = twins.iter().find(|&&it| self[it].pools[eye] == KNOWN) {
                self[twin].pools[eye] = pools[eye];
                continue;
            }
            let mut suspects = self.pools_of(&blurred, eye);
            if suspects.len() > 1 {
                let copies = self.cards.iter().filter(|it| it.identity == identity);
                let possible: SmallVec<[u32; 8]> = copies.map(|it| it.pools[eye]).collect();
                suspects.retain(|pool| possible.contains(pool));
                self.unite(&suspects, eye);
            }
        }
    }

    /// The pools of those cards that a viewer does not know, in order.
    pub(crate) fn pools_of(&self, cards: &[CardId], eye: Eye) -> SmallVec<[u32; 4]> {
        let mut pools = SmallVec::new();
        for pool in cards.iter().map(|&it| self[it].pools[eye]).filter(|&it| it != KNOWN) {
            if let Err(place) = pools.binary_search(&pool) {
                pools.insert(place, pool);
            }
        }
        pools
    }

    /// Makes one pool of several. It takes the first's number.
    fn unite(&mut self, pools: &[u32], eye: Eye) {
        let [first, others @ ..] = pools else { return };
        if !others.is_empty() {
            let theirs = self.cards.iter_mut().map(|card| &mut card.pools[eye]);
            theirs.filter(|pool| others.contains(pool)).for_each(|pool| *pool = *first);
        }
    }

    /// Some viewers lose track of which of a pile's first cards is which.
    fn mix(&mut self, pile: PileId, count: usize, viewers: Viewers) {
        let fresh = self.tick();
        if count < 2 {
            return;
        }
        let cards = std::mem::take(&mut self[pile].cards);
        for eye in viewers.eyes() {
            let pools = self.pools_of(&cards[..count], eye);
            self.unite(&pools, eye);
            let pool = pools.first().copied().unwrap_or(fresh);
            cards[..count].iter().for_each(|&card| self[card].pools[eye] = pool);
        }
        self[pile].cards = cards;
    }

    /// Some cards are about to go from one pile to another. It says whether anyone learns anything.
    pub(crate) fn follow(
        &mut self,
        program: &Program,
        cards: &[CardId],
        origin: PileId,
        destination: PileId,
    ) -> Followed {
        let blind = program[origin].hidden_from;
        let still_blind = blind.among(program[destination].hidden_from);
        let pile = &mut self[origin];
        let is_all = cards.len() == pile.cards.len();
        if program[origin].sight == Visibility::Private && !is_all {
            pile.blur_unless_picked(cards);
        }
        let blurred = pile.blurred;
        let stays_blurred =
            is_all && blurred > 1 && program[destination].sight == Visibility::Private;
        let is_news = !blind.is_empty() && self.learn(cards, blind.but(still_blind));
        if !still_blind.is_empty() && !stays_blurred {
            self.mix(origin, blurred, still_blind);
        }
        Followed { is_news, stays_blurred }
    }

    pub(crate) fn shuffle(&mut self, program: &Program, pile: PileId, dice: &mut Dice) {
        let info = &program[pile];
        dice.shuffle(&mut self[pile].cards);
        self.mix(pile, self[pile].cards.len(), info.hidden_from);
        (self[pile].blurred, self[pile].picked) = (0, 0);
        if info.sight == Visibility::Hidden {
            for place in 0..self[pile].cards.len() {
                let card = self[pile].cards[place];
                self[card].holder = info.seat;
            }
        }
    }

    /// Each viewer knows the cards that they see, and of the others only which they are in all.
    pub(crate) fn forget_all_unseen(&mut self) {
        let pool = self.tick();
        for card in &mut self.cards {
            card.pools =
                std::array::from_fn(|eye| if card.hidden_from.has(eye) { pool } else { KNOWN });
        }
    }

    /// Some items were picked by a seat, or else by the dice. Those who do not see a card's pile
    /// must not learn which of its cards that was.
    pub(crate) fn hide_pick(
        &mut self,
        program: &Program,
        cards: impl Iterator<Item = CardId>,
        picker: Option<Seat>,
    ) {
        let mut piles: SmallVec<[PileId; 2]> = SmallVec::new();
        for card in cards {
            let pile = self[card].pile;
            let is_the_first = !piles.contains(&pile);
            piles.extend(is_the_first.then_some(pile));
            match (program[pile].sight, picker) {
                (Visibility::Private, _) => self[pile].set_apart(card, is_the_first),
                (Visibility::Hidden, Some(picker)) if is_the_first => {
                    let others = program[pile].hidden_from.but(Viewers::only(eye(picker)));
                    self.mix(pile, self[pile].cards.len(), others);
                }
                _ => {}
            }
        }
    }
}

/// What viewers made of a move.
pub(crate) struct Followed {
    pub(crate) is_news: bool,
    /// The cards were not told apart, and come to a pile where they need not be.
    pub(crate) stays_blurred: bool,
}

impl Pile {
    pub(crate) fn blur(&mut self) {
        (self.blurred, self.picked) = (self.cards.len(), 0);
    }

    /// The rules may have singled these cards out by their faces, so their places must not be told.
    pub(crate) fn blur_unless_picked(&mut self, cards: &[CardId]) {
        let picked = &self.cards[self.blurred - self.picked..self.blurred];
        if !cards.iter().all(|card| picked.contains(card)) {
            self.blur();
        }
    }

    /// A picked card goes to the top, so that its place says nothing.
    fn set_apart(&mut self, card: CardId, is_the_first: bool) {
        let picked = if is_the_first { 0 } else { self.picked };
        self.take_out(card);
        self.cards.push(card);
        self.blurred = self.cards.len();
        self.picked = (picked + 1).min(self.blurred);
    }
}
