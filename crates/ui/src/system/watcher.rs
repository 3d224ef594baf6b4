//! Notices when some files are saved, by whichever program.

use std::collections::BTreeSet;
use std::path::{self, Path, PathBuf};
use std::time::Duration;

use notify::event::ModifyKind;
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher as _};
use tokio::sync::mpsc;

/// An editor may save in several steps. They are over when nothing has happened for this long.
const QUIET: Duration = Duration::from_millis(120);

/// Waits for changes to some files, and to whatever is in some folders.
pub struct Watcher {
    files: Vec<PathBuf>,
    folders: Vec<PathBuf>,
    /// Where the system will watch no more files, edits are picked up by the debugger's replay alone.
    system: Option<RecommendedWatcher>,
    changes: mpsc::Receiver<()>,
    sender: mpsc::Sender<()>,
    has_changed: bool,
}

impl Default for Watcher {
    fn default() -> Self {
        let (sender, changes) = mpsc::channel(1);
        let (files, folders) = Default::default();
        Self { files, folders, system: None, changes, sender, has_changed: false }
    }
}

impl Watcher {
    /// Watches these in place of any others.
    pub fn watch(&mut self, files: &[PathBuf], folders: &[PathBuf]) {
        let whole = |paths: &[PathBuf]| paths.iter().flat_map(path::absolute).collect();
        self.files = whole(files);
        self.folders = whole(folders);
        self.arm();
    }

    /// Any name on the way to a file may be replaced, so it is the folders of those that are watched.
    fn arm(&mut self) {
        let way = names_on_the_way(&[&self.files[..], &self.folders].concat());
        let listed: BTreeSet<_> = self.folders.iter().flat_map(|it| it.canonicalize()).collect();
        let above = way.iter().filter_map(|it| it.parent().map(Path::to_owned));
        let folders: BTreeSet<_> = above.chain(listed.clone()).collect();
        let sender = self.sender.clone();
        let handler = move |event: notify::Result<Event>| {
            if event.is_ok_and(|event| is_a_change(&event, &way, &listed)) {
                sender.try_send(()).ok();
            }
        };
        let mut system =
            (!folders.is_empty()).then(|| notify::recommended_watcher(handler).ok()).flatten();
        if let Some(system) = &mut system {
            for folder in &folders {
                system.watch(folder, RecursiveMode::NonRecursive).ok();
            }
        }
        // The old watch ends only now, so that no save falls between the two.
        self.system = system;
    }

    /// Waits until a file has changed and come to rest. No change is lost if it is cancelled.
    pub async fn changed(&mut self) {
        if !self.has_changed {
            self.changes.recv().await;
            self.has_changed = true;
        }
        while tokio::time::timeout(QUIET, self.changes.recv()).await.is_ok() {}
        self.has_changed = false;
        // The way to a file may now lead through other folders.
        self.arm();
    }
}

/// The files, and each folder and link that leads to one. Each is named within its real folder.
fn names_on_the_way(files: &[PathBuf]) -> BTreeSet<PathBuf> {
    let mut names = BTreeSet::new();
    let mut left = files.to_vec();
    while let Some(path) = left.pop() {
        let Some(folder) = path.parent() else { continue };
        left.push(folder.to_owned());
        if let (Ok(folder), Some(name)) = (folder.canonicalize(), path.file_name())
            && names.insert(folder.join(name))
        {
            left.extend(path.read_link().map(|target| folder.join(target)));
        }
    }
    names
}

fn is_a_change(event: &Event, way: &BTreeSet<PathBuf>, listed: &BTreeSet<PathBuf>) -> bool {
    let is_listed = |path: &Path| {
        let is_hidden = path.file_name().is_some_and(|it| it.to_string_lossy().starts_with('.'));
        !is_hidden && path.parent().is_some_and(|folder| listed.contains(folder))
    };
    let mut ours = event.paths.iter().filter(|path| way.contains(*path) || is_listed(path));
    match event.kind {
        EventKind::Access(_) => false,
        EventKind::Create(_) | EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(_)) => {
            ours.next().is_some()
        }
        // Some systems call a folder modified whenever anything in it is.
        _ => ours.any(|path| !path.is_dir()),
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    /// Does something, and waits for the watcher to notice.
    async fn notices(watcher: &mut Watcher, deed: impl FnOnce() -> std::io::Result<()>) -> bool {
        deed().unwrap();
        tokio::time::timeout(Duration::from_secs(20), watcher.changed()).await.is_ok()
    }

    #[tokio::test]
    async fn a_save_is_seen_after_its_folders_were_removed_and_made_again() {
        let root = tempfile::tempdir().unwrap();
        let folder = root.path().join("sets/mine");
        let file = folder.join("a.ron");
        fs::create_dir_all(&folder).unwrap();
        let mut watcher = Watcher::default();
        watcher.watch(std::slice::from_ref(&file), &[]);
        assert!(notices(&mut watcher, || fs::write(&file, "one")).await);
        assert!(notices(&mut watcher, || fs::remove_dir_all(root.path().join("sets"))).await);
        assert!(notices(&mut watcher, || fs::create_dir_all(&folder)).await);
        assert!(notices(&mut watcher, || fs::write(&file, "two")).await);
    }

    #[tokio::test]
    async fn a_new_file_is_seen_in_a_folder_that_is_watched() {
        let folder = tempfile::tempdir().unwrap();
        let mut watcher = Watcher::default();
        watcher.watch(&[], &[folder.path().to_owned()]);
        assert!(notices(&mut watcher, || fs::write(folder.path().join("new.txt"), "one")).await);
    }

    #[cfg(unix)]
    #[tokio::test]
    async fn a_save_is_seen_behind_a_link_and_in_its_place() {
        let [here, there] = [(); 2].map(|()| tempfile::tempdir().unwrap());
        let link = here.path().join("a.ron");
        let target = there.path().join("b.ron");
        let draft = here.path().join("draft");
        fs::write(&target, "one").unwrap();
        fs::write(&draft, "three").unwrap();
        std::os::unix::fs::symlink(&target, &link).unwrap();
        let mut watcher = Watcher::default();
        watcher.watch(std::slice::from_ref(&link), &[]);
        assert!(notices(&mut watcher, || fs::write(&target, "two")).await);
        assert!(notices(&mut watcher, || fs::rename(&draft, &link)).await);
        assert!(notices(&mut watcher, || fs::write(&link, "four")).await);
    }
}
