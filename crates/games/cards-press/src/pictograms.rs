//! The small pictures that a card can name in its column `art`. They are drawn in `pictograms.txt`.

use std::sync::LazyLock;

use crate::drawing::{Colour, Mark, Spot, capsule, teardrop};

/// How far a pictogram reaches from its centre, in its own numbers.
const REACH: f32 = 10.0;

/// These stand in for the colours of the card that it is on.
const LIGHT: Colour = Colour::PAPER;
const DARK: Colour = Colour::INK;

static PICTOGRAMS: LazyLock<Vec<(&str, Vec<Mark>)>> = LazyLock::new(|| {
    let lines = include_str!("pictograms.txt").lines().filter(|line| !line.starts_with('#'));
    let pictures = lines.filter_map(|line| line.split_once(':'));
    pictures.map(|(name, parts)| (name, parts.split(';').flat_map(part).collect())).collect()
});

fn part(text: &str) -> Vec<Mark> {
    let words: Vec<_> = text.split_whitespace().collect();
    let number = |word: &&str| word.parse().expect("a pictogram's parts end in numbers");
    let numbers: Vec<f32> = words[2..].iter().map(number).collect();
    let spots = |numbers: &[f32]| numbers.chunks(2).map(|it| (it[0], it[1])).collect::<Vec<_>>();
    let fill = match words[1] {
        "light" => LIGHT,
        "dark" => DARK,
        _ => Colour::GOLD,
    };
    match (words[0], &numbers[..]) {
        ("disc", &[x, y, radius]) => vec![Mark::Disc((x, y), radius, fill)],
        ("drop", &[x, y, radius, tip_x, tip_y]) => {
            vec![Mark::Shape(teardrop((x, y), radius, (tip_x, tip_y)), fill)]
        }
        ("line", [width, points @ ..]) => {
            let stretch = |ends: &[Spot]| Mark::Shape(capsule(ends[0], ends[1], width / 2.0), fill);
            spots(points).windows(2).map(stretch).collect()
        }
        _ => vec![Mark::Shape(spots(&numbers), fill)],
    }
}

/// What the column `art` can name, beside a file.
pub fn pictogram_names() -> impl Iterator<Item = &'static str> {
    PICTOGRAMS.iter().map(|(name, _)| *name)
}

pub(crate) fn draw_pictogram(name: &str, centre: Spot, radius: f32, dark: Colour) -> Vec<Mark> {
    let marks = PICTOGRAMS.iter().filter(|it| it.0 == name).flat_map(|(_, marks)| marks);
    let tinted = marks.cloned().map(|mut mark| {
        if let Mark::Disc(.., fill @ DARK) | Mark::Shape(_, fill @ DARK) = &mut mark {
            *fill = dark;
        }
        mark.placed(centre, radius / REACH)
    });
    tinted.collect()
}
