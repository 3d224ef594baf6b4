use egui::Key;
use tempfile::tempdir;
use turnback_connect_four::ConnectFour;

use super::*;

pub fn two_people_drop(home: &Path, columns: &[u8]) -> User {
    let mut user = User::opens(home);
    user.clicks("Play Connect-four").seats("Yellow", "Human").starts();
    for column in columns {
        user.clicks(&format!("Column {column}"));
    }
    user
}

pub fn heights(home: &Path) -> [usize; 7] {
    last_saved::<ConnectFour>(home)
        .unwrap()
        .state()
        .world()
        .columns
        .clone()
        .map(|discs| discs.len())
}

#[test]
fn a_match_ends_with_its_result_and_a_rematch_has_the_same_seats() {
    let home = tempdir().unwrap();
    let mut user = two_people_drop(home.path(), &[1, 2, 1, 2, 1, 2, 1]);
    user.sees("Red wins").clicks("Rematch").sees("Move 0 of 0");
    user.presses(Key::Num7).presses(Key::ArrowLeft).presses(Key::Space).sees("Move 2 of 2");
    user.clicks("Home").clicks("Open Connect-four: Red wins").sees("Move 7 of 7");
    drop(user);
    assert_eq!(turnback_runtime::saved_matches(&DataFolder::new(home.path())).count(), 2);
}

#[test]
fn the_timeline_steps_scrubs_and_plays_on_from_the_past() {
    let home = tempdir().unwrap();
    let mut user = two_people_drop(home.path(), &[1, 2, 3, 4]);
    user.clicks("Step back").sees("Move 3 of 4").presses(Key::Comma).sees("Move 2 of 4");
    assert!(!user.can_see("Column 1"));
    user.clicks("Go to the start").clicks("Step forward").sees("Move 1 of 4");
    user.0.key_press_modifiers(egui::Modifiers::SHIFT, Key::Period);
    user.sees("Move 4 of 4")
        .drags_timeline_to(3)
        .sees("Looking back")
        .sees("Move 3 of 4")
        .clicks("Watch")
        .sees("Move 4 of 4")
        .sees("Paused");
    user.drags_timeline_to(1).clicks("Play from here").clicks("Column 7").sees("Move 2 of 2");
    drop(user);
    assert_eq!(heights(home.path()), [1, 0, 0, 0, 0, 0, 1]);
    assert_eq!(last_saved::<ConnectFour>(home.path()).unwrap().lines().count(), 2);
}

#[test]
fn continue_picks_up_a_match_against_its_bot_after_a_restart() {
    let home = tempdir().unwrap();
    User::opens(home.path())
        .clicks("Play Connect-four")
        .starts()
        .clicks("Column 4")
        .sees("Move 2 of 2");
    User::opens(home.path()).clicks("Continue").clicks("Column 1").sees("Move 4 of 4");
    assert_eq!(heights(home.path()).iter().sum::<usize>(), 4);
    assert_eq!(turnback_runtime::saved_matches(&DataFolder::new(home.path())).count(), 1);
}

#[test]
fn help_settings_and_home_hold_the_match_and_give_it_back() {
    let home = tempdir().unwrap();
    let mut user = two_people_drop(home.path(), &[1]);
    user.presses(Key::F1).sees("How to play Connect-four").presses(Key::Num2).clicks("Close");
    user.clicks("Column 3").clicks("Settings").clicks("Back");
    user.clicks("Column 4").clicks("Home").clicks("Continue").clicks("Column 5");
    drop(user);
    assert_eq!(heights(home.path()), [1, 0, 1, 1, 1, 0, 0]);
}

#[test]
fn an_idle_window_asks_for_no_frames() {
    let home = tempdir().unwrap();
    let mut user = two_people_drop(home.path(), &[1]);
    user.sees("Saved").0.remove_cursor();
    user.waits_until("it rest", |user| {
        user.0.output().viewport_output[&egui::ViewportId::ROOT].repaint_delay == Duration::MAX
    });
}

#[test]
fn continue_passes_over_a_finished_match_wherever_its_timeline_stands() {
    let home = tempdir().unwrap();
    two_people_drop(home.path(), &[5, 5]);
    let mut user = two_people_drop(home.path(), &[1, 2, 1, 2, 1, 2, 1]);
    user.clicks("Step back").clicks("Home").sees("Red wins").clicks("Continue").sees("Move 2 of 2");
}

#[test]
fn a_game_with_no_screen_of_its_own_is_played_by_its_buttons() {
    let (home, kit) = (tempdir().unwrap(), turnback_ai::Kit::<ConnectFour>::new("Bare", ""));
    let mut user = User::opens_with(home.path(), only(kit));
    user.clicks("Play Bare").seats("Player 2", "Human").starts();
    for column in ["3", "4", "3", "4", "3", "4", "3"] {
        user.sees("Your move").clicks(column);
    }
    user.sees("Player 1 wins");
}

#[test]
fn the_result_shows_the_scores() {
    let home = tempdir().unwrap();
    let mut user = User::opens_with(home.path(), only(turnback_tests::kuhn::kit()));
    user.clicks("Play Kuhn poker").seats("Player 2", "Human").starts();
    user.clicks("I am Player 1").clicks("true").clicks("I am Player 2").clicks("false");
    user.sees("Player 1 wins").sees("Player 1: 1, Player 2: -1");
}

#[test]
fn a_timer_is_shown_and_stands_still_under_the_cover() {
    let home = tempdir().unwrap();
    let mut user = User::opens_with(home.path(), only(turnback_tests::kit().with_secrets()));
    user.clicks("Play Race").seats("Player 2", "Human").starts().sees("Pass to Player 1");
    let shown = |user: &User| user.labels().into_iter().find(|label| label.ends_with(" s left"));
    let before = shown(user.waits_until("the timer", |user| shown(user).is_some()));
    user.0.run_steps(2);
    std::thread::sleep(Duration::from_millis(1100));
    user.0.step();
    assert_eq!(shown(&user), before);
    user.clicks("I am Player 1").waits_until("it run", |user| shown(user) != before);
}
