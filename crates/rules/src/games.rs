//! A game, and the list of a program's games.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde_json::Value as Json;
use turnback_ai::{About, Folders, Means};
use turnback_core::{Files, Mismatch, Problem, Rejection, choose};
use turnback_log::{LogText, ReadError};

use crate::{AnyMatch, AnyMove, AnySeen, AnyVariant, Heard};

/// Shared [`Rules`].
pub type AnyRules = Arc<dyn Rules>;

/// An option's key and value.
type Choice = (String, String);

/// A game with its bots and its words.
pub trait Rules: Send + Sync {
    /// Its description.
    fn about(&self) -> &About;

    /// The same, with ways for its bots to reach outside a match.
    fn with_means(&self, means: Means) -> AnyRules;

    /// Builds a setup from options as a user gave them.
    fn set_up(
        &self,
        choices: &[(String, String)],
        files: &dyn Files,
    ) -> Result<AnyVariant, Problem>;

    /// Reads a setup that was written by [`Variant::to_json`](crate::Variant::to_json).
    fn read_setup(&self, json: &str) -> serde_json::Result<AnyVariant>;

    /// Reads a move.
    fn read_move(&self, json: &str) -> serde_json::Result<AnyMove>;

    /// Writes a move.
    fn write_move(&self, play: &AnyMove) -> Result<Json, Rejection>;

    /// Plays a log through, and tells `progress` of each new percent.
    fn replay(&self, log: &LogText, progress: &mut dyn FnMut(u8)) -> Result<Restored, ReadError>;

    /// Reads what a server has said of a match.
    fn hear(&self, heard: Heard) -> serde_json::Result<AnySeen>;

    /// Runs a scenario file, and lists the lines that do not hold.
    fn test(&self, path: &str, files: &dyn Files) -> Result<Vec<Mismatch>, Problem>;
}

/// A match as a log has it.
pub struct Restored {
    /// The match, paused at the end of the line that was played last.
    pub game: AnyMatch,
    /// Who sat in each seat.
    pub players: Vec<String>,
    /// Something that was wrong with the log, but did not keep it from opening.
    pub warning: Option<Problem>,
    /// Its length without a last line that was cut short.
    pub sound_bytes: usize,
}

/// The games of a program. Every frontend is given the same list.
#[derive(Clone)]
pub struct Games {
    listed: Arc<[AnyRules]>,
    galleries: BTreeMap<&'static str, Gallery>,
}

/// Image files, by the names that a setup knows them by.
pub type Pictures = BTreeMap<String, Vec<u8>>;

/// Gives the pictures that some options name, in no more than so many bytes together.
pub type Gallery = fn(&[Choice], &dyn Files, usize) -> Pictures;

impl Games {
    /// Lists games, and lends their bots some means.
    pub fn new(games: &[AnyRules], means: Means) -> Self {
        let listed = games.iter().map(|rules| rules.with_means(means)).collect();
        Self { listed, galleries: BTreeMap::new() }
    }

    /// Says how to get the pictures of one game's setups, which a host sends to its guests.
    pub fn with_gallery(mut self, game: &'static str, gallery: Gallery) -> Self {
        self.galleries.insert(game, gallery);
        self
    }

    /// That of the game with this name, if it has pictures.
    pub fn gallery(&self, game: &str) -> Option<Gallery> {
        self.galleries.get(game).copied()
    }

    /// The game with a name as a user typed it.
    pub fn named(&self, name: &str) -> Result<&AnyRules, Problem> {
        choose("game", name, self, |rules| rules.about().name)
    }

    /// The game that takes a folder, or a shipped folder's name, with the option that then names it.
    fn of_folder(&self, typed: &str, files: &dyn Files) -> Option<(&AnyRules, Choice)> {
        self.iter().find_map(|rules| {
            let Folders { option, marker, shipped } = rules.about().folders?;
            let is_marker = |name: &str| name.eq_ignore_ascii_case(marker);
            let is_its = files.list(typed).iter().any(|name| is_marker(name))
                || typed.rsplit(['/', '\\']).next().is_some_and(is_marker)
                || choose("", typed, &files.list(shipped), |name| name).is_ok();
            is_its.then(|| (rules, (option.to_owned(), typed.to_owned())))
        })
    }

    /// The game that a name or a folder means, with any option that says which folder.
    pub fn meant(
        &self,
        typed: &str,
        files: &dyn Files,
    ) -> Result<(&AnyRules, Option<Choice>), Problem> {
        let unknown = match self.named(typed) {
            Ok(rules) => return Ok((rules, None)),
            Err(unknown) => unknown,
        };
        if let Some((rules, choice)) = self.of_folder(typed, files) {
            return Ok((rules, Some(choice)));
        }
        let mut kinds = self.iter().filter_map(|rules| rules.about().folders);
        Err(match kinds.next() {
            Some(Folders { marker, .. }) if !files.list(typed).is_empty() => {
                let cause = format_args!("this folder has no `{marker}`");
                Problem::new(cause, "Name a game's folder, or a game.").in_file(typed)
            }
            Some(Folders { shipped, .. }) => {
                let folders = files.list(shipped);
                let names = self.iter().map(|rules| rules.about().name);
                Problem::unknown("game", typed, names.chain(folders.iter().map(String::as_str)))
            }
            None => unknown,
        })
    }
}

impl std::ops::Deref for Games {
    type Target = [AnyRules];

    fn deref(&self) -> &[AnyRules] {
        &self.listed
    }
}
