//! Lines, paragraphs and things in words.

use turnback_ai::directive::Entry;
use turnback_ai::{Ending, Landmark, Narrator};
use turnback_core::Seat;
use turnback_core::words::capitalised;

use crate::{Adventure, AdventureView, Event, Happening, Tone};

pub(crate) struct Scribe;

fn in_words(event: &Event) -> String {
    match event {
        Event::Typed(line) => format!("> {line}"),
        Event::Said(_, text) => text.clone(),
        Event::Did { outcome, time } => format!("[{outcome:?}, time {time}]"),
        Event::Happened(Happening::Discovered(room)) => format!("You come to {room}."),
        Event::Happened(Happening::Scored { points, room }) => {
            format!("You score {points} at {room}.")
        }
        Event::Happened(Happening::Felled(name)) => capitalised(&format!("{name} is killed.")),
        Event::Happened(Happening::Died(reason)) => reason.clone(),
        Event::Happened(happening) => format!("[{happening:?}]"),
    }
}

/// For an ending that gives no reason of its own.
fn last_deed(view: &AdventureView, events: &[Event]) -> String {
    let room = view.map.iter().find(|room| room.id == view.location);
    let place = room.map_or("in the dark".to_owned(), |room| format!("at {}", room.name));
    let line = events
        .iter()
        .rev()
        .find_map(|event| if let Event::Typed(line) = event { Some(line) } else { None });
    format!("It ended {place}{}.", line.map(|line| format!(", after “{line}”")).unwrap_or_default())
}

impl Narrator<Adventure> for Scribe {
    fn play(&self, _: &AdventureView, line: &String) -> Option<String> {
        Some(line.clone())
    }

    fn event(&self, _: &AdventureView, event: &Event) -> Option<String> {
        Some(in_words(event))
    }

    fn story(&self, _: &AdventureView, events: &[Event]) -> Option<Vec<String>> {
        let paragraph = |(place, event): (usize, &Event)| match event {
            // A line that has only just been typed is on the screen already.
            Event::Typed(_) if place == 0 => None,
            Event::Did { .. } | Event::Happened(_) => None,
            Event::Said(Tone::Title, text) => Some(format!("*** {text} ***")),
            Event::Said(Tone::Heading, text) => Some(text.to_uppercase()),
            _ => Some(in_words(event)),
        };
        Some(events.iter().enumerate().filter_map(paragraph).collect())
    }

    fn landmark(&self, event: &Event) -> Option<Landmark> {
        match event {
            Event::Happened(Happening::Discovered(_)) => Some(Landmark::Round),
            Event::Happened(Happening::Died(_)) => Some(Landmark::Death(Seat(0))),
            Event::Happened(Happening::Scored { .. } | Happening::Felled(_)) => {
                Some(Landmark::Feat)
            }
            _ => None,
        }
    }

    fn ending(&self, view: &AdventureView, events: &[Event]) -> Option<Ending> {
        view.ending.as_ref()?;
        let (score, most) = view.score;
        let lines = events.iter().filter(|event| matches!(event, Event::Typed(_))).count();
        let figures = [
            ("Score", (most > 0).then(|| format!("{score} of {most}"))),
            ("Time", Some(view.clock.to_string())),
            ("Lines typed", Some(lines.to_string())),
            ("Places found", Some(view.map.len().to_string())),
            ("Hints read", view.hints.map(|hints| hints.to_string())),
            ("Deaths", Some(view.deaths.to_string())),
        ];
        let why = view.reason.clone().unwrap_or_else(|| last_deed(view, events));
        let figures = figures.into_iter().filter_map(|(name, value)| Some((name, value?)));
        Some(figures.fold(Ending::because(why), |ending, (name, value)| {
            ending.with_figure(name, [value].iter())
        }))
    }

    fn gloss(&self, view: &AdventureView, field: &str, number: u64) -> Option<String> {
        let is_a_thing = [
            "place",
            "contents",
            "room",
            "came_from",
            "known",
            "burning",
            "referents",
            "target",
            "last_seen",
            "route",
            "options",
            "worn",
        ]
        .contains(&field);
        view.truth.get(number as usize).filter(|_| is_a_thing).map(|thing| thing.seen.id.clone())
    }

    fn agendas(&self, view: &AdventureView) -> Vec<(String, Vec<Entry<String>>)> {
        view.truth
            .iter()
            .filter(|thing| !thing.orders.is_empty())
            .map(|thing| (thing.seen.id.clone(), thing.orders.clone()))
            .collect()
    }
}
