use turnback_ai::Sight;
use turnback_grid::Direction::Right;

use super::*;
use crate::{PowerUp, Stock};

/// Blue has just stepped right, onto what lay there, and is ready again.
fn equipped(options: &str, map: &str) -> Position {
    position(options, map).press(0, Move::Step(Right)).ticks(11)
}

#[test]
fn only_the_full_stock_has_the_rare_kinds_and_it_is_the_default_beyond_the_meadow() {
    assert_eq!(setup("").power_ups, Stock::Basic);
    assert_eq!(setup("arena=lagoon").power_ups, Stock::All);
    let crate_gives = |options, roll| {
        position(options, "1...*..2").with_bomb(0, (3, 0), 0).rolling(&[roll]).ticks(30).picture()
    };
    let symbols = |options, rolls| {
        (0..rolls).map(|it| crate_gives(options, it).remove(4)).collect::<String>()
    };
    assert_eq!(symbols("power-ups=basic", 9), "rrrbbbssk");
    assert_eq!(symbols("power-ups=all", 20), "rrrrbbbbbssskkhhdlzf");
}

#[test]
fn a_shield_takes_one_flame_and_leaves_time_to_get_away() {
    let struck = equipped("", "1h......2").with_bomb(1, (2, 0), 0);
    assert_eq!(struck.events_in(40), [Event::ShieldBroke { seat: Seat(0), by: Some(Seat(1)) }]);
    let again = struck.ticks(60).with_bomb(1, (2, 0), 0).ticks(30);
    assert!(again.fighter(0).is_standing());
    assert!(!again.with_bomb(1, (2, 0), 0).ticks(1).fighter(0).is_standing());
}

#[test]
fn no_shield_stops_steel() {
    let events = equipped("sudden-death=5", "1h2").events_in(290);
    assert_eq!(events[0], Event::KnockedOut { seat: Seat(0), by: None, vent: false });
}

#[test]
fn a_drill_breaks_every_brick_in_range_but_no_rock() {
    let before = equipped("", "1d.....++.++2/#########x###/#########+###");
    let blast = before.with_bomb(0, (9, 0), 0).rolling(&[NO_DROP; 4]).ticks(1);
    let broken: Vec<_> = blast.round().flames[0].broken_cells().map(|cell| cell.x).collect();
    assert_eq!(broken, [8, 7, 10, 11]);
    assert_eq!(blast.ticks(30).picture(), ".1..........2/#########x###/#########+###");
}

#[test]
fn a_second_press_lays_a_line_of_the_spare_bombs_as_far_as_there_is_room() {
    for (map, after) in [
        ("1l.....2", ".1ooo..2"),
        ("1l.+...2", ".1o+...2"),
        ("1l..2", ".1oo2"),
        ("1......2", ".1.....2"),
    ] {
        let first =
            equipped("", map).with_fighter(0, |it| it.bombs = 4).press(0, Move::Bomb).ticks(1);
        assert_eq!(first.round().bombs.len(), 1);
        assert_eq!(first.press(0, Move::Bomb).ticks(1).picture(), after);
    }
}

#[test]
fn a_blaze_gives_the_longest_flame() {
    assert_eq!(equipped("", "1z.2").fighter(0).range, 8);
}

#[test]
fn frost_slows_rivals_for_six_seconds_and_no_team_mate() {
    let frosty = equipped("players=4 teams=on", "1f./2../3../4..");
    let spans = |it: Position| {
        let stepped = (0..4).fold(it, |it, seat| it.press(seat, Move::Step(Right))).ticks(1);
        [0, 1, 2, 3].map(|seat| stepped.fighter(seat).glide.unwrap().span.0)
    };
    assert_eq!(spans(frosty.clone().ticks(348)), [11, 17, 17, 11]);
    assert_eq!(spans(frosty.ticks(349)), [11; 4]);
}

#[test]
fn a_hunter_fetches_each_kind() {
    for (symbol, power_up) in "hdlzf".chars().zip([
        PowerUp::Shield,
        PowerUp::Drill,
        PowerUp::Line,
        PowerUp::Blaze,
        PowerUp::Frost,
    ]) {
        let beside = arena(&format!("{symbol}1....+2"));
        let play = beside.clone().first_move(&["hunter", "idle"], 1).unwrap();
        assert_eq!(
            beside.press(0, play).events_in(1),
            [Event::PickedUp { seat: Seat(0), power_up }]
        );
    }
}

#[test]
fn a_hunter_lays_a_line_only_towards_a_rival() {
    let lays = |map| {
        let armed = equipped("", map).with_fighter(0, |it| it.bombs = 4).with_bomb(0, (1, 0), 120);
        armed.first_move(&["hunter", "idle"], 1) == Some(Move::Bomb)
    };
    assert!(lays("1l....2/.######/..#####"));
    assert!(!lays("1l......2/.########/..#######"));
}

#[test]
fn a_learner_is_shown_gear_only_in_a_setup_that_can_have_some() {
    let numbers = |it: Position| {
        let agent = kit().agent(&it.0.world().setup).unwrap();
        let mut numbers = vec![0; agent.layout().size()];
        agent.observe(&Sight::of(&it.0, Seat(1)), &mut numbers);
        numbers
    };
    let (plain, shielded) = (numbers(equipped("", "1r.2")), numbers(equipped("", "1h.2")));
    // 4 cells of 13 planes and 2 rows of 8; then 12 more planes, and 2 rows of 7.
    assert_eq!((plain.len(), shielded.len()), (68, 68 + 48 + 14));
    assert_eq!(shielded[68 + 48..], [1, 0, 0, 0, 0, 0, 3, 0, 1, 0, 0, 0, 0, 2]);
}
