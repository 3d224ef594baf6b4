//! Measuring a game, and looking at a match behind a figure.

use std::fs;

use tempfile::tempdir;
use turnback_connect_four::ConnectFour;
use turnback_core::Seat;

use crate::{User, last_saved};

#[test]
fn two_setups_are_compared_and_a_game_behind_a_figure_opens_in_the_debugger() {
    let home = tempdir().unwrap();
    let mut user = User::opens(home.path());
    user.clicks("Play Connect-four").clicks("Lab").clicks("Games: 100");
    user.types("Bots in A", "random").types("Bots in B", "random,mcts:100").clicks("Run");
    user.sees("100 games for each setup").sees("really differ").sees("Yellow wins");
    user.scrolls_to("Win of Yellow in B");
    user.clicks("Win of Yellow in B").sees("What MCTS:100 weighed").sees(" visits, ");
    user.waits_until("its log", |_| {
        let end = last_saved::<ConnectFour>(home.path()).and_then(|it| it.state().outcome());
        end.is_some_and(|outcome| outcome.winners.contains(Seat(1)))
    });
    user.clicks("Lab").types("Bots in B", "nobody").clicks("Run").sees("there is no bot");
}

#[test]
fn one_click_in_the_workshop_measures_the_set_and_stop_keeps_what_has_finished() {
    let home = tempdir().unwrap();
    fs::create_dir_all(home.path().join("maps/bang")).unwrap();
    fs::write(home.path().join("maps/bang/mine.ron"), r#"Set(remove: ["Jail"])"#).unwrap();
    let mut user = User::opens(home.path());
    user.clicks("Play Bang!").clicks("Workshop").sees("found").clicks("Lab").sees("mine.ron");
    user.sees("Wins by role").clicks("Stop").sees("Run").sees("of 1000 games for each setup");
}

#[test]
fn a_card_games_report_is_saved_and_a_finding_opens_its_game() {
    let home = tempdir().unwrap();
    let patch = home.path().join("patch.csv");
    fs::write(&patch, "name,cost\nOgre,99\n").unwrap();
    let mut user = User::opens(home.path());
    user.clicks("Play Skirmish").clicks("Lab").clicks("Games: 100");
    user.types("Bots in A", "random").types("Changes in A", &patch.to_string_lossy()).clicks("Run");
    user.sees("seed 0: 100 games").sees("Ogre can never be played").sees("Run");
    user.clicks("Save").sees("Saved as");
    let page = fs::read_to_string(home.path().join("reports/report-1/report.html")).unwrap();
    assert!(page.contains("Ogre can never be played"));
    user.clicks("Example of finding 1").clicks("Lab").sees("Is it a game?");
}
