//! What can be broken: the decks or plans that a search has found.

use turnback_lab::document::{Block, Listing, Look, Prominence, Section, Table, Unit};

use super::{Draft, and, percent};
use crate::ledger::{Climb, Key, Tally};

pub(super) fn write(draft: &mut Draft) {
    let tallies = draft.tallies;
    let entrants = draft.entrants;
    let proofs =
        |number| (0..entrants.len()).map(move |entrant| tallies.get(&Key::Proof(number, entrant)));
    let climbs = draft
        .ledger
        .climbs
        .iter()
        .map(|(&number, climb)| (number, climb, proofs(number).flatten().sum()));
    let mut climbs: Vec<(u64, &Climb, Tally)> = climbs.collect();
    climbs.sort_by(|a, b| b.2.share().value.total_cmp(&a.2.share().value));
    let has_decks = draft.roster.deck_limits.is_some();
    let (noun, ending) = if has_decks { ("deck", "txt") } else { ("plan", "plan") };
    for (rank, (number, climb, proof)) in climbs.into_iter().enumerate() {
        let name = format!("found-{}", number.saturating_add(1));
        let text = climb.text.clone();
        let mut blocks =
            vec![Block::Listing(Listing { file: Some(format!("{name}.{ending}")), text })];
        if proof.count() == 0 {
            blocks.push(Block::Text("It has not yet been tried on fresh seeds.".to_owned()));
        } else {
            let mut table = Table::new(
                &name,
                "against",
                [("its share of the points, on fresh seeds", Unit::Share, Look::Bar)],
            );
            for (entrant, tally) in entrants.iter().zip(proofs(number)) {
                table.add(&entrant.name, [tally.map(|it| it.share().into())]);
            }
            blocks.push(Block::Table(table));
            claim(draft, noun, &name, climb, &proof);
        }
        let prominence = if rank == 0 { Prominence::Open } else { Prominence::Folded };
        draft.sections.push(Section::new(format!("The {noun} {name}"), prominence, blocks));
    }
}

fn claim(
    draft: &mut Draft,
    noun: &str,
    name: &str,
    Climb { start, best, .. }: &Climb,
    proof: &Tally,
) {
    let chance = draft.test(proof.chance_from(0.5));
    if proof.share().value <= 0.5 {
        return;
    }
    let mut added: Vec<_> =
        best.cards().filter(|&card| best.copies(card) > start.copies(card)).collect();
    added.sort_unstable();
    let names = draft.names(&added);
    let gist = if names.is_empty() {
        String::new()
    } else {
        format!(" The search put in {}.", and(&names))
    };
    let text = format!(
        "The {noun} {name} beats the field: it takes {} of the points.{gist}",
        percent(proof.share())
    );
    let bot = if noun == "deck" { draft.bot.to_owned() } else { format!("plan:{name}") };
    draft
        .claim("list", names, text, (proof.share(), proof.count()))
        .weighing(100.0 * proof.share().value)
        .by_chance(chance)
        .shown_by(proof.high.as_ref())
        .played_by(&bot);
}
