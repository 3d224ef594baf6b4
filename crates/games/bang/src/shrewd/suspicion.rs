//! Who is who: every way in which the hidden roles could lie, weighed by what people have done.

use turnback_core::{Seat, Seats};

use crate::catalog::{Catalog, MAX_PLAYERS};
use crate::{BangView, KindId};

const SEATS: usize = MAX_PLAYERS as usize;

/// How much each seat's good counts for someone, in hundredths of their own. A foe's is negative.
pub(super) type Regard = [i32; SEATS];

pub(super) type Roles = [KindId; SEATS];

/// One grudge can tell no more than this.
const MAX_HARM: i32 = 12;
/// Deeds that fit a guess better by this much harm times regard make it twice as likely.
const DOUBLING: i32 = 130;

#[derive(Default)]
pub(super) struct Suspicion {
    /// What each seat has done to each. Help counts as negative.
    harm: [[i32; SEATS]; SEATS],
    /// The last result, and who was in the game at the time.
    cached: Option<(Regard, Seats)>,
}

impl Suspicion {
    pub(super) fn note(&mut self, by: Seat, to: Seat, harm: i32) {
        if by != to && harm != 0 {
            let total = &mut self.harm[by.index()][to.index()];
            *total = (*total + harm).clamp(-MAX_HARM, MAX_HARM);
            self.cached = None;
        }
    }

    /// A seat's regard for each seat, averaged over the guesses.
    pub(super) fn regard(&mut self, catalog: &Catalog, view: &BangView, me: Seat) -> Regard {
        let in_game = view.seats().filter(|&seat| view.player(seat).is_in_game).collect();
        if let Some((regard, _)) = self.cached.filter(|&(_, then)| then == in_game) {
            return regard;
        }
        let mut sums = [0; SEATS];
        let mut total = 0;
        for (weight, roles) in self.guesses(catalog, view) {
            let stances = stances(catalog, in_game, &roles[..view.players.len()], me);
            sums.iter_mut().zip(stances).for_each(|(sum, stance)| *sum += weight * stance);
            total += weight;
        }
        self.cached.insert((sums.map(|sum| sum / total), in_game)).0
    }

    /// Each way in which the roles could lie, after how likely it is.
    pub(super) fn guesses(&self, catalog: &Catalog, view: &BangView) -> Vec<(i32, Roles)> {
        let mut guesses = Vec::new();
        each_guess(view, &mut Vec::new(), &mut view.unknown_roles(), &mut |roles| {
            let padded = std::array::from_fn(|seat| roles.get(seat).copied().unwrap_or_default());
            guesses.push((self.fit(catalog, roles), padded));
        });
        let best = guesses.iter().map(|(fit, _)| *fit).max().unwrap_or_default();
        for (fit, _) in &mut guesses {
            *fit = 1 << (8 - ((best - *fit) / DOUBLING).min(8));
        }
        guesses
    }

    /// How well everyone's deeds suit these roles.
    fn fit(&self, catalog: &Catalog, roles: &[KindId]) -> i32 {
        let mut fit = 0;
        for (harms, &role) in self.harm.iter().zip(roles) {
            let done = harms.iter().zip(roles).filter(|(harm, _)| **harm != 0);
            fit -=
                done.map(|(harm, &other)| harm * stance(catalog, role, other, true)).sum::<i32>();
        }
        fit
    }
}

/// Visits each distinct way to give the spare roles to the seats whose roles are hidden.
fn each_guess(
    view: &BangView,
    roles: &mut Vec<KindId>,
    spare: &mut Vec<KindId>,
    visit: &mut impl FnMut(&[KindId]),
) {
    let Some(player) = view.players.get(roles.len()) else { return visit(roles) };
    if let Some(known) = player.role {
        roles.push(known);
        each_guess(view, roles, spare, visit);
        roles.pop();
        return;
    }
    for place in 0..spare.len() {
        if !spare[..place].contains(&spare[place]) {
            roles.push(spare.remove(place));
            each_guess(view, roles, spare, visit);
            roles.pop().into_iter().for_each(|role| spare.insert(place, role));
        }
    }
}

/// What a seat would think of each, if it knew that the roles lay so.
pub(super) fn stances(catalog: &Catalog, in_game: Seats, roles: &[KindId], me: Seat) -> Regard {
    let mine = catalog.traits(roles[me.index()]);
    let others = || (0..roles.len() as u8).map(Seat).filter(|&seat| seat != me);
    let is_left_to_hunt = |role| mine.hunts.contains(&role) && !mine.needs.contains(&role);
    let is_early =
        others().any(|seat| in_game.contains(seat) && is_left_to_hunt(roles[seat.index()]));
    let mut regard = [0; SEATS];
    regard[me.index()] = 100;
    others().for_each(|it| {
        regard[it.index()] = stance(catalog, roles[me.index()], roles[it.index()], is_early);
    });
    regard
}

/// What one role thinks of another, early on or once only those that it `needs` are left to hunt.
fn stance(catalog: &Catalog, role: KindId, other: KindId, is_early: bool) -> i32 {
    let role = catalog.traits(role);
    match (role.hunts.iter().position(|&it| it == other), role.needs.contains(&other)) {
        (None, true) => 120,
        (Some(_), true) if is_early => 40,
        (Some(0), _) | (Some(_), true) => -90,
        (Some(_), false) => -45,
        (None, false) if role.helps.contains(&other) => 50,
        // With nothing declared, everyone is a rival.
        (None, false) if role.hunts.is_empty() => -45,
        (None, false) => 0,
    }
}
