//! What it is worth that cards go from one place to another.

use turnback_core::Viewer;

use super::{Appraiser, CARD};
use crate::env::{Env, Handful};
use crate::language::{Cards, Step};
use crate::{Aim, CardId, Zone};

impl Appraiser<'_> {
    /// Where a step sends cards.
    fn destination(&self, step: &Step, env: &Env) -> Option<Zone> {
        match step {
            Step::Move(_, place) => self.referee.destination(place, env),
            Step::Discard(_) => Some(Zone::Discards),
            Step::DrawForTurn(_) => Some(Zone::Hand(self.referee.board.turn.seat)),
            _ => None,
        }
    }

    pub(super) fn moving(&self, step: &Step, cards: &Cards, env: &Env) -> i32 {
        let (referee, Some(to)) = (self.referee, self.destination(step, env)) else { return 0 };
        let count = |amount| referee.amount(amount, env).clamp(0, 20) as usize;
        let top = |places, count| -> i32 {
            let zones = referee.zones(places, env);
            let piles = zones.iter().map(|&zone| referee.board.pile(zone).iter().rev().take(count));
            piles.flatten().map(|&card| self.transfer(card, to, false)).sum()
        };
        match cards {
            // A card that passes itself on takes its worth along.
            Cards::This if matches!(to, Zone::Table(_)) => {
                let worth = self.standing[env.this.kind.index()];
                to.owner().map_or(0, |next| self.to(next, worth)) - self.to(env.me, worth)
            }
            Cards::This => 0,
            Cards::Those => env.those.iter().map(|&card| self.transfer(card, to, false)).sum(),
            Cards::Top(place, many) => top(std::slice::from_ref(place), count(many)),
            Cards::Every(places) => top(places, 20),
            Cards::Random(place) => {
                top(std::slice::from_ref(place), 1)
                    / referee.zones(std::slice::from_ref(place), env).len().max(1) as i32
            }
            Cards::Pick(pick) => {
                let zones = referee.zones(&pick.from, env);
                let is_mine = referee.first(&pick.by, env) == Some(self.me);
                let cards = zones.iter().flat_map(|&zone| referee.board.pile(zone));
                let mut worths: Vec<_> =
                    cards.map(|&card| self.transfer(card, to, false)).collect();
                // The steps before this one may be about to lay out the cards, and first pick is best.
                if zones.iter().any(|zone| matches!(zone, Zone::Middle | Zone::Aside(_))) {
                    let worth = if is_mine { 2 * CARD } else { CARD / 2 };
                    worths.resize(
                        count(&pick.count).max(worths.len()),
                        to.owner().map_or(0, |it| self.to(it, worth)),
                    );
                }
                worths.sort_unstable_by_key(|&worth| if is_mine { -worth } else { worth });
                worths
                    .iter()
                    .take(count(&pick.count))
                    .filter(|&&it| !(is_mine && pick.optional && it < 0))
                    .sum()
            }
        }
    }

    /// What it is worth to pick a card for a step, over picking none.
    pub(in crate::shrewd) fn pick(&self, step: &Step, aim: Aim, env: &Env) -> i32 {
        let forgone = if matches!(step, Step::DrawForTurn(_)) { CARD } else { 0 };
        let way = self.stand_in(aim).zip(self.destination(step, env));
        way.map_or(0, |(card, to)| {
            // The steps that follow may reward a pick, or charge for it.
            let sequel = |those| {
                let rest = step.pick().filter(|pick| pick.optional).map(|pick| &pick.rest);
                rest.map_or(0, |rest| self.block(rest, &Env { those, ..env.clone() }).worth)
            };
            let follows = sequel([card].into_iter().collect()) - sequel(Handful::new());
            self.transfer(card, to, true) - forgone + follows
        })
    }

    /// What it is worth that a card goes to a zone. Only a close look tells one card in a hand from
    /// another, since that look weighs up the card's own steps.
    fn transfer(&self, card: CardId, to: Zone, is_close: bool) -> i32 {
        let Some(from) = self.referee.board.zone_of(card) else { return 0 };
        let is_known = from.is_seen_by(Viewer::Seat(self.me));
        let in_play =
            if is_known { self.standing[self.referee.face(card).kind.index()] } else { 0 };
        let at = |zone| match zone {
            Zone::Table(seat) => self.to(seat, in_play),
            Zone::Hand(seat) if is_close && is_known => self.to(seat, self.keeping(card)),
            Zone::Hand(seat) => self.to(seat, CARD),
            _ => 0,
        };
        at(to) - at(from)
    }
}
