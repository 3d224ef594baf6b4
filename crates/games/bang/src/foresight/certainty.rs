//! Readings that anyone at the table could make, and that playing a card does not alter. Those that
//! look at roles or at piles give nothing.

use turnback_core::{Seat, Seats};

use crate::env::Env;
use crate::language::{Amount, Change, Formula, Players, Reaction, Test, Trigger, Value};
use crate::referee::Referee;
use crate::{KindId, Sort};

impl<'a> Referee<'a> {
    /// The players that a step will touch.
    pub(super) fn foresee(self, who: &Players, env: &Env) -> Option<Seats> {
        are_plain(who).then(|| self.touched(who, env))
    }

    pub(super) fn foretell(self, test: &Test, env: &Env) -> Option<bool> {
        self.is_plain_test(test).then(|| self.holds(test, env))
    }

    pub(super) fn reckon(self, amount: &Amount, env: &Env) -> Option<i32> {
        self.is_plain_amount(amount).then(|| self.amount(amount, env))
    }

    /// What a player has that waits for a trigger.
    pub(super) fn reactions_of(
        self,
        seat: Seat,
        trigger: Trigger,
    ) -> impl Iterator<Item = &'a Reaction> {
        let listeners = self.catalog.listeners[trigger as usize].iter();
        let reactions = listeners.map(move |&index| &self.catalog.reactions[index as usize]);
        reactions.filter(move |reaction| self.has(seat, reaction.owner))
    }

    pub(super) fn is_a_hidden_role(self, kind: KindId) -> bool {
        self.catalog.legend.kind(kind).sort == Sort::Role && !self.catalog.traits(kind).is_shown
    }

    fn is_plain_test(self, test: &Test) -> bool {
        match test {
            Test::Is(a, b) => are_plain(a) && are_plain(b),
            Test::InPhase(_) | Test::IsExtraTurn => true,
            Test::Above(a, b) | Test::Below(a, b) | Test::Equal(a, b) => {
                self.is_plain_amount(a) && self.is_plain_amount(b)
            }
            Test::All(parts) | Test::AnyOf(parts) => parts.iter().all(|it| self.is_plain_test(it)),
            Test::Not(part) => self.is_plain_test(part),
            Test::Empty(_) | Test::ThoseAre(_) | Test::During(_) | Test::DuringMyLast(_) => false,
        }
    }

    fn is_plain_amount(self, amount: &Amount) -> bool {
        let Amount::Formula(formula) = amount else { return true };
        match &**formula {
            Formula::Unlimited | Formula::LeftToDraw | Formula::ThatMany => true,
            Formula::Life(who) | Formula::CountOf(who) => are_plain(who),
            Formula::Value(who, value) => are_plain(who) && self.is_plain_value(value),
            Formula::Plus(a, b)
            | Formula::Minus(a, b)
            | Formula::Times(a, b)
            | Formula::Min(a, b)
            | Formula::Max(a, b) => self.is_plain_amount(a) && self.is_plain_amount(b),
            Formula::HowMany | Formula::CardsIn(_) => false,
        }
    }

    fn is_plain_value(self, value: &Value) -> bool {
        let mut changes = self.catalog.changes[value.index()].iter();
        changes.all(|change| change.is_plain() && !self.is_a_hidden_role(change.owner))
    }
}

fn are_plain(players: &Players) -> bool {
    use Players::{
        Both, Chosen, Current, Dying, Either, Everyone, Except, FirstOut, Ghosts, InGame, Me, Next,
        Nobody, Others, Out, Source, Them, Wounded,
    };
    match players {
        Me | Them | Source | Chosen | Current | Nobody | Everyone | Others | InGame | Out
        | FirstOut | Ghosts | Wounded | Dying => true,
        Next(who) => are_plain(who),
        Except(a, b) | Both(a, b) | Either(a, b) => are_plain(a) && are_plain(b),
        _ => false,
    }
}

impl Change {
    /// Whether it always holds for its holder alone, with numbers that are written out.
    fn is_plain(&self) -> bool {
        let mut amounts = [&self.to, &self.by, &self.at_least, &self.at_most].into_iter().flatten();
        self.test.is_none()
            && matches!(self.who, Players::Me)
            && amounts.all(|amount| amount.written_out().is_some())
    }

    /// The number that it sets its holder's value to, if that is all there is to it.
    pub(super) fn plain_setting(&self) -> Option<i32> {
        let sets_only = [&self.by, &self.at_least, &self.at_most].iter().all(|it| it.is_none());
        self.to.as_ref().filter(|_| sets_only && self.is_plain())?.written_out()
    }
}
