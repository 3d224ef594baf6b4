use std::fs;

use egui::{Color32, Painter, Rect, Ui};
use tempfile::tempdir;
use turnback_connect_four::ConnectFour;
use turnback_core::Seat;
use turnback_ui::{Screen, Table};

use super::*;

#[test]
fn a_folder_that_cannot_be_written_shows_a_warning_while_play_goes_on() {
    let home = tempdir().unwrap();
    fs::write(home.path().join("matches"), "in the way").unwrap();
    let mut user = User::opens(home.path());
    user.clicks("Play Connect-four").starts().sees("the match is not being saved");
    user.clicks("Column 1").sees("Move 2 of 2");
    fs::remove_file(home.path().join("matches")).unwrap();
    user.sees("✔ Saved");
    assert_eq!(last_saved::<ConnectFour>(home.path()).unwrap().state().step(), 2);
}

#[test]
fn damaged_files_are_explained_and_the_app_goes_on() {
    let home = tempdir().unwrap();
    User::opens(home.path()).clicks("Play Connect-four").starts().clicks("Column 4");
    let log = turnback_runtime::saved_matches(&DataFolder::new(home.path())).next().unwrap().path;
    fs::write(&log, fs::read_to_string(&log).unwrap().replace("play\"", "plya\"")).unwrap();
    fs::write(home.path().join("settings.json"), "{ oops").unwrap();

    let mut user = User::opens(home.path());
    user.sees("settings.json: key must be a string at line 1").clicks("Dismiss");
    user.clicks("Continue")
        .sees(".jsonl:2: this line is damaged")
        .clicks("Play Connect-four")
        .starts();
}

/// Offers a column that is not there, and panics on seeing a disc.
#[derive(Default)]
struct Brittle;

fn at_a_brittle_screen(home: &Path) -> User {
    let mut user =
        User::opens_with(home, only(turnback_connect_four::kit()).with_screen::<_, Brittle>());
    user.clicks("Play Connect-four").starts();
    user
}

impl Screen<ConnectFour> for Brittle {
    const HELP: &[(&str, &str)] = &[];

    fn seat_colour(_: Seat) -> Color32 {
        Color32::RED
    }

    fn paint_cover(_: &Painter, _: Rect) {}

    fn paint_still(_: &Painter, _: Rect, _: &ConnectFour) {}

    fn show(&mut self, ui: &mut Ui, table: &Table<ConnectFour>) {
        assert!(table.seen.view.columns[0].is_empty(), "a disc!");
        for column in [0, 9] {
            if ui.button(format!("Drop in {column}")).clicked() {
                table.humans[0].play(column);
            }
        }
        ui.label(table.receipt.unwrap_or_default());
    }
}

#[test]
fn a_screen_is_told_why_the_rules_refused_a_move() {
    let home = tempdir().unwrap();
    at_a_brittle_screen(home.path()).clicks("Drop in 9").sees("No: there is no such column.");
}

#[test]
fn a_panic_ends_the_match_with_its_log_and_the_app_goes_on() {
    let home = tempdir().unwrap();
    let mut user = at_a_brittle_screen(home.path());
    user.clicks("Drop in 0").sees("the screen panicked: a disc!");
    user.clicks("Home").sees("Recent matches");
    drop(user);
    assert_eq!(last_saved::<ConnectFour>(home.path()).unwrap().state().world().columns[0].len(), 1);
}

#[test]
fn a_match_that_is_closed_unsaved_does_not_go_in_silence() {
    let home = tempdir().unwrap();
    fs::write(home.path().join("matches"), "in the way").unwrap();
    let mut user = User::opens(home.path());
    user.clicks("Play Connect-four").starts().clicks("Home").clicks("Play Connect-four").starts();
    user.sees("the last match was closed unsaved");
}
