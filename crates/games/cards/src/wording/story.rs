//! Events as sentences.

use std::collections::BTreeSet;

use turnback_ai::{Ending, Landmark, Narrator};
use turnback_core::Seat;
use turnback_core::words::{capitalised, listed};

use super::grouped;
use crate::english::third_person;
use crate::event::{Event, Happened};
use crate::folder::RULES_FILE;
use crate::ids::Name;
use crate::moves::{Move, Place, Thing};
use crate::{Cards, CardsView, saying};

/// A verb is looked for among so many of the events before a move.
const NEAR: usize = 8;

/// A sentence of the account of a match.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// Its words.
    pub text: String,
    /// 0 for the heading of a phase, 1 for what was done in it, and 2 for what came of that.
    pub depth: usize,
    /// The player of a phase.
    pub actor: Option<Seat>,
    /// Whether the lines around it say enough, so that an account leaves it out.
    pub is_implied: bool,
}

pub(crate) struct Storyteller;

impl Narrator<Cards> for Storyteller {
    fn seat(&self, view: &CardsView, seat: Seat) -> Option<String> {
        Some(view.name_of(seat))
    }

    fn play(&self, before: &CardsView, play: &Move) -> Option<String> {
        Some(before.label(play))
    }

    /// For the debugger, so it says where each event is written.
    fn event(&self, view: &CardsView, event: &Event) -> Option<String> {
        let source = match (&event.what, event.line) {
            (Happened::Ability { source, .. }, _) => format!(" [{source}]"),
            (_, Some(line)) => format!(" [{RULES_FILE}:{line}]"),
            (_, None) => String::new(),
        };
        Some(view.sentence(&event.what) + &source)
    }

    fn story(&self, view: &CardsView, events: &[Event]) -> Option<Vec<String>> {
        let line = |Line { text, depth, .. }| match depth {
            0 => format!("== {text} =="),
            _ => "  ".repeat(depth) + &text,
        };
        let lines: Vec<_> = view
            .lines(&condensed(events))
            .into_iter()
            .filter(|it| !it.is_implied)
            .map(line)
            .collect();
        let counted = |same: &[String]| match same {
            [line] => line.clone(),
            _ => format!("{} ({} times)", same[0], same.len()),
        };
        Some(lines.chunk_by(PartialEq::eq).map(counted).collect())
    }

    fn fields(&self, view: &CardsView) -> Option<Vec<(String, Vec<String>)>> {
        let question =
            view.question.as_ref().map(|it| ("Question".to_owned(), vec![it.prompt.clone()]));
        Some(view.board().into_iter().chain(question).collect())
    }

    fn landmark(&self, event: &Event) -> Option<Landmark> {
        match event.what {
            Happened::Phase { actor: None, .. } if event.cause.is_none() => Some(Landmark::Round),
            Happened::Dropped(seat) => Some(Landmark::Death(seat)),
            _ => None,
        }
    }

    fn caption(&self, view: &CardsView, event: &Event) -> Option<String> {
        Some(view.sentence(&event.what))
    }

    fn ending(&self, view: &CardsView, events: &[Event]) -> Option<Ending> {
        Some(super::ending::of(view, events))
    }

    fn workings(&self) -> &'static [&'static str] {
        &[
            "frames",
            "locals",
            "aimed",
            "resolving",
            "ghosts",
            "asks",
            "offers",
            "clock",
            "questions",
            "has_gone",
        ]
    }

    fn lineage(&self, event: &Event) -> Option<(u64, Option<u64>)> {
        Some((event.id.into(), event.cause.map(u64::from)))
    }
}

/// Leaves out what players need not hear, joins like moves, and names a card that a verb was given
/// face down if the verb's first move shows it.
pub fn condensed(events: &[Event]) -> Vec<Event> {
    let mut told: Vec<Event> = Vec::new();
    for event in events {
        match (told.last_mut().map(|last| (last.is_quiet, &mut last.what)), &event.what) {
            (_, Happened::Ability { card, is_reaction, .. }) if card.is_none() || !is_reaction => {
                continue;
            }
            (
                Some((is_quiet, Happened::Moved { from, to, count, cards })),
                Happened::Moved { from: origin, to: destination, count: more, cards: others },
            ) if (&*from, &*to, cards.is_empty()) == (origin, destination, others.is_empty())
                && is_quiet == event.is_quiet =>
            {
                *count = count.saturating_add(*more);
                cards.extend(others.iter().cloned());
                continue;
            }
            (_, Happened::Moved { from, cards, .. }) => {
                let verb = told.iter_mut().rev().take(NEAR).find(|it| Some(it.id) == event.cause);
                if let Some(Happened::Did { arguments, .. }) = verb.map(|verb| &mut verb.what) {
                    let is_that_many = |it: &&mut Vec<Thing>| {
                        it.len() == cards.len()
                            && it.iter().all(|it| *it == Thing::Unseen(from.clone()))
                    };
                    let named = cards
                        .iter()
                        .map(|name| Thing::Card { name: name.clone(), holder: from.seat });
                    arguments
                        .iter_mut()
                        .find(is_that_many)
                        .into_iter()
                        .for_each(|it| *it = named.clone().collect());
                }
            }
            _ => {}
        }
        told.push(event.clone());
    }
    told
}

