//! How often each role wins when one seat is `random` or `shrewd` among `random` players, on the
//! same deals, and when every seat is `shrewd`.

use std::collections::BTreeMap;

use turnback_ai::Lockstep;
use turnback_bang::{BangSetup, kit};
use turnback_core::{Seat, Setup, Viewer};

const GAMES: u64 = 20_000;
/// The bot in the first seat, and in the others.
const LINE_UPS: [(&str, &str); 3] =
    [("random", "random"), ("shrewd", "random"), ("shrewd", "shrewd")];

fn main() {
    println!("players  role      games  random  shrewd  all shrewd");
    for players in [3, 4, 5, 8] {
        let setup =
            BangSetup::from_choices(&[("players", players.to_string())], &|_: &str| unreachable!());
        for (role, (games, wins)) in tally(&setup.expect("the classic set loads"), players) {
            let [random, shrewd, all] = wins.map(|wins| (100 * wins + games / 2) / games);
            println!("{players:>7}  {role:<9}{games:>6}{random:>7}%{shrewd:>7}%{all:>11}%");
        }
    }
}

/// For each role of the first seat: its games, and its wins in each line-up.
fn tally(setup: &BangSetup, players: usize) -> BTreeMap<String, (u64, [u64; 3])> {
    let (kit, mut tallies) = (kit(), BTreeMap::<_, (u64, [u64; 3])>::new());
    for (seed, (column, (first, others))) in
        (0..GAMES).flat_map(|seed| LINE_UPS.iter().enumerate().map(move |it| (seed, it)))
    {
        let mut bots = vec![*others; players];
        bots[0] = first;
        let mut game = Lockstep::start(&kit, setup, seed, &bots);
        let end = game.play_until(100_000).expect("the bots' moves are legal");
        let view = end.view(Viewer::AllSeeing);
        let role = view.legend.kind(view.players[0].role.expect("the all-seeing know it"));
        let (games, wins) = tallies.entry(role.name.clone()).or_default();
        *games += u64::from(column == 0);
        wins[column] +=
            u64::from(end.outcome().expect("every game ends").winners.contains(Seat(0)));
    }
    tallies
}
