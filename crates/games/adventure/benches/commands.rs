//! Commands a second, with their text and the world's turns, in a small world and a large one.

use std::error::Error;
use std::fmt::Write;
use std::hint::black_box;

use criterion::{Criterion, Throughput};
use turnback_adventure::{Adventure, AdventureSetup};
use turnback_core::{Action, GameState, Output, Seat, Setup};

/// A round that leaves everything where it was.
#[rustfmt::skip]
const LINES: [&str; 20] = [
    "look", "get lamp", "turn on lamp", "go east", "get key", "open door", "go south", "examine box", "unlock box", "lock box",
    "go north", "close door", "drop key", "go west", "turn off lamp", "inventory", "talk about cave", "get zeppelin", "drop lamp", "wait",
];

/// The little cave with its guard paid, a lamp that lasts, and so many more things in more rooms.
fn cave_with(more_things: usize) -> Result<String, std::fmt::Error> {
    let mut rooms = String::new();
    for room in 0..more_things / 5 {
        let next = (room + 1) % (more_things / 5);
        write!(
            rooms,
            r#"Room(id: "r{room}", name: "Room {room}", things: [Exit(tags: ["north"], to: "r{next}"), Item(name: "a key"),
            Item(name: "a relic{room}"), Character(name: "a ghost", trust: -1)]),"#
        )?;
    }
    let cave = include_str!("../worlds/little-cave.ron")
        .replace(r#"In("silver", "guard")"#, "Always")
        .replace("fuel: 100", "fuel: 60000");
    Ok(cave.replacen("things: [", &format!("things: [{rooms}"), 1))
}

fn main() -> Result<(), Box<dyn Error>> {
    const ROUNDS: usize = 50;
    let mut criterion = Criterion::default().configure_from_args();
    let mut group = criterion.benchmark_group("commands");
    group.throughput(Throughput::Elements((ROUNDS * LINES.len()) as u64));
    let actions = LINES.map(|line| Action::<Adventure>::Play(Seat(0), line.to_owned()));
    for (parser, more_things) in [("strict", 0), ("full", 0), ("strict", 10_000), ("full", 10_000)]
    {
        let text = cave_with(more_things)?;
        let setup = AdventureSetup::from_choices(
            &[("world", "cave.ron"), ("parser", parser)],
            &|_: &str| Ok(text.clone()),
        )?;
        let start = GameState::<Adventure>::start(&setup, 0).state;
        let play = || {
            let (mut state, mut output) = (start.clone(), Output::default());
            for action in actions.iter().cycle().take(ROUNDS * LINES.len()) {
                state.advance(action, &mut output).ok();
                state.advance(&Action::Tick, &mut output).ok();
                black_box(&mut output).events.clear();
            }
            assert_eq!(
                state.step(),
                ROUNDS * (2 * LINES.len() - 1),
                "every line but the slip must take time"
            );
        };
        group.bench_function(format!("{parser}, {more_things} more things"), |bencher| {
            bencher.iter(play);
        });
    }
    group.finish();
    Ok(())
}
