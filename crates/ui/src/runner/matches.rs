//! Lists the saved matches for Home, and keeps the player's career up to date with them.

use std::collections::BTreeMap;
use std::path::PathBuf;

use turnback_core::{Problem, catch_panic};
use turnback_platform::{apart, spawn};
use turnback_runtime::{Log, Saved};
use turnback_storage::{DataFolder, latest_first};

use crate::career::{Career, CareerEdit, CareerFile, Finished};
use crate::state::{AppAction, FollowUp, HomeAction};
use crate::store::AppStore;
use crate::{WindowGame, WindowGames};

/// Home lists no more than these, the latest ones.
const MAX_MATCHES: usize = 5000;
/// So many logs are replayed for their verdicts at each visit to Home.
const MAX_REPLAYS: usize = 12;

pub(super) struct Matches {
    store: AppStore,
    games: WindowGames,
    folder: DataFolder,
    career: CareerFile,
    /// A log is looked at again only when it has changed.
    known: BTreeMap<PathBuf, Saved>,
    /// What the user has been told is wrong with the career's file.
    told: Option<Problem>,
}

impl Matches {
    pub(super) fn new(store: AppStore, games: WindowGames, folder: DataFolder) -> Self {
        let career = CareerFile::in_folder(&folder);
        Self { store, games, folder, career, known: BTreeMap::new(), told: None }
    }

    pub(super) fn list(&mut self) {
        self.remember(self.career.load());
        let mut known = std::mem::take(&mut self.known);
        let glance = |(played, path)| {
            let unchanged = known.remove(&path).filter(|saved| saved.played == played);
            unchanged.or_else(|| Saved::glance(path, played))
        };
        let files = latest_first(&self.folder.matches()).into_iter().take(MAX_MATCHES);
        let mut saved: Vec<_> = files.filter_map(glance).collect();
        self.known = saved.iter().map(|it| (it.path.clone(), it.clone())).collect();
        saved.retain(|it| self.games.named(&it.game).is_ok());
        self.store.dispatch(AppAction::Done(FollowUp::Listed(saved))).ok();
        self.note_results();
    }

    pub(super) fn edit_career(&mut self, edit: CareerEdit) {
        self.remember(self.career.edit(edit));
    }

    /// The store follows the file. While that fails, it goes on with what it has.
    fn remember(&mut self, career: Result<Career, Problem>) {
        match career {
            Ok(career) => drop(self.store.dispatch(AppAction::Done(FollowUp::Remembered(career)))),
            Err(problem) if self.told.as_ref() == Some(&problem) => {}
            Err(problem) => self.store.complain(self.told.insert(problem).clone()),
        }
    }

    /// Notes the results that are new at once, and their verdicts when those have been found.
    fn note_results(&self) {
        let state = self.store.state();
        let mut new = Vec::new();
        let mut unworded = Vec::new();
        for saved in state.saved.iter() {
            let (Some(outcome), Ok(game)) = (saved.outcome, self.games.named(&saved.game)) else {
                continue;
            };
            let table = game.table_of(&saved.options);
            let result = Finished { table, players: saved.players.clone(), outcome, verdict: None };
            let noted = state.career.result_of(saved);
            if noted.is_none() {
                new.push((saved.path.clone(), result.clone()));
            }
            if game.about().has_own_verdicts && noted.is_none_or(|it| it.verdict.is_none()) {
                unworded.push((game.clone(), saved.path.clone(), result));
            }
        }
        note(&self.store, new);
        let store = self.store.clone();
        drop(spawn(async move {
            let words = || unworded.into_iter().take(MAX_REPLAYS).map(worded).collect();
            note(&store, apart(words).await.unwrap_or_default());
        }));
    }
}

fn note(store: &AppStore, results: Vec<(PathBuf, Finished)>) {
    if !results.is_empty() {
        store.dispatch(AppAction::Home(HomeAction::Note(CareerEdit::Finish(results)))).ok();
    }
}

/// A log that does not replay gets the plain words, and is not tried again.
fn worded((game, log, result): (WindowGame, PathBuf, Finished)) -> (PathBuf, Finished) {
    let replay = || {
        let restored = Log::open(&log).ok()?.restore(&*game.rules, &mut drop).ok()?;
        restored.game.seen_by(game.about().onlooker).ok()?.verdict()
    };
    let verdict = catch_panic(replay).ok().flatten();
    let verdict = verdict.unwrap_or_else(|| game.about().verdict(result.outcome));
    (log, Finished { verdict: Some(verdict), ..result })
}
