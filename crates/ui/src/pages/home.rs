//! Home: a tile for each game, the match to continue, the ladder, and recent matches.

mod ladder;
mod recent;

use std::ops::RangeInclusive;
use std::sync::Arc;

use egui::{
    Align, Label, Layout, Rect, Response, RichText, Sense, Shape, StrokeKind, Ui, Vec2, vec2,
};
use turnback_client::Ticket;
use turnback_core::words::uncapitalised;
use turnback_core::{Projection, Seats, printable};
use turnback_runtime::Saved;

use crate::career::{Career, people};
use crate::state::{AppAction, AppState, Boxed, HomeAction, OpenMatch, Pick, Start, Wanted};
use crate::store::AppStore;
use crate::theme::{self, BODY, GAP, PADDING, Palette, ROUNDING, TITLE};
use crate::widgets::{self, in_words, named, note, within};
use crate::{Entry, WindowGame, WindowGames};

const MIN_TILE_WIDTH: f32 = 160.0;
const MAX_TILE_WIDTH: f32 = 340.0;
const CAPTION_HEIGHT: f32 = 118.0;
const TITLE_HEIGHT: f32 = 40.0;
const ROW_HEIGHT: f32 = 40.0;
const LIVE_MATCHES: usize = 4;
/// So many are listed at first, and an older one is not offered as Continue.
const RECENT_MATCHES: usize = 12;

pub(crate) struct HomePage {
    projection: Projection<HomeView, HomeAction>,
    games: WindowGames,
    ladder: ladder::Ladder,
    recent: recent::Recent,
}

struct HomeView {
    saved: Arc<[Saved]>,
    career: Arc<Career>,
    shelf: Arc<[Boxed]>,
    open: Option<OpenMatch>,
    tickets: Arc<[Ticket]>,
    /// The code of the online match that the user is in.
    visiting: Option<String>,
}

impl HomeView {
    fn title_of(&self, game: &WindowGame, saved: &Saved) -> String {
        let folder = game.folder_in(&saved.options);
        let boxed = self.shelf.iter().find(|boxed| Some(&*boxed.folder) == folder);
        boxed.map_or_else(|| game.title_with(&saved.options), |boxed| boxed.billing.title.clone())
    }
}

impl HomePage {
    pub(crate) fn new(store: &AppStore, games: WindowGames) -> Self {
        let view = |state: &AppState| HomeView {
            saved: state.saved.clone(),
            career: state.career.clone(),
            shelf: state.shelf.clone(),
            open: state.open.clone(),
            tickets: state.online.tickets.clone(),
            visiting: state.online.address().map(|it| it.code),
        };
        Self {
            projection: store.project(view, AppAction::Home),
            games,
            ladder: ladder::Ladder::default(),
            recent: recent::Recent::default(),
        }
    }

    pub(crate) fn show(&mut self, ui: &mut Ui) {
        let view = self.projection.get();
        let mut wish = None;
        widgets::page(ui, "home", |ui| {
            self.header(ui, &view, &mut wish);
            ui.add_space(GAP / 2.0);
            live_matches(ui, &view, &mut wish);
            self.tiles(ui, &mut wish);
            for game in self.games.iter().filter(|game| game.about().folders.is_some()) {
                shelf(ui, game, &view.shelf, &mut wish);
            }
            self.ladder.show(ui, &self.games, &view, &mut wish);
            self.recent.show(ui, &self.games, &view, &mut wish);
        });
        super::ask(&self.projection, wish);
    }

