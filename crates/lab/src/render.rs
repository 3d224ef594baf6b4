//! A report as text, JSON, CSV or a page.

mod html;
mod spreadsheet;
mod text;

use serde::Serialize;

use crate::{Difference, Estimate, Length, Merit, Rating, Report, Summary};

/// A way to write a report out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Tables for a terminal.
    Text,
    /// One object, on one line.
    Json,
    /// A row for each figure.
    Csv,
    /// A page with charts, which needs no other file.
    Html,
}

#[derive(Serialize)]
struct Object<'a> {
    version: u32,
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
            Format::Text => text::render(self),
            Format::Csv => spreadsheet::render(self),
            Format::Html => html::render(self),
            Format::Json => {
                // No one seating stands for a tournament.
                let (first, others) = self.setups.split_at(usize::from(self.ratings.is_empty()));
                let object = Object {
                    version: 1,
                    game: &self.game,
                    planned: self.planned,
                    first: first.first(),
                    others,
                    ratings: &self.ratings,
                    rated_by: first.is_empty().then_some(self.merit),
                };
                serde_json::to_string(&object).unwrap_or_default() + "\n"
            }
        }
    }

    /// What was played, in a sentence.
    pub fn headline(&self) -> String {
        let first = &self.setups[0];
        let each = if self.ratings.is_empty() { "setup" } else { "seating" };
        let cut = if first.games < self.planned {
            format!(" of {}", self.planned)
        } else {
            String::new()
        };
        let each = if self.setups.len() > 1 { format!(" for each {each}") } else { String::new() };
        let merit = if self.merit == Merit::Scores && !self.ratings.is_empty() {
            ", rated by scores"
        } else {
            ""
        };
        format!("{}, seed {}: {}{cut} games{each}{merit}.", self.title, first.seed, first.games)
    }
}

impl Summary {
    /// How its games ended and how long they were, in a sentence.
    pub fn outline(&self) -> String {
        let mean = self.length.mean;
        let (least, most) = self.length.range;
        let failed =
            if self.failed > 0 { format!(", {} failed", self.failed) } else { String::new() };
        format!(
            "{} finished, {} drawn, {} stalled{failed}. They took {:.1} ± {:.1} actions, from {least} to {most}.",
            self.finished,
            self.draws,
            self.stalls,
            mean.value,
            mean.high - mean.value
        )
    }

    /// The game's own figures, each with its group and its name: the seats' scores, and the measures.
    pub fn own_figures(&self) -> Vec<(&'static str, &str, Estimate)> {
        let seats = self.rates.iter().filter(|rate| rate.group == "seat");
        let scores = seats.zip(&self.scores).map(|(seat, &mean)| ("score", &*seat.name, mean));
        let measures = self.measures.iter().map(|(name, &mean)| ("measure", &**name, mean));
        scores.chain(measures).collect()
    }

    /// The same in sentences: one for the scores, and one for the measures.
    pub fn own_outline(&self) -> Vec<String> {
        let figures = self.own_figures();
        let sentence = |figures: &[(&str, &str, Estimate)]| {
            let worded = figures.iter().map(|(_, name, mean)| {
                format!("{name} {:.2} ± {:.2}", mean.value, mean.high - mean.value)
            });
            format!("Mean {}s: {}.", figures[0].0, worded.collect::<Vec<_>>().join(", "))
        };
        figures.chunk_by(|a, b| a.0 == b.0).map(sentence).collect()
    }

    /// How many of its differences are real, in a sentence.
    pub fn verdict(&self) -> String {
        match (self.differences.iter().filter(|it| it.is_real).count(), self.differences.len()) {
            (_, 0) => "There are too few games to compare.".to_owned(),
            (0, all) => format!("None of the {all} figures differs by more than noise."),
            (1, all) => format!("1 of the {all} figures really differs. The rest is noise."),
            (real, all) => format!("{real} of the {all} figures really differ. The rest is noise."),
        }
    }
}

impl Difference {
    /// The figure before and after, and the interval of the change.
    pub fn in_words(&self) -> String {
        let (scale, unit) =
            if self.group == "game" && self.name == "length" { (1.0, "") } else { (100.0, "%") };
        let [before, change, reach] =
            [self.before, self.change.value, self.change.high - self.change.value]
                .map(|it| it * scale);
        format!("{before:.1}{unit} to {:.1}{unit} ({change:+.1} ± {reach:.1})", before + change)
    }
}

impl Length {
    /// How many games fall in each of so many equal stretches, from 0 to some length.
    pub fn binned(&self, bins: u64, longest: u64) -> Vec<u64> {
        let mut counts = vec![0_u64; bins as usize];
        for &(length, games) in &self.histogram {
            // Its games are spread over the lengths that were cut to this one.
            let unit = 10_u64.pow(length.max(10).ilog10() - 1);
            let pieces = unit.min(10);
            for piece in 0..pieces {
                let bin = (length as f64 + (piece * unit / pieces) as f64) * bins as f64
                    / (longest as f64 + 1.0);
                let count = &mut counts[(bin as usize).min(bins as usize - 1)];
                *count = count.saturating_add(games.saturating_add(piece) / pieces);
            }
        }
        counts
    }
}

impl Estimate {
    pub(crate) fn mapped(self, map: impl Fn(f64) -> f64) -> Self {
        Self { value: map(self.value), low: map(self.low), high: map(self.high) }
    }

    /// A share and its interval, such as `41.2% (39.0 to 43.4)`.
    pub fn in_percent(self) -> String {
        let [value, low, high] = [self.value, self.low, self.high].map(|it| 100.0 * it);
        format!("{value:.1}% ({low:.1} to {high:.1})")
    }
}

/// What a setup is called where there is no room for its label: `A`, `B`, and after `Z` numbers.
fn letter(setup: usize) -> String {
    ('A'..='Z').nth(setup).map_or_else(|| (setup + 1).to_string(), String::from)
}
