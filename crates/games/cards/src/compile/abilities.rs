//! Verbs and abilities as routines, each attached to what sets it off.

use super::draft::Draft;
use super::expressions::expect;
use super::kind::{Kind, Typed};
use super::{Compiler, Meaning, Parameter};
use crate::ids::{AbilityId, HookId, Name, PropertyId, Slot, VerbId, ZoneId};
use crate::language::Token;
use crate::language::syntax::{self, Deed, Gets, Rules, Step, Timing, VerbSort};
use crate::mistake::{Checked, Spot};
use crate::program::{
    ACTIONS, Ability, CHECKS, Change, DECKLIST, Edit, Effect, Expiry, Expr, GRANTS, MOVE, Op,
    RESOLVE, SILENCES, Sight, Zones,
};

/// Who has an ability.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Owner {
    Rules,
    Card,
    Keyword(PropertyId),
    /// A card that an effect gives it to.
    Grantee,
    /// An `until`.
    Lasting,
}

/// An ability, and for a lasting one the variables that it keeps.
type Made = (AbilityId, Vec<(Slot, Expr)>);

fn actor() -> Parameter {
    Parameter { name: Token::word("actor", Spot::default()), kind: Kind::PLAYER }
}

/// Holds the actor's place where there is none.
fn unnamed() -> Parameter {
    Parameter { name: Token::word("", Spot::default()), kind: Kind::UNKNOWN }
}

impl Compiler {
    fn parameters_of(&self, verb: VerbId) -> Vec<Parameter> {
        let own = self.parameters[verb.index()].iter().zip(0..).map(|(name, place)| Parameter {
            name: name.clone(),
            kind: self.found.verb_arguments.get(&(verb, place)).copied().unwrap_or_default(),
        });
        [actor()].into_iter().chain(own).collect()
    }

    pub(super) fn define_verbs(&mut self, verbs: &[syntax::Verb]) {
        for verb in verbs {
            let name = &verb.pattern.name;
            let id = self.verb(name).ok().filter(|&it| self.program[it].spot == name.spot);
            let Some((id, routine)) = id.and_then(|it| Some((it, self.program[it].routine?)))
            else {
                continue;
            };
            let parameters =
                if verb.sort == VerbSort::Action { vec![actor()] } else { self.parameters_of(id) };
            let (draft, ()) = self.drafting(Draft::with(&parameters), |this| {
                this.aim(&verb.targets, verb.condition.as_ref(), name.spot);
                for (target, place) in verb.targets.iter().zip(0..) {
                    let kind = this.variable(&target.name).map(|it| it.kind).unwrap_or_default();
                    *this.found.verb_arguments.entry((id, place)).or_default() |= kind;
                }
                this.draft().routine.entry = this.draft().here();
                this.as_verb(id, |this| this.steps(&verb.block));
            });
            self.program[routine] = draft.finish();
        }
    }

    /// Puts what comes before and after a verb around its body.
    pub(super) fn as_verb(&mut self, id: VerbId, body: impl FnOnce(&mut Self)) {
        let verb = &self.program[id];
        let (arguments, is_phase) = (verb.arguments, verb.is_phase);
        let (instead, before, after) = (verb.instead, verb.before, verb.after);
        let is_the_designers = id > RESOLVE;
        let emit = |this: &mut Self, op, hook: Option<HookId>| {
            if hook.map_or(is_the_designers, |hook| this.found.heard.contains(&hook)) {
                this.draft().touch_first(arguments);
                this.draft().emit(op, None);
            }
        };
        self.draft().routine.verb = Some(id);
        emit(self, Op::Begin, None);
        emit(self, Op::Instead(instead), Some(instead));
        emit(self, Op::Raise(before), Some(before));
        body(self);
        self.draft().routine.exit = self.draft().here();
        // A move raises its own events, once all its cards have moved.
        emit(self, Op::Raise(after), Some(after).filter(|_| id != MOVE));
        if is_the_designers {
            self.draft().emit(Op::Finish, None);
        }
        if is_phase {
            self.draft().emit(Op::Settle { is_forced: false }, None);
        }
    }

    /// Asks for a routine's targets. Its condition is tested as soon as it has those that it reads.
    fn aim(&mut self, targets: &[syntax::Choice], condition: Option<&syntax::Expr>, spot: Spot) {
        for target in targets {
            let choice = self.choice(target);
            if let Some(choice) = self.note(choice) {
                let draft = self.draft();
                draft.routine.targets.push(choice);
                draft.emit(Op::Aim(draft.routine.targets.len() - 1), spot);
            }
        }
        let condition = condition.map(|it| self.condition(it)).transpose();
        if let Some(condition) = self.note(condition).flatten() {
            let draft = self.draft();
            let last_read = draft.routine.targets.iter().rposition(|it| draft.reads(it.slot));
            draft.routine.condition = Some((last_read.map_or(0, |place| place + 1), condition));
        }
    }

