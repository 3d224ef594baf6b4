//! Random games through a store that keeps their history, with a subscriber. It prints moves a
//! second.

use std::time::{Duration, Instant};

use turnback_connect_four::ConnectFour;
use turnback_core::{Answer, Control, Dice, Rejection, Store, Timeline, TimelineAction};

const RUN: Duration = Duration::from_secs(3);

/// Gives the number of times that the subscriber was woken by a move.
fn play(seed: u64, dice: &mut Dice) -> Result<u64, Rejection> {
    let (store, _effects) =
        Store::new(Timeline::<ConnectFour>::new((), seed).map_err(|it| it.to_string())?);
    store.dispatch(TimelineAction::Control(Control::Resume { lead_in: Duration::ZERO }))?;
    let (subscriber, mut offered, mut moves) = (store.subscribe(), Vec::new(), 0);
    loop {
        let now = store.state();
        let asked = now.state().awaited().iter().find_map(|seat| Some((seat, now.prompt(seat)?)));
        let Some((seat, prompt)) = asked else { return Ok(moves) };
        offered.clear();
        offered.extend(now.state().offered(seat));
        drop(now);
        let play = *dice.pick(&offered).ok_or("no move is on offer")?;
        store.dispatch(TimelineAction::Answer(seat, Answer { prompt, play }))?;
        moves += u64::from(subscriber.try_recv().is_some());
    }
}

fn main() -> Result<(), Rejection> {
    let (began, mut dice, mut moves) = (Instant::now(), Dice::new(0), 0);
    while began.elapsed() < RUN {
        moves += play(moves, &mut dice)?;
    }
    println!("{:.0}", moves as f64 / began.elapsed().as_secs_f64());
    Ok(())
}
