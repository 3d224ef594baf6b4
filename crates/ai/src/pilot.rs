//! A bot in a seat of a live match, where time does not wait and may even run backwards.

use turnback_core::{
    Answer, Cursor, Game, Prompt, Rejection, Seat, SeatProjection, SeatView, Ticks, catch_panic,
};

use crate::bot::Source;
use crate::{Bot, Decision, Kit, Sight};

/// Knows when its bot is due, what it has been told, and when it must forget.
pub struct Pilot<G: Game> {
    seat: Seat,
    build: Box<dyn Fn() -> Option<Box<dyn Bot<G>>> + Send>,
    bot: Option<Box<dyn Bot<G>>>,
    cursor: Cursor,
    last_prompt: Option<Prompt>,
    wakes_at: Ticks,
}

impl<G: Game> Pilot<G> {
    /// Seats the bot with this name. A pilot whose name is no bot's never moves.
    pub fn new(kit: &Kit<G>, name: &str, setup: &G::Setup, seed: u64, seat: Seat) -> Self {
        let (kit, name, setup) = (kit.clone(), name.to_owned(), setup.clone());
        Self {
            seat,
            build: Box::new(move || kit.build(&name, &setup, seed, seat)),
            bot: None,
            cursor: Cursor::default(),
            last_prompt: None,
            wakes_at: Ticks(0),
        }
    }

    /// The seat that it plays.
    pub fn seat(&self) -> Seat {
        self.seat
    }

    /// Whether the bot has a new prompt, or has rested for as long as it asked.
    pub fn is_due(&self, seen: &SeatView<G>) -> bool {
        let is_rested = G::TICKS_PER_SECOND.is_some() && seen.position.ticks >= self.wakes_at;
        seen.prompt.is_some() && (seen.prompt != self.last_prompt || is_rested)
    }

    /// Has the bot think, for however long that takes. If it panics this says so, and a fresh bot
    /// takes the next prompt.
    pub fn think(&mut self, seen: &SeatView<G>) -> Result<Option<Answer<G>>, String> {
        let Some(prompt) = seen.prompt else { return Ok(None) };
        self.last_prompt = Some(prompt);
        let decision = catch_panic(|| self.decide(seen)).map_err(|message| {
            (self.bot, self.cursor) = (None, Cursor::default());
            format!("the bot in {} panicked: {message}", self.seat)
        })?;
        self.wakes_at = seen.position.ticks + decision.rest;
        Ok(decision.play.map(|play| Answer { prompt, play }))
    }

    fn decide(&mut self, seen: &SeatView<G>) -> Decision<G> {
        let news = seen.feed.read(&mut self.cursor);
        if news.rewound || self.bot.is_none() {
            self.bot = (self.build)();
        }
        let sight = Sight { seat: self.seat, source: Source::Projected(seen, &news.events) };
        self.bot.as_mut().map_or_else(Decision::pass, |bot| bot.think(&sight))
    }

    /// Dispatches what the bot thought of. A move that came too late is dropped. An illegal move
    /// in a turn-based game is a failure, since the match would wait for that bot for ever.
    pub fn submit(
        &self,
        seat: &SeatProjection<G>,
        answer: Option<Answer<G>>,
    ) -> Result<(), String> {
        match answer.map(|answer| seat.dispatch(answer)) {
            Some(Err(Rejection::Illegal(reason))) if G::TICKS_PER_SECOND.is_none() => {
                Err(format!("the bot in {} made an illegal move: {reason}", self.seat))
            }

            _ => Ok(()),
        }
    }
}
