//! Steps as operations.

use super::draft::Draft;
use super::expressions::expect;
use super::kind::{Kind, Typed};
use super::names::Attribute;
use super::{Compiler, Meaning};
use crate::ids::{Name, PropertyId, RoutineId, Slot, VerbId};
use crate::item::Item;
use crate::language::Token;
use crate::language::syntax::{self, Deed, Form, Step};
use crate::mistake::{Checked, Spot};
use crate::program::{
    Arithmetic, Choice, Edit, End, Expr, Fact, GONE, Given, Menu, Op, Pc, Source,
};

type Written = syntax::Expr;

impl Compiler {
    /// A routine that is no verb and no ability.
    pub(super) fn plain_routine(&mut self, block: &[Step]) -> RoutineId {
        let (mut draft, ()) = self.drafting(Draft::default(), |this| this.steps(block));
        draft.routine.exit = draft.here();
        self.add_routine(draft.finish())
    }

    pub(super) fn steps(&mut self, block: &[Step]) {
        for step in block {
            self.draft().may_roll = true;
            let done = self.step(step);
            self.note(done);
        }
        self.draft().may_roll = false;
    }

    /// A formula that has a block after it. The block is checked even if the formula is wrong.
    fn lenient(&mut self, compile: impl FnOnce(&mut Self) -> Checked<Expr>) -> Expr {
        let expr = compile(self);
        self.note(expr).unwrap_or(Expr::NONE)
    }

    /// Binds a name even if its value is wrong, so that its uses are no further mistakes.
    fn bind_to(
        &mut self,
        name: &Token,
        value: Checked<Typed>,
        kind: fn(Kind) -> Kind,
    ) -> Checked<(Slot, Typed)> {
        let value = self.note(value).unwrap_or(Expr::NONE.typed(Kind::UNKNOWN));
        Ok((self.bind(name, kind(value.kind))?, value))
    }

    fn step(&mut self, Step { deed, spot }: &Step) -> Checked<()> {
        let spot = *spot;
        let op = match deed {
            Deed::Move { cards, to } => self.movement(cards, to.as_ref())?,
            Deed::Shuffle(zones) => Op::Shuffle(self.of_kind(Kind::ANY_ZONE, zones)?),
            Deed::Create { count, models, zones } => Op::Create {
                count: count.as_ref().map_or(Ok(Expr::number(1)), |it| self.number(it))?,
                models: self.model(models)?,
                zones: self.of_kind(Kind::ANY_ZONE, zones)?,
            },
            Deed::Show { cards, to } => Op::Show {
                cards: self.cards(cards)?,
                to: to.as_ref().map(|it| self.of_kind(Kind::PLAYER, it)).transpose()?,
            },
            Deed::Become { cards, model } => {
                Op::Become { cards: self.cards(cards)?, model: self.model(model)? }
            }
            Deed::Edit { how, target, amount } => self.edit(*how, target, amount)?,
            Deed::Let(name, value) => {
                let value = self.kept(value, Kind::UNKNOWN);
                let (slot, value) = self.bind_to(name, value, Kind::kept)?;
                Op::Let(slot, value.expr)
            }
            Deed::Say(parts) => {
                let parts = parts.iter().map(|part| Ok(self.kept(part, Kind::UNKNOWN)?.expr));
                Op::Say(parts.collect::<Checked<_>>()?)
            }
            Deed::Drop(players) => Op::Drop(self.of_kind(Kind::PLAYER, players)?),
            Deed::Win(None) => Op::Win(Expr::NONE),
            Deed::Win(Some(players)) => Op::Win(self.of_kind(Kind::PLAYER, players)?),
            Deed::End(verb) => Op::End(self.verb(verb)?),
            Deed::Choose(choice) => Op::Choose(self.choice(choice)?),
            Deed::Act { actions, repeats } => {
                Op::Act { menu: self.menu(actions)?, repeats: *repeats }
            }
            Deed::Respond(actions) => {
                let menu = self.menu(actions)?;
                Op::Respond(self.response(menu))
            }
            Deed::Cancel(entries) => Op::Cancel(self.of_kind(Kind::ENTRY, entries)?),
            Deed::Copy(entries) => Op::Copy(self.of_kind(Kind::ENTRY, entries)?),
            Deed::Settle => Op::Settle { is_forced: true },
            Deed::Call(name, arguments) => self.call(&Token::word(name, spot), arguments)?,
            _ => return self.compound(deed, spot),
        };
        self.draft().emit(op, spot);
        Ok(())
    }

