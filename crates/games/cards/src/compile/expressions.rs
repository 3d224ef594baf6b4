//! Formulas, with the kind of each part checked.

use super::kind::{Kind, Typed};
use super::{Compiler, Meaning};
use crate::ids::HookId;
use crate::item::Item;
use crate::language::Token;
use crate::language::syntax::{self, Bounds, Form};
use crate::limits::MAX_NUMBER;
use crate::mistake::{Checked, Spot};
use crate::program::{Arithmetic, Comparison, End, Expr, Fact, Op, Sift, Total};

type Written = syntax::Expr;

pub(super) fn expect(typed: Typed, wanted: Kind, spot: Spot) -> Checked<Typed> {
    let found = typed.kind;
    if found.may_be(wanted) {
        return Ok(typed);
    }
    let is_things = found.meets(Kind::CARD | Kind::PLAYER | Kind::ANY_ZONE | Kind::ENTRY);
    let remedy = match wanted {
        Kind::TRUTH if is_things => {
            "Put `any` or `no` before it. Several things are listed as `[a, b]`."
        }
        Kind::TRUTH => "Compare it with something, as in `my life > 0`.",
        _ if wanted.meets(Kind::NUMBER) && is_things => {
            "Use `count`, or a property such as `cost of`."
        }
        Kind::CARD if found.meets(Kind::WORD) => {
            "Say where it is, as in `top of (supply where name = Penny)`."
        }
        Kind::CARD if found.meets(Kind::ENTRY) => "Its card is `source of` it.",
        Kind::PLAYER if found.meets(Kind::CARD | Kind::ANY_ZONE) => "Its player is `holder of` it.",
        Kind::ANY_ZONE if found.meets(Kind::CARD) => {
            "Name a zone. A variable keeps a zone's cards, unless it is given `zone of my hand`."
        }
        Kind::ANY_ZONE if found.meets(Kind::PLAYER) => {
            "Name one of their zones, as in `hand of t`."
        }
        _ => "Check the order of the words, and any brackets.",
    };
    let wanted = if wanted.meets(Kind::NUMBER) { Kind::NUMBER } else { wanted };
    Err(spot.mistake(format_args!("this is {found}, where {wanted} is needed"), remedy))
}

