//! A game's folder, as text and rows. It is what a log holds, so that a log needs no other file.

mod catalog;
mod changes;
mod decks;
mod sheet;

use std::collections::BTreeMap;
use std::path::Path;

pub(crate) use catalog::{Card, Catalog, Column, ColumnFaults, Entry, whole_number};
pub use changes::{CHANGES_FILE, csv_line};
pub(crate) use changes::{Change, find_card};
pub(crate) use decks::{DeckReader, counted, read_decks};
use serde::{Deserialize, Serialize};
pub(crate) use sheet::{NAME, Sheet, column_key, records, separator_of, tidy};
use turnback_core::{Files, Problem, TextFile, choose};

use crate::language::read_rules;
use crate::limits::{MAX_FILES, MAX_RULES_BYTES};
use crate::mistake::{Mistakes, Spot};

/// The file that makes a folder a game.
pub const RULES_FILE: &str = "game.rules";
/// Where the games are that come with the programs.
pub const SHIPPED: &str = "maps/cards";
/// Where a folder keeps what its bots have learned.
pub const WEIGHTS_FILE: &str = "bots/greedy.weights";
const SHEETS: [&str; 3] = ["cards.csv", "cards.xlsx", "cards.tsv"];
/// Spreadsheets save these too, but they cannot be read.
const OTHER_SHEETS: [&str; 4] = ["cards.ods", "cards.xls", "cards.xlsm", "cards.numbers"];

/// All that a match is compiled from.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Source {
    /// Without a number, the rules' usual one.
    pub(crate) players: Option<u8>,
    /// Those of the rules' own options that have been set.
    pub(crate) options: BTreeMap<String, String>,
    pub(crate) rules: TextFile,
    pub(crate) sheets: Vec<Sheet>,
    pub(crate) patches: Vec<Sheet>,
    /// The cards that no match begins with.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) without: Vec<String>,
    pub(crate) decks: Vec<TextFile>,
    /// Which of them each seat plays. With too few they go round again, and with none all do.
    pub(crate) dealt: Vec<usize>,
    pub(crate) plans: Vec<TextFile>,
    /// What `greedy` has learned.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) weights: Option<TextFile>,
    pub(crate) scenario: Option<TextFile>,
}

/// A path in a folder, written the same way on any system.
pub(crate) fn joined(folder: &str, name: &str) -> String {
    match folder.trim_end_matches(['/', '\\']) {
        "" => format!("{}{name}", &folder[..folder.len().min(1)]),
        folder => format!("{folder}/{name}"),
    }
}

fn find<'a>(names: &'a [String], wanted: &str) -> Option<&'a String> {
    names.iter().find(|name| name.eq_ignore_ascii_case(wanted))
}

/// The folder that a user means: their own, the one with the rules that they name, or a shipped one.
pub fn find_folder(typed: &str, files: &dyn Files) -> Result<String, Problem> {
    let path = Path::new(typed);
    if path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(RULES_FILE)) {
        let folder = path.parent().and_then(Path::to_str).filter(|it| !it.is_empty());
        return Ok(folder.unwrap_or(".").to_owned());
    }
    let own = files.list(typed);
    if find(&own, RULES_FILE).is_some() {
        return Ok(typed.to_owned());
    }
    let shipped = files.list(SHIPPED);
    let found = choose("card game or folder", typed, &shipped, |name| name);
    found.map(|name| joined(SHIPPED, name)).map_err(|unknown| {
        let remedy = "Make a game with `turnback cards new DIR`, and put any sheet of yours in the place of its `cards.csv`. Its rules suit any sheet.";
        let no_rules = Problem::new(format_args!("this folder has no `{RULES_FILE}`"), remedy);
        if own.is_empty() { unknown } else { no_rules.in_file(typed) }
    })
}

/// A game's folder, whose files' names may be in any letter case.
pub(crate) struct Folder<'a> {
    path: &'a str,
    names: Vec<String>,
    files: &'a dyn Files,
}

impl<'a> Folder<'a> {
    pub(crate) fn at(path: &'a str, files: &'a dyn Files) -> Self {
        Self { path, names: files.list(path), files }
    }

    pub(crate) fn find(&self, name: &str) -> Option<String> {
        find(&self.names, name).map(|name| joined(self.path, name))
    }

    /// Where a file is, or else would be.
    pub(crate) fn path_of(&self, name: &str) -> String {
        self.find(name).unwrap_or_else(|| joined(self.path, name))
    }

    /// The path of its cards.
    pub(crate) fn sheet(&self) -> Result<Option<String>, Problem> {
        let mut paths = SHEETS.into_iter().filter_map(|name| self.find(name));
        match (paths.next(), paths.next()) {
            (Some(first), Some(second)) => {
                let cause = format_args!("`{second}` has cards too");
                Err(Problem::new(cause, "Move one of the two away.").in_file(first))
            }
            (None, _) if let Some(other) = OTHER_SHEETS.iter().find_map(|it| self.find(it)) => {
                let remedy = "Save it beside this one as `cards.xlsx` or `cards.csv`.";
                Err(Problem::new("cards cannot be read in this format", remedy).in_file(other))
            }
            (only, _) => Ok(only),
        }
    }