    /// A step that takes several operations.
    fn compound(&mut self, deed: &Deed, spot: Spot) -> Checked<()> {
        match deed {
            Deed::If { condition, then, otherwise } => {
                let condition = self.lenient(|this| this.condition(condition));
                self.branch(condition, then, otherwise, spot);
            }
            Deed::May { prompt, then, otherwise } => {
                let answer = self.may(prompt, spot);
                self.branch(answer, then, otherwise, spot);
            }
            Deed::For { name, list, block } => {
                let things = self.things(list).and_then(|it| without_subsets(it, list.spot));
                let things = self.note(things).unwrap_or(Expr::NONE.typed(Kind::UNKNOWN));
                let list = self.temporary(things.expr, spot);
                let item = self.bind(name, things.kind.singular())?;
                self.for_each(list, item, spot, |this| this.steps(block));
            }
            Deed::Repeat(times, block) => {
                let times = self.lenient(|this| this.number(times));
                let whole =
                    Expr::Arithmetic(Arithmetic::Plus, Expr::number(0).into(), times.into());
                let counter = self.temporary(whole, spot);
                let head = |this: &mut Self| Op::CountDown {
                    counter: this.draft().touch(counter),
                    done: 0,
                };
                self.repeating(spot, head, |this| this.steps(block));
            }
            Deed::While(condition, block) => {
                let head =
                    |this: &mut Self| Op::JumpUnless(this.lenient(|it| it.condition(condition)), 0);
                self.repeating(spot, head, |this| this.steps(block));
            }
            Deed::As { players, from, block } => {
                let players = self.seated(players, from.as_ref(), spot);
                self.as_each(players, spot, |this| this.steps(block));
            }
            Deed::Together(players, block) => self.together(players, block, spot)?,
            Deed::TakeTurns(until) => self.take_turns(until.as_ref(), spot)?,
            Deed::Run { block, cards, runner, is_pushed } => {
                self.run(block, cards, runner.as_ref(), *is_pushed, spot)?
            }
            Deed::Push { targets, block } => self.push_block(targets, block, spot),
            Deed::Until(expiries, abilities) => self.until(expiries, abilities, spot)?,
            Deed::Gets(gets) => self.lasting_gets(gets, spot)?,
            _ => {}
        }
        Ok(())
    }

    pub(super) fn temporary(&mut self, value: Expr, spot: Spot) -> Slot {
        let draft = self.draft();
        let slot = draft.temporary();
        draft.emit(Op::Let(slot, value), spot);
        slot
    }

    fn branch(&mut self, condition: Expr, then: &[Step], otherwise: &[Step], spot: Spot) {
        let first_new = self.draft().slots();
        // In a loop, what a branch binds must not be left over from a pass that took it.
        let may_be_stale = self.draft().loops > 0 && [then, otherwise].into_iter().any(binds);
        let forget = may_be_stale.then(|| self.draft().emit(Op::Forget(Vec::new()), None));
        let mut jump = self.draft().emit(Op::JumpUnless(condition, 0), spot);
        self.steps(then);
        if !otherwise.is_empty() {
            let past = self.draft().emit(Op::Jump(0), None);
            self.draft().land(std::mem::replace(&mut jump, past));
            self.steps(otherwise);
        }
        let draft = self.draft();
        draft.land(jump);
        if let Some(forget) = forget {
            let bound =
                (first_new..draft.slots()).map(Slot::at).filter(|&it| !draft.is_captured(it));
            draft.routine.ops[forget as usize].op = Op::Forget(bound.collect());
        }
    }

