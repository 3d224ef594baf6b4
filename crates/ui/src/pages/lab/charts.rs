//! A report as charts. Each figure leads to a game behind it.

use egui::{Align2, Color32, Label, RichText, Sense, Ui, vec2};
use egui_plot::{Axis, Bar, BarChart, Line, Plot};
use turnback_core::printable;
use turnback_lab::{Estimate, Rate, Report, Summary};

use crate::compact::heading;
use crate::plots::{plain_axis, whole_marks};
use crate::theme::{self, Palette, SMALL, rgb};
use crate::widgets::{self, in_words, named, note};

const BINS: u64 = 48;
const LINE: f32 = 22.0;
const NAME_WIDTH: f32 = 140.0;
const FIGURE_WIDTH: f32 = 150.0;
const BUTTONS_WIDTH: f32 = 104.0;

/// A setup and the number of one of its games.
type Wanted = Option<(usize, u64)>;

fn colour(setup: usize) -> Color32 {
    rgb([0x4f_9f_e0, 0xe5_8f_3f][setup % 2])
}

/// A setup's letter on its colour.
pub(super) fn key(ui: &mut Ui, setup: usize) {
    let (rect, _) = ui.allocate_exact_size(vec2(18.0, 18.0), Sense::hover());
    ui.painter().rect_filled(rect, 5, colour(setup));
    ui.painter().text(
        rect.center(),
        Align2::CENTER_CENTER,
        ["A", "B"][setup % 2],
        theme::bold(SMALL),
        Color32::BLACK,
    );
}

pub(super) fn show(ui: &mut Ui, report: &Report) -> Wanted {
    let mut wanted = None;
    ui.heading(report.headline());
    if let Some(second) = report.setups.get(1) {
        widgets::card(ui, |ui| verdict(ui, second));
    }
    let longest = report.setups.iter().map(|it| it.length.range.1).max().unwrap_or_default();
    for (place, setup) in report.setups.iter().enumerate() {
        ui.add_space(6.0);
        outline(ui, setup, place, longest, &mut wanted);
    }
    for (group, rows) in report.groups() {
        heading(ui, &format!("Wins by {}", printable(group)));
        let highest = rows
            .iter()
            .flat_map(|(_, rates)| rates.iter().flatten())
            .map(|it| it.wins.high)
            .fold(0.01, f64::max);
        for (name, rates) in rows {
            ui.add(egui::Separator::default().spacing(1.0));
            let present =
                rates.into_iter().enumerate().filter_map(|(setup, rate)| Some((setup, rate?)));
            for (line, (setup, rate)) in present.enumerate() {
                ui.horizontal(|ui| {
                    cell(ui, NAME_WIDTH, if line == 0 { name } else { "" });
                    if report.setups.len() > 1 {
                        key(ui, setup);
                    }
                    wanted = bar(ui, rate, setup, highest).or(wanted);
                });
            }
        }
    }
    wanted
}

fn cell(ui: &mut Ui, width: f32, text: &str) {
    ui.allocate_ui(vec2(width, LINE), |ui| {
        ui.set_min_width(width);
        ui.add(Label::new(printable(text)).truncate());
    });
}

fn verdict(ui: &mut Ui, second: &Summary) {
    ui.label(
        RichText::new(format!("From A to B: {}", second.verdict())).font(theme::bold(SMALL + 1.0)),
    );
    for difference in second.differences.iter().filter(|it| it.is_real) {
        ui.horizontal(|ui| {
            ui.spacing_mut().interact_size.y = 16.0;
            cell(
                ui,
                NAME_WIDTH + 70.0,
                &format!("{}: {}", in_words(&difference.group), difference.name),
            );
            ui.label(format!(
                "{} {}",
                if difference.change.value > 0.0 { "⬆" } else { "⬇" },
                difference.in_words()
            ));
        });
    }
}

