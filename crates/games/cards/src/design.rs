//! What a tool for designers needs: a folder as it stands, edits to it, decks, and a sandbox.

mod decks;
mod edits;
mod sandbox;
mod splice;
mod starter;
mod words;

use std::collections::BTreeMap;

pub use decks::{Deck, DeckLimits, renamed_in_deck};
pub use edits::{Edits, Overlay, Writes};
pub use sandbox::Sandbox;
pub use starter::{new_game, with_title};
use turnback_core::{Files, GameState, Problem, TextFile};
pub use words::WORDS;

use crate::compile::{Compiled, compile};
pub use crate::folder::{CHANGES_FILE, csv_line};
use crate::folder::{Change, Folder, NAME, Sheet, Source, column_key, find_card, whole_number};
use crate::ids::{FaceId, Name, key};
use crate::program::DECKLIST;
use crate::table::Table;
use crate::{Cards, CardsSetup, FaceView};

/// These can be filled in whether or not a sheet has them yet.
const USUAL_COLUMNS: [&str; 6] = ["copies", "tags", "art", "colour", "ability", "text"];

/// A game's folder, read as far as its mistakes allow.
pub struct Design {
    source: Source,
    compiled: Compiled,
    faces: Vec<FaceView>,
}

/// The files of a game that are edited as text. They can be had when nothing else can.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Texts {
    /// `game.rules`.
    pub rules: TextFile,
    /// The deck lists.
    pub decks: Vec<TextFile>,
    /// The scenarios in `tests`.
    pub scenarios: Vec<TextFile>,
    /// The changes that lie over the sheet, each in words.
    pub changes: Vec<String>,
    /// Those that no longer do, since their cells have been changed to something else.
    pub overtaken: Vec<String>,
}

impl Texts {
    /// Reads them from a folder.
    pub fn read(folder: &str, files: &dyn Files) -> Result<Self, Problem> {
        let folder = Folder::at(folder, files);
        let (sheets, changes) = folder.sheets().unwrap_or_default();
        let mut overtaken = folder.changes().unwrap_or_default();
        overtaken.retain(|it| {
            !changes.contains(it) && it.found_in(&sheets).unwrap_or_default() != it.now
        });
        Ok(Self {
            rules: TextFile::read(&folder.path_of(crate::RULES_FILE), files)?,
            decks: folder.all_in("decks", "txt")?,
            scenarios: folder.all_in("tests", "scenario")?,
            changes: changes.iter().map(Change::in_words).collect(),
            overtaken: overtaken.iter().map(Change::in_words).collect(),
        })
    }
}

/// The filled cells of each row of a sheet, by their headings in lower case. In the columns of
/// `numbers`, `3.0` is `3`.
pub fn rows_of(
    path: &str,
    numbers: &[String],
    files: &dyn Files,
) -> Result<Vec<BTreeMap<String, String>>, Problem> {
    let plain = |(heading, cell): (String, &String)| {
        let number = whole_number(cell).filter(|_| numbers.contains(&heading));
        (heading, number.map_or(cell.clone(), |it| it.to_string()))
    };
    let mut rows = Vec::new();
    for sheet in Sheet::read(path, files)? {
        let Some((headings, below)) = sheet.header().and_then(|it| sheet.rows[it..].split_first())
        else {
            continue;
        };
        rows.extend(below.iter().map(|row| {
            let cells = headings.iter().map(|it| it.to_lowercase()).zip(row).map(plain);
            cells.filter(|(_, cell)| !cell.is_empty()).collect()
        }));
    }
    Ok(rows)
}

impl Design {
    /// It fails only where a mistake keeps the cards from being listed.
    pub fn read(folder: &str, files: &dyn Files) -> Result<Self, Problem> {
        let source = Source::read(folder, files)?;
        let compiled = compile(&source, None)?;
        let program = &compiled.program;
        let faces = (0..program.faces.len()).map(|it| FaceView::of(program, FaceId::at(it)));
        Ok(Self { faces: faces.collect(), source, compiled })
    }

    /// The game's name.
    pub fn title(&self) -> &str {
        &self.compiled.program.title
    }

    /// Its cards, in the order of the sheet.
    pub fn faces(&self) -> &[FaceView] {
        &self.faces
    }

    /// All that keeps it from being played.
    pub fn mistakes(&self) -> Option<&Problem> {
        self.compiled.mistakes.as_ref()
    }

    /// All that is allowed, and most likely not meant.
    pub fn warnings(&self) -> Option<&Problem> {
        self.compiled.warning.as_ref()
    }

