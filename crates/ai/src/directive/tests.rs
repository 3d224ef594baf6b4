use super::Channel::{Alert, Anim, Attack, Move};
use super::*;

/// A body on a line, which ends in a wall at 50. It sees 5 and strikes 2 far.
#[derive(Default)]
struct Walker {
    at: i16,
    others: Vec<Option<i16>>,
    faces: Option<i16>,
    struck_from: Vec<i16>,
    shown: Vec<u16>,
}

impl Agent for Walker {
    type Place = i16;
    type Target = usize;

    fn place(&self) -> i16 {
        self.at
    }
    fn distance_to(&self, place: i16) -> u16 {
        self.at.abs_diff(place)
    }
    fn head_for(&mut self, location: Location<i16>) -> bool {
        self.at += (location.at - self.at).signum();
        location.at < 50
    }
    fn tagged(&self, tag: &str) -> Option<Location<i16>> {
        (tag == "well").then_some(Location { at: 9, radius: 2 })
    }
    fn somewhere_in(&mut self, Location { at, radius }: Location<i16>) -> i16 {
        if self.at < at { at + radius as i16 } else { at - radius as i16 }
    }
    fn look_for(&self, target: usize) -> Sighting<i16> {
        match self.others[target] {
            Some(at) if self.distance_to(at) <= 5 => Sighting::At(at),
            Some(_) => Sighting::Hidden,
            None => Sighting::Gone,
        }
    }
    fn reach(&self) -> u16 {
        2
    }
    fn strike(&mut self, _: usize) {
        self.struck_from.push(self.at);
    }
    fn face(&mut self, place: i16) {
        self.faces = Some(place);
    }
    fn animate(&mut self, id: u16) {
        self.shown.push(id);
    }
}

type Order = Basic<i16, usize>;

fn go(at: i16) -> Order {
    Basic::Move(Spot::At(Location { at, radius: 0 }))
}

fn attack(target: usize) -> Order {
    Basic::Attack { target, last_seen: None }
}

fn run(others: &[i16], orders: &[(i32, Order)], updates: usize) -> (Walker, Agenda<Order>) {
    let mut walker =
        Walker { others: others.iter().copied().map(Some).collect(), ..Walker::default() };
    let mut agenda = Agenda::default();
    for (priority, order) in orders {
        agenda.add(*priority, order.clone(), &walker);
    }
    for _ in 0..updates {
        agenda.update(&mut walker);
    }
    (walker, agenda)
}

fn holds(agenda: &Agenda<Order>) -> Vec<&[Channel]> {
    agenda.entries().iter().map(Entry::holds).collect()
}

#[test]
fn a_lesser_attack_fires_in_passing_while_a_move_has_the_legs() {
    let (walker, agenda) = run(&[4], &[(1, attack(0)), (9, go(20))], 8);
    assert_eq!((walker.at, walker.struck_from), (8, vec![2, 3, 4, 5, 6]));
    assert_eq!(holds(&agenda), [&[Move][..], &[Alert, Attack]]);
}

#[test]
fn a_directive_that_waited_takes_over_when_the_channel_is_free() {
    let (walker, agenda) = run(&[], &[(1, go(-1)), (1, go(3)), (2, go(2))], 4);
    assert_eq!((walker.at, holds(&agenda)), (0, vec![&[Move][..], &[]]));
}

#[test]
fn a_matching_directive_updates_the_one_that_is_there_even_to_a_lower_priority() {
    let well = Basic::Move(Spot::Tagged("well".to_owned()));
    let (_, agenda) =
        run(&[4], &[(9, attack(0)), (5, go(9)), (1, attack(0)), (3, well.clone())], 0);
    let listed: Vec<_> =
        agenda.entries().iter().map(|entry| (entry.priority, entry.directive.clone())).collect();
    assert_eq!(listed, [(3, well), (1, attack(0))]);
}

#[test]
fn a_move_ends_within_its_radius_and_fails_with_no_way_or_no_such_tag() {
    let tagged = |tag: &str| Basic::Move(Spot::Tagged(tag.to_owned()));
    let (mut walker, mut agenda) = run(&[], &[(1, tagged("well"))], 20);
    assert_eq!((walker.at, agenda.entries().len()), (7, 0));
    for order in [go(60), tagged("moon")] {
        agenda.add(1, order.clone(), &walker);
        assert_eq!(agenda.update(&mut walker), [order]);
    }
}

#[test]
fn an_attack_chases_and_ends_when_its_target_is_dead_or_lost() {
    for (then, failures) in [(None, 0), (Some(40), 1)] {
        let (mut walker, mut agenda) = run(&[5], &[(1, attack(0))], 4);
        assert_eq!(walker.struck_from, [3]);
        walker.others[0] = then;
        assert_eq!((agenda.update(&mut walker).len(), agenda.entries().len()), (failures, 0));
    }
}

#[test]
fn animations_add_up_and_one_that_waits_loses_no_time() {
    let show = |id, updates| Basic::Animate { id, updates };
    assert_eq!(
        run(&[], &[(1, show(7, 1)), (2, show(8, 2)), (1, show(7, 1))], 9).0.shown,
        [8, 8, 7, 7]
    );
    assert_eq!(holds(&run(&[], &[(1, show(7, 2))], 1).1), [[Anim]]);
}

#[test]
fn a_follower_stops_short_and_a_more_urgent_watch_keeps_its_eye() {
    let follow = Basic::Follow { target: 0, distance: 3, last_seen: None };
    let (walker, _) =
        run(&[5, -2], &[(1, follow), (2, Basic::Watch { target: 1, last_seen: None })], 9);
    assert_eq!((walker.at, walker.faces, walker.struck_from.len()), (2, Some(-2), 0));
}

#[test]
fn a_wanderer_keeps_to_its_location_for_ever() {
    let wander = [(1, Basic::Wander { around: Spot::Tagged("well".to_owned()), goal: None })];
    let places: Vec<_> = (11..20).map(|updates| run(&[], &wander, updates).0.at).collect();
    assert_eq!(places, [11, 10, 9, 8, 7, 8, 9, 10, 11]);
}
