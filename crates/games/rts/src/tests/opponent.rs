//! The usual opponent, against stand-ins for the ways in which people play.

use turnback_ai::{Bot, Decision, Kit, Lockstep, Sight};
use turnback_core::Ticks;

use super::*;
use crate::Errand;

#[derive(Clone, Copy, PartialEq)]
enum Habit {
    /// Sets its workers hauling, buys three more, and never fights.
    Hauls,
    /// The same, and when it is attacked it buys three tanks and sends them to the place.
    Defends,
    /// Sets its workers hauling, and sends two tanks straight to the other base.
    Raids,
}

/// Gives only the orders that a click gives, and looks at the match once in eight seconds.
struct Person(Habit);

fn click(view: &RtsView, troops: &[&Unit], to: Cell) -> Vec<Command> {
    let errands = view.sides[0].send(&view.units, troops, to);
    let commands = |(unit, errand): (&&Unit, Errand)| {
        [
            Command::Halt(unit.id),
            Command::Direct(unit.id, Errand::PRIORITY, errand.order),
            Command::Direct(unit.id, Errand::GUARD_PRIORITY, errand.guard),
        ]
    };
    troops.iter().zip(errands).flat_map(commands).collect()
}

impl Bot<Rts> for Person {
    fn think(&mut self, sight: &Sight<Rts>) -> Decision<Rts> {
        const GLANCE: u32 = 40;
        let view = sight.view();
        let side = &view.sides[0];
        let own = |kind| view.living(side.seat).filter(move |unit: &&Unit| unit.kind == kind);
        let idle = |kind| own(kind).filter(|it| it.orders().len() < 2).collect::<Vec<_>>();
        let mut batch = vec![Command::Rally(Some(side.home))];
        if view.turn == 0 {
            return Decision::play(batch).then_rest(Ticks(GLANCE));
        }

        let (width, height) = view.walls.size();
        let far_side = Cell::new(width as i16 - 1 - side.home.x, height as i16 - 1 - side.home.y);
        let pile = view.piles.iter().map(|pile| pile.cell).min_by_key(|it| it.distance(side.home));
        let is_hauling = |unit: &Unit| {
            unit.orders().iter().any(|entry| matches!(entry.directive, Order::Gather { .. }))
        };
        let spare: Vec<_> = own(Kind::Worker).filter(|worker| !is_hauling(worker)).collect();
        match pile {
            Some(pile) => batch.extend(click(&view, &spare, pile)),
            None => batch.extend(spare.iter().map(|worker| {
                Command::Direct(worker.id, Errand::PRIORITY, Order::Explore(side.home))
            })),
        }
        let ours = || view.units.iter().filter(|unit| unit.seat == side.seat);
        let alarm = ours()
            .filter_map(|unit| Some((unit.last_hit?.turn, unit.cell)))
            .filter(|(turn, _)| view.turn <= turn + GLANCE)
            .max();
        let tanks_bought = ours().filter(|unit| unit.kind == Kind::Tank).count();
        match (self.0, alarm) {
            (Habit::Raids, _) => {
                batch.extend((tanks_bought < 2).then_some(Command::Create(Kind::Tank)));
                let has_set_out = idle(Kind::Tank).iter().any(|it| it.cell.distance(side.home) > 3);
                if tanks_bought == 2 && !has_set_out {
                    batch.extend(click(&view, &idle(Kind::Tank), far_side));
                }
            }
            (Habit::Defends, Some((_, place))) => {
                batch.extend(click(&view, &idle(Kind::Tank), place));
                if own(Kind::Tank).count() < 3 {
                    // Its clicks are queued, so the next build does not wait for a glance.
                    batch.push(Command::Create(Kind::Tank));
                    return Decision::play(batch).then_rest(Ticks(Kind::Tank.stats().build_turns));
                }
            }
            _ if own(Kind::Worker).count() < 9 && view.turn < view.turns / 2 => {
                batch.push(Command::Create(Kind::Worker));
            }
            _ => {}
        }
        Decision::play(batch).then_rest(Ticks(GLANCE))
    }
}

fn kit() -> Kit<Rts> {
    crate::kit()
        .with_bot("hauler", "", |_, _| Person(Habit::Hauls))
        .with_bot("newcomer", "", |_, _| Person(Habit::Defends))
        .with_bot("rusher", "", |_, _| Person(Habit::Raids))
}

/// Whether the first seat has won a match on the usual options, and how that ended.
fn play(person: &str, opponent: &str, seed: u64) -> (bool, Rts) {
    let mut game = Lockstep::start(&kit(), &setup(""), seed, &[person, opponent]);
    let end = game.play_until(usize::MAX).unwrap();
    (end.outcome().unwrap().winners.contains(Seat(0)), end.world().clone())
}

fn usual() -> &'static str {
    kit().opponent(&setup(""))
}

fn has_lost_the_base(end: &Rts) -> bool {
    !end.units[0].is_alive()
}

fn has_lost_every_tank(end: &Rts) -> bool {
    let mut tanks = end.units.iter().filter(|it| it.seat == Seat(0) && it.kind == Kind::Tank);
    tanks.clone().count() > 0 && tanks.all(|tank| !tank.is_alive())
}

#[test]
fn a_player_who_never_fights_loses_the_base() {
    for person in ["nobody", "hauler"] {
        let (has_won, end) = play(person, usual(), 1);
        assert!(!has_won && has_lost_the_base(&end), "{person}");
    }
}

#[test]
fn a_raid_is_beaten_off_and_returned() {
    let (has_won, end) = play("rusher", usual(), 1);
    assert!(!has_won && has_lost_every_tank(&end) && end.units[0].last_hit.is_some());
}

#[test]
fn a_newcomer_who_answers_its_raids_wins_some_matches_and_loses_some() {
    let wins = (0..6).filter(|&seed| play("newcomer", usual(), seed).0).count();
    assert!((2..6).contains(&wins), "{wins}");
}

#[test]
fn its_first_raid_sets_out_together_and_leaves_a_newcomer_two_minutes() {
    let mut game = Lockstep::start(&kit(), &setup(""), 1, &["nobody", usual()]);
    while game.state().world().units[0].last_hit.is_none() {
        let action = game.decide().unwrap();
        game.apply(&action).unwrap();
    }
    let world = game.state().world();
    let tanks = world.units.iter().filter(|unit| unit.kind == Kind::Tank);
    let is_over_halfway = |tank: &Unit| {
        tank.cell.distance(world.sides[0].home) < tank.cell.distance(world.sides[1].home)
    };
    assert_eq!(tanks.map(is_over_halfway).collect::<Vec<_>>(), [true, true]);
    assert!(world.turn > 600);
}

#[test]
#[ignore = "it prints and checks the table in docs/rts.md, which takes a minute or two"]
fn how_people_fare() {
    let table =
        [("nobody", [0, 0]), ("hauler", [20, 7]), ("rusher", [6, 96]), ("newcomer", [60, 7])];
    for (person, wins) in table {
        for (opponent, wins) in [usual(), "gatherer"].into_iter().zip(wins) {
            let games: Vec<_> = (0..100).map(|seed| play(person, opponent, seed)).collect();
            let count = |of: fn(&Rts) -> bool| games.iter().filter(|(_, end)| of(end)).count();
            assert_eq!(games.iter().filter(|(has_won, _)| *has_won).count(), wins);
            println!(
                "{person} against {opponent}: wins {wins}, loses the base {}, loses every tank {}",
                count(has_lost_the_base),
                count(has_lost_every_tank),
            );
        }
    }
}
