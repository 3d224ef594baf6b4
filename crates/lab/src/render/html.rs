//! A report as one page, with its charts in SVG and no script.

use super::letter;
use crate::{Estimate, Report, Summary};

const COLOURS: usize = 4;
const BINS: u64 = 40;

fn escaped(text: &str) -> String {
    turnback_core::printable(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}

fn element(name: &str, text: &str) -> String {
    format!("<{name}>{}</{name}>", escaped(text))
}

fn key(setup: usize) -> String {
    format!(r#"<b class="s{}">{}</b>"#, setup % COLOURS, letter(setup))
}

/// A bar from `origin` to a share of the width, with a whisker for its interval.
fn bar(origin: f64, Estimate { value, low, high }: Estimate, setup: usize) -> String {
    let [x, width, low, high] =
        [origin.min(value), (value - origin).abs(), low, high].map(|it| 100.0 * it);
    format!(
        r#"<svg height="14" class="s{}" role="img"><rect x="{x:.2}%" width="{width:.2}%" y="1" height="12" rx="2"/><line x1="{low:.2}%" x2="{high:.2}%" y1="7" y2="7"/></svg>"#,
        setup % COLOURS
    )
}

fn row(name: &str, key: &str, bar: &str, figure: &str) -> String {
    format!(
        r#"<tr>{}<td class="figure">{key}</td><td>{bar}</td><td class="figure">{}</td></tr>"#,
        element("th", name),
        escaped(figure)
    )
}

fn histogram(setup: &Summary, place: usize, longest: u64) -> String {
    let counts = setup.length.binned(BINS, longest);
    let tallest = counts.iter().copied().max().unwrap_or_default().max(1);
    let width = 100.0 / BINS as f64;
    let bars = counts.iter().zip(0..).map(|(&count, bin)| {
        let height = 70.0 * count as f64 / tallest as f64;
        format!(
            r#"<rect x="{:.2}%" width="{:.2}%" y="{:.1}" height="{height:.1}"/>"#,
            width * f64::from(bin),
            0.9 * width,
            70.0 - height
        )
    });
    format!(
        r#"<svg height="90" class="s{}" role="img">{}<text y="86">0</text><text x="100%" y="86" text-anchor="end">{longest} actions</text></svg>"#,
        place % COLOURS,
        bars.collect::<String>()
    )
}

pub(super) fn render(report: &Report) -> String {
    let mut parts = vec![
        r#"<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">"#.to_owned(),
        element("title", &report.headline()),
        format!("<style>{}</style>", include_str!("page.css").replace('\r', "")),
        element("h1", &report.headline()),
        r#"<p class="faint">Each thin line is a 95% interval.</p>"#.to_owned(),
    ];
    if report.ratings.is_empty() {
        study(report, &mut parts);
    } else {
        tournament(report, &mut parts);
    }
    parts.join("\n") + "\n</html>\n"
}

fn study(report: &Report, parts: &mut Vec<String>) {
    let is_alone = report.setups.len() == 1;
    let key = |setup| if is_alone { String::new() } else { key(setup) };
    let longest = report.setups.iter().map(|it| it.length.range.1).max().unwrap_or_default();
    for (place, setup) in report.setups.iter().enumerate() {
        parts.push(format!("<h3>{} {}</h3>", key(place), escaped(&setup.label)));
        parts.extend([element("p", &setup.outline()), histogram(setup, place, longest)]);
        parts.extend(setup.own_outline().iter().map(|line| element("p", line)));
        if !setup.unused.is_empty() {
            parts.push(element("p", &format!("Never came up: {}.", setup.unused.join("; "))));
        }
    }
    for (place, setup) in report.setups.iter().enumerate().skip(1) {
        parts.extend([
            element("h2", &format!("From A to {}", letter(place))),
            element("p", &setup.verdict()),
        ]);
        let real = setup.differences.iter().filter(|it| it.is_real);
        let rows = real.map(|it| row(&it.name, &escaped(&it.group), "", &it.in_words()));
        parts.push(format!("<table>{}</table>", rows.collect::<String>()));
    }
    for (group, rows) in report.groups() {
        let highest = rows
            .iter()
            .flat_map(|(_, rates)| rates.iter().flatten())
            .map(|it| it.wins.high)
            .fold(0.01, f64::max);
        parts.extend([element("h2", &format!("Wins by {group}")), "<table>".to_owned()]);
        for (name, rates) in rows {
            let present =
                rates.iter().enumerate().filter_map(|(setup, rate)| Some((setup, (*rate)?)));
            let lines = present.enumerate().map(|(line, (setup, rate))| {
                let bar = bar(0.0, rate.wins.mapped(|it| it / highest), setup);
                row(
                    if line == 0 { name } else { "" },
                    &key(setup),
                    &bar,
                    &format!("{} in {}", rate.wins.in_percent(), rate.games),
                )
            });
            parts.push(format!("<tbody>{}</tbody>", lines.collect::<String>()));
        }
        parts.push("</table>".to_owned());
    }
}

fn tournament(report: &Report, parts: &mut Vec<String>) {
    let reach =
        report.ratings.iter().map(|it| it.rating.high.max(-it.rating.low)).fold(1.0, f64::max);
    parts.extend([element("h2", "Ratings"), "<table>".to_owned()]);
    for entrant in &report.ratings {
        let Estimate { value, high, .. } = entrant.rating;
        let bar = bar(0.5, entrant.rating.mapped(|it| 0.5 + it / reach / 2.0), 0);
        parts.push(row(&entrant.bot, "", &bar, &format!("{value:+.0} ± {:.0}", high - value)));
    }
    parts.extend(["</table>".to_owned(), element("h2", "Seatings")]);
    parts.extend(
        report
            .setups
            .iter()
            .map(|it| element("p", &format!("{}: wins {:?}. {}", it.label, it.wins, it.outline()))),
    );
}
