//! What the studio writes: new games, saved edits, and edits that are not saved yet.

use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use turnback_cards::design::{Edits, Writes, new_game, with_title};
use turnback_cards::{RULES_FILE, SHIPPED, find_folder};
use turnback_core::{Files, Problem};
use turnback_storage::{DataFolder, Disk, io_problem, save_new_folder, save_whole};

use super::state::{Source, Start};

/// Closing the window loses nothing, as all edits are kept in this.
const UNSAVED: &str = ".unsaved.json";
const VERSION: u32 = 1;
const SHEET_ENDINGS: [&str; 3] = ["csv", "tsv", "xlsx"];

#[derive(Serialize, Deserialize)]
struct Unsaved {
    version: u32,
    edits: Edits,
}

/// The game that a path is of, or else how one could be started from it.
pub fn find_game(path: &Path) -> Result<String, Start> {
    let typed = path.to_string_lossy();
    let is_a_game = |folder: &&Path| {
        Disk.list(&folder.to_string_lossy()).iter().any(|it| it.eq_ignore_ascii_case(RULES_FILE))
    };
    let around = path.ancestors().take(if path.is_file() { 3 } else { 1 }).find(is_a_game);
    let found = around
        .map(|it| it.to_string_lossy().into_owned())
        .map_or_else(|| find_folder(&typed, &Disk), Ok);
    let ending = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let own_sheet =
        SHEET_ENDINGS.iter().map(|it| path.join(format!("cards.{it}"))).find(|it| it.is_file());
    let offer = |source| Start { source, problem: None };
    match found {
        Ok(folder) => match folder.strip_prefix(SHIPPED) {
            Some(name) => Err(offer(Source::Shipped(name.trim_matches('/').to_owned()))),
            None => Ok(folder),
        },
        Err(_) if SHEET_ENDINGS.contains(&&*ending) && path.is_file() => {
            Err(offer(Source::Sheet(path.to_owned())))
        }
        Err(_) if own_sheet.is_some() => {
            Err(offer(own_sheet.map(Source::Sheet).unwrap_or_default()))
        }
        Err(problem) if !path.is_file() => {
            Err(Start { source: Source::Nothing, problem: Some(problem) })
        }
        Err(_) => {
            let problem =
                Problem::new("this is no sheet that can be read", "Save it as xlsx or as CSV.");
            Err(Start { source: Source::Nothing, problem: Some(problem.in_file(typed)) })
        }
    }
}

/// A name that any system takes for a file.
pub fn file_name(title: &str) -> String {
    let words = title.split(|it: char| !it.is_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("-").to_lowercase()
}

/// Where a game with some title would be made.
pub fn folder_for(title: &str, data: &DataFolder) -> PathBuf {
    data.path().join(SHIPPED).join(file_name(title))
}

pub fn create(title: &str, source: &Source, data: &DataFolder) -> Result<PathBuf, Problem> {
    let like =
        if let Source::Shipped(name) = source { Some(format!("{SHIPPED}/{name}")) } else { None };
    let mut files = new_game(like.as_deref(), &Disk)?;
    if let Source::Sheet(path) = source {
        let ending = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        files.retain(|(name, _)| name == RULES_FILE);
        files.push((format!("cards.{ending}"), Disk.read_bytes(&path.to_string_lossy())?));
    }
    for (_, rules) in files.iter_mut().filter(|(name, _)| name == RULES_FILE) {
        *rules = with_title(&String::from_utf8_lossy(rules), title).into();
    }
    let folder = folder_for(title, data);
    if folder.exists() {
        let problem =
            Problem::new("you have a game of this name already", "Give this one another name.");
        return Err(problem.in_file(folder.display()));
    }
    save_new_folder(&folder, &files).map(|()| folder)
}

pub fn unsaved_edits(folder: &str) -> Result<Edits, Problem> {
    let path = Path::new(folder).join(UNSAVED);
    if !path.exists() {
        return Ok(Edits::default());
    }
    let unsaved = serde_json::from_str::<Unsaved>(&Disk::read_text(&path)?).ok();
    unsaved.filter(|it| it.version == VERSION).map(|it| it.edits).ok_or_else(|| {
        let remedy =
            "Open the game in the version of Turnback that made them, or delete this file.";
        Problem::new("these unsaved edits cannot be read", remedy).in_file(path.display())
    })
}

pub fn keep_unsaved(folder: &str, edits: &Edits) -> Result<(), Problem> {
    let path = Path::new(folder).join(UNSAVED);
    if edits.is_empty() {
        return remove(&path);
    }
    let unsaved = Unsaved { version: VERSION, edits: edits.clone() };
    save_whole(&path, serde_json::to_string_pretty(&unsaved).unwrap_or_default() + "\n")
}

fn remove(path: &Path) -> Result<(), Problem> {
    if path.exists() {
        fs::remove_file(path).map_err(|it| io_problem("cannot be removed", path, &it))
    } else {
        Ok(())
    }
}

pub fn write(writes: &Writes) -> Result<(), Problem> {
    writes.files.iter().try_for_each(|(path, text)| match text {
        Some(text) => save_whole(Path::new(path), text),
        None => remove(Path::new(path)),
    })
}
