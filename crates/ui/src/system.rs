//! What the app asks of a desktop. `browser/system.rs` has the same for a page.

mod own_server;
mod watcher;

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use egui::{Context, UserAttentionType, ViewportCommand};
pub(crate) use own_server::OwnServer;
use tokio::runtime::{Builder, Runtime};
use turnback_client::Invitation;
use turnback_core::Problem;
use turnback_platform::JoinHandle;
use turnback_storage::save_whole;
pub use watcher::Watcher;

use crate::state::Wanted;

/// Nobody closes a dialog so soon. One that gives no file by then never opened.
const SHORTEST_DIALOG: Duration = Duration::from_millis(400);

/// Where the app's tasks run.
pub(crate) struct Background(Runtime);

impl Background {
    pub(crate) fn new() -> std::io::Result<Self> {
        Builder::new_multi_thread().worker_threads(2).enable_all().build().map(Self)
    }

    /// Does something that may start tasks.
    pub(crate) fn within<T>(&self, work: impl FnOnce() -> T) -> T {
        let _entered = self.0.enter();
        work()
    }

    /// Waits for the last task that matters. All that can be left is a bot in mid-thought.
    pub(crate) fn finish(self, last: JoinHandle<()>) {
        self.0.block_on(last).ok();
        self.0.shutdown_background();
    }
}

/// Shows a dialog, and gives the path that the user has chosen in it, if any.
async fn chosen(
    dialog: impl Future<Output = Option<rfd::FileHandle>>,
) -> Result<Option<PathBuf>, Problem> {
    let began = Instant::now();
    match dialog.await {
        None if began.elapsed() < SHORTEST_DIALOG => Err(Problem::new(
            "no file dialog could be opened",
            "Install `xdg-desktop-portal` or `zenity`. A log can also be dropped on this window.",
        )),
        file => Ok(file.map(|file| file.path().to_owned())),
    }
}

/// Asks the user for one of their files or folders, beginning in one where such are kept.
pub(crate) async fn pick(wanted: &Wanted, kept_in: &Path) -> Result<Option<PathBuf>, Problem> {
    let dialog = rfd::AsyncFileDialog::new().set_directory(kept_in);
    match wanted.extensions() {
        None => chosen(dialog.pick_folder()).await,
        Some([]) => chosen(dialog.pick_file()).await,
        Some(endings) => chosen(dialog.add_filter(endings.join(", "), endings).pick_file()).await,
    }
}

/// Gives the user a file to keep where they like.
pub(crate) async fn hand_over(name: &str, bytes: &[u8]) -> Result<(), Problem> {
    let path = chosen(rfd::AsyncFileDialog::new().set_file_name(name).save_file()).await?;
    path.map_or(Ok(()), |path| save_whole(&path, bytes))
}

/// Says where files are that have been made in the data folder.
pub(crate) fn deliver(paths: &[PathBuf]) -> String {
    paths.iter().map(|path| path.display().to_string()).collect::<Vec<_>>().join(", with ")
}

/// Gives the window a title, and with `news` calls a user who is looking elsewhere.
pub(crate) fn announce(ctx: &Context, title: &str, news: Option<&str>) {
    ctx.send_viewport_cmd(ViewportCommand::Title(title.to_owned()));
    if news.is_some() && !ctx.input(|input| input.focused) {
        ctx.send_viewport_cmd(ViewportCommand::RequestUserAttention(
            UserAttentionType::Informational,
        ));
    }
}

/// A window needs no leave to call its user.
pub(crate) fn ask_to_notify() {}

/// A window has no address.
pub(crate) fn show_address(_: Option<&Invitation>) {}
