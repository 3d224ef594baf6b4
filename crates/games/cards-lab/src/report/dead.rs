//! Which cards are dead?

use turnback_lab::document::{Block, Look, Prominence, Section, Table, Unit};

use super::{Draft, and, percent};
use crate::ledger::{Card, Key, Tally};

/// What is surely rarer than this is worth a word.
const SELDOM: f64 = 0.05;
/// So is a card that is surely on offer in fewer games than this.
const SHUT_OUT: f64 = 0.2;

/// Whether a card was hardly ever on offer.
pub(super) fn is_shut_out(offered: &Tally) -> bool {
    offered.share().high < SHUT_OUT
}

pub(super) fn write(draft: &mut Draft) {
    let tallies = draft.tallies;
    let roster = draft.roster;
    let titles = ["on offer, when at hand", "taken, when on offer", "stuck in hand"];
    let mut cards = Table::new("offers", "card", titles.map(|it| (it, Unit::Share, Look::Plain)));
    let titles = ["went ahead", "then changed anything"];
    let mut abilities =
        Table::new("abilities", "ability", titles.map(|it| (it, Unit::Share, Look::Plain)));
    let share = |key| tallies.get(&key).map(|tally| tally.share().into());
    let mut unseen = Vec::new();
    for (card, info) in roster.cards.iter().enumerate() {
        let cells = [Key::Offered(card), Key::Taken(card), Key::Stuck(card)].map(share);
        if cells.iter().any(Option::is_some) {
            cards.add(&*info.name, cells);
        } else {
            unseen.push(card);
        }
        for place in 0..info.abilities.len() {
            let name = if info.abilities.len() > 1 {
                format!("{} {}", info.name, place + 1)
            } else {
                info.name.to_string()
            };
            abilities.add(name, [Key::Fired(card, place), Key::Worked(card, place)].map(share));
        }
        if !claim_shut_out(draft, card) {
            claim_abilities(draft, card);
        }
    }
    // A card that is picked is often played with no question asked, and so seems never to be taken.
    if tallies.iter().any(|(key, _)| matches!(key, Key::Action(_))) {
        claim_shunned(draft);
    }
    cards.sort_by(0);
    cards.rows.reverse();
    let meaning = "Each figure is a share of games. A card is at hand in a player's hand, or where others are for sale. It is stuck if it is never played, and still held at the end.";
    let mut blocks = vec![Block::Text(meaning.to_owned())];
    if !unseen.is_empty() {
        blocks.push(Block::Text(format!("Never at hand: {}.", and(&draft.names(&unseen)))));
    }
    blocks
        .extend([cards, abilities].into_iter().filter(|it| !it.rows.is_empty()).map(Block::Table));
    draft.sections.push(Section::new("Which cards are dead?", Prominence::Folded, blocks));
}

fn claim_shut_out(draft: &mut Draft, card: Card) -> bool {
    let Some(tally) = draft.tallies.ample(&Key::Offered(card)).filter(|it| is_shut_out(it)) else {
        return false;
    };
    let name = &draft.roster.cards[card].name;
    let is_never = tally.sum() == 0.0;
    let how_often = if is_never { "never" } else { "hardly ever" };
    let why =
        tally.low.iter().flat_map(|it| &it.remarks).map(|why| format!(" The table says `{why}`."));
    let text = format!(
        "{name} can {how_often} be played: it is on offer in {} of the games in which it is at hand.{}",
        percent(tally.share()),
        why.collect::<String>()
    );
    draft
        .claim("unplayable", draft.names(&[card]), text, (tally.share(), tally.count()))
        .weighing(95.0 - 150.0 * tally.share().value)
        .shown_by(tally.low.as_ref());
    true
}

fn claim_abilities(draft: &mut Draft, card: Card) {
    let info = &draft.roster.cards[card];
    let players = draft.with_scouts();
    for (place, ability) in info.abilities.iter().enumerate() {
        let faults = [
            (Key::Fired(card, place), "never goes ahead: it does in", "somebody has the card"),
            (Key::Worked(card, place), "never changes anything: it does in", "it goes ahead"),
        ];
        for (key, fault, whole) in faults {
            let Some(tally) = draft.tallies.ample(&key).filter(|it| it.sum() == 0.0) else {
                continue;
            };
            let wording = ability.wording.split_whitespace().collect::<Vec<_>>().join(" ");
            let text = format!(
                "{}'s ability {fault} {} of the games in which {whole}. It reads `{wording}`.",
                info.name,
                percent(tally.share())
            );
            draft
                .claim("idle", draft.names(&[card]), text, (tally.share(), tally.count()))
                .weighing(if tally.share().high < SELDOM { 85.0 } else { 40.0 })
                .shown_by(tally.low.as_ref())
                .played_by(&players);
        }
    }
}

/// They make one finding, as this says as much about the bot as about the cards.
fn claim_shunned(draft: &mut Draft) {
    let taken = |card| Some((card, draft.tallies.ample(&Key::Taken(card))?));
    let shunned =
        (0..draft.roster.cards.len()).filter_map(taken).filter(|it| it.1.share().high < SELDOM);
    let (cards, tallies): (Vec<_>, Vec<_>) = shunned.unzip();
    let Some(most) = tallies.iter().max_by(|a, b| a.share().high.total_cmp(&b.share().high)) else {
        return;
    };
    let names = draft.names(&cards);
    let text = format!(
        "{} seldom takes {}: at most in {} of the games in which it could.",
        draft.bot,
        and(&names),
        percent(most.share())
    );
    draft
        .claim("shunned", names, text, (most.share(), most.count()))
        .weighing(20.0)
        .shown_by(most.low.as_ref());
}
