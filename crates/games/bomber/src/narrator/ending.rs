//! Why a match has ended, and its figures.

use turnback_ai::Ending;
use turnback_core::{Seat, Seats};

use super::{manner, name};
use crate::{Bomber, Event, Rules};

/// Only teams need words of their own.
pub(crate) fn verdict(view: &Bomber) -> Option<String> {
    view.leader().filter(|_| view.setup.teams).map(|seat| format!("{} wins", view.side_name(seat)))
}

pub(super) fn of(view: &Bomber, events: &[Event]) -> Ending {
    let count = |counts: fn(&Bomber, Seat, Event) -> bool| {
        let own = move |seat| events.iter().filter(|&&event| counts(view, seat, event)).count();
        Seats::all(view.setup.players).iter().map(own)
    };
    let ending = Ending::because(why(view, events))
        .with_figure("Rounds won", view.wins.iter())
        .with_figure("Rivals knocked out", count(is_a_knockout))
        .with_figure("Own goals", count(is_an_own_goal));
    match view.setup.rules {
        Rules::Classic => ending,
        Rules::Arena => ending.with_figure("Power-ups", count(is_a_pickup)),
    }
}

fn why(view: &Bomber, events: &[Event]) -> String {
    let rounds = view.setup.rounds;
    let result = match (view.round.standing().iter().next(), view.leader()) {
        (Some(winner), _) if rounds == 1 => {
            format!("{} was left standing.", view.side_name(winner))
        }
        (Some(winner), _) => format!("{} was first to {rounds} rounds.", view.side_name(winner)),
        (None, _) if rounds == 1 => "Nobody was left standing.".to_owned(),
        (None, leader) => format!(
            "{rounds} rounds in a row were drawn, with {} ahead.",
            leader.map_or("nobody", |seat| view.side_name(seat))
        ),
    };
    let last_blow = events.iter().rev().find_map(|event| match *event {
        Event::KnockedOut { seat, by, vent } => {
            Some(format!(" {} fell {}.", name(seat), manner(view, seat, by, vent)))
        }
        _ => None,
    });
    result + &last_blow.unwrap_or_default()
}

fn is_a_knockout(view: &Bomber, owner: Seat, event: Event) -> bool {
    victim_of(owner, event).is_some_and(|victim| !view.round.side_of(owner).contains(victim))
}

fn is_an_own_goal(view: &Bomber, owner: Seat, event: Event) -> bool {
    victim_of(owner, event).is_some_and(|victim| view.round.side_of(owner).contains(victim))
}

fn is_a_pickup(_: &Bomber, taker: Seat, event: Event) -> bool {
    matches!(event, Event::PickedUp { seat, .. } if seat == taker)
}

fn victim_of(owner: Seat, event: Event) -> Option<Seat> {
    match event {
        Event::KnockedOut { seat, by, .. } if by == Some(owner) => Some(seat),
        _ => None,
    }
}
