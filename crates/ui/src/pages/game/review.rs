//! The review, beside the game: each seat's chances, and the moves that cost one of them most.

use egui::{Align, Button, ComboBox, Label, Layout, Panel, ProgressBar, RichText, ScrollArea, Ui};
use egui_plot::{GridInput, GridMark, Line, Plot, Points, VLine};
use turnback_ai::coach::{Mistake, Review};
use turnback_core::Seat;
use turnback_core::words::capitalised;

use super::GameFrame;
use crate::plots::whole_marks;
use crate::state::{CoachAction, GameAction, Reviewed};
use crate::theme::{self, BODY, Palette};
use crate::widgets::{self, named, note};

pub(super) fn show(ui: &mut Ui, scene: &mut GameFrame) {
    let open = scene.open;
    let Some(reviewed) = open.coaching.review.as_ref().filter(|_| open.shows_review()) else {
        return;
    };
    let panel = if widgets::is_narrow(ui) {
        Panel::bottom("review").exact_size(ui.available_height() * 0.55)
    } else {
        Panel::right("review").exact_size((ui.available_width() * 0.26).max(330.0))
    };
    panel.resizable(false).frame(widgets::bar_frame(ui)).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 6.0;
        heading(ui, scene, reviewed.subject.seat);
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| contents(ui, scene, reviewed));
    });
}

fn ask(scene: &mut GameFrame, action: CoachAction) {
    scene.wish = Some(GameAction::Coach(action));
}

fn name(scene: &GameFrame, seat: Seat) -> String {
    let is_the_user = scene.open.humans() == seat.into();
    if is_the_user { "You".to_owned() } else { scene.open.timeline().seat_name(seat) }
}

fn heading(ui: &mut Ui, scene: &mut GameFrame, reviewed: Seat) {
    ui.horizontal(|ui| {
        ui.heading("Review");
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if named(ui.button("✖"), "Close the review").clicked() {
                ask(scene, CoachAction::HideReview);
            }
            let menu =
                ComboBox::from_id_salt("reviewed").selected_text(name(scene, reviewed)).truncate();
            let menu = menu.width(150.0).show_ui(ui, |ui| {
                for seat in scene.open.seats() {
                    if ui.selectable_label(seat == reviewed, name(scene, seat)).clicked() {
                        ask(scene, CoachAction::ShowReview(Some(seat)));
                    }
                }
            });
            named(menu.response, "Whose moves");
        });
    });
}

fn contents(ui: &mut Ui, scene: &mut GameFrame, reviewed: &Reviewed) {
    let review = match &reviewed.findings {
        Some(Err(why)) => return drop(ui.colored_label(Palette::of(ui).alarm, capitalised(why))),
        findings => findings.as_ref().and_then(|it| it.as_ref().ok()),
    };
    note(ui, "Chances of winning, by what each knew then");
    plot(ui, scene, reviewed, review);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().interact_size.y = 16.0;
        ui.spacing_mut().item_spacing.x = 6.0;
        for seat in scene.open.seats() {
            let text = RichText::new(format!("● {}", name(scene, seat))).size(theme::SMALL);
            ui.add(Label::new(text.color((scene.open.game.seat_colour)(seat))).extend());
        }
    });
    match (reviewed.step, review) {
        (None, Some(review)) if review.mistakes.is_empty() => {
            ui.label("No move was clearly worse than another.");
        }
        (None, Some(review)) => review.mistakes.iter().for_each(|it| mistake(ui, scene, it)),
        (step, _) => {
            let share = step.unwrap_or_default() as f32 / reviewed.last_step.max(1) as f32;
            ui.add(ProgressBar::new(share).desired_height(8.0));
            note(ui, "Going through the match…");
        }
    }
}

fn halves(_: GridInput) -> Vec<GridMark> {
    [0.0, 50.0, 100.0].map(|value| GridMark { value, step_size: 50.0 }).into()
}

fn plot(ui: &mut Ui, scene: &mut GameFrame, reviewed: &Reviewed, review: Option<&Review>) {
    let palette = Palette::of(ui);
    let point = |&(step, percent): &(usize, u32)| [step as f64, f64::from(percent)];
    let plot = Plot::new("chances")
        .height((ui.ctx().content_rect().height() * 0.2).max(120.0))
        .default_x_bounds(
            -0.01 * reviewed.last_step as f64,
            1.02 * reviewed.last_step.max(1) as f64,
        )
        .default_y_bounds(-8.0, 108.0)
        .x_grid_spacer(whole_marks)
        .y_grid_spacer(halves)
        .y_axis_formatter(|mark, _| format!("{}%", mark.value))
        .grid_spacing(8.0..=40.0)
        .show_grid([false, true])
        .grid_color(palette.line)
        .show_x(false)
        .show_y(false)
        .allow_scroll(false)
        .allow_drag(false)
        .allow_boxed_zoom(false)
        .allow_zoom(false);
    let shown = plot.show(ui, |plot| {
        let seats = review.into_iter().flat_map(|it| it.chances.iter().zip((0..).map(Seat)));
        for (chances, seat) in seats {
            let colour = (scene.open.game.seat_colour)(seat);
            let (width, colour) = if seat == reviewed.subject.seat {
                (2.5, colour)
            } else {
                (1.2, colour.gamma_multiply(0.7))
            };
            let line = Line::new("", chances.iter().map(point).collect::<Vec<_>>());
            plot.line(line.color(colour).width(width).allow_band(false));
        }
        let mistakes = review.into_iter().flat_map(|it| &it.mistakes);
        let marks: Vec<_> = mistakes.map(|it| point(&(it.step, it.better_percent))).collect();
        plot.points(Points::new("", marks.clone()).radius(6.5).color(palette.ink));
        plot.points(Points::new("", marks).radius(4.5).color(palette.alarm));
        if scene.position.branch == reviewed.subject.branch {
            plot.vline(VLine::new("", scene.position.step as f64).color(palette.faint_ink));
        }
        plot.pointer_coordinate().filter(|_| plot.response().clicked())
    });
    named(shown.response, "Plot of the chances");
    if let Some(point) = shown.inner {
        ask(scene, CoachAction::Revisit { step: point.x.round() as usize, plays: false });
    }
}

fn mistake(ui: &mut Ui, scene: &mut GameFrame, mistake: &Mistake) {
    let Mistake { step, ref played, ref better, played_percent, better_percent, .. } = *mistake;
    let palette = Palette::of(ui);
    let [played, better] = [played, better].map(|words| (scene.open.game.reworded)(words));
    let edge = if scene.position.step == step { palette.accent } else { palette.line };
    widgets::card_frame(ui).inner_margin(8).stroke((1.5, edge)).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.spacing_mut().interact_size.y = 26.0;
        ui.spacing_mut().button_padding = egui::vec2(8.0, 2.0);
        let title = format!("Move {} cost {} points of chance", step + 1, mistake.cost());
        ui.label(RichText::new(title).font(theme::bold(BODY)).color(palette.alarm));
        ui.add(Label::new(format!("Played: {played} ({played_percent}%)")).wrap());
        ui.add(Label::new(format!("Better: {better} ({better_percent}%)")).wrap());
        ui.horizontal(|ui| {
            for (text, name, plays) in
                [("Show", "Show", false), ("Play from here", "Play from", true)]
            {
                if named(ui.add(Button::new(text)), &format!("{name} move {}", step + 1)).clicked()
                {
                    ask(scene, CoachAction::Revisit { step, plays });
                }
            }
        });
    });
}