    /// Ends the choosing of targets.
    fn aimed(&mut self) {
        let draft = self.draft();
        let targets: Vec<_> = draft.routine.targets.iter().map(|target| target.slot).collect();
        targets.into_iter().for_each(|slot| _ = draft.touch(slot));
        draft.emit(Op::Aimed, None);
        draft.routine.body = draft.here();
    }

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
            if face.text.is_empty() {
                face.text =
                    abilities.iter().map(|it| &*it.wording).collect::<Vec<_>>().join(". ").into();
            }
        }
    }

    fn abilities(&mut self, abilities: &[syntax::Ability], owner: Owner) -> Vec<Made> {
        let made = |ability| {
            let made = self.ability(ability, owner);
            self.note(made)
        };
        abilities.iter().filter_map(made).flatten().collect()
    }

    fn draft_for(&mut self, owner: Owner, parameters: &[Parameter]) -> Draft {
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
            .any(|(zone, id)| zone.sight != Sight::Open && zones.has(ZoneId(id)));
        let (mut draft, (condition, is_optional)) =
            self.drafting(draft, |this| this.block_of(written, action, is_unseen));
        let captures = draft.captures.take().unwrap_or_default();
        let ability = Ability {
            condition,
            action,
            is_optional,
            ..self.bare_ability(written, hook, zones, draft)
        };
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
        let (mut condition, mut block) = (written.condition.as_ref(), &written.block[..]);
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
        match action {
            Some(verb) => self.as_verb(verb, |this| this.steps(block)),
            None => {
                self.steps(block);
                self.draft().routine.exit = self.draft().here();
            }
        }
        decline.iter().for_each(|&jump| self.draft().land(jump));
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

    fn bare_ability(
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

    fn attach(&mut self, ability: Ability, owner: Owner) -> AbilityId {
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

    /// An ability for each change of a `gets`.
    fn effects(
        &mut self,
        gets: &Gets,
        written: &syntax::Ability,
        zones: Zones,
        owner: Owner,
    ) -> Checked<Vec<Made>> {
        let mut made = Vec::new();
        for change in &gets.changes {
            let draft = self.draft_for(owner, &[unnamed()]);
            let (draft, parts) = self.drafting(draft, |this| {
                let condition =
                    written.condition.as_ref().map(|it| this.condition(it)).transpose()?;
                let subject = this.value(&gets.subject)?;
                Ok((condition, this.effect(subject, gets.subject.spot, change)?))
            });
            let (condition, (hook, effect)) = parts?;
            let effect = Ability {
                condition,
                effect: Some(effect),
                ..self.effect_ability(gets, written, hook, zones)
            };
            made.push(self.attach_effect(effect, draft, owner, made.is_empty()));
        }
        Ok(made)
    }

    fn effect_ability(
        &mut self,
        gets: &Gets,
        written: &syntax::Ability,
        hook: HookId,
        zones: Zones,
    ) -> Ability {
        let amounts = gets.changes.iter().map(|change| match change {
            syntax::Change::Add(_, amount) | syntax::Change::Set(_, amount) => amount.height,
            _ => 0,
        });
        let ability = self.bare_ability(written, hook, zones, Draft::default());
        let height = ability.height.max(gets.subject.height).max(amounts.max().unwrap_or(0));
        Ability { height, wording: gets.wording.clone(), ..ability }
    }

    fn attach_effect(
        &mut self,
        mut ability: Ability,
        mut draft: Draft,
        owner: Owner,
        is_first: bool,
    ) -> Made {
        let captures = draft.captures.take().unwrap_or_default();
        self.program[ability.routine] = draft.finish();
        if !is_first {
            ability.wording = Name::default();
        }
        (self.attach(ability, owner), captures)
    }

    fn effect(
        &mut self,
        whose: Typed,
        spot: Spot,
        change: &syntax::Change,
    ) -> Checked<(HookId, Effect)> {
        let cards = |it: Typed| {
            Ok(expect(it.opening(Kind::ANY_ZONE | Kind::SUBSETS), Kind::CARD, spot)?.expr)
        };
        let (name, how, amount) = match change {
            syntax::Change::Add(name, amount) => (name, Edit::Add, amount),
            syntax::Change::Set(name, amount) => (name, Edit::Set, amount),
            syntax::Change::Silence => {
                return Ok((SILENCES, Effect { subject: cards(whose)?, change: Change::Silence }));
            }
            syntax::Change::Grant(abilities) => {
                let granted = self.abilities(abilities, Owner::Grantee).into_iter().map(|it| it.0);
                let change = Change::Grant(granted.collect());
                return Ok((GRANTS, Effect { subject: cards(whose)?, change }));
            }
        };
        let (property, subject) = self.changeable(name, whose).map_err(|mistake| match change {
            syntax::Change::Set(..)
                if self.attribute(name).is_none() && !self.names.contains_key(&name.key) =>
            {
                mistake.with_remark(&format!("A new tag is declared with `keyword {}`.", name.text))
            }
            _ => mistake,
        })?;
        let kind = self.kind_of(property);
        let amount = self.with_it(None, subject.kind, |this| this.amount(how, kind, amount))?.expr;
        let change = if how == Edit::Add { Change::Add(amount) } else { Change::Set(amount) };
        Ok((self.program[property].hook, Effect { subject: subject.expr, change }))
    }

    pub(super) fn until(
        &mut self,
        expiries: &[syntax::Expiry],
        abilities: &[syntax::Ability],
        spot: Spot,
    ) -> Checked<()> {
        let made = self.abilities(abilities, Owner::Lasting);
        let expiries: Vec<_> = expiries.iter().map(|it| self.expiry(it)).collect::<Checked<_>>()?;
        for (ability, captures) in made {
            self.draft().emit(Op::Keep { ability, captures, expiries: expiries.clone() }, spot);
        }
        Ok(())
    }

    fn expiry(&self, expiry: &syntax::Expiry) -> Checked<Expiry> {
        let &syntax::Expiry { is_mine, is_next, is_at_start, .. } = expiry;
        let verb = self.verb(&expiry.verb)?;
        if verb <= RESOLVE {
            let remedy = "Name a phase, an action or a verb of the rules.";
            return Err(expiry
                .verb
                .spot
                .mistake("nothing can last until one of the language's own verbs", remedy));
        }
        Ok(Expiry { verb, is_mine, is_at_start, awaits_start: is_next && !is_at_start })
    }

    /// A `gets` that is a step. Each thing gets an effect of its own, whose amount is settled at once.
    pub(super) fn lasting_gets(&mut self, gets: &Gets, spot: Spot) -> Checked<()> {
        let subjects = self.value(&gets.subject)?.opening(Kind::ANY_ZONE | Kind::SUBSETS);
        let list = self.temporary(subjects.expr, spot);
        let each = self.draft().temporary();
        let mut made = Ok(());
        self.for_each(list, each, spot, |this| {
            let mut changes = gets.changes.iter().zip(0..);
            made = changes.try_for_each(|(change, place)| {
                let subject = Expr::Local(this.draft().touch(each)).typed(subjects.kind);
                let effect = this.effect(subject, gets.subject.spot, change)?;
                this.keep_settled(gets, effect, place == 0, spot);
                Ok(())
            });
        });
        made
    }

    fn keep_settled(
        &mut self,
        gets: &Gets,
        (hook, effect): (HookId, Effect),
        is_first: bool,
        spot: Spot,
    ) {
        let mut draft = Draft::with(&[unnamed()]);
        let mut settled =
            |expr: Expr| Expr::Local(draft.capture(unnamed().name, expr.typed(Kind::UNKNOWN)));
        let subject = settled(effect.subject.clone());
        let mut amount = |each: Expr| {
            settled(Expr::Map { each: each.into(), list: effect.subject.clone().into() })
        };
        let change = match effect.change {
            Change::Add(expr) => Change::Add(amount(expr)),
            Change::Set(expr) => Change::Set(amount(expr)),
            other => other,
        };
        let written = syntax::Ability::bare(Timing::Always(Vec::new()), spot, Name::default());
        let effect = Some(Effect { subject, change });
        let ability = Ability { effect, ..self.effect_ability(gets, &written, hook, Zones::ALL) };
        let (ability, captures) = self.attach_effect(ability, draft, Owner::Lasting, is_first);
        self.draft().emit(Op::Keep { ability, captures, expiries: Vec::new() }, spot);
    }

    /// `push (targets): steps`.
    pub(super) fn push_block(&mut self, targets: &[syntax::Choice], block: &[Step], spot: Spot) {
        let mut draft = Draft::default();
        (draft.has_this, draft.captures) = (self.draft().has_this, Some(Vec::new()));
        let (mut draft, ()) = self.drafting(draft, |this| {
            this.aim(targets, None, spot);
            this.aimed();
            this.steps(block);
            this.draft().routine.exit = this.draft().here();
        });
        let captures = draft.captures.take().unwrap_or_default();
        let routine = self.add_routine(draft.finish());
        self.draft().emit(Op::Push { routine, captures }, spot);
        self.draft().emit(Op::Stack(Expr::This), spot);
    }
}