    /// A loop, which its head leaves.
    fn repeating(
        &mut self,
        spot: Spot,
        head: impl FnOnce(&mut Self) -> Op,
        body: impl FnOnce(&mut Self),
    ) {
        let start = self.draft().here();
        self.draft().loops += 1;
        let head = head(self);
        let head = self.draft().emit(head, spot);
        body(self);
        let draft = self.draft();
        draft.emit(Op::Jump(start), None);
        draft.close_loop(start);
        draft.land(head);
    }

    pub(super) fn for_each(
        &mut self,
        list: Slot,
        item: Slot,
        spot: Spot,
        body: impl FnOnce(&mut Self),
    ) {
        self.repeating(
            spot,
            |this| Op::Next { list: this.draft().touch(list), item, done: 0 },
            body,
        );
    }

    fn seated(&mut self, players: &Written, from: Option<&Written>, spot: Spot) -> Slot {
        let players = self.lenient(|this| this.of_kind(Kind::PLAYER, players));
        let from = from.map(|from| self.lenient(|this| this.of_kind(Kind::PLAYER, from)));
        let draft = self.draft();
        let slot = draft.temporary();
        draft.emit(
            Op::Seat { slot, players, from: from.unwrap_or(Expr::Given(Given::Current)) },
            spot,
        );
        slot
    }

    fn as_each(&mut self, players: Slot, spot: Spot, body: impl FnOnce(&mut Self)) {
        let draft = self.draft();
        draft.touch(players);
        draft.loops += 1;
        let head = draft.emit(Op::As { players, done: 0 }, spot);
        body(self);
        let draft = self.draft();
        draft.emit(Op::Return, None);
        draft.close_loop(head);
        draft.land(head);
    }

    fn together(&mut self, players: &Written, block: &[Step], spot: Spot) -> Checked<()> {
        let players = self.seated(players, None, spot);
        self.draft().may_roll = false;
        let is_a_choice = |step: &&Step| matches!(step.deed, Deed::Choose(_));
        let (opening, mut rest) = block.split_at(block.iter().take_while(is_a_choice).count());
        let mut choices = Vec::new();
        for step in opening {
            if let Deed::Choose(choice) = &step.deed {
                choices.push(self.choice(choice)?);
            }
        }
        let mut may = None;
        if let [Step { deed: Deed::May { prompt, then, otherwise }, spot }, after @ ..] = rest {
            choices.push(yes_or_no(self.draft().temporary(), prompt));
            (may, rest) = (Some((choices[choices.len() - 1].slot, then, otherwise, *spot)), after);
        }
        if choices.is_empty() {
            let remedy = "Begin its block with `choose` or `may`, or use `as`.";
            return Err(spot.mistake("this `together` opens with no choice", remedy));
        }
        let seats = self.program.seats();
        let draft = self.draft();
        let mut sealed = |_| (0..seats).map(|_| draft.temporary()).collect::<Vec<_>>();
        let answers: Vec<_> =
            choices.iter().map(|choice| (choice.clone(), sealed(choice))).collect();
        let choices = choices.into_iter().zip(answers.iter().map(|(_, slots)| slots[0])).collect();
        draft.touch(players);
        draft.emit(Op::Together { players, choices }, spot);
        self.as_each(players, spot, |this| {
            for (choice, answers) in answers {
                answers.iter().for_each(|&it| _ = this.draft().touch(it));
                this.draft().emit(Op::Recall { answers: answers[0], choice }, None);
            }
            if let Some((answer, then, otherwise, spot)) = may {
                let answer = Expr::Local(this.draft().touch(answer));
                this.branch(answer, then, otherwise, spot);
            }
            this.steps(rest);
        });
        Ok(())
    }

    fn take_turns(&mut self, until: Option<&Written>, spot: Spot) -> Checked<()> {
        let turn =
            self.found.verbs.get("turn").copied().filter(|&it| self.program[it].is_the_turn());
        let turn = turn.ok_or_else(|| {
            let mistake =
                spot.mistake("there is no `turn` to take", "Add `phase turn:`, with its steps.");
            mistake.echoing(self.unread.iter().any(|it| it == "turn"))
        })?;
        let mut exit = None;
        self.repeating(
            spot,
            |_| Op::TakeTurn { turn, done: 0 },
            |this| {
                if let Some(until) = until {
                    let goes_on = Expr::Not(this.lenient(|this| this.condition(until)).into());
                    exit = Some(this.draft().emit(Op::JumpUnless(goes_on, 0), spot));
                }
            },
        );
        exit.into_iter().for_each(|exit: Pc| self.draft().land(exit));
        Ok(())
    }

