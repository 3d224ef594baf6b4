//! A scenario's lines, with their names looked up in the game.

use std::collections::BTreeSet;

use turnback_core::{Problem, Seat, Seats};

use super::script::{Line, Script, items};
use crate::english::third_person;
use crate::folder::counted;
use crate::ids::{FaceId, PileId, PropertyId, RoutineId, WordId, key};
use crate::item::{Item, Value};
use crate::limits::{MAX_CARDS, MAX_MISTAKES, MAX_NUMBER};
use crate::program::{DECKLIST, Program, Source};

/// What a move may be called by in any game. The `s` is that of `Ann's`.
const WORDS_OF_MOVES: &str = "choose chooses pick picks done pass passes none nothing yes no \
    me my you your s a card of the pending effect";

#[derive(Debug)]
pub(crate) struct Cue {
    pub(crate) line: usize,
    pub(super) text: String,
    pub(super) deed: Deed,
}

#[derive(Debug)]
pub(super) enum Deed {
    /// Lines that follow each other are laid out as one.
    Position(Vec<Fact>),
    Do(RoutineId),
    Play(Seat, String),
    Refuse(Seat, String),
    AllPass,
    Expect(Fact),
    /// One of the program's probes.
    Holds(usize),
    Asked(Seats),
    /// With none, the match is not over.
    Winners(Option<Seats>),
    Options(Vec<String>),
}

#[derive(Debug)]
pub(crate) enum Fact {
    /// From the top down.
    Cards(PileId, Vec<Laid>),
    Count(PileId, usize),
    Value(PropertyId, Item, Value),
}

/// A card of a position, with any values of its own.
#[derive(Clone, Debug)]
pub(crate) struct Laid {
    pub(super) face: FaceId,
    pub(super) values: Vec<(PropertyId, Value)>,
}

impl Script {
    pub(crate) fn first_seat(&self, program: &Program) -> Result<Option<Seat>, Problem> {
        let turn = self.setting("turn").last();
        turn.map(|(line, name)| Names(program).seat(name).map_err(|it| self.at(line, it)))
            .transpose()
    }

    pub(crate) fn cues(&self, program: &Program) -> Result<Vec<Cue>, Problem> {
        let mut cues = Vec::<Cue>::new();
        let mut problems = Vec::new();
        let mut scripted = program.scripted.iter();
        let mut probes = 0..;
        for line in &self.lines {
            if problems.len() == MAX_MISTAKES {
                break;
            }
            let deed = match line.after("do").and_then(|_| scripted.next()) {
                Some(&routine) => Ok(Deed::Do(routine)),
                None if line.formula().is_some() => {
                    Ok(Deed::Holds(probes.next().unwrap_or_default()))
                }
                None => Names(program).deed(line),
            };
            match (deed, cues.last_mut().map(|cue| &mut cue.deed)) {
                (Err(problem), _) => problems.push(self.at(line, problem)),
                (Ok(Deed::Position(more)), Some(Deed::Position(facts))) => facts.extend(more),
                (Ok(deed), _) => {
                    let text = line.after("expect").unwrap_or(&line.text).to_owned();
                    cues.push(Cue { line: line.number, text, deed });
                }
            }
        }
        Problem::all(problems).map_or(Ok(cues), Err)
    }
}

struct Names<'a>(&'a Program);

/// The place of a name among some.
fn find<'a>(
    kind: &str,
    typed: &str,
    names: impl Iterator<Item = &'a str> + Clone,
) -> Result<usize, Problem> {
    let wanted = key(typed);
    let place = names.clone().position(|name| !name.is_empty() && key(name) == wanted);
    place.ok_or_else(|| Problem::unknown(kind, typed.trim(), names.filter(|name| !name.is_empty())))
}

/// In lower case, without signs.
fn words_in(text: &str) -> Vec<String> {
    let words = text.split(|it: char| !it.is_alphanumeric()).filter(|word| !word.is_empty());
    words.map(str::to_lowercase).collect()
}

