//! The one definition of what may be played, used and picked, and of why not.

use serde::{Deserialize, Serialize};
use turnback_core::{Seat, Viewer};

use super::Referee;
use crate::board::{Face, Tally};
use crate::env::Env;
use crate::language::{Filter, Limit, Players, Window};
use crate::{AbilityId, Aim, CardId, Colour, EventId, KindId, Move, Sort, Zone};

/// Why something cannot be played or used now. A later one is more to the point than an earlier.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Obstacle {
    /// It is no answer to what is being asked.
    NoAnswer,
    /// It is only ever an answer, and nothing is being asked.
    OnlyAnAnswer,
    /// It has been used as often as it may be.
    UsedUp,
    /// The hand lacks this many other cards to pay with.
    Cost(u8),
    /// There is nothing to aim it at.
    NoTarget,
    /// Nobody is within reach.
    OutOfReach,
    /// Another of its name is on the table.
    Twin,
    /// This ability's own condition fails.
    Condition(AbilityId),
}

/// A player's chance to use abilities.
#[derive(Clone, Copy)]
pub(crate) struct Occasion {
    pub(crate) seat: Seat,
    pub(crate) window: Window,
    /// Who is being answered.
    pub(crate) source: Option<Seat>,
    /// What is being answered.
    pub(crate) event: Option<EventId>,
}

impl Occasion {
    pub(crate) fn env(self, this: Face) -> Env {
        Env { source: self.source, cause: self.event, ..Env::new(self.seat, this) }
    }

    pub(crate) fn tally(self, ability: AbilityId, limit: &Limit) -> Tally {
        match limit {
            Limit::Once => Tally::InAnswerTo(ability, self.event),
            Limit::PerTurn(_) => Tally::Ability(ability),
            Limit::Shared(value) => Tally::Shared(value.index),
        }
    }
}

