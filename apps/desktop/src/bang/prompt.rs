//! The bar above the hand: the question with its buttons, or else what is going on.

use egui::{Align2, Color32, Rect, Role, Sense, WidgetInfo, pos2};
use turnback_bang::{Move, Question, Sort};
use turnback_core::Mode;
use turnback_core::words::listed;
use turnback_ui::theme::{self, rgb};

use super::choices::Thing;
use super::scene::{CREAM, GOLD, NIGHT, Scene};

const BUTTON_TEXT: f32 = 13.5;
/// The buttons may take this much of the bar.
const BUTTONS_SHARE: f32 = 0.62;

/// Says whether Skip was pressed.
pub fn show(scene: &mut Scene, is_asked: bool) -> bool {
    let bar = scene.layout.prompt();
    let pen = scene.pen;
    let is_open = scene.choices.is_open();
    let is_running =
        scene.table.seen.position.mode == Mode::Live || !scene.playback.has_caught_up();
    if scene.table.seen.position.outcome.is_some() && !is_running {
        // The result takes the bar's place.
        return false;
    }
    let mut buttons = scene.choices.buttons(scene.view);
    // Only a bot at this computer can be hurried.
    let can_skip = scene.table.is_local() || !scene.playback.has_caught_up();
    if !is_open && is_running && can_skip {
        buttons.push((Thing::Cancel, "Skip".to_owned()));
    }
    let fill = if is_open { CREAM } else { NIGHT.gamma_multiply(0.92) };
    pen.block(bar.min.into(), bar.max.into(), 10.0, fill);

    let natural = |text: &str| {
        pen.painter
            .layout_no_wrap(text.to_owned(), theme::bold(BUTTON_TEXT * pen.unit), fill)
            .size()
            .x
            / pen.unit
            + 24.0
    };
    let wanted: f32 = buttons.iter().map(|(_, text)| natural(text) + 6.0).sum();
    let is_stacked = scene.layout.is_upright && !buttons.is_empty();
    let room = if is_stacked { bar.width() - 6.0 } else { bar.width() * BUTTONS_SHARE };
    let squeeze = (room / wanted.max(1.0)).min(1.0);
    let mut left = bar.right() - wanted * squeeze;
    let (words, bar) = if is_stacked {
        bar.split_top_bottom_at_fraction(0.45)
    } else {
        (bar.with_max_x(left), bar)
    };
    show_text(scene, words, is_asked);
    let mut is_pressed = false;
    for (thing, text) in &buttons {
        let rect = Rect::from_min_max(
            pos2(left, bar.top() + 6.0),
            pos2(left + natural(text) * squeeze, bar.bottom() - 6.0),
        );
        left = rect.right() + 6.0 * squeeze;
        if is_open {
            scene.offer(*thing, rect, 8.0, text);
        } else {
            let response = scene.ui.interact(
                scene.layout.on_screen(rect),
                egui::Id::unique("skip"),
                Sense::CLICK,
            );
            response.widget_info(|| WidgetInfo::labeled(Role::Button, true, text));
            is_pressed = response.on_hover_cursor(egui::CursorIcon::PointingHand).clicked();
        }
        paint_button(scene, *thing, rect, text);
    }
    is_pressed
}

fn paint_button(scene: &Scene, thing: Thing, rect: Rect, text: &str) {
    let declines =
        matches!(thing, Thing::Cancel | Thing::Button(Move::Pass)) && scene.view.options.len() != 1;
    let (fill, ink) = if declines { (rgb(0x5a4330), Color32::WHITE) } else { (GOLD, NIGHT) };
    if scene.choices.pointed == Some(thing) {
        scene.pen.block(
            rect.expand(3.0).min.into(),
            rect.expand(3.0).max.into(),
            10.0,
            rgb(0x2f6fb5),
        );
    }
    scene.pen.block(rect.min.into(), rect.max.into(), 8.0, fill);
    let room = rect.shrink2(egui::vec2(4.0, 1.0));
    scene.pen.text_in(
        (room.min.into(), room.max.into()),
        Align2::CENTER_CENTER,
        text,
        (theme::bold, BUTTON_TEXT),
        ink,
    );
}

fn show_text(scene: &Scene, rect: Rect, is_asked: bool) {
    let view = scene.view;
    let latest = scene.playback.account.entries().last().map(|entry| entry.text.clone());
    let is_idle_chance =
        view.forced_pass().and(view.question).is_some_and(|it| it.is_an_interruption());
    let awaited = scene.table.seen.position.awaited & scene.table.friends();
    let text = match scene.choices.held() {
        Some(Thing::Card(card)) => {
            format!("Aim {} at one of the lit targets.", view.legend.name(card))
        }
        Some(_) => "Choose one of the lit targets.".to_owned(),
        None if is_asked && scene.playback.has_caught_up() && !is_idle_chance => {
            view.prompt().unwrap_or_default() + &excess(scene)
        }
        None if scene.playback.has_caught_up() && !awaited.is_empty() => {
            format!(
                "Waiting for {}.",
                listed(awaited.iter().map(|seat| scene.table.player(seat)), "and")
            )
        }
        None => latest.unwrap_or_default(),
    };
    let room = rect.shrink2(egui::vec2(13.0, 2.0));
    let ink = if scene.choices.is_open() { NIGHT } else { CREAM };
    let label =
        scene.ui.interact(scene.layout.on_screen(room), egui::Id::unique("prompt"), Sense::hover());
    label.widget_info(|| WidgetInfo::labeled(Role::Label, true, &text));
    scene.pen.text_in(
        (room.min.into(), room.max.into()),
        Align2::LEFT_CENTER,
        &text,
        (theme::bold, 15.0),
        ink,
    );
}

/// How many cards the end of the turn costs, or would.
fn excess(scene: &Scene) -> String {
    let is_routine = |kind| scene.view.legend.kind(kind).sort == Sort::Rule;
    let is_about_the_turn =
        |it: &Question| it.seat == scene.view.turn && it.kind.is_none_or(is_routine);
    let Some(question) = scene.view.question.filter(is_about_the_turn) else {
        return String::new();
    };
    let player = scene.view.player(question.seat);
    if player.is_in_game && player.hand.count() as i32 > player.hand_limit {
        format!(" You can keep {} of your {} cards.", player.hand_limit.max(0), player.hand.count())
    } else {
        String::new()
    }
}
