//! Deck lists, with a line such as `2 Captain` for each card.

use std::collections::BTreeMap;

use turnback_core::TextFile;

use super::{Catalog, Source};
use crate::ids::{FaceId, Name, key};
use crate::language::syntax::DeckRule;
use crate::limits::MAX_CARDS;
use crate::mistake::{Checked, Mistakes, Spot, Texts};

/// The cards of each list. All are checked, whether or not they are dealt.
pub(crate) fn read_decks(
    source: &Source,
    rule: &DeckRule,
    catalog: &Catalog,
    texts: &mut Texts,
    mistakes: &mut Mistakes,
) -> Vec<Vec<FaceId>> {
    let reader = DeckReader::new(catalog, rule);
    let read = |file: &TextFile| {
        let mistakes_before = mistakes.count();
        let counts = reader.counts(&file.text, texts.add_file(&file.name, &file.text), mistakes);
        let counts = counts.into_iter().filter(|_| mistakes.count() == mistakes_before);
        counts.flat_map(|(face, count)| std::iter::repeat_n(face, count as usize)).collect()
    };
    let decks: Vec<Vec<_>> = source.decks.iter().map(read).collect();
    if decks.is_empty() {
        let remedy = "Put one in `decks/first.txt`, with a line such as `2 Captain` for each card.";
        mistakes.add(rule.spot.mistake("the game has no deck list", remedy));
    }
    decks
}

pub(crate) struct DeckReader<'a> {
    faces: BTreeMap<Name, FaceId>,
    catalog: &'a Catalog,
    rule: &'a DeckRule,
}

impl<'a> DeckReader<'a> {
    pub(crate) fn new(catalog: &'a Catalog, rule: &'a DeckRule) -> Self {
        let faces = catalog.cards.iter().map(|card| key(&card.name)).zip((0..).map(FaceId::at));
        Self { faces: faces.collect(), catalog, rule }
    }

    /// How many a list has of each card.
    pub(crate) fn counts(
        &self,
        list: &str,
        start: Spot,
        mistakes: &mut Mistakes,
    ) -> BTreeMap<FaceId, u32> {
        let mistakes_before = mistakes.count();
        let mut counts: BTreeMap<FaceId, u32> = BTreeMap::new();
        for (text, line) in list.lines().zip(1..) {
            if mistakes.is_full() {
                break;
            }
            let spot = Spot { line, ..start };
            let Some((count, face)) = mistakes.note(self.line(text, spot)).flatten() else {
                continue;
            };
            let copies = counts.entry(face).or_default();
            *copies = copies.saturating_add(count);
            if let Some(most) = self.rule.most_of_a_name.filter(|most| *copies > *most) {
                let cause = format_args!(
                    "this makes {copies} of {}",
                    self.catalog.cards[face.index()].name
                );
                mistakes
                    .add(spot.mistake(cause, format_args!("The rules allow {most} of a name.")));
            }
        }
        let size: u64 = counts.values().map(|&count| u64::from(count)).sum();
        let (least, most) =
            (*self.rule.sizes.start(), *self.rule.sizes.end().min(&(MAX_CARDS as u32)));
        if !(least.into()..=most.into()).contains(&size) {
            let wanted =
                if least == most { least.to_string() } else { format!("{least} to {most}") };
            let remedy = format_args!("The rules ask for {wanted}.");
            let mistake = start.mistake(format_args!("this deck has {size} cards"), remedy);
            // A line that could not be read is reason enough for a wrong size.
            mistakes.note(if mistakes.count() == mistakes_before { Err(mistake) } else { Ok(()) });
        }
        counts
    }

    /// `2 Captain`, `2x Captain`, `Captain x2` or `Captain`. One that is only a comment is none.
    pub(crate) fn line(&self, line: &str, spot: Spot) -> Checked<Option<(u32, FaceId)>> {
        let face = |name: &str| self.faces.get(&key(name)).copied();
        let bare = line.split('#').next().unwrap_or_default().trim();
        for line in [line.trim(), bare] {
            let (count, name) = counted(line);
            if let Some(found) = face(line).map(|it| (1, it)).or(face(name).map(|it| (count, it))) {
                return Ok(Some(found));
            }
        }
        if bare.is_empty() {
            return Ok(None);
        }
        Err(spot.unknown(
            "card",
            counted(bare).1,
            self.catalog.cards.iter().map(|card| &*card.name),
        ))
    }
}

/// The count that a line begins or ends with, or else 1, and the rest of it.
pub(crate) fn counted(line: &str) -> (u32, &str) {
    let is_a_gap = |it: char| it.is_whitespace() || it == ',' || it == ';';
    let count = |word: &str| word.trim_matches(['x', 'X', '×']).parse().ok();
    let before = line.split_once(is_a_gap).and_then(|(word, name)| Some((count(word)?, name)));
    let after = || line.rsplit_once(is_a_gap).and_then(|(name, word)| Some((count(word)?, name)));
    before.or_else(after).map_or((1, line), |(count, name)| (count, name.trim_matches(is_a_gap)))
}
