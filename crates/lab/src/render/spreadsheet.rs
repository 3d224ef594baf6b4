//! A report as CSV.

use crate::{Estimate, Report, statistics};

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

fn inert(text: &str) -> String {
    turnback_core::words::as_a_cell(&turnback_core::printable(text))
}

fn cells(Estimate { value, low, high }: Estimate) -> [String; 3] {
    [value, low, high].map(|it| format!("{it:.5}"))
}

pub(super) fn render(report: &Report) -> String {
    let mut rows = vec![COLUMNS.map(str::to_owned).to_vec()];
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
    let mut writer = csv::Writer::from_writer(Vec::new());
    for mut row in rows {
        row.resize(COLUMNS.len(), String::new());
        writer.write_record(row).ok();
    }
    String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned()
}
