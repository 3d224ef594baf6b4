//! A bot that tries what it sees and goes where it has been least, so that an author can see what
//! it never reaches.

use std::collections::{BTreeMap, BTreeSet};

use turnback_ai::{Bot, Decision, Sight};
use turnback_core::Dice;

use crate::{Adventure, AdventureView, Seen, Sort};

/// It stops after so many lines that showed it nothing new.
const PATIENCE: u32 = 1500;

/// The name of a thing that is least likely to mean another too.
pub(crate) fn called(thing: &Seen) -> &str {
    let longest = thing.tags.iter().max_by_key(|tag| tag.len());
    if thing.sort == Sort::Exit { thing.tags.first() } else { longest }.map_or("", String::as_str)
}

/// Lines that make sense in a view.
pub(crate) fn ideas(view: &AdventureView) -> Vec<String> {
    let held: BTreeSet<_> = view.holding.iter().collect();
    let is_held = |thing: &Seen| held.contains(&thing.id);
    let is_alive = |thing: &&Seen| thing.health.is_some_and(|(health, _)| health > 0);
    let people: Vec<_> = view.things.iter().filter(is_alive).collect();
    let keepers: BTreeSet<_> = people.iter().map(|person| &person.id).collect();
    let is_anothers = |thing: &Seen| thing.place.as_ref().is_some_and(|it| keepers.contains(it));
    let mut lines = Vec::new();
    for thing in view.things.iter().filter(|thing| thing.sort != Sort::Room) {
        let verbs: &[&str] = match (thing.state.as_deref(), thing.sort) {
            (Some("locked"), _) => &["unlock", "open"],
            (Some("closed"), _) => &["open"],
            (Some("off"), _) => &["turn on"],
            _ => &[],
        };
        let usual = match thing.sort {
            Sort::Exit => "go",
            Sort::Item if is_anothers(thing) => "take",
            Sort::Item if !is_held(thing) => "get",
            Sort::Character if thing.is_hostile => "attack",
            _ => "examine",
        };
        let noun = called(thing);
        lines.extend(verbs.iter().chain([&usual]).map(|verb| format!("{verb} {noun}")));
        // A light is the one thing that it cannot do without.
        if is_held(thing) && thing.state.as_deref() != Some("on") {
            lines.extend(people.iter().map(|person| format!("give {noun} to {}", called(person))));
        }
    }
    lines
}

pub(crate) struct Explorer {
    dice: Dice,
    /// How often it has typed each line in each room.
    tried: BTreeMap<(String, String), u32>,
    best: (usize, u32),
    boredom: u32,
}

impl Explorer {
    pub(crate) fn new(dice: Dice) -> Self {
        Self { dice, tried: BTreeMap::new(), best: (0, 0), boredom: 0 }
    }
}

impl Bot<Adventure> for Explorer {
    fn think(&mut self, sight: &Sight<Adventure>) -> Decision<Adventure> {
        let view = sight.view();
        let progress = (view.map.len(), view.score.0);
        self.boredom = if std::mem::replace(&mut self.best, progress) == progress {
            self.boredom + 1
        } else {
            0
        };

        let mut lines = ideas(&view);
        for thing in
            view.things.iter().filter(|thing| !matches!(thing.sort, Sort::Room | Sort::Exit))
        {
            lines.extend(view.verbs.iter().map(|verb| format!("{verb} {}", thing.tags[0])));
        }
        lines.push("go back".to_owned());
        let count = |line: &String| {
            self.tried.get(&(view.location.clone(), line.clone())).copied().unwrap_or(0)
        };
        // What has been tried comes round again, but much later than walking on.
        let staleness = |line: &String| match line.split(' ').next() {
            _ if line == "go back" && view.lit => u32::MAX,
            Some("attack") => 0,
            Some("go") => 1 + count(line),
            Some("get" | "open" | "unlock" | "turn") => 3 * count(line),
            Some("examine") => 30 * count(line),
            Some("give" | "take") => 3 + 12 * count(line),
            _ => 4 + 30 * count(line),
        };
        let least = lines.iter().map(staleness).min();
        let freshest: Vec<_> = lines.iter().filter(|line| Some(staleness(line)) == least).collect();
        match self.dice.pick(&freshest).filter(|_| self.boredom < PATIENCE) {
            Some(&line) => {
                *self.tried.entry((view.location.clone(), line.clone())).or_default() += 1;
                Decision::play(line.clone())
            }
            None => Decision::pass(),
        }
    }
}
