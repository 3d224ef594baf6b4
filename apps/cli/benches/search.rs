//! Searches of 1,000 simulations from the empty board, as the peer's are measured. It prints
//! simulations a second.

use std::hint::black_box;
use std::time::{Duration, Instant};

use turnback_ai::Sight;
use turnback_connect_four::{ConnectFour, kit};
use turnback_core::{GameState, Seat};

fn main() {
    let state = GameState::<ConnectFour>::start(&(), 0).state;
    let kit = kit();
    let (began, mut simulations) = (Instant::now(), 0);
    while began.elapsed() < Duration::from_secs(2) {
        // A new bot has no tree from the search before.
        let mut bot = kit.build("mcts:1000", &(), 0, Seat(0)).expect("the kit has a search bot");
        black_box(bot.think(&Sight::of(&state, Seat(0))));
        simulations += 1000;
    }
    println!("{:.0}", f64::from(simulations) / began.elapsed().as_secs_f64());
}
