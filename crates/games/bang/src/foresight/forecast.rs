//! Goes through steps without taking them.

use smallvec::SmallVec;
use turnback_core::{Seat, Seats};

use super::{Cost, Futility};
use crate::Zone;
use crate::env::Env;
use crate::language::{Amount, Cards, Filter, Pick, Place, Players, Step, Steps, Test};
use crate::referee::Referee;
use crate::turn::Phase;

/// It looks no farther ahead than this, as `Each` inside `Each` multiplies the steps.
const MAX_STEPS: u8 = 64;

/// What is known so far of one move.
pub(super) struct Forecast<'a> {
    referee: Referee<'a>,
    mover: Seat,
    pub(super) costs: SmallVec<[Cost; 2]>,
    /// Why the first step that comes to nothing does.
    idle_step: Option<Futility>,
    /// Why the whole move does, whatever its steps.
    ruled_out: Option<Futility>,
    may_be_of_use: bool,
    /// Whether a step has changed the board, which is then no guide to the later ones.
    is_stale: bool,
    steps_left: u8,
}

impl<'a> Forecast<'a> {
    pub(super) fn new(referee: Referee<'a>, mover: Seat) -> Self {
        Self {
            referee,
            mover,
            costs: SmallVec::new(),
            idle_step: None,
            ruled_out: None,
            may_be_of_use: false,
            is_stale: false,
            steps_left: MAX_STEPS,
        }
    }

    pub(super) fn futility(&self) -> Option<Futility> {
        self.ruled_out.or(self.idle_step.filter(|_| !self.may_be_of_use))
    }

    pub(super) fn rule_out(&mut self, why: Option<Futility>) {
        self.ruled_out = self.ruled_out.or(why);
    }

    /// Something happens that may do the mover good.
    pub(super) fn note_use(&mut self) {
        self.may_be_of_use = true;
        self.is_stale = true;
    }

    pub(super) fn lose_life(&mut self, life: i32) {
        self.is_stale = true;
        if life <= 0 || self.referee.board.player(self.mover).is_ghost {
            return;
        }
        match self.costs.last_mut() {
            Some(Cost::Life(earlier)) => *earlier += life,
            _ => self.costs.push(Cost::Life(life)),
        }
    }

    pub(super) fn follow(&mut self, steps: &Steps, env: &Env) {
        for step in self.referee.catalog.block(&steps.block) {
            if self.steps_left == 0 {
                return self.note_use();
            }
            self.steps_left -= 1;
            if self.weigh(step, env).is_none() {
                self.note_use();
            }
        }
    }

    /// Gives nothing if the step may be of use.
    fn weigh(&mut self, step: &Step, env: &Env) -> Option<()> {
        let referee = self.referee;
        match step {
            Step::Heal(who, _) if !self.is_stale => {
                let healed = self.players(who, env)?;
                let only = healed.iter().next().filter(|_| healed.len() == 1);
                let why = only.map_or(Futility::NobodyIsHurt, Futility::Unhurt);
                healed.iter().all(|seat| referee.wounds(seat) <= 0).then(|| self.idle(why))
            }
            Step::Shoot(who) if !self.is_stale => {
                let shot = self.players(who, env)?;
                let why = Futility::Ghost(shot.iter().next()?);
                shot.iter().all(|seat| referee.board.player(seat).is_ghost).then(|| self.idle(why))
            }
            Step::Damage(who, life) | Step::LoseLife(who, life) => {
                let hurt = self.players(who, env).filter(|it| it.contains(self.mover))?;
                self.lose_life(self.amount(life, env)?);
                (hurt.len() == 1).then_some(())
            }
            Step::SetLife(who, life) => {
                self.players(who, env).filter(|it| it.contains(self.mover))?;
                let player = referee.board.player(self.mover);
                let life = self.amount(life, env)?.max(1);
                let changes = life != player.life && !player.is_ghost;
                self.costs.extend(changes.then_some(Cost::LifeBecomes(life)));
                None
            }
            Step::Discard(Cards::Pick(pick)) => {
                self.costs.extend(self.cards_given_up(pick, env).map(Cost::Cards));
                None
            }
            Step::If(test, then) => self.branch(test, then, None, env),
            Step::IfElse(test, then, otherwise) => self.branch(test, then, Some(otherwise), env),
            Step::Each(who, steps) => {
                let each = self.players(who, env)?;
                each.iter().for_each(|seat| self.follow(steps, &env.about(seat)));
                Some(())
            }
            Step::EndPhase | Step::EndTurn if referee.board.turn.seat == self.mover => {
                let cost = match (step, referee.board.turn.phase) {
                    (Step::EndPhase, Phase::Draw) => Cost::Draw,
                    (Step::EndTurn, _) | (_, Phase::Play) => Cost::Turn,
                    _ => return None,
                };
                self.costs.push(cost);
                Some(())
            }
            Step::Say(_) => Some(()),
            _ => None,
        }
    }

    fn idle(&mut self, why: Futility) {
        self.idle_step.get_or_insert(why);
    }

    fn branch(
        &mut self,
        test: &Test,
        then: &Steps,
        otherwise: Option<&Steps>,
        env: &Env,
    ) -> Option<()> {
        let holds = self.referee.foretell(test, env).filter(|_| !self.is_stale)?;
        match if holds { Some(then) } else { otherwise } {
            Some(steps) => self.follow(steps, env),
            None => self.idle(Futility::Condition),
        }
        Some(())
    }

    fn players(&self, who: &Players, env: &Env) -> Option<Seats> {
        use Players::{Chosen, Everyone, Me, Others, Source, Them};
        let is_fixed = matches!(who, Me | Them | Source | Chosen | Everyone | Others);
        self.referee.foresee(who, env).filter(|_| is_fixed || !self.is_stale)
    }

    fn amount(&self, amount: &Amount, env: &Env) -> Option<i32> {
        if self.is_stale { amount.written_out() } else { self.referee.reckon(amount, env) }
    }

    /// How many cards a pick must take from the mover's hand.
    fn cards_given_up(&self, pick: &Pick, env: &Env) -> Option<i32> {
        let [Place::Hand(whose)] = &pick.from[..] else { return None };
        let is_forced = !pick.optional && matches!(pick.like, Filter::Any);
        self.players(whose, env).filter(|&it| is_forced && it == self.mover.into())?;
        let hand = self.referee.board.pile(Zone::Hand(self.mover)).iter();
        let held = hand.filter(|&&card| Some(card) != env.this.card).count() as i32;
        let count = self.amount(&pick.count, env)?;
        // Earlier steps may have filled the hand.
        Some(if self.is_stale { count } else { count.min(held) }).filter(|&it| it > 0)
    }
}