/// Some cards by their names, with like ones counted, or else by their number.
fn cards(count: u16, names: &[Name]) -> String {
    const MAX_NAMED: usize = 13;
    let groups = grouped(names.iter().take_while(|_| names.len() <= 4 * MAX_NAMED));
    match count {
        _ if (1..=MAX_NAMED).contains(&groups.len()) => listed(groups.iter(), "and").to_string(),
        1 => "a card".to_owned(),
        _ => format!("{count} cards"),
    }
}

impl CardsView {
    /// A sentence for each of some events.
    pub fn lines(&self, events: &[Event]) -> Vec<Line> {
        let phases = events.iter().filter(|it| matches!(it.what, Happened::Phase { .. }));
        let headings: BTreeSet<_> = phases.map(|phase| Some(phase.id)).collect();
        let first = events.first().map(|event| event.id);
        let line = |(place, event): (usize, &Event)| {
            let (depth, actor) = match event.what {
                Happened::Phase { actor, .. } => (0, actor),
                _ if event.cause < first || headings.contains(&event.cause) => (1, None),
                _ => (2, None),
            };
            let is_implied = self.is_implied(events, place);
            Line { text: self.sentence(&event.what), depth, actor, is_implied }
        };
        events.iter().enumerate().map(line).collect()
    }

    fn is_implied(&self, events: &[Event], place: usize) -> bool {
        let event = &events[place];
        match &event.what {
            // A card that comes into sight is news, unless its verb has named it.
            Happened::Moved { from, cards, .. } if event.is_quiet => {
                let was_seen = self.piles.iter().any(|it| it.place == *from && self.sees(it));
                let verb =
                    events[..place].iter().rev().take(NEAR).find(|it| Some(it.id) == event.cause);
                let is_named = |card: &Name| {
                    let Some(Happened::Did { arguments, .. }) = verb.map(|it| &it.what) else {
                        return false;
                    };
                    let is_it = |it: &Thing| matches!(it, Thing::Card { name, .. } if name == card);
                    arguments.iter().flatten().any(is_it)
                };
                was_seen || from.zone.is_empty() || cards.iter().all(is_named)
            }
            Happened::Changed { .. } | Happened::Shuffled(_) | Happened::Pushed { .. } => {
                event.is_quiet
            }
            // All that came of it is that its card went somewhere.
            Happened::Resolved { card: Some(card), is_cancelled: false } => {
                let next = events.get(place + 1).map(|it| &it.what);
                matches!(next, Some(Happened::Moved { cards, .. }) if cards.contains(card))
            }
            _ => false,
        }
    }

    /// Such as `you draw 2` or `Player 2 draws 2`.
    fn does(&self, actor: Option<Seat>, phrase: &str) -> String {
        match actor {
            None => phrase.to_owned(),
            Some(seat) if actor == self.viewer => format!("{} {phrase}", self.who(seat)),
            Some(seat) => format!("{} {}", self.who(seat), third_person(phrase)),
        }
    }