impl Compiler {
    /// A formula as it is, in which a zone is still a zone.
    pub(super) fn value(&mut self, written: &Written) -> Checked<Typed> {
        let truth = |expr: Expr| expr.typed(Kind::TRUTH);
        Ok(match &*written.form {
            Form::Number(number) => Expr::number(*number).typed(Kind::NUMBER),
            Form::Truth(is_so) => truth(Expr::Item(Item::from(*is_so))),
            Form::None => Expr::NONE.typed(Kind::UNKNOWN),
            Form::Text(text) => Expr::Item(Item::Word(self.word(&text.text))).typed(Kind::WORD),
            Form::Name(name) => self.bare(name)?,
            Form::Call(name, arguments) => self.function(name, arguments)?,
            Form::List(parts) => self.list_of(parts, Self::value)?,
            Form::Range(first, last) => {
                Expr::Range(self.number(first)?.into(), self.number(last)?.into())
                    .typed(Kind::NUMBER)
            }
            Form::Of(what, whose) => self.of(what, whose)?,
            Form::Total(total, list) => self.total(*total, list)?,
            Form::Distinct(list) => self.things(list)?.wrapped(Expr::Distinct),
            Form::CardsIn(zones) => {
                expect(self.value(zones)?, Kind::ANY_ZONE, zones.spot)?.opening(Kind::ANY_ZONE)
            }
            Form::Part { end: Some(end), count, list } => self.part(*end, count.as_ref(), list)?,
            Form::Part { end: None, count, list } => {
                self.roll(count.as_ref(), list, written.spot)?
            }
            Form::Item { place, list } => {
                let place = self.number(place)?.into();
                let list = self.things(list)?;
                Typed::member(Expr::Nth { place, list: list.expr.into() }, list.kind)
            }
            Form::Subsets { sizes, list } => self.subsets(sizes.as_ref(), list)?,
            Form::Arithmetic(operation, left, right) => self.arithmetic(*operation, left, right)?,
            Form::Compare(comparison, left, right) => {
                truth(self.comparison(*comparison, left, right)?)
            }
            Form::In(item, list) => truth(self.membership(item, list)?),
            Form::And(left, right) => {
                truth(Expr::And(self.condition(left)?.into(), self.condition(right)?.into()))
            }
            Form::Or(left, right) => {
                truth(Expr::Or(self.condition(left)?.into(), self.condition(right)?.into()))
            }
            Form::Not(inner) => truth(Expr::Not(self.condition(inner)?.into())),
            Form::Sift { how, name, list, by } => self.sift(*how, name.as_ref(), list, by)?,
            Form::Loose(condition) => truth(self.loose(condition)?),
            Form::Otherwise(first, second) => {
                let (first, second) = (self.things(first)?, self.things(second)?);
                Expr::Otherwise(first.expr.into(), second.expr.into())
                    .typed(first.kind | second.kind)
            }
            Form::If { condition, then, otherwise } => {
                let condition = self.condition(condition)?.into();
                let (then, otherwise) = (self.value(then)?, self.value(otherwise)?);
                let kind = then.kind | otherwise.kind;
                Expr::If { condition, then: then.expr.into(), otherwise: otherwise.expr.into() }
                    .typed(kind)
            }
            Form::Can { block, card } => {
                truth(Expr::Can(self.block(block)?, self.cards(card)?.into()))
            }
        })
    }

    /// A list, in which a zone stands for its cards and a row for its zones.
    pub(super) fn things(&mut self, written: &Written) -> Checked<Typed> {
        let typed = self.value(written)?;
        Ok(if typed.kind.meets(Kind::ROW) { typed } else { typed.opening(Kind::PILE | Kind::ZONE) })
    }

    /// What a variable is given.
    pub(super) fn kept(&mut self, written: &Written, wanted: Kind) -> Checked<Typed> {
        let typed = self.like(written, wanted)?;
        if typed.kind.meets(Kind::SUBSETS) {
            return Err(written.spot.mistake(
                "subsets cannot be kept in a variable",
                "Count them, `choose` from them, take `top of` them, or name them with `means`.",
            ));
        }
        Ok(typed.opening(Kind::PILE))
    }

    pub(super) fn cards(&mut self, written: &Written) -> Checked<Expr> {
        let cards = self.value(written)?.opening(Kind::ANY_ZONE | Kind::SUBSETS);
        Ok(expect(cards, Kind::CARD, written.spot)?.expr)
    }

    pub(super) fn of_kind(&mut self, wanted: Kind, written: &Written) -> Checked<Expr> {
        Ok(expect(self.value(written)?, wanted, written.spot)?.expr)
    }

    pub(super) fn number(&mut self, written: &Written) -> Checked<Expr> {
        let typed = self.value(written)?;
        Ok(self.one_number(typed, written)?.expr)
    }

    pub(super) fn condition(&mut self, written: &Written) -> Checked<Expr> {
        self.of_kind(Kind::TRUTH, written)
    }

    /// Where a word is wanted, a name that is one is taken for it, as in `type = Trick` beside a
    /// zone `trick`.
    pub(super) fn like(&mut self, written: &Written, wanted: Kind) -> Checked<Typed> {
        match &*written.form {
            Form::Name(name) if wanted.meets(Kind::WORD) && !self.gives_words(name) => {
                self.known_word(name).map_or_else(|| self.bare(name), Ok)
            }
            Form::List(parts) => self.list_of(parts, |this, part| this.like(part, wanted)),
            _ => self.value(written),
        }
    }

