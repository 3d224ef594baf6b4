//! The events that one viewer may know of, read at that viewer's own pace.

use super::line::Dated;
use crate::{Audience, Game, Told, Viewer};

/// A viewer's events from the start of the match up to the moment shown.
#[derive(Clone)]
pub struct Feed<G: Game> {
    pub(super) events: im::Vector<Dated<G>>,
    pub(super) end: Cursor,
    pub(super) viewer: Viewer,
}

/// How far a reader has got in a [`Feed`]. The default is its start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cursor {
    pub(super) line: usize,
    pub(super) read: usize,
}

/// What a reader had not yet read.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct News<G: Game> {
    /// The match went back in time. The reader must forget what it knew: `events` starts over.
    pub rewound: bool,
    /// The events, oldest first.
    pub events: Vec<G::Event>,
}

impl<G: Game> Feed<G> {
    /// An empty one, for events that come from elsewhere. To the readers of a feed with another
    /// number, the match has gone back in time.
    #[doc(hidden)]
    pub fn numbered(number: usize) -> Self {
        Self {
            events: im::Vector::new(),
            end: Cursor { line: number, read: 0 },
            viewer: Viewer::Spectator,
        }
    }

    /// Adds an event to such a feed.
    #[doc(hidden)]
    pub fn push(&mut self, event: G::Event) {
        self.events.push_back((0, Told { audience: Audience::Everyone, event }));
        self.end.read = self.events.len();
    }

    /// A cursor with at most so many events after it.
    #[doc(hidden)]
    pub fn near_end(&self, events: usize) -> Cursor {
        Cursor { read: self.end.read.saturating_sub(events), ..self.end }
    }

    /// A cursor from before the match went back in time, for a reader who need not start over.
    #[doc(hidden)]
    pub fn carry_over(&self, cursor: Cursor) -> Cursor {
        Cursor { read: cursor.read.min(self.end.read), ..self.end }
    }

    /// The step of each event that would be [read](Self::read) after a cursor of this feed.
    #[doc(hidden)]
    pub fn steps_after(&self, cursor: Cursor) -> Vec<usize> {
        self.heard_from(cursor.read).map(|(step, _)| step).collect()
    }

    /// The viewer's events from a place on, each with its step.
    fn heard_from(&self, place: usize) -> impl Iterator<Item = (usize, &G::Event)> {
        let unread = (place..self.end.read).map(|index| &self.events[index]);
        unread.filter_map(|(step, told)| Some((*step, told.heard_by(self.viewer)?)))
    }

    /// The events after the cursor, which moves to the end.
    pub fn read(&self, cursor: &mut Cursor) -> News<G> {
        let rewound = cursor.line != self.end.line || cursor.read > self.end.read;
        let heard = self.heard_from(if rewound { 0 } else { cursor.read });
        *cursor = self.end;
        News { rewound, events: heard.map(|(_, event)| event.clone()).collect() }
    }
}

impl<G: Game> std::fmt::Debug for Feed<G> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("Feed").field("viewer", &self.viewer).finish_non_exhaustive()
    }
}
