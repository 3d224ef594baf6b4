//! What must hold between any two moves, whatever the sets say.

use turnback_core::Seat;

use crate::{Bang, CardId, Sort, Topic, Zone};

impl Bang {
    pub(crate) fn flaw(&self) -> Option<String> {
        let seats = || self.board.seats_where(|_| true).iter();
        self.misplaced_card()
            .or_else(|| seats().find_map(|seat| Some(format!("{seat} {}", self.flaw_of(seat)?))))
            .or_else(|| self.loose_end().map(str::to_owned))
    }

    fn misplaced_card(&self) -> Option<String> {
        let board = &self.board;
        let legend = &self.setup.catalog().legend;
        let own = board
            .seats_where(|_| true)
            .iter()
            .flat_map(|it| [Zone::Hand(it), Zone::Table(it), Zone::Aside(it)]);
        let mut found = vec![None; legend.cards.len()];
        for zone in [Zone::Deck, Zone::Discards, Zone::Middle].into_iter().chain(own) {
            if let Some(&card) =
                board.pile(zone).iter().find(|it| found[it.index()].replace(zone).is_some())
            {
                return Some(format!("{} is in two places", legend.full_name(card)));
            }
        }
        // Only a scenario leaves cards in the box.
        let is_lost = |&card: &CardId| {
            found[card.index()] != board.zone_of(card)
                || found[card.index()].is_none() && self.setup.position().is_none()
        };
        let lost = (0..legend.cards.len() as u16).map(CardId).find(is_lost)?;
        Some(format!("{} is lost", legend.full_name(lost)))
    }

    fn flaw_of(&self, seat: Seat) -> Option<&'static str> {
        let board = &self.board;
        let referee = self.referee();
        let player = self.board.player(seat);
        let is_in_game = board.in_game.contains(seat);
        let table = board.pile(Zone::Table(seat));
        let kind = |card: &CardId| referee.face(*card).kind;
        let is_crowded = table.iter().enumerate().any(|(place, card)| {
            table[..place].iter().any(|other| kind(other) == kind(card))
                || referee.rival(seat, kind(card)).is_some_and(|rival| rival != *card)
        });
        let is_misindexed = referee.catalog.legend.kinds.iter().zip((0..).map(crate::KindId)).any(
            |(printed, id)| {
                let has_it = match printed.sort {
                    Sort::Card(_) => is_in_game && table.iter().any(|card| kind(card) == id),
                    Sort::Character(_) => {
                        is_in_game && (player.character == id || player.borrowed == Some(id))
                    }
                    Sort::Role => is_in_game && player.role == id,
                    Sort::Event => board.event() == Some(id),
                    Sort::Rule => true,
                };
                has_it != board.holders(id).contains(seat)
            },
        );
        [
            (is_crowded, "has two cards of one name or slot in play"),
            (is_misindexed, "has the effects of something else than what is in play"),
            ((player.is_ghost || !is_in_game) && player.life != 0, "is dead and has life"),
            (
                is_in_game && !player.is_ghost && (player.life <= 0) != player.last_wound.is_some(),
                "is dying with life, or has none and is not",
            ),
        ]
        .into_iter()
        .find_map(|(is_so, flaw)| is_so.then_some(flaw))
    }

    fn loose_end(&self) -> Option<&'static str> {
        let board = &self.board;
        let queue = &self.queue;
        let is_unsettled =
            !(queue.tasks.is_empty() && queue.afterwards.is_empty() && board.resolving.is_empty())
                || board.players.iter().any(|player| player.last_wound.is_some());
        match queue.question {
            Some(it) if it.topic == Topic::Turn && is_unsettled => {
                Some("a player may play freely with something unresolved")
            }
            Some(it) if it.occasion().is_some() && !board.in_game.contains(it.seat) => {
                Some("a player who is out may play")
            }
            _ => None,
        }
    }
}