fn outline(ui: &mut Ui, setup: &Summary, place: usize, longest: u64, wanted: &mut Wanted) {
    ui.horizontal(|ui| {
        key(ui, place);
        ui.add(
            Label::new(RichText::new(printable(&setup.label)).font(theme::bold(SMALL))).truncate(),
        );
    });
    ui.label(setup.outline());
    for line in setup.own_outline() {
        ui.label(printable(&line));
    }
    lengths(ui, setup, place, longest);
    ui.horizontal_wrapped(|ui| {
        note(ui, "Open a game:");
        let failure = setup.first_failure.iter().map(|it| (&"failed", &it.game));
        for (what, &game) in setup.examples.iter().chain(failure) {
            if named(
                ui.button(in_words(what)),
                &format!("{} in {}", in_words(what), ["A", "B"][place % 2]),
            )
            .clicked()
            {
                *wanted = Some((place, game));
            }
        }
    });
    if let Some(failure) = &setup.first_failure {
        ui.colored_label(
            Palette::of(ui).alarm,
            widgets::with_quotes(&format!(
                "⚠ In game {}, {}.",
                failure.game,
                printable(&failure.message)
            )),
        );
    }
    if !setup.unused.is_empty() {
        let title = format!("Never came up: {}", setup.unused.len());
        egui::CollapsingHeader::new(title)
            .id_salt(place)
            .show(ui, |ui| ui.label(printable(&setup.unused.join("; "))));
    }
}

/// A plot that only shows, and leaves scrolling to the page.
fn still_plot<'a>(id: impl std::hash::Hash + std::fmt::Debug) -> Plot<'a> {
    Plot::new(id)
        .show_background(false)
        .show_grid(false)
        .show_crosshair(false)
        .show_x(false)
        .show_y(false)
        .sense(Sense::hover())
        .allow_scroll(false)
        .allow_zoom(false)
        .set_margin_fraction(egui::Vec2::ZERO)
}

/// How many games had each length.
fn lengths(ui: &mut Ui, setup: &Summary, place: usize, longest: u64) {
    let width = (longest + 1) as f64 / BINS as f64;
    let bar = |(bin, games): (usize, u64)| {
        Bar::new(width * (bin as f64 + 0.5), games as f64).width(0.85 * width).fill(colour(place))
    };
    let bars = setup.length.binned(BINS, longest).into_iter().enumerate().map(bar).collect();
    let plot = still_plot(("lengths", place))
        .height(64.0)
        .show_axes([true, false])
        .include_x(0.0)
        .x_grid_spacer(whole_marks)
        .custom_x_axes(vec![plain_axis(Axis::X, Palette::of(ui).faint_ink)]);
    let shown = plot.show(ui, |plot| plot.bar_chart(BarChart::new("", bars).allow_hover(false)));
    shown.response.on_hover_text("How many games took so many actions.");
}

/// A bar with a whisker for its interval, the figure, and buttons for a win and a loss.
fn bar(ui: &mut Ui, rate: &Rate, setup: usize, highest: f64) -> Wanted {
    let width = (ui.available_width() - FIGURE_WIDTH - BUTTONS_WIDTH - 12.0).max(20.0);
    let Estimate { value, low, high } = rate.wins;
    let ink = Palette::of(ui).ink;
    let plot =
        still_plot((&rate.group, &rate.name, setup)).show_axes(false).min_size(egui::Vec2::ZERO);
    let plot =
        plot.width(width).height(LINE).default_x_bounds(0.0, highest).default_y_bounds(-1.0, 1.0);
    let shown = plot.show(ui, |plot| {
        let bar = Bar::new(0.0, value).width(1.3).fill(colour(setup));
        plot.bar_chart(BarChart::new("", vec![bar]).horizontal().allow_hover(false));
        let whisker =
            [[[low, 0.0], [high, 0.0]], [[low, -0.4], [low, 0.4]], [[high, -0.4], [high, 0.4]]];
        for stroke in whisker {
            plot.line(Line::new("", stroke.to_vec()).color(ink).width(1.5).allow_hover(false));
        }
    });
    shown
        .response
        .on_hover_text(format!("In {} games. The thin line is the 95% interval.", rate.games));
    cell(ui, FIGURE_WIDTH, &rate.wins.in_percent());
    let mut wanted = None;
    for (text, game) in [("Win", rate.first_win), ("Loss", rate.first_loss)] {
        let button = ui.add_enabled(game.is_some(), egui::Button::new(text).small());
        let name = format!("{text} of {} in {}", rate.name, ["A", "B"][setup % 2]);
        if named(button, &name).on_hover_text("Open such a game in the debugger.").clicked() {
            wanted = game.map(|game| (setup, game));
        }
    }
    wanted
}
