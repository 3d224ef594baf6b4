use std::sync::Arc;

use egui::Key;
use tempfile::tempdir;
use turnback_connect_four::ConnectFour;

use super::matches::{heights, two_people_drop};
use super::*;

#[derive(Debug)]
struct Dropped(std::path::PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        Err("only its path is wanted".to_owned())
    }
}

impl User {
    fn drops(&mut self, path: &Path) -> &mut Self {
        self.0.input_mut().dropped_files.push(Arc::new(Dropped(path.to_owned())));
        self.0.step();
        self
    }

    fn enters(&mut self, field: &str, text: &str) -> &mut Self {
        self.types(field, text).presses(Key::Enter)
    }
}

fn stored_log(home: &Path, name: &str) -> std::path::PathBuf {
    let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/logs").join(name);
    std::fs::copy(stored, home.join(name)).unwrap();
    home.join(name)
}

#[test]
fn f12_pauses_a_match_lists_its_actions_and_traces_a_field() {
    let home = tempdir().unwrap();
    let mut user = two_people_drop(home.path(), &[1, 2, 1, 4]);
    user.presses(Key::F12)
        .clicks("Step 2. Yellow: column 2")
        .sees("Move 2 of 4")
        .sees("Field world.columns.1");
    user.clicks("Next event").sees("Red drops a disc in column 1.");
    user.clicks("Field world.columns.0").clicks("When did this last change?").sees("Move 1 of 4");
    user.clicks("Tab: Watch").enters("Path", "Wrld.columns").sees("Did you mean");
    user.enters("Path", "World.Columns[3]").sees("Plot of world.columns.3");
    user.enters("Condition", "world.columns.0 == 2").sees("Move 3 of 4");
    user.picks("Seat", "Seat: Yellow")
        .types("Find", "p, column")
        .sees("No step fits.")
        .sees("Move 3 of 4");
    user.types("Find", "column 4").sees("Step 4.");
    assert!(!user.can_see("Step 2."));
}

#[test]
fn an_experiment_makes_a_branch_that_can_be_compared_noted_and_saved() {
    let home = tempdir().unwrap();
    let mut user = two_people_drop(home.path(), &[1, 2, 3]);
    user.presses(Key::F12).clicks("Step back").clicks("Tab: Try");
    user.enters("Action", "{\"play\": [0, 9]}")
        .sees("After step 2, {\"play\": [0, 9]}: there is no such column.");
    user.enters("Action", "{").sees("no action of this game");
    user.clicks("Dispatch Red: column 7").sees("Branch 1, step");
    user.clicks("Bookmark this step")
        .sees("Note at step 3")
        .enters("Note at step 3 of branch 1", "better");
    user.clicks("Compare with branch 0").sees("They part at step 3").sees("Field world.columns.6");
    user.clicks("Tab: Branches").clicks("Save branch 1 as a match of its own").sees("is saved in");
    let saved = turnback_runtime::saved_matches(&DataFolder::new(home.path()))
        .map(|saved| Log::open(&saved.path).unwrap().replay::<ConnectFour>().unwrap());
    let alone = saved.map(|it| it.timeline).find(|it| it.branches().len() == 1).unwrap();
    assert_eq!(alone.bookmarks()[0].note.as_deref(), Some("better"));

    user.clicks("Switch to branch 0")
        .clicks("Step back")
        .clicks("Tab: Try")
        .clicks("Leave out this step's action");
    user.sees("Red: 2: seat 0 may not move now").sees("Move 1 of 1");
    user.clicks("Export as test").sees("connect_four_step_1.rs");
    assert!(home.path().join("exports/connect_four_step_1.rs").exists());
}

#[test]
fn a_seat_changes_hands_and_a_run_plays_on_until_its_condition() {
    let home = tempdir().unwrap();
    let mut user = User::opens(home.path());
    user.clicks("Settings").clicks("Bot pace: Instant").clicks("Back");
    user.clicks("Play Connect-four").starts().clicks("Column 1").sees("Move 2 of 2");
    user.presses(Key::F12)
        .sees("What Tactician weighed")
        .clicks("Step back")
        .clicks("Tab: Try")
        .clicks("Take: Yellow");
    user.clicks("Play from here").clicks("Column 7").sees("Move 2 of 2");
    user.clicks("Give to a bot: Red").clicks("Give to a bot: Yellow").clicks("Tab: Watch");
    user.enters("Condition", "step >= 5");
    user.waits_until("the run to stop", |user| {
        user.can_see("Move 5 of") && user.can_see("Branch 1, step")
    });
    drop(user);
    assert_eq!(
        last_saved::<ConnectFour>(home.path()).unwrap().line().state_at(2).world().columns[6].len(),
        1
    );
}

#[test]
fn a_dropped_log_opens_in_the_debugger_and_replays_under_other_options() {
    let home = tempdir().unwrap();
    let mut user = User::opens(home.path());
    user.drops(&home.path().join("none.jsonl")).sees("cannot be read");
    user.drops(&stored_log(home.path(), "bang.jsonl"))
        .sees("Export as test")
        .picks("View", "View: All-seeing");
    user.clicks("Tab: State").clicks("Unfold world.board").sees("Field world.board.deck");
    user.clicks("Tab: Compare").clicks("Replay and compare").sees("is the same at every step");
    user.types("Players", "9").clicks("Replay and compare").sees("from 3 to 8");
    user.types("Players", "4")
        .clicks("Replay and compare")
        .sees("They part at step 0")
        .clicks("Open the other");
    user.waits_until("a second match", |_| {
        turnback_runtime::saved_matches(&DataFolder::new(home.path())).count() == 1
    });
}

#[test]
fn undo_takes_back_a_move_with_the_bots_answer() {
    let home = tempdir().unwrap();
    let mut user = User::opens(home.path());
    user.clicks("Play Connect-four").starts().clicks("Column 1").sees("Move 2 of 2");
    user.clicks("Undo").sees("Move 0 of 0").clicks("Column 7").sees("Move 2 of 2");
    drop(user);
    assert_eq!(heights(home.path())[0], 0);
}

#[test]
fn an_exported_test_is_copied_opened_changed_and_run_from_its_notice() {
    let home = tempdir().unwrap();
    let mut user = User::opens(home.path());
    user.drops(&stored_log(home.path(), "bang.jsonl")).sees("Export as test").drags_timeline_to(3);
    let is_a_change = |label: &String| label.starts_with("Field ");
    let changes: Vec<_> = user.sees("Move 3 of").labels().into_iter().filter(is_a_change).collect();
    assert!(changes[0].starts_with("Field world.board"), "{changes:?}");
    assert!(!changes[changes.len() - 1].starts_with("Field world"), "{changes:?}");
    user.clicks("Export as test").clicks("Save and run the test").sees("The test passes.");
    user.clicks("Open the test").sees("The exported test");
    let text = user.text_of("The exported test");

    user.0.run_steps(2);
    let copy = user.0.get_by_label("Copy the test").rect().center();
    user.taps(copy);
    let commands = &user.0.output().platform_output.commands;
    assert_eq!(commands, &[egui::OutputCommand::CopyText(text.clone())]);

    let edited = text + "expect winners: nobody\n";
    user.rewrites("The exported test", &edited)
        .clicks("Save and close the test")
        .sees("says “winners: nobody”");
    assert!(!user.can_see("The test passes."));
    let export = std::fs::read_dir(home.path().join("exports")).unwrap().next().unwrap().unwrap();
    assert_eq!(std::fs::read_to_string(export.path()).unwrap(), edited);
}
