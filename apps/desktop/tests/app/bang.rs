//! Bang! at the table: aiming, answering, waiting for the cards, and sharing the screen.

use std::path::Path;

use egui::{Key, Rect, Role};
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
    !user.0.get_by_role_and_label(Role::Button, name).accesskit_node().is_disabled()
}

#[test]
fn a_card_is_aimed_at_a_lit_target_and_the_last_shot_wins() {
    let home = tempfile::tempdir().unwrap();
    let lines = "Bob life: out; Cat life: out; Dan life: 1; Ann hand: BANG! AS, Missed! 2S";
    let mut user = sets_up(home.path(), lines);
    user.starts().sees("End turn").sees("Your role: Sheriff");
    assert_eq!(
        ["BANG! A♠", "Missed! 2♠", "Dan"].map(|name| is_lit(&user, name)),
        [true, false, false]
    );

    user.clicks("BANG! A♠").sees("Aim BANG! at one of the lit targets");
    assert_eq!(["Dan", "Bob"].map(|name| is_lit(&user, name)), [true, false]);
    user.clicks("Cancel").sees("End turn").clicks("BANG! A♠").clicks("Dan").sees("The law wins");
    assert!(user.can_see("Dan (Renegade) is eliminated."));
}

#[test]
fn the_keys_alone_can_play_a_card_and_end_the_turn() {
    let home = tempfile::tempdir().unwrap();
    let mut user = sets_up(home.path(), "Ann hand: BANG! AS");
    user.starts().sees("End turn").presses(Key::ArrowRight).presses(Key::Space).sees("lit targets");
    user.presses(Key::ArrowRight).presses(Key::Space).sees("You play BANG! on Dan.");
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
    user.sees("The shot misses you.").sees("no way to dodge").sees("You lose 1 life.");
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
    user.sees("You lose 1 life.").sees("Pass to Player 1");
}

#[test]
fn looking_back_shows_the_table_and_the_account_as_they_were() {
    let home = tempfile::tempdir().unwrap();
    let mut user = sets_up(home.path(), "Ann hand: Stagecoach; deck: Saloon, Gatling");
    user.starts().clicks("Stagecoach 9♠").sees("You draw Saloon and Gatling.").sees("End turn");
    user.drags_timeline_to(0).sees("Looking back").0.step();
    assert!(!user.can_see("Saloon") && !is_lit(&user, "Stagecoach 9♠"));
}

#[test]
fn a_seek_forwards_in_a_finished_match_is_instant() {
    let home = tempfile::tempdir().unwrap();
    let lines =
        "Bob life: out; Cat life: out; Dan life: 1; Ann hand: Barrel QS, Scope AS, BANG! AS";
    let mut user = sets_up(home.path(), lines);
    user.starts().clicks("Barrel Q♠").sees("You play Barrel.").sees("End turn");
    user.clicks("Scope A♠").sees("You play Scope.").sees("End turn");
    user.clicks("BANG! A♠").clicks("Dan").sees("The law wins");
    user.drags_timeline_to(0).sees("Looking back").drags_timeline_to(3).0.run_steps(2);
    assert!(user.can_see("You play BANG! on Dan."));
}

fn place_of(user: &mut User, button: &str) -> Rect {
    user.sees(button).0.get_by_role_and_label(Role::Button, button).rect()
}

#[test]
fn late_clicks_on_skip_neither_take_the_hit_nor_end_the_turn() {
    let home = tempfile::tempdir().unwrap();
    let lines = "turn: Dan; Dan hand: Gatling; Ann hand: Missed!";
    let mut user = sets_up(home.path(), lines);
    let skip = place_of(user.starts(), "Skip");
    let mut places = vec![skip];
    for (question, answer) in [("Take the hit", "Play Missed!"), ("End turn", "End turn")] {
        places.push(place_of(&mut user, question));
        for _ in 0..4 {
            user.taps(skip.center());
            user.presses(Key::Space);
        }
        assert!(user.can_see(question) && !user.can_see("You lose"));
        user.clicks(answer);
    }
    assert!(!places[0].intersects(places[1]) && !places[1].intersects(places[2]));
}

#[test]
fn escape_puts_back_a_card_and_closes_the_glossary() {
    let home = tempfile::tempdir().unwrap();
    let mut user = sets_up(home.path(), "Ann hand: BANG! AS");
    user.starts().clicks("BANG! A♠").sees("lit targets").clicks("Glossary").sees("Wells Fargo");
    user.presses(Key::Escape).0.step();
    assert!(!user.can_see("Wells Fargo") && user.can_see("lit targets"));
    user.presses(Key::Escape).0.step();
    assert!(!user.can_see("lit targets") && !user.can_see("Paused"));
    user.presses(Key::Escape).sees("Paused");
}

