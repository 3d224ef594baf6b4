//! From a command's words to a verb and its noun phrases. Nothing here knows what is in the room.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::atlas::{Atlas, Id};

pub(crate) const PRONOUNS: [&str; 4] = ["it", "him", "her", "them"];
/// Each with its short form. The first four are the strict parser's.
#[rustfmt::skip]
pub(crate) const DIRECTIONS: [(&str, &str); 12] = [
    ("north", "n"), ("south", "s"), ("east", "e"), ("west", "w"),
    ("northeast", "ne"), ("northwest", "nw"), ("southeast", "se"), ("southwest", "sw"),
    ("up", "u"), ("down", "d"), ("in", "inside"), ("out", "outside"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Verb {
    Look,
    Examine,
    Go,
    Take,
    Drop,
    Put,
    Ask,
    Give,
    Inventory,
    Open,
    Close,
    Lock,
    Unlock,
    TurnOn,
    TurnOff,
    Talk,
    Attack,
    Wait,
    /// What a room reacts to when the player comes in, and a character when it dies.
    Arrive,
    Die,
    /// One of the world's own, by its place among them.
    Own(u16),
    Back,
    Help,
    Score,
    Brief,
    Verbose,
    /// Something that only a frontend can do.
    Errand,
}

impl Verb {
    /// Those that a world can name, in the order of their numbers.
    #[rustfmt::skip]
    pub(crate) const REACTIVE: [(Self, &str); 20] = [
        (Self::Look, "look"), (Self::Examine, "examine"), (Self::Go, "go"), (Self::Take, "take"), (Self::Drop, "drop"),
        (Self::Put, "put"), (Self::Ask, "ask"), (Self::Give, "give"), (Self::Inventory, "inventory"), (Self::Open, "open"),
        (Self::Close, "close"), (Self::Lock, "lock"), (Self::Unlock, "unlock"), (Self::TurnOn, "turn on"), (Self::TurnOff, "turn off"),
        (Self::Talk, "talk"), (Self::Attack, "attack"), (Self::Wait, "wait"), (Self::Arrive, "arrive"), (Self::Die, "die"),
    ];

    pub(crate) fn number(self) -> Option<usize> {
        match self {
            Self::Own(place) => Some(Self::REACTIVE.len() + usize::from(place)),
            verb => Self::REACTIVE.iter().position(|(known, _)| *known == verb),
        }
    }

    pub(crate) fn word(self, atlas: &Atlas) -> &str {
        match self {
            Self::Own(place) => &atlas.verbs[usize::from(place)].words[0].text,
            verb => verb.number().map_or("do", |number| Self::REACTIVE[number].1),
        }
    }
}

/// The tutorial's patterns, in its order. `A` is the thing, and `B` the other party or the tool.
#[rustfmt::skip]
const STRICT: &[(&[&str], Verb)] = &[
    (&["quit"], Verb::Errand), (&["look"], Verb::Look), (&["look", "around"], Verb::Look),
    (&["look", "at", "A"], Verb::Examine), (&["look", "A"], Verb::Examine), (&["examine", "A"], Verb::Examine), (&["x", "A"], Verb::Examine),
    (&["go", "to", "A"], Verb::Go), (&["go", "A"], Verb::Go),
    (&["get", "A", "from", "B"], Verb::Take), (&["get", "A"], Verb::Take),
    (&["put", "A", "in", "B"], Verb::Put), (&["drop", "A", "in", "B"], Verb::Put), (&["drop", "A"], Verb::Drop), (&["put", "A"], Verb::Put),
    (&["ask", "A", "from", "B"], Verb::Ask), (&["ask", "A"], Verb::Ask),
    (&["give", "A", "to", "B"], Verb::Give), (&["give", "A"], Verb::Give),
    (&["inventory"], Verb::Inventory), (&["inv"], Verb::Inventory),
    (&["open", "A"], Verb::Open), (&["close", "A"], Verb::Close), (&["lock", "A"], Verb::Lock), (&["unlock", "A"], Verb::Unlock),
    (&["turn", "on", "A"], Verb::TurnOn), (&["turn", "off", "A"], Verb::TurnOff), (&["turn", "A", "on"], Verb::TurnOn), (&["turn", "A", "off"], Verb::TurnOff),
    (&["talk", "with", "B", "about", "A"], Verb::Talk), (&["talk", "about", "A", "with", "B"], Verb::Talk), (&["talk", "with", "B"], Verb::Talk),
    (&["talk", "about", "A"], Verb::Talk), (&["talk", "A"], Verb::Talk),
    (&["attack", "with", "B"], Verb::Attack), (&["attack", "A", "with", "B"], Verb::Attack), (&["attack", "A"], Verb::Attack),
    (&["wait"], Verb::Wait),
];

/// What the full parser tries first.
#[rustfmt::skip]
const FULL: &[(&[&str], Verb)] = &[
    (&["go", "back"], Verb::Back), (&["back"], Verb::Back),
    (&["look", "in", "A"], Verb::Examine), (&["look", "under", "A"], Verb::Examine), (&["look", "through", "A"], Verb::Examine),
    (&["go", "through", "A"], Verb::Go), (&["get", "in", "A"], Verb::Go), (&["go", "up", "the", "A"], Verb::Go), (&["go", "down", "the", "A"], Verb::Go),
    (&["pick", "up", "A"], Verb::Take), (&["pick", "A", "up"], Verb::Take), (&["pick", "A"], Verb::Take),
    (&["get", "A", "out", "of", "B"], Verb::Take), (&["get", "A", "off", "B"], Verb::Take),
    (&["put", "down", "A"], Verb::Drop), (&["put", "A", "down"], Verb::Drop), (&["put", "A", "on", "B"], Verb::Put),
    (&["ask", "about", "A"], Verb::Talk), (&["ask", "for", "A"], Verb::Ask), (&["ask", "B", "about", "A"], Verb::Talk), (&["ask", "B", "for", "A"], Verb::Ask),
    (&["tell", "B", "about", "A"], Verb::Talk), (&["talk", "to", "B", "about", "A"], Verb::Talk), (&["talk", "about", "A", "to", "B"], Verb::Talk),
    (&["talk", "to", "B"], Verb::Talk), (&["greet", "B"], Verb::Talk),
    (&["open", "A", "with", "B"], Verb::Open), (&["lock", "A", "with", "B"], Verb::Lock), (&["unlock", "A", "with", "B"], Verb::Unlock),
    (&["light", "A", "with", "B"], Verb::TurnOn), (&["light", "A"], Verb::TurnOn),
    (&["help"], Verb::Help), (&["score"], Verb::Score), (&["brief"], Verb::Brief), (&["verbose"], Verb::Verbose),
    (&["q"], Verb::Errand), (&["undo"], Verb::Errand), (&["restart"], Verb::Errand), (&["transcript"], Verb::Errand), (&["save", "A"], Verb::Errand), (&["restore", "A"], Verb::Errand),
];

/// First words that the full parser takes for others.
#[rustfmt::skip]
const SYNONYMS: &[(&str, &str)] = &[
    ("l", "look"), ("i", "inventory"), ("z", "wait"), ("take", "get"), ("grab", "get"), ("remove", "get"), ("insert", "put"), ("place", "put"),
    ("hit", "attack"), ("kill", "attack"), ("strike", "attack"), ("fight", "attack"), ("shut", "close"), ("switch", "turn"),
    ("enter", "go"), ("walk", "go"), ("run", "go"), ("climb", "go"), ("cross", "go"), ("read", "examine"), ("search", "examine"), ("inspect", "examine"),
    ("offer", "give"), ("show", "give"), ("feed", "give"), ("hand", "give"), ("speak", "talk"), ("hello", "greet"), ("discard", "drop"), ("throw", "drop"),
];

/// Words that a frontend can offer to complete a line's first with.
pub fn verbs() -> impl Iterator<Item = &'static str> {
    let firsts = STRICT
        .iter()
        .chain(FULL)
        .map(|(pattern, _)| pattern[0])
        .chain(SYNONYMS.iter().map(|(word, _)| *word));
    firsts.chain(DIRECTIONS.map(|(word, _)| word)).chain(["again", "oops"])
}

/// A command. A noun is `None` where its pattern has no slot, and empty where a slot was left so.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Request<S = String> {
    pub(crate) verb: Verb,
    pub(crate) nouns: [Option<S>; 2],
}