impl Referee<'_> {
    /// Adds all that can be done on an occasion: first with what is in play, then with the hand.
    pub(crate) fn acts(self, occasion: Occasion, moves: &mut Vec<Move>) {
        for (ability, card) in self.in_play(occasion.seat) {
            self.ways(occasion, ability, card, moves).ok();
        }
        for &card in self.board.pile(Zone::Hand(occasion.seat)) {
            for ability in self.plays(occasion.seat, card) {
                self.ways(occasion, ability, Some(card), moves).ok();
            }
        }
    }

    /// The abilities of what a player has in play, each with its card if it has one.
    pub(crate) fn in_play(self, seat: Seat) -> impl Iterator<Item = (AbilityId, Option<CardId>)> {
        self.catalog.usable.iter().filter_map(move |&ability| {
            let owner = self.catalog.ability(ability).owner;
            self.board
                .holders(owner)
                .contains(seat)
                .then(|| (ability, self.held(seat, owner).this.card))
        })
    }

    /// What a card counts as for the player who holds it: itself, and then any other.
    #[inline]
    pub(crate) fn identities(self, seat: Seat, card: CardId) -> impl Iterator<Item = KindId> {
        let face = self.face(card);
        let applies = self.catalog.treats.iter().filter(move |treat| {
            self.board.holders(treat.owner).contains(seat)
                && self.matches(&treat.cards, face)
                && self.allows(treat.test.as_ref(), &self.held(seat, treat.owner))
        });
        let aliases = applies.map(|treat| KindId(treat.alias.index));
        std::iter::once(face.kind).chain(aliases.filter(move |&alias| alias != face.kind))
    }

    /// The abilities with which a card in a hand might be played.
    #[inline]
    pub(crate) fn plays(self, seat: Seat, card: CardId) -> impl Iterator<Item = AbilityId> {
        self.identities(seat, card).flat_map(|kind| self.catalog.traits(kind).plays.iter().copied())
    }

    /// Whether a card in a hand meets a demand.
    pub(crate) fn meets(self, seat: Seat, card: CardId, wanted: &Filter) -> bool {
        self.identities(seat, card)
            .any(|kind| self.matches(wanted, Face { kind, card: Some(card) }))
    }

    /// Whose table a card goes to when it is played with an ability, unless it is discarded.
    pub(crate) fn placement(self, id: AbilityId, env: &Env) -> Option<Seat> {
        let ability = self.catalog.ability(id);
        let stays = ability.is_from_hand
            && self.catalog.legend.kind(ability.owner).sort == Sort::Card(Colour::Blue)
            && env.this.card.is_some_and(|card| self.face(card).kind == ability.owner);
        stays.then(|| env.them.filter(|_| ability.target.is_some()).unwrap_or(env.me))
    }

    /// Adds a move for each way to aim an ability, or says why there is none.
    pub(crate) fn ways(
        self,
        occasion: Occasion,
        id: AbilityId,
        card: Option<CardId>,
        moves: &mut Vec<Move>,
    ) -> Result<(), Obstacle> {
        let ability = self.catalog.ability(id);
        if !ability.when.contains(&occasion.window) {
            let is_turn = occasion.window == Window::MyTurn;
            return Err(if is_turn { Obstacle::OnlyAnAnswer } else { Obstacle::NoAnswer });
        }
        let env = occasion.env(Face { kind: ability.owner, card });
        if ability.limit.as_ref().is_some_and(|limit| self.is_used_up(occasion, id, limit, &env)) {
            return Err(Obstacle::UsedUp);
        }
        let hand = self.board.pile(Zone::Hand(occasion.seat));
        if hand.len() < usize::from(ability.cost) + usize::from(ability.is_from_hand) {
            return Err(Obstacle::Cost(ability.cost));
        }

        let needs_reach = matches!(ability.target, Some(Players::InReach));
        let mut verdict = Err(if needs_reach { Obstacle::OutOfReach } else { Obstacle::NoTarget });
        let mut aimed = env.clone();
        let mut consider = |aim: Option<Aim>| {
            aimed.them = aim.and_then(|aim| self.aimed_at(aim));
            let has_twin = |seat| self.board.holders(ability.owner).contains(seat);
            if !self.allows(ability.test.as_ref(), &aimed) {
                verdict = verdict.or(Err(Obstacle::Condition(id)));
            } else if self.placement(id, &aimed).is_some_and(has_twin) {
                verdict = verdict.or(Err(Obstacle::Twin));
            } else {
                moves.push(Move::Act { ability: id, card, aim });
                verdict = Ok(());
            }
        };
        if let Some(target) = &ability.target {
            let targets = self.in_game(target, &env).round_from(env.me);
            targets.for_each(|seat| consider(Some(Aim::Player(seat))));
        } else if ability.pick.is_empty() {
            consider(None);
        } else {
            let zones = self.zones(&ability.pick, &env);
            self.picks(env.me, &zones, &Filter::Any, card.as_slice(), |aim| consider(Some(aim)));
        }
        verdict
    }

    fn is_used_up(self, occasion: Occasion, id: AbilityId, limit: &Limit, env: &Env) -> bool {
        let entry = (occasion.seat, occasion.tally(id, limit));
        let used = self.board.turn.uses.iter().filter(|&&other| other == entry).count() as i32;
        used >= match limit {
            Limit::Once => 1,
            Limit::PerTurn(times) => self.amount(times, env),
            Limit::Shared(value) => self.named_value(occasion.seat, value.index),
        }
    }

    /// The player who is aimed at, or whose card is.
    pub(crate) fn aimed_at(self, aim: Aim) -> Option<Seat> {
        match aim {
            Aim::Player(seat) | Aim::Hand(seat) => Some(seat),
            Aim::Card(card) => self.board.zone_of(card)?.owner(),
        }
    }

    /// Offers each card that a player can see and that is not `taken`, and each hidden hand.
    pub(crate) fn picks(
        self,
        chooser: Seat,
        zones: &[Zone],
        like: &Filter,
        taken: &[CardId],
        mut offer: impl FnMut(Aim),
    ) {
        for &zone in zones {
            let mut left = self.board.pile(zone).iter().filter(|card| !taken.contains(card));
            if zone.is_seen_by(Viewer::Seat(chooser)) {
                left.filter(|&&it| self.matches(like, self.face(it)))
                    .for_each(|&it| offer(Aim::Card(it)));
            } else if let (Zone::Hand(seat), Some(_)) = (zone, left.next()) {
                offer(Aim::Hand(seat));
            }
        }
    }
}
