//! Files that come from the user's own folders, and go to them.

use turnback_storage::DataFolder;

use super::chores::sets_folder;
use crate::state::{AppAction, FormEdit, HomeAction, OpenMatch, Pick, SetupAction, Start, Wanted};
use crate::store::AppStore;
use crate::system;

pub(super) async fn browse(store: AppStore, wanted: Wanted, folder: DataFolder) {
    let kept_in = match &wanted {
        Wanted::Log => folder.matches(),
        Wanted::Folder(game) | Wanted::File(game, _) => sets_folder(game, &folder),
    };
    let path = match system::pick(&wanted, &kept_in).await {
        Ok(Some(path)) => path,
        Ok(None) => return,
        Err(problem) => return store.complain(problem),
    };
    let typed = path.display().to_string();
    let action = match wanted {
        Wanted::Log => AppAction::Home(HomeAction::OpenLog(path, Start::Debugging)),
        Wanted::Folder(game) => AppAction::Home(HomeAction::SetUp(Pick::new(&game, Some(&typed)))),
        Wanted::File(_, spec) => AppAction::Setup(SetupAction::Edit(FormEdit::File(*spec, typed))),
    };
    store.dispatch(action).ok();
}

/// The log is written afresh, so that this works when the match could not be saved.
pub(super) async fn hand_over(store: AppStore, open: OpenMatch) {
    let log = open.timeline().transcribe(open.players());
    let saved_as = open.saved.iter().flatten().find_map(|path| path.file_name()?.to_str());
    let name = saved_as.map_or_else(|| format!("{}.jsonl", open.game.name()), str::to_owned);
    if let Err(problem) = system::hand_over(&name, &log).await {
        store.complain(problem);
    }
}
