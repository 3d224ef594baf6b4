//! Before a round: the invitation, who has which seat, and who is ready.

use egui::{Align, Button, ComboBox, Key, Label, Layout, RichText, Ui};
use turnback_core::Seat;
use turnback_core::words::capitalised;
use turnback_protocol::{Occupant, Request};

use super::VisitFrame;
use super::chat::Chat;
use crate::theme::{self, BODY, GAP, HEADING, PADDING, Palette};
use crate::widgets::{self, card, field, in_words, named, note};

pub(super) fn show(ui: &mut Ui, scene: &mut VisitFrame, chat: &mut Chat) {
    widgets::page(ui, "lobby", |ui| {
        card(ui, |ui| invitation(ui, scene));
        let (width, height) = (ui.available_width(), ui.available_height());
        ui.horizontal_top(|ui| {
            ui.vertical(|ui| {
                ui.set_width((width * 0.58).max(400.0));
                card(ui, |ui| seats(ui, scene));
                ui.horizontal(|ui| readiness(ui, scene));
                if let Some(refusal) = &scene.visit.remote.refusal {
                    ui.colored_label(
                        Palette::of(ui).alarm,
                        widgets::with_quotes(&capitalised(refusal)),
                    );
                }
            });
            ui.vertical(|ui| {
                card(ui, |ui| {
                    ui.set_height((height - 2.5 * PADDING).max(220.0));
                    ui.heading("Chat");
                    chat.show(ui, scene);
                });
            });
        });
    });
}

fn invitation(ui: &mut Ui, scene: &VisitFrame) {
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.horizontal_wrapped(|ui| {
        ui.label("Send this to your friends");
        let text = RichText::new(scene.invitation()).font(theme::bold(HEADING));
        ui.add(Label::new(text.color(Palette::of(ui).accent_ink)).selectable(true));
        if ui.button("Copy").clicked() {
            ui.ctx().copy_text(scene.invitation());
        }
    });
    let options =
        scene.lobby.options.iter().map(|(key, value)| format!("{}: {value}.", in_words(key)));
    let timer = scene.lobby.turn_seconds.map(|seconds| format!("{seconds} s for each move."));
    let own = scene.visit.is_own.then(|| "This app is the server, so keep it open.".to_owned());
    let notes = ["They paste it under Play online.".to_owned()]
        .into_iter()
        .chain(own)
        .chain(options)
        .chain(timer);
    note(ui, notes.collect::<Vec<_>>().join(" "));
}

fn seats(ui: &mut Ui, scene: &mut VisitFrame) {
    let lobby = scene.lobby;
    let game = scene.game;
    let own = scene.visit.remote.seat;
    let is_host = own.is_some() && own == lobby.host;
    ui.spacing_mut().item_spacing.y = 6.0;
    ui.horizontal(|ui| {
        ui.heading("Seats");
        if lobby.spectators > 0 {
            note(ui, format!("{} watching", lobby.spectators));
        }
        let free: Vec<_> =
            scene.seats().filter(|(_, it)| **it == Occupant::Free).map(|(seat, _)| seat).collect();
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if is_host && !free.is_empty() && ui.button("Fill with bots").clicked() {
                for seat in free {
                    scene.request(Request::Bot { seat, bot: Some(lobby.opponent.clone()) });
                }
            }
        });
    });
    for (seat, occupant) in (0..=u8::MAX).map(Seat).zip(&lobby.seats) {
        field(ui, &game.about().seat_name(seat), Some((game.seat_colour)(seat)), |ui, label| {
            match occupant {
                Occupant::Person { name, is_here: true, is_ready } => {
                    ui.label(RichText::new(name).font(theme::bold(BODY)));
                    let marks = [(own == Some(seat), "you"), (lobby.host == Some(seat), "host")];
                    note(
                        ui,
                        marks
                            .iter()
                            .filter(|it| it.0)
                            .map(|it| it.1)
                            .collect::<Vec<_>>()
                            .join(", "),
                    );
                    if *is_ready {
                        ui.colored_label(Palette::of(ui).accent_ink, "✔ Ready");
                    }
                }
                _ if is_host => drop(menu(ui, scene, seat, occupant).labelled_by(label.id)),
                _ => drop(ui.weak(described(occupant))),
            }
        });
    }
}

fn described(occupant: &Occupant) -> String {
    match occupant {
        Occupant::Person { name, .. } => format!("{name} (away)"),
        Occupant::Bot(name) => format!("{} (bot)", in_words(name)),
        Occupant::Free => "Free for a friend".to_owned(),
    }
}

fn menu(ui: &mut Ui, scene: &mut VisitFrame, seat: Seat, occupant: &Occupant) -> egui::Response {
    let menu = ComboBox::from_id_salt(seat.0)
        .selected_text(described(occupant))
        .width(ui.available_size_before_wrap().x - GAP);
    let menu = menu.show_ui(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        for bot in [None]
            .into_iter()
            .chain(scene.game.about().bots.iter().map(|it| Some(it.name.to_owned())))
        {
            let choice = bot.clone().map_or(Occupant::Free, Occupant::Bot);
            let item = ui.add(Button::selectable(choice == *occupant, described(&choice)));
            if named(item, &format!("Seat {}", described(&choice))).clicked() {
                scene.request(Request::Bot { seat, bot });
            }
        }
    });
    menu.response
}

fn readiness(ui: &mut Ui, scene: &mut VisitFrame) {
    if let Some(is_ready) = scene.is_ready() {
        let name = if is_ready { "Not ready after all" } else { "Ready" };
        let button = if is_ready {
            Button::new(name)
        } else {
            widgets::primary(ui, &widgets::with_enter(ui, name))
        };
        if named(ui.add_sized([180.0, 48.0], button), name).clicked()
            || widgets::is_unclaimed(ui, Key::Enter)
        {
            scene.request(Request::Ready(!is_ready));
        }
    }
    ui.add(Label::new(RichText::new(scene.waiting_for()).weak()).wrap());
}