    fn header(&self, ui: &mut Ui, view: &HomeView, wish: &mut Option<HomeAction>) {
        let is_narrow = widgets::is_narrow(ui);
        ui.horizontal(|ui| {
            emblem(ui);
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                ui.label(RichText::new("Turnback").font(theme::bold(TITLE)));
                note(ui, "Play, wind back, and try it another way.");
            });
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if widgets::sign_button(ui, "⚙", "Settings", is_narrow).clicked() {
                    *wish = Some(HomeAction::ShowSettings);
                }
                if !is_narrow {
                    self.ways_in(ui, view, wish);
                }
            });
        });
        if is_narrow {
            ui.horizontal_wrapped(|ui| self.ways_in(ui, view, wish));
        }
    }

    fn ways_in(&self, ui: &mut Ui, view: &HomeView, wish: &mut Option<HomeAction>) {
        let online =
            if view.visiting.is_some() { "Back to the online match" } else { "Play online" };
        if widgets::sign_button(ui, "🌐", online, false).clicked() {
            *wish = Some(HomeAction::PlayOnline);
        }
        if let Some((title, action)) = self.to_continue(view) {
            let button = widgets::primary(ui, &format!("⏵ Continue {title}"));
            if named(ui.add(button), "Continue").clicked()
                || widgets::is_unclaimed(ui, egui::Key::Enter)
            {
                *wish = Some(action);
            }
        }
    }

    /// The match in the window if it is under way, or else the latest that is.
    fn to_continue(&self, view: &HomeView) -> Option<(String, HomeAction)> {
        if let Some(open) = &view.open
            && !open.timeline().has_ended()
            && is_begun(
                open.timeline().movers_after(0).into_iter().flatten().collect(),
                open.humans(),
            )
        {
            return Some((open.billing.title.clone(), HomeAction::ContinueOpenMatch));
        }
        let is_under_way = |saved: &&Saved| {
            saved.outcome.is_none()
                && is_begun(saved.movers, people(&saved.players))
                && !view.open.as_ref().is_some_and(|open| open.is_saved_in(&saved.path))
        };
        let last = view.saved.iter().take(RECENT_MATCHES).find(is_under_way)?;
        let action = HomeAction::OpenLog(last.path.clone(), Start::Playing);
        Some((view.title_of(self.games.named(&last.game).ok()?, last), action))
    }

    fn tiles(&self, ui: &mut Ui, wish: &mut Option<HomeAction>) {
        let games: Vec<_> = self.games.iter().filter(|it| it.about().folders.is_none()).collect();
        grid(ui, &games, |ui, game, width| {
            if tile(ui, game, vec2(width, (width * 0.62).round() + CAPTION_HEIGHT)).clicked() {
                *wish = Some(HomeAction::SetUp(Pick::new(game, None)));
            }
        });
    }
}

/// Whether a person has made a move, or in a match of bots anyone.
fn is_begun(movers: Seats, people: Seats) -> bool {
    !(if people.is_empty() { movers } else { movers & people }).is_empty()
}

/// The online matches in which the user has a seat, and which were not over when they were last seen.
fn live_matches(ui: &mut Ui, view: &HomeView, wish: &mut Option<HomeAction>) {
    let mut live = view.tickets.iter().filter(|it| !it.is_over).take(LIVE_MATCHES).peekable();
    if live.peek().is_some() {
        ui.heading("Your online matches");
    }
    for ticket in live {
        let title = printable(ticket.title.as_ref().unwrap_or(&in_words(&ticket.game)));
        let size = vec2(ui.available_width(), ROW_HEIGHT);
        let (rect, response) = pressable(ui, size, 10, &format!("Return to {title}"));
        within(ui, rect.shrink2(vec2(PADDING, 0.0)), Layout::left_to_right(Align::Center), |ui| {
            widgets::dot(ui, Palette::of(ui).accent, 12.0);
            ui.label(RichText::new(title).font(theme::bold(BODY)));
            let detail = format!("as {}, at {}", printable(&ticket.name), ticket.invitation);
            ui.add(Label::new(RichText::new(detail).weak()).truncate());
        });
        if response.clicked() {
            let is_inside = view.visiting.as_ref() == Some(&ticket.invitation.code);
            *wish = Some(if is_inside {
                HomeAction::PlayOnline
            } else {
                HomeAction::Return(ticket.clone())
            });
        }
    }
}

/// How many of some tiles stand in a row, and how wide each is.
fn fit(ui: &Ui, count: usize, widths: RangeInclusive<f32>, gap: f32) -> (usize, f32) {
    let room = ui.available_width() + gap;
    let columns = ((room / (widths.start() + gap)) as usize).min(count).max(1);
    (columns, (room / columns as f32 - gap).floor().min(*widths.end()))
}

/// Rows of tiles, each of which is told its width.
fn grid<T>(ui: &mut Ui, items: &[T], mut tile: impl FnMut(&mut Ui, &T, f32)) {
    let (columns, width) = fit(ui, items.len(), MIN_TILE_WIDTH..=MAX_TILE_WIDTH, PADDING);
    for row in items.chunks(columns) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = PADDING;
            for item in row {
                tile(ui, item, width);
            }
        });
    }
}

