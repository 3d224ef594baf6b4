//! What is heard, and what is not.

use egui::Key;
use tempfile::tempdir;

use super::matches::two_people_drop;
use super::*;

impl User {
    #[track_caller]
    fn hears_nothing(&mut self) -> &mut Self {
        self.0.run_steps(8);
        assert_eq!(self.1.take(), [""; 0]);
        self
    }
}

#[test]
fn play_and_a_replay_are_heard_and_a_seek_is_silent() {
    let home = tempdir().unwrap();
    let mut user = two_people_drop(home.path(), &[1, 2, 1, 2, 1, 2, 1]);
    user.hears("victory").0.run_steps(4);
    user.1.take();
    user.clicks("Step back")
        .clicks("Step forward")
        .clicks("Go to the start")
        .clicks("Go to the end");
    user.sees("Red wins").hears_nothing();
    user.clicks("Step back").clicks("Step back").clicks("Watch").hears("clack");
}

#[test]
fn a_muted_app_is_silent_and_stays_so() {
    let home = tempdir().unwrap();
    let mut user = two_people_drop(home.path(), &[1]);
    user.hears("clack").presses(Key::F8).clicks("Column 2").hears_nothing();
    drop(user);
    let mut user = User::opens(home.path());
    user.clicks("Continue").clicks("Column 3").hears_nothing();
    user.clicks("Sound on").clicks("Column 4").hears("clack");
}
