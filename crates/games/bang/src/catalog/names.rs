//! Lists of names, and the mistakes that can be made with them.

use std::collections::BTreeMap;

use turnback_core::{Problem, folded};

use crate::language::{Name, Source};

/// Of each sort of name. It keeps every id within 16 bits.
const MAX_NAMES: usize = 2000;

/// A problem, and where in some set it lies.
pub(super) struct Mistake {
    pub(super) problem: Problem,
    pub(super) name: Name,
    /// A word after the name that is more to the point, and how many like it come between.
    pub(super) word: Option<(&'static str, usize)>,
}

impl Mistake {
    pub(super) fn at(name: &Name, problem: Problem) -> Self {
        Self { problem, name: name.clone(), word: None }
    }

    pub(super) fn located(self, sources: &[Source]) -> Problem {
        let point = |source: &Source| source.point(self.problem.clone(), &self.name, self.word);
        sources.iter().find_map(point).unwrap_or(self.problem)
    }
}

/// The names of one sort of thing, each with its place.
pub(super) struct Names {
    sort: &'static str,
    /// The place of the first.
    pub(super) offset: u16,
    pub(super) written: Vec<String>,
    places: BTreeMap<String, u16>,
}

impl Names {
    pub(super) fn new(sort: &'static str) -> Self {
        Self { sort, offset: 0, written: Vec::new(), places: BTreeMap::new() }
    }

    /// The place of a name among the others, which is the last if it is new.
    pub(super) fn add(&mut self, name: &Name) -> Result<usize, Mistake> {
        if let Some(place) = self.find(name) {
            return Ok(place);
        }
        if self.written.len() == MAX_NAMES {
            let cause = format!("there are over {MAX_NAMES} {}s", self.sort);
            return Err(Mistake::at(name, Problem::new(cause, "Leave some out.")));
        }
        self.places.insert(folded(&name.text), self.written.len() as u16);
        self.written.push(name.text.clone());
        Ok(self.written.len() - 1)
    }

    pub(super) fn find(&self, name: &Name) -> Option<usize> {
        self.places.get(&folded(&name.text)).map(|&place| place.into())
    }

    /// Notes in a name the place of what it names.
    pub(super) fn link(&self, name: &mut Name) -> Result<u16, Mistake> {
        let Some(place) = self.find(name) else {
            let known = self.written.iter().map(String::as_str);
            return Err(Mistake::at(name, Problem::unknown(self.sort, &name.text, known)));
        };
        name.index = self.offset + place as u16;
        name.text.clone_from(&self.written[place]);
        Ok(name.index)
    }
}

/// All the names that effects can refer to.
pub(super) struct Glossary {
    pub(super) cards: Names,
    pub(super) roles: Names,
    pub(super) tags: Names,
    pub(super) slots: Names,
    pub(super) values: Names,
}
