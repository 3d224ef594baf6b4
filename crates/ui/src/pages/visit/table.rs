//! A round on a server: the game's own screen, who is at it, and the result.

use std::time::{Duration, Instant};

use egui::{Align, Button, CentralPanel, Frame, Label, Layout, RichText, Ui};
use turnback_core::words::capitalised;
use turnback_core::{Mode, Position, Problem, Store, catch_panic};
use turnback_net::protocol::{Occupant, Request};

use super::Scene;
use super::chat::Chat;
use crate::stage::{AnyStage, Shown};
use crate::state::{AppAction, AppState, HomeAction, OnlineAction, Start, project_remote};
use crate::theme::{self, BODY, Palette, TITLE};
use crate::widgets::{self, note};

const URGENT: Duration = Duration::from_secs(10);

/// The stage of a round, and its number.
#[derive(Default)]
pub(super) struct Table(Option<(u32, Box<dyn AnyStage>)>);

impl Table {
    /// Says whether the user has asked for the lobby.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        store: &Store<AppState>,
        scene: &mut Scene,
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
        store: &Store<AppState>,
        scene: &Scene,
        listens: bool,
    ) -> Result<Shown, Problem> {
        let round = scene.visit.remote.round();
        let stage = match self.0.take().filter(|(staged, _)| *staged == round) {
            Some((_, stage)) => stage,
            None => scene.game.rules.remote_stage(&project_remote(store, scene.visit.id))?,
        };
        let (_, stage) = self.0.insert((round, stage));
        let listens = listens && ui.memory(|memory| memory.focused().is_none());
        catch_panic(|| stage.show(ui, scene.settings, listens, None)).map_err(|message| {
            Problem::new(
                format_args!("the screen panicked: {message}"),
                "This is a bug. Your seat is kept.",
            )
        })
    }
}

/// Says whether the user has asked for the lobby.
fn result(ui: &mut Ui, scene: &mut Scene, position: &Position, shown: &Shown) -> bool {
    for seat in position.outcome.iter().flat_map(|outcome| outcome.winners.iter()) {
        widgets::dot(ui, (scene.game.seat_colour)(seat), 22.0);
    }
    ui.label(
        RichText::new(shown.verdict.as_deref().unwrap_or("The match broke off"))
            .font(theme::bold(TITLE)),
    );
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

pub(super) fn timer(ui: &mut Ui, scene: &Scene) {
    let Some(deadline) = scene.visit.remote.deadline() else { return };
    let (left, palette) = (deadline.saturating_duration_since(Instant::now()), Palette::of(ui));
    let text =
        RichText::new(format!("{} s to move", left.as_secs_f32().ceil())).font(theme::bold(BODY));
    ui.label(text.color(if left < URGENT { palette.alarm } else { palette.ink }));
    ui.ctx().request_repaint_after(Duration::from_millis(u64::from(left.subsec_millis()) + 10));
}

/// The people at the table on one line, with the chat's button at its end.
pub(super) fn company(ui: &mut Ui, scene: &mut Scene, chat: &mut Chat) {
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
