//! Decisions a second in whole five-player classic games, dealing included.

use criterion::{Criterion, Throughput};
use turnback_ai::Lockstep;
use turnback_bang::{BangSetup, kit};
use turnback_core::{Problem, Setup};

const GAMES: u64 = 200;

fn main() -> Result<(), Problem> {
    let setup = BangSetup::from_choices(&[("players", "5")], &|_: &str| Ok(String::new()))?;
    let (kit, mut criterion) = (kit(), Criterion::default().configure_from_args());
    let mut group = criterion.benchmark_group("decisions");
    for bot in ["random", "shrewd"] {
        let decisions_of = |seed| {
            let mut game = Lockstep::start(&kit, &setup, seed, &[bot; 5]);
            game.play_until(100_000).expect("the bots play legally").step() as u64
        };
        let play = || (0..GAMES).map(decisions_of).sum::<u64>();
        println!("{bot}: {} decisions a game", play() / GAMES);
        group.throughput(Throughput::Elements(play())).sample_size(30);
        group.bench_function(bot, |bencher| bencher.iter(play));
    }
    group.finish();
    Ok(())
}
