//! Random play of shipped games on one core, and what a large sheet costs.
//!
//! `cargo bench -p turnback-cards --bench decisions`

#![expect(clippy::unwrap_used, reason = "a benchmark that cannot run should say so")]

use std::fmt::Write;
use std::time::{Duration, Instant};

use turnback_ai::Lockstep;
use turnback_cards::{Cards, CardsSetup, kit};
use turnback_core::{Files, Game, Problem, Setup, names_in};

const PATCH: &str = "patch.csv";
const ROUNDS: usize = 5;
const ROUND: Duration = Duration::from_millis(300);

/// The shipped games, and a patch with so many more of Skirmish's cards under new names.
struct Shelf(usize);

impl Files for Shelf {
    fn read(&self, path: &str) -> Result<String, Problem> {
        if path != PATCH {
            return Ok(turnback_maps::FILES
                .iter()
                .find(|file| file.0 == path)
                .unwrap()
                .1
                .to_owned());
        }
        let sheet = self.read("maps/cards/skirmish/cards.csv")?;
        let (header, rows) = sheet.split_once('\n').unwrap();
        let mut text = format!("{header}\n");
        for (row, number) in rows.lines().cycle().zip(0..self.0) {
            writeln!(text, "Spare{number} {row}").unwrap();
        }
        Ok(text)
    }

    fn list(&self, folder: &str) -> Vec<String> {
        names_in(folder, turnback_maps::FILES.iter().map(|file| file.0))
    }
}

fn measure(options: &str, more_cards: usize) {
    let choices: Vec<_> = options.split(' ').filter_map(|option| option.split_once('=')).collect();
    let began = Instant::now();
    let setup = CardsSetup::from_choices(&choices, &Shelf(more_cards)).unwrap();
    let loading = began.elapsed();
    let (kit, bots) = (kit(), vec!["random"; Cards::seats(&setup).into()]);
    let round = |_| {
        let (began, mut games, mut decisions) = (Instant::now(), 0, 0);
        while began.elapsed() < ROUND {
            decisions +=
                Lockstep::start(&kit, &setup, games, &bots).play_until(usize::MAX).unwrap().step();
            games += 1;
        }
        [decisions as f64, games as f64].map(|count| (count / began.elapsed().as_secs_f64()) as u64)
    };
    let [decisions, games] = (0..ROUNDS).map(round).max().unwrap();
    println!("{options}: loads in {loading:.1?}; {games} games and {decisions} decisions a second");
}

fn main() {
    measure("game=hearts target=1", 0);
    measure("game=crazy-eights", 0);
    measure("game=skirmish", 0);
    measure("game=skirmish with=patch.csv", 960);
}
