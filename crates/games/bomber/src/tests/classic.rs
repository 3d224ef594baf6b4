use turnback_core::{Outcome, Rejection};
use turnback_grid::Direction::{self, Down, Left, Right, Up};

use super::*;
use crate::{Phase, Tile};

fn hold(directions: &[Direction]) -> Move {
    Move::Hold(directions.iter().copied().collect())
}

#[test]
fn the_first_step_comes_on_tick_7_and_the_next_7_ticks_later() {
    let walking = classic("1....2").press(0, hold(&[Right]));
    for (ticks, picture) in [(7, "1....2"), (8, ".1...2"), (14, ".1...2"), (15, "..1..2")] {
        assert_eq!(walking.clone().ticks(ticks).picture(), picture);
    }
}

#[test]
fn held_keys_are_tried_right_left_down_up() {
    for (map, after) in [
        ("..2/.1./...", (2, 1)),
        ("..2/.1+/...", (0, 1)),
        ("..2/+1+/...", (1, 2)),
        ("..2/+1+/.+.", (1, 0)),
    ] {
        let moved = classic(map).press(0, hold(&[Up, Down, Left, Right])).ticks(8);
        assert_eq!(moved.fighter(0).cell, after.into());
    }
}

#[test]
fn a_blocked_try_costs_nothing() {
    let blocked = classic(".12").press(0, hold(&[Right])).ticks(10);
    assert_eq!(blocked.picture(), ".12");
    assert_eq!(blocked.press(0, hold(&[Left])).ticks(1).picture(), "1.2");
}

#[test]
fn taps_between_steps_are_all_taken_in_order() {
    let tapped = classic("1../..2").press(0, Move::Step(Down)).press(0, Move::Step(Right));
    assert_eq!(tapped.clone().ticks(8).picture(), ".../1.2");
    assert_eq!(tapped.ticks(60).picture(), ".../.12");
}

#[test]
fn a_fourth_waiting_step_is_refused() {
    let swamped = (0..3).fold(classic("1....2"), |it, _| it.press(0, Move::Step(Right)));
    let refused = reduce(&swamped.0, &Action::Play(Seat(0), Move::Step(Right)));
    assert!(matches!(refused, Err(Rejection::Illegal(_))));
}

#[test]
fn one_may_step_off_a_bomb_but_not_back_on() {
    let off = classic("1...2").press(0, Move::Bomb).press(0, Move::Step(Right)).ticks(8);
    assert_eq!(off.press(0, hold(&[Left])).ticks(20).picture(), "o1..2");
}

#[test]
fn a_bomb_pressed_with_a_step_lands_on_the_new_cell_and_a_second_must_wait() {
    let first = classic("1...2").ticks(7).press(0, hold(&[Right])).press(0, Move::Bomb).ticks(8);
    assert_eq!(first.press(0, Move::Bomb).ticks(7).picture(), ".o.12");
}

#[test]
fn a_bomb_burns_from_120_to_148_ticks_after_it_is_dropped() {
    let dropped = classic("1...2").press(0, Move::Bomb).press(0, hold(&[Right])).ticks(1);
    for (ticks, picture) in [(119, "o..12"), (120, "~~.12"), (148, "~~.12"), (149, "...12")] {
        assert_eq!(dropped.clone().ticks(ticks).picture(), picture);
    }
}

#[test]
fn one_can_step_clear_on_the_very_tick_of_the_blast() {
    let last_moment = classic(".1..2").with_bomb(0, (0, 0), 10).ticks(10);
    assert_eq!(last_moment.clone().press(0, Move::Step(Right)).ticks(1).0.outcome(), None);
    assert_eq!(last_moment.ticks(1).0.outcome(), Some(Outcome::win(Seat(1))));
}

#[test]
fn a_flame_stops_short_of_rock_and_breaks_only_the_first_brick() {
    let before =
        classic(".#..++/1....2").with_fighter(0, |it| it.range = 3).with_bomb(0, (2, 0), 0);
    assert_eq!(before.clone().ticks(1).picture(), ".#~~~+/1.~..2");
    assert_eq!(before.ticks(30).picture(), ".#...+/1....2");
}

#[test]
fn each_bonus_widens_the_next_blast_of_whoever_broke_it() {
    let after = classic("1.*.*.2").with_bomb(1, (3, 0), 0).ticks(1);
    assert_eq!(
        (after.picture().as_str(), after.fighter(0).range, after.fighter(1).range),
        ("1.~~~.2", 1, 3)
    );
    assert_eq!(after.round().terrain.at(Cell::new(2, 0)), Tile::Ground);
}

#[test]
fn flames_do_not_set_off_bombs() {
    let after = classic("1....2").with_bomb(0, (2, 0), 0).with_bomb(1, (3, 0), 99).ticks(40);
    assert_eq!(after.picture(), "1..o.2");
}

#[test]
fn the_second_flame_of_a_tick_passes_the_brick_that_the_first_removed() {
    let before = classic("..#../..+../1.#.2").with_fighter(1, |it| it.range = 3);
    let after = before.with_bomb(1, (3, 1), 0).with_bomb(0, (1, 1), 0).ticks(1);
    let reach =
        |owner| after.round().flames.iter().find(|it| it.owner == Seat(owner)).unwrap().arms;
    assert_eq!((reach(0), reach(1)), ([1, 1, 1, 1], [1, 3, 1, 1]));
}

#[test]
fn the_second_fighter_acts_on_every_ninth_tick_and_never_both_steps_and_bombs() {
    let told = classic("1...2").ticks(1).press(1, hold(&[Left])).press(1, Move::Bomb);
    assert_eq!(told.clone().ticks(8).round().bombs.len(), 0);
    assert_eq!(told.clone().ticks(17).picture(), "1...2");
    assert_eq!(told.ticks(18).picture(), "1..2o");
}

#[test]
fn a_double_knockout_is_a_draw() {
    assert_eq!(classic("1.2").with_bomb(0, (1, 0), 0).ticks(1).0.outcome(), Some(Outcome::DRAW));
}

#[test]
fn nothing_carries_over_to_the_next_round() {
    let start = position("rules=classic rounds=2", "1.*.2");
    let lost = start.clone().press(1, hold(&[Left])).with_bomb(0, (1, 0), 4).ticks(5);
    let next = lost.ticks(211);
    assert_eq!((next.0.world().phase, &next.0.world().wins[..]), (Phase::Fight, &[0, 1][..]));
    assert_eq!(next.round(), start.round());
}

#[test]
fn scattered_maps_have_the_numbers_of_the_original() {
    let (mut breakable, mut bonuses, setup) = (0, 0, setup("rules=classic"));
    for seed in 0..1000 {
        let round = Position(GameState::start(&setup, seed).state).round().clone();
        let grid = round.terrain.grid();
        let count = |is: fn(Tile) -> bool| grid.cells().filter(|&cell| is(grid[cell])).count();
        assert_eq!(count(|tile| tile == Tile::Rock), 72 + 64);
        assert_eq!(
            [round.fighters[0].cell, round.fighters[1].cell],
            [(1, 1), (17, 17)].map(Cell::from)
        );
        for free in [(1, 1), (2, 1), (1, 2), (17, 17), (16, 17), (17, 16)] {
            assert_eq!(grid[free.into()], Tile::Ground);
        }
        breakable += count(Tile::is_breakable);
        bonuses += count(|tile| tile == Tile::Bonus);
    }
    // The original averages 123.5 and 3.8 a map.
    assert!((122_500..124_500).contains(&breakable), "{breakable}");
    assert!((3_500..4_100).contains(&bonuses), "{bonuses}");
}
