//! Lines, paragraphs and things in words.

use turnback_ai::Narrator;
use turnback_ai::directive::Entry;

use crate::{Adventure, AdventureView, Event, Tone};

pub(crate) struct Scribe;

fn in_words(event: &Event) -> String {
    match event {
        Event::Typed(line) => format!("> {line}"),
        Event::Said(_, text) => text.clone(),
        Event::Did { outcome, time } => format!("[{outcome:?}, time {time}]"),
    }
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
            Event::Did { .. } => None,
            Event::Said(Tone::Title, text) => Some(format!("*** {text} ***")),
            Event::Said(Tone::Heading, text) => Some(text.to_uppercase()),
            _ => Some(in_words(event)),
        };
        Some(events.iter().enumerate().filter_map(paragraph).collect())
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
