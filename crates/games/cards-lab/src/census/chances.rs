//! Which cards were at hand in a game, which were on offer, and which were taken.

use std::collections::BTreeSet;

use turnback_cards::playtest::Roster;
use turnback_cards::{Move, Name};
use turnback_core::{Seat, Seats};

use super::Page;
use crate::ledger::{Card, Key};
use crate::play::{Moment, Played};

/// A card's obstacle is looked up at one in so many of the questions at which it is at hand.
const ASKING: u32 = 16;
/// Most cards have been on offer by then.
const FIRST_ASKING: u32 = 4;

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Reach {
    #[default]
    None,
    Offered,
    Taken,
}

#[derive(Clone, Default)]
struct Chance {
    /// At how many free choices it was in the chooser's hand, or for sale.
    sightings: u32,
    was_held: bool,
    by_action: Reach,
    by_pick: Reach,
    obstacle: Option<Name>,
}

pub(super) struct Chances {
    cards: Vec<Chance>,
    /// Each action that was taken on a card, with its turn.
    pub(super) actions: Vec<(Seat, Card, Name, u32)>,
}

impl Chances {
    pub(super) fn new(roster: &Roster) -> Self {
        Self { cards: vec![Chance::default(); roster.cards.len()], actions: Vec::new() }
    }

    /// A card that another card or an action has a player pick, as to discard it, is not on offer by that.
    pub(super) fn watch(&mut self, &Moment { state, seat, is_settled, prospects, play }: &Moment) {
        let world = state.world();
        let is_a_reaction = world.is_a_chance_to_react();
        if !is_settled && !is_a_reaction {
            return;
        }
        for prospect in prospects {
            let Some(chance) = prospect.card.map(|card| &mut self.cards[card]) else { continue };
            let is_an_action = is_a_reaction || matches!(prospect.play, Move::Act { .. });
            let reach = if is_an_action { &mut chance.by_action } else { &mut chance.by_pick };
            *reach =
                (*reach).max(if prospect.play == *play { Reach::Taken } else { Reach::Offered });
        }
        if let Move::Act { action, .. } = play
            && let Some(card) = prospects.iter().find(|it| it.play == *play).and_then(|it| it.card)
        {
            self.actions.push((seat, card, action.clone(), world.turns()));
        }
        world.at_hand(seat, false).for_each(|card| self.cards[card].was_held = true);
        for card in
            world.at_hand(seat, prospects.iter().any(|it| it.is_for_sale)).filter(|_| is_settled)
        {
            let chance = &mut self.cards[card];
            let is_shut_out = chance.by_action.max(chance.by_pick) == Reach::None;
            chance.sightings += 1;
            if is_shut_out && chance.sightings % ASKING == FIRST_ASKING && chance.obstacle.is_none()
            {
                chance.obstacle = world.obstacle_to(seat, card);
            }
        }
    }

    /// For each card, whether anyone held it or took it.
    pub(super) fn had(&self) -> Vec<bool> {
        self.cards.iter().map(|it| it.was_held || it.by_action == Reach::Taken).collect()
    }

    /// In a game that has actions on cards, only those count. What is taken counts if the bot `was_free`.
    pub(super) fn count(&self, played: &Played, was_free: bool, page: &mut Page) {
        let has_actions = self.cards.iter().any(|it| it.by_action != Reach::None);
        let seats = Seats::all(page.roster.seats.len() as u8).iter();
        let left: Vec<_> =
            seats.flat_map(|seat| played.game.state().world().at_hand(seat, false)).collect();
        for (card, chance) in self.cards.iter().enumerate() {
            let reach = if has_actions { chance.by_action } else { chance.by_pick };
            match (reach, &chance.obstacle) {
                (Reach::None, Some(why)) => {
                    page.show(Key::Offered(card), false, vec![why.to_string()]);
                }
                (Reach::None, None) if chance.sightings == 0 => {}
                (Reach::None, None) => page.show(Key::Offered(card), false, Vec::new()),
                _ => page.add(Key::Offered(card), true),
            }
            if reach != Reach::None && was_free {
                page.show(Key::Taken(card), reach == Reach::Taken, Vec::new());
            }
            if chance.was_held {
                page.add(Key::Stuck(card), reach != Reach::Taken && left.contains(&card));
            }
        }
        for action in self.actions.iter().map(|(_, _, action, _)| action).collect::<BTreeSet<_>>() {
            page.add(Key::Action(action.clone()), 1);
        }
    }
}
