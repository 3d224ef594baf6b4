//! The whole table for one view. A match and the studio's sandbox both show it.

use std::collections::HashMap;

use egui::epaint::RectShape;
use egui::{Color32, Painter, Rect, Ui};
use turnback_cards::{CardsView, Move, Name};
use turnback_core::{Seat, Seats};
use turnback_ui::Pad;
use turnback_ui::theme::rgb;

use super::faces::Faces;
use super::layout::{Habit, Layout};
use super::paint::Pose;
use super::pictures::Gallery;
use super::playback::Beat;
use super::scene::Scene;
use super::steering::{Steering, Thing};
use super::{bar, close_up, plates, tray, zones};
use crate::pen::shade;

/// What to show.
pub struct Showing<'a> {
    pub view: &'a CardsView,
    pub faces: &'a Faces,
    /// The seat at the bottom.
    pub near: Seat,
    /// Who plays each seat.
    pub players: &'a [String],
    /// The seats of people at other computers.
    pub friends: Seats,
    pub gallery: Option<Gallery<'a>>,
    pub beat: Option<&'a Beat>,
    pub can_answer: bool,
    /// Whether a move can be taken back while its targets are asked for.
    pub can_go_back: bool,
    pub pad: &'a Pad,
    /// While this is set, a press picks a thing out and does nothing else.
    pub marked: Option<Thing>,
    pub hint: Option<&'a Move>,
}

/// What the user did.
pub enum Touch {
    Play(Move),
    Skip,
    Back,
    Mark(Thing),
}

/// Where the cards were last drawn, so that they can glide and fly from there.
#[derive(Default)]
pub struct Trails {
    /// By a card's pile and name, and how many like it lie before it.
    pub poses: HashMap<(usize, Option<Name>, usize), Pose>,
    /// The event that is being shown, and where each of its cards set out.
    pub flight: Option<(u32, Vec<Pose>)>,
}

#[derive(Default)]
pub struct Felt {
    habits: Vec<Habit>,
    steering: Steering,
    trails: Trails,
}

/// The colour of a game's table.
pub fn cloth_of(title: &str) -> Color32 {
    let cloths = [0x1d6144, 0x27424f, 0x3d2c4d, 0x1c5560, 0x4d3527];
    rgb(cloths[title.bytes().map(usize::from).sum::<usize>() % cloths.len()])
}

pub fn paint_cloth(painter: &Painter, rect: Rect, title: &str) {
    let cloth = cloth_of(title);
    painter.rect_filled(rect, 14, shade(cloth, 0.3));
    let light = rect.shrink(rect.size().min_elem() * 0.2);
    painter.add(
        RectShape::filled(light, light.size().min_elem() / 2.0, shade(cloth, -0.03))
            .with_blur_width(rect.size().min_elem() * 0.38),
    );
    painter.rect_stroke(rect, 14, (2.0, shade(cloth, 0.55)), egui::StrokeKind::Inside);
}

impl Felt {
    pub fn show(&mut self, ui: &Ui, rect: Rect, showing: &Showing) -> Option<Touch> {
        let view = showing.view;
        let now = ui.input(|input| input.time);
        let question = view.question.as_ref().filter(|_| showing.can_answer);
        let due = self.steering.attend(question, now);
        self.habits.resize(view.piles.len(), Habit::default());
        self.habits.iter_mut().zip(&view.piles).for_each(|(habit, pile)| habit.learn(pile));

        let layout = Layout::new(rect, view, &self.habits, showing.near);
        let mut scene = Scene {
            ui,
            painter: ui.painter_at(rect),
            layout: &layout,
            showing,
            steering: &self.steering,
            question,
            targets: Vec::new(),
            pointed_at: None,
            pressed: None,
            close_up: None,
        };
        paint_cloth(&scene.painter, rect, &view.title);
        plates::show(&mut scene);
        let flights = zones::show(&mut scene, &mut self.trails);
        bar::show_ribbon(&mut scene);
        let options = bar::show(&mut scene);
        zones::paint_flights(&scene, flights);
        tray::show(&mut scene, &options);
        close_up::show(&scene);

        let Scene { targets, pressed, .. } = scene;
        if due.is_some() {
            return due.map(Touch::Play);
        }
        let cancels = ui.input(|input| input.pointer.secondary_clicked());
        self.steering.held.take_if(|_| cancels);
        let pressed = self.steering.read_keys(ui, showing.pad, &targets).or(pressed)?;
        ui.ctx().request_repaint();
        match pressed {
            Thing::Skip => Some(Touch::Skip),
            Thing::Back => Some(Touch::Back),
            _ if showing.marked.is_some() => Some(Touch::Mark(pressed)),
            _ => {
                let target = targets.iter().find(|target| target.thing == pressed)?;
                self.steering.press(target, now).map(Touch::Play)
            }
        }
    }
}
