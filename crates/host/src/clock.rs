//! Ties a match's own time, which its schedule keeps, to the driver's.

use std::time::Duration;

use turnback_ai::{Lapse, Schedule};
use turnback_core::{Control, Epoch, Mode};
use turnback_rules::Match;

use crate::Time;

/// How long the timer that runs out first has left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Countdown {
    /// The time left.
    pub left: Duration,
    /// Whether that is getting less.
    pub is_running: bool,
}

#[derive(Clone)]
pub(crate) struct Clock {
    pub(crate) schedule: Schedule,
    /// False while the match's time waits for a bot, or under the cover.
    pub(crate) is_running: bool,
    /// The driver's time at the moment that the match has reached.
    anchor: Time,
    catch_up: Duration,
    speed_percent: u32,
    epoch: Epoch,
    branch: usize,
}

impl Clock {
    pub(crate) fn new(game: &dyn Match, catch_up: Duration) -> Self {
        let position = game.position();
        Self {
            schedule: Schedule::default(),
            is_running: false,
            anchor: Time::ZERO,
            catch_up,
            speed_percent: position.live_speed_percent,
            epoch: game.epoch(),
            branch: position.branch,
        }
    }

    /// Keeps up with the time, and with whatever has just been done to the match.
    pub(crate) fn follow(&mut self, game: &dyn Match, now: Time) {
        if game.epoch() != self.epoch {
            self.start_afresh(game, now);
        }
        if game.mode() != Mode::Live {
            return;
        }
        let standing = game.standing();
        if standing.ticks_per_second.is_none() {
            if self.is_running {
                let passed = self.schedule.pass(now.saturating_sub(self.anchor));
                self.move_anchor(self.anchor + passed, now);
            } else {
                self.anchor = now;
            }
        }
        self.schedule.follow(standing);
    }

    /// After a pause the timers run their whole time again. Bots rest on, unless time has turned back.
    fn start_afresh(&mut self, game: &dyn Match, now: Time) {
        let branch = game.position().branch;
        if branch == self.branch {
            self.schedule.restart_timers();
        } else {
            self.schedule = Schedule::default();
        }
        self.branch = branch;
        self.epoch = game.epoch();
        self.anchor = now;
    }

    pub(crate) fn set_speed(&mut self, percent: u32) {
        self.speed_percent = percent;
    }

    /// Counting from when something was due, and not from now, keeps lateness from adding up.
    fn move_anchor(&mut self, due: Time, now: Time) {
        self.anchor = if now.saturating_sub(due) > self.catch_up { now } else { due };
    }

    /// What time will do to the match next, and when.
    pub(crate) fn alarm(&self, game: &dyn Match) -> Option<(Time, Lapse)> {
        if game.mode() != Mode::Live {
            return Some((self.anchor + game.beat_interval()?, Lapse::Tick));
        }
        let standing = game.standing();
        let (mut wait, lapse) = self.schedule.coming(standing)?;
        if standing.ticks_per_second.is_some() {
            wait = wait * 100 / self.speed_percent;
        }
        // A timer whose time has come goes before the bots that the clock would wait for.
        (self.is_running || wait.is_zero()).then_some((self.anchor + wait, lapse))
    }

    /// What is to be done to the match now, if the alarm's time has come.
    pub(crate) fn ring(&mut self, game: &dyn Match, now: Time) -> Option<Control> {
        let (due, lapse) = self.alarm(game).filter(|(due, _)| *due <= now)?;
        self.move_anchor(due, now);
        Some(match lapse {
            Lapse::Tick => Control::Beat,
            Lapse::Timeout(timer) => {
                self.schedule.reach(timer);
                Control::Timeout(self.epoch, timer)
            }
        })
    }

    pub(crate) fn countdown(&self, game: &dyn Match, now: Time) -> Option<Countdown> {
        let standing = game.standing();
        let (mut left, _) = self.schedule.next_timer(standing)?;
        // In real time it keeps in step with the ticks.
        if self.is_running && standing.ticks_per_second.is_none() {
            left = left.saturating_sub(now.saturating_sub(self.anchor));
        }
        Some(Countdown { left, is_running: self.is_running })
    }
}
