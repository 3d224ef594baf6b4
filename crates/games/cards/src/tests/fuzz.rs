//! Folders with words swapped at random are refused, or else play without a panic.

use turnback_core::{Dice, Files, Game, Seat, Viewer};

use super::{Shelf, begin, shipped_names};
use crate::design::Design;

/// `TURNBACK_FUZZ_SEEDS=0..100000` runs more.
fn seeds() -> std::ops::Range<u64> {
    #[expect(clippy::disallowed_methods, reason = "it only says how long to test")]
    let wanted = std::env::var("TURNBACK_FUZZ_SEEDS").unwrap_or_default();
    wanted
        .split_once("..")
        .map_or(0..300, |(first, end)| first.parse().unwrap()..end.parse().unwrap())
}

/// Whole lines and single words, which keep more of a file readable than bytes would.
fn spoil(text: &str, donor: &str, dice: &mut Dice) -> String {
    let gap = if dice.chance(1, 3) { '\n' } else { ' ' };
    let mut parts: Vec<_> = text.split_inclusive(gap).collect();
    let spares: Vec<_> = donor.split_inclusive(gap).collect();
    let place = dice.below(parts.len() as u32) as usize;
    let spare = *dice.pick(&spares).unwrap();
    match dice.below(4) {
        0 => _ = parts.remove(place),
        1 => parts.insert(place, spare),
        _ => parts[place] = spare,
    }
    parts.concat()
}

#[test]
fn a_spoilt_folder_is_refused_or_plays() {
    let shelf = Shelf::new();
    let reference = include_str!("../../../../../docs/card-language.md").replace('`', " ");
    let mut played = 0;
    for seed in seeds() {
        let dice = &mut Dice::new(seed);
        let game = dice.pick(&shipped_names()).unwrap().clone();
        let files: Vec<_> = shelf.0.keys().filter(|path| path.starts_with(&game)).collect();
        let rules = format!("{game}/game.rules");
        let path = if dice.chance(1, 2) { &rules } else { *dice.pick(&files).unwrap() };
        let text = shelf.read(path).unwrap();
        let donor = if dice.chance(1, 4) { &reference } else { &text };
        let spoilt = shelf.clone().with(path, spoil(&text, donor, dice));
        if let Ok(design) = Design::read(&game, &spoilt) {
            // The studio words even what does not compile.
            (0..design.faces().len()).for_each(|card| drop(design.generated_text(card)));
            design.words();
        }
        if path.ends_with("scenario") {
            crate::scenario::test(path, &spoilt).ok();
        } else if let Ok(setup) = spoilt.load(&format!("game={game}")) {
            let mut game = begin(&setup, seed, &["random"]);
            let state = game.play_until(dice.below(60) as usize).unwrap();
            assert_eq!(state.world().audit(), Ok(()), "seed {seed}");
            let view = state.view(Viewer::Seat(state.awaited().iter().next().unwrap_or(Seat(0))));
            view.imagine(setup.program(), dice);
            played += 1;
        }
    }
    assert!(played > 0);
}
