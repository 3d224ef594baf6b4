//! A report as people read it: findings first, and then sections of text, tables and charts.
//!
//! The terminal, the page and the window each draw any document, and know nothing of what it is about.

mod table;

use std::path::Path;

use serde::Serialize;
pub use table::{Cell, Column, Look, Row, Table, Unit, signed};
use turnback_ai::Player;
use turnback_core::Problem;
use turnback_rules::AnyMatch;
use turnback_storage::save_whole;

use crate::Estimate;

/// What has been found out.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Document {
    /// What was played.
    pub title: String,
    /// What a reader should know before the findings.
    pub notes: Vec<String>,
    /// The most important first.
    pub findings: Vec<Finding>,
    /// The figures.
    pub sections: Vec<Section>,
}

/// Something that a designer should know.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Finding {
    /// What sort of thing it is, for programs.
    pub kind: &'static str,
    /// What it is about.
    pub names: Vec<String>,
    /// It in a sentence or two.
    pub text: String,
    /// The figure in that.
    pub figure: Estimate,
    /// Who played the games that it rests on.
    pub bot: String,
    /// How many those were.
    pub games: u64,
    /// One that shows it.
    pub example: Option<Example>,
}

/// A game that can be played again.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Example {
    /// What it shows, in a word.
    pub label: String,
    /// Which of the study's kinds of game it is.
    #[serde(skip)]
    pub setup: usize,
    /// Its number among those.
    pub game: u64,
    /// Where its log has been saved.
    pub log: Option<String>,
}

/// What can play a study's games again.
pub trait Archive: Send + Sync {
    /// An example's history, and its players.
    fn history(&self, setup: usize, game: u64) -> Result<(AnyMatch, Vec<Player>), Problem>;
}

/// A part of a document.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Section {
    /// Its heading.
    pub title: String,
    /// How readily it is shown.
    #[serde(skip)]
    pub prominence: Prominence,
    /// What is in it.
    pub blocks: Vec<Block>,
}

/// How readily a section is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prominence {
    /// At once.
    Open,
    /// At a click, and in a terminal.
    Folded,
    /// Only at a click.
    Buried,
}

/// A part of a section.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Block {
    /// A paragraph.
    Text(String),
    /// Lines that are to stay as they are.
    Listing(Listing),
    /// Games to look at.
    Examples(Vec<Example>),
    /// How long games were.
    Histogram(Histogram),
    /// Figures.
    Table(Table),
}

/// Lines such as a deck's.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Listing {
    /// The file that they are for, or are in once they have been saved.
    pub file: Option<String>,
    /// The lines.
    pub text: String,
}

/// How many games fall in each of some equal stretches from 0.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Histogram {
    /// Such as `turns`.
    pub unit: &'static str,
    /// How long each stretch is.
    pub width: u64,
    /// The games in each.
    pub counts: Vec<u64>,
    /// Which colour it has.
    #[serde(skip)]
    pub series: usize,
}

impl Document {
    /// How many findings it opens with.
    pub const LEADING: usize = 5;

    /// Saves the findings' games and any lists in a folder, and notes where each is.
    pub fn file_away(&mut self, archive: &dyn Archive, folder: &Path) -> Result<(), Problem> {
        let save = |name: &str, contents: &[u8]| {
            let path = folder.join(name);
            save_whole(&path, contents).map(|()| Some(path.display().to_string()))
        };
        for example in self.findings.iter_mut().filter_map(|it| it.example.as_mut()) {
            let (history, players) = archive.history(example.setup, example.game)?;
            let name = format!("game-{}-{}.jsonl", example.setup, example.game);
            example.log = save(&name, &history.transcribe(&players))?;
        }
        for block in self.sections.iter_mut().flat_map(|section| &mut section.blocks) {
            if let Block::Listing(Listing { file: file @ Some(_), text }) = block {
                *file = save(file.as_deref().unwrap_or_default(), text.as_bytes())?;
            }
        }
        Ok(())
    }
}

impl Finding {
    /// What it rests on, in a sentence.
    pub fn basis(&self) -> String {
        format!("From {} games of {}.", self.games, self.bot)
    }
}

impl Example {
    /// One whose log has not been saved.
    pub fn new(label: &str, setup: usize, game: u64) -> Self {
        Self { label: label.to_owned(), setup, game, log: None }
    }
}

impl Section {
    /// One with these blocks.
    pub fn new(title: impl Into<String>, prominence: Prominence, blocks: Vec<Block>) -> Self {
        Self { title: title.into(), prominence, blocks }
    }
}

impl Histogram {
    /// Of lengths, each with its games. The stretches reach as far as `longest`.
    pub fn of(
        unit: &'static str,
        lengths: impl IntoIterator<Item = (u64, u64)>,
        longest: u64,
    ) -> Self {
        const MAX_BINS: u64 = 48;
        let width = longest / MAX_BINS + 1;
        let mut counts = vec![0_u64; (longest / width + 1) as usize];
        for (length, games) in lengths {
            let count = &mut counts[(length.min(longest) / width) as usize];
            *count = count.saturating_add(games);
        }
        Self { unit, width, counts, series: 0 }
    }

    /// Where its last stretch ends.
    pub fn reach(&self) -> u64 {
        self.width.saturating_mul(self.counts.len() as u64)
    }
}
