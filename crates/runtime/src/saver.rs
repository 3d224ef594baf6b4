//! Saves a match as it is played, on a thread that may wait for the disk.

use std::path::PathBuf;
use std::time::Duration;

use tokio_util::sync::CancellationToken;
use turnback_core::Problem;
use turnback_platform::{apart, sleep};

use crate::{HostProjection, LogWriter};

/// A turn-based move is written at once. Ticks are gathered for this long.
const REAL_TIME_BATCH: Duration = Duration::from_millis(250);
const RETRY_AFTER: Duration = Duration::from_secs(2);

/// The file that the match is saved in, or why it is not being saved.
pub type SaveStatus = Result<PathBuf, Problem>;

/// Saves until `stop` is cancelled, and once more then. `report` hears of each change of status.
pub(crate) async fn keep_saving(
    host: HostProjection,
    mut writer: LogWriter,
    stop: CancellationToken,
    report: impl Fn(SaveStatus),
) {
    let mut changes = host.subscribe();
    let mut reported = None;
    loop {
        let is_last = stop.is_cancelled();
        let game = host.get().game().clone();
        let is_real_time = game.about().ticks_per_second.is_some();
        let write = move || {
            let saved = if is_last { writer.close(&game) } else { writer.save(&game) };
            (saved.map(|()| writer.path().to_owned()), writer)
        };
        let Some((status, returned)) = apart(write).await else { return };
        writer = returned;
        if reported.as_ref() != Some(&status) {
            reported = Some(status.clone());
            report(status.clone());
        }
        if is_last {
            return;
        }
        let next_save = async {
            if status.is_err() {
                return sleep(RETRY_AFTER).await;
            }
            changes.recv().await;
            if is_real_time {
                sleep(REAL_TIME_BATCH).await;
            }
        };
        stop.run_until_cancelled(next_save).await;
    }
}
