//! What the app remembers of its player: their choices, their results, and their names for matches.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use turnback_ai::HUMAN;
use turnback_core::{Outcome, Problem, Seat, Seats};
use turnback_runtime::Saved;
use turnback_storage::{DataFolder, Disk, exists, save_whole};

use crate::versioned;

const VERSION: u32 = 1;

/// A match is known by the name of its log's file. A table is a game's name, or one of its folders.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Career {
    version: u32,
    /// By table.
    pub(crate) setups: BTreeMap<String, Chosen>,
    /// By match.
    names: BTreeMap<String, String>,
    /// By match. A result outlives its log, so that tidying up costs no record.
    results: BTreeMap<String, Finished>,
}

/// What was last started from Setup.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Chosen {
    pub(crate) options: BTreeMap<String, String>,
    /// By the number of the seat.
    pub(crate) players: BTreeMap<u8, String>,
    /// The bot of any other seat, if it is not the game's usual one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) opponent: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Finished {
    pub(crate) table: String,
    pub(crate) players: Vec<String>,
    pub(crate) outcome: Outcome,
    /// In the game's own words, which take a replay to find.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) verdict: Option<String>,
}

#[derive(Clone)]
pub(crate) enum CareerEdit {
    Choose(String, Chosen),
    /// With an empty name, the match has none again.
    Rename(PathBuf, String),
    Finish(Vec<(PathBuf, Finished)>),
}

/// How a match went for the one person who played it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fate {
    Won,
    Lost,
    Drawn,
}

/// A person's matches in which one bot had a seat.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Record {
    pub(crate) won: u32,
    pub(crate) lost: u32,
    pub(crate) drawn: u32,
}

impl Fate {
    /// There is none unless just one of the seats is a person's.
    pub(crate) fn of(
        people: Seats,
        seats: usize,
        Outcome { winners, .. }: Outcome,
    ) -> Option<Self> {
        let seat = people.iter().next().filter(|_| people.len() == 1)?;
        Some(if winners.contains(seat) {
            Self::Won
        } else if winners.is_empty() && seats > 1 {
            Self::Drawn
        } else {
            Self::Lost
        })
    }

    pub(crate) fn among(players: &[String], outcome: Outcome) -> Option<Self> {
        Self::of(people(players), players.len(), outcome)
    }

    pub(crate) fn in_words(self) -> &'static str {
        match self {
            Self::Won => "Won",
            Self::Lost => "Lost",
            Self::Drawn => "Drawn",
        }
    }
}

/// The seats that a log gives to people at this computer.
pub(crate) fn people(players: &[String]) -> Seats {
    let seats = (0..Seats::MAX as u8).map(Seat).zip(players);
    seats.filter(|(_, player)| *player == HUMAN).map(|(seat, _)| seat).collect()
}