    /// The name of a card, or a card to take the name of.
    pub(super) fn model(&mut self, written: &Written) -> Checked<Expr> {
        let model = self.like(written, Kind::WORD)?.opening(Kind::ANY_ZONE);
        self.check_card_name(written, &model)?;
        Ok(expect(model, Kind::WORD | Kind::CARD, written.spot)?.expr)
    }

    pub(super) fn check_card_name(&self, written: &Written, typed: &Typed) -> Checked<()> {
        let faces = &self.program.words[..self.program.faces.len()];
        match (&*written.form, &typed.expr) {
            (Form::Name(name) | Form::Text(name), Expr::Item(Item::Word(word)))
                if word.index() >= faces.len() =>
            {
                Err(self.unknown(name, "card", faces.iter().map(|name| &**name)))
            }
            _ => Ok(()),
        }
    }

    fn list_of(
        &mut self,
        parts: &[Written],
        part: impl Fn(&mut Self, &Written) -> Checked<Typed>,
    ) -> Checked<Typed> {
        let parts: Vec<_> = parts.iter().map(|it| part(self, it)).collect::<Checked<_>>()?;
        let kind = parts.iter().fold(Kind::UNKNOWN, |kind, part| kind | part.kind);
        let kind = if kind.is(Kind::ZONE) { kind.replacing(Kind::ZONE, Kind::ROW) } else { kind };
        Ok(Expr::List(parts.into_iter().map(|part| part.expr).collect()).typed(kind))
    }

    fn function(&mut self, name: &Token, arguments: &[Written]) -> Checked<Typed> {
        let Some(&(_, Meaning::Function(formula))) = self.names.get(&name.key) else {
            let functions = self.names.values().filter(|it| matches!(it.1, Meaning::Function(_)));
            let mistake = self.unknown(name, "formula with parameters", functions.map(|it| &*it.0));
            return Err(mistake.with_remark("A property is read with `of`."));
        };
        let arity = self.arities[formula.index()];
        if arguments.len() != arity {
            let cause = format_args!("`{}` is given {} things here", name.text, arguments.len());
            return Err(name.spot.mistake(cause, format_args!("Give it {arity}.")));
        }
        let mut compiled = Vec::new();
        for (argument, place) in arguments.iter().zip(0..) {
            let argument = self.kept(argument, Kind::UNKNOWN)?;
            *self.found.function_arguments.entry((formula, place)).or_default() |=
                argument.kind.shared();
            compiled.push(argument.expr);
        }
        self.has_read_a_secret |= self.found.secret_formulas.contains(&formula);
        Ok(Expr::Call(formula, compiled)
            .typed(self.found.functions.get(&formula).copied().unwrap_or_default()))
    }

    fn total(&mut self, total: Total, written: &Written) -> Checked<Typed> {
        let mut list = self.things(written)?;
        let kind = match total {
            Total::Sum | Total::Least | Total::Most => {
                list = self.numbers(list, written)?;
                return Ok(Expr::Total(total, list.expr.into()).typed(Kind::NUMBER));
            }
            Total::Count => Kind::NUMBER,
            Total::Any | Total::No => Kind::TRUTH,
        };
        self.check_countable(total, &list, written)?;
        if list.kind.is(Kind::TRUTH) {
            list =
                list.wrapped(|list| Expr::Sift { how: Sift::Where, list, by: Expr::It(0).into() });
        }
        Ok(Expr::Total(total, list.expr.into()).typed(kind))
    }

    fn part(&mut self, end: End, count: Option<&Written>, list: &Written) -> Checked<Typed> {
        let list = self.things(list)?;
        let Some(count) = count else {
            return Ok(Typed::member(Expr::End(end, list.expr.into()), list.kind));
        };
        let count = self.number(count)?.into();
        Ok(list.wrapped(|list| Expr::Several { end, count, list }))
    }

