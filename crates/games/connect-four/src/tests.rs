use turnback_ai::{Decision, Lockstep, Sight};
use turnback_core::testing::{Trial, assert_sound};
use turnback_core::{Action, GameState, Outcome, Rejection, Seat, Transition, reduce};

use crate::{ConnectFour, kit};

/// Plays a column for each digit, in turn.
fn play(columns: &str) -> Result<Transition<ConnectFour>, Rejection> {
    columns.bytes().zip(0..).try_fold(GameState::start(&(), 0), |before, (digit, turn)| {
        reduce(&before.state, &Action::Play(Seat(turn % 2), usize::from(digit - b'0')))
    })
}

fn outcome(columns: &str) -> Option<Outcome> {
    play(columns).unwrap().state.outcome()
}

#[test]
fn four_in_a_line_win_in_every_direction() {
    for columns in ["0101010", "0011332", "01123223363", "65543443303"] {
        assert_eq!(outcome(&columns[..columns.len() - 1]), None);
        assert_eq!(outcome(columns), Some(Outcome::win(Seat(0))), "{columns}");
    }
}

#[test]
fn a_line_does_not_wrap_round_the_edge() {
    assert_eq!(outcome("5566001"), None);
}

#[test]
fn a_full_board_with_no_line_is_a_draw() {
    assert_eq!(outcome("010101101010232323323232454545545454666666"), Some(Outcome::DRAW));
}

#[test]
fn a_full_column_is_neither_offered_nor_accepted() {
    let offered: Vec<_> = play("333333").unwrap().state.offered(Seat(0)).collect();
    assert_eq!(offered, [0, 1, 2, 4, 5, 6]);
    assert_eq!(play("3333333"), Err("that column is full".into()));
    assert_eq!(play("7"), Err("there is no such column".into()));
}

#[test]
fn a_disc_lands_on_the_last_and_the_turn_passes() {
    Trial::new(ConnectFour::default())
        .after(&Action::Play(Seat(0), 3))
        .refuses(&Action::Play(Seat(0), 3), "may not move")
        .send(&Action::Play(Seat(1), 3), |next| {
            next.world.columns[3].push(Seat(1));
            next.events = Some(vec![(Seat(1), 3)]);
        });
}

#[test]
fn it_passes_the_checks_for_any_game() {
    assert_sound::<ConnectFour>(&());
}

#[test]
fn a_random_game_is_won_exactly_when_a_scan_of_the_board_finds_four() {
    for seed in 0..300 {
        let mut game = Lockstep::start(&kit(), &(), seed, &["random", "random"]);
        while let Some(action) = game.decide() {
            game.apply(&action).unwrap();
            let columns = &game.state().world().columns;
            let at = |x: i32, y: i32| columns.get(x as usize)?.get(y as usize);
            let four = (0..42).find_map(|place| {
                let (x, y) = (place % 7, place / 7);
                let runs = |(dx, dy)| (1..4).all(|n| at(x + dx * n, y + dy * n) == at(x, y));
                at(x, y).filter(|_| [(1, 0), (0, 1), (1, 1), (1, -1)].into_iter().any(runs))
            });
            let winner = game.state().outcome().and_then(|outcome| outcome.winners.iter().next());
            assert_eq!(winner, four.copied(), "seed {seed}");
        }
        assert!(game.state().outcome().is_some());
    }
}

#[test]
fn the_tactician_wins_before_it_blocks_and_blocks_before_anything_else() {
    for (columns, best) in [("060606", 0), ("061626", 3), ("061606", 6)] {
        let bot = kit().build("tactician", &(), 1, Seat(0));
        let decided = Lockstep::new(play(columns).unwrap(), [bot]).decide();
        assert_eq!(decided, Some(Action::Play(Seat(0), best)), "{columns}");
    }
}

#[test]
fn the_search_never_passes_up_a_win_in_one() {
    let state = play("0346355141").unwrap().state;
    for (name, seed) in
        ["mcts:20", "mcts:200"].into_iter().flat_map(|it| (0..50).map(move |seed| (it, seed)))
    {
        let mut bot = kit().build(name, &(), seed, Seat(0)).unwrap();
        assert_eq!(
            bot.think(&Sight::of(&state, Seat(0))),
            Decision::play(6),
            "{name}, seed {seed}"
        );
    }
}

#[test]
fn the_search_goes_on_from_what_it_found_for_its_last_move() {
    let mut bot = kit().build("mcts:700", &(), 1, Seat(0)).unwrap();
    let first = bot.think(&Sight::of(&play("").unwrap().state, Seat(0))).into_play().unwrap();
    let mut visits = |columns: &str| -> u32 {
        let state = play(columns).unwrap().state;
        bot.weigh(&Sight::of(&state, Seat(0))).iter().filter_map(|it| it.visits).sum()
    };
    assert!(visits(&format!("{first}3")) > 710);
    assert!(visits("0011") < 710);
}
