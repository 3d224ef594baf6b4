//! Connect-four's screen: an upright board into which discs drop.

use egui::{Align2, Color32, Painter, Rect, Role, Sense, Ui, WidgetInfo, vec2};
use turnback_connect_four::ConnectFour;
use turnback_core::{Cursor, Seat};
use turnback_ui::theme::{self, Palette, rgb};
use turnback_ui::{Button, Note, Screen, Sound, Table, Wave};

use crate::pen::{HINTED, Pen, Spot, shade};

const COLUMNS: usize = 7;
const ROWS: usize = 6;
const BOARD: Color32 = rgb(0x2f62d9);
const HOLE: Color32 = rgb(0x101a38);
const HOLE_RADIUS: f32 = 0.4;
const RIM: f32 = 0.18;
/// In cells a second, each second.
const GRAVITY: f32 = 70.0;
/// A disc lands, and bounces once.
const CLACK: Sound = Sound::new(
    "clack",
    &[
        Note::new(Wave::Noise, 3200.0, 30).loud(0.3),
        Note::new(Wave::Sine, 620.0, 90).to(420.0),
        Note::new(Wave::Sine, 680.0, 50).to(500.0).after(95).loud(0.16),
    ],
);

pub struct ConnectFourScreen {
    /// The column that the next disc hangs over.
    aim: usize,
    cursor: Cursor,
    /// The column of the latest disc, and the time at which it was let go.
    latest: Option<(usize, f64)>,
    is_falling: bool,
}

impl Default for ConnectFourScreen {
    fn default() -> Self {
        Self { aim: COLUMNS / 2, cursor: Cursor::default(), latest: None, is_falling: false }
    }
}

impl Screen<ConnectFour> for ConnectFourScreen {
    const HELP: &[(&str, &str)] = &[
        (
            "The aim",
            "Line up four of your discs: across, up and down, or on a slant. A full board with no line is a draw.",
        ),
        (
            "Your turn",
            "Click a column, or press its number from 1 to 7. Your disc falls to the lowest free place.",
        ),
    ];
    const ACTION: Option<&str> = Some("drop a disc");

    fn seat_colour(seat: Seat) -> Color32 {
        [rgb(0xf0503f), rgb(0xffcf33)][seat.index() % 2]
    }

    fn paint_cover(painter: &Painter, rect: Rect) {
        painter.rect_filled(rect, 0, BOARD);
        let rows = ["......r....", "...y.ry....", ".y.rryyr...", "yrrryyryr.y"];
        let pen = Pen { painter, origin: rect.left_top(), unit: rect.height() / 4.3 };
        let pen = pen.moved(((rect.width() / pen.unit - 11.0) / 2.0, 0.15));
        for (row, y) in rows.iter().zip(0..) {
            for (symbol, x) in row.chars().zip(0..) {
                let spot = (x as f32 + 0.5, y as f32 + 0.5);
                paint_hole(pen, spot);
                if let Some(seat) = "ry".find(symbol) {
                    paint_disc(pen.moved(spot), Seat(seat as u8), x + y == 6 && seat == 0);
                }
            }
        }
    }

    fn paint_still(painter: &Painter, rect: Rect, view: &ConnectFour) {
        let pen = Pen::fitting(painter, rect, vec2(7.0 + 2.0 * RIM, 6.0 + 2.0 * RIM));
        paint_board(pen.moved((RIM, RIM)), view, None);
    }

    fn show(&mut self, ui: &mut Ui, table: &Table<ConnectFour>) {
        let painter = ui.painter().clone();
        // The players stand beside the board, or on an upright stage below it.
        let (size, corner, places) = if ui.max_rect().aspect_ratio() < 0.9 {
            (vec2(7.6, 10.6), (0.3, 1.2), [(1.75, 7.6), (5.25, 7.6)])
        } else {
            (vec2(12.4, 7.8), (2.7, 1.2), [(-1.5, 1.3), (8.5, 1.3)])
        };
        let pen = Pen::fitting(&painter, ui.max_rect(), size).moved(corner);
        let now = ui.input(|input| input.time);
        self.follow_events(table, now);
        let hand = self.take_input(ui, pen, table);

        let columns = &table.seen.view.columns;
        let falling = self.latest.and_then(|(column, let_go)| {
            let height = GRAVITY / 2.0 * ((now - let_go) as f32).powi(2) - 0.7;
            (height < place(column, columns[column].len().checked_sub(1)?).1)
                .then_some((column, height))
        });
        if std::mem::replace(&mut self.is_falling, falling.is_some()) && falling.is_none() {
            table.cue(CLACK);
        }
        paint_board(pen, &table.seen.view, falling);
        if falling.is_some() {
            ui.ctx().request_repaint();
        } else if let Some((column, _)) = self.latest {
            pen.disc(place(column, columns[column].len().saturating_sub(1)), 0.07, Color32::WHITE);
        }
        if let Some(&column) = table.hint() {
            let hole = place(column, columns[column].len());
            pen.disc(hole, 0.36, HINTED.gamma_multiply(0.35));
            pen.disc(hole, 0.16, HINTED);
        }
        if let Some(seat) = hand {
            paint_disc(pen.moved((self.aim as f32 + 0.5, -0.7)), seat, false);
        }
        for column in 0..COLUMNS {
            let number = (column + 1).to_string();
            let ink = Palette::of(ui).faint_ink;
            pen.text(
                (column as f32 + 0.5, 6.42),
                Align2::CENTER_CENTER,
                &number,
                (theme::regular, 0.22),
                ink,
            );
        }
        paint_player(ui, pen.moved(places[0]), table, Seat(0));
        paint_player(ui, pen.moved(places[1]), table, Seat(1));
    }
}

