//! Scenarios that put a definition on the table.

use turnback_core::folded;

use super::Definition;
use crate::{Colour, Sort};

/// A scenario with five seats and nothing placed.
pub const EMPTY_TABLE: &str = "bang scenario 1\n\nseats: Ann, Bob, Cat, Dan, Eve\n";

const UNDER_WAY: &str = include_str!("../../trial.scenario");

/// A scenario that also names some sets.
pub fn naming_sets(scenario: &str, sets: &[String]) -> String {
    let mut lines: Vec<_> = scenario.lines().map(str::to_owned).collect();
    // It takes the place of a blank line if there is one, so that mistakes keep their line numbers.
    let header =
        lines.iter().position(|line| !line.split('#').next().unwrap_or_default().trim().is_empty());
    let after = header.map_or(0, |place| place + 1);
    let is_blank = lines.get(after).is_some_and(|line| line.trim().is_empty());
    lines.splice(after..after + usize::from(is_blank), [format!("sets: {}", sets.join(", "))]);
    lines.join("\n") + "\n"
}

impl Definition {
    /// Scenarios in which the first seat has it: a game under way, and in case a set has removed
    /// the cards for that, a bare table.
    pub fn trials(&self) -> [String; 2] {
        let name = &self.kind.name;
        [UNDER_WAY, EMPTY_TABLE].map(str::to_owned).map(|table| match self.kind.sort {
            Sort::Card(_) => stating(&table, "Ann hand", name, true) + "Ann life: 3\n",
            Sort::Character(life) => {
                format!("{table}Ann character: {name}\nAnn life: {life}\nturn: Ann, start\n")
            }
            Sort::Event => format!("{table}coming: {name}\nturn: Ann, start\n"),
            Sort::Role | Sort::Rule => table + "turn: Ann, start\n",
        })
    }

    /// Each subject of a scenario that it could be put under, with the scenario that would give.
    pub fn placements(&self, scenario: &str) -> Vec<(String, String)> {
        let seats = scenario.lines().find_map(|line| value_of(line, "seats")).unwrap_or_default();
        let of_each = |what: &str| -> Vec<String> {
            seats.split(',').take(8).map(|seat| format!("{} {what}", seat.trim())).collect()
        };
        let piles = || vec!["deck".to_owned(), "discards".to_owned()];
        let subjects = match self.kind.sort {
            Sort::Card(Colour::Brown) => [of_each("hand"), piles()].concat(),
            Sort::Card(_) => [of_each("hand"), of_each("table"), piles()].concat(),
            Sort::Character(_) => of_each("character"),
            Sort::Event => vec!["event".to_owned(), "coming".to_owned()],
            Sort::Role | Sort::Rule => Vec::new(),
        };
        let place = |subject: String| {
            let is_a_list = matches!(self.kind.sort, Sort::Card(_)) || subject == "coming";
            let text = stating(scenario, &subject, &self.kind.name, is_a_list);
            (subject, text)
        };
        subjects.into_iter().map(place).collect()
    }
}

fn value_of<'a>(line: &'a str, subject: &str) -> Option<&'a str> {
    let (head, value) = line.split('#').next()?.split_once(':')?;
    (folded(head) == folded(subject)).then(|| value.trim())
}

/// A scenario in which a subject has a value, at the head of its list or in place of the old.
fn stating(scenario: &str, subject: &str, value: &str, is_a_list: bool) -> String {
    let mut lines: Vec<_> = scenario.lines().map(str::to_owned).collect();
    let found =
        lines.iter().enumerate().find_map(|(place, line)| Some((place, value_of(line, subject)?)));
    if let Some((place, old)) = found {
        let (only, old) = old.strip_prefix("only ").map_or(("", old), |old| ("only ", old));
        let keeps = is_a_list && !matches!(&*folded(old), "" | "empty" | "none");
        let rest = if keeps { format!(", {old}") } else { String::new() };
        lines[place] = format!("{subject}: {only}{value}{rest}");
    } else {
        let is_of_the_position = |line: &String| {
            line.contains(':')
                && !["expect", "refuse", "#"]
                    .iter()
                    .any(|it| line.to_lowercase().trim_start().starts_with(it))
        };
        let last = lines.iter().rposition(is_of_the_position);
        lines.insert(last.map_or(lines.len(), |place| place + 1), format!("{subject}: {value}"));
    }
    lines.join("\n") + "\n"
}
