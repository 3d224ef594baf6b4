//! A game's cards, as many of each as are to be made.

use std::collections::BTreeSet;
use std::hash::Hasher;

use skrifa::GlyphId;
use turnback_cards::FaceView;
use turnback_cards::design::Design;
use turnback_core::{Files, Problem};

use crate::art::{Picture, read_picture};
use crate::drawing::Mark;
use crate::face::{Look, draw_face};
use crate::flaws::picture_of;
use crate::typesetting::set;

const MAX_CARDS: u64 = 20_000;
const MILLIMETRES_IN_A_POINT: f32 = 25.4 / 72.0;
/// Smaller text than this is printed all the same, with a warning.
const LEGIBLE_POINTS: f32 = 5.0;

/// All that is to be made of a game.
pub struct Edition<'a> {
    pub(crate) title: String,
    pub(crate) cards: Vec<Card>,
    /// Each list by its name, with the places of its cards.
    pub(crate) decks: Vec<(String, Vec<usize>)>,
    files: &'a dyn Files,
}

pub(crate) struct Card {
    pub(crate) face: FaceView,
    pub(crate) copies: u32,
    /// The path of its picture, and what tells one version of that from another.
    pub(crate) picture: Option<(String, u64)>,
}

impl<'a> Edition<'a> {
    /// All the cards of the game in a folder.
    pub fn of(folder: &str, files: &'a dyn Files) -> Result<Self, Problem> {
        let design = Design::read(folder, files)?;
        let copies = design.copies()?;
        if copies.iter().map(|&it| u64::from(it)).sum::<u64>() > MAX_CARDS {
            let cause = format_args!("the game has over {MAX_CARDS} cards");
            return Err(
                Problem::new(cause, "Lower the `copies`, or move some decks away.").in_file(folder)
            );
        }
        let mut problems = Vec::new();
        let mut card = |(face, copies): (&FaceView, u32)| {
            let picture = versioned_picture(face, folder, files).map_err(|it| problems.push(it));
            Card { face: face.clone(), copies, picture: picture.unwrap_or_default() }
        };
        let cards = design.faces().iter().zip(copies).map(&mut card).collect();
        let decks = design.decks().into_iter().map(|(name, deck)| {
            let copies = |(card, count): (usize, u32)| std::iter::repeat_n(card, count as usize);
            (name.to_owned(), deck.counts.into_iter().flat_map(copies).collect())
        });
        let edition =
            Self { title: design.title().to_owned(), cards, decks: decks.collect(), files };
        Problem::all(problems.into_iter().take(50)).map_or(Ok(edition), Err)
    }

    /// How many cards that is, with their copies.
    pub fn count(&self) -> usize {
        self.places().count()
    }

    /// The place of each copy's card.
    pub(crate) fn places(&self) -> impl Iterator<Item = usize> {
        let cards = self.cards.iter().enumerate();
        cards.flat_map(|(place, card)| std::iter::repeat_n(place, card.copies as usize))
    }

    pub(crate) fn picture(&self, card: &Card) -> Result<Option<Picture>, Problem> {
        card.picture.as_ref().map(|(path, _)| read_picture(path, self.files)).transpose()
    }

    /// What will not print well.
    pub fn warning(&self) -> Option<Problem> {
        let cards = self.cards.iter().filter(|card| card.copies > 0);
        Problem::all(cards.filter_map(Card::warning).take(50))
    }
}

impl Card {
    pub(crate) fn marks(&self) -> Vec<Mark> {
        let mut marks =
            draw_face(&self.face, Look { has_picture: self.picture.is_some(), ..Look::default() });
        square_off(&mut marks);
        marks
    }

    fn warning(&self) -> Option<Problem> {
        let mut missing = BTreeSet::new();
        let mut points = f32::MAX;
        for mark in self.marks() {
            let Mark::Words(words) = mark else { continue };
            let setting = set(&words);
            let glyphs = setting.lines.iter().flat_map(|(_, glyphs)| glyphs);
            missing.extend(glyphs.filter(|it| it.id == GlyphId::NOTDEF).map(|it| it.letter));
            if words.text == self.face.text {
                points = setting.size / MILLIMETRES_IN_A_POINT;
            }
        }
        let name = &self.face.name;
        if !missing.is_empty() {
            let letters: String = missing.into_iter().take(20).collect();
            let cause = format_args!("{name} has `{letters}`, which will print as boxes");
            return Some(Problem::new(
                cause,
                "The fonts have Latin, Greek, Cyrillic and some emoji.",
            ));
        }
        let cause = format_args!("the text of {name} fits only in type of {points:.1} points");
        (points < LEGIBLE_POINTS).then(|| Problem::new(cause, "Give it a shorter `text`."))
    }
}

/// Corners are rounded by scissors, or by the simulator.
pub(crate) fn square_off(marks: &mut [Mark]) {
    if let Some(Mark::Block(_, rounding, _)) = marks.first_mut() {
        *rounding = 0.0;
    }
}

fn versioned_picture(
    face: &FaceView,
    folder: &str,
    files: &dyn Files,
) -> Result<Option<(String, u64)>, Problem> {
    let Some(path) = picture_of(face, folder, files)? else { return Ok(None) };
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(&files.read_bytes(&path)?);
    Ok(Some((path, hasher.finish())))
}
