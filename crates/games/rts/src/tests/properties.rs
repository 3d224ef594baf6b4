use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use turnback_ai::Lockstep;
use turnback_ai::directive::{Basic, Location, Spot};
use turnback_core::testing::assert_sound;
use turnback_grid::Direction;

use super::*;
use crate::{Aim, Task};

/// A small map that looks the same from either side, with units whose numbers mirror each other.
const ARENA: &str = "B.WT*..../.WS...sw./....*tw.b";

fn any_command() -> impl Strategy<Value = Command> {
    let (unit, side, near) =
        ((0..13u32).prop_map(UnitId), prop::sample::select(&Direction::ALL[..]), -2..=2i16);
    prop_oneof![
        (unit.clone(), side.clone()).prop_map(|(unit, side)| Command::Move(unit, side)),
        (unit.clone(), side.clone()).prop_map(|(unit, side)| Command::Gather(unit, side)),
        (unit.clone(), side, 1..12u32)
            .prop_map(|(unit, side, value)| Command::Drop(unit, side, value)),
        (unit.clone(), near.clone(), near.clone())
            .prop_map(|(unit, dx, dy)| Command::Shoot(unit, dx, dy)),
        (unit, near.clone(), near)
            .prop_map(|(unit, dx, dy)| Command::Melee(unit, Aim::Tile(dx, dy))),
    ]
}

/// The same command for the opposite unit, which in `ARENA` is numbered from the other end.
fn mirrored(command: &Command) -> Command {
    let twin = |id: UnitId| {
        UnitId(match id.0 {
            1 | 2 => 3 - id.0,
            3..=10 => 13 - id.0,
            other => other,
        })
    };
    let back = |side| Direction::ALL[3 - side as usize];
    match *command {
        Command::Move(id, side) => Command::Move(twin(id), back(side)),
        Command::Gather(id, side) => Command::Gather(twin(id), back(side)),
        Command::Drop(id, side, value) => Command::Drop(twin(id), back(side), value),
        Command::Shoot(id, dx, dy) => Command::Shoot(twin(id), -dx, -dy),
        Command::Melee(id, Aim::Tile(dx, dy)) => Command::Melee(twin(id), Aim::Tile(-dx, -dy)),
        _ => unreachable!(),
    }
}

#[test]
fn it_passes_the_checks_for_any_game() {
    assert_sound::<Rts>(&setup("size=16 seconds=40"));
    assert_sound::<Rts>(&setup("size=16 seconds=40 rules=original players=1"));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn mirrored_play_keeps_a_standard_match_even(turns in prop::collection::vec(prop::collection::vec(any_command(), 20), 80)) {
        let mut game = field("", ARENA);
        for batch in turns {
            game = game.tell(0, &batch).tell(1, &batch.iter().map(mirrored).collect::<Vec<_>>()).turns(1);
            prop_assert_eq!((game.bank(0), game.world().sides[0].tally.kills), (game.bank(1), game.world().sides[1].tally.kills));
            for (own, twin) in (3..=6).map(|id| (game.unit(id), game.unit(13 - id))) {
                prop_assert_eq!((own.health, own.load, own.cell), (twin.health, twin.load, Cell::new(8 - twin.cell.x, 2 - twin.cell.y)));
            }
        }
    }

    #[test]
    fn any_numbers_in_an_order_are_harmless(x: i16, y: i16, radius: u16, target: u32, id in 1..11u32) {
        let (at, target) = (Cell::new(x, y), UnitId(target));
        let spot = || Spot::At(Location { at, radius });
        let orders = [
            Order::Gather { pile: at, roams: true }, Order::Explore(at), Order::Guard(spot()), Order::Flee(spot()), Order::attack(target, at),
            Order::Basic(Basic::Wander { around: spot(), goal: Some(at) }), Order::move_to(at, radius),
            Order::Basic(Basic::Follow { target, distance: radius, last_seen: Some(at) }),
        ];
        for order in orders {
            let game = field("", ARENA).direct(id, 0, order).tell(0, &[Command::Rally(Some(at)), Command::Create(Kind::Worker), Command::Shoot(UnitId(4), x, y), Command::Melee(UnitId(3), Aim::Tile(x, y))]).turns(12);
            prop_assert_eq!(&serde_json::from_value::<Rts>(serde_json::json!(game.world()))?, game.world());
        }
    }

    #[test]
    fn no_crystal_is_made_or_lost_and_nothing_hidden_is_seen(seed: u64, bots in prop::array::uniform2(prop::sample::select(&["random", "raider", "commander", "captain"][..]))) {
        let mut game = Lockstep::start(&crate::kit(), &setup("size=16 seconds=60 rules=original"), seed, &bots);
        let crystal = |world: &Rts| {
            let held = world.units.iter().map(|unit| unit.load).chain(world.sides.iter().map(|side| side.tally.earned));
            held.chain(world.piles.iter().map(|pile| pile.total)).sum::<u32>()
        };
        let at_first = crystal(game.state().world());
        while let Some(action) = game.decide().filter(|_| game.state().world().turn < 290) {
            game.apply(&action)?;
            let mut world = game.state().world().clone();
            prop_assert_eq!(crystal(&world), at_first);
            prop_assert!(world.units.iter().all(|unit| !world.is_walled(unit.next_cell())));

            let (side, before) = (world.sides[0].clone(), game.state().view(Viewer::Seat(Seat(0))));
            world.piles.retain(|pile| side.visible.contains(pile.cell));
            world.sides[1].bank += 1;
            for unit in world.units.iter_mut().filter(|unit| unit.seat == Seat(1)) {
                (unit.load, unit.mind) = (7, crate::unit::Mind::default());
                if !side.visible.contains(unit.cell) {
                    unit.task = Task::Idle;
                }
            }
            prop_assert!(world.is_over || before == turnback_core::View::of(&world, Viewer::Seat(Seat(0))));
        }
    }
}
