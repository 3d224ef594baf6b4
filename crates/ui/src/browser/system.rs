//! What the app asks of a browser.

#![expect(
    clippy::unused_self,
    clippy::unused_async,
    clippy::unnecessary_wraps,
    reason = "a desktop needs them"
)]

use std::net::SocketAddr;
use std::path::{Path, PathBuf};

use egui::Context;
use js_sys::{Array, Uint8Array};
use turnback_client::Invitation;
use turnback_core::Problem;
use turnback_platform::JoinHandle;
use turnback_rules::Games;
use turnback_storage::{entries, read_whole, remove, save_beside, save_whole};
use wasm_bindgen::prelude::*;

use crate::state::{Hosting, Wanted};

/// Of all that is opened at once. A page keeps its files in memory.
const MAX_MIB: u32 = 200;

#[wasm_bindgen(module = "/src/browser/system.js")]
extern "C" {
    type Picked;
    #[wasm_bindgen(method, getter)]
    fn path(this: &Picked) -> String;
    #[wasm_bindgen(method, getter)]
    fn bytes(this: &Picked) -> Uint8Array;

    #[wasm_bindgen(catch, js_name = pick)]
    async fn pick_files(is_folder: bool, max_mib: u32) -> Result<JsValue, JsValue>;
    fn download(name: &str, bytes: &[u8]);
    #[wasm_bindgen(js_name = announce)]
    fn set_title(title: &str, news: Option<&str>);
    #[wasm_bindgen(js_name = askToNotify)]
    pub(crate) fn ask_to_notify();
    #[wasm_bindgen(js_name = showAddress)]
    fn set_address(link: Option<String>);
}

/// The page itself runs the tasks.
pub(crate) struct Background;

impl Background {
    pub(crate) fn new() -> std::io::Result<Self> {
        Ok(Self)
    }

    pub(crate) fn within<T>(&self, work: impl FnOnce() -> T) -> T {
        work()
    }

    pub(crate) fn finish(self, _: JoinHandle<()>) {}
}

/// No other program can change a page's files.
#[derive(Default)]
pub struct Watcher(());

impl Watcher {
    /// Does nothing.
    pub fn watch(&mut self, _: &[PathBuf], _: &[PathBuf]) {}

    /// Waits for ever.
    pub async fn changed(&mut self) {
        std::future::pending::<()>().await;
    }
}

pub(crate) struct OwnServer {
    pub(crate) hosting: Hosting,
}

impl OwnServer {
    pub(crate) async fn start(_: SocketAddr, _: PathBuf, _: Games) -> Result<Self, Problem> {
        Err(Problem::new("a page cannot be a server", "Host the match on one."))
    }

    pub(crate) async fn stop(self) {}
}

/// Copies what the user picks into a folder of the page's. Several files may belong together, and then
/// the one with the first of the wanted endings is meant.
pub(crate) async fn pick(wanted: &Wanted, kept_in: &Path) -> Result<Option<PathBuf>, Problem> {
    let endings = wanted.extensions();
    let files = pick_files(endings.is_none(), MAX_MIB).await.map_err(|why| {
        Problem::new(why.as_string().unwrap_or_default(), "Check that it is the right one.")
    })?;
    let read = |file: JsValue| {
        let file = file.unchecked_into::<Picked>();
        (PathBuf::from(file.path()), file.bytes().to_vec())
    };
    let files: Vec<_> = Array::from(&files).iter().map(read).collect();
    let is_meant = |path: &Path| {
        let own = path.extension().unwrap_or_default();
        endings.into_iter().flatten().any(|ending| own.eq_ignore_ascii_case(ending))
    };
    let Some((meant, bytes)) = files.iter().find(|(path, _)| is_meant(path)).or(files.first())
    else {
        return Ok(None);
    };
    if let Wanted::Log = wanted {
        // The page may have played on in an earlier copy.
        return save_beside(&kept_in.join(meant), bytes).map(Some);
    }
    let top = kept_in.join(meant.iter().next().unwrap_or_default());
    empty(&top);
    files.iter().try_for_each(|(path, bytes)| save_whole(&kept_in.join(path), bytes))?;
    Ok(Some(top))
}

/// What a designer has deleted must not stay from the last time that their folder was opened.
fn empty(folder: &Path) {
    for path in entries(folder) {
        empty(&path);
        remove(&path).ok();
    }
}

pub(crate) async fn hand_over(name: &str, bytes: &[u8]) -> Result<(), Problem> {
    download(name, bytes);
    Ok(())
}

/// Nobody can get at a page's files, so they are downloaded.
pub(crate) fn deliver(paths: &[PathBuf]) -> String {
    for path in paths {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        download(&name, &read_whole(path, MAX_MIB.into()).unwrap_or_default());
    }
    "your downloads".to_owned()
}

pub(crate) fn announce(_: &Context, title: &str, news: Option<&str>) {
    set_title(title, news);
}

/// Puts the match that the user is in into the address bar, so that a reload returns to it.
pub(crate) fn show_address(invitation: Option<&Invitation>) {
    set_address(invitation.map(ToString::to_string));
}
