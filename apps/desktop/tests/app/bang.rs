//! Bang! at the table: aiming, answering, waiting for the cards, and sharing the screen.

use std::path::Path;

use egui::Key;
use egui_kittest::kittest::{NodeT, Queryable};
use turnback_bang::Bang;

use crate::{User, last_saved};

/// The setup form, filled in for a scenario of four seats in which `;` ends a line.
fn sets_up(home: &Path, lines: &str) -> User {
    let path = home.join("position.scenario");
    let text = format!("bang scenario 1;seats: Ann, Bob, Cat, Dan;{lines}").replace(';', "\n");
    std::fs::write(&path, text).unwrap();
    let mut user = User::opens(home);
    user.clicks("Play Bang!").sees("Player 5").types("Scenario", path.to_str().unwrap());
    user.waits_until("four seats", |user| !user.can_see("Player 5"));
    user
}

fn is_lit(user: &User, name: &str) -> bool {
    !user.0.get_by_role_and_label(egui::Role::Button, name).accesskit_node().is_disabled()
}

#[test]
fn a_card_is_aimed_at_a_lit_target_and_the_last_shot_wins() {
    let home = tempfile::tempdir().unwrap();
    let lines = "Bob life: out; Cat life: out; Dan life: 1; Ann hand: BANG! AS, Missed! 2S";
    let mut user = sets_up(home.path(), lines);
    user.starts().sees("Your turn").sees("Your role: Sheriff");
    assert_eq!(
        ["BANG! A♠", "Missed! 2♠", "Dan"].map(|name| is_lit(&user, name)),
        [true, false, false]
    );

    user.clicks("BANG! A♠").sees("Aim BANG! at one of the lit targets");
    assert_eq!(["Dan", "Bob"].map(|name| is_lit(&user, name)), [true, false]);
    user.clicks("Cancel").sees("Your turn").clicks("BANG! A♠").clicks("Dan").sees("The law wins");
    assert!(user.can_see("Dan (Renegade) is eliminated."));
}

#[test]
fn the_keys_alone_can_play_a_card_and_end_the_turn() {
    let home = tempfile::tempdir().unwrap();
    let mut user = sets_up(home.path(), "Ann hand: BANG! AS");
    user.starts()
        .sees("Your turn")
        .presses(Key::ArrowRight)
        .presses(Key::Space)
        .sees("lit targets");
    user.presses(Key::ArrowRight).presses(Key::Space).sees("Ann plays BANG! on Dan.");
    user.sees("nothing that you can play")
        .presses(Key::ArrowDown)
        .presses(Key::Space)
        .sees("Bob's turn");
}

#[test]
fn a_person_is_asked_if_they_have_an_answer_and_passed_for_if_not() {
    let home = tempfile::tempdir().unwrap();
    let lines = "turn: Bob; Bob table: Volcanic; Bob hand: BANG!, BANG!; Ann hand: Missed!";
    let mut user = sets_up(home.path(), lines);
    user.starts().sees("Bob shoots you. Play Missed!, or lose 1 life?").clicks("Play Missed!");
    user.sees("The shot misses Ann.").sees("no way to dodge").sees("Ann loses 1 life.");
}

#[test]
fn bots_wait_for_the_cards_to_land_unless_they_are_skipped() {
    let home = tempfile::tempdir().unwrap();
    let mut user = sets_up(home.path(), "turn: Bob; Bob hand: Wells Fargo");
    user.seats("Player 1", "Shrewd").starts().sees("Bob plays Wells Fargo.");
    // With no frame drawn, the first move is never seen out, so no second is made.
    let steps = || last_saved::<Bang>(home.path()).map_or(0, |it| it.state().step());
    while steps() == 0 {}
    assert!((0..200).all(|_| steps() == 1));
    user.clicks("Skip").sees("Rematch");
}

#[test]
fn a_cover_comes_down_between_people_even_for_one_with_no_answer() {
    let home = tempfile::tempdir().unwrap();
    let mut user = sets_up(home.path(), "Ann hand: BANG! AS, Gatling; Bob hand: Saloon");
    user.seats("Player 2", "Human").starts().sees("Pass to Player 1");
    assert!(!user.can_see("Gatling") && !user.can_see("Your role"));

    user.clicks("I am Player 1").clicks("BANG! A♠").clicks("Bob").sees("Pass to Player 2");
    assert!(!user.can_see("Gatling") && !user.can_see("Saloon"));
    user.clicks("I am Player 2").sees("Saloon").sees("Your role: Outlaw");
    assert!(!user.can_see("Gatling"));
    user.sees("Bob loses 1 life.").sees("Pass to Player 1");
}

#[test]
fn looking_back_shows_the_table_and_the_account_as_they_were() {
    let home = tempfile::tempdir().unwrap();
    let mut user = sets_up(home.path(), "Ann hand: Stagecoach; deck: Saloon, Gatling");
    user.starts().clicks("Stagecoach 9♠").sees("Ann draws Saloon and Gatling.").sees("Your turn");
    user.drags_timeline_to(0).sees("Looking back").0.step();
    assert!(!user.can_see("Saloon") && !is_lit(&user, "Stagecoach 9♠"));
}

#[test]
fn a_seek_forwards_in_a_finished_match_is_instant() {
    let home = tempfile::tempdir().unwrap();
    let lines =
        "Bob life: out; Cat life: out; Dan life: 1; Ann hand: Barrel QS, Scope AS, BANG! AS";
    let mut user = sets_up(home.path(), lines);
    user.starts().clicks("Barrel Q♠").sees("Ann plays Barrel.").sees("Your turn");
    user.clicks("Scope A♠").sees("Ann plays Scope.").sees("Your turn");
    user.clicks("BANG! A♠").clicks("Dan").sees("The law wins");
    user.drags_timeline_to(0).sees("Looking back").drags_timeline_to(3).0.run_steps(2);
    assert!(user.can_see("Ann plays BANG! on Dan."));
}
