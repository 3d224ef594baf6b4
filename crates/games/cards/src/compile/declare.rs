//! Gives each name of a game its meaning.

use turnback_core::{Problem, Seat, choose};

use super::kind::Kind;
use super::{Compiler, Meaning};
use crate::folder::{self, Catalog, Column, Entry};
use crate::ids::{FormulaId, HookId, Name, PileId, PropertyId, VerbId, WordId, ZoneId, key};
use crate::item::Item;
use crate::knowledge::{Viewers, eye};
use crate::language::syntax::{self, Bearer, Definition, Form, Rules, VerbSort};
use crate::language::{Token, is_reserved};
use crate::limits::{MAX_NUMBER, MAX_TAGS, MAX_ZONES};
use crate::mistake::{Checked, Spot};
use crate::program::{
    Expr, Face, Formula, GRANTS, Hook, PileInfo, PileRef, Program, Property, Routine, Sight,
    Source, Verb, WINDOW, Zone,
};
use crate::setup::OPTION_KEYS;

/// The language's own verbs, in the order of their numbers, each with its parameters.
const OWN_VERBS: [(&str, &[(&str, Kind)]); 5] = [
    ("move", &[("moved", Kind::CARD), ("origin", Kind::ZONE), ("destination", Kind::ZONE)]),
    ("create", &[("created", Kind::CARD), ("destination", Kind::ZONE)]),
    ("shuffle", &[("shuffled", Kind::ZONE)]),
    ("drop", &[]),
    ("resolve", &[("source", Kind::CARD), ("cancelled", Kind::TRUTH), ("targets", Kind::TARGET)]),
];

impl Meaning {
    pub(super) fn noun(self, program: &Program) -> &'static str {
        match self {
            Self::Zone(_) => "a zone",
            Self::Property(it) if program[it].is_tag => "a tag",
            Self::Property(it) if matches!(program[it].of_card, Source::Printed(_)) => "a column",
            Self::Property(_) => "a value",
            Self::Function(_) => "a formula",
            Self::Constant(Item::Player(_)) => "a seat",
            Self::Constant(_) => "an option",
        }
    }
}

impl Compiler {
    pub(super) fn declare(
        &mut self,
        rules: &Rules,
        catalog: &Catalog,
        source: &folder::Source,
        has_a_scenario: bool,
    ) -> Result<(), Problem> {
        self.program.title = rules.heading.as_ref().map(|it| it.title.clone()).unwrap_or_default();
        self.program.about = rules.about.clone();
        self.has_decks = rules.decks.is_some();
        self.unread.clone_from(&rules.unread);
        self.program.hooks.resize(GRANTS.index() + 1, Hook::default());
        self.program.routines.resize_with(WINDOW.index() + 1, Routine::default);
        for card in &catalog.cards {
            self.word(&card.name);
            let face = Face { text: card.text.clone(), is_plain: card.is_plain, ..Face::default() };
            self.program.faces.push(face);
        }
        self.declare_options(rules, source)?;
        self.declare_zones(&rules.zones);
        catalog.columns.iter().for_each(|column| self.declare_column(column, rules));
        self.each(&rules.values, Self::declare_value);
        self.each(&rules.formulas, Self::declare_formula);
        self.declare_tags(rules, catalog);
        self.declare_own_verbs();
        self.each(&rules.verbs, Self::declare_verb);
        let properties = (0..self.program.properties.len()).map(PropertyId::at);
        self.found.written.extend(properties.filter(|_| has_a_scenario));
        for (name, seat) in self.program.seat_names.iter().zip(0..).filter(|_| has_a_scenario) {
            self.names
                .entry(key(name))
                .or_insert((name.clone(), Meaning::Constant(Seat(seat).into())));
        }
        Ok(())
    }

    fn each<T>(&mut self, declarations: &[T], declare: fn(&mut Self, &T) -> Checked<()>) {
        for declaration in declarations {
            let declared = declare(self, declaration);
            self.note(declared);
        }
    }

    /// A word's number. It is added if it is new.
    pub(super) fn word(&mut self, text: &str) -> WordId {
        *self.found.words.entry(key(text)).or_insert_with(|| {
            self.program.words.push(text.into());
            WordId::at(self.program.words.len() - 1)
        })
    }

