//! What a player can ask of the program and not of the game, in the words of a typed line.

use std::time::Duration;

use super::{Bookmark, Control, Timeline, Undo};
use crate::{Game, Problem, Rejection, Seats, folded};

const UNNAMED: &str = "saved";

/// A request that belongs to the frontend.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Errand {
    /// Take back the last move.
    Undo,
    /// Put a bookmark with this name on the moment shown.
    Save(String),
    /// Play on from the latest bookmark with this name, or with any if it is blank.
    Restore(String),
    /// Play on from the start.
    Restart,
    /// Hand over all that has been told.
    Transcript,
    /// Leave.
    Quit,
}

impl Errand {
    /// The errand that a whole line asks for, if any.
    pub fn read(line: &str) -> Option<Self> {
        let line = line.trim().trim_end_matches('.').to_lowercase();
        let (word, name) =
            line.split_once(' ').map_or((&*line, ""), |(word, rest)| (word, rest.trim()));
        Some(match (word, name) {
            ("undo", "") => Self::Undo,
            ("restart", "") => Self::Restart,
            ("transcript" | "script", "") => Self::Transcript,
            ("quit" | "q", "") => Self::Quit,
            ("save", "") => Self::Save(UNNAMED.to_owned()),
            ("save", name) => Self::Save(name.to_owned()),
            ("restore", name) => Self::Restore(name.to_owned()),
            _ => return None,
        })
    }

    /// What to say when it has been carried out.
    #[doc(hidden)]
    pub fn receipt(&self) -> String {
        match self {
            Self::Undo => "Undone.".to_owned(),
            Self::Save(name) => format!("Marked. Type “restore {name}” to come back here."),
            Self::Restore(_) => "Restored.".to_owned(),
            Self::Restart => "Back at the start.".to_owned(),
            Self::Transcript | Self::Quit => String::new(),
        }
    }
}

impl<G: Game> Timeline<G> {
    /// The controls that carry out an errand, for people with an Undo of this reach. Going back
    /// loses nothing, as the old line stays as a branch.
    #[doc(hidden)]
    pub fn controls_for(
        &self,
        errand: &Errand,
        (seats, how): (Seats, Undo),
    ) -> Result<Vec<Control>, Rejection> {
        let (branch, step) = match errand {
            Errand::Undo => (None, self.undo_point(seats, how)?),
            Errand::Restart => (None, 0),
            Errand::Restore(name) => {
                let standing = self.bookmarks();
                let marks: Vec<_> =
                    self.bookmark_edits().filter(|mark| standing.contains(mark)).collect();
                let note = |mark: &Bookmark| mark.note.clone().unwrap_or_default();
                let found = marks
                    .iter()
                    .rfind(|mark| name.is_empty() || folded(&note(mark)) == folded(name))
                    .ok_or_else(|| {
                        let names: Vec<_> = marks.iter().map(|mark| note(mark)).collect();
                        if names.is_empty() {
                            "nothing has been marked with `save` yet".to_owned()
                        } else {
                            format!(
                                "{:#}",
                                Problem::unknown("save", name, names.iter().map(String::as_str))
                            )
                        }
                    })?;
                (Some(found.branch), found.step)
            }
            Errand::Save(name) => {
                return Ok(vec![Control::Mark(Bookmark {
                    branch: self.line.branch(),
                    step: self.state().step(),
                    note: Some(name.clone()),
                })]);
            }
            Errand::Transcript | Errand::Quit => return Ok(Vec::new()),
        };
        Ok(branch
            .map(Control::Switch)
            .into_iter()
            .chain([Control::Seek(step), Control::Resume { lead_in: Duration::ZERO }])
            .collect())
    }
}
