//! The phases of a turn. What happens in them is up to the effects that wait for each.

use turnback_core::Seat;

use super::Engine;
use super::reactions::Happening;
use crate::board::{Phase, Turn};
use crate::language::{Trigger, Value};
use crate::{Happened, Question, Topic};

impl Engine<'_, '_> {
    /// Call when nothing is left to resolve.
    pub(super) fn go_on_with_turn(&mut self) {
        let Turn { seat, phase, .. } = self.board.turn;
        match if self.board.in_game.contains(seat) { phase } else { Phase::Over } {
            Phase::Due => {
                self.board.turn.began = Some(self.announce(None, Happened::TurnBegan { seat }));
                self.enter(Trigger::TurnStarts);
            }
            Phase::Start => {
                self.board.turn.left_to_draw = self.referee().value(seat, &Value::DrawCount).max(0);
                self.enter(Trigger::DrawPhase);
            }
            Phase::Draw | Phase::Play => {
                self.board.turn.phase = Phase::Play;
                self.queue.effort = 0;
                self.queue.suspects.clear();
                let question = Question {
                    seat,
                    topic: Topic::Turn,
                    kind: None,
                    by: None,
                    them: None,
                    cause: None,
                };
                self.pose(question);
            }
            Phase::Discard => self.enter(Trigger::TurnEnds),
            Phase::End | Phase::Over => {
                let next = self.board.in_game.round_from(Seat(seat.0 + 1)).next();
                let mut uses = std::mem::take(&mut self.board.turn.uses);
                uses.clear();
                self.board.turn = Turn { seat: next.unwrap_or(seat), uses, ..Turn::default() };
            }
        }
    }

    /// Begins the phase that a trigger stands for.
    pub(super) fn enter(&mut self, trigger: Trigger) {
        let turn = &mut self.board.turn;
        turn.phase = phase_of(trigger).unwrap_or(turn.phase);
        let happening = Happening::new(trigger, turn.seat, turn.began);
        self.raise(&happening);
    }
}

pub(super) fn phase_of(trigger: Trigger) -> Option<Phase> {
    match trigger {
        Trigger::TurnStarts => Some(Phase::Start),
        Trigger::DrawPhase => Some(Phase::Draw),
        Trigger::DiscardPhase => Some(Phase::Discard),
        Trigger::TurnEnds => Some(Phase::End),
        _ => None,
    }
}
