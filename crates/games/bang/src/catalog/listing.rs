//! Files each linked effect in the list where play will look for it.

use std::sync::Arc;

use strum::VariantNames;

use super::build::Builder;
use super::{Catalog, Declared, Sign};
use crate::language::{
    Ability, Change, Effect, Forbid, Reaction, StandIn, SwitchOff, Treat, Trigger, Watch,
};
use crate::{AbilityId, AbilityLabel, EffectId, KindId, Legend};

impl Builder {
    pub(super) fn list(&mut self, effect: Effect, owner: KindId, place: usize) {
        let word = (&effect).into();
        let catalog = &mut self.catalog;
        let id = EffectId(catalog.effects.len() as u32);
        let sign = match effect {
            Effect::Play(it) => {
                Sign::Acted(self.offer(Ability { owner, is_from_hand: true, ..it }))
            }
            Effect::Use(it) => Sign::Acted(self.offer(Ability { owner, ..it })),
            Effect::When(it) => {
                catalog.reactions.push(Reaction { owner, id, ..it });
                Sign::Fired
            }
            Effect::Whenever(it) => {
                catalog.watches.push(Watch { owner, id, ..it });
                Sign::Fired
            }
            Effect::Change(it) => {
                let changes = &mut catalog.changes[it.value.index()];
                Sign::Holds(changes.push_mut(Change { owner, ..it }).test.clone())
            }
            Effect::Treat(it) => {
                Sign::Holds(catalog.treats.push_mut(Treat { owner, ..it }).test.clone())
            }
            Effect::Forbid(it) => {
                Sign::Holds(catalog.bans.push_mut(Forbid { owner, ..it }).test.clone())
            }
            Effect::SwitchOff(it) => {
                Sign::Holds(catalog.switches.push_mut(SwitchOff { owner, ..it }).test.clone())
            }
            Effect::StandIn(it) => {
                Sign::Holds(catalog.stand_ins.push_mut(StandIn { owner, ..it }).test.clone())
            }
            Effect::AllCardsAre(filter) => {
                catalog.suits.extend(filter.suit().map(|suit| (owner, suit)));
                Sign::Holds(None)
            }
        };
        self.catalog.effects.push(Declared { owner, word, place, sign });
    }

    fn offer(&mut self, ability: Ability) -> AbilityId {
        let Ability { owner, is_from_hand, .. } = ability;
        let verb = if is_from_hand { "Play" } else { "Use" };
        let name = &self.legend.kind(owner).name;
        let label = ability.label.clone().map_or_else(|| format!("{verb} {name}"), |text| text.0);
        let hint =
            ability.hint.clone().map_or_else(|| "its condition is not met".into(), |it| it.0);
        let interrupts = ability.when.iter().any(|window| window.is_an_interruption());
        let id =
            self.add(ability, AbilityLabel { owner, is_from_hand, lent_by: None, label, hint });
        self.catalog.interruptions.extend(interrupts.then_some(id));
        if is_from_hand {
            self.catalog.traits[owner.index()].plays.push(id);
        } else {
            self.catalog.usable.push(id);
        }
        id
    }

    fn add(&mut self, ability: Ability, label: AbilityLabel) -> AbilityId {
        self.legend.abilities.push(label);
        self.catalog.abilities.push(ability);
        AbilityId(self.catalog.abilities.len() as u32 - 1)
    }

    /// A `Treat` with a limit of its own lends copies of the plays, whose uses are counted apart.
    fn lent_plays(&mut self, treat: &Treat) -> Vec<AbilityId> {
        let mut plays = self.catalog.traits(KindId(treat.alias.index)).plays.clone();
        for id in plays.iter_mut().filter(|_| treat.limit.is_some()) {
            let ability =
                Ability { limit: treat.limit.clone(), ..self.catalog.ability(*id).clone() };
            let label =
                AbilityLabel { lent_by: Some(treat.owner), ..self.legend.ability(*id).clone() };
            *id = self.add(ability, label);
        }
        plays
    }

    pub(super) fn finish(mut self) -> Catalog {
        let treats = std::mem::take(&mut self.catalog.treats).into_iter();
        self.catalog.treats =
            treats.map(|it| Treat { plays: self.lent_plays(&it), ..it }).collect();
        let Self { mut catalog, legend, linker } = self;
        catalog.reactions.sort_by_key(|reaction| reaction.order);
        catalog.listeners = vec![Vec::new(); Trigger::VARIANTS.len()];
        for (reaction, index) in catalog.reactions.iter().zip(0..) {
            catalog.listeners[reaction.event as usize].push(index);
        }
        let legend = Arc::new(Legend { wordings: linker.wordings, ..legend });
        Catalog { legend, steps: linker.steps, ..catalog }
    }
}
