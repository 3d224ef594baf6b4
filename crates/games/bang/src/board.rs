//! All that lies on the table: players, piles and whose turn it is.

use serde::{Deserialize, Serialize};
use turnback_core::{Seat, Seats, Viewer};

use crate::catalog::Catalog;
use crate::{AbilityId, CardId, EventId, KindId};

/// Where a card can be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Zone {
    /// Face down, to be drawn.
    Deck,
    /// Face up, and used.
    Discards,
    /// Face up between the players, for the moment.
    Middle,
    /// In a player's hand.
    Hand(Seat),
    /// In play before a player.
    Table(Seat),
    /// Held apart by a player, who alone sees it.
    Aside(Seat),
}

impl Zone {
    /// Whose it is, if anyone's.
    #[inline]
    pub fn owner(self) -> Option<Seat> {
        match self {
            Self::Hand(seat) | Self::Table(seat) | Self::Aside(seat) => Some(seat),
            Self::Deck | Self::Discards | Self::Middle => None,
        }
    }

    #[inline]
    pub(crate) fn is_public(self) -> bool {
        matches!(self, Self::Discards | Self::Middle | Self::Table(_))
    }

    #[inline]
    pub(crate) fn is_seen_by(self, viewer: Viewer) -> bool {
        match viewer {
            Viewer::AllSeeing => true,
            Viewer::Seat(seat) => self.is_public() || self.owner() == Some(seat),
            Viewer::Spectator => self.is_public(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Board {
    pub(crate) players: Vec<Player>,
    pub(crate) in_game: Seats,
    pub(crate) turn: Turn,
    /// The last card of a pile is its top.
    deck: Vec<CardId>,
    discards: Vec<CardId>,
    middle: Vec<CardId>,
    /// The cards that have been played and whose steps are still running.
    pub(crate) resolving: Vec<Face>,
    /// An index of the piles: where each card is, unless a scenario left it in the box.
    zones: Vec<Option<Zone>>,
    /// Another: for each kind, who has its effects.
    holders: Vec<Seats>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Player {
    pub(crate) character: KindId,
    pub(crate) role: KindId,
    pub(crate) life: i32,
    /// Set for as long as the player is dying.
    pub(crate) last_wound: Option<Wound>,
    hand: Vec<CardId>,
    table: Vec<CardId>,
    aside: Vec<CardId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Wound {
    pub(crate) source: Option<Seat>,
    pub(crate) with: Face,
    pub(crate) event: EventId,
    pub(crate) was_rescue_offered: bool,
}

/// What an effect comes from: a card as the kind that it counts as, or a kind with no card.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Face {
    pub(crate) kind: KindId,
    pub(crate) card: Option<CardId>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Turn {
    pub(crate) seat: Seat,
    pub(crate) phase: Phase,
    pub(crate) began: Option<EventId>,
    pub(crate) drawn: i32,
    pub(crate) left_to_draw: i32,
    /// An entry for each use of an ability that has a limit.
    pub(crate) uses: Vec<(Seat, Tally)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Phase {
    #[default]
    Due,
    Start,
    Draw,
    Play,
    Discard,
    End,
    Over,
}

/// What a use is counted under.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Tally {
    Ability(AbilityId),
    InAnswerTo(AbilityId, Option<EventId>),
    Shared(u16),
}

impl Board {
    /// Seats a character with a role at each place. They have no life yet, and there are no cards.
    pub(crate) fn new(catalog: &Catalog, seated: impl Iterator<Item = (KindId, KindId)>) -> Self {
        let mut holders = vec![Seats::NONE; catalog.traits.len()];
        let (mut players, mut in_game) = (Vec::new(), Seats::NONE);
        for ((character, role), seat) in seated.zip((0..).map(Seat)) {
            for kind in [character, role].iter().chain(&catalog.rules) {
                holders[kind.index()] = holders[kind.index()] | seat.into();
            }
            in_game = in_game | seat.into();
            let [hand, table, aside] = Default::default();
            players.push(Player { character, role, life: 0, last_wound: None, hand, table, aside });
        }
        let starter = players.iter().position(|player| catalog.traits(player.role).starts);
        Self {
            players,
            in_game,
            turn: Turn { seat: Seat(starter.unwrap_or_default() as u8), ..Turn::default() },
            deck: Vec::new(),
            discards: Vec::new(),
            middle: Vec::new(),
            resolving: Vec::new(),
            zones: vec![None; catalog.legend.cards.len()],
            holders,
        }
    }

    #[inline]
    pub(crate) fn player(&self, seat: Seat) -> &Player {
        &self.players[seat.index()]
    }

    pub(crate) fn player_mut(&mut self, seat: Seat) -> &mut Player {
        &mut self.players[seat.index()]
    }

    /// The seats, in the game or out, whose players pass a test.
    #[inline]
    pub(crate) fn seats_where(&self, test: impl Fn(&Player) -> bool) -> Seats {
        self.players
            .iter()
            .zip(0..)
            .filter(|(it, _)| test(it))
            .map(|(_, seat)| Seat(seat))
            .collect()
    }

    /// Those of some seats that are in the game, clockwise from the one whose turn it is.
    #[inline]
    pub(crate) fn in_order(&self, seats: Seats) -> impl Iterator<Item = Seat> + use<> {
        (seats & self.in_game).round_from(self.turn.seat)
    }

    /// Who has the effects of a kind. Those who are out keep only the rules.
    #[inline]
    pub(crate) fn holders(&self, kind: KindId) -> Seats {
        self.holders[kind.index()]
    }

    pub(crate) fn take_out(&mut self, catalog: &Catalog, seat: Seat) {
        self.in_game = self.in_game - seat.into();
        for (holders, kind) in self.holders.iter_mut().zip((0..).map(KindId)) {
            if holders.contains(seat) && !catalog.rules.contains(&kind) {
                *holders = *holders - seat.into();
            }
        }
    }

    #[inline]
    pub(crate) fn zone_of(&self, card: CardId) -> Option<Zone> {
        *self.zones.get(card.index())?
    }

    /// The cards that are nowhere yet.
    pub(crate) fn boxed(&self) -> Vec<CardId> {
        (0..self.zones.len() as u16)
            .map(CardId)
            .filter(|&card| self.zone_of(card).is_none())
            .collect()
    }

    #[inline]
    pub(crate) fn pile(&self, zone: Zone) -> &[CardId] {
        match zone {
            Zone::Deck => &self.deck,
            Zone::Discards => &self.discards,
            Zone::Middle => &self.middle,
            Zone::Hand(seat) => &self.player(seat).hand,
            Zone::Table(seat) => &self.player(seat).table,
            Zone::Aside(seat) => &self.player(seat).aside,
        }
    }

    fn pile_mut(&mut self, zone: Zone) -> &mut Vec<CardId> {
        match zone {
            Zone::Deck => &mut self.deck,
            Zone::Discards => &mut self.discards,
            Zone::Middle => &mut self.middle,
            Zone::Hand(seat) => &mut self.player_mut(seat).hand,
            Zone::Table(seat) => &mut self.player_mut(seat).table,
            Zone::Aside(seat) => &mut self.player_mut(seat).aside,
        }
    }

    /// Puts a card on top of a pile, from wherever it is.
    pub(crate) fn put(&mut self, catalog: &Catalog, card: CardId, to: Zone) {
        let holders = catalog.legend.card(card).kind.index();
        if let Some(from) = self.zones[card.index()].replace(to) {
            let pile = self.pile_mut(from);
            pile.remove(pile.iter().rposition(|&it| it == card).expect("the index knows its pile"));
            if let Zone::Table(seat) = from {
                self.holders[holders] = self.holders[holders] - seat.into();
            }
        }
        self.pile_mut(to).push(card);
        if let Zone::Table(seat) = to {
            self.holders[holders] = self.holders[holders] | (self.in_game & seat.into());
        }
    }

    /// Slides cards that are in no pile under the deck.
    pub(crate) fn put_under_deck(&mut self, cards: Vec<CardId>) {
        for card in &cards {
            self.zones[card.index()] = Some(Zone::Deck);
        }
        self.deck.splice(..0, cards);
    }

    /// Picks up the discards, which must then be put [under the deck](Self::put_under_deck).
    pub(crate) fn gather_discards(&mut self) -> Vec<CardId> {
        std::mem::take(&mut self.discards)
    }
}
