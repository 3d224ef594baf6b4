//! All in which the hosts of different frontends differ.

use std::time::Duration;

/// How a host treats people and time. By default nothing waits, and nobody is hurried.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Policy {
    /// How bots let people follow.
    pub pace: Pace,
    /// A driver that is late by less makes the time up. After a longer gap, such as a laptop's
    /// sleep, the match goes on from where it was, and does not race ahead of its players.
    pub catch_up: Duration,
    /// How long people get to find their keys before a real-time game goes on.
    pub lead_in: Duration,
    /// How long a person may be away before a bot stands in.
    pub stand_in_after: Option<Duration>,
    /// How long a person has for a turn-based move before a bot makes it.
    pub turn_limit: Option<Duration>,
}

/// How long a bot's move is held back. It thinks meanwhile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Pace {
    /// Not at all.
    #[default]
    Instant,
    /// In a turn-based game, for this long after it was asked.
    PerMove(Duration),
    /// In a turn-based game, for this long for each event that people have to take in.
    PerEvent(Duration),
    /// Until the screen has [shown](crate::Input::Shown) all that has happened.
    Screen,
}
