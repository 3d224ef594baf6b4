//! A report for a terminal.

use turnback_core::printable;

use super::letter;
use crate::Report;

pub(super) fn render(report: &Report) -> String {
    let mut lines = vec![report.headline()];
    if report.ratings.is_empty() {
        study(report, &mut lines);
    } else {
        tournament(report, &mut lines);
    }
    lines.iter().map(|line| printable(line).trim_end().to_owned() + "\n").collect()
}

/// Adds a blank line and a table whose first column is set left, and the others right.
fn table(rows: &[Vec<String>], lines: &mut Vec<String>) {
    let width = |column| {
        rows.iter()
            .filter_map(|row| row.get(column))
            .map(|it: &String| it.chars().count())
            .max()
            .unwrap_or_default()
    };
    let widths: Vec<_> = (0..rows[0].len()).map(width).collect();
    let cell = |(column, text): (usize, &String)| match (column, widths[column]) {
        (0, width) => format!("{text:<width$}"),
        (_, width) => format!("   {text:>width$}"),
    };
    lines.push(String::new());
    lines.extend(rows.iter().map(|row| row.iter().enumerate().map(cell).collect()));
}

fn study(report: &Report, lines: &mut Vec<String>) {
    let is_alone = report.setups.len() == 1;
    for (place, setup) in report.setups.iter().enumerate() {
        let examples: Vec<_> =
            setup.examples.iter().map(|(what, game)| format!("{what} {game}")).collect();
        lines.push(String::new());
        lines.extend((!is_alone).then(|| format!("{}: {}", letter(place), setup.label)));
        lines.push(setup.outline());
        lines.extend(setup.own_outline());
        lines.extend(
            (!examples.is_empty()).then(|| format!("Games to look at: {}.", examples.join(", "))),
        );
        lines.extend(
            (!setup.unused.is_empty())
                .then(|| format!("Never came up: {}.", setup.unused.join("; "))),
        );
    }
    for (group, rows) in report.groups() {
        let columns = (0..report.setups.len()).map(|it| {
            if is_alone {
                "wins (95% interval)".to_owned()
            } else {
                format!("wins in {}", letter(it))
            }
        });
        let extra = ["games", "times a game", "first win"]
            .map(str::to_owned)
            .into_iter()
            .filter(|_| is_alone);
        let mut cells = vec![[group.to_owned()].into_iter().chain(columns).chain(extra).collect()];
        for (name, rates) in rows {
            let mut row = vec![name.to_owned()];
            row.extend(
                rates.iter().map(|rate| rate.map_or("-".to_owned(), |it| it.wins.in_percent())),
            );
            if let [Some(rate)] = rates[..] {
                let uses = if rate.uses > 0 {
                    format!("{:.2}", rate.uses as f64 / report.setups[0].games as f64)
                } else {
                    "-".to_owned()
                };
                row.extend([
                    rate.games.to_string(),
                    uses,
                    rate.first_win.map_or("-".to_owned(), |it| it.to_string()),
                ]);
            }
            cells.push(row);
        }
        table(&cells, lines);
    }
    for (place, setup) in report.setups.iter().enumerate().skip(1) {
        lines.extend([String::new(), format!("From A to {}: {}", letter(place), setup.verdict())]);
        let real = setup.differences.iter().filter(|it| it.is_real);
        let rows: Vec<_> =
            real.map(|it| vec![format!("{} {}", it.group, it.name), it.in_words()]).collect();
        if !rows.is_empty() {
            table(&rows, lines);
        }
    }
}

fn tournament(report: &Report, lines: &mut Vec<String>) {
    let bots = || report.ratings.iter().map(|it| &it.bot);
    let mut rows = vec![
        ["bot".to_owned(), "rating".to_owned()]
            .into_iter()
            .chain(bots().map(|it| format!("v {it}")))
            .collect(),
    ];
    for entrant in &report.ratings {
        let rating = format!(
            "{:+.0} ± {:.0}",
            entrant.rating.value,
            entrant.rating.high - entrant.rating.value
        );
        let shares = bots().map(|other| {
            entrant.against.get(other).map_or("-".to_owned(), |it| format!("{:.1}%", 100.0 * it))
        });
        rows.push([entrant.bot.clone(), rating].into_iter().chain(shares).collect());
    }
    table(&rows, lines);
    let troubled = report.setups.iter().filter(|it| it.finished < it.games);
    lines.extend(troubled.map(|it| format!("{}: {}", it.label, it.outline())));
}
