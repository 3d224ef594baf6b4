//! Decisions a second in whole five-player games, dealing included: classic, and with every set.

use criterion::{Criterion, Throughput};
use turnback_ai::Lockstep;
use turnback_bang::{BangSetup, kit};
use turnback_core::{Problem, Setup};

const GAMES: u64 = 200;
const SETS: [(&str, &str); 2] =
    [("classic", "classic"), ("all sets", "classic,dodge-city,high-noon,fistful,valley")];

fn main() -> Result<(), Problem> {
    let (kit, mut criterion) = (kit(), Criterion::default().configure_from_args());
    for (name, sets) in SETS {
        let setup = BangSetup::from_choices(&[("sets", sets)], &|_: &str| Ok(String::new()))?;
        let mut group = criterion.benchmark_group(name);
        for bot in ["random", "shrewd"] {
            let decisions_of = |seed| {
                let mut game = Lockstep::start(&kit, &setup, seed, &[bot; 5]);
                game.play_until(100_000).expect("the bots play legally").step() as u64
            };
            let play = || (0..GAMES).map(decisions_of).sum::<u64>();
            println!("{name}, {bot}: {} decisions a game", play() / GAMES);
            group.throughput(Throughput::Elements(play())).sample_size(30);
            group.bench_function(bot, |bencher| bencher.iter(play));
        }
        group.finish();
    }
    Ok(())
}
