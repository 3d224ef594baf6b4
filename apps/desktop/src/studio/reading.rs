//! What a folder would be if its edits were saved.

use std::collections::BTreeMap;
use std::sync::Arc;

use turnback_cards::design::{Design, Edits, Overlay, Sandbox, Texts, WORDS, Writes};
use turnback_cards_press::flaws;
use turnback_core::{Files, Problem};
use turnback_storage::Disk;
use turnback_ui::craft::Word;

pub struct Reading {
    pub folder: String,
    /// That of the project which it was made from.
    pub serial: u64,
    /// The rules, decks and scenarios as they are on disk, by their paths within the folder.
    pub texts: BTreeMap<String, String>,
    /// Which of those is the rules.
    pub rules: String,
    /// The edits, but for decks that are not legal yet.
    pub savable: Edits,
    pub writes: Writes,
    /// The cells that `changes.csv` lies over, and those that have since been changed in the sheet.
    pub changes: Vec<String>,
    pub overtaken: Vec<String>,
    pub design: Result<Arc<Design>, Problem>,
    /// What the editors complete.
    pub words: Vec<Word>,
    /// How many cards a player begins with, in a game with decks.
    pub opening_hand: Option<usize>,
    /// What is wrong with the art or the colour of some cards.
    pub flaws: Vec<Problem>,
    /// The files in the folder `art`.
    pub pictures: Vec<String>,
    /// The decks that are not legal yet.
    pub unfinished: Vec<String>,
}

/// A path without its game's folder.
pub fn within<'a>(folder: &str, path: &'a str) -> &'a str {
    path.strip_prefix(folder).map_or(path, |rest| rest.trim_start_matches('/'))
}

fn is_a_deck(name: &str) -> bool {
    name.to_lowercase().starts_with("decks/")
}

impl Reading {
    pub fn of(folder: &str, edits: &Edits, serial: u64) -> Self {
        let read = |edits: &Edits| {
            let writes = edits.writes(folder, &Disk)?;
            let design = Design::read(folder, &Overlay { files: &Disk, written: &writes.files });
            Ok::<_, Problem>((writes, design))
        };
        let mut savable = edits.clone();
        let mut outcome = read(&savable);
        let mut unfinished = Vec::new();
        if let Ok((_, Ok(design))) = &outcome {
            let is_unfinished = |name: &str, list: &str| {
                is_a_deck(name) && design.deck(name, list).mistakes.is_some()
            };
            unfinished.extend(savable.split_off(is_unfinished).texts().map(|it| it.0.to_owned()));
            if !unfinished.is_empty() {
                outcome = read(&savable);
            }
        }
        let (writes, design) = outcome.unwrap_or_else(|problem| (Writes::default(), Err(problem)));
        let mut reading = Self {
            folder: folder.to_owned(),
            serial,
            texts: BTreeMap::new(),
            rules: turnback_cards::RULES_FILE.to_owned(),
            savable,
            writes,
            changes: Vec::new(),
            overtaken: Vec::new(),
            words: words_of(design.as_ref().ok()),
            opening_hand: design
                .iter()
                .filter(|it| it.deck_limits().is_some())
                .find_map(Design::opening_hand),
            flaws: design.iter().flat_map(|it| flaws(it, folder, &Disk)).collect(),
            pictures: Disk.list(&format!("{folder}/art")),
            unfinished,
            design: design.map(Arc::new),
        };
        if let Ok(Texts { rules, decks, scenarios, changes, overtaken }) =
            Texts::read(folder, &Disk)
        {
            within(folder, &rules.name).clone_into(&mut reading.rules);
            let texts = [rules].into_iter().chain(decks).chain(scenarios);
            reading.texts =
                texts.map(|it| (within(folder, &it.name).to_owned(), it.text)).collect();
            reading.changes = changes;
            reading.overtaken = overtaken;
        }
        reading
    }

    /// Runs a scenario under the edits. It need not be in any file.
    pub fn rehearse(&self, name: &str, script: &str) -> Result<Sandbox, Problem> {
        let path = format!("{}/{name}", self.folder);
        let edited = Overlay { files: &Disk, written: &self.writes.files };
        let files = Overlay { files: &edited, written: &[(path.clone(), Some(script.to_owned()))] };
        Sandbox::run(&self.folder, &path, &files)
    }
}

fn words_of(design: Option<&Design>) -> Vec<Word> {
    let own = design.into_iter().flat_map(Design::words);
    let language = WORDS.iter().map(|&(word, example)| (word.to_owned(), example.to_owned()));
    own.chain(language).map(|(text, hint)| Word { text, hint }).collect()
}
