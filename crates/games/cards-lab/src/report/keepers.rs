//! How players fared who ended up with each card. It shows what the deal cannot, in a draft or where
//! cards are stolen, but only as what goes with winning.

use turnback_lab::document::{Block, Look, Prominence, Section, Table, Unit};

use super::{Draft, in_games, percent};
use crate::ledger::{Card, Key, Tally};

const MEANING: &str = "How many more games in 100 than their share players won who had each card in an open zone, and did not lose it to another player. It shows what goes with winning, and not what causes it.";
/// Winners come by more and better cards, so only a wide gap is worth a word.
const STRIKING: f64 = 0.15;
/// From here on, that a card changes hands is part of the story.
const OFTEN: f64 = 0.2;

pub(super) fn write(draft: &mut Draft) {
    let tallies = draft.tallies;
    let roster = draft.roster;
    let columns = [
        ("more wins in 100", Unit::Points, Look::Bar),
        ("games in which it changed hands", Unit::Share, Look::Plain),
    ];
    let mut table = Table::new("keepers", "card", columns);
    for (card, info) in roster.cards.iter().enumerate() {
        let Some(kept) = tallies.ample(&Key::Kept(card)) else { continue };
        let lost = tallies.get(&Key::Lost(card)).map(|it| it.share().into());
        table.add(&*info.name, [Some(kept.mean().into()), lost]);
        claim(draft, card, kept);
    }
    table.sort_by(0);
    if !table.rows.is_empty() {
        let blocks = vec![Block::Text(MEANING.to_owned()), Block::Table(table)];
        draft.sections.push(Section::new(
            "Who ended up with each card?",
            Prominence::Folded,
            blocks,
        ));
    }
}

fn claim(draft: &mut Draft, card: Card, kept: &Tally) {
    let chance = draft.test(kept.chance_from(0.0));
    let gain = kept.mean();
    let dealt = draft.tallies.ample(&Key::Dealt(card)).map(Tally::mean);
    let shows_in_the_deal = dealt.is_some_and(|it| it.value > gain.value / 2.0);
    if gain.low < STRIKING || shows_in_the_deal {
        return;
    }
    let lost = draft.tallies.get(&Key::Lost(card)).map(Tally::share).filter(|it| it.low > OFTEN);
    let theft = lost.map(|it| format!(" It changes hands in {} of its games.", percent(it)));
    let text = format!(
        "{} may be strong: players who end up with it win {}.{} That is no proof, as winners may simply come by it. Try a weaker version.",
        draft.roster.cards[card].name,
        in_games(gain),
        theft.unwrap_or_default()
    );
    draft
        .claim("kept", draft.names(&[card]), text, (gain, kept.count()))
        .weighing(30.0 + 80.0 * gain.value)
        .by_chance(chance)
        .shown_by(kept.high.as_ref());
}
