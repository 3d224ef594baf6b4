//! A bot in a seat of a live match, where time may run backwards.

use std::sync::Arc;

use turnback_core::{Cursor, Game, Seat, SeatView, Ticks, catch_panic};

use crate::encoding::{Policy, PolicyBot};
use crate::{Bot, Decision, Kit, Player, Sight};

/// Knows what its bot has been told, and when it must forget.
pub struct Pilot<G: Game> {
    kit: Arc<Kit<G>>,
    setup: Arc<G::Setup>,
    seed: u64,
    seat: Seat,
    player: Player,
    /// It plays in place of the player.
    policy: Option<Arc<dyn Policy>>,
    bot: Option<Box<dyn Bot<G>>>,
    cursor: Cursor,
}

impl<G: Game> Pilot<G> {
    /// Seats a player's bot. For a person, that is the game's usual opponent.
    pub fn new(
        kit: Arc<Kit<G>>,
        setup: Arc<G::Setup>,
        player: Player,
        seed: u64,
        seat: Seat,
    ) -> Self {
        Self { kit, setup, seed, seat, player, policy: None, bot: None, cursor: Cursor::default() }
    }

    /// Has a policy of this program's own play the seat.
    pub fn with_policy(self, policy: Arc<dyn Policy>) -> Self {
        Self { policy: Some(policy), ..self }
    }

    /// Has the bot answer its prompt, or shows it the end of the match. That gives any move, and
    /// how long the bot will rest. If it panics this says so, and a fresh bot takes the next prompt.
    pub fn think(&mut self, seen: &SeatView<G>) -> Result<(Option<G::Move>, Ticks), String> {
        match catch_panic(|| self.decide(seen)) {
            Ok(Decision { failure: Some(reason), .. }) => Err(reason.into()),
            Ok(Decision { play, rest, .. }) => Ok((play, rest)),
            Err(message) => {
                self.forget();
                Err(format!("the bot in {} panicked: {message}", self.seat))
            }
        }
    }

    fn decide(&mut self, seen: &SeatView<G>) -> Decision<G> {
        let is_over = seen.position.outcome.is_some();
        if seen.prompt.is_none() && !is_over {
            return Decision::pass();
        }
        let news = seen.feed.read(&mut self.cursor);
        if news.rewound || self.bot.is_none() {
            self.bot = self.build(seen.position.branch);
        }
        let Some(bot) = &mut self.bot else { return Decision::pass() };
        let sight = Sight::projected(seen, self.seat, &news.events);
        if is_over {
            bot.finish(&sight);
            self.forget();
            return Decision::pass();
        }
        bot.think(&sight)
    }

    fn build(&mut self, branch: usize) -> Option<Box<dyn Bot<G>>> {
        if let Some(policy) = self.policy.clone() {
            return Some(Box::new(PolicyBot { agent: self.kit.agent(&self.setup).ok()?, policy }));
        }
        let opponent = Player::Bot(self.kit.opponent(&self.setup));
        let player = match &self.player {
            // Another program cannot go back in time, so it plays once, and on the first branch.
            Player::Outside(_) if branch == 0 => std::mem::replace(&mut self.player, opponent),
            Player::Outside(_) | Player::Human => opponent,
            own => own.clone(),
        };
        self.kit.build(player.as_ref(), &self.setup, self.seed, self.seat)
    }

    fn forget(&mut self) {
        self.bot = None;
        self.cursor = Cursor::default();
    }
}