#[test]
fn a_useless_card_is_marked_and_can_still_be_played() {
    let home = tempfile::tempdir().unwrap();
    let mut user = sets_up(home.path(), "Ann hand: Beer 6H, Stagecoach 9S");
    user.starts().sees("End turn");
    let warning =
        |name| user.0.get_by_role_and_label(Role::Button, name).accesskit_node().description();
    assert_eq!(
        ["Beer 6♥", "Stagecoach 9♠"].map(warning),
        [Some("No use now: you are at full life".to_owned()), None]
    );
    assert!(user.is_drawn("No use now"));
    user.clicks("Beer 6♥").sees("You play Beer.").sees("End turn");
    assert!(!user.is_drawn("No use now"));
}

#[test]
fn a_guess_goes_round_the_hidden_roles_and_outlasts_a_seek() {
    let home = tempfile::tempdir().unwrap();
    let mut user = sets_up(home.path(), "Ann hand: Barrel QS");
    user.starts().clicks("Role of Bob: Guess role").clicks("Role of Bob: Outlaw?");
    user.clicks("Barrel Q♠").sees("You play Barrel.").sees("End turn");
    user.drags_timeline_to(0).sees("Looking back").sees("Role of Cat: Guess role");
    user.clicks("Role of Bob: Renegade?").sees("Role of Bob: Guess role");
}

#[test]
fn one_persons_guess_is_hidden_from_the_next() {
    let home = tempfile::tempdir().unwrap();
    let mut user = sets_up(home.path(), "");
    user.seats("Player 2", "Human").starts().clicks("I am Player 1");
    user.clicks("Role of Cat: Guess role").sees("Role of Cat: Outlaw?").clicks("End turn");
    user.clicks("I am Player 2").sees("Your role: Outlaw").sees("Role of Cat: Guess role");
}

#[test]
fn the_glossary_has_this_matchs_cards_and_searches_their_texts() {
    let home = tempfile::tempdir().unwrap();
    let mut user = sets_up(home.path(), "sets: high-noon; discards: Beer");
    user.starts().clicks("Glossary").sees("×6, 1 discarded");
    user.clicks("Glossary: Roles and rules").sees("Outlaw: Eliminate the Sheriff. ×2");
    assert!(!user.can_see("Deputy:"));
    user.types("Search the glossary", "no character")
        .sees("Hangover: No character has an ability.");
    user.types("Search the glossary", "sombrero").sees("Nothing in this match has those words.");
    assert!(!user.clicks("Close the glossary").can_see("Search the glossary"));
}

#[test]
fn a_card_in_the_story_is_shown_under_the_pointer() {
    let home = tempfile::tempdir().unwrap();
    let mut user = sets_up(home.path(), "Ann hand: Scope AS");
    user.starts().clicks("Scope A♠").sees("End turn");
    let text = "Everyone is 1 nearer to you.";
    assert!(!user.is_drawn(text));
    let line = user.0.get_by_label("You play Scope.").rect();
    for offset in [9.0, 6.0, 3.0, 2.0] {
        user.0.hover_at(line.right_center() - egui::vec2(offset, 0.0));
        user.0.step();
    }
    assert!(user.is_drawn(text));
}

#[test]
fn play_is_heard_and_a_seek_is_not() {
    let home = tempfile::tempdir().unwrap();
    let lines = "Bob life: out; Cat life: out; Dan life: 1; Ann hand: Barrel QS, BANG! AS";
    let mut user = sets_up(home.path(), lines);
    user.starts().clicks("Barrel Q♠").hears("equip").sees("End turn");
    user.clicks("BANG! A♠").clicks("Dan").hears("shot").hears("wound").hears("knell");
    user.sees("The law wins").drags_timeline_to(0).sees("Looking back").1.take();
    user.drags_timeline_to(1).0.run_steps(8);
    user.drags_timeline_to(2).0.run_steps(8);
    assert_eq!(user.1.take(), [""; 0]);
}

#[test]
fn the_guide_leads_through_a_first_turn_and_holds_the_table_for_a_lesson() {
    let home = tempfile::tempdir().unwrap();
    let mut user = User::opens(home.path());
    user.clicks("Play Bang!").sees("Players: 4").clicks("Learn to play");
    for lesson in ["Your role is Sheriff", "Who is who?", "Life and cards", "Distance and reach"] {
        user.sees(lesson).clicks("Got it");
    }
    user.sees("Click Schofield").clicks("Schofield J♣").sees("Click Barrel").clicks("Barrel Q♠");
    user.sees("Click BANG!").clicks("BANG! 2♦").sees("Take aim").clicks("Black Jack");
    user.sees("Dark cards must wait").clicks("Got it").sees("at full life").clicks("Got it");
    user.sees("End your turn").clicks("End turn").sees("Watch the others").0.run_steps(40);
    assert!(user.can_see("Watch the others") && !user.can_see("Black Jack draws"));
    user.clicks("Got it").sees("Black Jack shoots at the Sheriff").clicks("Got it");
    user.sees("You are shot at.").clicks("Try the Barrel").sees("A check").clicks("Guide");
    user.sees("Take the hit");
    assert!(!user.can_see("Got it"));
}
