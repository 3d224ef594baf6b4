//! The host's dealings with bots: which are to think, and what becomes of their thoughts.

use turnback_ai::Player;
use turnback_core::{Bookmark, Control, Mode, Rejection, Seat, Seats, Standing, require};
use turnback_rules::{MatchAction, Thought};

use crate::{Host, Pace, Refused, Time};

impl Host {
    /// The note on a move that a bot has made because of the turn limit.
    pub const OUT_OF_TIME: &str = "The player ran out of time, and a bot made this move.";

    pub(crate) fn receive(&mut self, thought: Thought, now: Time) -> Result<(), Rejection> {
        let seat = thought.seat;
        require(self.thinking.contains(seat), Rejection::Stale)?;
        self.thinking = self.thinking - seat.into();
        match thought.decision {
            Ok(_) => self.chairs[seat.index()].held = Some(thought),
            Err(failure) => self.break_off(failure, now),
        }
        Ok(())
    }

    fn break_off(&mut self, reason: String, now: Time) {
        // It is refused if the match has broken off already.
        self.control(Control::Abort(reason), now).ok();
    }

    /// Makes the moves whose time has come, asks the bots that are next, and holds the clock for them.
    pub(crate) fn run_bots(&mut self, refused: &mut Vec<Refused>) {
        self.note_prompts();
        while let Some(thought) = self.next_to_release() {
            self.apply_thought(thought, refused);
            self.note_prompts();
        }

        let newly_owed = self.owed_the_end - self.thinking;
        self.owed_the_end = self.owed_the_end - newly_owed;
        self.thinking = self.thinking | newly_owed;
        if self.game.mode() != Mode::Live {
            return;
        }

        let standing = self.game.standing();
        let bots = self.played_by_bots();
        let awake: Seats = self.clock.schedule.awake(standing, bots).collect();
        let awaits_a_person = !(standing.awaited - bots).is_empty();
        // Without a person to keep waiting, time waits for the bots, just as in a simulation.
        self.clock.is_running = !self.is_covered && (awaits_a_person || awake.is_empty());

        let all_at_once = awaits_a_person && !self.is_turn_based();
        let mut busy = self.thinking | self.holding();
        for seat in (awake - busy).iter() {
            if all_at_once || (busy & awake).is_empty() {
                self.ask(seat);
                busy = busy | seat.into();
            }
        }
    }

    fn ask(&mut self, seat: Seat) {
        self.thinking = self.thinking | seat.into();
        self.chairs[seat.index()].has_had_a_bot = true;
        if let Pace::PerMove(least) = self.policy.pace
            && self.is_turn_based()
        {
            self.quiet_until = self.now + least;
        }
    }

    /// Dates each new prompt, and drops the thoughts that are no longer wanted.
    fn note_prompts(&mut self) {
        for seat in self.seats().iter() {
            let prompt = self.game.prompt(seat);
            let chair = &mut self.chairs[seat.index()];
            if chair.asked.map(|(earlier, _)| earlier) != prompt {
                chair.asked = prompt.map(|prompt| (prompt, self.now));
            }
            let is_wanted = self.is_played_by_a_bot(seat);
            self.chairs[seat.index()]
                .held
                .take_if(|thought| !is_wanted || thought.prompt != prompt);
        }
    }

    fn holding(&self) -> Seats {
        self.seats().iter().filter(|seat| self.chairs[seat.index()].held.is_some()).collect()
    }

    fn next_to_release(&mut self) -> Option<Thought> {
        let is_shown = self.shown_step == Some(self.game.standing().step);
        if self.now < self.quiet_until || self.policy.pace == Pace::Screen && !is_shown {
            return None;
        }
        self.chairs.iter_mut().find_map(|chair| chair.held.take())
    }

    fn apply_thought(&mut self, thought: Thought, refused: &mut Vec<Refused>) {
        let Thought { seat, prompt: Some(prompt), step, ticks, decision: Ok((play, rest)) } =
            thought
        else {
            return;
        };
        let standing = self.game.standing();
        let step_before = standing.step;
        self.clock.schedule.rest(seat, Standing { step, ticks, ..standing }, rest);
        let Some(play) = play else { return };

        let is_for_a_late_person = self.away_from(seat).is_none_or(|time| time > self.now);
        match self.apply(&MatchAction::Answer(seat, prompt, play.clone()), self.now) {
            Ok(()) if is_for_a_late_person => {
                let note = Some(Self::OUT_OF_TIME.to_owned());
                let mark = Bookmark::new(self.game.position().branch, step_before + 1, note);
                self.control(Control::Mark(mark), self.now).ok();
            }
            Ok(()) => {}
            Err(why) if !self.is_turn_based() => refused.push(Refused { seat, play, why }),
            // Another seat has moved since the bot looked, so it is asked again.
            Err(_) if step != step_before => {}
            // The match would wait for this bot for ever.
            Err(why) => {
                self.break_off(format!("the bot in {seat} made an illegal move: {why}"), self.now);
            }
        }
    }

    /// From when a seat has no person to play it.
    fn away_from(&self, seat: Seat) -> Option<Time> {
        if self.players[seat.index()] != Player::Human {
            return Some(Time::ZERO);
        }
        let patience = self.policy.stand_in_after.filter(|_| !self.present.contains(seat))?;
        Some(self.chairs[seat.index()].seen_at + patience)
    }

    /// From when a bot stands in for a person who is away, while the match goes on.
    pub fn stand_in_time(&self, seat: Seat) -> Option<Time> {
        let is_missed = self.people().contains(seat) && self.game.mode() != Mode::Paused;
        self.away_from(seat).filter(|_| is_missed)
    }

    /// From when a bot answers the question that is open to a seat.
    fn bot_takes_over_at(&self, seat: Seat) -> Option<Time> {
        self.chairs[seat.index()].asked?;
        self.away_from(seat).into_iter().chain(self.turn_deadline(seat)).min()
    }

    fn is_played_by_a_bot(&self, seat: Seat) -> bool {
        self.bot_takes_over_at(seat).is_some_and(|time| time <= self.now)
    }

    fn played_by_bots(&self) -> Seats {
        self.seats().iter().filter(|&seat| self.is_played_by_a_bot(seat)).collect()
    }

    /// When a thought is to be released, or a bot is to take over from a person.
    pub(crate) fn next_bot_deadline(&self) -> Option<Time> {
        let release = (!self.holding().is_empty()).then_some(self.quiet_until);
        let takeovers = self.seats().iter().filter_map(|seat| self.bot_takes_over_at(seat));
        takeovers.chain(release).filter(|&time| time > self.now).min()
    }
}
