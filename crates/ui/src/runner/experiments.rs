//! Runs the lab's games in the background, and reports them as they finish.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use turnback_core::Problem;
use turnback_lab::{Lab, Ledger, Report};
use turnback_storage::Disk;

use super::guarded;
use crate::state::{AppAction, Experiment, LabAction, Results};
use crate::store::AppStore;

const BETWEEN_REPORTS: Duration = Duration::from_millis(120);

/// A run, which stops when this is dropped.
pub(super) struct Running(Arc<AtomicBool>);

impl Running {
    pub(super) fn start(store: AppStore, experiment: Arc<Experiment>) -> Self {
        let stop = Arc::<AtomicBool>::default();
        let running = Self(stop.clone());
        tokio::task::spawn_blocking(move || {
            let tell = |action| drop(store.dispatch(AppAction::Lab(action)));
            let progress = |results| tell(LabAction::Progress(experiment.run, results));
            tell(LabAction::Finished(
                experiment.run,
                guarded(|| run(&experiment, &stop, progress)),
            ));
        });
        running
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

fn run(
    Experiment { game, design, .. }: &Experiment,
    stop: &AtomicBool,
    tell: impl Fn(Results) + Sync,
) -> Result<(), Problem> {
    let usual_bot = game.rules.set_up(&design.study("").arms[0].choices, &Disk)?.opponent();
    let lab = Arc::new(Lab::new(&*game.rules, design.study(usual_bot), &Disk)?);
    let report =
        |ledger: &Ledger| tell(Results { lab: lab.clone(), report: Arc::new(Report::of(ledger)) });
    let due = Mutex::new(Instant::now());
    let now_and_then = |ledger: &Ledger| {
        if let Some(mut due) = due.lock().ok().filter(|due| **due <= Instant::now()) {
            *due = Instant::now() + BETWEEN_REPORTS;
            report(ledger);
        }
    };
    lab.run(stop, &now_and_then).map(|ledger| report(&ledger))
}