    pub(super) fn sentence(&self, what: &Happened) -> String {
        let clause = match what {
            Happened::Phase { name, actor: None } => return capitalised(name),
            Happened::Phase { name, actor } => {
                return format!("{} {name}", capitalised(&self.whose(*actor)));
            }
            Happened::Did { actor, arguments, saying: Some(saying), .. } => {
                let arguments: Vec<_> =
                    arguments.iter().map(|it| self.object(it, *actor)).collect();
                self.does(*actor, &saying::filled(saying, &arguments))
            }
            Happened::Did { actor, phrase, arguments, .. } => {
                let mut arguments = arguments.iter().map(|things| self.object(things, *actor));
                let parts = phrase
                    .split('_')
                    .map(|words| words.to_owned() + &arguments.next().unwrap_or_default());
                self.does(*actor, &parts.collect::<String>())
            }
            Happened::Ability { card: Some(card), holder, wording, .. } => {
                format!("{} {card} acts ({wording})", self.whose(*holder))
            }
            Happened::Ability { wording, .. } => format!("a rule applies ({wording})"),
            Happened::Chose { seat, things } => {
                self.does(Some(*seat), &format!("choose {}", self.things_of(things, Some(*seat))))
            }
            Happened::Answered { seat, prompt, is_yes } => self.does(
                Some(*seat),
                &format!("say {} to “{prompt}”", if *is_yes { "yes" } else { "no" }),
            ),
            Happened::Moved { from, to, count, cards } => self.movement(from, to, *count, cards),
            Happened::Shuffled(place) => format!("{} is shuffled", self.place(place)),
            Happened::Created { card, place } => {
                format!("a new {card} comes to {}", self.place(place))
            }
            Happened::Shown { place, to, count, cards: names } => {
                let seats = listed(to.iter().map(|&seat| self.who(seat)), "and").to_string();
                let verb = if *count == 1 { "is" } else { "are" };
                let to = if to.is_empty() { "everyone" } else { &seats };
                format!("{} of {} {verb} shown to {to}", cards(*count, names), self.place(place))
            }
            Happened::Became { card, name } => format!("{} becomes {name}", self.thing(card, None)),
            Happened::Changed { bearer, property, was, is, by } => {
                let by = by.as_ref().map(|card| format!(" ({card})")).unwrap_or_default();
                self.change(bearer, property, *was, is) + &by
            }
            Happened::Lasts { holder, wording, things } => {
                format!("for now, {}", self.lasting(*holder, wording, things))
            }
            Happened::Pushed { card, holder } => {
                format!(
                    "{} {} is pending",
                    self.whose(Some(*holder)),
                    card.as_deref().unwrap_or("effect")
                )
            }
            Happened::Resolved { card, is_cancelled } => {
                let fate = if *is_cancelled { "is cancelled" } else { "resolves" };
                format!("{} {fate}", card.as_deref().unwrap_or("an effect"))
            }
            Happened::Dropped(seat) if Some(*seat) == self.viewer => "you are out".to_owned(),
            Happened::Dropped(seat) => format!("{} is out", self.who(*seat)),
            Happened::Decided(rule) => rule.to_string(),
            Happened::Said(things) => {
                let words: Vec<_> = things.iter().map(|thing| self.thing(thing, None)).collect();
                return capitalised(&words.join(" "));
            }
        };
        capitalised(&clause) + "."
    }

    /// A lasting effect, with what it is on in place of the variable, or else with whose it is.
    pub fn lasting(&self, holder: Option<Seat>, wording: &str, things: &[Thing]) -> String {
        let change = [" gets ", " loses "].iter().find_map(|verb| wording.find(verb));
        let (variable, change) = wording.split_at(change.unwrap_or(0));
        let own = holder.filter(|_| variable.eq_ignore_ascii_case("me")).map(Thing::Player);
        match if things.is_empty() { own.as_slice() } else { things } {
            &[Thing::Player(seat)] if self.viewer == Some(seat) && !variable.is_empty() => {
                format!("you{}", change.replacen("s ", " ", 1))
            }
            things @ [_, ..] if !variable.is_empty() => self.things_of(things, None) + change,
            _ if holder.is_none() => wording.to_owned(),
            _ => format!("{} effect says “{wording}”", self.whose(holder)),
        }
    }

    /// What a player does something to.
    fn object(&self, things: &[Thing], actor: Option<Seat>) -> String {
        match *things {
            [Thing::Player(seat)] if actor == Some(seat) => {
                if actor == self.viewer { "yourself" } else { "themselves" }.to_owned()
            }
            _ => self.things_of(things, actor),
        }
    }

    fn movement(&self, from: &Place, to: &Place, count: u16, names: &[Name]) -> String {
        let cards = cards(count, names);
        let ending = if count == 1 { "s" } else { "" };
        let verb = if count == 1 { "goes" } else { "go" };
        match (&*from.zone, &*to.zone) {
            ("", "") => format!("{cards} leave{ending} the game"),
            (_, "") => format!("{cards} leave{ending} the game from {}", self.place(from)),
            ("", _) => format!("{cards} {verb} to {}", self.place(to)),
            _ if from.seat == to.seat && from.seat.is_some() => {
                let whose = if to.seat == self.viewer { "your" } else { "their" };
                format!("{cards} {verb} from {} to {whose} {}", self.place(from), to.title())
            }
            _ => format!("{cards} {verb} from {} to {}", self.place(from), self.place(to)),
        }
    }

    fn change(&self, bearer: &Thing, property: &str, was: Option<i32>, is: &Thing) -> String {
        let was = was.map(|was| format!("{was} → ")).unwrap_or_default();
        let subject = self.thing(bearer, None);
        let value = self.thing(is, None);
        match (bearer, is) {
            (Thing::Nothing, Thing::Truth(true)) => property.to_owned(),
            (Thing::Nothing, _) => format!("{property}: {was}{value}"),
            (_, Thing::Truth(holds)) => {
                let is_viewer = self.viewer.is_some_and(|seat| *bearer == Thing::Player(seat));
                let verb = if is_viewer { "are" } else { "is" };
                format!("{subject} {verb} {}{property}", if *holds { "" } else { "not " })
            }
            (Thing::Player(seat), _) => {
                format!("{} {property}: {was}{value}", self.whose(Some(*seat)))
            }
            _ => format!("{subject}: {property} {was}{value}"),
        }
    }
}
