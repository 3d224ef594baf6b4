//! A bot in a seat of a live match, where time does not wait and may even run backwards.

use turnback_core::{
    Answer, Cursor, Game, Prompt, Rejection, Seat, SeatProjection, SeatView, Ticks, catch_panic,
};

use crate::bot::Source;
use crate::{Bot, Decision, Kit, Player, Sight};

/// Builds the bot, given whether the match is still on its first branch.
type Builder<G> = Box<dyn FnMut(bool) -> Option<Box<dyn Bot<G>>> + Send>;

/// Knows when its bot is due, what it has been told, and when it must forget.
pub struct Pilot<G: Game> {
    seat: Seat,
    build: Builder<G>,
    bot: Option<Box<dyn Bot<G>>>,
    cursor: Cursor,
    last_prompt: Option<Prompt>,
    wakes_at: Ticks,
}

impl<G: Game> Pilot<G> {
    /// Seats a player's bot. For a person, that is the game's usual opponent.
    pub fn new(kit: &Kit<G>, player: &Player, setup: &G::Setup, seed: u64, seat: Seat) -> Self {
        let (kit, setup) = (kit.clone(), setup.clone());
        let own = player.bot().map_or(Player::Bot(kit.opponent(&setup)), |_| player.clone());
        let mut first = Some(player.clone());
        let build = move |is_first_branch| {
            let outside =
                first.take().filter(|it| is_first_branch && matches!(it, Player::Outside(_)));
            kit.build(outside.as_ref().unwrap_or(&own).as_ref(), &setup, seed, seat)
        };
        Self {
            seat,
            build: Box::new(build),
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

    /// Whether the bot has a new prompt, has rested for as long as it asked, or has yet to see the end.
    pub fn is_due(&self, seen: &SeatView<G>) -> bool {
        let is_rested = G::TICKS_PER_SECOND.is_some() && seen.position.ticks >= self.wakes_at;
        seen.prompt.is_some() && (seen.prompt != self.last_prompt || is_rested)
            || seen.position.outcome.is_some() && self.bot.is_some()
    }

    /// Has the bot think, for however long that takes. If it panics this says so, and a fresh bot
    /// takes the next prompt.
    pub fn think(&mut self, seen: &SeatView<G>) -> Result<Option<Answer<G>>, String> {
        self.last_prompt = seen.prompt;
        let decision = catch_panic(|| self.decide(seen)).map_err(|message| {
            (self.bot, self.cursor) = (None, Cursor::default());
            format!("the bot in {} panicked: {message}", self.seat)
        })?;
        self.wakes_at = seen.position.ticks + decision.rest;
        match decision.failure {
            Some(reason) => Err(reason.into()),
            None => {
                Ok(seen.prompt.zip(decision.play).map(|(prompt, play)| Answer { prompt, play }))
            }
        }
    }

    fn decide(&mut self, seen: &SeatView<G>) -> Decision<G> {
        let news = seen.feed.read(&mut self.cursor);
        let sight = Sight { seat: self.seat, source: Source::Projected(seen, &news.events) };
        if seen.prompt.is_none() {
            if let Some(mut bot) = self.bot.take().filter(|_| seen.position.outcome.is_some()) {
                bot.finish(&sight);
            }
            self.cursor = Cursor::default();
            return Decision::pass();
        }
        if news.rewound || self.bot.is_none() {
            self.bot = (self.build)(seen.position.branch == 0);
        }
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
