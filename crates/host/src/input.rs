//! What a host is told, and what it tells.

use turnback_ai::Player;
use turnback_core::{Control, Rejection, Seat, Seats, Undo};
use turnback_rules::{AnyMove, MatchAction, Thought};

use crate::{Errand, Pace};

/// What can be done to a [`Host`](crate::Host).
#[derive(Clone, Debug)]
pub enum Input {
    /// A person moves, or the match is steered.
    Match(MatchAction),
    /// Play goes on from the moment shown, after a lead-in if people play.
    Resume,
    /// A person asks for an errand. An Undo takes back a move of these seats, so freely.
    Errand(Errand, (Seats, Undo)),
    /// A bot has thought.
    Thought(Thought),
    /// The time of the [next deadline](crate::Host::next_deadline) has come.
    Wake,
    /// A seat changes hands.
    Reseat(Seat, Player),
    /// These are the people who are here now. With none the match pauses, until one is back.
    Present(Seats),
    /// The screen has caught up with this step.
    Shown(usize),
    /// The cover between people who share a screen has come down, or been lifted.
    Covered(bool),
    /// The user has chosen another pace.
    Pace(Pace),
}

impl From<Control> for Input {
    fn from(control: Control) -> Self {
        Self::Match(MatchAction::Control(control))
    }
}

/// A bot's move in real time that the rules did not allow. Play goes on without it.
#[derive(Clone, Debug)]
pub struct Refused {
    /// The bot's seat.
    pub seat: Seat,
    /// The move.
    pub play: AnyMove,
    /// Why not.
    pub why: Rejection,
}