    /// The dice are rolled by an operation of their own, just before the step.
    fn roll(&mut self, count: Option<&Written>, list: &Written, spot: Spot) -> Checked<Typed> {
        if !self.draft().may_roll {
            let remedy = "Roll in a step before, as in `let c = random of my hand`.";
            return Err(spot.mistake("`random` can stand only in a step", remedy));
        }
        let its = std::mem::take(&mut self.draft().its);
        let parts = (count.map(|it| self.number(it)).transpose(), self.things(list));
        let draft = self.draft();
        draft.its = its;
        let (number, list) = (parts.0?, parts.1?);
        let kind = if number.is_some() { list.kind } else { list.kind.singular() };
        let slot = draft.temporary();
        draft.emit(
            Op::Roll { slot, count: number.unwrap_or(Expr::number(1)), list: list.expr },
            spot,
        );
        Ok(Expr::Local(draft.touch(slot)).typed(kind.but(Kind::SUBSETS)))
    }

    fn subsets(&mut self, sizes: Option<&Bounds>, list: &Written) -> Checked<Typed> {
        let (least, most) = match sizes {
            Some(Bounds { least, most }) => (self.number(least)?.into(), self.number(most)?.into()),
            None => (Expr::number(1).into(), Expr::number(MAX_NUMBER).into()),
        };
        let list = self.things(list)?.opening(Kind::SUBSETS);
        Ok(Expr::Subsets { least, most, list: list.expr.into() }.typed(list.kind | Kind::SUBSETS))
    }

    fn arithmetic(
        &mut self,
        operation: Arithmetic,
        left: &Written,
        right: &Written,
    ) -> Checked<Typed> {
        let first = self.value(left)?;
        let goes_round = first.kind.is(Kind::PLAYER)
            && matches!(operation, Arithmetic::Plus | Arithmetic::Minus);
        if first.kind.is(Kind::ANY_ZONE) && matches!(*left.form, Form::Of(..)) {
            return Err(left.spot.mistake(
                "this is a zone, where a number is needed",
                "Put `count` before it. For a neighbour's zone use brackets, as in `hand of (me + 1)`.",
            ));
        }
        let first = if goes_round { first } else { self.one_number(first, left)? };
        // Until its left is known, it may yet be either.
        let kind =
            if goes_round || first.kind == Kind::UNKNOWN { first.kind } else { Kind::NUMBER };
        Ok(Expr::Arithmetic(operation, first.expr.into(), self.number(right)?.into()).typed(kind))
    }

    fn comparison(
        &mut self,
        comparison: Comparison,
        left: &Written,
        right: &Written,
    ) -> Checked<Expr> {
        let is_equal = match comparison {
            Comparison::Equal => true,
            Comparison::Unequal => false,
            _ => {
                return Ok(Expr::Compare(
                    comparison,
                    self.number(left)?.into(),
                    self.number(right)?.into(),
                ));
            }
        };
        let first = self.value(left)?;
        if matches!(*right.form, Form::None) {
            let total = if is_equal { Total::No } else { Total::Any };
            return Ok(Expr::Total(total, first.opening(Kind::PILE).expr.into()));
        }
        let second = self.like(right, first.kind)?;
        let (first, second) = self.comparable((first, left), (second, right))?;
        Ok(Expr::Compare(comparison, first.into(), second.into()))
    }

    fn membership(&mut self, item: &Written, list: &Written) -> Checked<Expr> {
        let first = self.value(item)?.opening(Kind::PILE);
        let second = self.like(list, first.kind)?;
        let second =
            if first.kind.is(Kind::ANY_ZONE) { second } else { second.opening(Kind::ANY_ZONE) };
        let (item, list) = self.comparable((first, item), (second.opening(Kind::SUBSETS), list))?;
        Ok(Expr::In(item.into(), list.into()))
    }

