//! Simulations a second in searches of 1,000 from the empty board, as the peer's are measured.

use criterion::{Criterion, Throughput};
use turnback_ai::Sight;
use turnback_connect_four::{ConnectFour, kit};
use turnback_core::{GameState, Seat};

fn main() {
    let state = GameState::<ConnectFour>::start(&(), 0).state;
    let mut bot = kit().build("mcts:1000", &(), 0, Seat(0)).expect("the kit has a search bot");
    let mut criterion = Criterion::default().configure_from_args();
    let mut group = criterion.benchmark_group("search");
    group.throughput(Throughput::Elements(1000));
    group.bench_function("simulations", |it| it.iter(|| bot.think(&Sight::of(&state, Seat(0)))));
    group.finish();
}
