use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use turnback_core::testing::{Trial, assert_sound};

use super::*;
use crate::{Flame, Map, Rules};

fn check_round(round: &Round) -> Result<(), TestCaseError> {
    for (index, bomb) in round.bombs.iter().enumerate() {
        prop_assert!(round.terrain.at(bomb.cell).is_open());
        prop_assert!(round.bombs[..index].iter().all(|other| other.cell != bomb.cell));
    }
    for fighter in round.standing_fighters() {
        prop_assert!(round.terrain.at(fighter.cell).is_open());
        let burns = |it: &Flame| it.covers(fighter.cell) && round.can_hurt(it.owner, fighter);
        prop_assert!(round.now <= fighter.gear.safe_until || !round.flames.iter().any(burns));
        let ticking = round.bombs.iter().filter(|bomb| bomb.owner == fighter.seat).count();
        prop_assert!(ticking <= fighter.bombs.into());
    }
    prop_assert!(round.rules == Rules::Arena || round.fighters[0].cell != round.fighters[1].cell);
    Ok(())
}

#[test]
fn it_passes_the_checks_for_any_game() {
    assert_sound::<Bomber>(&setup("rules=classic"));
    assert_sound::<Bomber>(&setup("players=4 sudden-death=5"));
    assert_sound::<Bomber>(&setup("players=4 sudden-death=5 arena=tour teams=on"));
}

#[test]
fn a_fourth_step_does_not_fit_in_the_queue() {
    let step = Action::Play(Seat(0), Move::Step(Direction::Right));
    let queue = |trial: Trial<Bomber>| {
        trial.send(&step, |next| {
            let blue = &mut next.world.round.fighters[0];
            blue.waiting_steps.push(Direction::Right);
            blue.favourite = Some(Direction::Right);
        })
    };
    queue(queue(queue(arena("1...2").0.into()))).refuses(&step, "three steps are waiting");
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 32, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn any_match_stays_sound_ends_and_replays(
        seed: u64,
        options in prop::sample::select(vec![
            "rules=classic",
            "sudden-death=10",
            "players=3 sudden-death=20 rounds=1",
            "players=4 sudden-death=5 rounds=1 map=drawn",
            "players=4 sudden-death=8 rounds=1 map=drawn teams=on power-ups=all",
            "players=4 sudden-death=5 arena=tour teams=on friendly-fire=on",
        ]),
        names in prop::array::uniform3(prop::sample::select(vec!["random", "robot", "hunter-easy", "hunter"])),
    ) {
        let setup = try_setup(options, "1kbl>>vbdk3\nh#!w*#*w!#h\n4kbz^+<fbl2").unwrap();
        let names = [&["random"], &names[..usize::from(setup.players) - 1]].concat();
        let mut game = Lockstep::start(&kit(), &setup, seed, &names);
        let mut replayed = GameState::<Bomber>::start(&setup, seed).state;
        while let Some(action) = game.decide() {
            game.apply(&action)?;
            check_round(&game.state().world().round)?;
            prop_assert!(game.state().step() < 50_000);

            replayed = reduce(&replayed, &action)?.state;
            if replayed.step().is_multiple_of(97) {
                replayed = serde_json::from_str(&serde_json::to_string(&replayed)?)?;
            }
        }
        prop_assert_eq!(&replayed, game.state());
    }

    #[test]
    fn any_text_gives_a_map_or_an_error(texts in prop::collection::vec("[.+#1-4kxw!<v é;\t\r\n]{0,24}", 50)) {
        for text in texts {
            match Map::parse("my.txt", &text) {
                Ok(map) => prop_assert_eq!(serde_json::from_value::<Map>(serde_json::json!(map))?, map),
                Err(problem) => prop_assert!(problem.to_string().starts_with("my.txt")),
            }
        }
    }
}
