//! Bang!'s cards in the workshop.

use std::ops::Range;
use std::sync::Arc;

use egui::{Painter, Pos2, Rect};
use turnback_bang::workshop::{self, Definition};
use turnback_bang::{Colour, Sort};
use turnback_core::{Problem, Seat};
use turnback_ui::{Piece, Workshop};

use super::cards;
use crate::pen::Pen;

pub struct CardShop;

struct Card(Definition);

impl Workshop for CardShop {
    fn option(&self) -> &'static str {
        "sets"
    }

    fn built_in(&self) -> Vec<(String, String)> {
        workshop::built_in_sets().collect()
    }

    fn blanks(&self) -> (&'static str, &'static str) {
        (workshop::EMPTY_SET, workshop::EMPTY_TABLE)
    }

    fn words(&self) -> &'static str {
        workshop::WORDS
    }

    fn pieces(&self, file: &str, text: &str) -> Result<Vec<Arc<dyn Piece>>, Problem> {
        Ok(workshop::definitions(file, text)?
            .into_iter()
            .map(|it| Arc::new(Card(it)) as _)
            .collect())
    }

    fn naming_sets(&self, scenario: &str, sets: &[String]) -> String {
        workshop::naming_sets(scenario, sets)
    }
}

impl Piece for Card {
    fn name(&self) -> &str {
        &self.0.kind.name
    }

    fn sort(&self) -> &str {
        match self.0.kind.sort {
            Sort::Card(Colour::Blue) => "Blue card",
            Sort::Card(Colour::Green) => "Green card",
            Sort::Card(_) => "Brown card",
            Sort::Character(_) => "Character",
            Sort::Event => "Event",
            _ => "Rule",
        }
    }

    fn source(&self) -> (&str, Range<usize>) {
        (&self.0.source, self.0.span.clone())
    }

    fn text_and_effects(&self) -> (&str, String) {
        (&self.0.kind.text, self.0.effects())
    }

    fn paint(&self, painter: &Painter, rect: Rect) {
        let pen = Pen { painter, origin: Pos2::ZERO, unit: 1.0 };
        let kind = &self.0.kind;
        match kind.sort {
            Sort::Character(life) => {
                cards::paint_character(pen, rect, kind, Seat(life), &format!("{life} life"));
            }
            _ => cards::paint_kind(pen, rect, kind, self.0.pips),
        }
    }

    fn copied_into(&self, file: &str, text: &str) -> Result<String, Problem> {
        self.0.copied_into(file, text)
    }

    fn trials(&self) -> Vec<String> {
        self.0.trials().into()
    }

    fn placements(&self, scenario: &str) -> Vec<(String, String)> {
        self.0.placements(scenario)
    }
}