    /// Refuses a sheet that would be read if it had the right name.
    fn check_no_stray_sheet(&self) -> Result<(), Problem> {
        let stray = self.names.iter().find_map(|name| {
            let ending = Path::new(name).extension()?.to_str()?.to_lowercase();
            let wanted = format!("cards.{ending}");
            let is_ours = name.starts_with(['.', '~']) || name.eq_ignore_ascii_case(CHANGES_FILE);
            (SHEETS.contains(&&*wanted) && !is_ours).then_some((name, wanted))
        });
        stray.map_or(Ok(()), |(name, wanted)| {
            let cause = format_args!("this folder has no `{wanted}`, so the game has no cards");
            let remedy = format_args!("If they are in `{name}`, rename it `{wanted}`.");
            Err(Problem::new(cause, remedy).in_file(self.path))
        })
    }

    pub(crate) fn changes(&self) -> Result<Vec<Change>, Problem> {
        self.find(CHANGES_FILE).map_or(Ok(Vec::new()), |path| Change::read_all(&path, self.files))
    }

    /// Its cards with any changes laid over them, and those of the changes that still hold.
    pub(crate) fn sheets(&self) -> Result<(Vec<Sheet>, Vec<Change>), Problem> {
        let mut sheets = self.sheet()?.map_or(Ok(Vec::new()), |it| Sheet::read(&it, self.files))?;
        let mut changes = self.changes()?;
        changes.retain(|change| change.lay(&mut sheets, tidy));
        Ok((sheets, changes))
    }

    fn weights(&self) -> Result<Option<TextFile>, Problem> {
        let (subfolder, name) = WEIGHTS_FILE.split_once('/').unwrap_or_default();
        let path = self.find(subfolder).and_then(|it| Folder::at(&it, self.files).find(name));
        path.map(|path| TextFile::read(&path, self.files)).transpose()
    }

    pub(crate) fn all_in(&self, subfolder: &str, ending: &str) -> Result<Vec<TextFile>, Problem> {
        self.find(subfolder).map_or(Ok(Vec::new()), |path| read_all(&path, ending, self.files))
    }
}

impl Source {
    pub(crate) fn read(folder: &str, files: &dyn Files) -> Result<Self, Problem> {
        let folder = Folder::at(folder, files);
        let source = Self {
            sheets: folder.sheets()?.0,
            decks: folder.all_in("decks", "txt")?,
            plans: folder.all_in("bots", "plan")?,
            weights: folder.weights()?,
            rules: TextFile::read(&folder.path_of(RULES_FILE), files)?,
            ..Self::default()
        };
        source.check_sizes()?;
        if source.sheets.is_empty() && !source.has_standard_deck() {
            folder.check_no_stray_sheet()?;
        }
        Ok(source)
    }

    fn has_standard_deck(&self) -> bool {
        let rules = read_rules(&self.rules.text, Spot::default(), &mut Mistakes::default());
        rules.is_ok_and(|rules| rules.has_standard_deck)
    }

    /// Gives the next seat the folder's deck of some name, or else the one in a file.
    pub(crate) fn deal(&mut self, deck: &str, files: &dyn Files) -> Result<(), Problem> {
        let known: Vec<_> = self.decks.iter().map(TextFile::stem).enumerate().collect();
        let place = match choose("deck", deck, &known, |it| it.1) {
            Ok(&(place, _)) => place,
            Err(unknown) if Path::new(deck).extension().is_none() => return Err(unknown),
            Err(_) => {
                self.decks.push(TextFile::read(deck, files)?);
                self.decks.len() - 1
            }
        };
        self.dealt.push(place);
        Ok(())
    }

    /// The deck of one seat after another.
    pub(crate) fn dealing(&self) -> impl Iterator<Item = usize> {
        let all = (0..self.decks.len()).filter(|_| self.dealt.is_empty());
        self.dealt.iter().copied().chain(all).cycle()
    }

    /// A log's may have been made by hand, so this is asked of every source.
    pub(crate) fn check_sizes(&self) -> Result<(), Problem> {
        let texts = [&self.rules]
            .into_iter()
            .chain(&self.decks)
            .chain(&self.plans)
            .chain(&self.weights)
            .chain(&self.scenario);
        if let Some(file) = texts.into_iter().find(|file| file.text.len() > MAX_RULES_BYTES) {
            let cause = format_args!("the file is over {} KiB", MAX_RULES_BYTES >> 10);
            return Err(Problem::new(cause, "Check that it is the right one.").in_file(&file.name));
        }
        Ok(())
    }
}

fn read_all(folder: &str, ending: &str, files: &dyn Files) -> Result<Vec<TextFile>, Problem> {
    let mut names = files.list(folder);
    names.retain(|name| {
        let has_ending =
            Path::new(name).extension().is_some_and(|it| it.eq_ignore_ascii_case(ending));
        has_ending && !name.starts_with('.')
    });
    if names.len() > MAX_FILES {
        let cause = format_args!("this folder has over {MAX_FILES} files");
        return Err(Problem::new(cause, "Move away those that are not in use.").in_file(folder));
    }
    names.iter().map(|name| TextFile::read(&joined(folder, name), files)).collect()
}
