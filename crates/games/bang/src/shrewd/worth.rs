//! What effects are worth, read from their steps. An unknown card in one's own hand is worth 100.

mod holdings;

use turnback_core::{Seat, Viewer};

use super::suspicion::Regard;
use crate::board::Face;
use crate::env::Env;
use crate::language::{Cards, Filter, Players, Step, Steps};
use crate::referee::Referee;
use crate::{AbilityId, Aim, CardId, Zone};

pub(super) const CARD: i32 = 100;
const TURN: i32 = 3 * CARD;
const VICTORY: i32 = 100 * CARD;
/// How far loops are followed.
const ROUNDS: i32 = 4;

#[derive(Clone, Copy)]
pub(super) struct Appraiser<'a> {
    pub(super) referee: Referee<'a>,
    /// Whose interests it serves, and whose hand it may look at.
    me: Seat,
    regard: Regard,
    standing: &'a [i32],
    /// Which time round a loop this is, if inside one.
    round: Option<i32>,
}

/// What some steps are worth, and the chance in a hundred that no `Stop` cuts them short.
#[derive(Clone, Copy)]
struct Outlook {
    worth: i32,
    goes_on: i32,
}

impl From<i32> for Outlook {
    fn from(worth: i32) -> Self {
        Self { worth: worth.clamp(-VICTORY, VICTORY), goes_on: 100 }
    }
}

impl Outlook {
    fn then(self, next: Self) -> Self {
        let worth = self.worth + next.worth * self.goes_on / 100;
        Self { goes_on: self.goes_on * next.goes_on / 100, ..worth.into() }
    }

    fn or(self, chance: i32, otherwise: Self) -> Self {
        let mix = |a: i32, b: i32| (a * chance + b * (100 - chance)) / 100;
        Self {
            worth: mix(self.worth, otherwise.worth),
            goes_on: mix(self.goes_on, otherwise.goes_on),
        }
    }
}

impl<'a> Appraiser<'a> {
    pub(super) fn new(referee: Referee<'a>, me: Seat, regard: Regard, standing: &'a [i32]) -> Self {
        Self { referee, me, regard, standing, round: None }
    }

    /// One who cares for a single seat, and for nobody else.
    pub(super) fn selfish(referee: Referee<'a>, me: Seat, standing: &'a [i32]) -> Self {
        Self::new(
            referee,
            me,
            std::array::from_fn(|seat| if seat == me.index() { 100 } else { 0 }),
            standing,
        )
    }

    fn to(&self, seat: Seat, worth: i32) -> i32 {
        self.regard[seat.index()] * worth.clamp(-VICTORY, VICTORY) / 100
    }

    /// What comes of a seat's using an ability, leaving aside the cards that it spends.
    pub(super) fn act(
        &self,
        seat: Seat,
        id: AbilityId,
        card: Option<CardId>,
        aim: Option<Aim>,
    ) -> i32 {
        let ability = self.referee.catalog.ability(id);
        let mut env = Env::new(seat, Face { kind: ability.owner, card });
        env.them = aim.and_then(|aim| self.referee.aimed_at(aim));
        env.those.extend(aim.and_then(|aim| self.stand_in(aim)));
        let placed =
            self.referee.placement(id, &env).map(|holder| self.placing(ability.owner, holder));
        placed.unwrap_or_default() + self.steps(&ability.steps, &env)
    }

    fn stand_in(&self, aim: Aim) -> Option<CardId> {
        match aim {
            Aim::Card(card) => Some(card),
            Aim::Hand(seat) => self.referee.board.pile(Zone::Hand(seat)).first().copied(),
            Aim::Player(_) => None,
        }
    }

    pub(super) fn steps(&self, steps: &Steps, env: &Env) -> i32 {
        self.outlook(steps, env).worth
    }

    fn outlook(&self, steps: &Steps, env: &Env) -> Outlook {
        let steps = self.referee.catalog.block(&steps.block).iter();
        steps.fold(0.into(), |so_far: Outlook, step| so_far.then(self.step(step, env)))
    }

