//! Designing a card: in the workshop, and in another editor while a match is on.

use std::fs;
use std::path::{Path, PathBuf};

use tempfile::tempdir;
use turnback_bang::Bang;
use turnback_core::Viewer;
use turnback_storage::Disk;

use crate::{User, last_saved};

fn set(effect: &str) -> String {
    format!(
        "Set(cards: [\nCard(name: \"Windfall\", copies: \"2S\",\neffects: [Play(do: [{effect}])])])"
    )
}

fn own_file(home: &Path) -> PathBuf {
    home.join("maps/bang/my-cards.ron")
}

impl User {
    fn in_workshop(home: &Path) -> Self {
        let mut user = Self::opens(home);
        user.clicks("Play Bang!").clicks("Workshop").sees("found");
        user
    }

    fn writes(&mut self, text: &str) -> &mut Self {
        self.clicks("Sheet: My set").rewrites("Your set", text)
    }
}

fn cards_in_hand(home: &Path) -> Option<usize> {
    let timeline = last_saved::<Bang>(home)?;
    Some(timeline.line().tip().view(Viewer::AllSeeing).players[0].hand.count())
}

#[test]
fn a_card_of_an_expansion_is_found_copied_and_tried() {
    let home = tempdir().unwrap();
    let mut user = User::in_workshop(home.path());
    user.types("Search", "pony").clicks("Pony Express").sees("Draw(Me, 3)");
    user.clicks("Copy to my set").sees("My Pony Express").clicks("Try it").sees("Pony Express Q♦");
    assert!(fs::read_to_string(own_file(home.path())).unwrap().contains("Pony Express"));
}

#[test]
fn every_shipped_piece_and_word_can_be_drawn() {
    let home = tempdir().unwrap();
    let mut user = User::in_workshop(home.path());
    user.0.set_size(egui::vec2(1024.0, 12_000.0));
    user.sees("Tuco Franziskaner").clicks("List: Words").sees("TurnDirection");
}

#[test]
fn a_mistake_is_shown_at_its_line_and_costs_neither_the_file_nor_the_text() {
    let home = tempdir().unwrap();
    let mut user = User::in_workshop(home.path());
    user.writes(&set("Draw(Me, 2)")).sees("My Windfall").clicks("Save").sees("Saved");
    user.writes(&set("Drew(Me, 3)")).sees("my-cards.ron:3:").sees("Did you mean “Draw”?");
    user.0.key_press_modifiers(egui::Modifiers::COMMAND, egui::Key::S);
    user.0.run_steps(2);
    drop(user);
    assert_eq!(fs::read_to_string(own_file(home.path())).unwrap(), set("Draw(Me, 2)"));
    User::in_workshop(home.path()).sees("Did you mean “Draw”?");
}

#[test]
fn a_change_on_disk_is_taken_up_unless_it_would_cost_an_edit() {
    let home = tempdir().unwrap();
    let mut user = User::in_workshop(home.path());
    fs::write(own_file(home.path()), set("Draw(Me, 2)")).unwrap();
    user.sees("My Windfall")
        .writes(&set("Draw(Me, 2)").replace("Windfall", "Mine"))
        .sees("My Mine");
    fs::write(own_file(home.path()), set("Draw(Me, 2)").replace("Windfall", "Theirs")).unwrap();
    user.sees("changed in another program")
        .sees("My Mine")
        .clicks("Take that version")
        .sees("My Theirs");
}

#[test]
fn a_position_is_saved_as_a_scenario_that_stands_alone() {
    let home = tempdir().unwrap();
    let mut user = User::in_workshop(home.path());
    user.clicks("Sheet: Position").types("Search", "rattlesnake").clicks("Rattlesnake");
    user.clicks("Bob table").clicks("Save as a scenario").sees("The scenario is in");
    let path = home.path().join("maps/bang/position-1.scenario");
    fs::write(&path, fs::read_to_string(&path).unwrap() + "expect Bob table: Rattlesnake\n")
        .unwrap();
    assert_eq!(turnback_bang::kit().test(path.to_str().unwrap(), &Disk), Ok(vec![]));
}

#[test]
fn saving_a_set_replays_the_match_and_a_broken_one_changes_nothing() {
    let home = tempdir().unwrap();
    let mut user = User::in_workshop(home.path());
    user.writes(&set("Draw(Me, 2)")).clicks("My Windfall").clicks("Try it").sees("End turn");
    user.clicks("Windfall 2♠").waits_until("the draw", |_| cards_in_hand(home.path()) == Some(5));

    fs::write(own_file(home.path()), "Set(").unwrap();
    user.sees("goes on under the last version").sees("End turn");

    // An ability before it gives the card's own a new number, and the move is found all the same.
    let renumbered =
        set("Draw(Me, 2)").replace("effects: [", "effects: [Play(when: [Shot], do: [Miss]), ");
    fs::write(own_file(home.path()), renumbered).unwrap();
    user.sees("They change nothing that has happened").sees("End turn");
    assert!(!user.can_see("Resume"));

    fs::write(own_file(home.path()), set("Draw(Me, 4)")).unwrap();
    user.sees("differs from step 1").sees("The old rules, step 1");
    user.waits_until("the new log", |_| cards_in_hand(home.path()) == Some(7));
}

#[test]
fn a_changed_card_is_marked_and_warned_of_until_its_text_changes_too() {
    let home = tempdir().unwrap();
    let mut user = User::in_workshop(home.path());
    user.types("Search", "pony")
        .clicks("Pony Express")
        .clicks("Copy to my set")
        .sees("My Pony Express");
    assert!(!user.can_see("(changed)"));
    let stronger = user.text_of("Your set").replace("Draw(Me, 3)", "Draw(Me, 4)");
    user.writes(&stronger)
        .sees("My Pony Express (changed)")
        .sees("What Pony Express does has changed");
    user.writes(&stronger.replace("text: \"", "text: \"Now 4. "));
    user.waits_until("no warning", |user| !user.can_see("does has changed"));
    user.writes("Set(cards: [Card(effects: [Pla").sees("Complete Play").presses(egui::Key::Tab);
    assert!(user.text_of("Your set").ends_with("[Play"));
}
