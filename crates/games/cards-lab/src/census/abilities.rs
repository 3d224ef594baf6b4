//! Which abilities went ahead in a game, and which of those changed anything.

use std::collections::{BTreeMap, BTreeSet};

use turnback_cards::Happened;
use turnback_cards::playtest::{Roster, Trace};

use super::Page;
use crate::ledger::{Card, Key};
use crate::play::{Moment, Played};

/// A card, and the place of one of its abilities.
type Ability = (Card, usize);

pub(super) struct Abilities<'a> {
    roster: &'a Roster,
    /// The continuous effects that have applied to nothing so far.
    unfelt: Vec<Ability>,
}

fn all(roster: &Roster) -> impl Iterator<Item = (Ability, Trace)> {
    roster.cards.iter().enumerate().flat_map(|(card, info)| {
        info.abilities.iter().enumerate().map(move |(place, it)| ((card, place), it.trace))
    })
}

impl<'a> Abilities<'a> {
    pub(super) fn new(roster: &'a Roster) -> Self {
        let effects = all(roster).filter(|&(_, trace)| trace == Trace::Effect);
        Self { roster, unfelt: effects.map(|(ability, _)| ability).collect() }
    }

    pub(super) fn watch(&mut self, moment: &Moment) {
        let wording = |(card, place): Ability| &self.roster.cards[card].abilities[place].wording;
        if moment.is_settled {
            self.unfelt.retain(|&it| !moment.state.world().is_felt(it.0, wording(it)));
        }
    }

    /// `had` says of each card whether it had any chance.
    pub(super) fn count(self, played: &Played, had: &[bool], page: &mut Page) {
        let mut fired = BTreeSet::new();
        let mut worked = BTreeSet::new();
        // Each event that came of an ability, with no other ability between.
        let mut lineage: BTreeMap<u32, Ability> = BTreeMap::new();
        let mut latest: BTreeMap<Card, Ability> = BTreeMap::new();
        for event in played.game.events().iter().map(|told| &told.event) {
            let ability = match &event.what {
                Happened::Ability { card, wording, .. } => card.as_ref().and_then(|name| {
                    let card = *page.cards.get(name)?;
                    let own = &self.roster.cards[card].abilities;
                    Some((card, own.iter().position(|it| it.wording == *wording)?))
                }),
                // A block that is pushed goes ahead just before, and has its effects when it resolves.
                Happened::Pushed { card: Some(name), .. } => {
                    page.cards.get(name).and_then(|card| latest.get(card).copied())
                }
                _ => event.cause.and_then(|cause| lineage.get(&cause).copied()),
            };
            let Some(ability) = ability else { continue };
            lineage.insert(event.id, ability);
            fired.insert(ability);
            latest.insert(ability.0, ability);
            worked.extend(is_a_change(&event.what).then_some(ability));
        }
        for (ability @ (card, place), trace) in all(self.roster) {
            let has_fired = fired.contains(&ability)
                || trace == Trace::Effect && !self.unfelt.contains(&ability);
            if has_fired || had[card] {
                page.show(Key::Fired(card, place), has_fired, Vec::new());
            }
            if has_fired {
                let has_worked = trace != Trace::Event || worked.contains(&ability);
                page.show(Key::Worked(card, place), has_worked, Vec::new());
            }
        }
    }
}

fn is_a_change(what: &Happened) -> bool {
    !matches!(
        what,
        Happened::Ability { .. }
            | Happened::Did { .. }
            | Happened::Chose { .. }
            | Happened::Answered { .. }
            | Happened::Pushed { .. }
            | Happened::Resolved { .. }
    )
}
