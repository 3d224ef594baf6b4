//! A scenario's lines, sorted by what they are for. The names in them are looked up later.

use std::fmt::Display;

use turnback_core::{Game, Mismatch, Problem, TextFile, choose, folded, scenario_lines};

use super::words::{first_word, items, strip_word};
use crate::Bang;
use crate::catalog::{MAX_PLAYERS, MIN_PLAYERS};

const VERSION: &str = "1";
const MAX_BYTES: usize = 1 << 20;

#[derive(Default)]
pub(crate) struct Script<'a> {
    pub(crate) seats: Vec<&'a str>,
    pub(crate) sets: Vec<&'a str>,
    pub(super) seed: u64,
    /// How far the dice have been rolled, in a position that was taken from a match.
    pub(super) rolled: Option<u64>,
    pub(super) is_guided: bool,
    /// Each a subject and its value.
    pub(super) position: Vec<(Line<'a>, &'a str, &'a str)>,
    pub(super) play: Vec<(Line<'a>, Statement<'a>)>,
}

pub(super) enum Statement<'a> {
    Move(&'a str),
    /// A move, and some words of the reason.
    Refuse(&'a str, &'a str),
    Expect(&'a str, &'a str),
    AllPass,
}

#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    file: &'a TextFile,
    number: usize,
}

impl Line<'_> {
    pub(super) fn locate(self, problem: Problem) -> Problem {
        problem.at(&self.file.name, &self.file.text, self.number, 1)
    }

    pub(super) fn mismatch(self, expected: impl Display, actual: impl Display) -> Mismatch {
        Mismatch::new(self.number, expected, actual)
    }
}

pub(super) fn is_a_seat_name(name: &str) -> bool {
    (1..=20).contains(&name.len()) && name.chars().all(char::is_alphanumeric)
}

impl<'a> Script<'a> {
    pub(crate) fn read(file: &'a TextFile) -> Result<Self, Problem> {
        let refuse =
            |cause: &str, remedy: &str| Err(Problem::new(cause, remedy).in_file(&file.name));
        if file.text.len() > MAX_BYTES {
            return refuse("the scenario is over 1 MiB", "Split it up.");
        }
        let lines = scenario_lines(&file.text, Bang::NAME, VERSION)
            .map_err(|problem| problem.in_file(&file.name))?;
        let mut script = Self::default();
        for (number, text) in lines {
            let line = Line { file, number };
            script.add(line, text).map_err(|problem| line.locate(problem))?;
        }
        if script.seats.is_empty() {
            return refuse(
                "the scenario has no seats",
                "Add a line such as `seats: Ann, Bob, Cat, Dan`.",
            );
        }
        Ok(script)
    }

    fn add(&mut self, line: Line<'a>, text: &'a str) -> Result<(), Problem> {
        let (head, value) =
            text.split_once(':').map_or((text, None), |(a, b)| (a.trim(), Some(b.trim())));
        let statement = match (strip_word(head, "expect"), strip_word(head, "refuse"), value) {
            (Some(subject), _, Some(value)) => Statement::Expect(subject, value),
            (Some(_), _, None) => {
                return Err(Problem::new(
                    "this expects no value",
                    "Write it as `expect Ann life: 4`.",
                ));
            }
            (_, Some(phrase), reason) => Statement::Refuse(phrase, reason.unwrap_or_default()),
            (.., None) if folded(head) == "allpass" => Statement::AllPass,
            (.., None) => Statement::Move(head),
            (.., Some(value)) if self.play.is_empty() => return self.set(line, head, value),
            _ => {
                let remedy = "Move it above the first move, or begin it with `expect`.";
                return Err(Problem::new(
                    "the position cannot be changed once play has begun",
                    remedy,
                ));
            }
        };
        self.play.push((line, statement));
        Ok(())
    }

    fn set(&mut self, line: Line<'a>, subject: &'a str, value: &'a str) -> Result<(), Problem> {
        match folded(subject).as_str() {
            "sets" => self.sets.extend(items(value)),
            "guide" => {
                self.is_guided =
                    *choose("setting of the guide", value, &["on", "off"], |it| it)? == "on";
            }
            "seed" => {
                let (seed, rest) = first_word(value);
                let read = |digits: &str| {
                    digits
                        .parse()
                        .map_err(|_| Problem::new("this is no seed", "Give a whole number."))
                };
                self.seed = read(seed)?;
                self.rolled = (!rest.is_empty())
                    .then(|| read(strip_word(rest, "at").unwrap_or_default()))
                    .transpose()?;
            }
            "seats" => {
                self.seats = items(value).collect();
                let is_sound = |(place, name): (usize, &&str)| {
                    is_a_seat_name(name)
                        && self.seats[..place].iter().all(|other| folded(other) != folded(name))
                };
                let count = usize::from(MIN_PLAYERS)..=MAX_PLAYERS.into();
                if !(count.contains(&self.seats.len())
                    && self.seats.iter().enumerate().all(is_sound))
                {
                    let remedy = format!(
                        "Give {MIN_PLAYERS} to {MAX_PLAYERS} different names of one short word, with commas between."
                    );
                    return Err(Problem::new("these cannot be the seats", remedy));
                }
            }
            _ => self.position.push((line, subject, value)),
        }
        Ok(())
    }
}