    fn run(
        &mut self,
        name: &Token,
        cards: &Written,
        runner: Option<&Written>,
        is_pushed: bool,
        spot: Spot,
    ) -> Checked<()> {
        let block = self.block(name).unwrap_or_else(|_| self.add_hook(VerbId::default()));
        self.found.blocks.insert(name.key.clone(), block);
        let cards = self.cards(cards)?;
        let list = self.temporary(cards, spot);
        let card = self.draft().temporary();
        self.for_each(list, card, spot, |this| {
            let runner =
                runner.map_or(Expr::NONE, |it| this.lenient(|this| this.of_kind(Kind::PLAYER, it)));
            let draft = this.draft();
            draft.touch(card);
            draft.emit(Op::Run { block, card, runner, is_pushed }, spot);
            if is_pushed {
                draft.touch(card);
                draft.emit(Op::Stack(Expr::Local(card)), spot);
            }
        });
        Ok(())
    }

    fn movement(&mut self, cards: &Written, to: Option<&(End, Written)>) -> Checked<Op> {
        let cards = self.cards(cards)?;
        let Some((end, to)) = to else {
            return Ok(Op::Move { cards, to: Expr::Item(Item::Zone(GONE)), end: End::Top });
        };
        let to = self.with_it(None, Kind::CARD, |this| this.of_kind(Kind::ANY_ZONE, to))?;
        Ok(Op::Move { cards, to, end: *end })
    }

    fn edit(&mut self, how: Edit, target: &Written, amount: &Written) -> Checked<Op> {
        let (name, whose) = match &*target.form {
            Form::Name(name) => (name, None),
            Form::Of(what, whose) if let Form::Name(name) = &*what.form => (name, Some(whose)),
            _ => {
                let remedy =
                    "Name a value, as in `my life` or `wounds of t`. Put a `where` in brackets.";
                return Err(target.spot.mistake("this is nothing that can be changed", remedy));
            }
        };
        if whose.is_none() && !self.names.contains_key(&name.key) {
            return self.edit_variable(how, name, amount);
        }
        if let Some(entries) = whose.filter(|_| {
            how == Edit::Set && matches!(self.attribute(name), Some(Attribute::Fact(Fact::Targets)))
        }) {
            let targets =
                expect(self.kept(amount, Kind::UNKNOWN)?, Kind::TARGET, amount.spot)?.expr;
            return Ok(Op::Retarget { entries: self.of_kind(Kind::ENTRY, entries)?, targets });
        }
        let whose = match whose {
            Some(whose) => self.value(whose)?,
            None => self.bare(name).map(|_| Expr::Item(Item::Game).typed(Kind::GAME))?,
        };
        let (property, bearers) = self.changeable(name, whose)?;
        self.found.written.insert(property);
        let info = &self.program[property];
        let sources = [
            (Kind::GAME, &info.of_game),
            (Kind::PLAYER, &info.of_player),
            (Kind::CARD, &info.of_card),
        ];
        if sources
            .iter()
            .any(|(kind, it)| bearers.kind.meets(*kind) && matches!(it, Source::Formula(_)))
        {
            let remedy = "Change what it is worked out from, or use `gets`.";
            return Err(name.spot.mistake(format_args!("`{}` is a formula", name.text), remedy));
        }
        self.has_read_a_secret = false;
        let value = self.amount(how, self.kind_of(property), amount)?;
        *self.found.properties.entry(property).or_default() |= value.kind.kept();
        if self.has_read_a_secret {
            self.warnings.add(amount.spot.mistake(
                format_args!(
                    "`{}` is stored from cards that not everyone sees, and so gives them away",
                    name.text
                ),
                "Stored values are public. `show` the cards first, or work it out with `means`.",
            ));
        }
        Ok(Op::Edit { how, property, bearers: bearers.expr, amount: value.expr })
    }

