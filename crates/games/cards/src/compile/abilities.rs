//! Abilities as routines, each attached to what sets it off.

use turnback_core::words::uncapitalised;

use super::draft::Draft;
use super::kind::Kind;
use super::verbs::actor;
use super::{Compiler, Meaning, Parameter};
use crate::ids::{AbilityId, HookId, Name, PropertyId, Slot, VerbId, ZoneId};
use crate::language::Token;
use crate::language::syntax::{self, Deed, Rules, Step, Timing};
use crate::mistake::{Checked, Spot};
use crate::program::{ACTIONS, Ability, CHECKS, DECKLIST, Expr, Op, Visibility, Zones};

/// Who has an ability.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Owner {
    Rules,
    Card,
    Keyword(PropertyId),
    /// A card that an effect gives it to.
    Grantee,
    /// An `until`.
    Lasting,
}

/// An ability, and for a lasting one the variables that it keeps.
pub(super) type Made = (AbilityId, Vec<(Slot, Expr)>);

impl Compiler {
    pub(super) fn define_abilities(&mut self, rules: &Rules, cards: &[Vec<syntax::Ability>]) {
        self.abilities(&rules.abilities, Owner::Rules);
        for (tag, abilities) in &rules.keywords {
            if let Some(&(_, Meaning::Property(tag))) = self.names.get(&tag.key) {
                self.abilities(abilities, Owner::Keyword(tag));
            }
        }
        for (abilities, face) in cards.iter().zip(0..) {
            let made = self.abilities(abilities, Owner::Card);
            let face = &mut self.program.faces[face];
            face.abilities = made.into_iter().map(|(ability, _)| ability).collect();
        }
    }

    pub(super) fn abilities(&mut self, abilities: &[syntax::Ability], owner: Owner) -> Vec<Made> {
        let made = |ability| {
            let made = self.ability(ability, owner);
            self.note(made)
        };
        abilities.iter().filter_map(made).flatten().collect()
    }

    pub(super) fn draft_for(&mut self, owner: Owner, parameters: &[Parameter]) -> Draft {
        let mut draft = Draft::with(parameters);
        draft.fixed = parameters.len();
        draft.has_this = !matches!(owner, Owner::Rules | Owner::Lasting);
        if owner == Owner::Lasting {
            draft.captures = Some(Vec::new());
            draft.keeps_this = self.draft().has_this;
        }
        draft
    }

    fn ability(&mut self, written: &syntax::Ability, owner: Owner) -> Checked<Vec<Made>> {
        let zones = self.zones_of(written, owner)?;
        let mut action = None;
        let (hook, parameters) = match &written.timing {
            Timing::Always(all) => {
                let effects = all.iter().map(|gets| self.effects(gets, written, zones, owner));
                return Ok(effects.collect::<Checked<Vec<_>>>()?.concat());
            }
            Timing::On(_) if matches!(owner, Owner::Rules | Owner::Lasting) => {
                let remedy =
                    "Put it in a card's `ability`, under a `keyword`, or in quotes after `gets`.";
                return Err(written.spot.mistake("only a card can have an `on` block", remedy));
            }
            Timing::On(name) => (self.block(name)?, vec![actor()]),
            Timing::Check => (CHECKS, vec![actor()]),
            Timing::Action(name) => {
                let verb = *action.insert(self.card_action(name)?);
                (ACTIONS, self.parameters_of(verb))
            }
            Timing::Instead(name) | Timing::Before(name) | Timing::After(name) => {
                let id = self.verb(name)?;
                let verb = &self.program[id];
                let hook = match written.timing {
                    Timing::Instead(_) => verb.instead,
                    Timing::Before(_) => verb.before,
                    _ => verb.after,
                };
                (hook, self.parameters_of(id))
            }
        };
        let draft = self.draft_for(owner, &parameters);
        let is_unseen = self
            .program
            .zones
            .iter()
            .zip(0..)
            .any(|(zone, id)| zone.sight != Visibility::Open && zones.has(ZoneId(id)));
        let (mut draft, (condition, is_optional)) =
            self.drafting(draft, |this| this.block_of(written, action, is_unseen));
        let captures = draft.captures.take().unwrap_or_default();
        let mut ability = Ability {
            condition,
            action,
            is_optional,
            ..self.bare_ability(written, hook, zones, draft)
        };
        // Players are told of these, and do not read the language.
        if owner != Owner::Rules && !matches!(written.timing, Timing::On(_)) {
            let text = self.glossary.card_text(std::slice::from_ref(written));
            ability.wording = uncapitalised(text.trim_end_matches('.')).into();
        }
        Ok(vec![(self.attach(ability, owner), captures)])
    }

