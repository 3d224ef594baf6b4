//! Puts a game's screen in the window for one match, and connects it to the humans' seats.

use egui::{Pos2, Rect, Ui};
use turnback_ai::Kit;
use turnback_core::{Errand, Game, Seat, SeatProjection, Viewer};

use crate::cover::Cover;
use crate::keys::{Binding, PADS};
use crate::settings::Settings;
use crate::venue::Venue;
use crate::{Button, Human, Pad, Screen, Table};

/// A [`Stage`] of any game.
pub(crate) trait AnyStage {
    /// Draws the match. With `listens` false, the humans press nothing. A `chosen` viewer's view is
    /// shown whenever no person is being asked to move.
    fn show(
        &mut self,
        ui: &mut Ui,
        settings: &Settings,
        listens: bool,
        chosen: Option<Viewer>,
    ) -> Shown;
}

/// What came of drawing a frame.
pub(crate) struct Shown {
    /// The step that the screen shows, unless it is still on its way there.
    pub(crate) step: Option<usize>,
    /// How the match ended, if it has.
    pub(crate) verdict: Option<String>,
    pub(crate) banner_top: Pos2,
    /// The person whose view it is, if anyone's.
    pub(crate) at_screen: Option<Seat>,
    /// Whether the player has asked to leave.
    pub(crate) is_left: bool,
}

impl Shown {
    pub(crate) fn nothing(step: usize, stage: Rect) -> Self {
        Self {
            step: Some(step),
            verdict: None,
            banner_top: stage.center_top(),
            at_screen: None,
            is_left: false,
        }
    }
}

pub(crate) struct Stage<G: Game, S> {
    screen: S,
    kit: Kit<G>,
    humans: Vec<(Seat, SeatProjection<G>)>,
    venue: Venue<G>,
    cover: Cover,
    /// Which of the humans has lifted the cover, where they keep secrets from each other.
    at_screen: Option<usize>,
    shown_step: Option<usize>,
    /// What came of the screen's last request, and the branch and step that it led to.
    receipt: Option<(String, (usize, usize))>,
}

impl<G: Game, S: Screen<G>> Stage<G, S> {
    pub(crate) fn new(venue: Venue<G>, kit: Kit<G>) -> Self {
        Self {
            screen: S::default(),
            kit,
            humans: venue.humans(),
            venue,
            cover: Cover::default(),
            at_screen: None,
            shown_step: None,
            receipt: None,
        }
    }
}

impl<G: Game, S: Screen<G>> AnyStage for Stage<G, S> {
    fn show(
        &mut self,
        ui: &mut Ui,
        settings: &Settings,
        listens: bool,
        chosen: Option<Viewer>,
    ) -> Shown {
        let (about, keys, rect) = (self.kit.about(), &settings.keys, ui.max_rect());
        let mut views: Vec<_> =
            self.humans.iter().map(|(_, projection)| projection.get()).collect();
        let asked = views.iter().position(|seen| seen.prompt.is_some());
        let takes_turns = about.has_secrets && self.humans.len() > 1;
        // The last person sees out what followed from their move before the cover comes down.
        let next = asked.filter(|&next| {
            takes_turns
                && self.at_screen != asked
                && self.shown_step == Some(views[next].position.step)
        });
        if next.is_some() {
            self.at_screen = None;
        }
        let viewer = if takes_turns { self.at_screen } else { Some(asked.unwrap_or_default()) };

        // People who never move at the same time can use any of the keys.
        let shares_keys = self.humans.len() == 1 || G::TICKS_PER_SECOND.is_none();
        let seated = self.humans.iter().zip(&views).enumerate();
        let humans: Vec<_> = seated
            .map(|(index, ((seat, projection), seen))| {
                let own = if shares_keys { 0 } else { index % PADS };
                let read = || ui.input(|input| keys.read(input, |pad| shares_keys || pad == own));
                Human {
                    seat: *seat,
                    pad: if listens { read() } else { Pad::default() },
                    legends: Button::ALL.map(|button| keys.legend(Binding::Pad(own, button))),
                    prompt: seen.prompt.filter(|_| !takes_turns || viewer == Some(index)),
                    projection,
                    refusal: None.into(),
                }
            })
            .collect();

        let viewer = viewer.filter(|&index| index < views.len());
        let seen = match (chosen.filter(|_| asked.is_none()), viewer) {
            (None, Some(index)) => views.swap_remove(index),
            (None, None) if humans.is_empty() => self.venue.seen_by(about.onlooker),
            (other, _) => self.venue.seen_by(other.unwrap_or(Viewer::Spectator)),
        };
        let pace = settings.bot_pace.per_move();
        self.receipt.take_if(|(_, moment)| *moment != (seen.position.branch, seen.position.step));
        let receipt = self.receipt.as_ref().map(|(text, _)| text.as_str());
        let seats = humans.iter().map(|human| human.seat).collect();
        let table = Table {
            seen: &seen,
            about,
            humans: &humans,
            pace,
            kit: &self.kit,
            roles: &self.venue.roles(about, seats),
            errand: None.into(),
            receipt,
        };
        self.screen.show(ui, &table);
        if let Some(next) = next
            && self.cover.show(ui, rect, &table, &humans[next], S::seat_colour)
        {
            self.at_screen = Some(next);
            ui.ctx().request_repaint();
        }

        let at_screen = viewer.map(|index| humans[index].seat);
        let errand = table.errand.take();
        let undo = about.undo_for(seats, at_screen, settings.fair_undo);
        let done = errand.as_ref().map(|it| self.venue.run(it, undo).map(|()| it.receipt()));
        if let Some(done) = done.or_else(|| humans.iter().find_map(|it| it.refusal.take()).map(Err))
        {
            let text = done
                .unwrap_or_else(|why| format!("No: {}.", why.to_string().trim_end_matches('.')));
            let now = self.venue.seen_by(Viewer::Spectator).position;
            self.receipt = Some((text, (now.branch, now.step)));
            ui.ctx().request_repaint();
        }

        let step = self.screen.has_caught_up().then_some(seen.position.step);
        if std::mem::replace(&mut self.shown_step, step) != step && takes_turns {
            ui.ctx().request_repaint();
        }
        let verdict = seen.position.outcome.map(|outcome| self.kit.verdict(&seen.view, outcome));
        Shown {
            step,
            verdict,
            banner_top: S::banner_top(rect),
            at_screen,
            is_left: errand == Some(Errand::Quit),
        }
    }
}
