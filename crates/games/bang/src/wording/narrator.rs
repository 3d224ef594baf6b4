//! A match in words: a sentence for every event in the debugger, and an account for players.

use turnback_ai::{Ending, Exported, Landmark, Narrator};
use turnback_core::{Seat, Timeline};

use super::phrase::Phrase;
use super::{Account, ending, sentence};
use crate::{Bang, BangView, Event, Happened, Move, scenario};

pub(crate) struct Storyteller;

impl Narrator<Bang> for Storyteller {
    fn seat(&self, view: &BangView, seat: Seat) -> Option<String> {
        Some(view.name(seat).to_owned())
    }

    fn play(&self, before: &BangView, play: &Move) -> Option<String> {
        Some(before.label(*play))
    }

    fn event(&self, view: &BangView, event: &Event) -> Option<String> {
        let legend = &view.legend;
        let name = |seat| view.name(seat);
        Some(sentence(match event.what {
            Happened::Fired { seat, kind, .. } if kind == view.player(seat).character => {
                format!("{}'s ability takes effect", name(seat))
            }
            Happened::Fired { seat, kind, .. } => {
                format!("{} takes effect for {}", legend.kind(kind).name, name(seat))
            }
            Happened::Moved { card: Some(card), from, to } => {
                let card = Phrase::new(view).words(&legend.full_name(card));
                card.words(" goes from ").place(from).words(" to ").place(to).text
            }
            Happened::TurnBegan { seat, opens_a_round: true } => {
                Phrase::new(view).whose(seat).words("turn opens a round").text
            }
            Happened::Shot { seat, by: Some(by) } => {
                format!("{} shoots at {}", name(by), name(seat))
            }
            Happened::Demanded { seat, by } => {
                format!("{} demands a card of {}", name(by), name(seat))
            }
            Happened::Ended { .. } => view.verdict.clone()?,
            _ => {
                let mut account = Account::default();
                account.hear(view, event);
                account.entries().first()?.text.clone()
            }
        }))
    }

    fn story(&self, view: &BangView, events: &[Event]) -> Option<Vec<String>> {
        let mut account = Account::default();
        for event in events {
            account.hear(view, event);
        }
        let lines = account.entries().iter().map(|entry| match entry.turn_of {
            Some(_) => format!("\n-- {} --", entry.text),
            None => entry.text.clone(),
        });
        Some(lines.collect())
    }

    fn landmark(&self, event: &Event) -> Option<Landmark> {
        match event.what {
            Happened::TurnBegan { opens_a_round: true, .. } => Some(Landmark::Round),
            Happened::Eliminated { seat, .. } => Some(Landmark::Death(seat)),
            Happened::Returned { .. } | Happened::Recast { .. } => Some(Landmark::Feat),
            _ => None,
        }
    }

    fn ending(&self, view: &BangView, events: &[Event]) -> Option<Ending> {
        ending::ending(view, events)
    }

    fn workings(&self) -> &'static [&'static str] {
        &["queue", "board.resolving", "board.zones", "board.holders"]
    }

    fn lineage(&self, event: &Event) -> Option<(u64, Option<u64>)> {
        Some((event.id.0.into(), event.cause.map(|cause| cause.0.into())))
    }

    fn modifies(&self, event: &Event, cause: &Event) -> bool {
        let answers_it = matches!(event.what, Happened::Acted { .. });
        let reacts_to_a_shot =
            matches!((event.what, cause.what), (Happened::Fired { .. }, Happened::Shot { .. }));
        answers_it || reacts_to_a_shot
    }

    fn gloss(&self, view: &BangView, field: &str, number: u64) -> Option<String> {
        let legend = &view.legend;
        let index = usize::try_from(number).ok()?;
        let kind = |index: usize| Some(legend.kinds.get(index)?.name.clone());
        match field {
            "card" | "hand" | "table" | "aside" | "deck" | "discards" | "middle" | "those"
            | "picked" | "unready" | "obliged" => kind(legend.cards.get(index)?.kind.index()),
            "kind" | "character" | "role" | "suspects" | "borrowed" | "event" | "events"
            | "coming" | "idle" => kind(index),
            "seat" | "me" | "them" | "source" | "by" | "player" | "in_game" | "awaited"
            | "winners" => kind(view.players.get(index)?.character.index()),
            "ability" => Some(legend.abilities.get(index)?.label.clone()),
            _ => None,
        }
    }

    fn export(&self, timeline: &Timeline<Bang>, step: usize) -> Option<Vec<Exported>> {
        scenario::export(timeline, step)
    }
}
