//! Cells of `art` and `colour` that do not give the face that was meant. The game plays all the same.

use turnback_cards::FaceView;
use turnback_cards::design::Design;
use turnback_core::{Files, Problem};

use crate::art::Art;
use crate::face::{COLOURS, own_colour};
use crate::typesetting::has_glyph;

const MAX_FLAWS: usize = 50;

/// Each has a place such as `art (Wolf)`.
pub fn flaws(design: &Design, folder: &str, files: &dyn Files) -> Vec<Problem> {
    let mut flaws = Vec::new();
    // Rules may have colours of their own, such as `wild`.
    let is_for_looks = !design.reads("colour") && !design.reads("color");
    for face in design.faces() {
        flaws.extend(picture_of(face, folder, files).err().or_else(|| missing_sign(face)));
        if is_for_looks && !face.colour.is_empty() && own_colour(face).is_none() {
            let problem = Problem::unknown("colour", &face.colour, COLOURS.map(|it| it.0));
            flaws.push(problem.in_file(format_args!("colour ({})", face.name)));
        }
        if flaws.len() >= MAX_FLAWS {
            break;
        }
    }
    flaws
}

/// The path of a card's picture, if that is a file.
pub(crate) fn picture_of(
    face: &FaceView,
    folder: &str,
    files: &dyn Files,
) -> Result<Option<String>, Problem> {
    let at_its_cell = |problem: Problem| problem.in_file(format_args!("art ({})", face.name));
    let Art::File(file) = Art::of(&face.art).map_err(at_its_cell)? else { return Ok(None) };
    let path = format!("{folder}/{file}");
    let (within, name) = path.rsplit_once('/').unwrap_or_default();
    let names = files.list(within);
    if names.iter().any(|it| it == name) {
        return Ok(Some(path));
    }
    let kind = "file in the folder `art` called";
    Err(at_its_cell(if names.is_empty() {
        Problem::new(format_args!("there is no {kind} `{name}`"), "Put it there.")
    } else {
        Problem::unknown(kind, name, names.iter().map(String::as_str))
    }))
}

fn missing_sign(face: &FaceView) -> Option<Problem> {
    let Ok(Art::Sign(sign)) = Art::of(&face.art) else { return None };
    let problem = || Problem::new("the fonts do not have this sign", "Take another, or a picture.");
    (!sign.chars().all(has_glyph)).then(|| problem().in_file(format_args!("art ({})", face.name)))
}