    pub(super) fn add_hook(&mut self, verb: VerbId) -> HookId {
        self.program.hooks.push(Hook { verb, ..Hook::default() });
        HookId::at(self.program.hooks.len() - 1)
    }

    fn name(&mut self, name: &Token, meaning: Meaning) -> Checked<()> {
        let owner = match self.names.get(&name.key) {
            Some((_, meaning)) => meaning.noun(&self.program),
            None if is_reserved(name) => "a word of the language",
            None => {
                self.names.insert(name.key.clone(), (name.text.replace(' ', "_").into(), meaning));
                return Ok(());
            }
        };
        let cause = format_args!("`{}` is {owner} already", name.text);
        Err(name.spot.mistake(cause, "Give one of the two another name."))
    }

    fn declare_options(&mut self, rules: &Rules, source: &folder::Source) -> Result<(), Problem> {
        let mut options = rules.options.clone();
        for (typed, value) in source.options.iter().filter(|_| self.mistakes.count() == 0) {
            let keys: Vec<_> =
                rules.options.iter().map(|it| &*it.0.text).chain(OPTION_KEYS).collect();
            let name = choose("option", typed, &keys, |it| it)?;
            let number =
                value.trim().parse().ok().filter(|it| (-MAX_NUMBER..=MAX_NUMBER).contains(it));
            let number = number.ok_or_else(|| {
                Problem::new(format_args!("`{name}` cannot be `{value}`"), "Give a whole number.")
            })?;
            options.iter_mut().filter(|it| it.0.text == *name).for_each(|it| it.1 = number);
        }
        self.each(&options, |this, (name, number)| {
            if name.is_any(&OPTION_KEYS) {
                let cause = format_args!("every card game has an option `{}`", name.text);
                return Err(name.spot.mistake(cause, "Give this one another name."));
            }
            this.name(name, Meaning::Constant(Item::Number(*number)))
        });
        Ok(())
    }

    fn declare_zones(&mut self, zones: &[syntax::Zone]) {
        let own = |name, is_players, sight| syntax::Zone {
            name: Token::word(name, Spot::default()),
            is_players,
            row: None,
            sight,
            is_live: false,
            layout: None,
        };
        self.add_zone(&own("", false, Sight::Open));
        self.add_zone(&own("", false, Sight::Hidden));
        self.add_zone(&own("decklist", true, Sight::Open));
        self.each(zones, |this, zone| {
            if this.program.zones.len() > MAX_ZONES + 2 {
                let cause = format_args!("there are over {MAX_ZONES} zones");
                return Err(zone
                    .name
                    .spot
                    .mistake(cause, "Make a row of like ones, as in `5 lanes`."));
            }
            this.name(&zone.name, Meaning::Zone(ZoneId::at(this.program.zones.len())))?;
            this.add_zone(zone);
            Ok(())
        });
    }

    fn add_zone(&mut self, zone: &syntax::Zone) {
        let &syntax::Zone { is_players, row, sight, is_live, layout, .. } = zone;
        let program = &mut self.program;
        let id = ZoneId::at(program.zones.len());
        let width = row.unwrap_or(1);
        let piles = PileRef {
            first: PileId::at(program.piles.len()),
            per_seat: width * u32::from(is_players),
        };
        let everyone = Viewers::all(program.seats());
        for seat in 0..if is_players { program.seats() } else { 1 } {
            let hidden_from = match sight {
                Sight::Open => Viewers::NONE,
                Sight::Private => everyone.but(Viewers::only(eye(Seat(seat)))),
                Sight::Hidden => everyone,
            };
            let seat = is_players.then_some(Seat(seat));
            let numbers = (1..=width).map(|number| row.map_or(0, |_| number as u8));
            let pile = |number| PileInfo { zone: id, seat, number, sight, is_live, hidden_from };
            program.piles.extend(numbers.map(pile));
        }
        let name = zone.name.text.replace('_', " ").into();
        program.zones.push(Zone { name, sight, layout, is_players, is_live, row, piles });
    }

