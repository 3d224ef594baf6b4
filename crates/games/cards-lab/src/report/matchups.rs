//! Which deck or plan wins?

use turnback_lab::document::{Block, Look, Prominence, Section, Table, Unit};
use turnback_lab::{Estimate, statistics};

use super::{Draft, percent};
use crate::bench::MAX_ENTRANTS;
use crate::ledger::{Key, Witness};

/// A deck that is further than this from a half, against the field, is out of balance.
const BALANCED: f64 = 0.05;
const MAX_CIRCLES: usize = 3;

/// How one entrant did against one other, or against all.
#[derive(Clone, Copy, Default)]
struct Record<'a> {
    points: f64,
    games: u64,
    win: Option<&'a Witness>,
    loss: Option<&'a Witness>,
}

impl Record<'_> {
    fn share(self) -> Estimate {
        statistics::share(self.points, self.games)
    }

    fn chance(self) -> f64 {
        let games = self.games as f64;
        if self.games < statistics::MIN_GAMES {
            1.0
        } else {
            statistics::chance(self.points - games / 2.0, games.sqrt() / 2.0)
        }
    }
}

fn record<'a>(draft: &Draft<'a>, ours: usize, theirs: usize) -> Record<'a> {
    let Some(tally) = draft.tallies.get(&Key::Duel(ours.min(theirs), ours.max(theirs))) else {
        return Record::default();
    };
    let games = tally.count();
    let high = tally.high.as_ref();
    let low = tally.low.as_ref();
    let points = tally.sum().clamp(0.0, games as f64);
    if ours < theirs {
        Record { points, games, win: high, loss: low }
    } else {
        Record { points: games as f64 - points, games, win: low, loss: high }
    }
}

fn against_the_field<'a>(row: &[Record<'a>]) -> Record<'a> {
    row.iter().fold(Record::default(), |all, it| Record {
        points: all.points + it.points,
        games: all.games.saturating_add(it.games),
        win: all.win.or(it.win),
        loss: all.loss.or(it.loss),
    })
}

pub(super) fn write(draft: &mut Draft) {
    let entrants = draft.entrants;
    let all = 0..entrants.len();
    let records: Vec<Vec<_>> =
        all.clone().map(|a| all.clone().map(|b| record(draft, a, b)).collect()).collect();
    if records.iter().flatten().all(|it| it.games == 0) {
        return;
    }
    let noun = if entrants[0].deck.is_some() { "deck" } else { "player" };
    let points: Vec<_> =
        records.iter().map(|row| row.iter().map(|it| it.points).collect()).collect();
    let ratings = statistics::ratings(&points);
    let mut order: Vec<_> = all.collect();
    order.sort_by(|&a, &b| ratings[b].value.total_cmp(&ratings[a].value));

    let columns =
        [("against the field", Unit::Share, Look::Bar), ("rating", Unit::Rating, Look::Plain)];
    let mut standings = Table::new("standings", noun, columns);
    let columns =
        order.iter().map(|&it| (format!("v {}", entrants[it].name), Unit::Share, Look::Shaded));
    let mut matrix = Table::new("matchups", noun, columns);
    for &entrant in &order {
        let row = &records[entrant];
        let name = &entrants[entrant].name;
        standings.add(
            name,
            [against_the_field(row).share(), ratings[entrant]].map(|it| Some(it.into())),
        );
        matrix.add(
            name,
            order.iter().map(|&other| (row[other].games > 0).then(|| row[other].share().into())),
        );
        claim_standing(draft, entrant, against_the_field(row));
    }
    let mut meaning =
        "Each figure is a share of the points, with seats exchanged and a draw as half.".to_owned();
    if draft.roster.decks.len().max(draft.roster.plans.len() + 1) > MAX_ENTRANTS {
        meaning = format!("{meaning} Only the first {MAX_ENTRANTS} take part.");
    }
    claim_circles(draft, &records);
    let blocks = vec![Block::Text(meaning), Block::Table(standings), Block::Table(matrix)];
    draft.sections.push(Section::new(format!("Which {noun} wins?"), Prominence::Open, blocks));
}

/// That one bot beats another is no fault of the game's, so it weighs little.
fn claim_standing(draft: &mut Draft, entrant: usize, record: Record) {
    let entrant = &draft.entrants[entrant];
    let chance = draft.test(record.chance());
    let lead = record.share().value - 0.5;
    if lead.abs() <= BALANCED {
        return;
    }
    let share = percent(record.share());
    let (text, weight) = match (&entrant.deck, lead > 0.0) {
        (Some(_), true) => (
            format!("The deck {} is too strong: it wins {share} against the field.", entrant.name),
            35.0,
        ),
        (Some(_), false) => (
            format!("The deck {} is too weak: it wins {share} against the field.", entrant.name),
            25.0,
        ),
        (None, true) => {
            (format!("{} takes {share} of the points against the field.", entrant.name), -20.0)
        }
        (None, false) => return,
    };
    draft
        .claim("standing", vec![entrant.name.clone()], text, (record.share(), record.games))
        .weighing(weight + 80.0 * lead.abs())
        .by_chance(chance)
        .shown_by(if lead > 0.0 { record.win } else { record.loss })
        .played_by(&entrant.bot);
}

/// A circle is only as sure as the least sure of its three edges.
fn claim_circles(draft: &mut Draft, records: &[Vec<Record>]) {
    let all = 0..records.len();
    for (a, row) in records.iter().enumerate() {
        row[a + 1..].iter().for_each(|it| _ = draft.test(it.chance()));
    }
    let triples = all
        .clone()
        .flat_map(|a| (a + 1..all.end).flat_map(move |b| (a + 1..all.end).map(move |c| [a, b, c])));
    let edges = |[a, b, c]: [usize; 3]| [records[a][b], records[b][c], records[c][a]];
    let doubt = |circle| edges(circle).into_iter().map(Record::chance).fold(0.0, f64::max);
    let mut circles: Vec<_> =
        triples.filter(|&it| edges(it).iter().all(|edge| edge.share().value > 0.5)).collect();
    circles.sort_by(|&a, &b| doubt(a).total_cmp(&doubt(b)));
    for circle in circles.into_iter().take(MAX_CIRCLES) {
        let names = circle.map(|it| draft.entrants[it].name.clone());
        let [a, b, c] = &names;
        let [first, second, third] = edges(circle).map(|it| percent(it.share()));
        let text = format!(
            "There is a circle: {a} takes {first} from {b}, {b} {second} from {c}, and {c} {third} from {a}."
        );
        let [edge, ..] = edges(circle);
        draft
            .claim("circle", names.into(), text, (edge.share(), edge.games))
            .weighing(30.0)
            .by_chance(doubt(circle))
            .shown_by(edge.win);
    }
}
