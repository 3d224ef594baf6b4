//! A report in words and charts: the real differences first, and noise folded away.

use std::collections::BTreeMap;

use crate::document::{
    Block, Cell, Document, Example, Finding, Histogram, Look, Prominence, Section, Table, Unit,
    signed,
};
use crate::sums::MAX_MEASURES;
use crate::{Difference, Estimate, Length, Merit, Rate, Report, Summary};

/// A name, and its rate in each setup that had it.
type Row<'a> = (&'a str, Vec<Option<&'a Rate>>);

/// What a setup is called where there is no room for its label: `A`, `B`, and after `Z` numbers.
fn letter(setup: usize) -> String {
    ('A'..='Z').nth(setup).map_or_else(|| (setup + 1).to_string(), String::from)
}

impl Report {
    /// The report for people.
    pub fn document(&self) -> Document {
        let mut document = Document { title: self.headline(), ..Document::default() };
        if !self.ratings.is_empty() {
            document.sections.push(self.standings());
            return document;
        }
        for (place, setup) in self.setups.iter().enumerate().skip(1) {
            document.notes.push(format!("From A to {}: {}", letter(place), setup.verdict()));
            document.findings.extend(setup.real_differences().map(|it| self.finding(place, it)));
        }
        if self.setups.iter().any(|setup| setup.measures.len() == MAX_MEASURES) {
            document.notes.push(format!(
                "A report has room for {MAX_MEASURES} measures. Any that come later in the alphabet are left out."
            ));
        }
        let groups = self.groups();
        document.sections.extend(self.what_differs(&groups));
        document.sections.extend((0..self.setups.len()).map(|place| self.course(place)));
        document.sections.extend(groups.iter().map(|(group, rows)| self.wins_by(group, rows)));
        document
    }

