//! What each kind of effect gives a meaning to, and where it may stand.

use super::{Known, Linked, Linker};
use crate::language::{
    Ability, Amount, Cards, Effect, Filter, Limit, Pick, Place, Players, Reaction, Step, Steps,
    Text, Trigger, Window,
};
use crate::{Colour, Sort};

const NEVER_IN_PLAY: &str =
    "A brown card is never in play. Use `Play`, or give the card `colour: Blue`.";

impl Linker {
    pub(in crate::catalog) fn effect(&mut self, effect: &mut Effect, sort: Sort) -> Linked {
        let (is_card, lasts) = (matches!(sort, Sort::Card(_)), sort != Sort::Card(Colour::Brown));
        self.known = Known { me: true, this: is_card, ..Known::default() };
        match effect {
            Effect::Play(ability) => {
                self.word("Play", is_card, "Only a card is played from a hand. Write `Use`.")?;
                self.ability(ability)
            }
            Effect::Use(ability) => {
                self.word("Use", lasts, NEVER_IN_PLAY).and(self.ability(ability))
            }
            Effect::When(reaction) => {
                let is_too_late = reaction.event == Trigger::Eliminated
                    && matches!(reaction.who, Players::Me)
                    && sort != Sort::Rule;
                let remedy = if lasts {
                    "Whoever is out has only rules left. Put it in a `Rule`, or give it a `who:`."
                } else {
                    NEVER_IN_PLAY
                };
                self.word("When", lasts && !is_too_late, remedy).and(self.reaction(reaction))
            }
            Effect::Whenever(watch) => {
                self.word("Whenever", lasts, NEVER_IN_PLAY).and(self.test(&mut watch.test))?;
                self.steps(&mut watch.steps, self.known)
            }
            Effect::Change(change) => {
                let remedy = if lasts { "Give it `to:` or `by:`." } else { NEVER_IN_PLAY };
                self.word("Change", lasts && (change.to.is_some() || change.by.is_some()), remedy)?;
                self.known.in_change = true;
                self.value(&mut change.value).and(self.players(&mut change.who))?;
                self.known.them = true;
                self.maybe(&mut change.to, Self::amount)
                    .and(self.maybe(&mut change.by, Self::amount))?;
                self.maybe(&mut change.test, Self::test)
            }
            Effect::Treat(treat) => {
                self.word("Treat", lasts, NEVER_IN_PLAY).and(self.filter(&mut treat.cards))?;
                self.glossary.cards.link(&mut treat.alias)?;
                self.maybe(&mut treat.test, Self::test)
            }
        }
    }

    fn ability(&mut self, ability: &mut Ability) -> Linked {
        self.known.source = ability.when.iter().any(|&window| window != Window::MyTurn);
        self.known.shot = ability.when == [Window::Shot];
        if !ability.pick.is_empty() {
            self.word("pick", ability.target.is_none(), "Keep either `target:` or `pick:`.")?;
        }
        self.maybe(&mut ability.target, Self::players).and(self.pickable(&mut ability.pick))?;
        match &mut ability.limit {
            Some(Limit::PerTurn(times)) => self.amount(times)?,
            Some(Limit::Shared(name)) => self.glossary.values.link(name).map(drop)?,
            Some(Limit::Once) | None => {}
        }
        self.known.them = ability.target.is_some() || !ability.pick.is_empty();
        self.maybe(&mut ability.test, Self::test)?;
        self.steps(&mut ability.steps, Known { those: !ability.pick.is_empty(), ..self.known })?;

        if ability.cost > 0 {
            let mut payment = Steps { written: vec![payment(ability.cost)], ..Steps::default() };
            self.steps(&mut payment, self.known)?;
            ability.payment = payment.block;
        }
        Ok(())
    }

    fn reaction(&mut self, reaction: &mut Reaction) -> Linked {
        use Trigger::{DrawsForTurn, Eliminated, GainsLife, IsMissed, IsShot, LosesLife, Plays};
        let event = reaction.event;
        let has_source = matches!(event, IsShot | IsMissed | LosesLife | GainsLife | Eliminated);
        if reaction.by.is_some() {
            self.word("by", has_source, "Nobody causes this event. Use `who:`.")?;
        }
        if reaction.with.is_some() {
            self.word("with", has_source || event == Plays, "No card causes this event.")?;
        }
        self.players(&mut reaction.who).and(self.maybe(&mut reaction.by, Self::players))?;
        self.maybe(&mut reaction.with, Self::filter)?;
        self.known = Known {
            them: true,
            source: has_source,
            those: matches!(event, Plays | DrawsForTurn),
            that_many: matches!(event, LosesLife | GainsLife | DrawsForTurn),
            shot: event == IsShot,
            ..self.known
        };
        self.maybe(&mut reaction.test, Self::test)?;
        self.steps(&mut reaction.steps, self.known)
    }
}

fn payment(cards: u8) -> Step {
    Step::Discard(Cards::Pick(Pick {
        by: Players::Me,
        from: vec![Place::Hand(Players::Me)],
        like: Filter::Any,
        count: Amount::Fixed(cards.into()),
        optional: false,
        ask: Some(Text("Which will you discard to pay for it?".into())),
        decline: None,
    }))
}