    /// Beside a word, a card stands for its name.
    fn comparable(
        &mut self,
        (mut first, left): (Typed, &Written),
        (mut second, right): (Typed, &Written),
    ) -> Checked<(Expr, Expr)> {
        if first.kind.is(Kind::CARD) && second.kind.is(Kind::WORD) {
            first = self.fact_of(Fact::Name, first);
        } else if first.kind.is(Kind::WORD) && second.kind.is(Kind::CARD) {
            second = self.fact_of(Fact::Name, second);
        }
        self.check_word(&first.expr, &second, right)?;
        self.check_word(&second.expr, &first, left)?;
        if first.kind.is_like(second.kind) {
            return Ok((first.expr, second.expr));
        }
        if let Some(cell) = self.cell_with_a_unit(&first).filter(|_| second.kind.is(Kind::NUMBER)) {
            return Err(cell);
        }
        let remedy = match (first.kind, second.kind) {
            (_, other) if other.meets(Kind::ANY_ZONE) => {
                "To ask whether a card is in a zone, use `in`."
            }
            (_, Kind::TRUTH) => "A tag is read as in `t has Guard`, or `Guard of t`.",
            _ => "Compare a property of it, or something else.",
        };
        Err(right
            .spot
            .mistake(format_args!("{} is compared with {}", first.kind, second.kind), remedy))
    }

    fn sift(
        &mut self,
        how: Sift,
        name: Option<&Token>,
        list: &Written,
        by: &Written,
    ) -> Checked<Typed> {
        name.into_iter().try_for_each(|name| self.check_variable(name))?;
        let list = self.things(list)?;
        let by = self.with_it(name, list.kind, |this| match how {
            Sift::Where => this.condition(by),
            // Players may be ranked by a zone that has one card.
            Sift::Highest | Sift::Lowest if matches!(*by.form, Form::Of(..)) => {
                let measure = this.value(by)?;
                Ok(this.numbers(measure, by)?.expr)
            }
            Sift::Highest | Sift::Lowest => this.number(by),
            Sift::Sorted => {
                this.of_kind(Kind::NUMBER | Kind::TRUTH | Kind::WORD | Kind::PLAYER, by)
            }
        })?;
        // The best are often one, and are alike in what they are ranked by.
        let is_ranked = matches!(how, Sift::Highest | Sift::Lowest);
        let kind = if is_ranked { list.kind.but(Kind::SEVERAL) } else { list.kind };
        Ok(Expr::Sift { how, list: list.expr.into(), by: by.into() }.typed(kind))
    }

    /// A last `and` or `or` that is not about the item was most likely meant to come after the list.
    fn loose(&mut self, condition: &Written) -> Checked<Expr> {
        let mut last = condition;
        while let Form::And(_, right) | Form::Or(_, right) = &*last.form {
            last = right;
        }
        let compiled = self.condition(condition)?;
        let draft = self.draft();
        let is_about_the_item =
            |&(place, spot): &(usize, Spot)| place + 1 == draft.its.len() && spot >= last.spot;
        if last.spot != condition.spot && !draft.its_read.iter().any(is_about_the_item) {
            let remedy = "Put the list in brackets, as in `any (my hand where cost = 2) and …`.";
            return Err(last
                .spot
                .mistake("it is not clear whether this is a part of the `where`", remedy));
        }
        Ok(compiled)
    }

    /// The blocks of some name, which a step must run.
    pub(super) fn block(&self, name: &Token) -> Checked<HookId> {
        self.found.blocks.get(&name.key).copied().ok_or_else(|| {
            let mistake =
                self.unknown(name, "step that runs", self.found.blocks.keys().map(|it| &**it));
            mistake.with_remark(&format!("The rules run it with `run {} of c`.", name.text))
        })
    }
}

impl Typed {
    /// A list that is made from this one, of the same things.
    fn wrapped(self, wrap: impl FnOnce(Box<Expr>) -> Expr) -> Self {
        wrap(self.expr.into()).typed(self.kind)
    }
}
