//! Lines, paragraphs and things in words, for the debugger.

use turnback_ai::Narrator;
use turnback_ai::directive::Entry;

use crate::{Adventure, AdventureView, Event};

pub(crate) struct Scribe;

impl Narrator<Adventure> for Scribe {
    fn play(&self, _: &AdventureView, line: &String) -> Option<String> {
        Some(line.clone())
    }

    fn event(&self, _: &AdventureView, event: &Event) -> Option<String> {
        Some(match event {
            Event::Typed(line) => format!("> {line}"),
            Event::Said(_, text) => text.clone(),
            Event::Did { outcome, time } => format!("[{outcome:?}, time {time}]"),
        })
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
