use super::*;
use crate::Hit;

fn rallied(picture: &str, point: (i16, i16), kinds: &[Kind]) -> Field {
    let start = field("", picture).tell(0, &[Command::Rally(Some(point.into()))]);
    let build = |game: Field, &kind| game.tell(0, &[Command::Create(kind)]).turns(15);
    kinds.iter().fold(start, build).turns(100)
}

fn places(game: &Field) -> Vec<(i16, i16)> {
    game.world().units[1..].iter().map(|unit| unit.cell.into()).collect()
}

#[test]
fn new_units_go_to_the_rally_point_and_take_a_tile_each() {
    let game = rallied("B....../......./.......", (5, 1), &[Kind::Tank; 3]);
    assert_eq!(places(&game), [(5, 1), (5, 0), (4, 1)]);
}

#[test]
fn units_that_rally_at_the_base_stand_round_it() {
    let game = rallied(".../.B./...", (1, 1), &[Kind::Tank, Kind::Scout]);
    assert_eq!(places(&game), [(1, 0), (0, 1)]);
}

#[test]
fn a_rally_point_on_a_pile_sets_workers_hauling() {
    let game = rallied("B.*/...", (2, 0), &[Kind::Worker]);
    assert_eq!(game.world().sides[0].tally.earned, 750 + 110);
}

#[test]
fn a_rally_point_that_cannot_be_reached_draws_units_as_near_as_they_can_get() {
    assert_eq!(places(&rallied("B.#./..#.", (3, 1), &[Kind::Scout])), [(1, 1)]);
}

#[test]
fn a_rally_point_can_be_taken_away_and_cannot_be_off_the_map() {
    let set = field("", "B..").tell(0, &[Command::Rally(Some(Cell::new(2, 0)))]);
    let astray = set.tell(0, &[Command::Rally(Some(Cell::new(3, 0)))]);
    assert_eq!(astray.ignored(), [Why::Blocked]);
    assert_eq!(astray.view(0).sides[0].rally, Some(Cell::new(2, 0)));
    let cleared = astray.tell(0, &[Command::Rally(None), Command::Create(Kind::Scout)]).turns(30);
    assert_eq!((places(&cleared), cleared.unit(2).orders().len()), (vec![(0, 0)], 0));
}

#[test]
fn a_unit_that_has_rallied_fights() {
    let start = field("", "B....w.b").tell(0, &[Command::Rally(Some(Cell::new(3, 0)))]);
    assert!(!start.tell(0, &[Command::Create(Kind::Tank)]).turns(70).unit(3).is_alive());
}

#[test]
fn a_loaded_worker_that_is_sent_to_the_base_goes_onto_it() {
    let view = field("", "B.WW").edited(|world| world.units[1].load = 10).view(0);
    let troops: Vec<_> = view.units[1..].iter().collect();
    let errands = view.sides[0].send(&view.units, &troops, Cell::new(0, 0));
    let orders: Vec<_> = errands.into_iter().map(|errand| errand.order).collect();
    assert_eq!(orders, [0, 1].map(|x| Order::move_to(Cell::new(x, 0), 0)));
}

#[test]
fn a_wreck_keeps_the_blow_that_destroyed_it_and_only_its_side_sees_that() {
    let start = field("", "BWst..b").edited(|world| world.units[2].health = 1);
    let blows =
        [Command::Melee(UnitId(4), crate::Aim::Unit(UnitId(3))), Command::Shoot(UnitId(5), -2, 0)];
    let after = start.tell(1, &blows).turns(1);
    let last_hit = |seat| after.view(seat).unit(UnitId(3)).unwrap().last_hit;
    assert_eq!(last_hit(0), Some(Hit { turn: 1, by: UnitId(4), seat: Seat(1), kind: Kind::Scout }));
    assert_eq!(last_hit(1), None);
}