fn key(log: &Path) -> String {
    log.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

impl Default for Career {
    fn default() -> Self {
        Self { version: VERSION, setups: [].into(), names: [].into(), results: [].into() }
    }
}

impl Career {
    pub(crate) fn edit(&mut self, edit: CareerEdit) {
        match edit {
            CareerEdit::Choose(table, chosen) => drop(self.setups.insert(table, chosen)),
            CareerEdit::Rename(log, name) if name.is_empty() => drop(self.names.remove(&key(&log))),
            CareerEdit::Rename(log, name) => drop(self.names.insert(key(&log), name)),
            CareerEdit::Finish(results) => {
                self.results.extend(results.into_iter().map(|(log, result)| (key(&log), result)));
            }
        }
    }

    pub(crate) fn name_of(&self, saved: &Saved) -> Option<&str> {
        self.names.get(&key(&saved.path)).map(String::as_str)
    }

    /// The result that was noted for a match, unless it has since been played to another end.
    pub(crate) fn result_of(&self, saved: &Saved) -> Option<&Finished> {
        self.results.get(&key(&saved.path)).filter(|result| Some(result.outcome) == saved.outcome)
    }

    /// The record against each bot at a table.
    pub(crate) fn records(&self, table: &str) -> BTreeMap<&str, Record> {
        let mut records = BTreeMap::<_, Record>::new();
        for Finished { players, outcome, .. } in
            self.results.values().filter(|it| it.table == table)
        {
            let Some(fate) = Fate::among(players, *outcome) else { continue };
            let bots: BTreeSet<_> = players.iter().filter(|player| *player != HUMAN).collect();
            for bot in bots {
                let record = records.entry(bot.as_str()).or_default();
                match fate {
                    Fate::Won => record.won += 1,
                    Fate::Lost => record.lost += 1,
                    Fate::Drawn => record.drawn += 1,
                }
            }
        }
        records
    }
}

pub(crate) struct CareerFile(PathBuf);

impl CareerFile {
    pub(crate) fn in_folder(folder: &DataFolder) -> Self {
        Self(folder.path().join("career.json"))
    }

    pub(crate) fn load(&self) -> Result<Career, Problem> {
        if !exists(&self.0) {
            return Ok(Career::default());
        }
        versioned::parse(&Disk::read_text(&self.0)?, VERSION).map_err(|cause| {
            let remedy =
                "Until the file is mended or deleted, your record and your choices are not saved.";
            Problem::new(cause, remedy).in_file(self.0.display())
        })
    }

    /// Edits the file as it is now, since another window may have too.
    pub(crate) fn edit(&self, edit: CareerEdit) -> Result<Career, Problem> {
        let mut career = self.load()?;
        career.edit(edit);
        save_whole(&self.0, serde_json::to_string_pretty(&career).unwrap_or_default() + "\n")?;
        Ok(career)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn finish(log: &str, table: &str, players: &[&str], winners: &[u8]) -> CareerEdit {
        let players = players.iter().map(ToString::to_string).collect();
        let outcome = Outcome::win(winners.iter().map(|&seat| Seat(seat)).collect::<Seats>());
        let result = Finished { table: table.to_owned(), players, outcome, verdict: None };
        CareerEdit::Finish(vec![(log.into(), result)])
    }

    #[test]
    fn a_match_of_one_person_counts_once_for_each_of_its_bots() {
        let mut career = Career::default();
        for edit in [
            finish("a", "chess", &["sly", HUMAN, "sly", "random"], &[0, 1]),
            finish("b", "chess", &[HUMAN, "sly"], &[0]),
            finish("b", "chess", &[HUMAN, "sly"], &[1]),
            finish("c", "chess", &[HUMAN, "sly"], &[]),
            finish("d", "chess", &[HUMAN, HUMAN, "sly"], &[0]),
            finish("e", "chess", &["random", "sly"], &[0]),
            finish("f", "go", &[HUMAN, "random"], &[0]),
        ] {
            career.edit(edit);
        }
        let random = ("random", Record { won: 1, lost: 0, drawn: 0 });
        let sly = ("sly", Record { won: 1, lost: 1, drawn: 1 });
        assert_eq!(career.records("chess"), [random, sly].into());
    }

    #[test]
    fn two_windows_keep_each_others_edits() {
        let folder = tempfile::tempdir().unwrap();
        let [one, other] = [(); 2].map(|()| CareerFile::in_folder(&DataFolder::new(folder.path())));
        one.edit(finish("a", "go", &[HUMAN, "sly"], &[0])).unwrap();
        other.edit(finish("b", "go", &[HUMAN, "sly"], &[0])).unwrap();
        assert_eq!(one.load().unwrap().records("go")["sly"].won, 2);
    }

    #[test]
    fn a_file_that_is_not_understood_is_explained_and_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let file = CareerFile::in_folder(&DataFolder::new(folder.path()));
        for (text, cause) in [("{\n\"names\": 3}", "line 2"), (r#"{"version": 2}"#, "version 2")] {
            std::fs::write(&file.0, text).unwrap();
            let message = file.edit(finish("a", "go", &[], &[])).unwrap_err().to_string();
            assert!(message.contains("career.json") && message.contains(cause), "{message}");
            assert_eq!(std::fs::read_to_string(&file.0).unwrap(), text);
        }
    }
}
