//! What rules can reach beyond their own world: dice, events, timers and the ending.

use crate::{Dice, Game, Outcome, Seats, Timer, Viewer};

/// Handed to the rules while they change the world.
#[derive(Debug)]
pub struct Context<'a, G: Game> {
    pub(crate) revision: u32,
    pub(crate) step: usize,
    pub(crate) dice: &'a mut Dice,
    pub(crate) timers: &'a mut Vec<Timer>,
    pub(crate) outcome: &'a mut Option<Outcome>,
    pub(crate) output: &'a mut Output<G>,
}

impl<G: Game> Context<'_, G> {
    /// The [revision](Game::REVISION) that this match is played by. If anything else must know
    /// it, such as [`Game::check`], keep it in the world at the start.
    pub fn revision(&self) -> u32 {
        self.revision
    }

    /// The match's dice.
    pub fn dice(&mut self) -> &mut Dice {
        self.dice
    }

    /// Tells everyone that something happened.
    pub fn announce(&mut self, event: G::Event) {
        self.output.events.push(Told { audience: Audience::Everyone, event });
    }

    /// Tells some seats, and nobody else, that something happened.
    pub fn confide(&mut self, seats: impl Into<Seats>, event: G::Event) {
        self.output.events.push(Told { audience: Audience::Only(seats.into()), event });
    }

    /// Tells some seats a secret, and everyone else only what they can see of it.
    pub fn confide_or(&mut self, seats: impl Into<Seats>, secret: G::Event, cover: G::Event) {
        let seats = seats.into();
        self.confide(seats, secret);
        self.output.events.push(Told { audience: Audience::AllBut(seats), event: cover });
    }

    /// Notes that something hidden has come to light, such as a card off the deck, so that Undo can
    /// stop short of it. A roll of the dice counts without saying. It also tells `turnback check`
    /// that this step's events are meant to give a secret away.
    pub fn reveal(&mut self) {
        self.output.reveals = true;
    }

    /// Has [`Game::timeout`] called after some real time. It replaces a timer with the same tag.
    ///
    /// Players are shown the timer that runs out first. After a pause it runs its whole time again.
    ///
    /// In a real-time game it keeps in step with the ticks. In a turn-based game it stands still
    /// while only bots are to move, and under the cover between people who share a screen.
    pub fn set_timer(&mut self, tag: u32, millis: u32) {
        self.cancel_timer(tag);
        let timer = Timer { tag, set_at: self.step as u32, millis };
        self.timers.push(timer);
        self.output.effects.push(Effect::ArmTimer(timer));
    }

    /// Stops the timer with this tag, if one is running.
    pub fn cancel_timer(&mut self, tag: u32) {
        self.timers.retain(|timer| timer.tag != tag);
    }

    /// Ends the match.
    pub fn end(&mut self, outcome: Outcome) {
        *self.outcome = Some(outcome);
        self.timers.clear();
    }

    /// Ends the match because it cannot go on, as when a user's content runs in a circle. Every
    /// frontend reports the reason, and a simulation counts the game as failed.
    pub fn break_off(&mut self, reason: impl Into<String>) {
        self.end(Outcome::DRAW);
        self.output.crash = Some(reason.into());
    }
}

/// What actions give off besides the next state.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Output<G: Game> {
    /// What happened, in order. A replay reproduces these.
    pub events: Vec<Told<G::Event>>,
    /// What the outside world is asked to do. These run only in live play.
    pub effects: Vec<Effect>,
    /// Why the rules [broke the match off](Context::break_off), if they did.
    pub crash: Option<String>,
    /// Whether anything was [revealed](Context::reveal).
    pub reveals: bool,
}

impl<G: Game> Default for Output<G> {
    fn default() -> Self {
        Self { events: Vec::new(), effects: Vec::new(), crash: None, reveals: false }
    }
}

/// An event and who may know of it.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Told<E> {
    /// Who may know.
    pub audience: Audience,
    /// What happened.
    pub event: E,
}

impl<E> Told<E> {
    /// The event, if this viewer may know of it.
    pub fn heard_by(&self, viewer: Viewer) -> Option<&E> {
        let heard = match (self.audience, viewer) {
            (Audience::Everyone, _) => true,
            (Audience::Only(seats), Viewer::Seat(seat)) => seats.contains(seat),
            (Audience::Only(_), onlooker) => onlooker == Viewer::AllSeeing,
            (Audience::AllBut(seats), Viewer::Seat(seat)) => !seats.contains(seat),
            (Audience::AllBut(_), onlooker) => onlooker == Viewer::Spectator,
        };
        heard.then_some(&self.event)
    }
}

/// Who may know of an event.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Audience {
    /// Every seat and every spectator.
    Everyone,
    /// These seats alone.
    Only(Seats),
    /// Spectators, and every seat but these, which were told more. So were the all-seeing.
    AllBut(Seats),
}

/// A request from the rules to the outside world. What comes back is an [`Action`](crate::Action).
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Effect {
    /// Wait for the timer to run out, then send its [`Timeout`](crate::Action::Timeout).
    ArmTimer(Timer),
}