    /// The headings of the sheet but for the name's, then any `more`, and last the usual ones.
    pub fn columns(&self, more: &[String]) -> Vec<String> {
        let sheets = self.source.sheets.iter();
        let own = sheets.filter_map(|sheet| Some(&sheet.rows[sheet.header()?])).flatten();
        let mut keys = vec![Name::from(NAME), Name::default()];
        let key_of = |heading: &str| column_key(&heading.to_lowercase().replace("color", "colour"));
        let is_new = |heading: &&str| {
            let key = key_of(heading);
            (!keys.contains(&key)).then(|| keys.push(key)).is_some()
        };
        let all = own.chain(more).map(String::as_str).chain(USUAL_COLUMNS);
        let mut columns: Vec<_> = all.filter(is_new).map(str::to_owned).collect();
        columns
            .sort_by_cached_key(|it| USUAL_COLUMNS.iter().position(|usual| key_of(it) == *usual));
        columns
    }

    /// Whether a column is a property that no rule reads, and so is not printed.
    pub fn ignores(&self, column: &str) -> bool {
        let mut properties = self.compiled.program.properties.iter();
        let is_known = matches!(&*key(column), "colour" | "color");
        !is_known && properties.any(|it| key(&it.name) == key(column) && !it.is_printed())
    }

    /// Whether a rule or an ability reads a column.
    pub fn reads(&self, column: &str) -> bool {
        self.compiled.program.properties.iter().any(|it| key(&it.name) == key(column) && it.is_used)
    }

    /// The place among the faces of the card with a name, as loosely as the rules match it.
    pub fn find(&self, card: &str) -> Option<usize> {
        let wanted = key(card);
        self.faces.iter().position(|face| key(&face.name) == wanted)
    }

    /// Whether a card has a row. One of the standard deck need not.
    pub fn has_a_row(&self, card: &str) -> bool {
        find_card(&self.source.sheets, card).is_some()
    }

    /// A card's cell, and how a mistake in it begins its place.
    fn find_cell(&self, card: &str, column: &str) -> Option<(&str, String)> {
        let (sheet, row) = find_card(&self.source.sheets, card)?;
        let sheet = &self.source.sheets[sheet];
        let column = sheet.column(column)?;
        Some((sheet.cell(row, column), sheet.address(row, column) + " ("))
    }

    /// What a card has in a column.
    pub fn cell(&self, card: &str, column: &str) -> &str {
        self.find_cell(card, column).map_or("", |(text, _)| text)
    }

    /// The mistakes in a card's cell.
    pub fn mistakes_in(&self, card: &str, column: &str) -> Vec<&Problem> {
        let Some(mistakes) = self.mistakes() else { return Vec::new() };
        let Some((_, address)) = self.find_cell(card, column) else { return Vec::new() };
        mistakes.each().filter(|it| it.place().is_some_and(|it| it.starts_with(&address))).collect()
    }

    /// The place among the faces of the card that a mistake is in.
    pub fn card_with(&self, mistake: &Problem) -> Option<usize> {
        let named = mistake.place()?.strip_suffix(')')?;
        let is_named =
            |face: &FaceView| named.strip_suffix(&*face.name).is_some_and(|it| it.ends_with(" ("));
        self.faces.iter().position(is_named)
    }

    /// The text that a card's ability gives, whether or not its column `text` takes the place of that.
    pub fn generated_text(&self, card: usize) -> String {
        self.compiled.glossary.card_text(&self.compiled.abilities[card])
    }

    /// The table as a match between as many as can play begins.
    fn opening(&self) -> Result<Table, Problem> {
        let players = self.compiled.program.players.last().copied();
        let setup = CardsSetup::load(Source { players, ..self.source.clone() })?;
        Ok(GameState::<Cards>::start(&setup, 0).state.world().table.clone())
    }

    /// How many of each card a box needs: enough to begin any match and to build all the decks at
    /// once, and one of any card that comes only in play.
    pub fn copies(&self) -> Result<Vec<u32>, Problem> {
        let mut dealt: BTreeMap<FaceId, u32> = BTreeMap::new();
        for card in &self.opening()?.cards {
            *dealt.entry(card.printed.unwrap_or(card.identity.face)).or_default() += 1;
        }
        let program = &self.compiled.program;
        let mut listed = vec![0; self.faces.len()];
        let loose =
            self.compiled.opening.iter().filter(|&&(_, pile)| program[pile].zone != DECKLIST);
        loose.for_each(|(face, _)| listed[face.index()] += 1);
        for (_, deck) in self.decks() {
            deck.counts.iter().for_each(|(&card, count)| listed[card] += count);
        }
        let needed = |(count, face): (u32, usize)| {
            count.max(dealt.get(&FaceId::at(face)).map_or(1, |it| *it))
        };
        Ok(listed.into_iter().zip(0..).map(needed).collect())
    }
}
