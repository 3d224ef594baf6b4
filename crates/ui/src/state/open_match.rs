//! The match that is in the window.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use turnback_ai::Player;
use turnback_core::{Control, Mode, Rejection, Seat, Seats};
use turnback_runtime::SaveStatus;

use super::debugging::Debugging;
use super::{AppEffect, Effects};
use crate::Entry;
use crate::entry::Parts;
use crate::erased::{AnyAction, AnyTimeline};

/// Time for people to find their fighter and their keys.
const LEAD_IN: Duration = Duration::from_millis(1500);

/// Tells a match from the ones that were open before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct MatchId(pub(crate) u64);

#[derive(Clone)]
pub(crate) struct OpenMatch {
    pub(crate) id: MatchId,
    pub(crate) game: Entry,
    pub(crate) players: Arc<[Player]>,
    /// The kit's bot for each seat, which plays it when nobody else does.
    pub(crate) bots: Arc<[&'static str]>,
    pub(crate) debugging: Arc<Debugging>,
    pub(crate) timeline: AnyTimeline,
    pub(crate) saved: Option<SaveStatus>,
    pub(crate) shows_help: bool,
    /// The last step that a screen which sets the pace has caught up with.
    pub(crate) shown_step: Option<usize>,
    /// It was live when something covered it, and goes on when that is gone.
    is_interrupted: bool,
}

impl OpenMatch {
    pub(crate) fn new(
        id: MatchId,
        game: Entry,
        Parts { timeline, players, opponent, .. }: &Parts,
    ) -> Self {
        Self {
            id,
            game,
            players: players[..].into(),
            bots: players.iter().map(|player| player.bot().unwrap_or(opponent)).collect(),
            debugging: Arc::default(),
            timeline: timeline.clone(),
            saved: None,
            shows_help: false,
            shown_step: None,
            is_interrupted: false,
        }
    }

    pub(crate) fn is_in_play(&self) -> bool {
        matches!(self.timeline.position().mode, Mode::Live | Mode::LeadIn(_))
    }

    pub(crate) fn seats(&self) -> impl Iterator<Item = Seat> + use<> {
        (0..self.players.len() as u8).map(Seat)
    }

    pub(crate) fn humans(&self) -> Seats {
        self.seats().filter(|seat| self.players[seat.index()] == Player::Human).collect()
    }

    pub(crate) fn is_saved_in(&self, path: &Path) -> bool {
        matches!(&self.saved, Some(Ok(own)) if own == path)
    }

    pub(super) fn reduce(
        &mut self,
        action: AnyAction,
        effects: &mut Effects,
    ) -> Result<(), Rejection> {
        let mut live = Vec::new();
        self.timeline.reduce(action, &mut live)?;
        self.is_interrupted = false;
        // Another program cannot go back in time, so on a branch its pilot seats one of the kit's.
        if self.players.iter().any(|it| matches!(it, Player::Outside(_)))
            && self.timeline.position().branch > 0
        {
            let seated = self.players.iter().zip(self.bots.iter());
            self.players = seated
                .map(
                    |(player, bot)| {
                        if *player == Player::Human { Player::Human } else { Player::Bot(bot) }
                    },
                )
                .collect();
        }
        effects.extend(live.into_iter().map(|effect| AppEffect::Live(self.id, effect)));
        Ok(())
    }

    pub(super) fn control(
        &mut self,
        control: Control,
        effects: &mut Effects,
    ) -> Result<(), Rejection> {
        self.reduce(self.timeline.action(control), effects)
    }

    pub(super) fn resume(&mut self, effects: &mut Effects) -> Result<(), Rejection> {
        let lead_in = if self.players.contains(&Player::Human) { LEAD_IN } else { Duration::ZERO };
        self.control(Control::Resume { lead_in }, effects)
    }

    pub(super) fn play_from(
        &mut self,
        step: usize,
        effects: &mut Effects,
    ) -> Result<(), Rejection> {
        self.control(Control::Seek(step), effects)?;
        self.resume(effects)
    }

    pub(super) fn step_away(&mut self, effects: &mut Effects) {
        let was_live = self.is_in_play();
        self.is_interrupted = self.control(Control::Pause, effects).is_ok() && was_live;
    }

    /// Takes the place of a match with the same history, at its step and in its mood.
    pub(super) fn carry_on_from(&mut self, old: &Self, effects: &mut Effects) {
        self.control(Control::Seek(old.timeline.position().step), effects).ok();
        if old.is_in_play() {
            self.resume(effects).ok();
        }
        (self.is_interrupted, self.debugging) = (old.is_interrupted, old.debugging.clone());
    }

    pub(super) fn come_back(&mut self, effects: &mut Effects) {
        if self.is_interrupted {
            self.resume(effects).ok();
        }
    }
}