    /// The property of some name, which is made if there is none.
    fn property(&mut self, name: &Token) -> Checked<PropertyId> {
        if let Some(&(_, Meaning::Property(property))) = self.names.get(&name.key) {
            return Ok(property);
        }
        let id = PropertyId::at(self.program.properties.len());
        self.name(name, Meaning::Property(id))?;
        let hook = self.add_hook(VerbId::default());
        let name = name.text.replace('_', " ").into();
        self.program.properties.push(Property { name, hook, ..Property::default() });
        Ok(id)
    }

    /// A column that has the name of something else cannot be read, and so is ignored.
    fn declare_column(&mut self, column: &Column, rules: &Rules) {
        let name = Token::word(&column.name, Spot::default());
        let is_worked_out =
            |it: &Definition| it.name.key == name.key && it.bearer != Bearer::Player;
        if rules.formulas.iter().any(is_worked_out) {
            return;
        }
        let Ok(property) = self.property(&name) else { return };
        let item = |entry: &Entry| match entry {
            Entry::Empty => Item::None,
            Entry::Number(number) => Item::Number(*number),
            Entry::Truth(truth) => Item::from(*truth),
            Entry::Word(word) => Item::Word(self.word(word)),
        };
        let items: Vec<_> = column.entries.iter().map(item).collect();
        let kind = items.iter().fold(Kind::UNKNOWN, |kind, &item| kind | Kind::of(item));
        self.found.properties.insert(property, kind);
        self.program[property].of_card = Source::Printed(items);
        self.column_mistakes.insert(property, column.mistakes.clone());
    }

    fn declare_value(&mut self, value: &Definition) -> Checked<()> {
        let property = self.property(&value.name)?;
        let initial = self.constant(&value.expr);
        let initial = self.note(initial).unwrap_or_default();
        *self.found.properties.entry(property).or_default() |= Kind::of(initial);
        let copies = match value.bearer {
            Bearer::Game => 1,
            Bearer::Player => self.program.seats().into(),
            Bearer::Card => return self.give_source(property, value, Source::Marked(initial)),
        };
        let first = self.program.values.len();
        self.program.values.extend(std::iter::repeat_n(initial, copies));
        self.give_source(property, value, Source::Stored(first))
    }

    fn constant(&mut self, expr: &syntax::Expr) -> Checked<Item> {
        Ok(match &*expr.form {
            Form::Number(number) => Item::Number(*number),
            Form::Truth(truth) => Item::from(*truth),
            Form::None => Item::None,
            Form::List(items) if items.is_empty() => Item::None,
            Form::Name(name)
                if let Some((_, Meaning::Constant(item))) = self.names.get(&name.key) =>
            {
                *item
            }
            Form::Name(word)
                if self.found.words.contains_key(&word.key)
                    || word.text.starts_with(char::is_uppercase) =>
            {
                Item::Word(self.word(&word.text))
            }
            Form::Text(word) => Item::Word(self.word(&word.text)),
            _ => {
                return Err(expr.spot.mistake(
                    "a value begins as a number, an option, yes, no, none or a word",
                    "Begin it as `none`, and `set` it in `start`. A new word goes in quotes.",
                ));
            }
        })
    }

    fn give_source(
        &mut self,
        id: PropertyId,
        definition: &Definition,
        source: Source,
    ) -> Checked<()> {
        let property = &mut self.program[id];
        property.is_quiet |= definition.is_quiet;
        let place = match definition.bearer {
            Bearer::Game => &mut property.of_game,
            Bearer::Player => &mut property.of_player,
            Bearer::Card => &mut property.of_card,
        };
        if place.exists() {
            let owner = if matches!(place, Source::Printed(_)) { "a column" } else { "declared" };
            let cause = format_args!("`{}` is {owner} already", definition.name.text);
            let remedy =
                "Leave this out, or give it another name. Steps can change a column's values too.";
            return Err(definition.name.spot.mistake(cause, remedy));
        }
        *place = source;
        Ok(())
    }

