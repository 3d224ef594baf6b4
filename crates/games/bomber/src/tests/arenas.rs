use turnback_core::Outcome;
use turnback_grid::Direction::Right;

use super::*;
use crate::map::reflections;
use crate::{Arena, Rules, Tile, scatter};

const NEW_ARENAS: [&str; 3] = ["foundry", "lagoon", "volcano"];

#[test]
fn a_rail_carries_a_bomb_round_corners_and_leaves_it_at_its_end() {
    let carried = arena("1.>v..2/###>...").with_bomb(0, (2, 0), 110);
    assert_eq!(carried.clone().ticks(16).picture(), "1.>v..2/###o...");
    assert_eq!(carried.ticks(100).picture(), "1.>v..2/###>o..");
}

#[test]
fn a_bomb_on_a_rail_waits_for_a_fighter_whom_the_rail_does_not_move() {
    let blocked =
        arena("1...>>>.2").with_fighter(1, |it| it.cell.x = 6).with_bomb(0, (4, 0), 110).ticks(60);
    assert_eq!(blocked.picture(), "1...>o2..");
    assert_eq!(blocked.press(1, Move::Step(Right)).ticks(2).picture(), "1...>>o2.");
}

#[test]
fn a_rail_takes_a_kicked_bomb_its_own_way() {
    let kicker =
        arena("1..v..2/###.###").with_fighter(0, |it| it.kicks = true).with_bomb(1, (1, 0), 99);
    assert_eq!(kicker.press(0, Move::Step(Right)).ticks(60).picture(), ".1.v..2/###o###");
}

#[test]
fn water_stops_fighters_and_bombs_but_not_flames() {
    let shore = arena("1.w2./.....").with_fighter(0, |it| it.kicks = true).with_bomb(0, (1, 0), 20);
    let pushed = shore.press(0, Move::Step(Right)).ticks(20);
    assert_eq!(pushed.picture(), "1ow2./.....");
    assert!(!pushed.ticks(1).fighter(1).is_standing());
    assert_eq!(arena("1w2/...").press(0, Move::Step(Right)).ticks(20).picture(), "1w2/...");
}

#[test]
fn a_flame_leaves_the_floor_as_it_was() {
    let burnt = arena("1..!w.v<..2/......#....").with_bomb(0, (5, 0), 0).ticks(30);
    assert_eq!(burnt.picture(), "1..!w.v<..2/......#....");
}

#[test]
fn vents_erupt_every_five_seconds_and_set_off_bombs() {
    let burns_on = |ticks| arena("1!2").ticks(ticks).picture() == "1~2";
    assert_eq!(
        [0, 299, 300, 339, 340, 599, 600].map(burns_on),
        [false, false, true, true, false, false, true]
    );
    let lit = arena("1...!...2").ticks(290).with_bomb(0, (4, 0), 99).ticks(11);
    assert_eq!(lit.picture(), "1.~~~~~.2");
    let stood = arena("1!.2").press(0, Move::Step(Right)).ticks(300);
    assert_eq!(stood.events_in(1)[0], Event::KnockedOut { seat: Seat(0), by: None, vent: true });
}

#[test]
fn every_arena_is_fair_and_can_be_dug_through_whatever_the_dice() {
    let level = |tile| if let Tile::Rail(_) = tile { Tile::Rail(Right) } else { tile };
    for (arena, seed) in Arena::ALL.into_iter().flat_map(|it| (0..20).map(move |seed| (it, seed))) {
        let map = scatter::arena(&mut Dice::new(seed), arena, 4);
        map.check(Rules::Arena, 4).unwrap();
        let grid = map.terrain.grid();
        for cell in grid.cells() {
            assert_eq!(reflections(grid, cell).map(|it| level(grid[it])), [level(grid[cell]); 4]);
            if let Tile::Rail(toward) = grid[cell] {
                assert!(
                    matches!(grid[cell.step(toward)], Tile::Rail(_)),
                    "the ring breaks at {cell}"
                );
            }
        }
    }
}

#[test]
fn a_tour_moves_on_each_round_and_comes_home() {
    let mut tour = Position(GameState::start(&setup("arena=tour rounds=9"), 1).state);
    let mut floors = Vec::new();
    for _ in 0..5 {
        floors.push(['>', 'w', '!'].into_iter().find(|&it| tour.picture().contains(it)));
        tour = tour.with_bomb(0, (1, 1), 0).ticks(212);
    }
    assert_eq!(floors, [None, Some('>'), Some('w'), Some('!'), None]);
}

#[test]
fn the_classic_rules_take_none_of_it() {
    for options in ["arena=lagoon", "power-ups=all", "teams=on", "friendly-fire=on"] {
        assert!(try_setup(&format!("rules=classic {options}"), "").is_err(), "{options}");
    }
    for symbol in "hdlzf^<>vw!".chars() {
        let refusal = try_setup("rules=classic map=m", &format!("1.2\n.{symbol}.")).unwrap_err();
        assert!(refusal.to_string().contains(&format!("`{symbol}` in row 2")), "{refusal}");
    }
}

#[test]
fn each_kind_of_bot_digs_through_to_an_idle_rival_in_every_arena() {
    let bouts = NEW_ARENAS.map(|arena| [(arena, "hunter-normal"), (arena, "robot")]);
    for ((arena, name), seed) in bouts.into_iter().flatten().zip(0..) {
        let setup = setup(&format!("arena={arena} rounds=1 sudden-death=600"));
        let mut game = Lockstep::start(&kit(), &setup, seed, &[name, "idle"]);
        assert_eq!(
            game.play_until(30_000).unwrap().outcome(),
            Some(Outcome::win(Seat(0))),
            "{name} in {arena}"
        );
    }
}

#[test]
fn bots_leave_a_vent_before_it_erupts() {
    for name in ["robot", "hunter-easy", "hunter"] {
        let lingering =
            arena("1!!!w2/.wwww+/.+++++").with_fighter(0, |it| (it.cell.x, it.bombs) = (3, 0));
        let mut game = lingering.ticks(200).against(&[name, "idle"], 1);
        while game.state().world().round.now < Ticks(350) {
            let action = game.decide().expect(name);
            game.apply(&action).unwrap();
            assert!(game.state().world().round.fighters[0].is_standing(), "{name}");
        }
    }
}

#[test]
fn a_hunter_does_not_step_where_a_rail_is_taking_its_bomb() {
    for seed in 0..10 {
        let dropped = arena("1r<<<<...+2/.##########")
            .with_fighter(0, |it| it.cell.x = 5)
            .with_bomb(0, (5, 0), 119);
        assert_ne!(
            dropped.first_move(&["hunter", "idle"], seed),
            Some(Move::Step(Direction::Left))
        );
    }
}