    fn step(&self, step: &Step, env: &Env) -> Outlook {
        let referee = self.referee;
        let amount = |amount| referee.amount(amount, env).clamp(0, 20);
        let sum = |who: &Players, worth: &dyn Fn(Seat) -> i32| -> Outlook {
            referee
                .in_game(who, env)
                .iter()
                .map(|seat| self.to(seat, worth(seat)))
                .sum::<i32>()
                .into()
        };
        match step {
            Step::Draw(who, count) => sum(who, &|_| CARD * amount(count)),
            Step::Heal(who, life) => {
                sum(who, &|seat| self.life(seat, amount(life).min(referee.wounds(seat))))
            }
            Step::Damage(who, life) | Step::LoseLife(who, life) => {
                sum(who, &|seat| self.life(seat, -amount(life)))
            }
            Step::Shoot(who) => sum(who, &|seat| self.shot_at(seat)),
            Step::Miss => self.to(env.me, -self.life(env.me, -1)).into(),
            Step::AddMisses(more) | Step::AddDamage(more) => self
                .to(env.them.unwrap_or(env.me), -CARD * referee.amount(more, env).clamp(-3, 3))
                .into(),
            Step::Move(cards, _) | Step::Discard(cards) | Step::DrawForTurn(cards) => {
                self.moving(step, cards, env).into()
            }
            Step::Demand { who, card, otherwise, .. } => {
                self.for_each(who, env, |this, env, seat| {
                    Outlook::from(this.to(seat, -CARD))
                        .or(this.chance_to_meet(seat, card), this.outlook(otherwise, env))
                })
            }
            Step::Check { wanted, then, otherwise } => {
                self.outlook(then, env).or(self.share_of_deck(wanted), self.outlook(otherwise, env))
            }
            Step::Choose { who, options, .. } => {
                let is_friendly =
                    referee.first(who, env).is_none_or(|it| self.regard[it.index()] >= 0);
                let outlooks = options.iter().map(|option| self.outlook(&option.steps, env));
                outlooks
                    .max_by_key(|it| if is_friendly { it.worth } else { -it.worth })
                    .unwrap_or(0.into())
            }
            Step::If(test, then) if referee.holds(test, env) => self.outlook(then, env),
            Step::IfElse(test, then, otherwise) => {
                self.outlook(if referee.holds(test, env) { then } else { otherwise }, env)
            }
            Step::Each(who, steps) => {
                self.for_each(who, env, |this, env, _| this.outlook(steps, env))
            }
            Step::Repeat(times, body) => self.rounds(body, amount(times), env),
            Step::While(test, body) if referee.holds(test, env) => self.rounds(body, 1, env),
            Step::Loop(body) => self.rounds(body, ROUNDS, env),
            Step::Stop => Outlook { worth: 0, goes_on: 0 },
            Step::Afterwards(steps) => self.outlook(steps, env),
            Step::EndTurn => self.to(env.me, -TURN).into(),
            Step::Win(who) => {
                (if referee.players(who, env).contains(self.me) { VICTORY } else { -VICTORY })
                    .into()
            }
            Step::If(..) | Step::While(..) | Step::Show(_) | Step::Say(_) => 0.into(),
        }
    }

    /// Inside one of these only the first player of another is looked at, so nesting stays cheap.
    fn for_each(
        &self,
        who: &Players,
        env: &Env,
        outlook: impl Fn(&Self, &Env, Seat) -> Outlook,
    ) -> Outlook {
        let seats =
            self.referee.in_game(who, env).iter().take(if env.depth < 2 { usize::MAX } else { 1 });
        seats.fold(0.into(), |so_far: Outlook, seat| {
            so_far.then(outlook(self, &Env { depth: env.depth + 1, ..env.about(seat) }, seat))
        })
    }

    fn rounds(&self, body: &Steps, times: i32, env: &Env) -> Outlook {
        let times = if self.round.is_some() { times.min(1) } else { times };
        let rounds =
            (0..times).map(|round| Self { round: Some(round), ..*self }.outlook(body, env));
        rounds.fold(0.into(), Outlook::then).worth.into()
    }

    /// What a change of life is worth to the one whose life it is. The last points are the dearest.
    fn life(&self, seat: Seat, change: i32) -> i32 {
        let life = self.referee.board.player(seat).life;
        let point = |level: i32| match level {
            ..=1 => 700,
            2 => 340,
            3 => 260,
            _ => 220,
        };
        let lowest = if change < 0 { (life + change).max(0) } else { life };
        change.signum() * (lowest + 1..=life.max(life + change)).map(point).sum::<i32>()
    }

    fn shot_at(&self, seat: Seat) -> i32 {
        let defences =
            self.referee.board.pile(Zone::Hand(seat)).len() + self.referee.in_play(seat).count();
        let hits = (0..defences.min(10)).fold(100, |chance, _| chance * 84 / 100);
        Outlook::from(self.life(seat, -1)).or(hits, (-CARD).into()).worth
    }

    fn share_of_deck(&self, wanted: &Filter) -> i32 {
        let cards = 0..self.referee.catalog.legend.cards.len() as u16;
        let fitting =
            cards.clone().filter(|&it| self.referee.matches(wanted, self.referee.face(CardId(it))));
        (100 * fitting.count() / cards.len()) as i32
    }

    fn chance_to_meet(&self, seat: Seat, wanted: &Filter) -> i32 {
        let (hand, spent) =
            (self.referee.board.pile(Zone::Hand(seat)), self.round.unwrap_or_default());
        if seat == self.me {
            let fitting = hand.iter().filter(|&&card| self.referee.meets(seat, card, wanted));
            return if fitting.count() as i32 > spent { 100 } else { 0 };
        }
        let share = self.share_of_deck(wanted);
        100 - (2 * spent..hand.len().min(10) as i32)
            .fold(100, |lacks, _| lacks * (100 - share) / 100)
    }

    /// Where a step sends cards.
    fn destination(&self, step: &Step, env: &Env) -> Option<Zone> {
        match step {
            Step::Move(_, place) => self.referee.destination(place, env),
            Step::Discard(_) => Some(Zone::Discards),
            Step::DrawForTurn(_) => Some(Zone::Hand(self.referee.board.turn.seat)),
            _ => None,
        }
    }

    fn moving(&self, step: &Step, cards: &Cards, env: &Env) -> i32 {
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
    pub(super) fn pick(&self, step: &Step, aim: Aim, env: &Env) -> i32 {
        let forgone = if matches!(step, Step::DrawForTurn(_)) { CARD } else { 0 };
        let way = self.stand_in(aim).zip(self.destination(step, env));
        way.map_or(0, |(card, to)| self.transfer(card, to, true) - forgone)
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