    fn declare_formula(&mut self, definition: &Definition) -> Checked<()> {
        let formula = FormulaId::at(self.program.formulas.len());
        self.program.formulas.push(Formula {
            expr: Expr::NONE,
            height: 1,
            spot: definition.name.spot,
        });
        self.arities.push(definition.parameters.len());
        if !definition.parameters.is_empty() {
            return self.name(&definition.name, Meaning::Function(formula));
        }
        let property = self.property(&definition.name)?;
        self.give_source(property, definition, Source::Formula(formula))
    }

    fn declare_tags(&mut self, rules: &Rules, catalog: &Catalog) {
        for (tag, _) in &rules.keywords {
            let declared = self.tag(tag).map(|tag| self.program[tag].is_keyword = true);
            self.note(declared);
        }
        for (card, face) in catalog.cards.iter().zip(0..) {
            for (name, spot) in &card.tags {
                let tag = self.tag(&Token::word(name, *spot));
                if let Some(Source::Printed(column)) =
                    self.note(tag).map(|it| &mut self.program[it].of_card)
                {
                    column[face] = Item::Yes;
                }
            }
        }
    }

    fn tag(&mut self, name: &Token) -> Checked<PropertyId> {
        match self.names.get(&name.key) {
            Some(&(_, Meaning::Property(tag))) if self.program[tag].is_tag => return Ok(tag),
            Some(&(_, other)) => self.name(name, other)?,
            None if self.program.tags.len() == MAX_TAGS => {
                let cause = format_args!("there are over {MAX_TAGS} tags");
                return Err(name.spot.mistake(cause, "Keep other words in a column of their own."));
            }
            None => {}
        }
        let tag = self.property(name)?;
        let word = self.word(&name.text);
        self.program.tags.push((tag, word));
        self.found.properties.insert(tag, Kind::TRUTH);
        self.program[tag].is_tag = true;
        self.program[tag].of_card = Source::Printed(vec![Item::No; self.program.faces.len()]);
        Ok(tag)
    }

    fn declare_own_verbs(&mut self) {
        for (name, parameters) in OWN_VERBS {
            let names = parameters.iter().map(|(name, _)| Token::word(name, Spot::default()));
            let verb = self.add_verb(name, name.into(), names.collect(), true);
            let kinds = parameters.iter().zip(0..).map(|(it, place)| ((verb, place), it.1));
            self.found.verb_arguments.extend(kinds);
        }
    }

    fn declare_verb(&mut self, verb: &syntax::Verb) -> Checked<()> {
        let name = &verb.pattern.name;
        if self.found.verbs.contains_key(&name.key) {
            let cause = format_args!("there is a verb `{}` already", name.text);
            return Err(name.spot.mistake(cause, "Give this one another name, or one more word."));
        }
        let parameters: Vec<_> = verb.pattern.parameters().cloned().collect();
        if verb.sort != VerbSort::Action {
            self.each(&parameters, |this, name| this.check_variable(name));
        }
        let pattern = syntax::Pattern {
            name: Token::word(&name.text.replace('_', " "), name.spot),
            ..verb.pattern.clone()
        };
        let id = self.add_verb(
            &pattern.name.text,
            pattern.spelled(|_| "_".into()).into(),
            parameters,
            true,
        );
        self.program[id].is_phase = verb.sort == VerbSort::Phase;
        self.program[id].spot = name.spot;
        self.actions.extend((verb.sort == VerbSort::Action).then_some(id));
        Ok(())
    }

    pub(super) fn add_verb(
        &mut self,
        name: &str,
        phrase: Name,
        parameters: Vec<Token>,
        has_routine: bool,
    ) -> VerbId {
        let id = VerbId::at(self.program.verbs.len());
        let [instead, before, after] = [(); 3].map(|()| self.add_hook(id));
        let routine = has_routine.then(|| self.add_routine(Routine::default()));
        let (name, arguments) = (Name::from(name), 1 + parameters.len());
        self.found.verbs.insert(key(&name), id);
        self.parameters.push(parameters);
        let spot = Spot::default();
        self.program.verbs.push(Verb {
            name,
            phrase,
            is_phase: false,
            arguments,
            routine,
            instead,
            before,
            after,
            spot,
        });
        id
    }
}
