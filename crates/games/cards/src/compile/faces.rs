//! What is printed on each card, beside its properties.

use crate::folder::{Card, Catalog, Column, Entry};
use crate::ids::{Name, key};
use crate::language::syntax::Ability;
use crate::program::Face;
use crate::prose::Glossary;

/// The first of these columns that a sheet has gives its cards their colours, unless they name one.
const SORTS: [&str; 6] = ["type", "kind", "suit", "faction", "class", "element"];

pub(super) fn faces(
    catalog: &Catalog,
    abilities: &[Vec<Ability>],
    glossary: &Glossary,
) -> Vec<Face> {
    let column = |names: &[&str]| {
        names.iter().find_map(|&name| catalog.columns.iter().find(|it| key(&it.name) == name))
    };
    let colours = column(&["colour", "color"]);
    let sorts = colours.into_iter().chain(column(&SORTS));
    let mut families = Vec::new();
    let face = |((card, abilities), row): ((&Card, &Vec<Ability>), usize)| {
        let sort = sorts.clone().find_map(|column| word(column, row)).unwrap_or(&card.name);
        let family = families.iter().position(|it| it == sort).unwrap_or(families.len());
        families.extend((family == families.len()).then(|| sort.clone()));
        let generated = || glossary.card_text(abilities).into();
        Face {
            text: Some(card.text.clone()).filter(|it| !it.is_empty()).unwrap_or_else(generated),
            art: card.art.clone(),
            colour: colours.and_then(|column| word(column, row)).cloned().unwrap_or_default(),
            family: family as u32,
            is_plain: card.is_plain,
            ..Face::default()
        }
    };
    catalog.cards.iter().zip(abilities).zip(0..).map(face).collect()
}

fn word(column: &Column, row: usize) -> Option<&Name> {
    if let Entry::Word(word) = &column.entries[row] { Some(word) } else { None }
}
