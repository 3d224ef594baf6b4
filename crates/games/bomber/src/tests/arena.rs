use turnback_core::Outcome;
use turnback_grid::Direction::{Down, Right};

use super::*;
use crate::map::reflections;
use crate::{Phase, Tile};

fn hold_right() -> Move {
    Move::Hold([Right].into_iter().collect())
}

#[test]
fn a_chain_goes_off_within_one_tick() {
    let before = arena("1.........2").with_bomb(0, (3, 0), 0).with_bomb(1, (7, 0), 99);
    assert_eq!(before.with_bomb(1, (5, 0), 99).ticks(1).picture(), "1~~~~~~~~~2");
}

#[test]
fn a_whole_chain_stops_at_the_same_brick() {
    let before = arena("1....++.2").with_bomb(0, (3, 0), 0).with_bomb(1, (4, 0), 99);
    assert_eq!(before.rolling(&[NO_DROP]).ticks(30).picture(), "1.....+.2");
}

#[test]
fn a_brick_may_leave_a_power_up_and_a_bonus_always_does() {
    let before = arena("1.+.*.2").with_bomb(0, (3, 0), 0);
    assert_eq!(before.clone().rolling(&[NO_DROP, 8]).ticks(30).picture(), "1...k.2");
    assert_eq!(before.rolling(&[0, 0, 3]).ticks(30).picture(), "1.r.b.2");
}

#[test]
fn a_new_flame_burns_a_power_up() {
    assert_eq!(arena("1..s...2").with_bomb(0, (4, 0), 0).ticks(30).picture(), "1......2");
}

#[test]
fn walking_over_power_ups_collects_them_up_to_their_limits() {
    let some = arena("1rbsk#/.....2").press(0, hold_right()).ticks(60);
    let stats = |it: &Fighter| (it.range, it.bombs, it.stride.0, it.kicks);
    assert_eq!(
        (some.picture().as_str(), stats(some.fighter(0))),
        ("....1#/.....2", (3, 2, 10, true))
    );
    let all = arena(&format!("1{}2", "rbs".repeat(9))).press(0, hold_right()).ticks(300);
    assert_eq!(stats(all.fighter(0)), (8, 6, 6, false));
}

#[test]
fn a_fighter_drops_as_many_bombs_as_it_has_but_one_to_a_cell() {
    let mut it = arena("1....2").with_fighter(0, |it| it.bombs = 2);
    for _ in 0..3 {
        it = it.press(0, Move::Bomb).ticks(1).press(0, Move::Bomb).ticks(1);
        it = it.press(0, Move::Step(Right)).ticks(11);
    }
    assert_eq!(it.picture(), "oo.1.2");
}

#[test]
fn a_kicked_bomb_slides_until_something_is_in_its_way() {
    for (map, after) in [("1...+.2", ".1.o+.2"), ("1....2.", ".1..o2."), ("1.+...2", "1o+...2")] {
        let kicker = arena(map).with_fighter(0, |it| it.kicks = true).with_bomb(1, (1, 0), 99);
        assert_eq!(kicker.press(0, Move::Step(Right)).ticks(40).picture(), after);
    }
    let no_boots = arena("1...2").with_bomb(1, (1, 0), 99).press(0, Move::Step(Right));
    assert_eq!(no_boots.ticks(40).picture(), "1o..2");
}

#[test]
fn fighters_pass_through_each_other() {
    assert_eq!(arena("12.").press(0, hold_right()).ticks(30).picture(), ".21");
}

#[test]
fn the_latest_key_turns_the_first_corner_that_it_can() {
    let both = Move::Hold([Right, Down].into_iter().collect());
    let turned = arena("1...2/##.##").press(0, Move::Step(Down)).press(0, both).ticks(60);
    assert_eq!(turned.picture(), "....2/##1##");
}

#[test]
fn steel_falls_in_every_quarter_at_once_and_crushes() {
    let begun = position("sudden-death=5", "1..../...../..2../...../.....");
    let begun = begun.with_fighter(0, |it| it.cell = Cell::new(0, 1)).ticks(301);
    assert_eq!(begun.picture(), "..x../1..../..2../...../..x..");
    let crushed = begun.ticks(72);
    assert_eq!(crushed.picture(), "xxxxx/x...x/..2../x...x/xxxxx");
    assert_eq!(crushed.0.world().wins[..], [0, 1]);
}

#[test]
fn the_first_steel_falls_on_time_inside_a_border() {
    let walled = position("sudden-death=5", "#####/#1.2#/#####").ticks(300);
    assert_eq!(
        [walled.picture(), walled.ticks(1).picture()],
        ["#####/#1.2#/#####", "#####/#1x2#/#####"]
    );
}

#[test]
fn steel_reaches_every_cell_of_any_map() {
    for map in ["12", "1/./2", "1.../..../...2", "1../.../.../.../.../..2"] {
        let mut round = position("sudden-death=5", map).round().clone();
        while round.now < Ticks(600) {
            round.run_hazards(|_, _| ());
            round.now += Ticks(1);
        }
        assert!(round.terrain.grid().cells().all(|cell| round.terrain.at(cell) == Tile::Steel));
    }
}

#[test]
fn a_round_goes_on_until_one_is_left_and_says_who_got_whom() {
    let before = position("players=3", "1...2...3").with_bomb(2, (5, 0), 0);
    let after = reduce(&before.0, &Action::Tick).unwrap();
    assert_eq!(
        after.output.events[0].event,
        Event::KnockedOut { seat: Seat(1), by: Some(Seat(2)), vent: false }
    );
    assert_eq!(after.state.awaited().iter().collect::<Vec<_>>(), [Seat(0), Seat(2)]);
}

#[test]
fn the_first_to_the_set_number_of_rounds_wins() {
    let one = position("rounds=2", "1....2").with_bomb(0, (4, 0), 0).ticks(1);
    assert_eq!((one.0.outcome(), one.0.world().phase), (None, Phase::Aftermath(Ticks(0))));
    let two = one.ticks(211).with_bomb(0, (4, 0), 0).ticks(1);
    assert_eq!((two.0.outcome(), two.0.world().round_number), (Some(Outcome::win(Seat(0))), 2));
}

#[test]
fn a_run_of_draws_ends_the_match_for_whoever_leads() {
    let draw = |it: Position| it.with_bomb(0, (1, 0), 0).with_bomb(0, (4, 0), 0).ticks(1);
    let level = position("rounds=2", "1....2");
    assert_eq!(draw(draw(level.clone()).ticks(211)).0.outcome(), Some(Outcome::DRAW));
    let ahead = level.with_bomb(0, (4, 0), 0).ticks(212);
    assert_eq!(draw(draw(ahead).ticks(211)).0.outcome(), Some(Outcome::win(Seat(0))));
}

#[test]
fn a_generated_arena_is_the_same_from_every_corner() {
    for seed in 0..50 {
        let start = Position(GameState::start(&setup("players=4"), seed).state);
        let grid = start.round().terrain.grid();
        for cell in grid.cells() {
            assert_eq!(reflections(grid, cell).map(|image| grid[image]), [grid[cell]; 4]);
        }
        let starts: Vec<_> = start.round().fighters.iter().map(|it| it.cell).collect();
        assert_eq!(starts, reflections(grid, Cell::new(1, 1)));
    }
}
