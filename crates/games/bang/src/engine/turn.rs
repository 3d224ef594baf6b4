//! The phases of a turn, and whose is next. What happens in them is up to the effects that wait
//! for each.

use turnback_core::Seat;

use super::Engine;
use super::reactions::Happening;
use crate::language::{Trigger, Value};
use crate::turn::{Phase, Turn};
use crate::{Happened, Question, Topic};

impl Engine<'_, '_> {
    /// Call when nothing is left to resolve.
    pub(super) fn go_on_with_turn(&mut self) {
        let Turn { seat, phase, is_cut_short, .. } = self.board.turn;
        match (phase, self.board.in_game.contains(seat)) {
            (Phase::Due, false) => {
                self.board.turn.phase = Phase::PassedOver;
                self.raise(&Happening::new(Trigger::IsPassedOver, seat, self.queue.latest_event()));
            }
            (Phase::End | Phase::Over, _) | (_, false) => self.pass_turn_on(),
            (Phase::Due | Phase::PassedOver, _) => self.begin_turn(),
            (Phase::Opening, _) => self.enter(Trigger::TurnStarts),
            (Phase::Start, _) => {
                self.board.turn.left_to_draw = self.referee().value(seat, &Value::DrawCount).max(0);
                self.enter(Trigger::DrawPhase);
            }
            (Phase::Draw, _) => self.enter(Trigger::PlayPhase),
            (Phase::Play, _) if is_cut_short => self.enter(Trigger::DiscardPhase),
            (Phase::Play, _) => {
                self.queue.effort = 0;
                self.queue.suspects.clear();
                let topic = Topic::Turn;
                self.pose(Question {
                    seat,
                    topic,
                    kind: None,
                    card: None,
                    by: None,
                    them: None,
                    cause: None,
                });
            }
            (Phase::Discard, _) => self.enter(Trigger::TurnEnds),
        }
    }

    fn begin_turn(&mut self) {
        let seat = self.board.turn.seat;
        let opens_a_round = !self.board.turn.is_extra && self.leader() == Some(seat);
        let began = Some(self.announce(None, Happened::TurnBegan { seat, opens_a_round }));
        self.board.turn.began = began;
        self.board.turn.phase = Phase::Opening;
        if opens_a_round
            && std::mem::replace(&mut self.board.has_begun, true)
            && let Some(kind) = self.board.events.pop()
        {
            self.board.set_event(kind);
            self.cx.reveal();
            let revealed = Happened::Revealed { kind, coming: self.board.events.last().copied() };
            let cause = Some(self.announce(began, revealed));
            self.raise(&Happening::new(Trigger::Revealed, seat, cause));
        }
    }

    /// Whose turn opens a round: the one who started, or once they are dead, the next alive.
    fn leader(&self) -> Option<Seat> {
        let board = &*self.board;
        let starter =
            board.seats_where(|player| self.catalog.traits(player.role).starts).iter().next();
        let alive = board.in_game - board.seats_where(|player| player.is_ghost);
        alive.round_from(starter.unwrap_or_default()).next()
    }

    fn pass_turn_on(&mut self) {
        let Turn { seat, earned_another, has_borrowed, .. } = self.board.turn;
        let is_extra = earned_another && self.board.in_game.contains(seat);
        let seats = self.board.players.len() as i32;
        let direction = if self.referee().value(seat, &Value::TurnDirection) < 0 { -1 } else { 1 };
        let neighbour = Seat((i32::from(seat.0) + direction).rem_euclid(seats) as u8);

        let player = self.board.player(seat);
        if player.borrowed.is_some() && !has_borrowed {
            self.board.cast(self.catalog, seat, player.character, None);
        }
        self.board.notes.retain(|note| note.outlasts_turn);
        let mut uses = std::mem::take(&mut self.board.turn.uses);
        uses.clear();
        self.board.turn = Turn {
            seat: if is_extra { seat } else { neighbour },
            is_extra,
            uses,
            ..Turn::default()
        };
    }

    /// Begins the phase that a trigger stands for.
    pub(super) fn enter(&mut self, trigger: Trigger) {
        let turn = &mut self.board.turn;
        turn.phase = Phase::of(trigger).unwrap_or(turn.phase);
        turn.is_cut_short = false;
        let happening = Happening::new(trigger, turn.seat, turn.began);
        self.raise(&happening);
    }
}
