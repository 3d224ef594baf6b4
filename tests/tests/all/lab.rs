//! The lab's statistics, on a game whose answers are known.

use std::sync::atomic::AtomicBool;

use turnback_lab::{Arm, Lab, Report, Study};
use turnback_storage::Disk;

const RUNS: u64 = 300;

/// Two runs of 200 games of connect-four between `random` bots, on different seeds.
fn twin_runs(seed: u64) -> Report {
    let arm = |seed| Arm::new(Vec::new(), Vec::new(), seed);
    let mut study = Study::new(arm(2 * seed), 200);
    study.arms.push(arm(2 * seed + 1));
    let lab = Lab::new(&*turnback_connect_four::rules(), study, &Disk).unwrap();
    Report::of(&lab.run(&AtomicBool::new(false), &|_| ()).unwrap())
}

#[test]
fn noise_is_called_real_no_more_often_than_stated_and_intervals_hold_the_truth() {
    // From a million games, and so good to a tenth of a point.
    const FIRST_PLAYER_WINS: f64 = 0.556;
    let reports: Vec<_> = (0..RUNS).map(twin_runs).collect();
    let alarms =
        reports.iter().filter(|it| it.setups[1].differences.iter().any(|it| it.is_real)).count();
    assert!((1..=RUNS as usize / 20).contains(&alarms), "{alarms}");
    let intervals =
        reports.iter().flat_map(|report| &report.setups).map(|setup| setup.rates[0].wins);
    let misses = intervals.filter(|it| !(it.low..=it.high).contains(&FIRST_PLAYER_WINS)).count();
    assert!((15..=45).contains(&misses), "{misses} of 600");
}
