//! A round in play: moves, the clock, timers, and the bots that sit or stand in.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use tokio::time::Instant;
use turnback_ai::{HUMAN, Pilot, Player};
use turnback_core::{
    Answer, Bookmark, Control, Game, LiveEffect, Mode, Problem, Prompt, Reducer, Rejection, Seat,
    Ticks, Timeline, TimelineAction, Viewer, catch_panic, require,
};

use super::Room;
use super::lobby::bot;
use super::storage::{Place, start};
use crate::protocol::{Play, Reply};
use crate::server::registry::in_turn;
use crate::server::secrets;

const LEAD_IN: Duration = Duration::from_secs(2);
/// A clock that is further behind than this gives the time up.
const MAX_CATCH_UP: Duration = Duration::from_millis(250);
/// A real-time move may wait for its tick this long, with this many others.
const MAX_WAIT: Ticks = Ticks(30);
const MAX_WAITING: usize = 64;
const MAX_PACED_EVENTS: usize = 4;

pub(super) struct Round<G: Game> {
    pub(super) timeline: Timeline<G>,
    /// As a log names them.
    pub(super) players: Arc<[String]>,
    pub(super) has_changed: bool,
    chairs: Vec<Chair<G>>,
    next_beat: Instant,
    timers: Vec<(Instant, Control)>,
    /// No turn-based bot moves before this, so that people can follow.
    quiet_until: Instant,
}

struct Chair<G: Game> {
    /// It is away while it thinks.
    pilot: Option<Box<Pilot<G>>>,
    asked: Option<(Prompt, Instant)>,
    waiting: VecDeque<Play>,
}

pub(super) struct Thought<G: Game> {
    round: u32,
    is_for_a_late_player: bool,
    result: Result<(Box<Pilot<G>>, Decided<G>), String>,
}

type Decided<G> = Result<Option<Answer<G>>, String>;

pub(super) fn ran_out_of_time(step: usize) -> Bookmark {
    Bookmark::new(0, step, Some("The player ran out of time, and a bot made this move.".to_owned()))
}

fn after(since: Instant, seconds: Option<u32>) -> Option<Instant> {
    Some(since + Duration::from_secs(seconds?.into()))
}

impl<G: Game> Round<G> {
    pub(super) fn forget_waiting(&mut self, seat: Seat) {
        self.chairs[seat.index()].waiting.clear();
    }

    fn dispatch(&mut self, action: TimelineAction<G>, pace: Duration) -> Result<(), Rejection> {
        let (mut effects, before, now) = (Vec::new(), self.timeline.state().step(), Instant::now());
        self.timeline.reduce(action, &mut effects)?;
        self.has_changed = true;
        self.timers.extend(
            effects
                .into_iter()
                .map(LiveEffect::follow_up)
                .map(|(wait, control)| (now + wait, control)),
        );
        if G::TICKS_PER_SECOND.is_none() && !pace.is_zero() {
            // Only what all can see is counted, or the wait would tell the rest.
            let events = self.timeline.line().events_in(before + 1..=self.timeline.state().step());
            let seen = events.filter(|(_, told)| told.heard_by(Viewer::Spectator).is_some());
            self.quiet_until =
                self.quiet_until.max(now + pace * seen.take(MAX_PACED_EVENTS).count() as u32);
        }
        Ok(())
    }
}

impl<G: Game> Room<G> {
    pub(super) fn begin_round(&mut self) -> Result<(), Problem> {
        let key = secrets::key();
        let timeline = start(&self.setup, &self.record.options, key)?;
        (self.record.round, self.record.key, self.record.crash) =
            (self.record.round + 1, key, None);
        // The lobby may be older than these rules.
        self.record.revision = G::REVISION;
        for place in &mut self.record.places {
            if let Place::Person { is_ready, .. } = place {
                *is_ready = false;
            }
        }
        (self.unsaved.is_new_round, self.unsaved.from_step) = (true, 0);
        tracing::info!(game = G::NAME, round = self.record.round, "a match begins");
        self.take_up(timeline);
        Ok(())
    }

