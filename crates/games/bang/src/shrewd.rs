//! A bot that works out who is who, and values each move by the effects that it declares.

mod suspicion;
mod worth;

use suspicion::Suspicion;
use turnback_ai::{Bot, Decision, Sight};
use turnback_core::Seat;
use worth::{Appraiser, CARD};

use crate::board::Face;
use crate::env::Env;
use crate::language::{Step, Window};
use crate::referee::Referee;
use crate::{
    Aim, Bang, BangSetup, BangView, CardId, Colour, Event, Happened, Move, Question, Sort, Topic,
};

/// A user's card may be worth using for ever, and the turn has to end.
const MAX_ACTS_PER_TURN: u32 = 40;

pub(crate) struct Shrewd {
    setup: BangSetup,
    suspicion: Suspicion,
    /// What each kind is worth to a player who has it in play.
    standing: Vec<i32>,
    /// The last move that was aimed at a card, to blame for that card's loss.
    last_aimed: Option<(Event, Seat)>,
    acts_this_turn: u32,
}

impl Shrewd {
    pub(crate) fn new(setup: &BangSetup) -> Self {
        Self {
            setup: setup.clone(),
            suspicion: Suspicion::default(),
            standing: Vec::new(),
            last_aimed: None,
            acts_this_turn: 0,
        }
    }

    /// Notes who has hurt or helped whom.
    fn observe(&mut self, event: &Event, referee: Referee) {
        match event.what {
            Happened::TurnBegan { .. } => self.acts_this_turn = 0,
            Happened::Acted { seat, ability, card, aim: Some(aim @ Aim::Player(them)) } => {
                let victims_view = Appraiser::selfish(referee, them, &self.standing);
                self.suspicion.note(
                    seat,
                    them,
                    -2 * victims_view
                        .act(&Env::new(seat, Face::default()), ability, card, Some(aim))
                        .signum(),
                );
            }
            Happened::Acted { seat, aim: Some(_), .. } => self.last_aimed = Some((*event, seat)),
            Happened::Moved { card, from, .. } => {
                let actor = self.last_aimed.filter(|(aimed, _)| event.cause == Some(aimed.id));
                if let (Some((_, actor)), Some(them)) = (actor, from.owner()) {
                    let in_play =
                        card.filter(|_| from.is_public()).map(|card| referee.face(card).kind);
                    self.suspicion.note(
                        actor,
                        them,
                        2 * in_play.map_or(1, |it| self.standing[it.index()].signum()),
                    );
                }
            }
            Happened::Life { seat, change, source: Some(source), .. } => {
                self.suspicion.note(source, seat, -change.signum());
            }
            _ => {}
        }
    }
}

impl Bot<Bang> for Shrewd {
    fn think(&mut self, sight: &Sight<Bang>) -> Decision<Bang> {
        // Of equals the last is taken, which is to pass.
        let best = self.weigh(sight).into_iter().max_by_key(|&(_, worth)| worth);
        best.map_or_else(Decision::pass, |(option, _)| Decision::play(option))
    }

    fn weigh(&mut self, sight: &Sight<Bang>) -> Vec<(Move, i64)> {
        let (view, setup) = (sight.view(), self.setup.clone());
        let Some(question) = view.question else { return Vec::new() };
        // Its hidden cards and roles are stand-ins, good for counting.
        let board = view.board(setup.catalog(), view.unknown_roles(), |_| {});
        let referee = Referee::new(setup.catalog(), &board);
        if self.standing.is_empty() {
            self.standing = Appraiser::standings(referee, question.seat);
        }
        sight.events().for_each(|event| self.observe(event, referee));

        self.acts_this_turn += 1;
        if self.acts_this_turn > MAX_ACTS_PER_TURN && view.options.contains(&Move::Pass) {
            return vec![(Move::Pass, 0)];
        }
        let regard = self.suspicion.regard(setup.catalog(), &view, question.seat);
        let judge = Judge {
            appraiser: Appraiser::new(referee, question.seat, regard, &self.standing),
            view: &view,
            question,
        };
        view.options.iter().map(|&option| (option, judge.rate(option).into())).collect()
    }
}

/// Rates the options of one question. Passing is worth 0.
struct Judge<'a> {
    appraiser: Appraiser<'a>,
    view: &'a BangView,
    question: Question,
}

