//! The runner's part in editing content: the workshop's requests, and files that change on disk.

use std::path::PathBuf;

use turnback_core::{Asked, Problem};
use turnback_runtime::Ready;
use turnback_storage::Disk;

use super::{Runner, chores, guarded};
use crate::state::{
    AppAction, Bench, BenchAction, Chore, Comparison, Design, FollowUp, OpenMatch, Start,
};

impl Runner {
    fn tell_bench(&self, action: BenchAction) {
        self.store.dispatch(AppAction::Bench(action)).ok();
    }

    pub(super) fn show_bench(&mut self, bench: Bench) {
        self.report(FollowUp::BenchOpened(bench.into()));
        self.watch_files();
    }

    pub(super) async fn do_chore(&mut self, bench: &Bench, chore: Chore) -> Result<(), Problem> {
        let scenarios = match chore {
            Chore::Check => return self.check(bench),
            Chore::Open(name) => {
                self.show_bench(guarded(|| chores::open(bench, &name, &self.folder))?);
                return Ok(());
            }
            Chore::Save => return self.save(bench),
            Chore::Measure => {
                self.save(bench)?;
                let with =
                    |sets: Vec<String>| vec![(bench.workshop.option().to_owned(), sets.join(","))];
                let own = [bench.base_sets(), vec![bench.file.path.display().to_string()]].concat();
                let design = Design::new([with(bench.base_sets()), with(own)]);
                self.store.dispatch(AppAction::OpenLab(bench.game.clone(), design, true)).ok();
                return Ok(());
            }
            Chore::SaveScenario => {
                self.save(bench)?;
                let path = guarded(|| chores::save_scenario(bench))?;
                self.tell_bench(BenchAction::Tell(Ok(format!(
                    "The scenario is in {}",
                    path.display()
                ))));
                return Ok(());
            }
            Chore::Try => bench.chosen().map(|piece| piece.trials()).unwrap_or_default(),
            Chore::PlayPosition => vec![bench.scenario.clone()],
        };
        self.save(bench)?;
        let opened = guarded(|| bench.game.open(&chores::stage(bench, &scenarios)?, &self.folder))?;
        self.put_in_window(opened, None).await;
        Ok(())
    }

    /// Typing is faster than checking, so a text that has been changed again is passed over.
    fn check(&self, bench: &Bench) -> Result<(), Problem> {
        let latest = self.store.state().bench.clone();
        if latest.is_some_and(|it| it.file.path == bench.file.path && it.text != bench.text) {
            return Ok(());
        }
        guarded(|| {
            self.tell_bench(BenchAction::Checked(Box::new(chores::check(bench))));
            chores::keep_draft(bench)
        })
    }

    pub(super) fn save(&self, bench: &Bench) -> Result<(), Problem> {
        let saved = guarded(|| chores::save(bench));
        match saved {
            Ok(()) => self.tell_bench(BenchAction::Saved(bench.text.clone())),
            Err(_) => self.reread(bench),
        }
        saved
    }

    fn reread(&self, bench: &Bench) {
        if let Ok(text) = guarded(|| Disk::read_text(&bench.file.path)) {
            self.tell_bench(BenchAction::FoundOnDisk(bench.file.path.clone(), text));
        }
    }

    /// Watches the workshop's file, and those that the open match was set up from.
    pub(super) fn watch_files(&mut self) {
        let state = self.store.state();
        let (_, asked) = Asked::during(&Disk, |files| {
            let open = state.open.as_ref()?;
            guarded(|| open.game.rules.set_up(&open.timeline().terms().choices, files)).ok()
        });
        let mut files: Vec<_> =
            asked.texts.iter().chain(&asked.binaries).map(PathBuf::from).collect();
        self.match_reads_files = !files.is_empty();
        files.extend(state.bench.as_ref().map(|bench| bench.file.path.clone()));
        self.watcher.watch(&files, &asked.folders.iter().map(PathBuf::from).collect::<Vec<_>>());
    }

    pub(super) async fn reload(&mut self) {
        let state = self.store.state();
        state.bench.iter().for_each(|bench| self.reread(bench));
        if let Some(open) = state.open.as_ref().filter(|_| self.match_reads_files)
            && let Err(problem) = self.replay_under_new_files(open.clone()).await
        {
            let remedy = format!(
                "{} The match goes on under the last version that loaded.",
                problem.remedy()
            );
            self.report(FollowUp::NotReloaded(Problem::new(problem, remedy)));
        }
    }

    async fn replay_under_new_files(&mut self, open: OpenMatch) -> Result<(), Problem> {
        let old = open.timeline();
        let choices = old.terms().choices.clone();
        let variant = guarded(|| open.game.rules.set_up(&choices, &Disk))?;
        if variant.is_same_as(&*old.variant()) {
            self.report(FollowUp::Unchanged);
            return Ok(());
        }
        let (again, parting) = guarded(|| old.rerun(&*variant, choices))?;
        let opened =
            open.game.opened(Ready::new(again, open.players(), &self.folder), Start::Paused);
        let title = "The old rules".to_owned();
        let comparison = Comparison { branch: 0, title, other: old.clone(), parting };
        self.put_in_window(opened, Some((open, comparison))).await;
        Ok(())
    }
}
