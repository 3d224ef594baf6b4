//! What each kind of effect gives a meaning to, and where it may stand.

use super::{Known, Linked, Linker};
use crate::language::{
    Ability, Amount, Block, Cards, Change, Effect, Forbid, Limit, Pick, Place, Players, Reaction,
    Step, Steps, SwitchOff, Text, Trigger, Window,
};
use crate::{Colour, Sort};

const NEVER_IN_PLAY: &str =
    "A brown card is never in play. Use `Play`, or give the card `colour: Blue`.";

impl Linker {
    pub(in crate::catalog) fn effect(&mut self, effect: &mut Effect, sort: Sort) -> Linked {
        let word = (&*effect).into();
        let is_card = matches!(sort, Sort::Card(_));
        self.known = Known { me: true, this: is_card, ..Known::default() };
        let flaw = match effect {
            Effect::Play(_) => {
                (!is_card).then_some("Only a card is played from a hand. Write `Use`.")
            }
            _ if sort == Sort::Card(Colour::Brown) => Some(NEVER_IN_PLAY),
            _ => flaw(effect, sort),
        };
        self.word(word, flaw.is_none(), flaw.unwrap_or_default())?;
        match effect {
            Effect::Play(ability) | Effect::Use(ability) => self.ability(ability),
            Effect::When(reaction) => self.reaction(reaction),
            Effect::Whenever(watch) => {
                self.test(&mut watch.test)?;
                self.steps(&mut watch.steps, self.known)
            }
            Effect::Change(Change { value, who, to, by, at_least, at_most, test, .. }) => {
                self.known.in_change = true;
                self.value(value).and(self.players(who))?;
                self.known.them = true;
                [to, by, at_least, at_most]
                    .into_iter()
                    .try_for_each(|it| self.maybe(it, Self::amount))?;
                self.maybe(test, Self::test)
            }
            Effect::Treat(treat) => {
                self.filter(&mut treat.cards).and(self.maybe(&mut treat.limit, Self::limit))?;
                self.glossary.cards.link(&mut treat.alias)?;
                self.maybe(&mut treat.test, Self::test)
            }
            Effect::Forbid(Forbid { cards, who, test, .. })
            | Effect::SwitchOff(SwitchOff { cards, who, test, .. }) => {
                self.known.in_change = word == "SwitchOff";
                self.read_value().and(self.filter(cards)).and(self.players(who))?;
                self.known.them = true;
                self.maybe(test, Self::test)
            }
            Effect::StandIn(stand_in) => self.maybe(&mut stand_in.test, Self::test),
            Effect::AllCardsAre(_) => Ok(()),
        }
    }

    fn limit(&mut self, limit: &mut Limit) -> Linked {
        match limit {
            Limit::PerTurn(times) => self.amount(times),
            Limit::Shared(name) => self.glossary.values.link(name).map(drop),
            Limit::Once => Ok(()),
        }
    }

    fn ability(&mut self, ability: &mut Ability) -> Linked {
        use Window::{MyTurn, OtherIsHurt, Shooting, Shot, Targeted};
        let is_only = |windows: &[Window]| ability.when.iter().all(|it| windows.contains(it));
        self.known = Known {
            source: !is_only(&[MyTurn]),
            them: is_only(&[Shooting, OtherIsHurt]),
            shot: is_only(&[Shot, Shooting]),
            damage: is_only(&[Shot, Shooting, OtherIsHurt]),
            targeting: is_only(&[Targeted]),
            ..self.known
        };
        if ability.with.is_some() {
            self.word("with", !ability.when.contains(&MyTurn), "In `MyTurn` it answers no card.")?;
        }
        if !ability.pick.is_empty() {
            self.word("pick", ability.target.is_none(), "Keep either `target:` or `pick:`.")?;
        }
        self.maybe(&mut ability.target, Self::players).and(self.pickable(&mut ability.pick))?;
        self.maybe(&mut ability.with, Self::filter).and(self.filter(&mut ability.pay))?;
        self.maybe(&mut ability.limit, Self::limit)?;
        self.known.them |= ability.target.is_some() || !ability.pick.is_empty();
        self.maybe(&mut ability.against, Self::players)?;
        self.maybe(&mut ability.test, Self::test)?;
        self.steps(&mut ability.steps, Known { those: !ability.pick.is_empty(), ..self.known })?;

        if ability.cost > 0 {
            let mut payment = Steps { written: vec![payment(ability)], ..Steps::default() };
            self.steps(&mut payment, self.known)?;
            ability.payment = payment.block;
        }
        Ok(())
    }

    fn reaction(&mut self, reaction: &mut Reaction) -> Linked {
        use Trigger::{
            DrawsForTurn, Eliminated, GainsLife, IsMissed, IsPickedFrom, IsShot, IsTargeted,
            LeavesPlay, LosesLife, Plays, Spends,
        };
        let event = reaction.event;
        let has_source = matches!(
            event,
            IsTargeted | IsPickedFrom | IsShot | IsMissed | LosesLife | GainsLife | Eliminated
        );
        let is_about_a_card = matches!(event, Plays | Spends | LeavesPlay);
        if reaction.by.is_some() {
            self.word("by", has_source, "Nobody causes this event. Use `who:`.")?;
        }
        if reaction.with.is_some() {
            self.word("with", has_source || is_about_a_card, "No card causes this event.")?;
        }
        self.players(&mut reaction.who).and(self.maybe(&mut reaction.by, Self::players))?;
        self.maybe(&mut reaction.with, Self::filter)?;
        self.known = Known {
            them: true,
            source: has_source,
            those: is_about_a_card || matches!(event, DrawsForTurn | IsTargeted),
            that_many: matches!(event, LosesLife | GainsLife | DrawsForTurn),
            shot: event == IsShot,
            damage: event == IsShot,
            targeting: event == IsTargeted,
            ..self.known
        };
        self.maybe(&mut reaction.test, Self::test)?;
        self.steps(&mut reaction.steps, self.known)
    }
}

/// The remedy for an effect of something in play that could never do anything.
fn flaw(effect: &Effect, sort: Sort) -> Option<&'static str> {
    match effect {
        Effect::When(Reaction {
            event: Trigger::Eliminated | Trigger::IsPassedOver,
            who: Players::Me,
            ..
        }) if !matches!(sort, Sort::Rule | Sort::Event) => {
            Some("Whoever is out has only rules left. Put it in a `Rule`, or give it a `who:`.")
        }
        Effect::Change(Change { to: None, by: None, at_least: None, at_most: None, .. }) => {
            Some("Give it `to:` or `by:`.")
        }
        Effect::StandIn(it) if !matches!(it.replaced, Place::Deck | Place::Discards) => {
            Some("Give it `for: Deck` or `for: Discards`.")
        }
        Effect::AllCardsAre(filter) if filter.suit().is_none() => {
            Some("Give it `Spades`, `Hearts`, `Diamonds` or `Clubs`.")
        }
        _ => None,
    }
}

fn payment(ability: &Ability) -> Step {
    Step::Discard(Cards::Pick(Pick {
        by: Players::Me,
        from: vec![Place::Hand(Players::Me)],
        like: ability.pay.clone(),
        count: Amount::Fixed(ability.cost.into()),
        optional: false,
        ask: Some(Text("Which will you discard to pay for it?".into())),
        decline: None,
        is_payment: true,
        rest: Block::default(),
    }))
}
