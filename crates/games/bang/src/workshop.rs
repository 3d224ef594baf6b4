//! What a tool for designing cards needs: sets as lists of definitions, edits to their text, and
//! positions to try them in.

mod position;

use std::ops::Range;

pub use position::{EMPTY_TABLE, naming_sets};
use turnback_core::{Problem, folded};

use crate::language::{DIALECT, Name, Set, Source, Text};
use crate::sets;
use crate::{Kind, Pips, Sort};

/// A set with nothing in it yet.
pub const EMPTY_SET: &str = "Set(\n    version: 1,\n)\n";

/// Every word of the language, as Markdown tables of its meaning and an example.
pub const WORDS: &str = include_str!("../words.md");

/// A card, a character, an event or a rule, as a set declares it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Definition {
    /// What is printed on it.
    pub kind: Kind,
    /// The rank and suit of its first copy, if it says.
    pub pips: Option<Pips>,
    /// Where it stands in its set's text.
    pub span: Range<usize>,
    /// What stands there, with its indentation taken off.
    pub source: String,
}

/// The name and text of each set that is built in.
pub fn built_in_sets() -> impl Iterator<Item = (String, String)> {
    sets::built_in().map(|set| (set.name, set.text))
}

/// What a set declares, in the order of its text. It need not make sense beside other sets.
pub fn definitions(file: &str, text: &str) -> Result<Vec<Definition>, Problem> {
    let source = Source::new(DIALECT, file, text)?;
    let set = source.parse::<Set>()?;
    let spans = source.declarations();
    let define = |name: &Name, words: &Text, icon: &str, sort, pips| {
        let offset = source.offset_of(name)?;
        let span = spans.get(spans.partition_point(|span| span.end <= offset))?.clone();
        let kind =
            Kind { name: name.text.clone(), text: words.0.clone(), icon: icon.to_owned(), sort };
        Some(Definition { kind, pips, source: unindented(text, span.clone()), span })
    };
    let cards = set.cards.iter().map(|it| {
        let pips = it.copies.as_ref().and_then(|copies| copies.0.first().copied());
        define(&it.name, &it.text, &it.icon.0, Sort::Card(it.colour), pips)
    });
    let characters = set
        .characters
        .iter()
        .map(|it| define(&it.name, &it.text, "", Sort::Character(it.life), None));
    let events =
        set.events.iter().map(|it| define(&it.name, &it.text, &it.icon.0, Sort::Event, None));
    let rules = set.rules.iter().map(|it| define(&it.name, &it.text, "", Sort::Rule, None));
    let mut all: Vec<_> = cards.chain(characters).chain(events).chain(rules).flatten().collect();
    all.sort_by_key(|definition| definition.span.start);
    Ok(all)
}

fn unindented(text: &str, span: Range<usize>) -> String {
    let before = text[..span.start].bytes().rev().take_while(|&byte| byte == b' ').count();
    let lines = text[span]
        .lines()
        .map(|line| &line[line.bytes().take(before).take_while(|&byte| byte == b' ').count()..]);
    lines.collect::<Vec<_>>().join("\n")
}

impl Definition {
    /// A set's text with this added to the list that it belongs in. The rest is left as it was typed.
    pub fn copied_into(&self, file: &str, text: &str) -> Result<String, Problem> {
        let list = self.list();
        let own = definitions(file, text)?;
        if own
            .iter()
            .any(|it| it.list() == list && folded(&it.kind.name) == folded(&self.kind.name))
        {
            let cause = format!("your set has `{}` already", self.kind.name);
            return Err(Problem::new(cause, "Edit that one, or rename it first."));
        }
        let copy = format!("\n        {},", self.source.replace('\n', "\n        "));
        let source = Source::new(DIALECT, file, text)?;
        let (place, addition) = match source.opening(Some(list)) {
            Some(place) => (place, copy),
            None => {
                (source.opening(None).unwrap_or_default(), format!("\n    {list}: [{copy}\n    ],"))
            }
        };
        Ok([&text[..place], &addition, &text[place..]].concat())
    }

    /// Its effects as they are written, without comments, layout or any text that comes after them.
    pub fn effects(&self) -> String {
        let lines = self.source.lines().map(|line| line.split("//").next().unwrap_or_default());
        let code = lines.collect::<String>().replace(&self.kind.text, "");
        let effects = code.split_once("effects:").map_or("", |(_, effects)| effects);
        effects.replace(|it: char| it.is_whitespace() || it == ',', "")
    }

    fn list(&self) -> &'static str {
        match self.kind.sort {
            Sort::Card(_) => "cards",
            Sort::Character(_) => "characters",
            Sort::Event => "events",
            Sort::Role | Sort::Rule => "rules",
        }
    }
}
