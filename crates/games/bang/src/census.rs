//! What a balance report counts: roles, characters, the use of each card, and every effect.

use turnback_ai::{Census, Subject};
use turnback_core::{Seat, Told};

use crate::catalog::{Declared, Sign};
use crate::env::Env;
use crate::{Bang, BangSetup, Event, Happened, KindId, Sort};

/// The subjects are the kinds, and after them the effects.
pub(crate) struct BangCensus {
    setup: BangSetup,
    /// For each ability, the effect that declares it.
    effect_of: Vec<Option<usize>>,
    /// The lasting effects that have yet to be in force in this match.
    dormant: Vec<usize>,
}

impl BangCensus {
    pub(crate) fn new(setup: &BangSetup) -> Self {
        let mut effect_of = vec![None; setup.catalog().abilities.len()];
        for (place, effect) in setup.catalog().effects.iter().enumerate() {
            if let Sign::Acted(ability) = effect.sign {
                effect_of[ability.index()] = Some(place);
            }
        }
        Self { setup: setup.clone(), effect_of, dormant: Vec::new() }
    }
}

impl Census<Bang> for BangCensus {
    fn subjects(&self) -> Vec<Subject> {
        let catalog = self.setup.catalog();
        let legend = &self.setup.catalog().legend;
        let kinds = legend.kinds.iter().map(|kind| {
            let group = match kind.sort {
                Sort::Card(_) => "card",
                Sort::Character(_) => "character",
                Sort::Role => "role",
                Sort::Event | Sort::Rule => "rule",
            };
            Subject::rated(group, &kind.name)
        });
        let effects = catalog.effects.iter().map(|&Declared { owner, word, place, .. }| {
            let kind = legend.kind(owner);
            let name = format!("{}, effect {place} ({word})", kind.name);
            // A card that was removed is not missed.
            let is_boxed =
                matches!(kind.sort, Sort::Card(_)) && catalog.traits(owner).copies.is_empty();
            if is_boxed {
                Subject::rated("effect", name)
            } else {
                Subject::expected("effect", name)
            }
        });
        kinds.chain(effects).collect()
    }

    fn begin(&mut self, world: &Bang, note: &mut dyn FnMut(usize, Seat)) {
        for (player, seat) in world.board.players.iter().zip((0..).map(Seat)) {
            note(player.role.index(), seat);
            note(player.character.index(), seat);
        }
        let effects = self.setup.catalog().effects.iter().enumerate();
        self.dormant = effects
            .filter(|(_, it)| matches!(it.sign, Sign::Holds(_)))
            .map(|(place, _)| place)
            .collect();
    }

    fn observe(&mut self, world: &Bang, events: &[Told<Event>], note: &mut dyn FnMut(usize, Seat)) {
        let catalog = self.setup.catalog();
        let referee = world.referee();
        let first_effect = catalog.legend.kinds.len();
        for event in
            events.iter().filter_map(|told| told.heard_by(turnback_core::Viewer::AllSeeing))
        {
            match event.what {
                Happened::Acted { seat, ability, card, .. } => {
                    if let Some(card) = card.filter(|_| catalog.ability(ability).is_from_hand) {
                        note(catalog.legend.card(card).kind.index(), seat);
                    }
                    self.effect_of[ability.index()]
                        .into_iter()
                        .for_each(|it| note(first_effect + it, seat));
                }
                Happened::Fired { seat, effect, .. } => note(first_effect + effect.index(), seat),
                _ => {}
            }
        }
        let in_force = |owner: KindId, test| {
            let holds = |&seat: &Seat| {
                referee.allows(test, &Env { them: Some(seat), ..referee.held(seat, owner) })
            };
            referee.active(owner, world.board.in_game).iter().find(holds)
        };
        self.dormant.retain(|&place| {
            let Declared { owner, sign: Sign::Holds(test), .. } = &catalog.effects[place] else {
                return false;
            };
            in_force(*owner, test.as_ref()).map(|seat| note(first_effect + place, seat)).is_none()
        });
    }
}
