//! How players fared whose cards met each zone and verb. This says what goes with winning, and not
//! what causes it.

use std::collections::BTreeMap;

use turnback_lab::document::{Block, Look, Prominence, Section, Table, Unit};
use turnback_lab::{Estimate, statistics};

use super::Draft;
use crate::ledger::{Card, Key, Meeting, Tally};

const MEANING: &str = "Wins of the players who could have had each card: of all, of those with whom it did this, and of the rest. The gap between the last two is taken within games of like length. It shows what goes with winning, and not what causes it.";

/// By the band of the games' length.
type Bands<'a> = BTreeMap<u8, &'a Tally>;

pub(super) fn write(draft: &mut Draft) {
    let tallies = draft.tallies;
    let mut could: BTreeMap<Card, Bands> = BTreeMap::new();
    let mut met: BTreeMap<&Meeting, BTreeMap<Card, Bands>> = BTreeMap::new();
    for (key, tally) in tallies.iter() {
        match key {
            Key::Could(card, band) => could.entry(*card).or_default().insert(*band, tally),
            Key::Met(card, meeting, band) => {
                met.entry(meeting).or_default().entry(*card).or_default().insert(*band, tally)
            }
            _ => None,
        };
    }
    let mut sections = Vec::new();
    for (meeting, cards) in met {
        let (key, title, is_main) = match meeting {
            Meeting::Zone(zone) => (
                format!("zone {zone}"),
                format!("Cards that came to {zone}"),
                draft.roster.hands.contains(zone),
            ),
            Meeting::Verb(verb) => {
                let is_an_action = tallies.get(&Key::Action(verb.clone())).is_some();
                (format!("verb {verb}"), format!("Cards that met the verb {verb}"), is_an_action)
            }
        };
        let shares = ["all", "when it did", "when not"].map(|it| (it, Unit::Share, Look::Plain));
        let columns = [("gap", Unit::Points, Look::Bar)].into_iter().chain(shares);
        let mut table =
            Table::new(key, "card", columns.chain([("first turn", Unit::Mean, Look::Plain)]));
        for (card, did) in cards {
            let Some((could, info)) = could.get(&card).zip(draft.roster.cards.get(card)) else {
                continue;
            };
            let [all, those]: [Tally; 2] = [could, &did].map(|bands| bands.values().copied().sum());
            let rest = all.count().saturating_sub(those.count());
            let not =
                (rest > 0).then(|| statistics::share((all.sum() - those.sum()).max(0.0), rest));
            let when = tallies.get(&Key::When(card, meeting.clone())).map(Tally::mean);
            let figures = [gap(could, &did), Some(all.share()), Some(those.share()), not, when];
            table.add(&*info.name, figures.map(|it| it.map(Into::into)));
        }
        table.sort_by(0);
        let prominence = if is_main { Prominence::Folded } else { Prominence::Buried };
        sections.push(Section::new(
            title,
            prominence,
            vec![Block::Text(MEANING.to_owned()), Block::Table(table)],
        ));
    }
    sections.sort_by_key(|section| section.prominence == Prominence::Buried);
    draft.sections.extend(sections);
}

/// The mean of each band's gap, by Mantel and Haenszel's weights.
fn gap(could: &Bands, did: &Bands) -> Option<Estimate> {
    let mut weights = 0.0;
    let mut gaps = 0.0;
    for (those, all) in did.iter().filter_map(|(band, those)| Some((those, could.get(band)?))) {
        let (with, whole) = (those.count() as f64, all.count() as f64);
        weights += with * (whole - with) / whole;
        gaps += those.sum() - with * all.sum() / whole;
    }
    // The fates of two players in one game are tied, which at most doubles the variance.
    let error = (2.0 * 0.25 / weights).sqrt();
    (weights >= statistics::MIN_GAMES as f64).then(|| statistics::around(gaps / weights, error))
}