impl Judge<'_> {
    fn rate(&self, option: Move) -> i32 {
        let (appraiser, Question { seat, topic, kind, by, them, .. }) =
            (&self.appraiser, self.question);
        let catalog = appraiser.referee.catalog;
        let this = Face { kind: kind.unwrap_or_default(), card: None };
        let env = Env { them, ..Env::new(by.unwrap_or(seat), this) };
        match (option, topic) {
            (Move::Act { ability, card, aim }, _) => self.rate_act(ability, card, aim),
            (Move::Pick(aim), Topic::Pick(step, _)) => {
                appraiser.pick(catalog.step(step), aim, &env)
            }
            (Move::Pick(Aim::Player(seat)), Topic::PickPlayer(step, _)) => match catalog.step(step)
            {
                Step::PickPlayers(pick) => appraiser.naming(pick, seat, &env),
                _ => 0,
            },
            (Move::Choose(_), Topic::Offer(step)) => {
                match (catalog.step(step), self.view.offered) {
                    (Step::OfferCharacter(steps), Some(offered)) => {
                        appraiser.becoming(offered) + appraiser.steps(steps, &env)
                    }
                    _ => 0,
                }
            }
            (Move::Pick(Aim::Card(card)), Topic::Demand(step) | Topic::Check(step)) => {
                match catalog.step(step) {
                    Step::Demand { otherwise, .. } => {
                        -appraiser.steps(otherwise, &env) - appraiser.keeping(card)
                    }
                    Step::Check { wanted, then, otherwise } => {
                        let matched =
                            appraiser.referee.matches(wanted, appraiser.referee.face(card));
                        appraiser.steps(if matched { then } else { otherwise }, &env)
                    }
                    _ => 0,
                }
            }
            (Move::Choose(option), Topic::Choose(step)) => match catalog.step(step) {
                Step::Choose { options, .. } => {
                    appraiser.steps(&options[usize::from(option)].steps, &env)
                }
                _ => 0,
            },
            _ => 0,
        }
    }

    fn rate_act(&self, id: crate::AbilityId, card: Option<CardId>, aim: Option<Aim>) -> i32 {
        /// Puts a move that is worth making ahead of those that would shut it out.
        const SOONER: i32 = 10_000;
        let (appraiser, seat) = (&self.appraiser, self.question.seat);
        let (ability, me) = (appraiser.referee.catalog.ability(id), self.view.player(seat));
        let spent = card.filter(|_| ability.is_from_hand);
        let has_spare_cards =
            self.question.topic == Topic::Turn && me.hand.count() as i32 > me.hand_limit;
        let price = match (self.question.topic, spent) {
            (Topic::Turn, Some(card)) if !has_spare_cards => {
                appraiser.best_use(card, Window::Shot) / 2
            }
            (Topic::Shot { misses, .. }, Some(_)) if self.answers_in_hand() < misses => return -1,
            (Topic::Shot { .. }, Some(card)) => appraiser.keeping(card) / 2,
            (Topic::Targeted | Topic::OtherIsHurt, Some(_)) => CARD,
            (Topic::Shot { .. }, None) if appraiser.referee.uses_up(id) => CARD / 3,
            _ => 0,
        } + i32::from(ability.cost) * if has_spare_cards { CARD / 3 } else { CARD };
        let env = self.question.occasion().map(|it| it.env(Face::default())).unwrap_or_default();
        let gain = appraiser.act(&env, id, card, aim) - self.threat() - price;
        let comes_first = if self.question.topic == Topic::Turn {
            ability.limit.is_none() && aim.is_none()
        } else {
            price == 0
        };
        if gain > 0 && comes_first { gain + SOONER } else { gain }
    }

    /// What it would be worth to let the card that is being answered have its way with oneself.
    fn threat(&self) -> i32 {
        let Question { seat, topic: Topic::Targeted, kind: Some(kind), by: Some(by), .. } =
            self.question
        else {
            return 0;
        };
        self.appraiser.suffering(seat, by, kind)
    }

    fn answers_in_hand(&self) -> i32 {
        let me = self.view.player(self.question.seat);
        let is_green = |&&card: &&CardId| {
            self.view.legend.kind(self.view.legend.card(card).kind).sort
                == Sort::Card(Colour::Green)
        };
        me.hand
            .seen
            .iter()
            .chain(me.table.seen.iter().filter(is_green))
            .filter(|&&card| self.view.moves_with(card).next().is_some())
            .count() as i32
    }
}
