//! The place of a game's own [`Studio`].

use std::path::PathBuf;
use std::sync::Arc;

use egui::Ui;
use turnback_storage::DataFolder;

use crate::state::{AppAction, HomeAction, OpenMatch, Start};
use crate::store::AppStore;
use crate::{Entry, Studio, WindowGame, WindowGames};

/// A file with one of these endings is no log.
const DESIGN_FILES: [&str; 8] = ["csv", "tsv", "xlsx", "xls", "ods", "rules", "txt", "plan"];

type Request = Arc<(WindowGame, Entry)>;

pub(crate) struct StudioPage {
    store: AppStore,
    games: WindowGames,
    folder: DataFolder,
    /// With the request that it was last given.
    studio: Option<(Box<dyn Studio>, Request)>,
}

impl StudioPage {
    pub(crate) fn new(store: &AppStore, games: WindowGames, folder: DataFolder) -> Self {
        Self { store: store.clone(), games, folder, studio: None }
    }

    /// What to do with a file or a folder that was dropped on the window.
    pub(crate) fn action_for(&self, path: PathBuf) -> HomeAction {
        let ending = path.extension().unwrap_or_default();
        let is_a_design =
            path.is_dir() || DESIGN_FILES.iter().any(|it| ending.eq_ignore_ascii_case(it));
        match self.games.iter().find(|game| game.studio.is_some() && is_a_design) {
            Some(game) => HomeAction::OpenStudio(game.clone(), Entry::Open(path)),
            None => HomeAction::OpenLog(path, Start::Debugging),
        }
    }

    pub(crate) fn show(&mut self, ui: &mut Ui) {
        let state = self.store.state();
        let Some((request, new)) = state.studio.as_ref().and_then(|it| Some((it, it.0.studio?)))
        else {
            return;
        };
        let (game, entry) = &**request;
        let last = self.studio.take().filter(|(_, last)| last.0.about() == game.about());
        let is_new = last.as_ref().is_none_or(|(_, last)| !Arc::ptr_eq(last, request));
        let studio = last.map_or_else(|| new(ui.ctx(), &self.folder), |it| it.0);
        let (studio, _) = self.studio.insert((studio, request.clone()));
        if is_new {
            studio.enter(entry);
        }
        let open = state.open.as_ref().filter(|open| open.game.about() == game.about());
        if let Some(outing) = studio.show(ui, open.map(OpenMatch::timeline)) {
            self.store.dispatch(AppAction::LeaveStudio(outing)).ok();
        }
    }

    /// Lets the studio finish its work while the runtime is still there.
    pub(crate) fn close(&mut self) {
        self.studio = None;
    }
}
