//! Puts a game's screen in the window for one match, and connects it to the humans' seats.

use egui::Ui;
use turnback_ai::{About, HUMAN};
use turnback_core::{
    Game, MatchProjection, Projection, Seat, SeatProjection, SeatView, Timeline, TimelineAction,
    Viewer,
};

use crate::keys::{Binding, KeyMap, PADS};
use crate::{Button, Human, Pad, Screen, Table};

/// A [`Stage`] of any game.
pub(crate) trait AnyStage {
    /// Draws the match. With `listens` false, the humans press nothing.
    fn show(&mut self, ui: &mut Ui, about: &About, keys: &KeyMap, listens: bool);
}

pub(crate) struct Stage<G: Game, S> {
    screen: S,
    players: Vec<&'static str>,
    humans: Vec<(Seat, SeatProjection<G>)>,
    spectator: Projection<SeatView<G>, std::convert::Infallible>,
}

impl<G: Game, S: Screen<G>> Stage<G, S> {
    pub(crate) fn new(host: &MatchProjection<G>, players: &[&'static str]) -> Self {
        let seats = (0..players.len() as u8).map(Seat);
        let humans = seats.filter(|seat| players[seat.index()] == HUMAN);
        let watch = |timeline: &Timeline<G>| timeline.seen_by(Viewer::Spectator);
        Self {
            screen: S::default(),
            players: players.to_vec(),
            humans: humans.map(|seat| (seat, host.seat(seat))).collect(),
            spectator: host.project(watch, |never| -> TimelineAction<G> { match never {} }),
        }
    }
}

impl<G: Game, S: Screen<G>> AnyStage for Stage<G, S> {
    fn show(&mut self, ui: &mut Ui, about: &About, keys: &KeyMap, listens: bool) {
        // People who never move at the same time can use any of the keys.
        let shares_keys = self.humans.len() == 1 || G::TICKS_PER_SECOND.is_none();
        let mut views: Vec<_> =
            self.humans.iter().map(|(_, projection)| projection.get()).collect();
        let seated = self.humans.iter().zip(&views).enumerate();
        let humans: Vec<_> = seated
            .map(|(index, ((seat, projection), seen))| {
                let own = if shares_keys { 0 } else { index % PADS };
                let read = || ui.input(|input| keys.read(input, |pad| shares_keys || pad == own));
                Human {
                    seat: *seat,
                    pad: if listens { read() } else { Pad::default() },
                    legends: Button::ALL.map(|button| keys.legend(Binding::Pad(own, button))),
                    prompt: seen.prompt,
                    projection,
                }
            })
            .collect();

        let to_move = humans.iter().position(Human::is_asked).unwrap_or_default();
        let seen = if views.is_empty() { self.spectator.get() } else { views.swap_remove(to_move) };
        self.screen
            .show(ui, &Table { seen: &seen, about, humans: &humans, players: &self.players });
    }
}
