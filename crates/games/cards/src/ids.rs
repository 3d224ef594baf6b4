//! Names, and the numbers by which the parts of a game refer to each other.

use serde::{Deserialize, Serialize};

/// A name as the designer wrote it. It is cheap to copy, as every move and event has some.
pub type Name = smol_str::SmolStr;

/// A name without what people vary as they type it: letter case, and what joins its words.
pub(crate) fn key(name: &str) -> Name {
    let mut key = String::new();
    for letter in name.trim().chars().flat_map(char::to_lowercase) {
        let is_a_hyphen = letter == '-' && key.ends_with(char::is_alphabetic);
        match letter {
            '’' | '‘' => key.push('\''),
            _ if !letter.is_whitespace() && letter != '_' && !is_a_hyphen => key.push(letter),
            _ if key.ends_with(' ') => {}
            _ => key.push(' '),
        }
    }
    key.into()
}

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident,)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        pub(crate) struct $name(pub(crate) u32);

        impl $name {
            pub(crate) const fn at(index: usize) -> Self {
                Self(index as u32)
            }

            pub(crate) const fn index(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}

ids! {
    /// A file, or a cell of a sheet.
    TextId,
    /// A word that a value can be. The first ones are the names of the cards, and stand for their faces.
    WordId,
    /// One card of a match.
    CardId,
    /// A zone as the rules declare it.
    ZoneId,
    /// One player's zone, or a shared one.
    PileId,
    PropertyId,
    FormulaId,
    VerbId,
    RoutineId,
    AbilityId,
    /// Something that abilities can be attached to: a moment of a verb, a property, or a block's name.
    HookId,
    /// A variable's place among those of its routine.
    Slot,
}

/// A row of the sheet, by the word that is its name.
pub(crate) type FaceId = WordId;

/// Lets a list that is a field be indexed by its own kind of number.
macro_rules! indexed {
    ($owner:ty: $($id:ty => $field:ident: $item:ty,)*) => {$(
        impl std::ops::Index<$id> for $owner {
            type Output = $item;

            fn index(&self, id: $id) -> &$item {
                &self.$field[id.index()]
            }
        }

        impl std::ops::IndexMut<$id> for $owner {
            fn index_mut(&mut self, id: $id) -> &mut $item {
                &mut self.$field[id.index()]
            }
        }
    )*};
}

pub(crate) use indexed;
