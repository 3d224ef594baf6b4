//! Each setting, both ways. What the presets share is pinned by the recordings of the original.

use super::*;
use crate::Aim;

const PRESETS: [&str; 2] = ["rules=standard", "rules=original"];

fn melee(id: u32, target: u32) -> Command {
    Command::Melee(UnitId(id), Aim::Unit(UnitId(target)))
}

#[test]
fn a_tank_has_20_health_or_30() {
    assert_eq!(PRESETS.map(|rules| field(rules, "BT").unit(2).health), [20, 30]);
}

#[test]
fn a_load_is_banked_on_the_base_or_beside_it() {
    let hauled = |rules| {
        field(rules, "B.W*")
            .tell(0, &[Command::Gather(UnitId(2), Right), Command::Move(UnitId(2), Left)])
            .turns(5)
    };
    assert_eq!(PRESETS.map(|rules| hauled(rules).bank(0)), [750, 760]);
    assert_eq!(hauled("").tell(0, &[Command::Move(UnitId(2), Left)]).turns(5).bank(0), 760);
}

#[test]
fn a_unit_is_paid_for_first_or_last() {
    let build = [Command::Create(Kind::Worker)];
    assert_eq!(PRESETS.map(|rules| field(rules, "B").tell(0, &build).turns(1).bank(0)), [650, 750]);
    let poor = |rules| {
        field(rules, "B")
            .edited(|world| world.sides[0].bank = 99)
            .tell(0, &build)
            .turns(1)
            .tell(0, &build)
            .turns(9)
    };
    assert_eq!(
        PRESETS.map(|rules| poor(rules).ignored()),
        [[Why::TooDear; 2], [Why::Busy, Why::TooDear]]
    );
}

#[test]
fn melee_hurts_everyone_else_on_a_tile_or_one_unit() {
    let healths = |rules| {
        let crowded =
            field(rules, "BWwWb").edited(|world| world.units[4].cell = world.units[3].cell);
        let after = crowded.tell(0, &[melee(3, 4)]).turns(1);
        [3, 4, 5].map(|id| after.unit(id).health)
    };
    assert_eq!(PRESETS.map(healths), [[10, 8, 8], [10, 8, 10]]);
    let at_a_tile = |rules| {
        field(rules, "BWwb")
            .tell(0, &[Command::Melee(UnitId(3), Aim::Tile(1, 0))])
            .turns(1)
            .unit(4)
            .health
    };
    assert_eq!(PRESETS.map(at_a_tile), [8, 10]);
}

#[test]
fn a_shot_at_nothing_is_ignored_or_spends_the_cooldown() {
    assert_eq!(
        PRESETS.map(|rules| field(rules, "BT..")
            .tell(0, &[Command::Shoot(UnitId(2), 2, 0)])
            .turns(1)
            .unit(2)
            .ready_at),
        [0, 8]
    );
}

#[test]
fn a_player_names_its_own_units_or_any() {
    let named = |rules| {
        field(rules, "Bwb")
            .tell(0, &[Command::Identify(Some(UnitId(3)), "Mud\u{1b}".to_owned())])
            .unit(3)
            .name
            .clone()
    };
    assert_eq!(PRESETS.map(named), [None, Some("Mud\u{fffd}".into())]);
}

#[test]
fn equal_banks_go_to_the_explorer_or_the_first_seat() {
    assert_eq!(
        PRESETS
            .map(|rules| field(&format!("{rules} seconds=1"), "B.......s..b").turns(5).winners()),
        [Some(vec![1]), Some(vec![0])]
    );
    assert_eq!(field("seconds=1", "B.....b").turns(5).winners(), Some(vec![]));
}

#[test]
fn an_even_duel_kills_both_or_goes_to_the_first_seat() {
    let duel = |rules| {
        (0..5).fold(field(rules, "B.Ww.b"), |it, _| {
            it.tell(1, &[melee(4, 3)]).tell(0, &[melee(3, 4)]).turns(3)
        })
    };
    assert_eq!(PRESETS.map(|rules| [3, 4].map(|id| duel(rules).unit(id).health)), [[0, 0], [2, 0]]);
}

#[test]
fn the_last_of_a_pile_is_shared_or_goes_to_the_first_seat() {
    let loads = |rules| {
        let nearly_empty = field(rules, "B..W*w..b").edited(|world| world.piles[0].total = 9);
        let after = nearly_empty
            .tell(0, &[Command::Gather(UnitId(3), Right)])
            .tell(1, &[Command::Gather(UnitId(4), Left)])
            .turns(1);
        (after.unit(3).load, after.unit(4).load, after.world().piles.len())
    };
    assert_eq!(PRESETS.map(loads), [(4, 4, 0), (9, 0, 0)]);
}

#[test]
fn a_fallen_base_loses_at_once_or_at_the_end() {
    let stormed = |end| {
        field(end, "Bwb").edited(|world| world.units[0].health = 1).tell(1, &[melee(3, 1)]).turns(1)
    };
    assert_eq!((stormed("").winners(), stormed("").bank(0)), (Some(vec![1]), 0));
    assert_eq!(stormed("end=time seconds=1").winners(), None);
    assert_eq!(stormed("end=time seconds=1").turns(4).winners(), Some(vec![1]));
}

#[test]
fn a_pile_blocks_or_is_walked_over() {
    let walked = |piles| {
        field(piles, "BW*").tell(0, &[Command::Move(UnitId(2), Right)]).turns(5).unit(2).cell.x
    };
    assert_eq!(["", "piles=walkable"].map(walked), [1, 2]);
}

#[test]
fn a_reason_does_not_tell_whether_an_unseen_unit_exists() {
    for rules in PRESETS {
        let probes = [2, 3, 77]
            .into_iter()
            .flat_map(|id| [Command::Move(UnitId(id), Right), Command::Halt(UnitId(id))]);
        assert_eq!(
            field(rules, "B.....w#b").tell(0, &probes.collect::<Vec<_>>()).ignored(),
            [Why::NoSuchUnit; 6]
        );
    }
}
