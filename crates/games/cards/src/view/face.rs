//! What is printed on a card.

use serde::{Deserialize, Serialize};

use super::Figure;
use crate::ids::{FaceId, Name, PropertyId};
use crate::item::Item;
use crate::moves::Thing;
use crate::program::{Program, Property, Source};

/// What is printed on a card.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct FaceView {
    /// Its name.
    pub name: Name,
    /// The place of its row among those of the sheet.
    pub row: u32,
    /// Its tags, and its filled cells in `type` and in the columns that the rules read.
    pub figures: Vec<Figure>,
    /// What it does.
    pub text: Name,
    /// Its cell in the column `art`.
    #[serde(default, skip_serializing_if = "str::is_empty")]
    pub art: Name,
    /// Its cell in the column `colour`.
    #[serde(default, skip_serializing_if = "str::is_empty")]
    pub colour: Name,
    /// The same for all the cards of one sort, such as the tricks.
    pub family: u32,
}

impl Property {
    /// Whether cards show what they have in it.
    pub(crate) fn is_printed(&self) -> bool {
        (self.is_used || self.is_tag || self.name.eq_ignore_ascii_case("type")) && !self.is_quiet
    }
}

impl FaceView {
    /// A card of which only the name is known. That says all of one of the standard deck.
    pub fn named(name: Name) -> Self {
        Self { name, ..Self::default() }
    }

    pub(crate) fn of(program: &Program, id: FaceId) -> Self {
        let face = program.face(id);
        let printed = |(property, place): (&Property, PropertyId)| {
            let Source::Printed(column) = &property.of_card else { return None };
            let value = match column[id.index()] {
                _ if !property.is_printed() => return None,
                Item::Number(number) if face.filled.contains(&place) => Thing::Number(number),
                Item::Word(word) => Thing::Word(program[word].clone()),
                Item::Yes => Thing::Truth(true),
                _ => return None,
            };
            Some(Figure { name: property.name.clone(), value: vec![value] })
        };
        let properties = program.properties.iter().zip((0..).map(PropertyId));
        Self {
            name: program[id].clone(),
            row: id.0,
            figures: properties.filter_map(printed).collect(),
            text: face.text.clone(),
            art: face.art.clone(),
            colour: face.colour.clone(),
            family: face.family,
        }
    }
}