    /// Writes an ability's routine. It gives its condition, and whether it is optional.
    fn block_of(
        &mut self,
        written: &syntax::Ability,
        action: Option<VerbId>,
        is_unseen: bool,
    ) -> (Option<Expr>, bool) {
        let syntax::Ability { spot, targets, .. } = written;
        let is_reaction = !matches!(written.timing, Timing::On(_) | Timing::Action(_));
        let mut condition = written.condition.as_ref();
        let mut block = &written.block[..];
        // An unseen card is shown when it is set off, which must not be for nothing.
        if let [Step { deed: Deed::If { condition: only, then, otherwise }, .. }] = block
            && (is_reaction
                && is_unseen
                && condition.is_none()
                && otherwise.is_empty()
                && targets.is_empty())
        {
            (condition, block) = (Some(only), then);
        }
        let trigger = condition.filter(|_| is_reaction).map(|it| self.condition(it)).transpose();
        let trigger = self.note(trigger).flatten();
        let mut decline = None;
        if let [Step { deed: Deed::May { prompt, then, otherwise }, spot }] = block
            && (is_reaction && otherwise.is_empty() && !matches!(written.timing, Timing::Check))
        {
            let answer = self.may(prompt, *spot);
            decline = Some(self.draft().emit(Op::JumpUnless(answer, 0), None));
            block = then;
        }
        self.draft().routine.entry = self.draft().here();
        self.draft().emit(Op::Commit, *spot);
        self.aim(targets, condition.filter(|_| !is_reaction), *spot);
        self.aimed();
        if let Some(verb) = action {
            self.as_verb(verb, |this| this.steps(block));
        } else {
            self.steps(block);
            self.draft().routine.exit = self.draft().here();
        }
        if let Some(jump) = decline {
            self.draft().land(jump);
        }
        (trigger, decline.is_some())
    }

    fn zones_of(&self, written: &syntax::Ability, owner: Owner) -> Checked<Zones> {
        let misplaced = |what, remedy| {
            Err(written.spot.mistake(format_args!("{what} means nothing here"), remedy))
        };
        let zones = self.program.zones.iter().zip((0..).map(ZoneId));
        let live: Zones =
            zones.clone().filter(|(zone, _)| zone.is_live).map(|(_, id)| id).collect();
        let is_a_cards = !matches!(owner, Owner::Rules | Owner::Lasting);
        match &written.zones[..] {
            _ if written.is_once && owner != Owner::Lasting => misplaced(
                "`once`",
                "It is for an ability under `until`. A card can count with a value.",
            ),
            [] if !is_a_cards || matches!(written.timing, Timing::On(_)) => Ok(Zones::ALL),
            [] if live == Zones::default() => Err(written.spot.mistake(
                "no zone is `live`, so this would never work",
                "Add `live` to a zone, or say where it works, as in `in hand, …`.",
            )),
            [] => Ok(live),
            _ if !is_a_cards || matches!(written.timing, Timing::On(_)) => {
                misplaced("`in`", "Only a card's triggers, actions and `always` work in zones.")
            }
            [anywhere] if anywhere.is("anywhere") => {
                Ok(zones.skip(DECKLIST.index() + 1).map(|(_, id)| id).collect())
            }
            names => names
                .iter()
                .map(|name| match self.names.get(&name.key) {
                    Some(&(_, Meaning::Zone(zone))) => Ok(zone),
                    _ => Err(self.unknown(
                        name,
                        "zone",
                        zones.clone().skip(DECKLIST.index() + 1).map(|(zone, _)| &*zone.name),
                    )),
                })
                .collect(),
        }
    }

    /// The verb that all cards' actions of some name are.
    fn card_action(&mut self, name: &Token) -> Checked<VerbId> {
        match self.found.verbs.get(&name.key) {
            Some(&verb) if self.program[verb].routine.is_none() => Ok(verb),
            Some(_) => {
                let cause = format_args!("the rules have a verb `{}` already", name.text);
                Err(name.spot.mistake(cause, "Give this action another name."))
            }
            None => {
                let source = vec![Token::word("source", Spot::default())];
                let verb =
                    self.add_verb(&name.text.replace('_', " "), Name::default(), source, false);
                self.found.verb_arguments.insert((verb, 0), Kind::CARD);
                self.actions.insert(verb);
                Ok(verb)
            }
        }
    }

    pub(super) fn bare_ability(
        &mut self,
        written: &syntax::Ability,
        hook: HookId,
        zones: Zones,
        draft: Draft,
    ) -> Ability {
        let formulas =
            written.condition.iter().chain(written.targets.iter().map(|target| &target.from));
        Ability {
            hook,
            zones,
            routine: self.add_routine(draft.finish()),
            condition: None,
            effect: None,
            action: None,
            is_optional: false,
            is_once: written.is_once,
            height: 1 + formulas.map(|expr| expr.height).sum::<u32>(),
            spot: written.spot,
            wording: written.wording.clone(),
            source: self.program.texts.blame([written.spot]).into(),
        }
    }

    pub(super) fn attach(&mut self, ability: Ability, owner: Owner) -> AbilityId {
        let id = AbilityId::at(self.program.abilities.len());
        let hook = &mut self.program[ability.hook];
        hook.is_heard = true;
        match owner {
            Owner::Rules => hook.of_rules.push(id),
            Owner::Keyword(tag) => hook.of_keywords.push((tag, id)),
            Owner::Grantee => hook.granted.push(id),
            Owner::Card | Owner::Lasting => {}
        }
        if !matches!(owner, Owner::Rules | Owner::Lasting) {
            hook.zones = hook.zones.and(ability.zones);
            hook.optional_in = hook.optional_in.and(if ability.is_optional {
                ability.zones
            } else {
                Zones::default()
            });
        }
        self.found.heard.insert(ability.hook);
        self.program.abilities.push(ability);
        id
    }
}