impl ConnectFourScreen {
    /// A single new disc is seen to fall. After a jump in time the discs are simply there.
    fn follow_events(&mut self, table: &Table<ConnectFour>, now: f64) {
        let news = table.seen.feed.read(&mut self.cursor);
        match news.events[..] {
            [] if !news.rewound => {}
            [(_, column)] if !news.rewound => self.latest = Some((column, now)),
            _ => self.latest = news.events.last().map(|&(_, column)| (column, f64::NEG_INFINITY)),
        }
    }

    /// Aims and drops. It gives the seat of the human whose disc is in hand.
    fn take_input(&mut self, ui: &Ui, pen: Pen, table: &Table<ConnectFour>) -> Option<Seat> {
        let human = table.mover()?;
        let mut chosen = None;
        for column in table.seen.offered.iter().copied() {
            let rect = pen.rect((column as f32, -1.2), (column as f32 + 1.0, ROWS as f32));
            let response = ui.interact(rect, ui.scope_id().with(column), Sense::CLICK);
            response.widget_info(|| {
                WidgetInfo::labeled(Role::Button, true, format!("Column {}", column + 1))
            });
            if response.hovered() && ui.input(|input| input.pointer.delta() != egui::Vec2::ZERO) {
                self.aim = column;
            }
            let digit = egui::Key::from_name(&(column + 1).to_string());
            if response.clicked()
                || digit.is_some_and(|key| ui.input(|input| input.key_pressed(key)))
            {
                chosen = Some(column);
            }
        }
        for button in &human.pad.pressed {
            match button {
                Button::Left => self.aim = self.aim.saturating_sub(1),
                Button::Right => self.aim = (self.aim + 1).min(COLUMNS - 1),
                Button::Down | Button::Action => chosen = Some(self.aim),
                _ => {}
            }
        }
        if let Some(column) = chosen {
            self.aim = column;
            human.play(column);
        }
        Some(human.seat)
    }
}

fn place(column: usize, row: usize) -> Spot {
    (column as f32 + 0.5, (ROWS - row) as f32 - 0.5)
}

/// `falling` is a column whose top disc is still on its way, and how far down that has come.
fn paint_board(pen: Pen, view: &ConnectFour, falling: Option<(usize, f32)>) {
    let right = COLUMNS as f32 + RIM;
    let bottom = ROWS as f32 + RIM;
    pen.block((-RIM, -RIM), (right, bottom), 0.35, shade(BOARD, 0.35));
    pen.block((-RIM, -RIM), (right, bottom - 0.08), 0.35, BOARD);
    for (column, discs) in view.columns.iter().enumerate() {
        (0..ROWS).for_each(|row| paint_hole(pen, place(column, row)));
        for (row, &seat) in discs.iter().enumerate() {
            let (x, y) = place(column, row);
            let in_flight =
                falling.filter(|&(falls_in, _)| falls_in == column && row + 1 == discs.len());
            let wins = falling.is_none() && view.is_in_a_four(column, row);
            paint_disc(pen.moved((x, in_flight.map_or(y, |(_, height)| height))), seat, wins);
        }
    }
}

fn paint_hole(pen: Pen, (x, y): Spot) {
    pen.disc((x, y + 0.025), HOLE_RADIUS + 0.025, shade(BOARD, -0.2));
    pen.disc((x, y), HOLE_RADIUS + 0.015, HOLE);
}

/// The first seat's discs bear a ring and the second's a glint, so that colour is not all there is.
fn paint_disc(pen: Pen, seat: Seat, wins: bool) {
    let colour = ConnectFourScreen::seat_colour(seat);
    pen.disc((0.0, 0.0), HOLE_RADIUS, shade(colour, 0.25));
    pen.disc((0.0, -0.02), HOLE_RADIUS - 0.035, colour);
    if seat == Seat(0) {
        pen.ring((0.0, -0.01), 0.18, 0.06, shade(colour, 0.2));
    } else {
        pen.sparkle((0.0, -0.01), 0.26, shade(colour, 0.2));
    }
    if wins {
        pen.ring((0.0, 0.0), HOLE_RADIUS - 0.02, 0.08, Color32::WHITE);
    }
}

fn paint_player(ui: &Ui, pen: Pen, table: &Table<ConnectFour>, seat: Seat) {
    let palette = Palette::of(ui);
    let is_to_move = table.seen.position.awaited.contains(seat);
    let outline =
        if is_to_move { (3.0, ConnectFourScreen::seat_colour(seat)) } else { (1.0, palette.line) };
    let card = pen.rect((-1.05, -0.8), (1.05, 1.85));
    pen.painter.rect(card, theme::ROUNDING, palette.card, outline, egui::StrokeKind::Inside);
    paint_disc(pen.scaled(1.2), seat, false);
    let centred = Align2::CENTER_CENTER;
    pen.text((0.0, 0.82), centred, &table.about.seat_name(seat), (theme::bold, 0.3), palette.ink);
    pen.text((0.0, 1.16), centred, &table.player(seat), (theme::regular, 0.22), palette.faint_ink);
    if is_to_move {
        pen.text((0.0, 1.52), centred, "To move", (theme::bold, 0.2), palette.ink);
    }
}
