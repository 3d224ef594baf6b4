//! Notices when some files are saved, by whichever program.

use std::collections::BTreeSet;
use std::path::{self, Path, PathBuf};
use std::time::Duration;

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher as _};
use tokio::sync::mpsc;

/// An editor may save in several steps. They are over when nothing has happened for this long.
const QUIET: Duration = Duration::from_millis(120);

pub(super) struct Watcher {
    /// Where the system will watch no more files, edits are picked up by the debugger's replay alone.
    system: Option<RecommendedWatcher>,
    changes: mpsc::Receiver<()>,
    sender: mpsc::Sender<()>,
    has_changed: bool,
}

impl Watcher {
    pub(super) fn new() -> Self {
        let (sender, changes) = mpsc::channel(1);
        Self { system: None, changes, sender, has_changed: false }
    }

    /// Watches these in place of any others. Editors replace a file, so it is its folder that is watched.
    pub(super) fn watch(&mut self, files: &[PathBuf]) {
        let real = |file: &PathBuf| file.canonicalize().or_else(|_| path::absolute(file)).ok();
        let files: BTreeSet<_> = files.iter().filter_map(real).collect();
        let folders: BTreeSet<_> =
            files.iter().filter_map(|it| it.parent().map(Path::to_owned)).collect();
        let (names, sender): (BTreeSet<_>, _) = (
            files.iter().filter_map(|it| Some(it.file_name()?.to_owned())).collect(),
            self.sender.clone(),
        );
        let handler = move |event: notify::Result<Event>| {
            let is_ours =
                |path: &PathBuf| path.file_name().is_some_and(|name| names.contains(name));
            if event.is_ok_and(|it| !it.kind.is_access() && it.paths.iter().any(is_ours)) {
                sender.try_send(()).ok();
            }
        };
        self.system =
            (!folders.is_empty()).then(|| notify::recommended_watcher(handler).ok()).flatten();
        for folder in &folders {
            self.system
                .iter_mut()
                .for_each(|it| drop(it.watch(folder, RecursiveMode::NonRecursive)));
        }
    }

    /// Waits until a file has changed and come to rest. No change is lost if it is cancelled.
    pub(super) async fn changed(&mut self) {
        if !self.has_changed {
            self.changes.recv().await;
            self.has_changed = true;
        }
        while tokio::time::timeout(QUIET, self.changes.recv()).await.is_ok() {}
        self.has_changed = false;
    }
}