    /// A property that a step or an effect changes, and those whose it is.
    pub(super) fn changeable(
        &mut self,
        name: &Token,
        whose: Typed,
    ) -> Checked<(PropertyId, Typed)> {
        match self.names.get(&name.key) {
            Some(&(_, Meaning::Property(property))) => {
                self.program[property].is_used = true;
                Ok((property, self.bearer(name, Attribute::Property(property), whose)?))
            }
            _ if self.attribute(name).is_none() && !self.names.contains_key(&name.key) => {
                Err(self.unknown_attribute(name, whose.kind.replacing(Kind::ANY_ZONE, Kind::CARD)))
            }
            _ => Err(name.spot.mistake(
                format_args!("`{}` cannot be changed in this way", name.text),
                "Only values, columns and tags can. Cards change zones and holders by `move`.",
            )),
        }
    }

    /// What is stored in, added to or taken from something of a kind.
    pub(super) fn amount(&mut self, how: Edit, kind: Kind, written: &Written) -> Checked<Typed> {
        if how != Edit::Set {
            let wanted = Kind::NUMBER | Kind::PLAYER;
            expect(Expr::NONE.typed(kind), wanted, written.spot).map_err(|_| {
                let remedy =
                    "Only a number can be added to. A list grows as in `set xs to [xs, c]`.";
                written.spot.mistake(format_args!("this is added to or taken from {kind}"), remedy)
            })?;
            return Ok(self.number(written)?.typed(Kind::UNKNOWN));
        }
        let value = self.kept(written, kind)?;
        // Something that begins as `none` may hold players and cards, but a number stays one.
        let is_plain = kind.is(Kind::NUMBER) || kind.is(Kind::TRUTH) || kind.is(Kind::WORD);
        if is_plain { expect(value, kind, written.spot) } else { Ok(value) }
    }

    fn edit_variable(&mut self, how: Edit, name: &Token, amount: &Written) -> Checked<Op> {
        let old = self.bare(name)?;
        let value = self.amount(how, old.kind, amount)?;
        let new = match how {
            Edit::Set => value.expr,
            Edit::Add => {
                Expr::Arithmetic(Arithmetic::Plus, old.expr.clone().into(), value.expr.into())
            }
            Edit::Take => {
                Expr::Arithmetic(Arithmetic::Minus, old.expr.clone().into(), value.expr.into())
            }
        };
        let player =
            |new: Expr| expect(new.typed(value.kind), Kind::PLAYER, amount.spot).map(|it| it.expr);
        match old.expr {
            Expr::Local(slot) if slot.index() < self.draft().fixed => Err(name.spot.mistake(
                format_args!("`{}` is what has happened, and an ability cannot change it", name.text),
                "Use `instead of`, and do the verb again in its block, as in `hit victim for n - 1`.",
            )),
            Expr::Local(slot) => {
                let draft = self.draft();
                draft.widen(slot, value.kind);
                if !draft.is_captured(slot) {
                    return Ok(Op::Let(slot, new));
                }
                draft.emit(Op::Let(slot, new), name.spot);
                Ok(Op::Remember(draft.touch(slot)))
            }
            Expr::Given(Given::Current) => player(new).map(Op::SetCurrent),
            Expr::Given(Given::Next) => player(new).map(Op::SetNext),
            _ => Err(name.spot.mistake(
                format_args!("`{}` cannot be changed", name.text),
                "Declare a value with `game has`, or a variable with `let`.",
            )),
        }
    }

    pub(super) fn verb(&self, name: &Token) -> Checked<VerbId> {
        let verbs = self.program.verbs.iter().map(|verb| &*verb.name);
        self.found.verbs.get(&name.key).copied().ok_or_else(|| self.unknown(name, "verb", verbs))
    }

    fn call(&mut self, name: &Token, arguments: &[Written]) -> Checked<Op> {
        let verb = self.verb(name)?;
        let mut compiled = Vec::new();
        for (argument, place) in arguments.iter().zip(0..) {
            let known = self.found.verb_arguments.get(&(verb, place)).copied().unwrap_or_default();
            let argument = self.kept(argument, known)?;
            self.found.verb_arguments.insert((verb, place), known | argument.kind.kept());
            compiled.push(argument.expr);
        }
        Ok(Op::Call(verb, compiled))
    }

