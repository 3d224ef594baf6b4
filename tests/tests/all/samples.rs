//! The files that ship with the project keep working.

use turnback_adventure::{Adventure, AdventureSetup};
use turnback_ai::Lockstep;
use turnback_bang::{Bang, BangSetup};
use turnback_bomber::{Bomber, BomberSetup};
use turnback_cards::Cards;
use turnback_connect_four::ConnectFour;
use turnback_core::{Game, Setup};
use turnback_rts::{Rts, RtsSetup};
use turnback_runtime::Log;
use turnback_storage::Disk;

use crate::files_in;

#[test]
fn every_sample_map_can_be_played_to_the_end() {
    for path in files_in("maps/bomber") {
        let setup =
            BomberSetup::from_choices(&[("map", path.to_str().unwrap()), ("rounds", "1")], &Disk)
                .unwrap();
        let mut game =
            Lockstep::start(&turnback_bomber::kit(), &setup, 1, &["hunter-normal", "robot"]);
        assert!(game.play_until(20_000).unwrap().outcome().is_some(), "{}", path.display());
    }
}

#[test]
fn the_commander_earns_on_every_sample_rts_map() {
    for path in files_in("maps/rts").into_iter().filter(|path| path.extension().unwrap() != "png") {
        let setup =
            RtsSetup::from_choices(&[("map", path.to_str().unwrap()), ("seconds", "90")], &Disk)
                .unwrap();
        let mut game = Lockstep::start(&turnback_rts::kit(), &setup, 1, &["commander"; 2]);
        let view = game.play_until(usize::MAX).unwrap().view(turnback_core::Viewer::Spectator);
        assert!(view.sides.iter().all(|side| side.tally.earned > 1200), "{}", path.display());
    }
}

#[test]
fn the_explorer_wins_every_sample_world() {
    for path in files_in("maps/adventure") {
        let setup =
            AdventureSetup::from_choices(&[("world", path.to_str().unwrap())], &Disk).unwrap();
        let mut game = Lockstep::start(&turnback_adventure::kit(), &setup, 1, &["explorer"]);
        let outcome = game.play_until(10_000).unwrap().outcome();
        assert_eq!(outcome.map(|outcome| outcome.winners.len()), Some(1), "{}", path.display());
    }
}

#[test]
fn every_sample_card_set_and_scenario_works() {
    for path in files_in("maps/bang") {
        let (kit, name) = (turnback_bang::kit(), path.to_str().unwrap());
        if path.extension().unwrap() == "scenario" {
            assert_eq!(kit.test(name, &Disk), Ok(vec![]));
            continue;
        }
        let setup = BangSetup::from_choices(&[("sets", format!("classic,{name}"))], &Disk).unwrap();
        for seed in 0..20 {
            let mut game = Lockstep::start(&kit, &setup, seed, &["shrewd"; 5]);
            assert!(game.play_until(10_000).unwrap().outcome().is_some() && game.crash().is_none());
        }
    }
}

/// Each was written by an earlier build and ends in a checkpoint, so this fails on any change of
/// rules, dice or format. Such a change needs a new revision; never write these files again.
#[test]
fn stored_logs_replay_to_their_end() {
    fn ends<G: Game>(log: &Log) -> bool {
        log.replay::<G>().unwrap().timeline.state().outcome().is_some()
    }
    for path in files_in("tests/logs") {
        let log = Log::open(&path).unwrap();
        let has_ended = match log.game() {
            Adventure::NAME => ends::<Adventure>(&log),
            Bang::NAME => ends::<Bang>(&log),
            Bomber::NAME => ends::<Bomber>(&log),
            Cards::NAME => ends::<Cards>(&log),
            Rts::NAME => ends::<Rts>(&log),
            _ => ends::<ConnectFour>(&log),
        };
        let has_no_ending = path.ends_with("adventure-little-cave.jsonl");
        assert_eq!(has_ended, !has_no_ending, "{}", path.display());
    }
}

#[test]
fn the_programs_carry_every_sample() {
    let root = crate::repository();
    let mut files: Vec<_> = files_in("maps")
        .into_iter()
        .filter(|path| path.parent() != Some(&root.join("maps")))
        .collect();
    files.retain(|path| path.extension().unwrap() != "png");
    files.sort();
    assert_eq!(
        turnback_maps::FILES.iter().map(|(path, _)| root.join(path)).collect::<Vec<_>>(),
        files
    );
}
