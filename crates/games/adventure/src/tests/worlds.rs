use turnback_ai::Lockstep;

use super::*;
use crate::Sort;

const WALKTHROUGH: &str = include_str!("../../worlds/harrow-light.walkthrough.txt");

fn harrow(seed: u64, lines: impl Iterator<Item = &'static str>) -> Session {
    let opening = GameState::start(&try_setup("", "").unwrap(), seed);
    lines.fold(Session { state: opening.state, told: opening.output }, Session::types)
}

#[test]
fn the_walkthrough_wins_the_harrow_light_with_every_point() {
    for seed in 0..5 {
        let game = harrow(seed, WALKTHROUGH.lines()).says("The light is burning");
        assert_eq!(game.health("sorrel"), 0);
        assert_eq!(
            (game.view().score, game.state.outcome().unwrap().winners.len()),
            ((105, 105), 1)
        );
    }
}

#[test]
fn night_falls_on_the_long_walk_and_the_ship_does_not_wait() {
    let game = harrow(0, WALKTHROUGH.lines().take_while(|line| *line != "n. n")).types("n");
    let before = game.view().clock;
    let game = game.types("n").says("Night has fallen");
    assert_eq!((game.view().clock - before, game.clone().types("n").view().lit), (60, false));
    let end = std::iter::successors(Some(game), |game| {
        game.state.outcome().is_none().then(|| game.clone().types("wait"))
    })
    .last()
    .unwrap();
    assert_eq!(end.says("The Marigold is lost").state.outcome().unwrap().winners.len(), 0);
}

#[test]
fn storming_the_cave_goes_far_worse_than_drawing_its_captain_out() {
    let losses = |plan: &'static str| -> usize {
        let fight = |seed| {
            harrow(seed, WALKTHROUGH.lines().take_while(|line| !line.starts_with("feed")))
                .types("feed the dog the mutton")
                .types(plan)
                .types(&["attack sorrel"; 12].join("|"))
        };
        (0..10).map(fight).filter(|game| game.health("sorrel") > 0).count()
    };
    let (stormed, planned) =
        (losses("n|d|e"), losses("n|w|attack crake|attack crake|douse fire|z|z|z"));
    assert!(stormed >= 5 && planned == 0, "{stormed} and {planned}");
}

#[test]
fn the_explorer_finds_all_of_the_little_cave_and_then_stops() {
    let mut game = Lockstep::start(
        &crate::kit(),
        &try_setup("world=little-cave", "").unwrap(),
        1,
        &["explorer"],
    );
    let view = game.play_until(100_000).unwrap().view(Viewer::AllSeeing);
    let missed: Vec<_> = view
        .truth
        .iter()
        .filter(|it| !it.is_known && matches!(it.seen.sort, Sort::Room | Sort::Item))
        .map(|it| &*it.seen.id)
        .collect();
    assert_eq!((missed, game.state().step() < 100_000), (vec!["heaven"], true));
}

#[test]
fn the_shipped_worlds_have_no_room_that_is_cut_off_and_another_is_warned_of_one() {
    assert_eq!(
        ["", "world=little-cave"].map(|options| try_setup(options, "").unwrap().warning()),
        [None, None]
    );
    let warning = try_setup("world=my.ron", &world("", r#"Room(id: "attic", name: "Attic")"#, ""))
        .unwrap()
        .warning()
        .unwrap();
    assert_eq!(warning.to_string(), "my.ron:5:11: no way leads to `attic`");
}

#[test]
fn a_mistake_is_pointed_at_with_its_remedy() {
    for (thing, message) in [
        (r#"Exit(tags: ["north"], to: "hal")"#, "Did you mean `hall`?"),
        (r#"Exit(tags: ["north"], to: "player")"#, "there is no room with the id `player`"),
        (r#"Exit(tags: ["north"])"#, "leads nowhere"),
        (r#"Itme(name: "a cup")"#, "Did you mean `Item`?"),
        (r#"Item(name: "a cup", wieght: 2)"#, "Did you mean `weight`?"),
        (r#"Item(id: "hall", name: "a cup")"#, "two things have the id"),
        (r#"Item(id: "cup")"#, "has no name"),
        (r#"Item(id: "cup", name: "a cup", impact: 5)"#, "an impact is negative"),
        (
            r#"Item(id: "cup", name: "a cup", if: Is("cup", "full"))"#,
            "no state of `cup` called `full`",
        ),
        (
            r#"Item(name: "a cup", if: Noted("nihgt"), on: [After(verb: "take", do: [Note("night")])])"#,
            "Did you mean `night`?",
        ),
        (r#"Item(name: "a cup", on: [After(verb: "drink", do: [])])"#, "there is no verb `drink`"),
        (
            r#"Item(name: "a cup", on: [After(verb: "take", do: [Remove("player")])])"#,
            "cannot be removed",
        ),
    ] {
        let problem =
            format!("{:#}", try_setup("world=my.ron", &world(thing, "", "")).unwrap_err());
        assert!(problem.starts_with("my.ron:4:") && problem.contains(message), "{problem}");
    }
    let ring = r#"Item(id: "a", name: "a cup", in: "b"), Item(id: "b", name: "a jug", in: "a")"#;
    assert!(
        try_setup("world=my.ron", &world("", ring, ""))
            .unwrap_err()
            .to_string()
            .contains("inside itself")
    );
    assert!(
        try_setup("world=my.ron", r#"World(title: "T", things: [])"#)
            .unwrap_err()
            .to_string()
            .contains("no player")
    );
}