    pub(super) fn take_up(&mut self, timeline: Timeline<G>) {
        let player = |place: &Place| match place {
            Place::Bot(name) => bot(&self.kit, name).unwrap_or(Player::Human),
            _ => Player::Human,
        };
        let players: Vec<_> = self.record.places.iter().map(player).collect();
        let chair = |(player, seat)| {
            let seed =
                secrets::key()[..8].iter().fold(0, |seed, &byte| seed << 8 | u64::from(byte));
            let pilot = Some(Box::new(Pilot::new(&self.kit, player, &self.setup, seed, seat)));
            Chair { pilot, asked: None, waiting: VecDeque::new() }
        };
        self.round = Some(Round {
            chairs: players.iter().zip(self.seats()).map(chair).collect(),
            players: players.iter().map(|it| it.bot().unwrap_or(HUMAN).to_owned()).collect(),
            timeline,
            has_changed: true,
            next_beat: Instant::now(),
            timers: Vec::new(),
            quiet_until: Instant::now(),
        });
    }

    fn dispatch(&mut self, action: TimelineAction<G>) -> Result<(), Rejection> {
        let round = self.round.as_mut().ok_or("the match has not begun")?;
        let had_ended = round.timeline.line().has_ended();
        let verdict = round.dispatch(action, self.registry.config.bot_pace);
        if !had_ended && round.timeline.line().has_ended() {
            self.record.crash =
                round.timeline.line().crash().map(|crash| crash.message.to_string());
            round.has_changed = true;
            tracing::info!(game = G::NAME, crash = self.record.crash, "a match has ended");
            self.note_change();
        }
        verdict
    }

    fn control(&mut self, control: Control) {
        // What is refused here is stale.
        self.dispatch(TimelineAction::Control(control)).ok();
    }

    pub(super) fn view_failed(&mut self, message: &str) {
        self.break_off(format!("a view failed: {message}"));
    }

    fn break_off(&mut self, reason: String) {
        if self.round.as_ref().is_some_and(|round| !round.timeline.line().has_ended()) {
            self.control(Control::Abort(reason));
        }
    }

    /// Takes a seat's move, to be made at once or at its tick.
    pub(super) fn receive(&mut self, seat: Seat, mut play: Play) -> Result<(), Rejection> {
        let round = self.round.as_mut().ok_or("the match has not begun")?;
        let (now, waiting) =
            (round.timeline.state().ticks(), &mut round.chairs[seat.index()].waiting);
        if play.seq > waiting.back().map_or(self.acks[seat.index()], |last| last.seq) {
            require(waiting.len() < MAX_WAITING, "too many moves are waiting")?;
            play.at =
                play.at.filter(|_| G::TICKS_PER_SECOND.is_some()).map(|at| at.min(now + MAX_WAIT));
            waiting.push_back(play);
            self.make_due_moves(seat);
        }
        Ok(())
    }

    fn make_due_moves(&mut self, seat: Seat) {
        while let Some(round) = &mut self.round
            && let (now, is_live) =
                (round.timeline.state().ticks(), round.timeline.prompt(seat).is_some())
            && let Some(play) = round.chairs[seat.index()]
                .waiting
                .pop_front_if(|it| !is_live || it.at.is_none_or(|at| at <= now))
        {
            let (prompt, is_over) =
                (round.timeline.prompt(seat), round.timeline.line().has_ended());
            (self.acks[seat.index()], round.has_changed) = (play.seq, true);
            let made = match prompt {
                None if is_over => Err(Rejection::Over),
                None => Err(Rejection::NotAwaited(seat)),
                Some(prompt)
                    if (play.round, play.prompt) != (self.record.round, prompt.number()) =>
                {
                    Err(Rejection::Stale)
                }
                Some(prompt) => serde_json::from_value(play.play)
                    .map_err(|error| format!("that is no move of this game: {error}").into())
                    .and_then(|play| {
                        self.dispatch(TimelineAction::Answer(seat, Answer { prompt, play }))
                    }),
            };
            if let (Err(why), Some(guest)) = (made, self.guest_in(seat)) {
                self.tell(guest, Reply::Refused(why.to_string()));
            }
        }
    }

