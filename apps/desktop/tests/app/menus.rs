use egui::Key;
use egui_kittest::kittest::NodeT;
use tempfile::tempdir;
use turnback_bomber::{Bomber, Rules};

use super::*;

#[test]
fn the_form_follows_its_options_and_starts_what_it_shows() {
    let home = tempdir().unwrap();
    let mut user = User::opens(home.path());
    user.clicks("Play Bomber")
        .clicks("Fighters: 4")
        .seats("Mint", "Robot")
        .clicks("Rules: Classic");
    user.waits_until("two seats", |user| !user.can_see("Mint") && !user.can_see("Fighters"));
    user.clicks("Rules: Arena").clicks("Rounds to win: 5").sees("Mint").starts();
    drop(user);

    let setup = last_saved::<Bomber>(home.path()).unwrap().setup().clone();
    assert_eq!((setup.rules, setup.players, setup.rounds), (Rules::Arena, 4, 5));
    let players =
        turnback_runtime::saved_matches(&DataFolder::new(home.path())).next().unwrap().players;
    assert_eq!(players, ["human", "hunter-normal", "hunter-normal", "robot"]);
}

#[test]
fn a_bad_seed_or_map_is_explained_and_holds_the_start_until_it_is_mended() {
    let home = tempdir().unwrap();
    let maps = home.path().join("maps/bomber");
    std::fs::create_dir_all(&maps).unwrap();
    std::fs::write(maps.join("bad.txt"), "1.\n?2").unwrap();
    std::fs::write(maps.join("good.txt"), "1.\n.2").unwrap();

    let mut user = User::opens(home.path());
    user.clicks("Play Bomber")
        .sees("Gold")
        .types("Seed", "lucky")
        .sees("the seed is not a whole number");
    user.presses(Key::Escape).sees("Options");
    user.clicks("Roll").picks("Map", "Bad").sees("bad.txt:2:1: “?” is not a map symbol");
    assert!(user.0.get_by_label("Start").accesskit_node().is_disabled());
    user.picks("Map", "Good").waits_until("no error", |user| !user.can_see("bad.txt")).starts();
    drop(user);
    assert_eq!(
        last_saved::<Bomber>(home.path()).unwrap().state().world().round.to_string(),
        "1.\n.2"
    );
}

#[test]
fn settings_take_effect_and_are_kept_between_runs() {
    let home = tempdir().unwrap();
    let mut user = User::opens(home.path());
    user.clicks("Settings").clicks("Theme: Light").clicks("Bot pace: Instant");
    user.clicks("Key for How to play").presses(Key::F2).clicks("Scale: 90%");
    drop(user);

    let mut user = User::opens(home.path());
    user.clicks("Play Connect-four").starts().presses(Key::F2).sees("How to play Connect-four");
    assert_eq!(user.0.ctx.theme(), egui::Theme::Light);
    assert!((user.0.ctx.zoom_factor() - 0.9).abs() < 0.01);
}