impl Names<'_> {
    fn seat(&self, name: &str) -> Result<Seat, Problem> {
        find("seat", name, self.0.seat_names.iter().map(|it| &**it)).map(|place| Seat(place as u8))
    }

    fn seats(&self, list: &str) -> Result<Seats, Problem> {
        items(list).filter(|name| key(name) != "nobody").map(|name| self.seat(name)).collect()
    }

    /// Any seat that some words begin with, and the rest of them.
    fn whose<'t>(&self, words: &'t str) -> (Option<Seat>, &'t str) {
        let gaps = words.match_indices([' ', '\'', '’']).map(|(place, _)| words.split_at(place));
        let seated =
            gaps.take(4).filter_map(|(name, rest)| Some((self.seat(name).ok()?, rest))).last();
        let unowned = |rest: &'t str| {
            ["'s ", "’s "].iter().find_map(|it| rest.strip_prefix(it)).unwrap_or(rest)
        };
        seated.map_or((None, words), |(seat, rest)| (Some(seat), unowned(rest).trim()))
    }

    fn mover(&self, words: &str) -> Result<(Seat, String), Problem> {
        match self.whose(words) {
            (Some(seat), rest) => Ok((seat, rest.to_owned())),
            (None, _) => Err(self
                .seat(words.split(' ').next().unwrap_or_default())
                .err()
                .unwrap_or_else(|| {
                    Problem::new(
                        "this is no move",
                        "Write it as in `Ann cast Captain`, or `Ann done`.",
                    )
                })),
        }
    }

    /// A slip is no option either, so without this a `refuse` with one would always hold.
    fn check_words(&self, play: &str) -> Result<(), Problem> {
        let Program { verbs, words, seat_names, zones, .. } = self.0;
        let verbs =
            verbs.iter().flat_map(|verb| [key(&verb.name), third_person(&verb.name).into()]);
        let names = words.iter().chain(seat_names).chain(zones.iter().map(|zone| &zone.name));
        let names = verbs.chain(names.cloned()).chain([WORDS_OF_MOVES.into()]);
        let known: BTreeSet<_> = names.flat_map(|name| words_in(&name)).collect();
        let is_a_slip = |word: &String| !known.contains(word) && word.parse::<u32>().is_err();
        words_in(play).into_iter().find(is_a_slip).map_or(Ok(()), |slip| {
            Err(Problem::unknown("word", &slip, known.iter().map(String::as_str)))
        })
    }

    fn deed(&self, line: &Line) -> Result<Deed, Problem> {
        if let Some((head, value)) = line.after("expect").and_then(|rest| rest.split_once(':')) {
            return Ok(match &*key(head) {
                "asked" => Deed::Asked(self.seats(value)?),
                "winners" | "winner" if key(value) == "not yet" => Deed::Winners(None),
                "winners" | "winner" => Deed::Winners(Some(self.seats(value)?)),
                "options" => Deed::Options(items(value).map(str::to_owned).collect()),
                _ => Deed::Expect(self.fact(head, value)?),
            });
        }
        if let Some(words) = line.after("refuse") {
            let (seat, words) = self.mover(words)?;
            self.check_words(&words)?;
            return Ok(Deed::Refuse(seat, words));
        }
        match line.text.split_once(':') {
            Some((head, words)) if let Ok(seat) = self.seat(head) => {
                Ok(Deed::Play(seat, words.to_owned()))
            }
            Some((head, value)) => match self.fact(head, value)? {
                Fact::Count(..) => Err(Problem::new(
                    "a position needs the cards' names",
                    "List them, as in `3 Penny`.",
                )),
                Fact::Value(property, bearer, _) if !self.0[property].is_stored_for(bearer) => Err(
                    Problem::new("a formula cannot be set", "Lay out what it is worked out from."),
                ),
                fact => Ok(Deed::Position(vec![fact])),
            },
            None if key(&line.text) == "all pass" => Ok(Deed::AllPass),
            None => self.mover(&line.text).map(|(seat, words)| Deed::Play(seat, words)),
        }
    }

    fn fact(&self, head: &str, value: &str) -> Result<Fact, Problem> {
        let program = self.0;
        let (seat, name) = self.whose(head.trim());
        let piles = program.piles.iter().zip((0..).map(PileId));
        let piles = piles.filter(|(pile, _)| pile.seat == seat && pile.zone > DECKLIST);
        let piles: Vec<_> = piles.map(|(_, pile)| (program.place(pile).title(), pile)).collect();
        let properties = program.properties.iter().map(|it| {
            let source = if seat.is_some() { &it.of_player } else { &it.of_game };
            if source.exists() { &*it.name } else { "" }
        });
        let names = piles.iter().map(|(name, _)| &**name).chain(properties);
        let kind =
            if seat.is_some() { "zone or value of a player" } else { "seat, shared zone or value" };
        let place = find(kind, name, names)?;
        let Some(&(_, pile)) = piles.get(place) else {
            let bearer = seat.map_or(Item::Game, Item::from);
            return Ok(Fact::Value(
                PropertyId::at(place - piles.len()),
                bearer,
                self.value(value)?,
            ));
        };
        match counted(value.trim()) {
            (count, word) if matches!(&*key(word), "card" | "cards") => {
                Ok(Fact::Count(pile, count as usize))
            }
            (_, word) if matches!(&*key(word), "empty" | "none") => {
                Ok(Fact::Cards(pile, Vec::new()))
            }
            _ => Ok(Fact::Cards(pile, self.cards(value)?)),
        }
    }

    fn face(&self, name: &str) -> Result<FaceId, Problem> {
        let name =
            name.trim().strip_prefix('"').and_then(|it| it.strip_suffix('"')).unwrap_or(name);
        find("card", name, self.0.words[..self.0.faces.len()].iter().map(|it| &**it))
            .map(FaceId::at)
    }

    /// Such as `2 Penny, Captain (wounds 1, ready)`.
    fn cards(&self, list: &str) -> Result<Vec<Laid>, Problem> {
        let mut cards = Vec::new();
        for item in items(list) {
            let bracket = item.strip_suffix(')').and_then(|it| it.rsplit_once('('));
            let (name, values) = bracket.filter(|_| self.face(item).is_err()).unwrap_or((item, ""));
            let (count, name) =
                if self.face(name).is_ok() { (1, name) } else { counted(name.trim()) };
            let values = items(values).map(|it| self.card_value(it)).collect::<Result<_, _>>()?;
            if cards.len() + count as usize > MAX_CARDS {
                return Err(Problem::new(
                    "these are too many cards",
                    format_args!("Keep to {MAX_CARDS}."),
                ));
            }
            cards.extend(std::iter::repeat_n(
                Laid { face: self.face(name)?, values },
                count as usize,
            ));
        }
        Ok(cards)
    }

    /// `wounds 1`, `ready` or `not ready`.
    fn card_value(&self, words: &str) -> Result<(PropertyId, Value), Problem> {
        let names = self
            .0
            .properties
            .iter()
            .map(|it| if matches!(it.of_card, Source::Nowhere) { "" } else { &*it.name });
        let property = |name| find("value of a card", name, names.clone()).map(PropertyId::at);
        let (name, value) = match words.rsplit_once([' ', '=']) {
            _ if property(words).is_ok() => (words, "yes"),
            Some((not, name)) if key(not) == "not" => (name, "no"),
            Some((name, value)) => (name.trim_end_matches([' ', '=']), value),
            None => (words, "yes"),
        };
        Ok((property(name)?, self.value(value)?))
    }

    fn value(&self, list: &str) -> Result<Value, Problem> {
        let item = |word: &str| match &*key(word) {
            "yes" | "no" => Ok(Item::from(key(word) == "yes")),
            _ if let Ok(number) = word.parse()
                && (-MAX_NUMBER..=MAX_NUMBER).contains(&number) =>
            {
                Ok(Item::Number(number))
            }
            _ if let Ok(seat) = self.seat(word) => Ok(seat.into()),
            _ => find("word", word, self.0.words.iter().map(|it| &**it))
                .map(|it| Item::Word(WordId::at(it))),
        };
        items(list).filter(|word| key(word) != "none").map(item).collect()
    }
}
