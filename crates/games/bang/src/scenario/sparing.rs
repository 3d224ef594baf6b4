//! Takes out of a position the cards that make no difference to some moves from it.

use turnback_core::{Action, Dice, GameState, Output, Seat, Seats, Told, Viewer};

use super::Position;
use crate::board::Board;
use crate::engine::Engine;
use crate::queue::Queue;
use crate::{Aim, Bang, BangSetup, CardId, Event, Happened, Move, Zone};

/// Some moves of a match, and what came of them.
pub(super) struct Stretch<'a> {
    pub(super) setup: &'a BangSetup,
    pub(super) dice: Dice,
    pub(super) moves: Vec<(Seat, Move)>,
    pub(super) happened: Vec<Happened>,
    /// Who is asked after them.
    pub(super) awaited: Seats,
    /// Those whom the last move concerns. They keep their tables, since a card there that did
    /// nothing may be the very bug.
    pub(super) concerned: Seats,
}

/// A position, and the states before each move from it and after the last.
pub(super) struct Rehearsal {
    pub(super) board: Board,
    pub(super) has_full_deck: bool,
    pub(super) states: Vec<GameState<Bang>>,
    /// Whether the dice were rolled once the position was laid out.
    pub(super) rolls: bool,
}

pub(super) fn heard<'a>(events: impl Iterator<Item = &'a Told<Event>>) -> Vec<Happened> {
    events.filter_map(|told| told.heard_by(Viewer::AllSeeing)).map(|event| event.what).collect()
}

impl Stretch<'_> {
    /// The position with the fewest cards that it finds. Of equals it takes one with the rest of the
    /// cards under its deck, where a mended card can draw more than the faulty one did.
    pub(super) fn sparest(&self, board: &Board) -> Option<Rehearsal> {
        let spared = [true, false].map(|has_full_deck| self.spare(board, has_full_deck));
        spared.into_iter().flatten().max_by_key(|it| (it.board.boxed().len(), it.has_full_deck))
    }

    fn spare(&self, board: &Board, has_full_deck: bool) -> Option<Rehearsal> {
        let catalog = self.setup.catalog();
        let without = |board: &Board, cards: &[CardId]| {
            let mut board = board.clone();
            for &card in cards {
                board.put_in_box(catalog, card);
            }
            self.rehearse(board, has_full_deck)
        };
        let piles = self.idle_cards(board);
        let mut best = without(board, &piles.concat()).or_else(|| {
            // Some matter by their number, as in a hand that is over its limit.
            let mut best = without(board, &[])?;
            for cards in piles.iter().map(Vec::as_slice).chain(piles.concat().chunks(1)) {
                if cards.iter().any(|&card| best.board.zone_of(card).is_some()) {
                    best = without(&best.board, cards).unwrap_or(best);
                }
            }
            Some(best)
        })?;
        while !best.board.events.is_empty() {
            let mut board = best.board.clone();
            board.events.remove(0);
            let Some(shorter) = self.rehearse(board, has_full_deck) else { break };
            best = shorter;
        }
        Some(best)
    }

    /// The cards of each pile that nothing happens to.
    fn idle_cards(&self, board: &Board) -> Vec<Vec<CardId>> {
        let busy: Vec<_> = self.happened.iter().flat_map(|&it| cards_in(it)).flatten().collect();
        let seats = board.seats_where(|_| true);
        let hands = seats.iter().map(Zone::Hand);
        let tables = (seats - self.concerned).iter().map(Zone::Table);
        let idle =
            |zone| board.pile(zone).iter().copied().filter(|it| !busy.contains(it)).collect();
        [Zone::Deck, Zone::Discards].into_iter().chain(hands).chain(tables).map(idle).collect()
    }

    /// Makes the moves from a position, as its scenario would, if just the same comes of them.
    fn rehearse(&self, board: Board, has_full_deck: bool) -> Option<Rehearsal> {
        let mut dice = self.dice.clone();
        let position = Position::of(board.clone(), has_full_deck);
        let laid_out = position.board(self.setup.catalog(), &mut dice);
        let rolled = dice.position();
        let world = Bang { board: laid_out, queue: Queue::default(), setup: self.setup.clone() };
        let mut state = GameState::new(world, dice);
        let mut output = Output::default();
        state.amend(&mut output, |world, cx| Engine::new(world, cx).run());
        let mut states = vec![state.clone()];
        for &(seat, play) in &self.moves {
            state.advance(&Action::Play(seat, play), &mut output).ok()?;
            states.push(state.clone());
        }
        let is_the_same =
            heard(output.events.iter()) == self.happened && state.awaited() == self.awaited;
        let rolls = state.dice().position() != rolled;
        is_the_same.then_some(Rehearsal { board, has_full_deck, states, rolls })
    }
}

fn cards_in(happened: Happened) -> [Option<CardId>; 2] {
    match happened {
        Happened::Acted { card, aim: Some(Aim::Card(target)), .. } => [card, Some(target)],
        Happened::Acted { card, .. }
        | Happened::Moved { card, .. }
        | Happened::Checked { card, .. } => [card, None],
        Happened::Shown { card, .. } => [Some(card), None],
        _ => [None, None],
    }
}

/// The player whom an event is about, where their table could have a say in it.
pub(super) fn concerned_by(happened: Happened) -> Option<Seat> {
    match happened {
        Happened::Acted { aim: Some(Aim::Player(seat) | Aim::Hand(seat)), .. }
        | Happened::Acted { whose: Some(seat), .. }
        | Happened::TurnBegan { seat, .. }
        | Happened::Shot { seat, .. }
        | Happened::Demanded { seat, .. }
        | Happened::Life { seat, .. }
        | Happened::Eliminated { seat, .. } => Some(seat),
        _ => None,
    }
}
