use turnback_core::Outcome;
use turnback_grid::Direction::{Down, Left, Right, Up};

use super::*;

const REFERENCE_MAP: &str = include_str!("../../fixtures/reference.txt");

fn robots_move(position: Position) -> Option<Move> {
    position.first_move(&["idle", "robot"], 1)
}

#[test]
fn on_the_reference_map_the_robot_does_exactly_what_the_original_does() {
    let mut game = classic(REFERENCE_MAP).against(&["idle", "robot"], 1);
    let mut diary = Vec::new();
    while let Some(action) = game.decide() {
        let before = game.state().world().round.clone();
        game.apply(&action).unwrap();
        let (after, tick) = (&game.state().world().round, before.now.0);
        let Cell { x, y } = after.fighters[1].cell;
        if before.fighters[1].cell != after.fighters[1].cell {
            diary.push(format!("{tick} {x},{y}"));
        } else if after.bombs.len() != before.bombs.len() {
            diary.push(format!("{tick} {}", if after.bombs.is_empty() { "blast" } else { "bomb" }));
        }
    }
    assert_eq!(
        diary[..14].join("; "),
        "0 17,16; 9 17,15; 18 bomb; 27 17,16; 36 17,17; 45 16,17; 54 15,17; 138 blast; \
         171 16,17; 180 17,17; 189 17,16; 198 17,15; 207 17,14; 216 bomb"
    );
    let (end, robot) = (game.state(), &game.state().world().round.fighters[1]);
    assert_eq!((end.ticks(), end.outcome()), (Ticks(3775), Some(Outcome::win(Seat(1)))));
    assert_eq!((robot.cell, robot.range), (Cell::new(3, 2), 4));
}

#[test]
fn the_robot_always_beats_a_player_who_never_moves() {
    for seed in 0..40 {
        let mut game = Lockstep::start(&kit(), &setup("rules=classic"), seed, &["idle", "robot"]);
        assert_eq!(game.play_until(20_000).unwrap().outcome(), Some(Outcome::win(Seat(1))));
    }
}

#[test]
fn a_boxed_in_robot_does_nothing() {
    assert_eq!(robots_move(classic("1.+2+")), None);
    assert_eq!(robots_move(classic("1.+2.")), Some(Move::Bomb));
}

#[test]
fn the_robot_walks_into_a_rivals_line_only_in_a_lapse() {
    let tempted = |lapse| {
        position(&format!("rules=classic lapse={lapse}"), "1#../.+.2").with_bomb(0, (2, 0), 99)
    };
    assert_eq!(robots_move(tempted(0)), Some(Move::Bomb));
    assert_eq!(robots_move(tempted(100)), Some(Move::Step(Up)));
}

#[test]
fn the_cell_of_a_spent_bomb_is_no_wall_to_the_robot() {
    let cleared = classic("1....2").with_bomb(0, (3, 0), 0).ticks(36).press(1, Move::Step(Left));
    assert_eq!(robots_move(cleared.ticks(9)), Some(Move::Step(Left)));
}

#[test]
fn a_new_bomb_does_not_blind_the_robot_to_the_old_flame() {
    let burning =
        position("rules=classic lapse=0", "1.+##/.#..2/.#.##").with_bomb(0, (2, 1), 0).ticks(9);
    assert_ne!(robots_move(burning.with_bomb(0, (0, 2), 99)), Some(Move::Step(Left)));
}

#[test]
fn the_hunter_bombs_only_with_a_way_out() {
    let mut cornered = arena("1.+..2").against(&["hunter", "idle"], 1);
    while cornered.state().ticks() < Ticks(600) {
        let action = cornered.decide().unwrap();
        assert_ne!(action, Action::Play(Seat(0), Move::Bomb));
        cornered.apply(&action).unwrap();
    }
    let with_a_nook = arena(".1+...../.#.....2");
    assert_eq!(with_a_nook.first_move(&["hunter", "idle"], 1), Some(Move::Bomb));
}

#[test]
fn the_hunter_knows_that_a_chain_cuts_a_long_fuse_short() {
    let chained = arena("...r1...+2/.#########").with_bomb(1, (2, 0), 110).with_bomb(1, (0, 0), 14);
    assert_eq!(chained.first_move(&["hunter", "idle"], 1), Some(Move::Step(Right)));
}

#[test]
fn the_hunter_shuts_a_rival_in_a_dead_end() {
    for seed in 0..10 {
        let dead_end = arena("#.##/.1.2/.###");
        assert_eq!(dead_end.first_move(&["hunter", "idle"], seed), Some(Move::Bomb));
    }
}

#[test]
fn every_hunter_digs_through_to_an_idle_rival_under_both_rules() {
    for options in ["rounds=1 sudden-death=600", "rules=classic"] {
        for (name, seed) in ["hunter-easy", "hunter-normal", "hunter"].into_iter().zip(0..) {
            for (names, seat) in [([name, "idle"], Seat(0)), (["idle", name], Seat(1))] {
                let mut game = Lockstep::start(&kit(), &setup(options), seed, &names);
                let outcome = game.play_until(30_000).unwrap().outcome();
                assert_eq!(outcome, Some(Outcome::win(seat)), "{options} {names:?}");
            }
        }
    }
}

#[test]
fn the_hunter_does_not_walk_into_a_dead_end_that_a_rival_is_about_to_plug() {
    for map in ["....1.2/####r##", "......1.2/######.##/######.##/######r##"] {
        let baited = arena(map).with_fighter(0, |it| it.bombs = 0);
        let takes_the_bait =
            |name| baited.clone().first_move(&[name, "idle"], 1) == Some(Move::Step(Down));
        assert!(takes_the_bait("hunter-normal") && !takes_the_bait("hunter"), "{map}");
    }
}
