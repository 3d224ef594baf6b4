//! All the faces that a viewer has been shown. A card in the air may be in no view.

use std::borrow::Cow;
use std::collections::BTreeMap;

use turnback_cards::{CardsView, FaceView, Name};
use turnback_cards_press::Standard;

#[derive(Clone, Default)]
pub struct Faces(BTreeMap<Name, FaceView>);

impl Faces {
    pub fn of(view: &CardsView) -> Self {
        let mut faces = Self::default();
        faces.learn(view);
        faces
    }

    pub fn learn(&mut self, view: &CardsView) {
        for face in &view.faces {
            self.0.entry(face.name.clone()).or_insert_with(|| face.clone());
        }
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.contains_key(name) || Standard::named(name).is_some()
    }

    pub fn get(&self, name: &Name) -> Cow<'_, FaceView> {
        self.0.get(name).map_or_else(|| Cow::Owned(FaceView::named(name.clone())), Cow::Borrowed)
    }

    /// A card's place in the sheet.
    pub fn row(&self, name: &Name) -> u32 {
        let known = self.0.get(name).map(|face| face.row);
        known.or_else(|| Standard::named(name).map(Standard::row)).unwrap_or(u32::MAX)
    }
}

/// What a card is called aloud.
pub fn spoken(name: &str) -> String {
    Standard::named(name).map_or_else(|| name.to_owned(), Standard::in_words)
}

/// A text with such as `Q♠` for each `QS`.
pub fn with_suits(text: &str) -> String {
    let word = |word: &str| {
        let name = word.trim_end_matches(|it: char| !it.is_alphanumeric());
        Standard::named(name).map_or(word.to_owned(), |card| card.in_short() + &word[name.len()..])
    };
    text.split_inclusive(' ').map(word).collect()
}