    pub(super) fn action(&self, name: &Token) -> Checked<VerbId> {
        let action =
            self.found.verbs.get(&name.key).copied().filter(|it| self.actions.contains(it));
        action.ok_or_else(|| {
            self.unknown(name, "action", self.actions.iter().map(|&it| &*self.program[it].name))
        })
    }

    fn menu(&self, names: &[Token]) -> Checked<Menu> {
        let mut menu =
            Menu { has_abilities: names.iter().any(|it| it.is("abilities")), ..Menu::default() };
        for name in names.iter().filter(|name| !name.is("abilities")) {
            let action = self.action(name)?;
            menu.actions.extend((!menu.actions.contains(&action)).then_some(action));
        }
        Ok(menu)
    }

    fn response(&mut self, menu: Menu) -> RoutineId {
        let mut draft = Draft::default();
        draft.emit(Op::Poll(menu), None);
        let routine = self.add_routine(super::link::with_slots(draft.finish(), 2));
        self.first_response.get_or_insert(routine);
        routine
    }

    /// Triggers are answered with the actions of the first `respond` of the rules.
    pub(super) fn response_to_triggers(&mut self) -> RoutineId {
        self.first_response.unwrap_or_else(|| self.response(Menu::default()))
    }

    pub(super) fn choice(&mut self, choice: &syntax::Choice) -> Checked<Choice> {
        let count =
            choice.count.as_ref().map(|it| Ok((self.number(&it.least)?, self.number(&it.most)?)));
        let count = self.note(count.transpose()).flatten();
        let from = self.things(&choice.from.clone().naming_its_items(&choice.name));
        let kind: fn(Kind) -> Kind = if count.is_some() { Kind::kept } else { Kind::singular };
        let (slot, from) = self.bind_to(&choice.name, from, kind)?;
        let is_of_subsets = from.kind.meets(Kind::SUBSETS);
        // A name such as `c` or `t2` would tell a player nothing.
        let is_telling = choice.name.text.chars().count() > 2;
        let noun = match from.kind.to_string() {
            _ if is_telling => choice.name.text.replace('_', " "),
            noun if count.is_none() && !is_of_subsets => noun,
            noun => {
                noun.replace("a ", "").replace(" or ", "s or ").replace("entry", "entrie") + "s"
            }
        };
        Ok(Choice {
            slot,
            from: from.expr,
            count,
            is_of_subsets,
            noun: noun.into(),
            prompt: choice.prompt.clone(),
        })
    }

    /// Asks yes or no, and gives the answer.
    pub(super) fn may(&mut self, prompt: &Name, spot: Spot) -> Expr {
        let draft = self.draft();
        let slot = draft.temporary();
        draft.emit(Op::Choose(yes_or_no(slot, prompt)), spot);
        Expr::Local(draft.touch(slot))
    }
}

fn yes_or_no(slot: Slot, prompt: &Name) -> Choice {
    let from = Expr::List([true, false].map(|it| Expr::Item(Item::from(it))).into());
    Choice {
        slot,
        from,
        count: None,
        is_of_subsets: false,
        noun: Name::default(),
        prompt: Some(prompt.clone()),
    }
}

/// Whether some steps give any variable a value.
fn binds(block: &[Step]) -> bool {
    block.iter().any(|step| match &step.deed {
        Deed::Let(..) | Deed::Choose(_) | Deed::For { .. } | Deed::Together(..) => true,
        Deed::If { then, otherwise, .. } | Deed::May { then, otherwise, .. } => {
            binds(then) || binds(otherwise)
        }
        Deed::Repeat(_, block) | Deed::While(_, block) | Deed::As { block, .. } => binds(block),
        _ => false,
    })
}

fn without_subsets(list: Typed, spot: Spot) -> Checked<Typed> {
    if list.kind.meets(Kind::SUBSETS) {
        let remedy = "Total them instead, as in `sum (count it) of (subsets of my hand where …)`.";
        return Err(spot.mistake("`for` cannot go through subsets", remedy));
    }
    Ok(list)
}
