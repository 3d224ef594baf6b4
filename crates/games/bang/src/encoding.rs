//! Bang! for programs that learn. A play is an ability, then its card, then its aim.

use std::sync::Arc;

use turnback_ai::encoding::{Encoding, Field, Layout, Menu, Numbers, Observation, places_after};
use turnback_ai::{Decision, Sight};
use turnback_core::Seat;

use crate::catalog::MAX_PLAYERS;
use crate::{
    AbilityId, Aim, Bang, BangSetup, BangView, CardId, Event, Happened, Legend, Move, Question,
    Topic, Zone,
};

const SEATS: usize = MAX_PLAYERS as usize;
const PASS: usize = 0;
/// Stands for no card, and for no aim.
const NONE: usize = 1;
const ABILITIES: usize = 2;
const TOPICS: usize = 12;
/// The piles that are nobody's.
const SHARED_PILES: usize = 3;

#[derive(Clone)]
pub(crate) struct Onlooker {
    legend: Arc<Legend>,
    /// How often each seat has shot at each, aimed anything at them, hurt them and healed them.
    deeds: [[[u8; 4]; SEATS]; SEATS],
}

impl Onlooker {
    pub(crate) fn new(setup: &BangSetup) -> Self {
        Self { legend: setup.catalog().legend.clone(), deeds: Default::default() }
    }

    fn seats(&self) -> usize {
        self.legend.deal.len()
    }

    fn first_card(&self) -> usize {
        ABILITIES + self.legend.abilities.len()
    }

    fn first_player(&self) -> usize {
        self.first_card() + self.legend.cards.len()
    }

    fn aim(&self, me: Seat, aim: Aim) -> usize {
        match aim {
            Aim::Card(card) => self.first_card() + card.index(),
            Aim::Player(seat) => self.first_player() + places_after(me, seat, self.seats()),
            Aim::Hand(seat) => {
                self.first_player() + self.seats() + places_after(me, seat, self.seats())
            }
        }
    }

    fn pile(&self, me: Seat, zone: Zone) -> usize {
        let own = |seat, pile| SHARED_PILES + 3 * places_after(me, seat, self.seats()) + pile;
        match zone {
            Zone::Deck => 0,
            Zone::Discards => 1,
            Zone::Middle => 2,
            Zone::Hand(seat) => own(seat, 0),
            Zone::Table(seat) => own(seat, 1),
            Zone::Aside(seat) => own(seat, 2),
        }
    }

    fn add_players(&self, view: &BangView, me: Seat, [players, kinds, deeds]: [&mut Numbers; 3]) {
        for seat in view.seats() {
            let row = places_after(me, seat, self.seats());
            let player = view.player(seat);
            let is = |part: fn(&Question) -> Option<Seat>| {
                (view.question.as_ref().and_then(part) == Some(seat)).into()
            };
            players.add_row(
                row,
                [
                    player.is_in_game.into(),
                    player.life.into(),
                    player.max_life.into(),
                    player.reach.into(),
                    player.distance.unwrap_or_default().into(),
                    (view.turn == seat).into(),
                    is(|question| Some(question.seat)),
                    is(|question| question.by),
                    is(|question| question.them),
                ],
            );
            for kind in [Some(player.character), player.borrowed, player.role].into_iter().flatten()
            {
                kinds.add([row, kind.index()], 1);
            }
            for other in view.seats() {
                for (deed, &count) in self.deeds[seat.index()][other.index()].iter().enumerate() {
                    deeds.add([row, places_after(me, other, self.seats()), deed], count);
                }
            }
        }
    }
}

/// Its place among the topics, and the number that goes with it.
fn topic(topic: Topic) -> (usize, i32) {
    match topic {
        Topic::Turn => (0, 1),
        Topic::Shot { misses, .. } => (1, misses),
        Topic::Targeted => (2, 1),
        Topic::Shooting => (3, 1),
        Topic::OtherIsHurt => (4, 1),
        Topic::Demand(_) => (5, 1),
        Topic::Dying => (6, 1),
        Topic::Pick(_, left) => (7, left),
        Topic::PickPlayer(_, left) => (8, left),
        Topic::Offer(_) => (9, 1),
        Topic::Check(_) => (10, 1),
        Topic::Choose(_) => (11, 1),
    }
}

