//! A round on a server: the game's own screen, who is at it, and the result.

use std::time::Instant;

use egui::{Align, Button, CentralPanel, Frame, Label, Layout, RichText, Ui};
use turnback_core::words::capitalised;
use turnback_core::{Mode, Position, Problem};
use turnback_host::Countdown;
use turnback_protocol::{Occupant, Request};

use super::VisitFrame;
use super::chat::Chat;
use crate::stage::{Shown, Stage};
use crate::state::{AppAction, HomeAction, OnlineAction, Start, project_remote};
use crate::store::AppStore;
use crate::theme::Palette;
use crate::venue::Venue;
use crate::widgets::{self, note};

/// The stage of a round, and its number.
#[derive(Default)]
pub(super) struct RoundStage(Option<(u32, Stage)>);

impl RoundStage {
    /// Says whether the user has asked for the lobby.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        store: &AppStore,
        scene: &mut VisitFrame,
        listens: bool,
    ) -> bool {
        let Some(position) = scene.visit.remote.position() else { return false };
        if position.ticks_per_second.is_some() && !position.has_ended {
            // What is predicted moves on between the server's words.
            ui.ctx().request_repaint();
            if !ui.ctx().text_edit_focused() {
                ui.memory_mut(egui::Memory::stop_text_input);
            }
        }
        let panel = CentralPanel::default().frame(Frame::new().inner_margin(10)).show(ui, |ui| {
            let rect = ui.max_rect();
            let shown = self.draw(ui, store, scene, listens)?;
            if shown.is_left {
                scene.wishes.push(AppAction::Online(OnlineAction::StepOut));
            }
            let mut wants_lobby = false;
            match position.mode {
                Mode::LeadIn(left) => {
                    crate::paint_countdown(ui.painter(), rect, left.as_secs_f32());
                }
                _ if position.has_ended && shown.step.is_some() => {
                    widgets::banner(ui, shown.banner_top, |ui| {
                        wants_lobby = result(ui, scene, position, &shown);
                    });
                }
                Mode::Paused if !position.has_ended => {
                    widgets::banner(ui, shown.banner_top, |ui| {
                        drop(ui.heading("Waiting for the players to return"));
                    });
                }
                _ => {}
            }
            Ok(wants_lobby)
        });
        panel.inner.unwrap_or_else(|problem| {
            scene.wishes.push(super::give_up(scene.visit, problem));
            false
        })
    }

    fn draw(
        &mut self,
        ui: &mut Ui,
        store: &AppStore,
        scene: &VisitFrame,
        listens: bool,
    ) -> Result<Shown, Problem> {
        let round = scene.visit.remote.round();
        let stage = if let Some((_, stage)) = self.0.take().filter(|(staged, _)| *staged == round) {
            stage
        } else {
            let remote = project_remote(store, scene.visit.id);
            Stage::new(scene.game, Venue::remote(remote, scene.game.rules.clone())?)
        };
        let (_, stage) = self.0.insert((round, stage));
        let listens = listens && ui.memory(|memory| memory.focused().is_none());
        let shown = stage.show(ui, scene.settings, listens, None);
        shown.map_err(|message| Problem::new(message, "This is a bug. Your seat is kept."))
    }
}

/// Says whether the user has asked for the lobby.
fn result(ui: &mut Ui, scene: &mut VisitFrame, position: &Position, shown: &Shown) -> bool {
    for seat in position.outcome.iter().flat_map(|outcome| outcome.winners.iter()) {
        widgets::dot(ui, (scene.game.seat_colour)(seat), 22.0);
    }
    let verdict = shown.verdict.as_deref().unwrap_or("The match broke off");
    widgets::result(ui, verdict, scene.game.about(), position);
    let mut wants_lobby = false;
    if scene.is_ready().is_some() && ui.add(widgets::primary(ui, "Rematch")).clicked() {
        scene.request(Request::Ready(true));
        wants_lobby = true;
    }
    if let Some(Ok(log)) = &scene.visit.remote.log
        && ui.add(Button::new("Open the log")).on_hover_text(log.display().to_string()).clicked()
    {
        scene.wishes.push(AppAction::Home(HomeAction::OpenLog(log.clone(), Start::Debugging)));
    }
    wants_lobby | ui.button("Lobby").clicked()
}

pub(super) fn timer(ui: &mut Ui, scene: &VisitFrame) {
    let remote = &scene.visit.remote;
    for (deadline, words) in [(remote.deadline(), "to move"), (remote.timer(), "left")] {
        if let Some(deadline) = deadline {
            let left = deadline.saturating_duration_since(Instant::now());
            widgets::time_left(ui, Countdown { left, is_running: true }, words);
        }
    }
}

/// The people at the table on one line, with the chat's button at its end.
pub(super) fn company(ui: &mut Ui, scene: &mut VisitFrame, chat: &mut Chat) {
    ui.horizontal(|ui| {
        let room = ui.available_width() * 0.7
            / scene.lobby.seats.iter().filter_map(Occupant::person).count().max(1) as f32;
        for (seat, occupant) in scene.seats() {
            let Occupant::Person { name, is_here, is_ready } = occupant else { continue };
            let state = if !is_here {
                " (away)"
            } else if *is_ready {
                " wants a rematch"
            } else {
                ""
            };
            ui.scope(|ui| {
                ui.set_max_width(room);
                ui.spacing_mut().item_spacing.x = 5.0;
                widgets::dot(ui, (scene.game.seat_colour)(seat), 12.0);
                ui.add(Label::new(format!("{name}{state}")).truncate())
                    .on_hover_text(scene.game.about().seat_name(seat));
            });
        }
        if scene.lobby.spectators > 0 {
            note(ui, format!("{} watching", scene.lobby.spectators));
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            chat.show_button(ui, scene);
            if let Some(refusal) = &scene.visit.remote.refusal {
                ui.add(
                    Label::new(RichText::new(capitalised(refusal)).color(Palette::of(ui).alarm))
                        .truncate(),
                );
            }
        });
    });
}
