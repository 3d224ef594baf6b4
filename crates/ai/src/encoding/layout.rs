//! The fields of an observation, and the list of actions.

use std::hash::Hasher;
use std::ops::RangeInclusive;

use serde::Serialize;

/// What an [`Encoding`](super::Encoding) gives for one setup.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Layout {
    version: u32,
    pub(crate) fields: Vec<Field>,
    pub(crate) actions: Vec<String>,
    #[serde(skip)]
    pub(crate) max_parts: i16,
    has_text: bool,
}

/// An array of whole numbers within bounds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Field {
    pub(crate) name: String,
    pub(crate) shape: Vec<usize>,
    pub(crate) low: i16,
    pub(crate) high: i16,
    #[serde(skip)]
    pub(crate) size: usize,
    #[serde(skip)]
    pub(crate) board: Option<Symmetry>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Symmetry {
    None,
    Mirror,
}

impl Field {
    /// An array of any shape. Its bounds must take in 0.
    pub fn new<const N: usize>(name: &str, shape: [usize; N], bounds: RangeInclusive<i16>) -> Self {
        Self {
            name: name.to_owned(),
            shape: shape.into(),
            low: (*bounds.start()).min(0),
            high: (*bounds.end()).max(0),
            size: shape.iter().product(),
            board: None,
        }
    }

    /// A board of rows, columns and kinds of piece, with a 1 where a cell has that kind. Bots that
    /// learn look for patterns in it.
    pub fn board(name: &str, shape: [usize; 3]) -> Self {
        Self { board: Some(Symmetry::None), ..Self::new(name, shape, 0..=1) }
    }

    /// Says that a board is worth the same with left and right exchanged.
    pub fn mirrored(self) -> Self {
        Self { board: self.board.and(Some(Symmetry::Mirror)), ..self }
    }
}

impl Layout {
    /// Some fields, and no actions yet. Raise `version` whenever a number comes to mean something
    /// else, so that what was learned before can be told.
    pub fn new(version: u32, fields: impl IntoIterator<Item = Field>) -> Self {
        let fields = fields.into_iter().collect();
        Self { version, fields, actions: Vec::new(), max_parts: 1, has_text: false }
    }

    /// Adds actions by their names, and gives the number of the first.
    pub fn add_actions(&mut self, names: impl IntoIterator<Item = impl ToString>) -> usize {
        let first = self.actions.len();
        self.actions.extend(names.into_iter().map(|name| name.to_string()));
        first
    }

    /// Says that a move takes up to so many actions. The observation then ends with a field
    /// `picked`, which has for each action its place in the move so far, from 1.
    pub fn in_parts(self, most: u8) -> Self {
        Self { max_parts: most.into(), ..self }
    }

    /// Has learners told the seat's events in words too.
    pub fn with_text(self) -> Self {
        Self { has_text: true, ..self }
    }

    /// How many numbers an observation has.
    #[doc(hidden)]
    pub fn size(&self) -> usize {
        self.fields.iter().map(|field| field.size).sum()
    }

    /// An observation with one field has that field's shape, and any other is flat.
    #[doc(hidden)]
    pub fn shape(&self) -> Vec<usize> {
        if let [only] = &self.fields[..] { only.shape.clone() } else { vec![self.size()] }
    }

    /// Whether learners are told their events in words.
    #[doc(hidden)]
    pub fn has_text(&self) -> bool {
        self.has_text
    }

    /// The names of the actions.
    #[doc(hidden)]
    pub fn actions(&self) -> &[String] {
        &self.actions
    }

    /// As programs are told it.
    #[doc(hidden)]
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).unwrap_or_default()
    }

    /// A number that changes with any of it.
    pub(crate) fn edition(&self) -> u32 {
        let mut hasher = fnv::FnvHasher::default();
        hasher.write(self.to_json().as_bytes());
        hasher.finish() as u32
    }
}