/// What the parser keeps from one line to the next.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Memory {
    /// The commands of the line that are still to be run.
    pub(crate) queue: VecDeque<String>,
    /// The last command, for `again`, and the word of it that was not understood, for `oops`.
    pub(crate) last: String,
    pub(crate) stumble: Option<String>,
    /// A request, and the noun of it that the player has been asked about.
    pub(crate) question: Option<(Request, usize)>,
    /// What each of the pronouns means.
    pub(crate) referents: [Vec<Id>; 4],
    pub(crate) is_brief: bool,
}

/// In lower case, with one space between words and around any comma.
pub(crate) fn words_of(text: &str) -> String {
    let mut words = String::with_capacity(text.len());
    for letter in text.chars() {
        let is_a_gap = letter.is_whitespace()
            || letter.is_control()
            || matches!(letter, '"' | '!' | '?' | '“' | '”');
        if (is_a_gap || letter == ',' || words.ends_with(','))
            && !words.is_empty()
            && !words.ends_with(' ')
        {
            words.push(' ');
        }
        match letter {
            _ if is_a_gap => {}
            '’' => words.push('\''),
            _ if letter.is_ascii() => words.push(letter.to_ascii_lowercase()),
            _ => words.extend(letter.to_lowercase()),
        }
    }
    words.truncate(words.trim_end().len());
    words
}

