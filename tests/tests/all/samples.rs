//! The files that ship with the project keep working.

use turnback_ai::Lockstep;
use turnback_bomber::{Bomber, BomberSetup};
use turnback_connect_four::ConnectFour;
use turnback_core::{Game, Setup};
use turnback_log::{Disk, Log};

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

/// Each was written by an earlier build and ends in a checkpoint, so this fails on any change of
/// rules, dice or format. Such a change needs a new revision; never write these files again.
#[test]
fn stored_logs_replay_to_their_end() {
    fn ends<G: Game>(log: &Log) -> bool {
        log.replay::<G>().unwrap().timeline.state().outcome().is_some()
    }
    for path in files_in("tests/logs") {
        let log = Log::open(&path).unwrap();
        let has_ended = if log.game() == Bomber::NAME {
            ends::<Bomber>(&log)
        } else {
            ends::<ConnectFour>(&log)
        };
        assert!(has_ended, "{}", path.display());
    }
}
