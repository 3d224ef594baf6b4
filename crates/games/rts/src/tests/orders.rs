use turnback_ai::directive::{Basic, Channel, Location, Spot};

use super::*;

#[test]
fn a_tank_walks_under_an_urgent_move_while_a_lesser_attack_fires() {
    let start = field("", "BT......../........../...t.....b");
    let ordered = start
        .direct(3, 9, Order::move_to(Cell::new(8, 0), 0))
        .direct(3, 1, Order::attack(UnitId(4), Cell::new(3, 2)))
        .turns(1);
    let holds: Vec<_> =
        ordered.unit(3).orders().iter().map(turnback_ai::directive::Entry::holds).collect();
    assert_eq!(holds, [&[Channel::Move][..], &[Channel::Alert, Channel::Attack]]);
    assert_eq!((ordered.unit(3).next_cell(), ordered.unit(4).health), (Cell::new(2, 0), 16));

    // It loses no time on the way: seven tiles take seventy turns.
    let arrived = ordered.turns(69);
    assert_eq!((arrived.unit(3).cell, arrived.unit(4).is_alive()), (Cell::new(8, 0), false));
    assert_eq!(arrived.turns(1).unit(3).orders().len(), 0);
}

#[test]
fn a_gatherer_empties_its_pile_and_roams_on_if_it_may() {
    for (rules, roams, bank) in [("", false, 950), ("", true, 1150), ("rules=original", true, 1150)]
    {
        let after = field(rules, "BW.*/.#../..*.")
            .direct(2, 1, Order::Gather { pile: Cell::new(3, 0), roams })
            .turns(1400);
        assert_eq!((after.bank(0), after.unit(2).orders().len()), (bank, 0));
    }
}

#[test]
fn a_path_takes_unseen_ground_for_open_and_bends_when_it_is_not() {
    let walking = field("", "BW....#../......#../.........")
        .direct(2, 1, Order::move_to(Cell::new(8, 0), 0))
        .turns(1);
    assert!(walking.unit(2).path().any(|cell| cell == Cell::new(6, 0)));
    assert_eq!(walking.turns(60).unit(2).cell, Cell::new(8, 0));
}

#[test]
fn an_order_with_no_way_is_given_up_with_word_of_it() {
    let order = Order::move_to(Cell::new(3, 0), 0);
    let after = field("", "BW#.").direct(2, 1, order.clone()).turns(1);
    assert_eq!(after.told.events[0].event, Event::GaveUp(UnitId(2), order));
}

#[test]
fn an_explorer_sees_all_that_it_can_reach() {
    let after = field(
        "",
        "BW.........../.########..../.#......#..../.#......#..../.#......#..../.#......#....",
    )
    .direct(2, 1, Order::Explore(Cell::new(0, 0)))
    .turns(400);
    assert_eq!(after.unit(2).orders().len(), 0);
    assert!(
        after.world().sides[0].explored.contains(Cell::new(12, 5))
            && !after.world().sides[0].explored.contains(Cell::new(5, 4))
    );
}

#[test]
fn a_guard_goes_after_an_intruder_and_a_scout_flees_from_it() {
    let start = field("", "B.W.......b/.....w.S...")
        .tell(0, &[Command::Mark("gate".to_owned(), Location { at: Cell::new(3, 0), radius: 2 })]);
    let after = start
        .direct(3, 1, Order::Guard(Spot::Tagged("gate".to_owned())))
        .direct(5, 1, Order::Flee(Spot::Tagged("base".to_owned())))
        .turns(40);
    assert!(
        !after.unit(4).is_alive()
            && after.unit(5).cell.x < 7
            && after.unit(3).cell.square_distance(Cell::new(3, 0)) <= 1
    );
}

#[test]
fn a_tank_holds_its_fire_among_more_friends_than_enemies() {
    let crowded = field("", "BTwWWb").edited(|world| {
        (world.units[4].cell, world.units[5].cell) = (Cell::new(2, 0), Cell::new(2, 0));
    });
    assert_eq!(
        crowded.direct(3, 1, Order::attack(UnitId(4), Cell::new(2, 0))).turns(9).unit(4).health,
        10
    );
}

#[test]
fn a_wanderer_stays_near_and_a_unit_holds_only_so_many_orders() {
    let around = Spot::At(Location { at: Cell::new(8, 0), radius: 1 });
    let after = field("", "B......W.....")
        .direct(2, 1, Order::Basic(Basic::Wander { around, goal: None }))
        .turns(200);
    assert!(after.unit(2).cell.square_distance(Cell::new(8, 0)) <= 1);
    assert_eq!(
        (0..8).fold(after, |it, x| it.direct(2, 0, Order::move_to(Cell::new(x, 0), 0))).ignored(),
        [Why::TooMany]
    );
}

#[test]
fn a_seat_sees_only_what_its_units_do_and_remembers_piles_as_they_were() {
    let start = field("", "B...S.....*w..b")
        .edited(|world| world.units[2].cell.x = 6)
        .edited(|world| world.units[2].cell.x = 1);
    let after = start.tell(1, &[Command::Gather(UnitId(4), Left)]).turns(1);
    assert_eq!((after.view(0).piles[0].total, after.view(1).piles[0].total), (200, 190));
    assert_eq!(
        (after.view(0).units.len(), after.view(0).sides.len(), after.view(0).touched.len()),
        (2, 1, 0)
    );
}