pub(crate) fn direction(word: &str) -> Option<&'static str> {
    DIRECTIONS.iter().find(|(long, short)| word == *long || word == *short).map(|(long, _)| *long)
}

/// `command` is as [`words_of`] gives it.
pub(crate) fn parse<'a>(
    atlas: &Atlas,
    command: &'a str,
    is_strict: bool,
) -> Option<Request<&'a str>> {
    let (first, rest) = command.split_once(' ').unwrap_or((command, ""));
    let heading = if is_strict {
        DIRECTIONS[..4].iter().find(|(_, short)| *short == command).map(|(long, _)| *long)
    } else {
        direction(command)
    };
    if let Some(heading) =
        heading.or((!is_strict && matches!(command, "exit" | "leave" | "get out")).then_some("out"))
    {
        return Some(Request { verb: Verb::Go, nouns: [Some(heading), None] });
    }
    if let Some(request) = own_verb(atlas, command) {
        return Some(request);
    }
    let first = SYNONYMS
        .iter()
        .find(|(word, _)| !is_strict && *word == first)
        .map_or(first, |(_, usual)| usual);
    let mut patterns = FULL[..if is_strict { 0 } else { FULL.len() }]
        .iter()
        .chain(STRICT)
        .filter(|(pattern, _)| pattern[0] == first);
    patterns.find_map(|(pattern, verb)| {
        Some(Request { verb: *verb, nouns: fit(atlas, &pattern[1..], rest, is_strict)? })
    })
}

fn own_verb<'a>(atlas: &Atlas, command: &'a str) -> Option<Request<&'a str>> {
    let words = atlas
        .verbs
        .iter()
        .zip(0..)
        .flat_map(|(verb, place)| verb.words.iter().map(move |word| (&word.text, place)));
    let rests = words.filter_map(|(word, place)| {
        let (start, rest) = command.split_at_checked(word.len())?;
        (start.eq_ignore_ascii_case(word) && (rest.is_empty() || rest.starts_with(' ')))
            .then(|| (rest.trim_start(), place))
    });
    let (rest, place) = rests.min_by_key(|(rest, _)| rest.len())?;
    let two = ["with", "in", "on", "from", "at", "over", "to"]
        .into_iter()
        .find_map(|word| fit(atlas, &["A", word, "B"], rest, false));
    Some(Request { verb: Verb::Own(place), nouns: two.unwrap_or([Some(rest), None]) })
}

/// What follows a word, if the text begins with that word.
fn after<'a>(text: &'a str, word: &str, is_strict: bool) -> Option<&'a str> {
    let (first, rest) = text.split_once(' ').unwrap_or((text, ""));
    (first == word
        || !is_strict
            && matches!(
                (word, first),
                ("in", "into" | "inside") | ("on", "onto") | ("with", "using")
            ))
    .then_some(rest)
}

fn fit<'a>(
    atlas: &Atlas,
    pattern: &[&str],
    mut text: &'a str,
    is_strict: bool,
) -> Option<[Option<&'a str>; 2]> {
    let mut nouns = [None; 2];
    for (place, &part) in pattern.iter().enumerate() {
        let slot = match part {
            "A" => &mut nouns[0],
            "B" => &mut nouns[1],
            word => {
                text = after(text, word, is_strict)?;
                continue;
            }
        };
        let Some(next) = pattern.get(place + 1) else {
            *slot = Some(std::mem::take(&mut text));
            break;
        };
        // A tag may have the next word in it, as a ship in a bottle does, so the longest tag wins.
        let ends: SmallVec<[usize; 2]> = text
            .match_indices(' ')
            .map(|(end, _)| end)
            .filter(|&end| after(&text[end + 1..], next, is_strict).is_some())
            .collect();
        if !ends.is_empty() && atlas.tags.contains_key(text) {
            return None;
        }
        let end = *ends
            .iter()
            .rfind(|&&end| ends.len() > 1 && atlas.tags.contains_key(&text[..end]))
            .or(ends.first())?;
        *slot = Some(&text[..end]);
        text = &text[end + 1..];
    }
    text.is_empty().then_some(nouns)
}