impl Encoding<Bang> for Onlooker {
    fn layout(&self) -> Layout {
        let Legend { cards, kinds, abilities, wordings, .. } = &*self.legend;
        let seats = self.seats();
        let piles = SHARED_PILES + 3 * seats;
        let most = cards.len().min(i16::MAX as usize) as i16;
        let mut layout = Layout::new(
            1,
            [
                Field::new("seen", [piles, kinds.len()], 0..=most),
                Field::new("hidden", [piles], 0..=most),
                Field::new("places", [cards.len()], 0..=piles as i16),
                Field::new("players", [seats, 9], -20..=20),
                Field::new("identities", [seats, kinds.len()], 0..=1),
                Field::new("deeds", [seats, seats, 4], 0..=u8::MAX.into()),
                Field::new("topic", [TOPICS], 0..=20),
                Field::new("about", [4, kinds.len()], 0..=1),
            ],
        )
        .in_parts(3);
        let options =
            wordings.values().map(|wording| wording.options.len()).max().unwrap_or_default();
        layout.add_actions(["pass", "none"]);
        layout.add_actions(
            abilities.iter().map(|it| format!("{}: {}", self.legend.kind(it.owner).name, it.label)),
        );
        layout.add_actions(
            (0..cards.len())
                .map(|card| format!("card {}", self.legend.full_name(CardId(card as u16)))),
        );
        layout.add_actions((0..seats).map(|place| format!("player +{place}")));
        layout.add_actions((0..seats).map(|place| format!("hand +{place}")));
        layout.add_actions((0..options.max(1)).map(|option| format!("option {option}")));
        layout
    }

    fn remember(&mut self, event: &Event) {
        let (by, to, deed) = match event.what {
            Happened::Shot { seat, by: Some(by) } => (by, seat, 0),
            Happened::Acted { seat, aim: Some(Aim::Player(them) | Aim::Hand(them)), .. } => {
                (seat, them, 1)
            }
            Happened::Life { seat, change, source: Some(by), .. } => {
                (by, seat, if change < 0 { 2 } else { 3 })
            }
            _ => return,
        };
        let count = &mut self.deeds[by.index()][to.index()][deed];
        *count = count.saturating_add(1);
    }

    fn observe(&self, sight: &Sight<Bang>, observation: Observation) {
        let [
            mut seen,
            mut hidden,
            mut places,
            mut players,
            mut identities,
            mut deeds,
            mut topics,
            mut about,
        ] = observation.fields();
        let view = sight.view();
        for zone in view.zones() {
            let pile = self.pile(sight.seat(), zone);
            hidden.add([pile], view.pile(zone).hidden as i64);
            for &card in &view.pile(zone).seen {
                seen.add([pile, self.legend.card(card).kind.index()], 1);
                places.add([card.index()], pile as i64 + 1);
            }
        }
        self.add_players(&view, sight.seat(), [&mut players, &mut identities, &mut deeds]);
        if let Some((place, number)) = view.question.map(|question| topic(question.topic)) {
            topics.add([place], number.max(1));
        }
        let asker = view.question.and_then(|question| question.kind);
        for (row, kind) in [asker, view.offered, view.event, view.coming].into_iter().enumerate() {
            if let Some(kind) = kind {
                about.add([row, kind.index()], 1);
            }
        }
    }

    fn offer(&self, sight: &Sight<Bang>, menu: &mut Menu<Bang>) {
        let action = |aim| self.aim(sight.seat(), aim);
        for play in sight.offered() {
            let actions: &[usize] = match play {
                Move::Act { ability, card, aim } => &[
                    ABILITIES + ability.index(),
                    card.map(Aim::Card).map_or(NONE, action),
                    aim.map_or(NONE, action),
                ],
                Move::Pick(aim) => &[action(aim)],
                Move::Choose(option) => {
                    &[self.first_player() + 2 * self.seats() + usize::from(option)]
                }
                Move::Pass => &[PASS],
            };
            menu.spell(actions, Decision::play(play));
        }
    }

    fn attempt(&self, sight: &Sight<Bang>, actions: &[usize]) -> Option<Move> {
        let (&first, later) = actions.split_first()?;
        if !(ABILITIES..self.first_card()).contains(&first) {
            return (first == PASS).then_some(Move::Pass);
        }
        let ability = AbilityId((first - ABILITIES) as u32);
        let view = sight.view();
        let hand = view.player(sight.seat()).hand.seen.iter().copied();
        let is_meant = |card: &CardId| match later.first() {
            Some(&picked) => picked == self.first_card() + card.index(),
            None => self.legend.card(*card).kind == self.legend.ability(ability).owner,
        };
        let aim = view
            .seats()
            .map(Aim::Player)
            .find(|&aim| later.get(1) == Some(&self.aim(sight.seat(), aim)));
        Some(Move::Act { ability, card: hand.into_iter().find(is_meant), aim })
    }
}