/// A tile for each of a game's folders.
fn shelf(ui: &mut Ui, game: &WindowGame, shelf: &[Boxed], wish: &mut Option<HomeAction>) {
    let title = game.about().title;
    ui.horizontal(|ui| {
        ui.heading(title);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let name = format!("New {}", uncapitalised(title.trim_end_matches('s')));
            if game.studio.is_some() && named(ui.button(format!("🔨 {name}")), &name).clicked() {
                *wish = Some(HomeAction::OpenStudio(game.clone(), Entry::New));
            }
            if ui.button("Open a folder…").on_hover_text("Play a game of your own.").clicked() {
                *wish = Some(HomeAction::Browse(Wanted::Folder(game.clone())));
            }
        });
    });
    let boxes: Vec<_> = shelf.iter().filter(|boxed| boxed.game.about() == game.about()).collect();
    grid(ui, &boxes, |ui, Boxed { folder, billing, start, .. }, width| {
        let size = vec2(width, (width * 0.56).round() + TITLE_HEIGHT);
        let (rect, response) = pressable(ui, size, ROUNDING, &format!("Play {}", billing.title));
        let (picture, caption) =
            rect.shrink(GAP).split_top_bottom_at_y(rect.bottom() - TITLE_HEIGHT);
        game.paint_lid(&ui.painter_at(picture), picture, start.as_deref());
        within(ui, caption.shrink2(vec2(6.0, 5.0)), Layout::top_down(Align::Min), |ui| {
            let warning = if start.is_none() { "⚠ " } else { "" };
            ui.add(
                Label::new(RichText::new(format!("{warning}{}", billing.title)).heading())
                    .truncate(),
            );
        });
        if response.on_hover_text(&billing.summary).clicked() {
            *wish = Some(match start {
                None if game.studio.is_some() => {
                    HomeAction::OpenStudio(game.clone(), Entry::Open(folder.into()))
                }
                _ => HomeAction::SetUp(Pick::new(game, Some(folder))),
            });
        }
    });
}

/// An arrow that runs anticlockwise round a play button.
pub(super) fn emblem(ui: &mut Ui) {
    let (rect, _) = ui.allocate_exact_size(Vec2::splat(56.0), Sense::hover());
    let painter = ui.painter();
    let palette = Palette::of(ui);
    let centre = rect.center();
    painter.rect_filled(rect, ROUNDING, palette.accent);
    let on_ring = |degrees: f32, radius: f32| centre + radius * Vec2::angled(degrees.to_radians());
    painter.line(
        (0..=30).map(|step| on_ring(225.0 + 9.5 * step as f32, 17.0)).collect(),
        (4.5, palette.on_accent),
    );
    let head = vec![on_ring(230.0, 24.5), on_ring(230.0, 9.5), on_ring(192.0, 19.0)];
    let play = vec![centre + vec2(-4.0, -7.0), centre + vec2(8.0, 0.0), centre + vec2(-4.0, 7.0)];
    for points in [head, play] {
        painter.add(Shape::convex_polygon(points, palette.on_accent, egui::Stroke::NONE));
    }
}

/// A card that can be pressed as a whole.
fn pressable(ui: &mut Ui, size: Vec2, rounding: u8, name: &str) -> (Rect, Response) {
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    let palette = Palette::of(ui);
    let outline = if response.hovered() || response.has_focus() {
        (2.0, palette.accent)
    } else {
        (1.0, palette.line)
    };
    ui.painter().rect(rect, rounding, palette.card, outline, StrokeKind::Inside);
    (rect, named(response, name).on_hover_cursor(egui::CursorIcon::PointingHand))
}

fn tile(ui: &mut Ui, game: &WindowGame, size: Vec2) -> Response {
    let about = game.about();
    let (rect, response) = pressable(ui, size, ROUNDING, &format!("Play {}", about.title));
    let (picture, caption) = rect.shrink(GAP).split_top_bottom_at_y(rect.bottom() - CAPTION_HEIGHT);
    game.paint_cover(&ui.painter_at(picture), picture);
    within(ui, caption.shrink2(vec2(6.0, 8.0)), Layout::top_down(Align::Min), |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.heading(about.title);
        note(ui, about.summary);
    });
    response
}
