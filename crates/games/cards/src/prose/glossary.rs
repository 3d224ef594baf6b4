//! What sort of thing each name of a game is, as far as its wording goes.

use std::collections::BTreeMap;

use crate::folder::{Catalog, Entry};
use crate::ids::{Name, key};
use crate::language::Token;
use crate::language::syntax::{Bearer, Expr, Form, Pattern, Rules, VerbSort};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Term {
    SharedZone,
    PlayersZone,
    /// A number or a word that something has.
    Value(Bearer),
    /// A yes or no, such as `ready`.
    Quality,
    Tag,
    /// A general formula, and whether it depends on who reads it.
    Formula {
        is_personal: bool,
    },
}

#[derive(Debug, Default)]
pub(crate) struct Glossary {
    terms: BTreeMap<Name, Term>,
    patterns: Vec<Pattern>,
    phases: Vec<Name>,
}

fn mentions_me(expr: &Expr) -> bool {
    matches!(&*expr.form, Form::Name(name) if name.is_any(&["me", "others"]))
        || expr.form.parts().into_iter().any(mentions_me)
}

impl Glossary {
    pub(crate) fn of(rules: &Rules, catalog: &Catalog) -> Self {
        let mut terms = BTreeMap::new();
        for column in &catalog.columns {
            let is_a_quality = matches!(column.entries.first(), Some(Entry::Truth(_)));
            let term = if is_a_quality { Term::Quality } else { Term::Value(Bearer::Card) };
            terms.insert(key(&column.name), term);
        }
        let tags = catalog.cards.iter().flat_map(|card| &card.tags).map(|(tag, _)| key(tag));
        let keywords = rules.keywords.iter().map(|(tag, _)| tag.key.clone());
        terms.extend(tags.chain(keywords).map(|tag| (tag, Term::Tag)));
        for zone in &rules.zones {
            let term = if zone.is_players { Term::PlayersZone } else { Term::SharedZone };
            terms.insert(zone.name.key.clone(), term);
        }
        for value in &rules.values {
            let is_a_quality = matches!(*value.expr.form, Form::Truth(_));
            let term = if is_a_quality { Term::Quality } else { Term::Value(value.bearer) };
            terms.insert(value.name.key.clone(), term);
        }
        for formula in &rules.formulas {
            let term = match formula.bearer {
                Bearer::Game => Term::Formula { is_personal: mentions_me(&formula.expr) },
                bearer => Term::Value(bearer),
            };
            terms.insert(formula.name.key.clone(), term);
        }
        let phases = rules.verbs.iter().filter(|verb| verb.sort == VerbSort::Phase);
        Self {
            terms,
            patterns: rules.patterns.clone(),
            phases: phases.map(|phase| phase.pattern.name.key.clone()).collect(),
        }
    }

    pub(super) fn term(&self, name: &Token) -> Option<Term> {
        self.terms.get(&name.key).copied()
    }

    pub(super) fn pattern(&self, verb: &str) -> Option<&Pattern> {
        self.patterns.iter().find(|pattern| pattern.name.key == verb)
    }

    pub(super) fn is_a_phase(&self, verb: &Token) -> bool {
        self.phases.contains(&verb.key)
    }
}