    /// What was played, in a sentence.
    fn headline(&self) -> String {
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

    /// The groups that are worth showing, each with the names in it and their rate in each setup.
    /// Seats keep their order, and other things come by how well they did.
    fn groups(&self) -> Vec<(&str, Vec<Row<'_>>)> {
        type Rows<'a> = BTreeMap<&'a str, (usize, Vec<Option<&'a Rate>>)>;
        let mut groups: Vec<(&str, Rows)> = Vec::new();
        for (setup, rate) in self
            .setups
            .iter()
            .enumerate()
            .flat_map(|(place, it)| it.rates.iter().map(move |rate| (place, rate)))
        {
            let place =
                groups.iter().position(|(group, _)| *group == rate.group).unwrap_or_else(|| {
                    groups.push((&rate.group, BTreeMap::new()));
                    groups.len() - 1
                });
            let rows = &mut groups[place].1;
            let blank = vec![None; self.setups.len()];
            let count = rows.len();
            rows.entry(&rate.name).or_insert((count, blank)).1[setup] = Some(rate);
        }
        let lead =
            |rates: &[Option<&Rate>]| rates.iter().flatten().next().map_or(0.0, |it| it.wins.value);
        groups.retain(|(group, rows)| *group != "bot" || rows.len() > 1);
        groups.sort_by_key(|(_, rows)| rows.len() / 12);
        let sorted = groups.into_iter().map(|(group, rows)| {
            let mut rows: Vec<_> = rows.into_iter().collect();
            rows.sort_by(|(_, a), (_, b)| {
                if group == "seat" { a.0.cmp(&b.0) } else { lead(&b.1).total_cmp(&lead(&a.1)) }
            });
            (group, rows.into_iter().map(|(name, (_, rates))| (name, rates)).collect())
        });
        sorted.collect()
    }

    fn finding(&self, place: usize, difference: &Difference) -> Finding {
        let Difference { group, name, before, paired, .. } = difference;
        let setup = &self.setups[place];
        let after = before + paired.value;
        let [a, b] = [*before, after].map(|it| Unit::Share.alone(it));
        let shares = |whole| {
            format!("{a} of {whole} in A, and {b} in {}: {}.", letter(place), paired.in_points())
        };
        let text = match (&**group, &**name) {
            ("game", "draws") => format!("Nobody wins {}", shares("all games")),
            ("game", "stalls") => format!("Play stalls in {}", shares("all games")),
            ("game", _) => format!(
                "A game takes {before:.1} {} in A, and {after:.1} in {}: {} ({} to {}).",
                setup.length_for_people().0,
                letter(place),
                signed(paired.value, 1),
                signed(paired.low, 1),
                signed(paired.high, 1)
            ),
            ("seat" | "bot", _) => format!("{name} wins {}", shares("the finished games")),
            _ => format!("Players with the {group} {name} win {}", shares("their games")),
        };
        let rate = setup.rates.iter().find(|it| (&it.group, &it.name) == (group, name));
        let game = match (rate, &**name) {
            (Some(rate), _) if paired.value > 0.0 => rate.first_win,
            (Some(rate), _) => rate.first_loss,
            (None, "draws") => setup.examples.get("draw").copied(),
            (None, "stalls") => setup.examples.get("stall").copied(),
            (None, _) => {
                setup.examples.get(if paired.value > 0.0 { "longest" } else { "shortest" }).copied()
            }
        };
        let mut bots = setup.bots.clone();
        bots.dedup();
        Finding {
            kind: "difference",
            names: vec![name.clone()],
            text,
            figure: *paired,
            bot: bots.join(", "),
            games: rate.map_or(setup.games, |rate| rate.games),
            example: game.map(|game| Example::new("example", place, game)),
        }
    }

    fn table_of_wins(&self, subject: &str) -> Table {
        let title = |setup| match self.setups.len() {
            1 => "wins (95% interval)".to_owned(),
            _ => format!("wins in {}", letter(setup)),
        };
        Table::new(
            subject,
            subject,
            (0..self.setups.len()).map(|it| (title(it), Unit::Share, Look::Bar)),
        )
    }

    fn what_differs(&self, groups: &[(&str, Vec<Row>)]) -> Option<Section> {
        let mut table = self.table_of_wins("who");
        for (group, rows) in groups {
            let is_real = |(name, _): &&Row| {
                let mut real = self.setups.iter().flat_map(Summary::real_differences);
                real.any(|it| it.group == *group && it.name == *name)
            };
            rows.iter().filter(is_real).for_each(|(name, rates)| table.add(*name, bars(rates)));
        }
        let is_needed = !table.rows.is_empty();
        is_needed.then(|| {
            Section::new("What really differs", Prominence::Open, vec![Block::Table(table)])
        })
    }

    fn wins_by(&self, group: &str, rows: &[Row]) -> Section {
        let mut table = self.table_of_wins(group);
        let is_alone = self.setups.len() == 1;
        if is_alone {
            let more =
                [("games", Unit::Count), ("times a game", Unit::Mean), ("first win", Unit::Count)];
            table
                .columns
                .extend(Table::new("", "", more.map(|(it, unit)| (it, unit, Look::Plain))).columns);
        }
        for (name, rates) in rows {
            let counts = rates[0].filter(|_| is_alone).map(|rate| {
                let uses = (rate.uses > 0).then(|| rate.uses as f64 / self.setups[0].games as f64);
                [Some(rate.games as f64), uses, rate.first_win.map(|game| game as f64)]
            });
            table.add(
                *name,
                bars(rates).chain(counts.into_iter().flatten().map(|it| it.map(Cell::exact))),
            );
        }
        let meaning = match group {
            "seat" | "bot" => format!("The share of the finished games that each {group} won."),
            _ => format!(
                "Of the players who had each {group} in a finished game, the share who won."
            ),
        };
        let prominence = if is_alone { Prominence::Open } else { Prominence::Folded };
        Section::new(
            format!("Wins by {group}"),
            prominence,
            vec![Block::Text(meaning), Block::Table(table)],
        )
    }

    /// How the games of one setup went.
    fn course(&self, place: usize) -> Section {
        let setup = &self.setups[place];
        let longest = self.setups.iter().map(|it| it.length_for_people().1.range.1).max();
        let (unit, length) = setup.length_for_people();
        let histogram = Histogram::of(unit, length.spread_out(), longest.unwrap_or_default());
        let mut blocks = vec![Block::Text(setup.outline())];
        blocks.extend(setup.own_outline().into_iter().map(Block::Text));
        blocks.push(Block::Histogram(Histogram { series: place, ..histogram }));
        let failed = setup.first_failure.iter().map(|it| (&"failed", &it.game));
        let examples = setup.examples.iter().chain(failed);
        let examples: Vec<_> =
            examples.map(|(what, &game)| Example::new(what, place, game)).collect();
        blocks.extend((!examples.is_empty()).then_some(Block::Examples(examples)));
        let failure = setup.first_failure.iter();
        blocks
            .extend(failure.map(|it| Block::Text(format!("In game {}, {}.", it.game, it.message))));
        if !setup.unused.is_empty() {
            blocks.push(Block::Text(format!("Never came up: {}.", setup.unused.join("; "))));
        }
        let title = match self.setups.len() {
            1 => format!("The games of {}", setup.label),
            _ => format!("{}: {}", letter(place), setup.label),
        };
        Section::new(title, Prominence::Open, blocks)
    }

    fn standings(&self) -> Section {
        let bots = || self.ratings.iter().map(|it| &it.bot);
        let against = bots().map(|it| (format!("v {it}"), Unit::Share, Look::Shaded));
        let columns = [("rating".to_owned(), Unit::Rating, Look::Bar)].into_iter().chain(against);
        let mut table = Table::new("ratings", "bot", columns);
        for entrant in &self.ratings {
            let shares = bots().map(|other| entrant.against.get(other).map(|&it| Cell::exact(it)));
            table.add(&entrant.bot, [Some(entrant.rating.into())].into_iter().chain(shares));
        }
        let meaning = "Beside each rating is the bot's share of the points against each other.";
        let mut blocks = vec![Block::Text(meaning.to_owned()), Block::Table(table)];
        let troubled = self.setups.iter().filter(|it| it.finished < it.games);
        blocks.extend(troubled.map(|it| Block::Text(format!("{}: {}", it.label, it.outline()))));
        Section::new("Ratings", Prominence::Open, blocks)
    }
}

fn bars(rates: &[Option<&Rate>]) -> impl Iterator<Item = Option<Cell>> {
    rates.iter().enumerate().map(|(setup, rate)| {
        let Rate { wins, first_win, first_loss, .. } = (*rate)?;
        let games = [("win", first_win), ("loss", first_loss)].into_iter();
        let examples = games.filter_map(|(what, game)| Some(Example::new(what, setup, (*game)?)));
        Some(Cell { figure: *wins, examples: examples.collect() })
    })
}

impl Summary {
    fn length_for_people(&self) -> (&'static str, &Length) {
        self.duration.as_ref().map_or(("actions", &self.length), |it| (it.unit, &it.length))
    }

    /// The length is among them in one unit only.
    fn real_differences(&self) -> impl Iterator<Item = &Difference> {
        let of_duration = self.duration.as_ref().and_then(|it| it.difference.as_ref());
        let all = self.differences.iter().map(move |it| match (&*it.group, &*it.name) {
            ("game", "length") => of_duration.unwrap_or(it),
            _ => it,
        });
        all.filter(|it| it.is_real)
    }

    /// How its games ended and how long they were, in a sentence.
    fn outline(&self) -> String {
        let (unit, &Length { mean, range: (least, most), .. }) = self.length_for_people();
        let failed =
            if self.failed > 0 { format!(", {} failed", self.failed) } else { String::new() };
        format!(
            "{} finished, {} drawn, {} stalled{failed}. They took {:.1} ± {:.1} {unit}, from {least} to {most}.",
            self.finished,
            self.draws,
            self.stalls,
            mean.value,
            mean.high - mean.value
        )
    }

    /// The game's own figures, each with its group and its name: the seats' scores, and the measures.
    pub(super) fn own_figures(&self) -> Vec<(&'static str, &str, Estimate)> {
        let seats = self.rates.iter().filter(|rate| rate.group == "seat");
        let scores = seats.zip(&self.scores).map(|(seat, &mean)| ("score", &*seat.name, mean));
        let measures = self.measures.iter().map(|(name, &mean)| ("measure", &**name, mean));
        scores.chain(measures).collect()
    }

    /// The same in sentences: one for the scores, and one for the measures.
    fn own_outline(&self) -> Vec<String> {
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
    fn verdict(&self) -> String {
        match (self.real_differences().count(), self.differences.len()) {
            (_, 0) => "There are too few games to compare.".to_owned(),
            (0, all) => format!("None of the {all} figures differs by more than noise."),
            (1, all) => format!("1 of the {all} figures really differs. The rest is noise."),
            (real, all) => format!("{real} of the {all} figures really differ. The rest is noise."),
        }
    }
}

impl Length {
    /// Its histogram, with the games of each entry spread over the lengths that were cut to it.
    fn spread_out(&self) -> impl Iterator<Item = (u64, u64)> {
        self.histogram.iter().flat_map(|&(length, games)| {
            let unit = 10_u64.pow(length.max(10).ilog10() - 1);
            let pieces = unit.min(10);
            (0..pieces).map(move |piece| {
                (
                    length.saturating_add(piece * (unit / pieces)),
                    games.saturating_add(piece) / pieces,
                )
            })
        })
    }
}