    /// Does all that is due, and says when more will be. Time stands still while no player is here.
    pub(super) fn advance(&mut self) -> Option<Instant> {
        let (now, is_attended) =
            (Instant::now(), self.guests.values().any(|guest| guest.seat.is_some()));
        let round = self.round.as_mut().filter(|round| !round.timeline.line().has_ended())?;
        match (round.timeline.position().mode == Mode::Paused, is_attended) {
            (true, false) => return None,
            (true, true) => {
                (round.next_beat, round.timers) = (now, Vec::new());
                self.seen_at.fill(now);
                self.control(Control::Resume { lead_in: LEAD_IN });
            }
            (false, false) => {
                self.control(Control::Pause);
                return None;
            }
            (false, true) => {}
        }
        while let Some(round) = &mut self.round
            && let Some(interval) =
                round.timeline.beat_interval().filter(|_| round.next_beat <= now)
        {
            round.next_beat = round.next_beat.max(now - MAX_CATCH_UP) + interval;
            self.control(Control::Beat);
            self.seats().for_each(|seat| self.make_due_moves(seat));
        }
        let rung: Vec<_> =
            self.round.as_mut()?.timers.extract_if(.., |(at, _)| *at <= now).collect();
        for (_, timeout) in rung {
            self.control(timeout);
        }

        let bots = self.seats().filter_map(|seat| self.wake_bot(seat, now)).min();
        let round = self.round.as_ref()?;
        let beat = round.timeline.beat_interval().map(|_| round.next_beat);
        round.timers.iter().map(|(at, _)| *at).chain(beat).chain(bots).min()
    }

    /// When a seat runs out of time for the question that is open to it.
    pub(super) fn deadline(&self, seat: Seat) -> Option<Instant> {
        let round = self.round.as_ref().filter(|_| G::TICKS_PER_SECOND.is_none())?;
        let (prompt, asked_at) = round.chairs[seat.index()].asked?;
        after(asked_at, self.record.turn_seconds)
            .filter(|_| round.timeline.prompt(seat) == Some(prompt))
    }

    /// Sets a seat's bot thinking if it is to move now, or says when it will be.
    fn wake_bot(&mut self, seat: Seat, now: Instant) -> Option<Instant> {
        let (is_here, round) = (self.guest_in(seat).is_some(), self.round.as_mut()?);
        let (prompt, chair) = (round.timeline.prompt(seat)?, &mut round.chairs[seat.index()]);
        chair.asked.take_if(|(earlier, _)| *earlier != prompt);
        let asked_at = chair.asked.get_or_insert((prompt, now)).1;
        let absent = match self.record.places[seat.index()] {
            Place::Person { .. } => {
                after(self.seen_at[seat.index()], self.record.stand_in_seconds.filter(|_| !is_here))
            }
            _ => Some(asked_at),
        };
        let (late, round) = (self.deadline(seat), self.round.as_mut()?);
        let chair = &mut round.chairs[seat.index()];
        let due = absent.into_iter().chain(late).min()?.max(round.quiet_until);
        if due > now {
            return Some(due);
        }
        chair.pilot.as_ref()?;
        let seen = match catch_panic(|| round.timeline.seen_by(Viewer::Seat(seat))) {
            Ok(seen) => seen,
            Err(message) => {
                self.view_failed(&message);
                return None;
            }
        };
        let mut pilot = chair.pilot.take_if(|pilot| pilot.is_due(&seen))?;
        let turns = self.registry.thinking[usize::from(G::TICKS_PER_SECOND.is_some())].clone();
        let (round, is_for_a_late_player) = (self.record.round, absent.is_none_or(|it| it > now));
        self.thinking.spawn(async move {
            let think = move || {
                let answer = pilot.think(&seen);
                (pilot, answer)
            };
            Thought { round, is_for_a_late_player, result: in_turn(turns, think).await }
        });
        None
    }

    pub(super) fn heed(&mut self, thought: Option<Thought<G>>) {
        let Some((thought, round)) =
            thought.filter(|it| it.round == self.record.round).zip(self.round.as_mut())
        else {
            return;
        };
        let answer = thought.result.and_then(|(pilot, answer)| {
            let seat = pilot.seat();
            round.chairs[seat.index()].pilot = Some(pilot);
            Ok(answer?.map(|answer| TimelineAction::Answer(seat, answer)))
        });
        let step = round.timeline.state().step() + 1;
        match answer.map(|answer| answer.map(|it| self.dispatch(it))) {
            Ok(Some(Ok(()))) if thought.is_for_a_late_player => {
                self.unsaved.late.push(step);
                self.control(Control::Mark(ran_out_of_time(step)));
            }
            Ok(Some(Err(Rejection::Illegal(why)))) if G::TICKS_PER_SECOND.is_none() => {
                self.break_off(format!("a bot made an illegal move: {why}"));
            }
            Ok(_) => {}
            Err(failure) => self.break_off(failure),
        }
    }
}
