//! A report for programs: as JSON, and as CSV.

use serde::Serialize;

use crate::render::{cells, csv_of, inert, json_line};
use crate::{Format, Merit, Rating, Report, Summary, statistics};

const COLUMNS: [&str; 13] = [
    "setup",
    "group",
    "name",
    "games",
    "uses",
    "value",
    "low",
    "high",
    "change",
    "change_low",
    "change_high",
    "p",
    "real",
];

#[derive(Serialize)]
struct Object<'a> {
    game: &'a str,
    planned: u64,
    #[serde(flatten)]
    first: Option<&'a Summary>,
    others: &'a [Summary],
    ratings: &'a [Rating],
    #[serde(skip_serializing_if = "Option::is_none")]
    rated_by: Option<Merit>,
}

impl Report {
    /// The report in a format. The same games give the same bytes.
    pub fn render(&self, format: Format) -> String {
        match format {
            Format::Text | Format::Html => self.document().render(format),
            Format::Csv => csv(self),
            Format::Json => {
                // No one seating stands for a tournament.
                let (first, others) = self.setups.split_at(usize::from(self.ratings.is_empty()));
                json_line(Object {
                    game: &self.game,
                    planned: self.planned,
                    first: first.first(),
                    others,
                    ratings: &self.ratings,
                    rated_by: first.is_empty().then_some(self.merit),
                })
            }
        }
    }
}

fn csv(report: &Report) -> String {
    let mut rows = Vec::new();
    for setup in &report.setups {
        let counted = setup.finished.saturating_add(setup.stalls);
        let whole = [
            ("game", "draws", counted, setup.draws, statistics::share(setup.draws as f64, counted)),
            (
                "game",
                "stalls",
                counted,
                setup.stalls,
                statistics::share(setup.stalls as f64, counted),
            ),
            ("game", "length", setup.finished, 0, setup.length.mean),
        ];
        let rates =
            setup.rates.iter().map(|it| (&*it.group, &*it.name, it.games, it.uses, it.wins));
        let own = setup
            .own_figures()
            .into_iter()
            .map(|(group, name, mean)| (group, name, setup.finished, 0, mean));
        for (group, name, games, uses, estimate) in whole.into_iter().chain(rates).chain(own) {
            let mut row = [&*setup.label, group, name].map(inert).to_vec();
            row.extend([games.to_string(), uses.to_string()].into_iter().chain(cells(estimate)));
            if let Some(it) =
                setup.differences.iter().find(|it| it.group == group && it.name == name)
            {
                row.extend(
                    cells(it.change)
                        .into_iter()
                        .chain([format!("{:.3e}", it.p), it.is_real.to_string()]),
                );
            }
            rows.push(row);
        }
        rows.extend(
            setup.unused.iter().map(|name| [&*setup.label, "unused", name].map(inert).to_vec()),
        );
    }
    for it in &report.ratings {
        rows.push(
            ["", "rating", &it.bot, "", ""]
                .map(inert)
                .into_iter()
                .chain(cells(it.rating))
                .collect(),
        );
    }
    csv_of(&COLUMNS, rows)
}
