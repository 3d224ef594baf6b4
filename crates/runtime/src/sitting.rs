//! A match on the caller's own thread. Bots think, and time passes, only when the caller says so,
//! and so the same input always gives the same match.

use std::path::Path;
use std::time::Duration;

use turnback_core::{Problem, Reducer, Rejection, Viewer};
use turnback_host::{Countdown, Host, Input, Policy, Time};
use turnback_rules::{AnyMatch, AnyPilot};

use crate::{LogWriter, Ready};

/// A game need not end, so it is left after so many steps in a row with no person's between.
const MAX_UNATTENDED_STEPS: usize = 100_000;

/// A live match with its bots and its log.
pub struct Sitting {
    host: Host,
    now: Time,
    pilots: Vec<AnyPilot>,
    writer: LogWriter,
    is_saving: bool,
}

impl Sitting {
    /// Makes a match live. One that is over stays as it ended.
    pub fn start(ready: Ready) -> Self {
        let mut sitting = Self {
            pilots: ready.pilots(),
            host: Host::new(ready.game, &ready.players, Policy::default()),
            now: Time::ZERO,
            writer: ready.writer,
            is_saving: true,
        };
        sitting.send(Input::Resume).ok();
        sitting
    }

    /// Its host.
    pub fn host(&self) -> &Host {
        &self.host
    }

    /// The match.
    pub fn game(&self) -> &AnyMatch {
        self.host.game()
    }

    /// The game's timer that runs out first, if players may see it.
    pub fn countdown(&self) -> Option<Countdown> {
        self.host.countdown(self.now)
    }

    /// How long it is until time does something to the match.
    pub fn time_to_deadline(&self) -> Option<Duration> {
        Some(self.host.next_deadline()?.saturating_sub(self.now))
    }

    /// Tells the host something.
    pub fn send(&mut self, input: Input) -> Result<(), Rejection> {
        self.host.reduce((self.now, input), &mut Vec::new())
    }

    /// Plays on until a person is awaited, or a tick is next. The timers of a turn-based game are not
    /// waited for meanwhile, as there is nobody to wait.
    pub fn settle(&mut self) {
        let is_turn_based = self.game().about().ticks_per_second.is_none();
        let last_step = self.game().standing().step + MAX_UNATTENDED_STEPS;
        while self.game().standing().step < last_step {
            if let Some(seat) = self.host.thinking().iter().next() {
                let seen = self.host.game().seen_by(Viewer::Seat(seat));
                let thought = self.pilots[seat.index()].think(seen);
                self.send(Input::Thought(thought)).ok();
                continue;
            }
            let awaits_a_person = !(self.game().standing().awaited & self.host.people()).is_empty();
            match self.time_to_deadline() {
                Some(wait) if wait.is_zero() || is_turn_based && !awaits_a_person => {
                    self.wait(wait);
                }
                _ => return,
            }
        }
    }

    /// Lets time pass, but only until the first thing that it does to the match.
    pub fn wait(&mut self, time: Duration) {
        self.now += self.time_to_deadline().map_or(time, |limit| time.min(limit));
        self.send(Input::Wake).ok();
    }

    /// Advances a real-time game by one tick, with the bots moving before it.
    pub fn tick(&mut self) {
        let standing = self.game().standing();
        let ticks = standing.ticks;
        if standing.ticks_per_second.is_none() {
            return;
        }
        for _ in 0..MAX_UNATTENDED_STEPS {
            self.settle();
            let Some(wait) = self.time_to_deadline() else { return };
            self.wait(wait);
            if self.game().standing().ticks != ticks {
                return;
            }
        }
    }

    /// Where the match is saved, or would be.
    pub fn log(&self) -> &Path {
        self.writer.path()
    }

    /// Whether the last save worked.
    pub fn is_saving(&self) -> bool {
        self.is_saving
    }

    /// Saves what is new. It gives a problem only when saving begins to fail.
    pub fn save(&mut self) -> Option<Problem> {
        let saved = self.writer.save(self.host.game());
        self.news_of(saved)
    }

    /// The same, and waits for the disk.
    pub fn close(&mut self) -> Option<Problem> {
        let saved = self.writer.close(self.host.game());
        self.news_of(saved)
    }

    fn news_of(&mut self, saved: Result<(), Problem>) -> Option<Problem> {
        let was_saving = self.is_saving;
        self.is_saving = saved.is_ok();
        saved.err().filter(|_| was_saving)
    }
}
