//! Gives each name of a game its meaning.

use turnback_core::{Problem, Seat, choose};

use super::kind::Kind;
use super::{Compiler, Meaning};
use crate::folder::{self, Catalog};
use crate::ids::{HookId, Name, PileId, PropertyId, VerbId, WordId, ZoneId, key};
use crate::item::Item;
use crate::language::Token;
use crate::language::syntax::{self, Rules, VerbSort};
use crate::limits::{MAX_NUMBER, MAX_ZONES};
use crate::mistake::{Checked, Spot};
use crate::program::{
    GRANTS, Hook, PileInfo, PileRef, Program, Routine, Source, Verb, Visibility, WINDOW, Zone,
};
use crate::setup::OPTION_KEYS;
use crate::viewers::{Viewers, eye};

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
        self.program.help.clone_from(&rules.help);
        self.program.meanings.clone_from(&rules.meanings);
        self.program.players = rules.heading.iter().flat_map(|it| it.players.clone()).collect();
        self.formulas.clone_from(&rules.formulas);
        self.program.has_decks = rules.decks.is_some();
        self.pushes_triggers = rules.pushes_triggers;
        self.unread.clone_from(&rules.unread);
        self.program.hooks.resize(GRANTS.index() + 1, Hook::default());
        self.program.routines.resize_with(WINDOW.index() + 1, Routine::default);
        for card in &catalog.cards {
            self.word(&card.name);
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

    pub(super) fn name(&mut self, name: &Token, meaning: Meaning) -> Checked<()> {
        self.ensure_free(name, "Give one of the two another name.")?;
        self.names.insert(name.key.clone(), (name.text.replace(' ', "_").into(), meaning));
        Ok(())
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
        self.program.options = options.iter().map(|(name, it)| (name.text.clone(), *it)).collect();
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
        self.add_zone(&own("", false, Visibility::Open));
        self.add_zone(&own("", false, Visibility::Hidden));
        self.add_zone(&own("decklist", true, Visibility::Open));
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
                Visibility::Open => Viewers::NONE,
                Visibility::Private => everyone.but(Viewers::only(eye(Seat(seat)))),
                Visibility::Hidden => everyone,
            };
            let seat = is_players.then_some(Seat(seat));
            let numbers = (1..=width).map(|number| row.map_or(0, |_| number as u8));
            let pile = |number| PileInfo { zone: id, seat, number, sight, is_live, hidden_from };
            program.piles.extend(numbers.map(pile));
        }
        let name = zone.name.text.replace('_', " ").into();
        program.zones.push(Zone { name, sight, layout, is_players, is_live, row, piles });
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
        self.program[id].is_quiet = verb.is_quiet;
        self.program[id].saying = crate::saying::of(verb)?;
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
        let name = Name::from(name);
        let arguments = 1 + parameters.len();
        self.found.verbs.insert(key(&name), id);
        self.parameters.push(parameters);
        let spot = Spot::default();
        self.program.verbs.push(Verb {
            name,
            phrase,
            saying: None,
            is_quiet: false,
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
