//! One frame of the table: what its parts draw from, and what the pointer found among them.

use egui::{
    Align2, Color32, CursorIcon, Id, LayerId, Order, Rect, Role, Sense, Ui, WidgetInfo, vec2,
};
use turnback_bang::{Bang, BangView, CardId, Happened};
use turnback_ui::Table;
use turnback_ui::theme::{self, rgb};
use turnback_ui::widgets::{is_under_the_pointer, wants_a_close_up};

use super::cards::{self, CARD};
use super::choices::{Choices, Thing};
use super::layout::Layout;
use super::playback::Playback;
use crate::pen::{HINTED, Pen, glow};

pub const GOLD: Color32 = rgb(0xffc94d);
pub const CREAM: Color32 = rgb(0xf7efdc);
pub const NIGHT: Color32 = rgb(0x1f1712);
const CLOSE_UP: f32 = 1.65;

pub struct Scene<'a> {
    pub ui: &'a Ui,
    pub pen: Pen<'a>,
    pub layout: &'a Layout<'a>,
    pub table: &'a Table<'a, Bang>,
    pub view: &'a BangView,
    pub playback: &'a Playback,
    pub choices: &'a Choices,
    lit: Vec<Thing>,
    pressed: Option<Thing>,
    hovered: Option<(Thing, Rect)>,
}

impl<'a> Scene<'a> {
    pub fn new(
        ui: &'a Ui,
        layout: &'a Layout<'a>,
        table: &'a Table<'a, Bang>,
        playback: &'a Playback,
        choices: &'a Choices,
    ) -> Self {
        let pen = layout.pen;
        let view = playback.view();
        Self {
            ui,
            pen,
            layout,
            table,
            view,
            playback,
            choices,
            lit: choices.lit(view),
            pressed: None,
            hovered: None,
        }
    }

    pub fn is_lit(&self, thing: Thing) -> bool {
        self.lit.contains(&thing)
    }

    /// Whether a card is drawn in the air, and so not where it lies.
    pub fn is_in_the_air(&self, card: CardId) -> bool {
        let lifted = self.playback.lifted.filter(|&it| !self.playback.is_put_down(it));
        let moving = self.playback.beat.as_ref().map(|beat| beat.event.what);
        lifted == Some(card)
            || matches!(moving, Some(Happened::Moved { card: Some(it), .. }) if it == card)
    }

    /// Lets a thing be pointed at and pressed, and draws a glow for it to lie on if it is lit.
    pub fn offer(&mut self, thing: Thing, rect: Rect, rounding: f32, name: &str) {
        let is_lit = self.is_lit(thing);
        let on_screen = self.layout.on_screen(rect);
        let response = self.ui.interact(on_screen, Id::unique(format!("{thing:?}")), Sense::CLICK);
        response.widget_info(|| WidgetInfo::labeled(Role::Button, is_lit, name));
        let is_pointed_at = is_under_the_pointer(&response) && self.choices.pointed.is_none()
            || self.choices.pointed == Some(thing);
        if is_pointed_at {
            self.hovered = Some((thing, rect));
        }
        if response.clicked() {
            self.pressed = Some(thing);
        }
        let is_chosen = is_lit && is_pointed_at || self.choices.held() == Some(thing);
        let is_a_button = matches!(thing, Thing::Button(_) | Thing::Cancel);
        let is_hinted =
            is_lit && self.table.hint().is_some_and(|&it| self.choices.leads_to(thing, it));
        if is_chosen || is_hinted || is_lit && !is_a_button {
            let (colour, width) = match (is_chosen, is_hinted) {
                (true, _) => (Color32::WHITE, 3.0),
                (_, true) => (HINTED, 6.0),
                _ => (GOLD, 3.0),
            };
            let unit = self.pen.unit;
            glow(self.pen.painter, on_screen, rounding * unit, width * unit, colour);
        }
        if is_lit {
            response.on_hover_cursor(CursorIcon::PointingHand);
        }
    }

    /// Shows what is pointed at close up, and gives what was pressed.
    pub fn finish(self) -> Option<Thing> {
        let painter =
            self.ui.ctx().layer_painter(LayerId::new(Order::Tooltip, Id::unique("close-up")));
        let pen = Pen { painter: &painter, ..self.pen };
        // It would hide the targets while aiming.
        let is_wanted = self.choices.held().is_none()
            && (wants_a_close_up(self.ui) || self.choices.pointed.is_some());
        match self.hovered.filter(|_| is_wanted) {
            Some((Thing::Card(card), rect)) => {
                let place = self.beside(rect);
                cards::paint_face(pen, place, &self.view.legend, card);
                self.explain(pen, card, place);
            }
            Some((Thing::Seat(seat), rect)) => {
                let player = self.view.player(seat);
                let legend = &self.view.legend;
                let place = self.beside(rect);
                let footer = format!("{} · reach {}", self.table.player(seat), player.reach);
                cards::paint_character(pen, place, legend.kind(player.character), seat, &footer);
                if let Some(borrowed) = player.borrowed {
                    cards::paint_character(
                        pen,
                        self.beside(place),
                        legend.kind(borrowed),
                        seat,
                        "Borrowed",
                    );
                }
            }
            Some((Thing::Event(event), rect)) => {
                cards::paint_kind(pen, self.beside(rect), self.view.legend.kind(event), None);
            }
            _ => {}
        }
        self.pressed
    }

    /// Room for a close-up: above what is near, and on the inner side of anything else.
    fn beside(&self, rect: Rect) -> Rect {
        let size = CARD * CLOSE_UP;
        let table = self.layout.table().shrink(6.0);
        let prompt = self.layout.prompt();
        let centre = if rect.top() > prompt.top() {
            egui::pos2(rect.center().x, prompt.top() - 6.0 - size.y / 2.0)
        } else {
            let way = if rect.center().x < table.center().x { 1.0 } else { -1.0 };
            rect.center() + vec2(way * (f32::midpoint(rect.width(), size.x) + 10.0), 0.0)
        };
        Rect::from_center_size(table.shrink2(size / 2.0).clamp(centre), size)
    }

    fn explain(&self, pen: Pen, card: CardId, close_up: Rect) {
        let Some((_, obstacle)) = self.view.obstacles.iter().find(|(other, _)| *other == card)
        else {
            return;
        };
        let note = Rect::from_min_size(
            close_up.left_top() - vec2(0.0, 46.0),
            vec2(close_up.width(), 42.0),
        );
        pen.block(note.min.into(), note.max.into(), 7.0, NIGHT);
        let text = format!("Not now: {}.", obstacle.in_words(&self.view.legend));
        let room = note.shrink2(vec2(7.0, 3.0));
        pen.text_in(
            (room.min.into(), room.max.into()),
            Align2::CENTER_CENTER,
            &text,
            (theme::bold, 12.0),
            GOLD,
        );
    }
}
