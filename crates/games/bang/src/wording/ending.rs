//! Why a match ended, and what each player did in it.

use turnback_ai::Ending;
use turnback_core::words::listed;
use turnback_core::{Seat, Seats};

use super::phrase::Phrase;
use crate::{BangView, Event, EventId, Happened, KindId, Sort};

#[derive(Clone, Copy, Default)]
struct Deeds {
    life_taken: i32,
    life_lost: i32,
    shots_dodged: u32,
    eliminations: u32,
    cards_played: u32,
    /// Who took life from this player last.
    last_hurt_by: Option<Seat>,
}

pub(super) fn ending(view: &BangView, events: &[Event]) -> Option<Ending> {
    let (end, winners) = events.iter().rev().find_map(|event| match event.what {
        Happened::Ended { winners } => Some((event, winners)),
        _ => None,
    })?;
    let why = [last_blow(view, events, end), who_is_left(view, winners)];
    let why: Vec<_> = why.into_iter().flatten().map(|phrase| phrase.ended().text).collect();
    let deeds = deeds(view, events);
    let role = |seat| view.player(seat).role.map_or("?", |role| &view.legend.kind(role).name);
    let ending = Ending::because(why.join(" "))
        .with_figure("Role", view.seats().map(role))
        .with_figure("Eliminations", deeds.iter().map(|it| it.eliminations))
        .with_figure("Life taken", deeds.iter().map(|it| it.life_taken))
        .with_figure("Life lost", deeds.iter().map(|it| it.life_lost))
        .with_figure("Shots dodged", deeds.iter().map(|it| it.shots_dodged))
        .with_figure("Cards played", deeds.iter().map(|it| it.cards_played));
    Some(ending)
}

fn deeds(view: &BangView, events: &[Event]) -> Vec<Deeds> {
    let mut deeds = vec![Deeds::default(); view.players.len()];
    for event in events {
        match event.what {
            Happened::Life { seat, change: change @ ..0, source, .. } => {
                let source = source.filter(|&source| source != seat);
                let victim = &mut deeds[seat.index()];
                victim.life_lost = victim.life_lost.saturating_sub(change);
                victim.last_hurt_by = source;
                if let Some(source) = source.map(|it| &mut deeds[it.index()]) {
                    source.life_taken = source.life_taken.saturating_sub(change);
                }
            }
            Happened::Missed { seat } => deeds[seat.index()].shots_dodged += 1,
            Happened::Acted { seat, ability, .. } if view.legend.ability(ability).is_from_hand => {
                deeds[seat.index()].cards_played += 1;
            }
            Happened::Eliminated { seat, .. } => {
                let cause = find(events, event.cause).map(|cause| cause.what);
                let killer = deeds[seat.index()].last_hurt_by.take();
                if let (Some(Happened::Life { .. }), Some(killer)) = (cause, killer) {
                    deeds[killer.index()].eliminations += 1;
                }
            }
            _ => {}
        }
    }
    deeds
}

/// A viewer hears events in the order of their ids, though not all of them.
fn find(events: &[Event], id: Option<EventId>) -> Option<&Event> {
    events.binary_search_by_key(&id?, |event| event.id).ok().map(|place| &events[place])
}

/// The nearest play or effect among an event's causes: whose it was, and what.
fn means(view: &BangView, events: &[Event], event: &Event) -> Option<(Option<Seat>, KindId)> {
    let mut causes = std::iter::successors(Some(event), |event| find(events, event.cause));
    causes.find_map(|event| match event.what {
        Happened::Acted { seat, ability, .. } => {
            Some((Some(seat), view.legend.ability(ability).owner))
        }
        // A card that goes off by itself is nobody's doing.
        Happened::Fired { seat, kind, .. } => {
            Some((matches!(view.legend.kind(kind).sort, Sort::Character(_)).then_some(seat), kind))
        }
        _ => None,
    })
}

/// The last turn's last elimination, or else the effect that won outright.
fn last_blow<'a>(view: &'a BangView, events: &[Event], end: &Event) -> Option<Phrase<'a>> {
    let mut last_turn =
        events.iter().rev().take_while(|it| !matches!(it.what, Happened::TurnBegan { .. }));
    let fall = last_turn.find(|it| matches!(it.what, Happened::Eliminated { .. }));
    let (owner, kind) = means(view, events, fall.unwrap_or(end))?;
    let phrase = Phrase::new(view);
    let means = match (owner, view.legend.kind(kind).sort) {
        (Some(seat), Sort::Character(_)) => phrase.whose(seat).words("ability"),
        (Some(seat), _) => phrase.whose(seat).kind(kind),
        (None, _) => phrase.kind(kind),
    };
    Some(match fall.map(|it| it.what) {
        Some(Happened::Eliminated { seat, role }) => {
            let is_the_only = view.legend.deal.iter().filter(|&&it| it == role).count() == 1;
            let victim = means.words(" eliminated ").player(seat);
            if is_the_only {
                victim.words(", the ").kind(role)
            } else {
                victim.words(" (").kind(role).words(")")
            }
        }
        _ => means.words(" ended the match"),
    })
}

/// Says so if no loser is left. Otherwise the last blow says it all.
fn who_is_left(view: &BangView, winners: Seats) -> Option<Phrase<'_>> {
    let losers = || view.seats().filter(|&seat| !winners.contains(seat));
    if winners.is_empty() || losers().any(|seat| view.player(seat).is_in_game) {
        return None;
    }
    let mut roles: Vec<_> = losers().filter_map(|seat| view.player(seat).role).collect();
    roles.sort_unstable();
    roles.dedup();
    let names = listed(roles.iter().map(|&role| &view.legend.kind(role).name), "or");
    let phrase = Phrase::new(view);
    Some(match winners.iter().next().filter(|_| winners.len() == 1) {
        Some(winner) => phrase.player(winner).does("is the last one standing"),
        None => phrase.words(&format!("No {names} is left")),
    })
}
