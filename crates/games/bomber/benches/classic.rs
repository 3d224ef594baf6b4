//! Ticks a second in classic Bomber with the robot thinking, on the two workloads that the C
//! original was timed with. Making each new map is included.

use criterion::{Criterion, Throughput};
use turnback_ai::{Bot, Decision, Lockstep, Sight};
use turnback_bomber::{Bomber, BomberSetup, Move, kit};
use turnback_core::{Dice, Problem, Setup};
use turnback_grid::Direction;

const ROUNDS: u64 = 500;

/// Holds a new random direction on every tick, except that with `bombs` it bombs on one in 64.
struct Masher {
    dice: Dice,
    bombs: bool,
}

impl Bot<Bomber> for Masher {
    fn think(&mut self, _: &Sight<Bomber>) -> Decision<Bomber> {
        let roll = self.dice.below(4 * 64) as usize;
        let held = [Direction::ALL[roll % 4]].into_iter().collect();
        Decision::play(if self.bombs && roll < 4 { Move::Bomb } else { Move::Hold(held) })
    }
}

fn main() -> Result<(), Problem> {
    let setup = BomberSetup::from_choices(&[("rules", "classic")], &|_: &str| Ok(String::new()))?;
    let mut criterion = Criterion::default().configure_from_args();
    let mut group = criterion.benchmark_group("classic ticks");
    for (name, bombs) in [("player bombs", true), ("player never bombs", false)] {
        let kit = kit().with_bot("masher", "", move |_, dice| Masher { dice, bombs });
        let ticks_of = |seed| {
            let mut game = Lockstep::start(&kit, &setup, seed, &["masher", "robot"]);
            u64::from(game.play_until(100_000).expect("the bots play legally").ticks().0)
        };
        let play = || (0..ROUNDS).map(ticks_of).sum::<u64>();
        println!("{name}: {} ticks a round", play() / ROUNDS);
        group.throughput(Throughput::Elements(play())).sample_size(30);
        group.bench_function(name, |bencher| bencher.iter(play));
    }
    group.finish();
    Ok(())
}
